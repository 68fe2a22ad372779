//! Makes a failing case small. It edits the generator's recorded choices and generates again, so
//! every case that it tries is a legal one.

use super::passes::{self, Attempt, Shrinking};
use super::{Failure, Generated, StressTest};
use crate::judging::{Rules, Verdict};
use crate::process::{Limits, Runner};
use anyhow::{Result, bail};
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

/// While a hang is shrunk, a run this much over the usual time counts as one.
const HANG: Duration = Duration::from_millis(20);
/// A busy machine can hold up a run for about this long.
const STALL: Duration = Duration::from_millis(250);

/// Why shrinking stopped.
pub enum ShrinkEnd {
    /// No edit makes it smaller.
    Finished,
    OutOfTime,
    Interrupted,
}

pub struct Shrunk {
    /// The smallest failing case found, or `None` if no smaller case fails.
    pub smaller: Option<Failure>,
    pub stop: ShrinkEnd,
}

/// The values that stay the same while one failure is shrunk.
#[derive(Clone, Copy)]
struct ShrinkTask<'a> {
    runner: &'a Runner,
    stress_test: &'a StressTest,
    /// The generator's random choices that made the failure.
    choices: &'a [u64],
    failure: &'a Failure,
    deadline: Instant,
}

struct Shrinker<'a> {
    task: ShrinkTask<'a>,
    rules: &'a Rules,
    smaller: Option<Failure>,
    best: Size,
    hasher: RandomState,
    /// By the hash of the choices, how many of them were used.
    attempted: HashMap<u64, usize>,
    /// Digests of the inputs that did not keep the verdict.
    rejected: HashSet<u64>,
    warned: bool,
}

/// Ordered from simple to complex. Among equal inputs, simpler choices open up further edits.
#[derive(PartialEq, PartialOrd)]
struct Size {
    input_bytes: u64,
    choice_count: usize,
    choices: Vec<u64>,
}

impl Size {
    fn of(generated: &Generated, choices: Vec<u64>) -> Result<Self> {
        let input_bytes = generated.input().metadata()?.len();
        Ok(Self {
            input_bytes,
            choice_count: choices.len(),
            choices,
        })
    }
}

/// Looks for a smaller case with the same verdict as `failure`. `usual_time` is the longest that a
/// passing case took. Returns `None` for a case from `--gen`, which records no choices.
pub fn shrink(
    runner: &Runner,
    stress_test: &StressTest,
    failure: &Failure,
    usual_time: Duration,
    budget: Duration,
) -> Result<Option<Shrunk>> {
    let _activity = runner.activity("shrinking; Ctrl-C keeps the smallest case so far");
    let choices =
        &match stress_test
            .source
            .choices(runner, failure.generated.seed, stress_test.patience())
        {
            None => return Ok(None),
            Some(Err(_)) if runner.cancel.is_raised() => {
                return Ok(Some(Shrunk {
                    smaller: None,
                    stop: ShrinkEnd::Interrupted,
                }));
            }
            Some(choices) => choices?,
        };
    let task = ShrinkTask {
        runner,
        stress_test,
        choices,
        failure,
        deadline: Instant::now() + budget,
    };

    // Waiting out the real limit on every smaller case that hangs would use up the budget.
    let mut hasty = stress_test.rules.clone();
    let is_hang = failure.trial.outcome.verdict == Verdict::TimeLimit;
    let enough = if is_hang {
        HANG + usual_time * 4
    } else {
        STALL + usual_time.max(failure.time()) * 4
    };
    hasty.limits.time = hasty.limits.time.min(enough);
    let shrunk = task.shrink_under(&hasty)?;
    let Some(smaller) = shrunk.smaller.as_ref().filter(|_| is_hang) else {
        return Ok(Some(shrunk));
    };
    Ok(Some(
        match task.try_on(&smaller.generated, &stress_test.rules) {
            Ok(confirmed) if confirmed.trial.outcome.verdict == Verdict::TimeLimit => Shrunk {
                smaller: Some(confirmed),
                ..shrunk
            },
            Err(_) if runner.cancel.is_raised() => Shrunk {
                stop: ShrinkEnd::Interrupted,
                ..shrunk
            },
            // The solution is slow rather than stuck, so shrink again under the real time limit.
            _ => task.shrink_under(&stress_test.rules)?,
        },
    ))
}

impl ShrinkTask<'_> {
    fn shrink_under(self, rules: &Rules) -> Result<Shrunk> {
        let generated = &self.failure.generated;
        let mut shrinker = Shrinker {
            task: self,
            rules,
            smaller: None,
            best: Size::of(generated, self.choices.to_vec())?,
            hasher: RandomState::new(),
            attempted: HashMap::new(),
            rejected: HashSet::new(),
            warned: false,
        };
        let stop = match passes::shrink(&mut shrinker) {
            Ok(()) => ShrinkEnd::Finished,
            Err(error) => self.reason_to_stop().ok_or(error)?,
        };
        Ok(Shrunk {
            smaller: shrinker.smaller,
            stop,
        })
    }

    fn reason_to_stop(self) -> Option<ShrinkEnd> {
        if self.runner.cancel.is_raised() {
            return Some(ShrinkEnd::Interrupted);
        }
        (Instant::now() >= self.deadline).then_some(ShrinkEnd::OutOfTime)
    }

    fn try_on(self, generated: &Generated, rules: &Rules) -> Result<Failure> {
        let trial = rules.apply(self.runner, &self.stress_test.solution, &generated.case())?;
        Ok(Failure {
            generated: generated.clone(),
            trial,
        })
    }
}

impl Shrinker<'_> {
    /// Keeps the case that `choices` lead to, if it is smaller and has the failure's verdict.
    fn offer(&mut self, choices: &[u64], limits: Limits) -> Result<Attempt> {
        let ShrinkTask {
            runner,
            stress_test,
            failure,
            ..
        } = self.task;
        let generated = Generated::new(failure.generated.seed)?;
        let used = stress_test.source.rebuild(
            runner,
            &generated,
            choices,
            self.best.input_bytes,
            limits,
        )?;
        let Some(used) = used else {
            return Ok(Attempt {
                is_better: false,
                used: choices.len(),
            });
        };
        let size = Size::of(&generated, used)?;
        let useless = Attempt {
            is_better: false,
            used: size.choice_count,
        };
        let digest = generated.digest()?;
        if size >= self.best || self.rejected.contains(&digest) {
            return Ok(useless);
        }
        if digest
            != self
                .smaller
                .as_ref()
                .unwrap_or(failure)
                .generated
                .digest()?
        {
            stress_test.source.answer(runner, &generated, limits)?;
            let mut tried = self.task.try_on(&generated, self.rules)?;
            // Under a short limit, one stall of the machine looks like a hang.
            if tried.trial.outcome.verdict == Verdict::TimeLimit && self.rules.limits.time < STALL {
                tried = self.task.try_on(&generated, self.rules)?;
            }
            if tried.trial.outcome.verdict != failure.trial.outcome.verdict {
                self.rejected.insert(digest);
                return Ok(useless);
            }
            self.smaller = Some(tried);
        }
        self.best = size;
        Ok(Attempt {
            is_better: true,
            ..useless
        })
    }
}

impl Shrinking for Shrinker<'_> {
    fn best(&self) -> &[u64] {
        &self.best.choices
    }

    fn attempt(&mut self, choices: Vec<u64>) -> Result<Attempt> {
        let hash = self.hasher.hash_one(&choices);
        if let Some(&used) = self.attempted.get(&hash) {
            return Ok(Attempt {
                is_better: false,
                used,
            });
        }
        let Some(time_left) = self.task.deadline.checked_duration_since(Instant::now()) else {
            bail!("out of time");
        };
        let attempt = match self.offer(&choices, Limits::generous(time_left)) {
            Ok(attempt) => attempt,
            Err(error) if self.task.reason_to_stop().is_some() => return Err(error),
            // The failure found so far is still real, so only this candidate is skipped.
            Err(error) => {
                if !std::mem::replace(&mut self.warned, true) {
                    self.task
                        .runner
                        .warn(format!("skipping some smaller cases, because {error:#}"));
                }
                Attempt {
                    is_better: false,
                    used: choices.len(),
                }
            }
        };
        self.attempted.insert(hash, attempt.used);
        Ok(attempt)
    }
}
