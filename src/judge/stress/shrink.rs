//! Makes a failing case small. It edits the generator's recorded choices and generates again, so
//! every case that it tries is a legal one.

use super::passes::{self, Attempt, Shrinking};
use super::search::Race;
use super::{Generated, Trial};
use crate::judging::verdict::{Rules, Verdict};
use crate::process::interrupt;
use crate::stress::kit::Kit;
use crate::ui::console;
use crate::ui::progress;
use anyhow::{Result, bail};
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

/// While a hang is shrunk, a run this much over the usual time counts as one.
const HANG: Duration = Duration::from_millis(20);
/// A busy machine can hold up a run for about this long.
const STALL: Duration = Duration::from_millis(250);

pub enum Ending {
    /// No edit makes it smaller.
    Finished,
    OutOfTime,
    Interrupted,
}

pub struct Shrunk {
    /// Nothing if no smaller case fails.
    pub smaller: Option<Trial>,
    pub ending: Ending,
}

struct Shrinker<'a> {
    race: &'a Race,
    kit: &'a Kit,
    rules: &'a Rules,
    failure: &'a Trial,
    deadline: Instant,
    smaller: Option<Trial>,
    best: Size,
    hasher: RandomState,
    /// By the hash of the choices, how many of them were used.
    attempted: HashMap<u64, usize>,
    /// Hashes of the inputs that did not keep the verdict.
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
        let input_bytes = generated.case.input.metadata()?.len();
        Ok(Self { input_bytes, choice_count: choices.len(), choices })
    }
}

/// `usual_time` is the longest that a passing case took.
pub fn shrink(
    race: &Race,
    kit: &Kit,
    failure: &Trial,
    usual_time: Duration,
    budget: Duration,
) -> Result<Shrunk> {
    let _spinner = progress::spinner("shrinking; Ctrl-C keeps the smallest case so far".into());
    let deadline = Instant::now() + budget;
    let shrink_under = |rules| Shrinker::run(race, kit, rules, failure, deadline);

    // Waiting out the real limit on every smaller case that hangs would use up the budget.
    let mut hasty = race.rules.clone();
    let is_hang = failure.outcome.verdict == Verdict::TimeLimit;
    let enough =
        if is_hang { HANG + usual_time * 4 } else { STALL + usual_time.max(failure.time()) * 4 };
    hasty.limits.time = hasty.limits.time.min(enough);
    let shrunk = shrink_under(&hasty)?;
    let Some(smaller) = shrunk.smaller.as_ref().filter(|_| is_hang) else {
        return Ok(shrunk);
    };
    match Trial::run(&race.solution, &race.rules, &smaller.generated) {
        Ok(confirmed) if confirmed.outcome.verdict == Verdict::TimeLimit => {
            Ok(Shrunk { smaller: Some(confirmed), ..shrunk })
        }
        // It is slow rather than stuck, so only the real limit can tell.
        Ok(_) => shrink_under(&race.rules),
        Err(_) if interrupt::raised() => Ok(Shrunk { ending: Ending::Interrupted, ..shrunk }),
        Err(error) => Err(error),
    }
}

impl<'a> Shrinker<'a> {
    fn run(
        race: &'a Race,
        kit: &'a Kit,
        rules: &'a Rules,
        failure: &'a Trial,
        deadline: Instant,
    ) -> Result<Shrunk> {
        let mut shrinker = Self {
            race,
            kit,
            rules,
            failure,
            deadline,
            smaller: None,
            best: Size::of(&failure.generated, Vec::new())?,
            hasher: RandomState::new(),
            attempted: HashMap::new(),
            rejected: HashSet::new(),
            warned: false,
        };
        let ended = kit.choices(failure.generated.seed, race.patience()).and_then(|choices| {
            shrinker.best = Size::of(&failure.generated, choices)?;
            passes::shrink(&mut shrinker)
        });
        let ending = match ended {
            Ok(()) => Ending::Finished,
            Err(_) if interrupt::raised() => Ending::Interrupted,
            Err(_) if Instant::now() >= deadline => Ending::OutOfTime,
            Err(error) => return Err(error),
        };
        Ok(Shrunk { smaller: shrinker.smaller, ending })
    }

    /// Keeps the case if it is smaller and has the failure's verdict.
    fn offer(&mut self, generated: &Generated, choices: Vec<u64>) -> Result<bool> {
        let size = Size::of(generated, choices)?;
        if size >= self.best {
            return Ok(false);
        }
        let input = std::fs::read(&generated.case.input)?;
        let current = self.smaller.as_ref().unwrap_or(self.failure);
        if input != std::fs::read(&current.generated.case.input)? {
            let hash = self.hasher.hash_one(input);
            if self.rejected.contains(&hash) {
                return Ok(false);
            }
            let run = || Trial::run(&self.race.solution, self.rules, generated);
            let mut trial = run()?;
            // Under a short limit, one stall of the machine looks like a hang.
            if trial.outcome.verdict == Verdict::TimeLimit && self.rules.limits.time < STALL {
                trial = run()?;
            }
            if trial.outcome.verdict != self.failure.outcome.verdict {
                self.rejected.insert(hash);
                return Ok(false);
            }
            self.smaller = Some(trial);
        }
        self.best = size;
        Ok(true)
    }
}

impl Shrinking for Shrinker<'_> {
    fn best(&self) -> &[u64] {
        &self.best.choices
    }

    fn attempt(&mut self, choices: Vec<u64>) -> Result<Attempt> {
        let hash = self.hasher.hash_one(&choices);
        if let Some(&used) = self.attempted.get(&hash) {
            return Ok(Attempt { is_better: false, used });
        }
        let Some(time_left) = self.deadline.checked_duration_since(Instant::now()) else {
            bail!("out of time");
        };
        let attempt = match self.kit.rebuild(self.failure.generated.seed, &choices, time_left) {
            Ok((generated, used)) => {
                Attempt { used: used.len(), is_better: self.offer(&generated, used)? }
            }
            Err(error) if interrupt::raised() || Instant::now() >= self.deadline => {
                return Err(error);
            }
            // The failure in hand is still real, so this only costs a candidate.
            Err(error) => {
                if !std::mem::replace(&mut self.warned, true) {
                    console::note(format!("warning: skipping smaller cases on which {error:#}"));
                }
                Attempt { is_better: false, used: choices.len() }
            }
        };
        self.attempted.insert(hash, attempt.used);
        Ok(attempt)
    }
}
