//! Asks Cargo about one problem's build. Each question is slow, so it is asked once, when needed.

use super::graph::{Graph, TREE_FORMAT};
use crate::process::{Finished, Limits, Runner};
use crate::workspace::building::{TargetName, cargo_in};
use crate::workspace::{Features, Problem, Project};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Message, MetadataCommand, Package, PackageId};
use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};

pub struct Cargo<'a> {
    runner: &'a Runner,
    project: &'a Project,
    problem: Problem<'a>,
    pub features: Features,
    graph: OnceCell<Graph>,
    scripts: OnceCell<Scripts>,
}

/// What the build scripts did.
struct Scripts {
    cfgs: HashMap<PackageId, BTreeSet<String>>,
    /// The end of Cargo's messages, which says why a script is missing.
    messages: String,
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
            scripts: OnceCell::new(),
        }
    }

    fn run(&self, arguments: &[&str]) -> Result<Finished> {
        let command = cargo_in(self.problem.package_folder())
            .with_arguments(arguments)
            .with_arguments(["--quiet", "--color=never"])
            .with_arguments(self.features.flags());
        self.runner.run(&command, None, Limits::NONE)
    }

    fn output_of(&self, arguments: &[&str]) -> Result<String> {
        let finished = self.run(arguments)?;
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
        let config = cargo_config2::Config::load()?;
        let platform = config.host_triple()?;
        let metadata =
            self.output_of(&["metadata", "--format-version=1", "--filter-platform", platform])?;
        let metadata = MetadataCommand::parse(metadata).context("cannot read Cargo's metadata")?;
        let edges = match self.problem.target.is_example() {
            true => "--edges=normal,dev,no-proc-macro",
            false => "--edges=normal,no-proc-macro",
        };
        let package = &self.problem.package.id.repr;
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

    /// The conditions that the package's build script turns on, which only running it can tell.
    pub fn script_cfgs(&self, package: &Package) -> Result<BTreeSet<String>> {
        if !package.targets.iter().any(|target| target.is_custom_build()) {
            return Ok(BTreeSet::new());
        }
        let scripts = match self.scripts.get() {
            Some(scripts) => scripts,
            None => {
                let scripts = self.run_scripts()?;
                self.scripts.get_or_init(|| scripts)
            }
        };
        let failure =
            || format!("the build script of {} did not run\n{}", package.name, scripts.messages);
        scripts.cfgs.get(&package.id).cloned().with_context(failure)
    }

    fn run_scripts(&self) -> Result<Scripts> {
        let _activity = self.runner.activity("running the build scripts");
        let folder = Project::scratch_folder(Some(self.project), "scripts");
        let finished = self.run(&[
            "check",
            "--release",
            "--keep-going",
            "--message-format=json",
            &format!("--target-dir={}", folder.display()),
            &format!("--package={}", self.problem.package.id),
            &TargetName::of(self.problem.target).flag(),
        ])?;
        let mut cfgs = HashMap::new();
        for message in Message::parse_stream(finished.stdout.open()?) {
            if let Message::BuildScriptExecuted(script) = message? {
                let conditions = script.cfgs.iter().map(|it| it.replace(" = ", "="));
                cfgs.insert(script.package_id, conditions.collect());
            }
        }
        Ok(Scripts { cfgs, messages: finished.ended.stderr_tail()? })
    }
}
