//! Judges one case: runs the program, and decides its verdict.

use crate::judging::compare::{Difference, Mode, Tolerance, compare};
use crate::process::{Excess, Exit, Finished, Limits, MIB, Program, Usage, run};
use crate::workspace::cases::Case;
use anyhow::{Context, Result, bail};
use serde::Serialize;
use std::fs::File;
use std::time::Duration;

const CHECKER_TIME: Duration = Duration::from_secs(10);
/// What Rust, C++ and Python print when one request for memory is too large to be granted.
const OUT_OF_MEMORY: [&str; 3] = ["memory allocation of ", "std::bad_alloc", "MemoryError"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&str")]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
}

impl From<Verdict> for &str {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::RuntimeError => "RE",
            Verdict::OutputLimit => "OLE",
            Verdict::CompileError => "CE",
        }
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.pad((*self).into())
    }
}

/// What a program is held to.
#[derive(Clone)]
pub struct Rules {
    pub limits: Limits,
    pub mode: Mode,
    pub tolerance: Option<Tolerance>,
    /// Replaces the comparison.
    pub checker: Option<Program>,
}

pub struct Outcome {
    pub verdict: Verdict,
    /// Nothing where the program never ran.
    pub usage: Option<Usage>,
    /// Why it failed, escaped and ready to show.
    pub detail: String,
    pub difference: Option<Difference>,
}

impl Rules {
    pub fn judge(&self, program: &Program, case: &Case) -> Result<Outcome> {
        self.assess(&run(program, Some(&case.input), self.limits)?, case)
    }

    pub fn assess(&self, finished: &Finished, case: &Case) -> Result<Outcome> {
        let Limits { time, memory_bytes, output_bytes } = self.limits;
        let mut difference = None;
        let (verdict, detail) = match (finished.excess, &self.checker) {
            (Some(Excess::Time), _) => {
                (Verdict::TimeLimit, format!("ran for more than {} s", time.as_secs_f64()))
            }
            (Some(Excess::Memory), _) => {
                (Verdict::MemoryLimit, format!("used more than {} MiB", memory_bytes / MIB))
            }
            (Some(Excess::Output), _) => {
                (Verdict::OutputLimit, format!("printed more than {} MiB", output_bytes / MIB))
            }
            (None, _) if finished.exit != Exit::Status(0) => crash(finished)?,
            (None, Some(checker)) => check(checker, finished, case)?,
            (None, None) => {
                let answer = File::open(&case.answer)
                    .with_context(|| format!("cannot read {}", case.answer.display()))?;
                difference = compare(answer, finished.stdout.as_file(), self.mode, self.tolerance)?;
                match &difference {
                    Some(difference) => (Verdict::WrongAnswer, difference.to_string()),
                    None => (Verdict::Accepted, String::new()),
                }
            }
        };
        Ok(Outcome { verdict, usage: Some(finished.usage), detail, difference })
    }
}

fn crash(finished: &Finished) -> Result<(Verdict, String)> {
    let stderr = finished.stderr_tail()?;
    let verdict = match OUT_OF_MEMORY.iter().any(|sign| stderr.contains(sign)) {
        true => Verdict::MemoryLimit,
        false => Verdict::RuntimeError,
    };
    let heading = if stderr.is_empty() { "" } else { "; stderr ends with:\n" };
    Ok((verdict, format!("{}{heading}{stderr}", finished.exit)))
}

/// testlib's convention: 0 accepts, 1 and 2 reject, and anything else is the checker's own fault.
fn check(checker: &Program, finished: &Finished, case: &Case) -> Result<(Verdict, String)> {
    let checker = checker.with_arguments([&case.input, finished.stdout.path(), &case.answer]);
    let checked = run(&checker, None, Limits::generous(CHECKER_TIME)).context("the checker")?;
    if checked.excess.is_none() && matches!(checked.exit, Exit::Status(1 | 2)) {
        let message = checked.stderr_tail()?;
        // A Python checker that crashes also exits with 1.
        if message.contains("Traceback (most recent call last):") {
            bail!("the checker crashed\n{message}");
        }
        let said = if message.is_empty() { "rejected the output" } else { &message };
        return Ok((Verdict::WrongAnswer, format!("checker: {said}")));
    }
    checked.require_success("the checker")?;
    Ok((Verdict::Accepted, String::new()))
}
