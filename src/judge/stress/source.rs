//! Where cases come from. A fault here is never the solution's, so it names the generator or the
//! brute force.

use super::KitProgram;
use super::generated::Generated;
use crate::description::{Description, InputShape};
use crate::process::{Limits, Program, Runner};
use anyhow::{Context, Result, anyhow};

/// A kit makes this many cases in one process, which is where most of the speed comes from.
const KIT_BATCH: u64 = 64;

pub struct CaseSource {
    generator: Generator,
    /// The brute force. With `None`, the kit gives the answers, or the problem needs none.
    brute_force: Option<Program>,
    /// Whether a checker judges each output from the input alone.
    has_empty_answers: bool,
}

pub enum Generator {
    Kit(KitProgram),
    /// With no shape, the small ones take turns.
    Description(Box<Description>, Option<InputShape>),
    Program(Program),
}

impl CaseSource {
    pub fn new(generator: Generator, brute_force: Option<Program>) -> Self {
        let generator = match generator {
            Generator::Kit(kit) if brute_force.is_some() => {
                Generator::Kit(kit.without_brute_force())
            }
            other => other,
        };
        Self {
            generator,
            brute_force,
            has_empty_answers: false,
        }
    }

    pub fn with_empty_answers(generator: Generator) -> Self {
        Self {
            has_empty_answers: true,
            ..Self::new(generator, None)
        }
    }

    pub fn kit(&self) -> Option<&KitProgram> {
        match &self.generator {
            Generator::Kit(kit) => Some(kit),
            _ => None,
        }
    }

    pub fn description(&self) -> Option<&Description> {
        match &self.generator {
            Generator::Description(description, _) => Some(description),
            _ => None,
        }
    }

    /// The generator's choices on `seed`. A program records none.
    pub(super) fn choices(
        &self,
        runner: &Runner,
        seed: u64,
        limits: Limits,
    ) -> Option<Result<Vec<u64>>> {
        match &self.generator {
            Generator::Kit(kit) => Some(kit.choices(runner, seed, limits)),
            Generator::Description(description, shape) => {
                Some(description.choices(shape.unwrap_or(InputShape::in_turn(seed)), seed))
            }
            Generator::Program(_) => None,
        }
    }

    /// Writes the input that `choices` lead to, and returns the choices as they were used. Returns
    /// `None` if they lead to no legal input of at most about `most_bytes`.
    pub(super) fn rebuild(
        &self,
        runner: &Runner,
        case: &Generated,
        choices: &[u64],
        most_bytes: u64,
        limits: Limits,
    ) -> Result<Option<Vec<u64>>> {
        match &self.generator {
            Generator::Kit(kit) => kit.rebuild(runner, case, choices, limits).map(Some),
            Generator::Description(description, shape) => {
                runner.cancel.check()?;
                let shape = shape.unwrap_or(InputShape::in_turn(case.seed));
                let Some(rebuilt) = description.rebuild(shape, case.seed, choices, most_bytes)
                else {
                    return Ok(None);
                };
                std::fs::write(case.input(), rebuilt.input)?;
                Ok(Some(rebuilt.choices))
            }
            Generator::Program(_) => Ok(None),
        }
    }

    /// The most seeds that one call of [`CaseSource::inputs`] should be asked for.
    pub(super) fn batch_size(&self) -> u64 {
        self.kit().map_or(1, |_| KIT_BATCH)
    }

    /// Makes the inputs of at least one and at most `count` seeds, from that of `first` on.
    pub(super) fn inputs(
        &self,
        runner: &Runner,
        first: &Generated,
        count: u64,
        limits: Limits,
    ) -> Result<Vec<Generated>> {
        let kit = match &self.generator {
            Generator::Kit(kit) => kit,
            Generator::Description(description, shape) => {
                let shape = shape.unwrap_or(InputShape::in_turn(first.seed));
                std::fs::write(first.input(), description.generate(shape, first.seed)?)?;
                return Ok(vec![first.clone()]);
            }
            Generator::Program(generator) => {
                let generator = generator.with_arguments([first.seed.to_string()]);
                let finished = runner
                    .run(&generator, None, limits)
                    .context("the generator")?;
                finished
                    .require_success("the generator")?
                    .copy_to(&first.input())?;
                return Ok(vec![first.clone()]);
            }
        };
        let ended = kit.write_cases(runner, first, count, limits)?.ended;
        let cases = (0..count).map(|index| first.later(index));
        let made: Vec<_> = cases.take_while(|case| case.answer().exists()).collect();
        match (ended.succeeded(), made.len() as u64) {
            (true, 0) => Err(anyhow!(
                "{} ended the program early; in kit.rs, return instead of calling `exit`",
                first.culprit()
            )),
            (true, _) => Ok(made),
            // The kit failed part-way. Generate the earlier seeds again, as the last file may be
            // incomplete. The failing seed is tried again in the next batch.
            (false, done) if done > 0 && count > 1 => self.inputs(
                runner,
                &Generated::new(first.seed)?,
                done.min(count - 1),
                limits,
            ),
            (false, _) => {
                let _ = std::fs::remove_file(first.answer());
                Err(ended.failure(first.culprit()))
            }
        }
    }

    /// Gives an input its answer, unless the kit has done that.
    pub(super) fn answer(&self, runner: &Runner, case: &Generated, limits: Limits) -> Result<()> {
        if self.has_empty_answers {
            return Ok(std::fs::write(case.answer(), "")?);
        }
        let Some(brute_force) = &self.brute_force else {
            return Ok(());
        };
        let _ = std::fs::remove_file(case.answer());
        let finished = runner.run(brute_force, Some(&case.input()), limits);
        finished
            .context("the brute force")?
            .require_success("the brute force")?
            .copy_to(&case.answer())
    }
}
