//! Which problems `judge verify` judges.

use crate::cases::fetched::library_checker_name;
use crate::judging::{Report, Skip};
use crate::project::{Problem, Project};
use anyhow::{Context, Result, ensure};

/// One of several parts of the problems, as in `--shard 2/4`.
#[derive(Clone, Copy)]
pub struct Shard {
    /// Counts from 1.
    number: u64,
    count: u64,
}

impl std::str::FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        const ADVICE: &str = "expected a part and the number of parts, such as 2/4";
        let (number, count) = text.split_once('/').context(ADVICE)?;
        let shard = Self {
            number: number.parse().context(ADVICE)?,
            count: count.parse().context(ADVICE)?,
        };
        ensure!((1..=shard.count).contains(&shard.number), ADVICE);
        Ok(shard)
    }
}

impl Shard {
    /// Goes by the name alone, so that a new problem moves no other to another shard's cache.
    fn has(self, problem: Problem) -> bool {
        xxhash_rust::xxh3::xxh3_64(problem.name().as_bytes()) % self.count == self.number - 1
    }
}

/// Returns the problems to verify, and adds those that are skipped to `report`.
///
/// `selections` has the problems that each word of the command means. With none, the whole
/// workspace is meant. A problem that is named alone is always chosen.
pub fn choose<'a>(
    project: &'a Project,
    selections: Vec<Vec<Problem<'a>>>,
    shard: Option<Shard>,
    report: &mut Report,
) -> Vec<Problem<'a>> {
    let mut candidates: Vec<(Problem, bool)> = Vec::new();
    if selections.is_empty() {
        candidates.extend(
            project
                .all_candidates()
                .into_iter()
                .map(|problem| (problem, false)),
        );
    }
    for problems in selections {
        let is_named = problems.len() == 1;
        candidates.extend(problems.into_iter().map(|problem| (problem, is_named)));
    }
    // A problem that several words mean is taken once, as named if any word names it alone.
    candidates.sort_by_key(|&(_, is_named)| !is_named);
    let mut seen = std::collections::HashSet::new();
    candidates.retain(|(problem, _)| seen.insert(problem.label()));
    let mut chosen = Vec::new();
    for (problem, is_named) in candidates {
        if !(is_named || is_verifiable(problem)) || shard.is_some_and(|shard| !shard.has(problem)) {
            continue;
        }
        match reason_to_skip(problem).filter(|_| !is_named) {
            Some(reason) => report.skipped.push(Skip {
                problem: problem.label(),
                reason,
            }),
            None => chosen.push(problem),
        }
    }
    chosen
}

/// A problem whose settings cannot be read counts, so that its fault is reported.
fn is_verifiable(problem: Problem) -> bool {
    let Ok(settings) = problem.settings() else {
        return true;
    };
    settings
        .url
        .as_deref()
        .and_then(library_checker_name)
        .is_some()
        || problem.is_on_aizu().unwrap_or(true)
        || problem.verifier_comments().asks_for_verification()
}

fn reason_to_skip(problem: Problem) -> Option<&'static str> {
    if problem.verifier_comments().is_ignored {
        Some("its comment says IGNORE")
    } else {
        problem
            .settings()
            .ok()?
            .unsolved
            .then_some("it is marked as unsolved")
    }
}
