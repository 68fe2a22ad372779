//! Runs seed after seed, until one fails.

use super::{BrokenCase, CaseSource, Generated};
use crate::judging::{Rules, Trial};
use crate::process::{Capture, Limits, Program, Runner, parallel};
use anyhow::Result;
use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};
use xxhash_rust::xxh3::Xxh3Default;

/// How many of the first inputs are compared, to warn of a generator that repeats itself.
const VARIETY_SAMPLE: u64 = 100;

pub struct StressTest {
    pub source: CaseSource,
    pub solution: Program,
    pub rules: Rules,
    pub jobs: NonZeroUsize,
}

pub struct Search {
    pub passed: u64,
    pub elapsed: Duration,
    /// The longest time among the cases that passed.
    pub slowest: Duration,
    pub ending: Ending,
}

pub enum Ending {
    AllPassed,
    Failed(Box<Failure>),
    /// The generator, the brute force or the checker is at fault.
    Broken(BrokenCase),
}

/// A case that the solution failed on.
pub struct Failure {
    pub generated: Generated,
    pub trial: Trial,
}

/// The results of a run of seeds, up to the first that did not pass.
struct Batch {
    passes: Vec<Pass>,
    ending: Ending,
}

struct Pass {
    generated: Generated,
    time: Duration,
    /// A digest of the solution's output, or `None` for an interactive problem.
    output_digest: Option<u64>,
}

impl Failure {
    pub(super) fn time(&self) -> Duration {
        self.trial.outcome.usage.unwrap_or_default().wall
    }
}

impl StressTest {
    /// The limits for a generator or a brute force, which may well be slower than a solution.
    pub(super) fn patience(&self) -> Limits {
        Limits::generous((self.rules.limits.time * 5).max(Duration::from_secs(2)))
    }

    pub fn search(
        &self,
        runner: &Runner,
        first_seed: u64,
        count: u64,
        on_pass: impl Fn(),
    ) -> Result<Search> {
        let start = Instant::now();
        let (mut passed, mut slowest, mut ending) = (0, Duration::ZERO, Ending::AllPassed);
        let mut different_inputs = HashSet::new();
        let mut different_outputs = HashSet::new();
        let batch_size = self.source.batch_size();
        let offsets = (0..count).step_by(batch_size as usize);
        let work = |runner: &Runner, done: u64| {
            self.batch(
                runner,
                first_seed.wrapping_add(done),
                batch_size.min(count - done),
            )
        };
        parallel::for_each_in_order(runner, offsets, self.jobs, work, |batch| {
            let batch = batch?;
            for pass in batch.passes {
                passed += 1;
                slowest = slowest.max(pass.time);
                on_pass();
                different_outputs
                    .extend(pass.output_digest.filter(|_| different_outputs.len() < 2));
                if passed <= VARIETY_SAMPLE {
                    different_inputs.insert(pass.generated.digest()?);
                }
                let different = different_inputs.len() as u64;
                if passed == count.min(VARIETY_SAMPLE) && different * 3 <= passed {
                    runner.warn(format!(
                        "the generator keeps repeating itself: only {different} of the first {passed} inputs are different; does it use its seed?"
                    ));
                }
            }
            ending = batch.ending;
            Ok(match ending {
                Ending::AllPassed => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            })
        })?;
        if matches!(ending, Ending::AllPassed) && passed > 1 && different_outputs.len() == 1 {
            runner.warn(format!(
                "the answer was the same in all {passed} cases, so this run may miss bugs; try more varied inputs"
            ));
        }
        Ok(Search {
            passed,
            elapsed: start.elapsed(),
            slowest,
            ending,
        })
    }

    fn batch(&self, runner: &Runner, first_seed: u64, count: u64) -> Result<Batch> {
        let mut passes = Vec::new();
        while let done = passes.len() as u64
            && done < count
        {
            let first = Generated::new(first_seed.wrapping_add(done))?;
            let cases = match self
                .source
                .inputs(runner, &first, count - done, self.patience())
            {
                Ok(cases) => cases,
                Err(error) => {
                    return Ok(Batch {
                        passes,
                        ending: Ending::Broken(first.fault(error)),
                    });
                }
            };
            for generated in cases {
                let trial = (self.source.answer(runner, &generated, self.patience()))
                    .and_then(|()| self.rules.apply(runner, &self.solution, &generated.case()));
                let ending = match trial {
                    Ok(trial) if trial.outcome.passed() => {
                        let time = trial.outcome.usage.unwrap_or_default().wall;
                        let output_digest = trial
                            .dialogue
                            .is_none()
                            .then(|| digest(&trial.output))
                            .transpose()?;
                        passes.push(Pass {
                            generated,
                            time,
                            output_digest,
                        });
                        continue;
                    }
                    Ok(trial) => Ending::Failed(Box::new(Failure { generated, trial })),
                    Err(error) => Ending::Broken(generated.fault(error)),
                };
                return Ok(Batch { passes, ending });
            }
        }
        Ok(Batch {
            passes,
            ending: Ending::AllPassed,
        })
    }
}

fn digest(output: &Capture) -> Result<u64> {
    let mut hasher = Xxh3Default::new();
    for line in output.lines()? {
        hasher.update(&line?);
        hasher.update(b"\n");
    }
    Ok(hasher.digest())
}
