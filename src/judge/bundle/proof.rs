//! The *proof* of a bundle: it is compiled as its judge would compile it, and run on the samples.

use super::toolchain::{self, Compiled};
use super::{Bundle, Job};
use crate::judging::{Suite, Verdict};
use crate::process::Program;
use crate::workspace::building::first_lines;
use anyhow::{Context, Result};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

pub enum Finding {
    /// No case failed. These have no answer, so they were only run.
    Holds { unjudged: Vec<String> },
    /// Why the bundle must not be submitted.
    Fails(String),
}

/// The judge's own version of rustc if it is at hand, and otherwise the project's.
pub fn usual_rustc(job: &Job) -> PathBuf {
    toolchain::judges_rustc(job).unwrap_or_else(toolchain::projects_rustc)
}

/// With no `suite`, it is only compiled.
pub fn prove(job: &Job, bundle: &Bundle, suite: Option<&Suite>) -> Result<Finding> {
    let Compiled { folder, ended } =
        bundle.compiled.as_ref().context("the bundle was not compiled")?;
    let _activity = job.runner.activity("proving the bundle");
    let messages = first_lines(&ended.stderr.text()?);
    if !ended.succeeded() {
        let edition = job.edition;
        return Ok(Finding::Fails(format!(
            "it does not compile as edition {edition} (--no-verify prints it anyway)\n{messages}"
        )));
    } else if !messages.is_empty() {
        job.runner.note(messages);
    }

    let binary =
        folder.path().join(toolchain::SOURCE_FILE).with_extension(std::env::consts::EXE_EXTENSION);
    let (program, mut unjudged, mut cause) =
        (Program::at(binary).in_folder(folder.path()), Vec::new(), None);
    let Some(suite) = suite else { return Ok(Finding::Holds { unjudged }) };
    suite.run(job.runner, &program, NonZeroUsize::MIN, |case, trial| {
        let outcome = trial?.outcome;
        let advice = match outcome.verdict {
            Verdict::Accepted | Verdict::NoAnswer => {
                unjudged.extend((!outcome.passed()).then(|| case.name.clone()));
                return Ok(ControlFlow::Continue(()));
            }
            Verdict::WrongAnswer => "\nif several answers are right, give a --checker, or skip the samples with --no-run",
            _ => "",
        };
        let (verdict, detail) = (outcome.verdict, outcome.detail.replace('\n', "\n    "));
        cause = Some(format!("it gets {verdict} on the sample {}\n    {detail}{advice}", case.name));
        Ok(ControlFlow::Break(()))
    })?;
    Ok(cause.map_or(Finding::Holds { unjudged }, Finding::Fails))
}
