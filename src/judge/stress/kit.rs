//! Sends a problem's kit the requests that the library's `kit/serve.rs` lists.

use super::{Generated, examples, kit_program};
use crate::build::Builder;
use crate::files;
use crate::process::{Capture, Finished, Limits, Program, Runner};
use crate::project::{Problem, library};
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::time::Duration;

const FILE_NAME: &str = "kit.rs";
/// For a request that runs little or none of the user's code.
const QUESTION_TIME: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct KitProgram {
    program: Program,
    /// With none, the seed picks one of the small shapes.
    shape: Option<String>,
}

impl KitProgram {
    pub fn build(builder: &Builder, problem: Problem) -> Result<Self> {
        library::ensure_upgraded(problem.package, "a kit")?;
        Self::compile(builder, problem)
    }

    /// Builds it with whatever library the project has, which may not know our requests.
    pub fn compile(builder: &Builder, problem: Problem) -> Result<Self> {
        let name = problem.label();
        problem.file(FILE_NAME).with_context(|| {
            format!("{name} has no {FILE_NAME} beside a main.rs; `judge new {name} --kit` adds one")
        })?;
        let _activity = builder
            .runner
            .activity(format!("building the kit of {name}"));
        Ok(Self {
            program: kit_program::build(builder, problem)?,
            shape: None,
        })
    }

    /// Builds the problem's kit, unless it has none or only our example.
    pub fn own(builder: &Builder, problem: Problem) -> Result<Option<Self>> {
        let Some(file) = problem.file(FILE_NAME) else {
            return Ok(None);
        };
        // An exact copy of an example need not be built to be known.
        if examples::is_copy(&std::fs::read(file)?) {
            return Ok(None);
        }
        let kit = Self::build(builder, problem)?;
        Ok((!kit.is_example(builder.runner)?).then_some(kit))
    }

    fn is_example(&self, runner: &Runner) -> Result<bool> {
        let shapes = self.list(runner, "shapes")?;
        let Some(example) = examples::KITS
            .iter()
            .find(|example| example.shape_names() == shapes)
        else {
            return Ok(false);
        };
        // A kit that fails on this request is not the example.
        let specimen = self.list(runner, "specimen").unwrap_or_default();
        Ok(example
            .specimen()
            .lines()
            .eq(specimen.iter().map(String::as_str)))
    }

    /// Tells whether the kit has a generator. A kit with no shapes has only a brute force.
    pub fn has_shapes(&self, runner: &Runner) -> Result<bool> {
        Ok(!self.list(runner, "shapes")?.is_empty())
    }

    /// Returns the kit's brute force, as a program that reads an input from stdin.
    pub fn brute_force(&self) -> Program {
        self.program.with_arguments(["answer"])
    }

    pub fn large_shapes(&self, runner: &Runner) -> Result<Vec<String>> {
        self.list(runner, "large-shapes")
    }

    /// Refuses a shape that the kit does not have.
    pub fn with_shape(self, runner: &Runner, shape: Option<&str>) -> Result<Self> {
        let Some(shape) = shape else {
            return Ok(self);
        };
        let shapes = self.list(runner, "shapes")?;
        ensure!(
            shapes.iter().any(|name| name == shape),
            "unknown shape {shape:?}; the shapes are: {}",
            shapes.join(", ")
        );
        Ok(Self {
            shape: Some(shape.to_string()),
            ..self
        })
    }

    /// Tells the kit not to run its own brute force, as another program gives the answers.
    pub(super) fn without_brute_force(self) -> Self {
        Self {
            program: self.program.with_variable("JUDGE_HAS_BRUTE_FORCE", "1"),
            ..self
        }
    }

    pub fn generate(&self, runner: &Runner, seed: u64, limits: Limits) -> Result<Capture> {
        runner
            .run(&self.request("gen", seed), None, limits)?
            .require_success("the generator")
    }

    /// Has the kit write up to `count` cases into the folder of `first`, starting at its seed.
    pub(super) fn write_cases(
        &self,
        runner: &Runner,
        first: &Generated,
        count: u64,
        limits: Limits,
    ) -> Result<Finished> {
        let request = self
            .request("cases", first.seed)
            .with_arguments([count.to_string()]);
        runner.run(&request.with_arguments([first.folder()]), None, limits)
    }

    /// The random choices that the generator makes on `seed`.
    pub(super) fn choices(&self, runner: &Runner, seed: u64, limits: Limits) -> Result<Vec<u64>> {
        let finished = runner.run(&self.request("choices", seed), None, limits)?;
        numbers(&finished.require_success("the generator")?)
    }

    /// Has the kit write the case that `choices` lead to, and returns the choices as they were
    /// used.
    pub(super) fn rebuild(
        &self,
        runner: &Runner,
        case: &Generated,
        choices: &[u64],
        limits: Limits,
    ) -> Result<Vec<u64>> {
        let record = case.folder().join("choices");
        files::write(
            &record,
            choices
                .iter()
                .map(|choice| format!("{choice}\n"))
                .collect::<String>(),
        )?;
        let request = self
            .request("rebuild", case.seed)
            .with_arguments([case.folder()]);
        numbers(
            &runner
                .run(&request, Some(&record), limits)?
                .require_success(case.culprit())?,
        )
    }

    /// Asks the kit for the first frame of `input`.
    pub fn can_draw(&self, runner: &Runner, input: &Path) -> bool {
        let drawn = runner.run(
            &self.replay(0, 1, false),
            Some(input),
            Limits::generous(QUESTION_TIME),
        );
        drawn.is_ok_and(|finished| finished.ended.succeeded())
    }

    pub fn replay(&self, first: u64, count: u64, coloured: bool) -> Program {
        let request = self.program.with_arguments(["replay"]);
        request.with_arguments([first.to_string(), count.to_string(), coloured.to_string()])
    }

    fn list(&self, runner: &Runner, request: &str) -> Result<Vec<String>> {
        let request = self.program.with_arguments([request]);
        let listed = runner.run(&request, None, Limits::generous(QUESTION_TIME))?;
        Ok(listed
            .require_success("the kit")?
            .text()?
            .lines()
            .map(String::from)
            .collect())
    }

    fn request(&self, request: &str, seed: u64) -> Program {
        let shape = self.shape.as_deref();
        self.program
            .with_arguments([request, shape.unwrap_or_default(), &seed.to_string()])
    }
}

fn numbers(printed: &Capture) -> Result<Vec<u64>> {
    let numbers: Result<_, _> = printed.text()?.lines().map(str::parse).collect();
    numbers.context("the kit prints to stdout; use `eprintln!` there")
}
