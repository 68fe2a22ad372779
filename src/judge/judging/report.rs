//! The results of a test run, as data.

use crate::Status;
use crate::judging::verdict::{Outcome, Verdict};

#[derive(Default)]
pub struct Report {
    pub cases: Vec<CaseResult>,
    /// Where judging itself failed.
    pub faults: Vec<Fault>,
}

pub struct CaseResult {
    /// Nothing when `-c` and `-d` stand in for a problem.
    pub problem: Option<String>,
    pub name: String,
    pub outcome: Outcome,
    /// The command that runs this case again.
    pub repeat: String,
}

#[derive(serde::Serialize)]
pub struct Fault {
    pub problem: Option<String>,
    pub message: String,
}

impl Report {
    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|case| case.passed()).count()
    }

    pub fn status(&self) -> Status {
        if !self.faults.is_empty() {
            Status::Broken
        } else if self.passed() < self.cases.len() {
            Status::Failed
        } else {
            Status::Passed
        }
    }
}

impl CaseResult {
    pub fn passed(&self) -> bool {
        self.outcome.verdict == Verdict::Accepted
    }
}
