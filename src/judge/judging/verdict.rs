//! What came of running a program on one case.

use super::Difference;
use super::failed_test::FailedTest;
use crate::process::{Capture, Ended, Excess, Limits, MIB, Usage};
use anyhow::Result;
use serde::Serialize;
use std::path::PathBuf;
use std::sync::Arc;
use tempfile::TempDir;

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
    /// The program ran, but the case has no answer, or only a part of one.
    NoAnswer,
    /// The program kept to its limits, and its output was not checked.
    WithinLimits,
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
            Verdict::NoAnswer => "N/A",
            Verdict::WithinLimits => "OK",
        }
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.pad((*self).into())
    }
}

/// A verdict with its reason, and the time and memory used.
#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    /// `None` if the program never ran.
    pub usage: Option<Usage>,
    /// The limits that the program had.
    pub limits: Option<Limits>,
    /// Why the case failed, escaped and ready to show.
    pub detail: String,
    pub difference: Option<Difference>,
    pub failed_test: Option<Arc<FailedTest>>,
    /// The score of a case that a scored problem has passed.
    pub score: Option<f64>,
    pub picture: Option<Arc<Picture>>,
    /// Whether the detail quotes the end of stderr.
    pub quotes_stderr: bool,
}

/// What a scorer has drawn of an output.
pub struct Picture {
    pub file: PathBuf,
    /// The scratch folder that holds the file.
    pub(super) _folder: TempDir,
}

/// An outcome, with all that the program printed.
pub struct Trial {
    pub outcome: Outcome,
    /// Empty for an interactive problem, which has a dialogue instead.
    pub output: Capture,
    pub stderr: Capture,
    pub dialogue: Option<Capture>,
}

/// The error of a checker that failed on a solution's output, with the trial that has that output.
pub struct BrokenCheck {
    pub cause: anyhow::Error,
    pub trial: Trial,
}

impl std::fmt::Display for BrokenCheck {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:#}", self.cause)
    }
}

impl std::fmt::Debug for BrokenCheck {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.cause.fmt(formatter)
    }
}

impl std::error::Error for BrokenCheck {}

impl Outcome {
    pub fn new(verdict: Verdict, detail: impl Into<String>) -> Self {
        Self {
            verdict,
            usage: None,
            limits: None,
            detail: detail.into(),
            difference: None,
            failed_test: None,
            score: None,
            picture: None,
            quotes_stderr: false,
        }
    }

    /// Records which of the input's tests failed, and says so before the rest of the detail.
    pub(super) fn blame(&mut self, test: FailedTest) {
        let advice = if test.passes_alone {
            "; it passes alone, so check that each test resets its state and reads all of its input"
        } else {
            ""
        };
        self.detail = format!(
            "test {} of {}{advice}\n{}",
            test.number, test.count, self.detail
        );
        self.failed_test = Some(Arc::new(test));
    }

    pub fn passed(&self) -> bool {
        matches!(self.verdict, Verdict::Accepted | Verdict::WithinLimits)
    }

    /// A case with no answer has neither passed nor failed.
    pub fn has_failed(&self) -> bool {
        !self.passed() && self.verdict != Verdict::NoAnswer
    }

    /// Returns the outcome of a program that exceeded a limit or crashed, or else `None`.
    pub(super) fn of_failure(ended: &Ended, limits: Limits) -> Result<Option<Self>> {
        let memory = limits.memory_bytes / MIB;
        let output = limits.output_bytes / MIB;
        Ok(Some(match ended.excess {
            Some(Excess::Time) => Self::new(Verdict::TimeLimit, overtime(ended.usage, limits)),
            Some(Excess::Memory) => {
                Self::new(Verdict::MemoryLimit, format!("used more than {memory} MiB"))
            }
            Some(Excess::Output) => Self::new(
                Verdict::OutputLimit,
                format!("printed more than {output} MiB"),
            ),
            None if ended.succeeded() => return Ok(None),
            None => Self::of_crash(ended)?,
        }))
    }

    fn of_crash(ended: &Ended) -> Result<Self> {
        let is_out_of_memory = |line: &str| OUT_OF_MEMORY.iter().any(|sign| line.contains(sign));
        let verdict = match ended.stderr.find_line(is_out_of_memory)? {
            Some(_) => Verdict::MemoryLimit,
            None => Verdict::RuntimeError,
        };
        let stderr = ended.stderr_tail()?;
        let heading = if stderr.is_empty() {
            ""
        } else {
            "; stderr ends with:\n"
        };
        let detail = format!("{}{heading}{stderr}", ended.exit);
        Ok(Self {
            quotes_stderr: true,
            ..Self::new(verdict, detail)
        })
    }
}

impl Trial {
    pub fn of_compile_error(errors: String) -> Self {
        let outcome = Outcome::new(Verdict::CompileError, errors);
        Self {
            outcome,
            output: Capture::default(),
            stderr: Capture::default(),
            dialogue: None,
        }
    }
}

fn overtime(usage: Usage, limits: Limits) -> String {
    let text = format!("ran for more than {} s", limits.time.as_secs_f64());
    let Some(cpu) = usage.cpu else {
        return text;
    };
    let hint = if cpu < usage.wall / 2 {
        "\nmost of the time was spent waiting: the program sleeps or is blocked, or the machine is busy"
    } else {
        ""
    };
    format!("{text}, with {} ms of CPU time{hint}", cpu.as_millis())
}
