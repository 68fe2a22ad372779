//! Compiles a bundle as its judge would, and runs it on the samples.

use crate::judging::Suite;
use crate::process::{Limits, Program, Runner, temporary_folder};
use crate::workspace::building::first_lines;
use crate::workspace::files;
use anyhow::{Result, bail};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

/// `program` is the bundle and its driver; `rustc` has its flags already. Returns the cause of a failure.
pub fn disprove(
    runner: &Runner,
    program: &str,
    rustc: Program,
    edition: &str,
    suite: Option<&Suite>,
) -> Result<Option<String>> {
    let _activity = runner.activity("proving the bundle");
    let folder = temporary_folder()?;
    let binary = folder.path().join(format!("bundle{}", std::env::consts::EXE_SUFFIX));
    files::write(&folder.path().join("bundle.rs"), program)?;

    let rustc = rustc.with_arguments(["--edition", edition, "bundle.rs"]).in_folder(folder.path());
    let compiled = runner.run(&rustc, None, Limits::NONE)?.ended;
    let messages = first_lines(&compiled.stderr.text()?);
    if !compiled.succeeded() {
        return Ok(Some(format!(
            "it does not compile as edition {edition} (--no-verify prints it anyway)\n{messages}"
        )));
    } else if !messages.is_empty() {
        runner.note(messages);
    }

    let Some(suite) = suite else {
        return Ok(None);
    };
    if let Some(sentence) = suite.missing_answers().next() {
        bail!("{sentence}");
    }
    let mut cause = None;
    let solution = Program::at(&binary).in_folder(folder.path());
    suite.run(runner, &solution, NonZeroUsize::MIN, |case, trial| {
        if trial.outcome.passed() {
            return Ok(ControlFlow::Continue(()));
        }
        let (verdict, detail) =
            (trial.outcome.verdict, trial.outcome.detail.replace('\n', "\n    "));
        cause = Some(format!("it gets {verdict} on the sample {}\n    {detail}", case.name));
        Ok(ControlFlow::Break(()))
    })?;
    Ok(cause)
}
