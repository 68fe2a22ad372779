//! The wording of scores and changes, for the terminal and for the page.

use crate::scoring::{RunComparison, ScoredInput, Tally};

/// With fewer inputs than this, an interval says too little for any conclusion.
const FEWEST_INPUTS: usize = 5;

/// A mean, with two decimals unless it is very small.
pub fn shown(mean: f64) -> String {
    if mean == 0.0 || mean >= 1.0 {
        format!("{mean:.2}")
    } else {
        format!("{mean:.6}")
    }
}

pub fn score_or_verdict(input: &ScoredInput) -> String {
    input
        .score
        .map_or(input.verdict.clone(), |score| score.to_string())
}

pub fn mean_change(tally: &Tally) -> String {
    match tally.interval {
        Some([low, high]) => format!("{:+.3} (95% interval {low:+.3} to {high:+.3})", tally.mean),
        None => format!("{:+.3}", tally.mean),
    }
}

/// One sentence on whether the difference could be noise.
pub fn conclusion(comparison: &RunComparison) -> String {
    let tally = comparison.tally();
    let second = comparison.second.name();
    match tally.interval {
        _ if tally.better + tally.worse == 0 => {
            "The two runs have the same score on every input.".into()
        }
        _ if comparison.changes.len() < FEWEST_INPUTS => {
            "There are too few inputs to tell: the difference could be noise.".into()
        }
        Some([low, _]) if low > 0.0 => {
            format!("The difference is unlikely to be noise: {second} is better.")
        }
        Some([_, high]) if high < 0.0 => {
            format!("The difference is unlikely to be noise: {second} is worse.")
        }
        _ => "The difference could be noise; more inputs would tell more.".into(),
    }
}
