//! Asks Cargo about one problem's dependencies.
//!
//! [`Cargo`] asks the questions. Each is slow, so it is asked only when needed. The main answer is
//! a [`DependencyGraph`], which gives each package's [`Dependency`] list, with the features that
//! are on.

mod graph;

pub use graph::{Dependency, DependencyGraph, enabled_features};

use crate::build::{Builder, Messages, cargo_in, specification};
use crate::process::{Program, Runner, Tool};
use crate::project::{Features, Problem, Project};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Metadata, MetadataCommand, Package};
use graph::TREE_FORMAT;
use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::Path;

pub struct Cargo<'a> {
    runner: &'a Runner,
    pub project: &'a Project,
    problem: Problem<'a>,
    pub features: Features,
    graph: OnceCell<DependencyGraph>,
}

impl<'a> Cargo<'a> {
    pub fn new(
        runner: &'a Runner,
        project: &'a Project,
        problem: Problem<'a>,
        features: Features,
    ) -> Self {
        Self {
            runner,
            project,
            problem,
            features,
            graph: OnceCell::new(),
        }
    }

    pub fn graph(&self) -> Result<&DependencyGraph> {
        if let Some(graph) = self.graph.get() {
            return Ok(graph);
        }
        let _activity = self.runner.activity("resolving the dependencies");
        let edges = if self.problem.target.is_example() {
            "--edges=normal,dev,no-proc-macro"
        } else {
            "--edges=normal,no-proc-macro"
        };
        let package = &specification(self.problem.package);
        let cargo = cargo_in(self.problem.package_folder());
        let tree = cargo.with_arguments([
            "tree",
            edges,
            "--prefix=none",
            "--format",
            TREE_FORMAT,
            "-p",
            package,
        ]);
        let runner = self.runner;
        let features = &self.features;
        let (metadata, tree) = std::thread::scope(|scope| {
            let tree = scope.spawn(|| output_of(runner, &tree, features));
            (
                metadata(runner, &cargo, features),
                tree.join().expect("asking Cargo does not panic"),
            )
        });
        let graph = DependencyGraph::new(self.problem, &metadata?, &tree?);
        Ok(self.graph.get_or_init(|| graph))
    }

    /// Builds the problem as `judge test` does, or with another `rustc`.
    pub fn build(&self, rustc: Option<&Path>) -> Result<Messages> {
        Builder::new(self.runner, Some(self.project), self.features.clone())
            .dependencies(self.problem, rustc)
    }

    /// The conditions that the package's build script turns on, which only running it can tell.
    pub fn script_cfgs(
        &self,
        package: &Package,
        features: &BTreeSet<String>,
    ) -> Result<BTreeSet<String>> {
        let _activity = self
            .runner
            .activity(format!("running the build script of {}", package.name));
        // Checking a dependency alone builds the least, but Cargo may then give it other features.
        let alone = cargo_in(self.problem.package_folder()).with_arguments([
            "check",
            "--release",
            "--quiet",
            "--message-format=json",
            "--package",
            &specification(package),
        ]);
        let alone = (package.id != self.problem.package.id)
            .then(|| Messages::of(self.runner, &alone, None));
        let has_features = |artifact: &Artifact| {
            artifact.package_id == package.id
                && *features == artifact.features.iter().cloned().collect()
        };
        let messages = match alone.transpose()? {
            Some(messages) if messages.artifacts.iter().any(has_features) => messages,
            _ => self.build(None)?,
        };
        let script = messages
            .scripts
            .iter()
            .find(|script| script.package_id == package.id);
        let script = script.with_context(|| {
            format!(
                "the build script of {} did not run\n{}",
                package.name, messages.stderr
            )
        })?;
        Ok(script
            .cfgs
            .iter()
            .map(|cfg| cfg.replace(" = ", "="))
            .collect())
    }
}

/// Asks `cargo` for the packages that this platform needs.
fn metadata(runner: &Runner, cargo: &Program, features: &Features) -> Result<Metadata> {
    let version = runner
        .run_tool(&cargo.with_arguments(["-vV"]), Tool::Compiler)?
        .stdout
        .text()?;
    let platform = version.lines().find_map(|line| line.strip_prefix("host: "));
    let platform = platform.context("`cargo -vV` did not print the platform")?;
    let command = cargo.with_arguments([
        "metadata",
        "--format-version=1",
        "--filter-platform",
        platform,
    ]);
    MetadataCommand::parse(output_of(runner, &command, features)?)
        .context("cannot read Cargo's metadata")
}

fn output_of(runner: &Runner, command: &Program, features: &Features) -> Result<String> {
    let command = command
        .with_arguments(["--quiet", "--color=never"])
        .with_arguments(features.flags());
    let finished = runner.run_tool(&command, Tool::Build)?;
    ensure!(
        finished.ended.succeeded(),
        "cargo cannot resolve the dependencies\n{}",
        finished.ended.stderr_tail()?
    );
    finished.stdout.text()
}
