//! Runs seed after seed, until one fails.

use super::source::Source;
use super::{Generated, Trial};
use crate::judging::verdict::Rules;
use crate::process::Program;
use crate::process::parallel;
use crate::ui::console;
use crate::ui::progress;
use anyhow::{Context, Result};
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

/// The generator is looked at once this many cases have run, or at the end of a shorter run.
const VARIETY_SAMPLE: u64 = 100;

pub struct Race {
    pub source: Source,
    pub solution: Program,
    pub rules: Rules,
    pub jobs: NonZeroUsize,
}

#[derive(Default)]
pub struct Search {
    pub passed: u64,
    pub elapsed: Duration,
    /// Among the cases that passed.
    pub slowest: Duration,
    pub failure: Option<Trial>,
}

impl Race {
    /// The limit for a generator or a brute force, which may well be slower than a solution.
    pub fn patience(&self) -> Duration {
        (self.rules.limits.time * 5).max(Duration::from_secs(2))
    }

    pub fn search(&self, first_seed: u64, count: u64) -> Result<Search> {
        let (start, bar) = (Instant::now(), progress::cases(count));
        let (mut search, mut variety) = (Search::default(), Variety::default());
        let batch_size = self.source.batch_size();
        let batches = (0..count)
            .step_by(batch_size as usize)
            .map(|done| (first_seed.wrapping_add(done), batch_size.min(count - done)));
        let is_decided = AtomicBool::new(false);
        let work = |(first, count)| self.batch(first, count, &is_decided);
        let ended = parallel::for_each_in_order(batches, self.jobs, work, |trials| {
            for trial in trials.inspect_err(|_| is_decided.store(true, Relaxed))? {
                if !trial.passed() {
                    search.failure = Some(trial);
                    is_decided.store(true, Relaxed);
                    return Ok(ControlFlow::Break(()));
                }
                search.passed += 1;
                search.slowest = search.slowest.max(trial.time());
                bar.inc(1);
                if search.passed <= VARIETY_SAMPLE {
                    variety.add(&trial.generated)?;
                }
                if search.passed == count.min(VARIETY_SAMPLE) {
                    bar.suspend(|| variety.warn_if_poor(search.passed));
                }
            }
            Ok(ControlFlow::Continue(()))
        });
        ended.with_context(|| format!("stopped with {} of {count} cases passed", search.passed))?;
        search.elapsed = start.elapsed();
        Ok(search)
    }

    /// The trials of `count` seeds, up to the first that fails. Once an earlier batch has decided
    /// the search, no one will read them.
    fn batch(&self, first: u64, count: u64, is_decided: &AtomicBool) -> Result<Vec<Trial>> {
        let mut trials: Vec<Trial> = Vec::new();
        while let done = trials.len() as u64
            && done < count
        {
            let cases =
                self.source.cases(first.wrapping_add(done), count - done, self.patience())?;
            for generated in &cases {
                trials.push(Trial::run(&self.solution, &self.rules, generated)?);
                if is_decided.load(Relaxed) || trials.last().is_some_and(|trial| !trial.passed()) {
                    return Ok(trials);
                }
            }
        }
        Ok(trials)
    }
}

/// The different inputs so far.
#[derive(Default)]
struct Variety {
    hasher: RandomState,
    hashes: HashSet<u64>,
}

impl Variety {
    fn add(&mut self, generated: &Generated) -> Result<()> {
        self.hashes.insert(self.hasher.hash_one(std::fs::read(&generated.case.input)?));
        Ok(())
    }

    fn warn_if_poor(&self, cases: u64) {
        let different = self.hashes.len() as u64;
        if different * 3 <= cases {
            console::note(format!(
                "warning: the generator keeps repeating itself: {different} different among the first {cases} inputs; does it use its seed?"
            ));
        }
    }
}
