//! Where cases come from. A fault here is never the solution's, so it names the generator or the
//! brute force.

use super::Kit;
use crate::cases::Case;
use crate::description::{Description, Shape};
use crate::process::{Limits, Program, Runner, temporary_folder};
use anyhow::{Context, Error, Result, anyhow};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

/// A kit makes this many cases in one process, which is where most of the speed comes from.
const KIT_BATCH: u64 = 64;

pub struct Source {
    generator: Generator,
    /// With none, the kit's answers. An interactive problem needs none at all.
    brute_force: Option<Program>,
    /// Whether a checker judges each output from the input alone.
    has_empty_answers: bool,
}

pub enum Generator {
    Kit(Kit),
    /// With no shape, the small ones take turns.
    Description(Box<Description>, Option<Shape>),
    Program(Program),
}

/// The files of one seed's case: its input, and the brute force's answer.
#[derive(Clone)]
pub struct Generated {
    pub seed: u64,
    /// The files go with the last case that shares it.
    folder: Arc<TempDir>,
}

/// Judging failed on a case, of which as much exists as was made.
pub struct BrokenCase {
    pub generated: Generated,
    pub error: Error,
}

impl Generated {
    pub(super) fn new(seed: u64) -> Result<Self> {
        Ok(Self { seed, folder: Arc::new(temporary_folder()?) })
    }

    pub fn input(&self) -> PathBuf {
        self.folder().join(format!("{}.in", self.seed))
    }

    pub fn answer(&self) -> PathBuf {
        self.input().with_extension("out")
    }

    pub fn case(&self) -> Case {
        let answer = Some(self.answer()).filter(|answer| answer.exists());
        Case::new(
            self.seed.to_string(),
            self.input(),
            answer.ok_or("there is no brute force".into()),
        )
    }

    pub(super) fn digest(&self) -> Result<u64> {
        Ok(xxhash_rust::xxh3::xxh3_64(&std::fs::read(self.input())?))
    }

    pub(super) fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Who was at work, if the case is unfinished.
    pub(super) fn culprit(&self) -> &'static str {
        if self.input().exists() { "the brute force" } else { "the generator" }
    }

    pub(super) fn fault(&self, error: Error) -> BrokenCase {
        BrokenCase { generated: self.clone(), error }
    }

    fn later(&self, seeds: u64) -> Self {
        Self { seed: self.seed.wrapping_add(seeds), folder: self.folder.clone() }
    }
}

impl Source {
    pub fn new(generator: Generator, brute_force: Option<Program>) -> Self {
        let generator = match generator {
            Generator::Kit(kit) if brute_force.is_some() => {
                Generator::Kit(kit.without_brute_force())
            }
            other => other,
        };
        Self { generator, brute_force, has_empty_answers: false }
    }

    pub fn with_empty_answers(generator: Generator) -> Self {
        Self { has_empty_answers: true, ..Self::new(generator, None) }
    }

    pub fn kit(&self) -> Option<&Kit> {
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
                Some(description.choices(shape.unwrap_or(Shape::in_turn(seed)), seed))
            }
            Generator::Program(_) => None,
        }
    }

    /// Writes the input that `choices` lead to, and returns them as they were used. Nothing if they
    /// lead to none that is legal, and of about `most_bytes` at most.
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
                let shape = shape.unwrap_or(Shape::in_turn(case.seed));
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

    /// The most seeds that one call of [`Source::inputs`] should be asked for.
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
                let shape = shape.unwrap_or(Shape::in_turn(first.seed));
                std::fs::write(first.input(), description.generate(shape, first.seed)?)?;
                return Ok(vec![first.clone()]);
            }
            Generator::Program(generator) => {
                let generator = generator.with_arguments([first.seed.to_string()]);
                let finished = runner.run(&generator, None, limits).context("the generator")?;
                finished.require_success("the generator")?.copy_to(&first.input())?;
                return Ok(vec![first.clone()]);
            }
        };
        let ended = kit.write_cases(runner, first, count, limits)?.ended;
        let cases = (0..count).map(|index| first.later(index));
        let made: Vec<_> = cases.take_while(|case| case.answer().exists()).collect();
        match (ended.succeeded(), made.len() as u64) {
            (true, 0) => Err(anyhow!("{} ended the program", first.culprit())),
            (true, _) => Ok(made),
            // The seeds before the fault still count. They are made again, as the last file may
            // have been cut short, and the fault comes back in its turn.
            (false, done) if done > 0 && count > 1 => {
                self.inputs(runner, &Generated::new(first.seed)?, done.min(count - 1), limits)
            }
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
