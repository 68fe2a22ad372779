//! What a person sees of a stress run.

use super::preview::{self, indented};
use super::terminal::verdict;
use crate::description::Description;
use crate::judging::Verdict;
use crate::process::escape::printable;
use crate::stress::{Failure, Search, Shrunk, Stop};
use anyhow::Result;

const SHOWN_LINES: usize = 20;

pub fn all_passed(search: &Search, first_seed: u64) -> String {
    let last_seed = first_seed.wrapping_add(search.passed - 1);
    let (passed, accepted) = (search.passed, verdict(Verdict::Accepted));
    format!(
        "{accepted} {passed} cases passed, seeds {first_seed} to {last_seed} ({})\n",
        pace(search, passed)
    )
}

pub fn found(search: &Search, failure: &Failure) -> String {
    let (seed, passed) = (failure.generated.seed, search.passed);
    format!(
        "{} on seed {seed}, after {passed} passed ({})\n",
        verdict(failure.trial.outcome.verdict),
        pace(search, passed + 1)
    )
}

pub fn shrinking(failure: &Failure, shrunk: Option<&Shrunk>) -> Result<String> {
    let Some(shrunk) = shrunk else {
        return Ok("not shrunk: only a description or a kit records its choices\n".into());
    };
    let bytes = |failure: &Failure| failure.generated.input().metadata().map(|file| file.len());
    let change = match &shrunk.smaller {
        Some(smaller) if bytes(smaller)? == bytes(failure)? => "simplified".to_string(),
        Some(smaller) => format!("shrunk from {} bytes to {}", bytes(failure)?, bytes(smaller)?),
        None => "no smaller case was found".to_string(),
    };
    let ending = match shrunk.stop {
        Stop::Finished => "",
        Stop::OutOfTime => ", when --shrink-time ran out",
        Stop::Interrupted => ", when it was interrupted",
    };
    Ok(format!("{change}{ending}\n"))
}

/// A warning to follow a failure, if the description is known to fall short of the statement.
pub fn doubts(description: &Description) -> Option<String> {
    let doubts: Vec<_> = description.doubts().into_iter().map(printable).collect();
    let lines = indented(&doubts.join("\n"));
    (!doubts.is_empty()).then(|| {
        format!(
            "warning: this case may break a constraint that the description lacks:\n{}",
            lines.trim_end()
        )
    })
}

pub fn case(failure: &Failure) -> Result<String> {
    let texts = preview::of_trial(&failure.generated.case(), &failure.trial, |_| SHOWN_LINES)?;
    Ok(format!("{texts}cause:\n{}", indented(&failure.trial.outcome.detail)))
}

fn pace(search: &Search, cases: u64) -> String {
    let seconds = search.elapsed.as_secs_f64();
    format!("{seconds:.1} s, {:.0} cases a second", cases as f64 / seconds)
}
