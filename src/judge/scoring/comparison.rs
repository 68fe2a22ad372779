//! Compares two runs on the inputs that both have.
//!
//! Scores differ far more between inputs than between runs. So each input is paired with itself,
//! and its *change* is the second run's relative score less the first one's.

use super::interval::{interval_of_mean, mean};
use super::relative::Bests;
use super::run::{Run, ScoredInput};
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::num::NonZeroUsize;

/// A parameter with more different values than this is cut into `RANGES` ranges.
const MOST_GROUPS: usize = 8;
const RANGES: usize = 4;

pub struct RunComparison<'a> {
    pub first: &'a Run,
    pub second: &'a Run,
    /// In the order of the second run.
    pub changes: Vec<Change<'a>>,
    /// How many inputs only one of the runs has.
    pub unpaired: usize,
}

#[derive(Clone, Copy)]
pub struct Change<'a> {
    pub before: &'a ScoredInput,
    pub after: &'a ScoredInput,
    /// In points of relative score. Above 0 is better, whatever the objective.
    pub points: f64,
}

/// What some changes add up to.
pub struct Tally {
    pub better: usize,
    pub worse: usize,
    pub same: usize,
    pub mean: f64,
    /// The 95% confidence interval of the mean, if there are two changes or more.
    pub interval: Option<[f64; 2]>,
}

impl<'a> RunComparison<'a> {
    pub fn new(first: &'a Run, second: &'a Run, bests: &Bests) -> Result<Self> {
        // Two copies of an input are one piece of evidence, so each digest is paired once.
        let mut unmatched: HashMap<&str, &ScoredInput> = first
            .inputs
            .iter()
            .rev()
            .map(|input| (input.digest.as_str(), input))
            .collect();
        let mut changes = Vec::new();
        for after in &second.inputs {
            if let Some(before) = unmatched.remove(after.digest.as_str()) {
                changes.push(Change {
                    before,
                    after,
                    points: bests.relative(after) - bests.relative(before),
                });
            }
        }
        ensure!(
            !changes.is_empty(),
            "{} and {} have no input in common; score both on the same inputs",
            first.name(),
            second.name()
        );
        let unpaired = first.inputs.len() + second.inputs.len() - 2 * changes.len();
        Ok(Self {
            first,
            second,
            changes,
            unpaired,
        })
    }

    pub fn tally(&self) -> Tally {
        Tally::of(&self.changes)
    }

    /// Returns up to `count` of the inputs that got worse, the worst first.
    pub fn largest_losses(&self, count: usize) -> Vec<Change<'a>> {
        let mut losses = self.changes.clone();
        losses.retain(|change| change.points < 0.0);
        losses.sort_by(|a, b| a.points.total_cmp(&b.points));
        losses.truncate(count);
        losses
    }

    /// Groups the changes by the number at this `position` on the input's first line. Each group
    /// has a label, such as `20` or `10 to 50`.
    pub fn groups(&self, position: NonZeroUsize) -> Result<Vec<(String, Tally)>> {
        let mut keyed: Vec<(f64, Change)> = Vec::new();
        for change in &self.changes {
            let ScoredInput {
                name, parameters, ..
            } = change.after;
            let value = parameters
                .get(position.get() - 1)
                .and_then(|word| word.parse::<f64>().ok());
            let value = value.filter(|value| value.is_finite()).with_context(|| {
                format!("--by {position}: the first line of input {name} is {:?}, which has no number at that position", parameters.join(" "))
            })?;
            keyed.push((value, *change));
        }
        keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
        let equal_values: Vec<&[(f64, Change)]> = keyed.chunk_by(|a, b| a.0 == b.0).collect();
        let least_size = if equal_values.len() <= MOST_GROUPS {
            1
        } else {
            keyed.len().div_ceil(RANGES)
        };

        let mut groups: Vec<Vec<(f64, Change)>> = Vec::new();
        for members in equal_values {
            match groups.last_mut() {
                Some(group) if group.len() < least_size => group.extend(members),
                _ => groups.push(members.to_vec()),
            }
        }
        Ok(groups.iter().map(|group| labelled_tally(group)).collect())
    }
}

/// `group` is sorted by its values, and is not empty.
fn labelled_tally(group: &[(f64, Change)]) -> (String, Tally) {
    let least = group[0].0;
    let most = group[group.len() - 1].0;
    let label = if least == most {
        least.to_string()
    } else {
        format!("{least} to {most}")
    };
    let changes: Vec<Change> = group.iter().map(|(_, change)| *change).collect();
    (label, Tally::of(&changes))
}

impl Tally {
    fn of(changes: &[Change]) -> Self {
        let points: Vec<f64> = changes.iter().map(|change| change.points).collect();
        let better = points.iter().filter(|&&points| points > 0.0).count();
        let worse = points.iter().filter(|&&points| points < 0.0).count();
        Self {
            better,
            worse,
            same: points.len() - better - worse,
            mean: mean(&points),
            interval: interval_of_mean(&points),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::terms::Objective;
    use fastrand::Rng;

    /// Simulates two runs with noise. The second is truly better by the factor `gain`. Returns the
    /// interval, and the true mean change for the same bests.
    fn simulate(random: &mut Rng, inputs: usize, gain: f64) -> ([f64; 2], f64) {
        const BEST_FACTOR: f64 = 2.0;
        let sizes: Vec<f64> = (0..inputs)
            .map(|_| 10_f64.powf(1.0 + 6.0 * random.f64()))
            .collect();
        let mut run = |factor: f64, noise: f64| {
            let scores = sizes
                .iter()
                .map(|size| Some(size * (factor + noise * (random.f64() - 0.5))));
            Run::of_scores(&scores.collect::<Vec<Option<f64>>>())
        };
        let runs = [run(1.0, 0.2), run(gain, 0.2), run(BEST_FACTOR, 0.0)];
        let comparison =
            RunComparison::new(&runs[0], &runs[1], &Bests::of(Objective::Max, &runs)).unwrap();
        (
            comparison.tally().interval.unwrap(),
            100.0 * (gain - 1.0) / BEST_FACTOR,
        )
    }

    #[test]
    fn the_interval_holds_the_true_change_19_times_in_20() {
        const ROUNDS: usize = 1000;
        let mut random = Rng::with_seed(1);
        for (inputs, gain) in [(5, 1.0), (30, 1.0), (30, 1.05)] {
            let holds_the_truth = |_: &usize| {
                let ([low, high], truth) = simulate(&mut random, inputs, gain);
                (low..=high).contains(&truth)
            };
            let hits = (0..ROUNDS).filter(holds_the_truth).count();
            assert!(
                (930..=970).contains(&hits),
                "{inputs} inputs, gain {gain}: {hits}"
            );
        }
    }

    #[test]
    fn many_values_are_grouped_in_ranges() {
        let runs = [
            Run::of_scores(&[Some(2.0); 12]),
            Run::of_scores(&[[Some(4.0); 6], [Some(1.0); 6]].concat()),
        ];
        let comparison =
            RunComparison::new(&runs[0], &runs[1], &Bests::of(Objective::Max, &runs)).unwrap();
        let groups = comparison.groups(NonZeroUsize::MIN).unwrap();
        let means: Vec<(&str, f64)> = groups
            .iter()
            .map(|(label, tally)| (label.as_str(), tally.mean))
            .collect();
        assert_eq!(
            means,
            [
                ("0 to 2", 50.0),
                ("3 to 5", 50.0),
                ("6 to 8", -50.0),
                ("9 to 11", -50.0)
            ]
        );
        assert!(comparison.groups(NonZeroUsize::MAX).is_err());
    }
}
