//! What a person sees of a stress run.

use super::preview::{self, Extent, indented};
use super::terminal::verdict;
use crate::judging::Verdict;
use crate::stress::{Failure, Search, ShrinkEnd, Shrunk};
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
        return Ok("not shrunk: a case from --gen cannot be made smaller; for a small case, use --input instead\n".into());
    };
    let bytes = |failure: &Failure| failure.generated.input().metadata().map(|file| file.len());
    let change = match &shrunk.smaller {
        Some(smaller) if bytes(smaller)? == bytes(failure)? => "simplified".to_string(),
        Some(smaller) => format!(
            "shrunk from {} bytes to {}",
            bytes(failure)?,
            bytes(smaller)?
        ),
        None => "no smaller case was found".to_string(),
    };
    let ending = match shrunk.stop {
        ShrinkEnd::Finished => "",
        ShrinkEnd::OutOfTime => "; stopped because --shrink-time ran out",
        ShrinkEnd::Interrupted => "; shrinking was interrupted",
    };
    Ok(format!("{change}{ending}\n"))
}

pub fn case(failure: &Failure) -> Result<String> {
    let texts = preview::of_trial(&failure.generated.case(), &failure.trial, |_| {
        Extent::Lines(SHOWN_LINES)
    })?;
    Ok(format!(
        "{texts}cause:\n{}",
        indented(&failure.trial.outcome.detail)
    ))
}

fn pace(search: &Search, cases: u64) -> String {
    let seconds = search.elapsed.as_secs_f64();
    format!(
        "{seconds:.1} s, {:.0} cases a second",
        cases as f64 / seconds
    )
}
