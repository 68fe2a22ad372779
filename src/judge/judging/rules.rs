//! Judges one case: runs the program, and decides its verdict.

use super::scored::Scoring;
use super::validator::{Role, Ruling, Validator, ValidatorFolder};
use super::{
    BrokenCheck, Difference, Outcome, Stage, Trial, Verdict, calls, interaction, near_misses,
    tester,
};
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
    "the problem is interactive: set `interactor` in its problem.toml, or add --interactor";
/// Naming a wrong call takes the whole case into memory, so it is not done for a larger one.
const MOST_BYTES_OF_CALLS: u64 = 4 << 20;
const KATTIS_CPP_STANDARD: &str = "gnu++23";

/// The limits that a program must keep to, and how its output is judged.
#[derive(Clone)]
pub struct Rules {
    pub limits: Limits,
    pub files: NamedFiles,
    validation: Validation,
    scoring: Option<Scoring>,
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
        let mut checkers = Vec::new();
        for checker in &terms.checkers {
            checkers.push(build_validator(
                Role::Checker,
                checker,
                terms,
                builder,
                problem,
            )?);
        }
        let validation = match &terms.interactor {
            Some(interactor) => {
                let interactor =
                    build_validator(Role::Interactor, interactor, terms, builder, problem)?;
                let is_testlib = |validator: &Validator| validator.protocol == Protocol::Testlib;
                ensure!(
                    checkers.is_empty() || checkers.iter().chain([&interactor]).all(is_testlib),
                    "in Kattis's protocol the interactor gives the verdict, so no checker can follow it; remove the checker"
                );
                Validation::Interactor {
                    interactor,
                    checker: checkers.pop().map(Box::new),
                }
            }
            None if !checkers.is_empty() => Validation::Checkers(checkers),
            None if terms.accepts_any_output || terms.scoring.is_some() => Validation::AnyOutput,
            None => Validation::Compare(terms.comparison()),
        };
        let has_validator = !matches!(validation, Validation::AnyOutput);
        let scoring = terms
            .scoring
            .as_ref()
            .map(|scoring| Scoring::new(scoring, has_validator, builder, problem));
        Ok(Self {
            limits: terms.limits(),
            files: terms.files.clone(),
            validation,
            scoring: scoring.transpose()?,
        })
    }

    /// Returns rules that check only the limits, for inputs that have no answers. An interactive
    /// problem still needs its interactor, which may reject.
    pub fn of_limits(
        terms: &Terms,
        builder: &mut Builder,
        problem: Option<Problem>,
    ) -> Result<Self> {
        if terms.interactor.is_some() || terms.is_interactive || terms.scoring.is_some() {
            return Self::new(terms, builder, problem);
        }
        Ok(Self {
            limits: terms.limits(),
            files: terms.files.clone(),
            validation: Validation::Unchecked,
            scoring: None,
        })
    }

    /// Whether an interactor judges the case, which then needs no answer.
    pub fn is_interactive(&self) -> bool {
        matches!(self.validation, Validation::Interactor { .. })
    }

    /// Whether a case cannot be judged without an answer.
    pub fn needs_answer(&self) -> bool {
        !self.is_interactive() && self.scoring.is_none()
    }

    pub fn uses_standard_streams(&self) -> bool {
        !self.is_interactive() && self.files.input.is_none() && self.files.output.is_none()
    }

    /// How outputs are compared with answers, unless something else judges them.
    pub fn comparison(&self) -> Option<Comparison> {
        match self.validation {
            Validation::Compare(comparison) => Some(comparison),
            _ => None,
        }
    }

    pub fn has_checker(&self) -> bool {
        matches!(self.validation, Validation::Checkers(_)) || self.scoring.is_some()
    }

    /// Runs `solution` on `case`, and judges the run.
    pub fn apply(&self, runner: &Runner, solution: &Program, case: &Case) -> Result<Trial> {
        let Some(scoring) = &self.scoring else {
            return self.run_and_validate(runner, solution, case);
        };
        let mut trial = match &scoring.tester {
            Some(tester) => tester::judge(
                runner,
                tester,
                &scoring.pattern,
                solution,
                case,
                self.limits,
            )?,
            None => self.run_and_validate(runner, solution, case)?,
        };
        scoring.complete(runner, case, &mut trial)?;
        Ok(trial)
    }

    fn run_and_validate(&self, runner: &Runner, solution: &Program, case: &Case) -> Result<Trial> {
        let stage = Stage::new(&self.files, case)?;
        let solution = stage.program(solution)?;
        if let Validation::Interactor {
            interactor,
            checker,
        } = &self.validation
        {
            return interaction::judge(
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
        let mut outcome = if let Some(failure) = Outcome::of_failure(&finished.ended, self.limits)?
        {
            failure
        } else if let Some(name) = missing_file {
            let detail = format!("the solution wrote no file {:?}", name.as_str());
            Outcome::new(Verdict::WrongAnswer, detail)
        } else {
            match self.validate(runner, case, &output) {
                Ok(outcome) => outcome,
                Err(cause) => {
                    let trial = Trial {
                        outcome: Outcome::new(Verdict::NoAnswer, ""),
                        output,
                        stderr: finished.ended.stderr,
                        dialogue: None,
                    };
                    bail!(BrokenCheck { cause, trial });
                }
            }
        };
        if let Validation::Compare(comparison) = &self.validation
            && let Ok(answer) = &case.answer
            && let Some(difference) = &outcome.difference
            && !difference.whitespace_only
            && let Some(hint) = near_misses::hint(*comparison, difference, answer, &output)?
        {
            outcome.detail += &format!("\n{hint}");
        }
        if outcome.difference.is_some()
            && let Some(call) = self.wrong_call(case, &output)
        {
            outcome.detail = format!("{call}\n{}", outcome.detail);
        }
        outcome.usage = Some(finished.ended.usage);
        outcome.limits = Some(self.limits);
        Ok(Trial {
            outcome,
            output,
            stderr: finished.ended.stderr,
            dialogue: None,
        })
    }

    /// Names the call that `output` gets wrong, if `case` is one of a LeetCode design problem.
    fn wrong_call(&self, case: &Case, output: &Capture) -> Option<String> {
        let comparison = self
            .comparison()
            .filter(|comparison| comparison.as_values.is_some())?;
        let answer = case.answer.as_ref().ok()?;
        let bytes =
            case.input.metadata().ok()?.len() + answer.metadata().ok()?.len() + output.size();
        if bytes > MOST_BYTES_OF_CALLS {
            return None;
        }
        let input = std::fs::read_to_string(&case.input).ok()?;
        let answer = std::fs::read_to_string(answer).ok()?;
        calls::first_wrong_call(comparison, &input, &answer, &output.text().ok()?)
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
        if self.scoring.is_some() {
            return match &self.validation {
                Validation::Checkers(checkers) => check(runner, checkers, case, output),
                _ => Ok(Outcome::new(Verdict::Accepted, "")),
            };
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
                "the case has no `out` in its suite, so the output was not compared",
            )),
            Validation::Checkers(checkers) => check(runner, checkers, case, output),
            Validation::Unchecked | Validation::Interactor { .. } => {
                unreachable!("these are judged without an answer")
            }
        }
    }
}

/// Builds the checker or the interactor that `declared` names.
fn build_validator(
    role: Role,
    declared: &ValidatorCommand,
    terms: &Terms,
    builder: &mut Builder,
    problem: Option<Problem>,
) -> Result<Validator> {
    if let Some(obstacle) = &declared.obstacle {
        bail!("{obstacle}; give your own with {}", role.flag());
    }
    let protocol = declared.protocol.or(terms.protocol).unwrap_or_default();
    let mut recipe = declared.recipe.clone();
    if protocol == Protocol::Kattis && recipe.cpp_standard.is_none() {
        recipe.cpp_standard = Some(KATTIS_CPP_STANDARD.into());
    }
    let program = builder.helper(role.name(), &declared.program, &recipe, problem)?;
    Ok(Validator {
        role,
        program,
        protocol,
        flags: declared.flags.clone(),
        gives_scores: terms.scoring.is_some(),
        follows_dialogue: terms.interactor.is_some(),
    })
}

/// Runs the `checkers` until one rejects `output`. A case with no answer gives them an empty one.
fn check(
    runner: &Runner,
    checkers: &[Validator],
    case: &Case,
    output: &Capture,
) -> Result<Outcome> {
    let mut ruling = Ruling::Accepted(None);
    for checker in checkers {
        let folder = ValidatorFolder::new()?;
        output.copy_to(&folder.output())?;
        let answer = folder.answer(case)?;
        let case = Case {
            answer: Ok(answer.clone()),
            ..case.clone()
        };
        ruling = checker.check_against_answer(runner, &case, &answer, &folder)?;
        if !ruling.accepts() {
            break;
        }
    }
    Ok(ruling.into())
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
