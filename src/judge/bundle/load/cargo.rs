//! Asks Cargo about one problem's build. Each question is slow, so it is asked once, when needed.

use super::graph::{Graph, TREE_FORMAT};
use crate::process::{Finished, Limits, Runner};
use crate::workspace::building::{TargetName, cargo_in};
use crate::workspace::{Features, Problem, Project};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Message, MetadataCommand, Package};
use std::cell::OnceCell;
use std::collections::BTreeSet;

pub struct Cargo<'a> {
    runner: &'a Runner,
    project: &'a Project,
    problem: Problem<'a>,
    pub features: Features,
    graph: OnceCell<Graph>,
}

/// What a package's build script did.
struct Script {
    cfgs: BTreeSet<String>,
    /// The features that it was run with.
    features: BTreeSet<String>,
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

    fn run(&self, arguments: &[&str], selection: Vec<String>) -> Result<Finished> {
        let command = cargo_in(self.problem.package_folder())
            .with_arguments(arguments)
            .with_arguments(["--quiet", "--color=never"])
            .with_arguments(selection);
        self.runner.run(&command, None, Limits::NONE)
    }

    fn output_of(&self, arguments: &[&str]) -> Result<String> {
        let finished = self.run(arguments, self.features.flags().into_iter().collect())?;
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
    pub fn script_cfgs(
        &self,
        package: &Package,
        features: &BTreeSet<String>,
    ) -> Result<BTreeSet<String>> {
        let _activity =
            self.runner.activity(format!("running the build script of {}", package.name));
        // Checking the package alone builds the least, but Cargo may then give it other features.
        let alone = self.run_script(package, vec![format!("--package={}", package.id)]);
        if let Some(script) = alone.ok().filter(|script| script.features == *features) {
            return Ok(script.cfgs);
        }
        let problem = [
            format!("--package={}", self.problem.package.id),
            TargetName::of(self.problem.target).flag(),
        ];
        Ok(self
            .run_script(package, problem.into_iter().chain(self.features.flags()).collect())?
            .cfgs)
    }

    /// Checks what `selection` names, for the sake of the script of `package`.
    fn run_script(&self, package: &Package, selection: Vec<String>) -> Result<Script> {
        let folder = Project::scratch_folder(Some(self.project), "scripts");
        let folder = format!("--target-dir={}", folder.display());
        let finished = self.run(
            &["check", "--release", "--keep-going", "--message-format=json", &folder],
            selection,
        )?;
        let (mut cfgs, mut features) = (None, BTreeSet::new());
        for message in Message::parse_stream(finished.stdout.open()?) {
            match message? {
                Message::BuildScriptExecuted(script) if script.package_id == package.id => {
                    cfgs = Some(script.cfgs.iter().map(|it| it.replace(" = ", "=")).collect());
                }
                Message::CompilerArtifact(it) if it.package_id == package.id => {
                    features = it.features.into_iter().collect()
                }
                _ => {}
            }
        }
        let messages = finished.ended.stderr_tail()?;
        let cfgs = cfgs.with_context(|| {
            format!("the build script of {} did not run\n{messages}", package.name)
        })?;
        Ok(Script { cfgs, features })
    }
}
