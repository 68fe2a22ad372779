//! Asks Cargo about one problem's build. Each question is slow, so it is asked once, when needed.

mod graph;

pub use graph::{Dependency, Graph, enabled_features};

use crate::process::{Runner, Tool};
use crate::workspace::building::{Builder, Messages, cargo_in, specification};
use crate::workspace::{Features, Problem, Project};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, MetadataCommand, Package};
use graph::TREE_FORMAT;
use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::Path;

pub struct Cargo<'a> {
    runner: &'a Runner,
    project: &'a Project,
    problem: Problem<'a>,
    pub features: Features,
    graph: OnceCell<Graph>,
}

impl<'a> Cargo<'a> {
    pub fn new(
        runner: &'a Runner,
        project: &'a Project,
        problem: Problem<'a>,
        features: Features,
    ) -> Self {
        Self { runner, project, problem, features, graph: OnceCell::new() }
    }

    fn output_of(&self, arguments: &[&str]) -> Result<String> {
        let command = cargo_in(self.problem.package_folder())
            .with_arguments(arguments)
            .with_arguments(["--quiet", "--color=never"])
            .with_arguments(self.features.flags());
        let finished = self.runner.run_tool(&command, Tool::Build)?;
        ensure!(
            finished.ended.succeeded(),
            "cargo cannot resolve the dependencies\n{}",
            finished.ended.stderr_tail()?
        );
        finished.stdout.text()
    }

    pub fn graph(&self) -> Result<&Graph> {
        if let Some(graph) = self.graph.get() {
            return Ok(graph);
        }
        let _activity = self.runner.activity("resolving the dependencies");
        let version = cargo_in(self.problem.package_folder()).with_arguments(["-vV"]);
        let version = self.runner.run_tool(&version, Tool::Compiler)?.stdout.text()?;
        let platform = version.lines().find_map(|line| line.strip_prefix("host: "));
        let platform = platform.context("cargo does not tell its platform")?;
        let metadata =
            self.output_of(&["metadata", "--format-version=1", "--filter-platform", platform])?;
        let metadata = MetadataCommand::parse(metadata).context("cannot read Cargo's metadata")?;
        let edges = match self.problem.target.is_example() {
            true => "--edges=normal,dev,no-proc-macro",
            false => "--edges=normal,no-proc-macro",
        };
        let package = &specification(self.problem.package);
        let tree = self.output_of(&[
            "tree",
            edges,
            "--prefix=none",
            "--format",
            TREE_FORMAT,
            "-p",
            package,
        ])?;
        Ok(self.graph.get_or_init(|| Graph::new(self.problem, &metadata, &tree)))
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
        let _activity =
            self.runner.activity(format!("running the build script of {}", package.name));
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
        let has_features = |it: &Artifact| {
            it.package_id == package.id && *features == it.features.iter().cloned().collect()
        };
        let messages = match alone.transpose()? {
            Some(messages) if messages.artifacts.iter().any(has_features) => messages,
            _ => self.build(None)?,
        };
        let script = messages.scripts.iter().find(|script| script.package_id == package.id);
        let script = script.with_context(|| {
            format!("the build script of {} did not run\n{}", package.name, messages.stderr)
        })?;
        Ok(script.cfgs.iter().map(|it| it.replace(" = ", "=")).collect())
    }
}
