//! Tests a bundle: runs what its judge would compile on the samples.

use super::toolchain::{self, Compiled};
use super::{Bundle, BundleJob};
use crate::build::first_lines;
use crate::judging::{JoinedRun, Outcome, SoloRuns, Suite, Verdict};
use crate::process::Program;
use crate::sites::Form;
use anyhow::{Context, Result, bail};
use judgekit::kit::checking::one_process;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

pub enum BundleTest {
    /// No case failed. The `unjudged` cases have no answer, so they were only run.
    Passes { unjudged: Vec<String> },
    /// Why the bundle must not be submitted.
    Fails(String),
}

/// The judge's own version of rustc if it is at hand, and otherwise the project's.
pub fn usual_rustc(job: &BundleJob) -> PathBuf {
    toolchain::judges_rustc(job).unwrap_or_else(toolchain::projects_rustc)
}

/// Checks that the bundle has compiled, and runs it on the `suite` if there is one.
pub fn test(job: &BundleJob, bundle: &Bundle, suite: Option<&Suite>) -> Result<BundleTest> {
    let Compiled { folder, ended } = bundle
        .compiled
        .as_ref()
        .context("the bundle was not compiled")?;
    let _activity = job.runner.activity("testing the bundle");
    let messages = first_lines(&ended.stderr.text()?);
    if !ended.succeeded() {
        let edition = job.edition;
        return Ok(BundleTest::Fails(format!(
            "it does not compile as edition {edition} (--no-verify prints it anyway)\n{messages}"
        )));
    } else if !messages.is_empty() {
        job.runner.info(messages);
    }

    let binary = folder
        .path()
        .join(toolchain::SOURCE_FILE)
        .with_extension(std::env::consts::EXE_EXTENSION);
    let program = Program::at(binary).in_folder(folder.path());
    match suite {
        Some(suite) => run_samples(job, bundle, &program, suite),
        None => Ok(BundleTest::Passes {
            unjudged: Vec::new(),
        }),
    }
}

fn run_samples(
    job: &BundleJob,
    bundle: &Bundle,
    program: &Program,
    suite: &Suite,
) -> Result<BundleTest> {
    let needs_joined_run = job.site.form == Form::LeetCode
        && (one_process::is_needed_for(&bundle.text)
            || one_process::is_needed_at(job.problem.main_file()));
    let mut solo_runs = SoloRuns::default();
    let mut unjudged = Vec::new();
    let mut cause = None;
    suite.run(job.runner, program, NonZeroUsize::MIN, |case, trial| {
        let trial = trial?;
        if trial.outcome.has_failed() {
            let advice = match trial.outcome.verdict {
                Verdict::WrongAnswer => "\nif several answers are right, give a --checker, or skip the samples with --no-run",
                _ => "",
            };
            cause = Some(failure_on(&format!("the sample {}", case.name), &trial.outcome) + advice);
            return Ok(ControlFlow::Break(()));
        }
        if !trial.outcome.passed() {
            unjudged.push(case.name.clone());
        }
        if needs_joined_run {
            solo_runs.add(&trial)?;
        }
        Ok(ControlFlow::Continue(()))
    })?;
    if let Some(cause) = cause {
        return Ok(BundleTest::Fails(cause));
    }
    match solo_runs.run_together(job.runner, program, suite)? {
        JoinedRun::Passed => Ok(BundleTest::Passes { unjudged }),
        JoinedRun::Failed(case, trial) => {
            let place = case.map_or("the samples".into(), |case| {
                format!("the sample {}", case.name)
            });
            Ok(BundleTest::Fails(failure_on(&place, &trial.outcome)))
        }
        JoinedRun::CannotJoin => bail!(one_process::CANNOT_JOIN),
    }
}

fn failure_on(place: &str, outcome: &Outcome) -> String {
    format!(
        "it gets {} on {place}\n    {}",
        outcome.verdict,
        outcome.detail.replace('\n', "\n    ")
    )
}
