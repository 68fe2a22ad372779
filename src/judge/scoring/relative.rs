//! Relative scores, and a run's means. They are worked out afresh, as a later run may set a new best.

use super::run::{Run, ScoredInput};
use crate::settings::terms::Objective;
use std::collections::HashMap;

/// The best score of each input, by the input's digest.
pub struct Bests<'a> {
    pub objective: Objective,
    scores: HashMap<&'a str, f64>,
}

pub struct RunSummary {
    pub failures: usize,
    /// A failure counts as 0 if more is better. If less is better, no number can stand for a
    /// failure, so a run that has one has no mean.
    pub mean: Option<f64>,
    pub mean_log10: Option<f64>,
    /// A failure counts as 0.
    pub mean_relative: f64,
}

impl<'a> Bests<'a> {
    pub fn of(objective: Objective, runs: &'a [Run]) -> Self {
        let mut scores: HashMap<&str, f64> = HashMap::new();
        for input in runs.iter().flat_map(|run| &run.inputs) {
            let Some(score) = input.score else { continue };
            let best = scores.entry(&input.digest).or_insert(score);
            *best = match objective {
                Objective::Max => best.max(score),
                Objective::Min => best.min(score),
            };
        }
        Self { objective, scores }
    }

    /// Gives 100 for the best score of the input, and 0 for a failure.
    pub fn relative(&self, input: &ScoredInput) -> f64 {
        let (Some(score), Some(best)) = (input.score, self.scores.get(input.digest.as_str()))
        else {
            return 0.0;
        };
        match self.objective {
            Objective::Max => 100.0 * (score / best),
            Objective::Min => 100.0 * (best / score),
        }
    }

    pub fn summary(&self, run: &Run) -> RunSummary {
        let count = run.inputs.len().max(1) as f64;
        let scores: Vec<f64> = run.inputs.iter().filter_map(|input| input.score).collect();
        let failures = run.inputs.len() - scores.len();
        let has_mean = failures == 0 || self.objective == Objective::Max;
        // A sum of no floats is -0, which would be shown with its sign.
        let mean = |sum: f64| sum / count + 0.0;
        RunSummary {
            failures,
            mean: has_mean.then(|| mean(scores.iter().sum())),
            mean_log10: has_mean.then(|| mean(scores.iter().map(|score| score.log10()).sum())),
            mean_relative: mean(run.inputs.iter().map(|input| self.relative(input)).sum()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_is_never_a_best_and_never_improves_a_mean() {
        let runs = [
            Run::of_scores(&[Some(10.0), Some(1000.0)]),
            Run::of_scores(&[Some(100.0), None]),
        ];
        let summaries = |objective: Objective| {
            let bests = Bests::of(objective, &runs);
            runs.each_ref()
                .map(|run| bests.summary(run))
                .map(|summary| (summary.mean, summary.mean_log10, summary.mean_relative))
        };
        assert_eq!(
            summaries(Objective::Max),
            [
                (Some(505.0), Some(2.0), 55.0),
                (Some(50.0), Some(1.0), 50.0)
            ]
        );
        assert_eq!(
            summaries(Objective::Min),
            [(Some(505.0), Some(2.0), 100.0), (None, None, 5.0)]
        );
    }
}
