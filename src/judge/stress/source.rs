//! Where cases come from. A fault here is never the solution's, so it is an error that names the
//! generator or the brute force.

use super::Generated;
use crate::process::{Limits, Program, run};
use crate::stress::kit::Kit;
use crate::workspace::cases::Case;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use tempfile::TempDir;

/// A kit makes this many cases in one process, which is where most of the speed comes from.
const KIT_BATCH: u64 = 64;

pub enum Source {
    Kit(Kit),
    Programs { generator: Program, brute_force: Program },
}

impl Source {
    /// The most seeds that one call of [`Source::cases`] should be asked for.
    pub fn batch_size(&self) -> u64 {
        match self {
            Self::Kit(_) => KIT_BATCH,
            Self::Programs { .. } => 1,
        }
    }

    /// The cases of at least one and at most `count` seeds, from `first` on.
    pub fn cases(&self, first: u64, count: u64, time: Duration) -> Result<Vec<Generated>> {
        let (folder, limits) = (scratch()?, Limits::generous(time));
        match self {
            Self::Kit(kit) => {
                let request = kit.request("cases", first).with_arguments([count.to_string()]);
                let finished = run(&request.with_arguments([folder.path()]), None, limits)?;
                let case = |index| generated(first.wrapping_add(index), &folder);
                let made: Vec<_> =
                    (0..count).map(case).take_while(|it| it.case.answer.exists()).collect();
                finished.require_success(&culprit(&case(made.len() as u64)))?;
                ensure!(!made.is_empty(), "{} ended the program", culprit(&case(0)));
                Ok(made)
            }
            Self::Programs { generator, brute_force } => {
                let generated = generated(first, &folder);
                let Case { input, answer, .. } = &generated.case;
                let capture = |program: &Program, stdin: Option<&Path>, path: &Path| {
                    let finished =
                        run(program, stdin, limits).with_context(|| culprit(&generated))?;
                    anyhow::Ok(
                        finished.require_success(&culprit(&generated))?.stdout.persist(path)?,
                    )
                };
                capture(&generator.with_arguments([first.to_string()]), None, input)?;
                capture(brute_force, Some(input), answer)?;
                Ok(vec![generated])
            }
        }
    }
}

/// What shrinking asks of a kit.
impl Kit {
    /// The random choices that the generator makes on `seed`.
    pub fn choices(&self, seed: u64, time: Duration) -> Result<Vec<u64>> {
        let finished = run(&self.request("choices", seed), None, Limits::generous(time))?;
        numbers(finished.require_success("the generator")?.stdout.path())
    }

    /// The case that `choices` lead to in the shape of `seed`, and the choices as they were used.
    pub fn rebuild(
        &self,
        seed: u64,
        choices: &[u64],
        time: Duration,
    ) -> Result<(Generated, Vec<u64>)> {
        let folder = scratch()?;
        let record = folder.path().join("choices");
        fs::write(&record, choices.iter().map(|choice| format!("{choice}\n")).collect::<String>())?;
        let request = self.request("rebuild", seed).with_arguments([folder.path()]);
        let generated = generated(seed, &folder);
        let finished = run(&request, Some(&record), Limits::generous(time))?;
        let used = numbers(finished.require_success(role(&generated))?.stdout.path())?;
        Ok((generated, used))
    }
}

fn scratch() -> Result<Arc<TempDir>> {
    Ok(Arc::new(TempDir::with_prefix("judge-").context("cannot make a temporary folder")?))
}

fn generated(seed: u64, folder: &Arc<TempDir>) -> Generated {
    let file = |extension| folder.path().join(format!("{seed}.{extension}"));
    let case = Case { name: seed.to_string(), input: file("in"), answer: file("out") };
    Generated { seed, case, _folder: folder.clone() }
}

/// Who was at work on an unfinished case.
fn role(generated: &Generated) -> &'static str {
    if generated.case.input.exists() { "the brute force" } else { "the generator" }
}

fn culprit(generated: &Generated) -> String {
    format!("on seed {}, {}", generated.seed, role(generated))
}

fn numbers(path: &Path) -> Result<Vec<u64>> {
    let numbers: Result<_, _> = fs::read_to_string(path)?.lines().map(str::parse).collect();
    numbers.context("the kit prints to stdout; use `eprintln!` there")
}
