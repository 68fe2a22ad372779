//! Decides who scores the outputs of a scored problem, and has them do so.
//!
//! The first of these that exists gives the score:
//!
//! 1. the settings `scorer` and `tester`;
//! 2. the problem's checker or interactor;
//! 3. the bin `tester` of the contest's tools, or else their bin `vis`;
//! 4. the solution's own `Score = ` line on stderr.

use super::score_lines::ScorePattern;
use super::{Outcome, Trial, Verdict, scorer};
use crate::build::{Builder, ContestTools};
use crate::cases::Case;
use crate::process::{Program, Runner, temporary_folder};
use crate::project::Problem;
use crate::settings::terms::{Recipe, ScoringTerms};
use anyhow::{Result, ensure};

/// The programs that score a problem, built and ready to run.
#[derive(Clone)]
pub struct Scoring {
    pub pattern: ScorePattern,
    pub tester: Option<Program>,
    scorer: Option<Program>,
}

impl Scoring {
    pub fn new(
        terms: &ScoringTerms,
        has_validator: bool,
        builder: &mut Builder,
        problem: Option<Problem>,
    ) -> Result<Self> {
        let pattern = ScorePattern::new(terms.pattern.as_deref())?;
        let is_declared = terms.scorer.is_some() || terms.tester.is_some();
        let names_a_tool = terms.scorer.iter().chain(&terms.tester).any(|command| {
            ["vis", "tester"]
                .iter()
                .any(|name| command.words()[0] == *name)
        });
        let tools = match problem {
            Some(problem) if names_a_tool || !is_declared && !has_validator => {
                builder.contest_tools(problem)?
            }
            _ => None,
        };
        if let Some(tools) = tools.as_ref().filter(|_| !is_declared) {
            let tester = tools.program("tester");
            let scorer = tools.program("vis").filter(|_| tester.is_none());
            ensure!(
                tester.is_some() || scorer.is_some(),
                "the tools have no bin `tester` or `vis`; name the program that scores, as in scorer = \"./score\""
            );
            return Ok(Self {
                pattern,
                tester,
                scorer,
            });
        }
        let mut build = |role: &str, command: &Option<Program>| {
            let built = command
                .as_ref()
                .map(|command| build_command(role, command, tools.as_ref(), builder, problem));
            built.transpose()
        };
        Ok(Self {
            pattern,
            tester: build("the tester", &terms.tester)?,
            scorer: build("the scorer", &terms.scorer)?,
        })
    }

    /// Gives its score to a `trial` that has passed so far. A trial that gets none is WA.
    pub fn complete(&self, runner: &Runner, case: &Case, trial: &mut Trial) -> Result<()> {
        if trial.outcome.verdict != Verdict::Accepted {
            return Ok(());
        }
        let scored = if let Some(program) = &self.scorer {
            let folder = temporary_folder()?;
            let output = folder.path().join("output.txt");
            trial.output.copy_to(&output)?;
            scorer::score(runner, program, &self.pattern, &case.input, &output)?
        } else {
            let score = match trial.outcome.score {
                Some(score) => Some(score),
                None => self.pattern.read(&[&trial.stderr])?.score,
            };
            match score {
                Some(score) if score > 0.0 => Outcome {
                    score: Some(score),
                    ..Outcome::new(Verdict::Accepted, "")
                },
                Some(score) => Outcome::new(Verdict::WrongAnswer, format!("the score is {score}")),
                None => Outcome::new(
                    Verdict::WrongAnswer,
                    "nothing gave a score: add the contest's tools/, set `scorer`, or print `Score = N` on stderr",
                ),
            }
        };
        trial.outcome = Outcome {
            usage: trial.outcome.usage,
            limits: trial.outcome.limits,
            ..scored
        };
        Ok(())
    }
}

/// Builds `command`, whose first word may also be a bin of the `tools`.
fn build_command(
    role: &str,
    command: &Program,
    tools: Option<&ContestTools>,
    builder: &mut Builder,
    problem: Option<Problem>,
) -> Result<Program> {
    match tools.and_then(|tools| tools.program(command.words()[0].to_str()?)) {
        Some(tool) => Ok(command.started_by(&tool)),
        None => builder.helper(role, command, &Recipe::default(), problem),
    }
}
