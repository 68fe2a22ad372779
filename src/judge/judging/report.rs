//! The results of a test run, as data.

use super::{Outcome, Trial, Verdict};
use crate::process::Runner;
use crate::project::Problem;
use anyhow::Result;
use std::process::ExitCode;

const STDERR_LINES: usize = 20;

/// The exit statuses of every subcommand.
#[derive(Clone, Copy)]
pub enum Status {
    Passed = 0,
    /// A solution was at fault.
    Failed = 1,
    /// Judging itself failed.
    Broken = 2,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// The results of all problems in one run.
#[derive(Default)]
pub struct Report {
    pub cases: Vec<CaseResult>,
    /// Where judging itself failed.
    pub faults: Vec<Fault>,
    pub skipped: Vec<Skip>,
}

/// What a report keeps of one case's trial.
pub struct CaseResult {
    /// The problem's label, or `None` when `-c` and `-d` are given in place of a problem.
    pub problem: Option<String>,
    pub name: String,
    pub outcome: Outcome,
    /// The last lines of stderr, escaped.
    pub stderr: String,
    /// The file that an interactive case's dialogue was saved in.
    pub dialogue: Option<String>,
    /// The command that runs this case again.
    pub repeat: String,
    /// The command that makes the failed test a case of its own.
    pub keep: Option<String>,
}

/// A failure of judging itself, for which the solution is not to blame.
#[derive(serde::Serialize)]
pub struct Fault {
    pub problem: Option<String>,
    pub message: String,
    /// How many of the problem's cases were not judged because of this fault, if that is known.
    pub unjudged_cases: usize,
}

/// A problem that a run of several has left out.
#[derive(serde::Serialize)]
pub struct Skip {
    pub problem: String,
    pub reason: &'static str,
}

impl Report {
    /// Records that judging itself failed, and tells the user at once.
    pub fn add_fault(
        &mut self,
        runner: &Runner,
        problem: Option<Problem>,
        error: impl std::fmt::Display,
    ) -> &mut Fault {
        let problem = problem.map(|problem| problem.label());
        let message = format!("{error:#}");
        match &problem {
            Some(problem) => runner.error(format!("{problem}: {message}")),
            None => runner.error(&message),
        }
        self.faults.push(Fault {
            problem,
            message,
            unjudged_cases: 0,
        });
        self.faults.last_mut().expect("a fault was just added")
    }

    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|case| case.passed()).count()
    }

    /// Whether `problem` has passed some cases, and failed none.
    pub fn has_passed(&self, problem: Problem) -> bool {
        let label = Some(problem.label());
        let mut cases = self
            .cases
            .iter()
            .filter(|case| case.problem == label)
            .peekable();
        cases.peek().is_some() && cases.all(|case| !case.outcome.has_failed())
    }

    /// Whether the report has any case or skipped problem to count.
    pub fn has_counts(&self) -> bool {
        let has_unjudged_cases = self.faults.iter().any(|fault| fault.unjudged_cases > 0);
        !self.cases.is_empty() || !self.skipped.is_empty() || has_unjudged_cases
    }

    /// Whether every case of the run has a verdict.
    pub fn is_complete(&self) -> bool {
        self.faults.is_empty()
            && self
                .cases
                .iter()
                .all(|case| case.outcome.verdict != Verdict::NoAnswer)
    }

    pub fn status(&self) -> Status {
        if !self.is_complete() {
            Status::Broken
        } else if self.passed() < self.cases.len() {
            Status::Failed
        } else {
            Status::Passed
        }
    }
}

impl CaseResult {
    pub fn new(
        problem: Option<String>,
        name: String,
        trial: &Trial,
        repeat: String,
    ) -> Result<Self> {
        let stderr = trial.stderr.tail_with_panic(STDERR_LINES)?;
        Ok(Self {
            problem,
            name,
            outcome: trial.outcome.clone(),
            stderr,
            dialogue: None,
            repeat,
            keep: None,
        })
    }

    pub fn passed(&self) -> bool {
        self.outcome.passed()
    }

    pub fn label(&self) -> String {
        match &self.problem {
            Some(problem) => format!("{problem}/{}", self.name),
            None => self.name.clone(),
        }
    }
}
