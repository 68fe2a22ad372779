//! The *proof* of a bundle: it is compiled as its judge would compile it, and run on the samples.

use super::toolchain::{self, Compiled};
use super::{Bundle, Job};
use crate::judging::Suite;
use crate::process::Program;
use crate::workspace::building::first_lines;
use anyhow::{Result, bail};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

/// The judge's own version of rustc if it is at hand, and otherwise the project's.
pub fn usual_rustc(job: &Job) -> PathBuf {
    toolchain::judges_rustc(job).unwrap_or_else(toolchain::projects_rustc)
}

/// Returns why the bundle fails, if it does. With no `suite`, it is only compiled.
pub fn disprove(job: &Job, bundle: &Bundle, suite: Option<&Suite>) -> Result<Option<String>> {
    if let Some(sentence) = suite.and_then(|suite| suite.missing_answers().next()) {
        bail!("{sentence}");
    }
    let (Some(rustc), Some(Compiled { folder, ended: compiled })) = (&job.prover, &bundle.compiled)
    else {
        bail!("the bundle was made without a compiler for its proof");
    };
    let _activity = job.runner.activity("proving the bundle");
    let messages = first_lines(&compiled.stderr.text()?);
    if !compiled.succeeded() {
        let edition = job.edition;
        return Ok(Some(format!(
            "it does not compile as edition {edition} (--no-verify prints it anyway)\n{messages}"
        )));
    } else if !messages.is_empty() {
        job.runner.note(messages);
    }
    if let (Some(theirs), Some(ours)) = (job.site.rustc, toolchain::version_of(job, rustc))
        && theirs < ours
    {
        let [theirs, ours] = [theirs, ours].map(|(major, minor)| format!("{major}.{minor}"));
        job.runner.note(format!(
            "note: {}'s rustc {theirs} is older than this proof's {ours}; \
             `rustup toolchain install {theirs}` gets it",
            job.site.name
        ));
    }

    let Some(suite) = suite else { return Ok(None) };
    let folder = folder.path();
    let binary =
        folder.join(toolchain::SOURCE_FILE).with_extension(std::env::consts::EXE_EXTENSION);
    let mut cause = None;
    suite.run(
        job.runner,
        &Program::at(binary).in_folder(folder),
        NonZeroUsize::MIN,
        |case, trial| {
            if trial.outcome.passed() {
                return Ok(ControlFlow::Continue(()));
            }
            let (verdict, detail) =
                (trial.outcome.verdict, trial.outcome.detail.replace('\n', "\n    "));
            cause = Some(format!("it gets {verdict} on the sample {}\n    {detail}", case.name));
            Ok(ControlFlow::Break(()))
        },
    )?;
    Ok(cause)
}
