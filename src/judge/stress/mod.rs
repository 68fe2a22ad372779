//! Races a solution against a brute force.
//!
//! `source` makes cases, `search` runs them until one fails, `shrink` makes that one small, and
//! `keep` and `view` store and show it.

pub mod keep;
pub mod kit;
mod passes;
pub mod search;
pub mod shrink;
pub mod source;

use crate::judging::verdict::{Outcome, Rules, Verdict};
use crate::process::{Program, run};
use crate::workspace::cases::Case;
use anyhow::Result;
use std::sync::Arc;
use std::time::Duration;
use tempfile::{TempDir, TempPath};

/// A generated input and the brute force's answer.
#[derive(Clone)]
pub struct Generated {
    pub seed: u64,
    pub case: Case,
    /// Holds the files, which go with the last case that shares it.
    _folder: Arc<TempDir>,
}

/// A solution's run on a generated case.
pub struct Trial {
    pub generated: Generated,
    pub outcome: Outcome,
    pub output: TempPath,
}

impl Trial {
    fn run(solution: &Program, rules: &Rules, generated: &Generated) -> Result<Self> {
        let finished = run(solution, Some(&generated.case.input), rules.limits)?;
        Ok(Self {
            generated: generated.clone(),
            outcome: rules.assess(&finished, &generated.case)?,
            output: finished.stdout.into_temp_path(),
        })
    }

    fn passed(&self) -> bool {
        self.outcome.verdict == Verdict::Accepted
    }

    fn time(&self) -> Duration {
        self.outcome.usage.unwrap_or_default().wall
    }
}
