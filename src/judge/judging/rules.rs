//! Judges one case: runs the program, and decides its verdict.

use super::validator::{Role, Ruling, Validator, ValidatorFolder};
use super::{BrokenCheck, Difference, Outcome, Stage, Trial, Verdict, interaction, near_misses};
use crate::build::Builder;
use crate::cases::Case;
use crate::process::{Capture, Limits, Program, Runner};
use crate::project::Problem;
use crate::settings::terms::{NamedFiles, Protocol, Terms, ValidatorCommand};
use anyhow::{Context, Result, bail, ensure};
use judgekit::kit::checking::compare::{Comparison, OPEN_VALUE};
use std::fs::File;
use std::io::{BufReader, Seek};
use std::path::Path;

pub(super) const LACKS_INTERACTOR: &str =
    "the problem is interactive: give it an `interactor` in its settings, or --interactor";
const KATTIS_CPP_STANDARD: &str = "gnu++23";

/// What a program is held to.
#[derive(Clone)]
pub struct Rules {
    pub limits: Limits,
    pub files: NamedFiles,
    validation: Validation,
}

/// How a right output is told from a wrong one.
#[derive(Clone)]
enum Validation {
    Compare(Comparison),
    AnyOutput,
    /// Only the limits count.
    Unchecked,
    /// All of them must accept.
    Checkers(Vec<Validator>),
    /// The checker gets what the interactor wrote.
    Interactor {
        interactor: Validator,
        checker: Option<Box<Validator>>,
    },
}

impl Rules {
    /// Builds the checkers and the interactor that the terms name.
    pub fn new(terms: &Terms, builder: &mut Builder, problem: Option<Problem>) -> Result<Self> {
        ensure!(!terms.lacks_interactor(), LACKS_INTERACTOR);
        let mut build = |role: Role, declared: &ValidatorCommand| {
            if let Some(obstacle) = &declared.obstacle {
                bail!("{obstacle}; give your own with {}", role.flag());
            }
            let protocol = declared.protocol.or(terms.protocol).unwrap_or_default();
            let mut recipe = declared.recipe.clone();
            if protocol == Protocol::Kattis {
                recipe
                    .cpp_standard
                    .get_or_insert(KATTIS_CPP_STANDARD.into());
            }
            let program = builder.helper(role.name(), &declared.program, &recipe, problem)?;
            let follows_dialogue = terms.interactor.is_some();
            anyhow::Ok(Validator {
                role,
                program,
                protocol,
                flags: declared.flags.clone(),
                follows_dialogue,
            })
        };
        let checkers = terms
            .checkers
            .iter()
            .map(|checker| build(Role::Checker, checker));
        let mut checkers = checkers.collect::<Result<Vec<_>>>()?;
        let validation = match &terms.interactor {
            Some(interactor) => {
                let interactor = build(Role::Interactor, interactor)?;
                let is_testlib = |validator: &Validator| validator.protocol == Protocol::Testlib;
                ensure!(
                    checkers.is_empty() || checkers.iter().chain([&interactor]).all(is_testlib),
                    "in Kattis's protocol the interactor has the last word, so no checker can follow it"
                );
                Validation::Interactor {
                    interactor,
                    checker: checkers.pop().map(Box::new),
                }
            }
            None if !checkers.is_empty() => Validation::Checkers(checkers),
            None if terms.accepts_any_output => Validation::AnyOutput,
            None => Validation::Compare(terms.comparison()),
        };
        Ok(Self {
            limits: terms.limits(),
            files: terms.files.clone(),
            validation,
        })
    }

    /// For inputs that have no answers. An interactor is still needed, and has its say.
    pub fn of_limits(
        terms: &Terms,
        builder: &mut Builder,
        problem: Option<Problem>,
    ) -> Result<Self> {
        if terms.interactor.is_some() || terms.is_interactive {
            return Self::new(terms, builder, problem);
        }
        Ok(Self {
            limits: terms.limits(),
            files: terms.files.clone(),
            validation: Validation::Unchecked,
        })
    }

    /// An interactive case needs no answer.
    pub fn is_interactive(&self) -> bool {
        matches!(self.validation, Validation::Interactor { .. })
    }

    pub fn uses_standard_streams(&self) -> bool {
        !self.is_interactive() && self.files.input.is_none() && self.files.output.is_none()
    }

    pub fn has_checker(&self) -> bool {
        matches!(self.validation, Validation::Checkers(_))
    }

    pub fn apply(&self, runner: &Runner, solution: &Program, case: &Case) -> Result<Trial> {
        let stage = Stage::new(&self.files, case)?;
        let solution = stage.program(solution)?;
        if let Validation::Interactor {
            interactor,
            checker,
        } = &self.validation
        {
            return interaction::hold(
                runner,
                &solution,
                case,
                interactor,
                checker.as_deref(),
                self.limits,
            );
        }

        let finished =
            runner.run_writing(&solution, stage.stdin(), stage.output_path(), self.limits)?;
        let written = stage.output_file()?;
        let missing_file = self.files.output.as_ref().filter(|_| written.is_none());
        let output = written.unwrap_or(finished.stdout);
        let mut outcome = match (
            Outcome::of_failure(&finished.ended, self.limits)?,
            missing_file,
        ) {
            (Some(failure), _) => failure,
            (None, Some(name)) => Outcome::new(
                Verdict::WrongAnswer,
                format!("it wrote no file {:?}", name.as_str()),
            ),
            (None, None) => match self.validate(runner, case, &output) {
                Ok(outcome) => outcome,
                Err(cause) => {
                    let (outcome, stderr) =
                        (Outcome::new(Verdict::NoAnswer, ""), finished.ended.stderr);
                    bail!(BrokenCheck {
                        cause,
                        trial: Trial {
                            outcome,
                            output,
                            stderr,
                            dialogue: None
                        }
                    })
                }
            },
        };
        if let (Some(difference), Ok(answer), Validation::Compare(comparison)) =
            (&outcome.difference, &case.answer, &self.validation)
            && !difference.whitespace_only
        {
            let hint = near_misses::hint(*comparison, difference, answer, &output)?;
            outcome.detail.extend(hint.map(|hint| format!("\n{hint}")));
        }
        (outcome.usage, outcome.limits) = (Some(finished.ended.usage), Some(self.limits));
        Ok(Trial {
            outcome,
            output,
            stderr: finished.ended.stderr,
            dialogue: None,
        })
    }

    /// Judges an output that a program has printed for `case` within its limits.
    pub(super) fn validate(
        &self,
        runner: &Runner,
        case: &Case,
        output: &Capture,
    ) -> Result<Outcome> {
        if let Validation::Unchecked = self.validation {
            return Ok(Outcome::new(Verdict::WithinLimits, ""));
        }
        let Ok(answer) = &case.answer else {
            return Ok(Outcome::new(
                Verdict::NoAnswer,
                "there is no answer to judge it by",
            ));
        };
        match &self.validation {
            Validation::Compare(comparison) => compare(*comparison, answer, output),
            Validation::AnyOutput => Ok(Outcome::new(
                Verdict::Accepted,
                "its suite gives it no `out`, so the output was not compared",
            )),
            Validation::Checkers(checkers) => {
                let mut ruling = Ruling::Accepted(None);
                for checker in checkers {
                    if ruling.accepts() {
                        let folder = ValidatorFolder::new()?;
                        output.copy_to(&folder.output())?;
                        ruling = checker.check_against_answer(runner, case, answer, &folder)?;
                    }
                }
                Ok(ruling.into())
            }
            Validation::Unchecked | Validation::Interactor { .. } => {
                unreachable!("it has no answer")
            }
        }
    }
}

fn compare(comparison: Comparison, answer: &Path, output: &Capture) -> Result<Outcome> {
    let file = File::open(answer).with_context(|| format!("cannot read {}", answer.display()))?;
    let mut expected = BufReader::with_capacity(1 << 16, file);
    if let Some(difference) = Difference::find(comparison, &mut expected, output.open()?)? {
        let outcome = Outcome::new(Verdict::WrongAnswer, difference.to_string());
        return Ok(Outcome {
            difference: Some(difference),
            ..outcome
        });
    }
    expected.rewind()?;
    if comparison.leaves_open(expected)? {
        return Ok(Outcome::new(Verdict::NoAnswer, OPEN_VALUE));
    }
    Ok(Outcome::new(Verdict::Accepted, ""))
}
