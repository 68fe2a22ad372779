//! Checkers and interactors: how each protocol starts them, and what their endings mean.

use super::{Outcome, Verdict};
use crate::cases::Case;
use crate::files;
use crate::process::{Capture, Ended, Exit, Limits, Program, Runner, temporary_folder};
use crate::settings::terms::Protocol;
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempDir;

const TESTLIB_TIME: Duration = Duration::from_secs(10);
const KATTIS_TIME: Duration = Duration::from_secs(60);
const MESSAGE_LINES: usize = 12;
/// The exceptions by which an interactor in Python rejects, or trips over, what a solution says.
const REJECTING_EXCEPTIONS: [&str; 3] = ["AssertionError", "EOFError", "ValueError"];

#[derive(Clone)]
pub struct Validator {
    pub role: Role,
    pub program: Program,
    pub protocol: Protocol,
    pub flags: Vec<String>,
    /// Whether the problem has an interactor, whose result a checker then reads.
    pub follows_dialogue: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Checker,
    Interactor,
}

/// Each rejection has its reason, escaped.
pub enum Ruling {
    /// With a sentence about its score, if it has one.
    Accepted(Option<String>),
    Rejected(String),
    /// A score that is not known to be a pass.
    Points {
        score: Option<f64>,
        reason: String,
    },
}

/// The scratch folder of one run of a validator.
pub struct ValidatorFolder(TempDir);

impl From<Ruling> for Outcome {
    fn from(ruling: Ruling) -> Self {
        match ruling {
            Ruling::Accepted(score) => Self::new(Verdict::Accepted, score.unwrap_or_default()),
            Ruling::Rejected(why) | Ruling::Points { reason: why, .. } => {
                Self::new(Verdict::WrongAnswer, why)
            }
        }
    }
}

impl Ruling {
    /// From a line of testlib's, such as `points 1.5 nearly` or `partially correct (50) nearly`.
    fn of_points(line: &str, reason: String) -> Self {
        let rest = ["points ", "partially correct ("]
            .iter()
            .find_map(|start| line.strip_prefix(start));
        let number = rest.and_then(|rest| rest.split([' ', ')', '\n']).next());
        Self::Points {
            score: number.and_then(|number| number.parse().ok()),
            reason,
        }
    }

    pub fn accepts(&self) -> bool {
        matches!(self, Self::Accepted(_))
    }
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Checker => "the checker",
            Self::Interactor => "the interactor",
        }
    }

    pub fn flag(self) -> &'static str {
        match self {
            Self::Checker => "--checker",
            Self::Interactor => "--interactor",
        }
    }
}

impl ValidatorFolder {
    pub fn new() -> Result<Self> {
        temporary_folder().map(Self)
    }

    /// What a checker reads, and what a testlib interactor writes.
    pub fn output(&self) -> PathBuf {
        self.0.path().join("output")
    }

    /// The case's answer, or an empty file in its place.
    pub fn answer(&self, case: &Case) -> Result<PathBuf> {
        let empty = self.0.path().join("answer");
        case.answer
            .clone()
            .or_else(|_| files::write(&empty, "").map(|()| empty))
    }

    /// What a Kattis validator's acceptance is worth. A score's scale is the package's own, so only
    /// one of 0 is sure to be a failure. A multiplier is a fraction of the full score.
    fn scored(&self, reason: impl Fn(String) -> String) -> Result<Ruling> {
        let number_in = |name: &str| {
            let Ok(text) = std::fs::read(self.feedback().join(name)) else {
                return Ok(None);
            };
            let number = String::from_utf8_lossy(&text).trim().parse::<f64>().ok();
            let number = number.filter(|number| number.is_finite());
            number
                .map(Some)
                .with_context(|| format!("its {name} holds no number"))
        };
        Ok(
            match (number_in("score.txt")?, number_in("score_multiplier.txt")?) {
                (_, Some(part)) if part < 1.0 => {
                    Ruling::Rejected(reason(format!("gave {part} of the full score")))
                }
                (Some(score), _) if score <= 0.0 => {
                    Ruling::Rejected(reason(format!("gave a score of {score}")))
                }
                (score, _) => Ruling::Accepted(
                    score.map(|points| reason(format!("gave a score of {points}"))),
                ),
            },
        )
    }

    /// Kattis wants the name to end in a separator.
    fn feedback(&self) -> PathBuf {
        self.0.path().join("feedback").join("")
    }
}

impl Validator {
    /// The command for `case`. Under testlib, a checker reads `folder.output()` and an interactor
    /// writes it.
    pub fn command(&self, case: &Case, folder: &ValidatorFolder) -> Result<Program> {
        let arguments = match self.protocol {
            Protocol::Testlib => [case.input.clone(), folder.output()]
                .into_iter()
                .chain(case.answer.clone())
                .collect(),
            Protocol::Kattis => {
                std::fs::create_dir_all(folder.feedback())?;
                vec![case.input.clone(), folder.answer(case)?, folder.feedback()]
            }
        };
        Ok(self
            .program
            .with_arguments(arguments)
            .with_arguments(&self.flags))
    }

    /// Runs it as a checker on `folder.output()`.
    fn check(&self, runner: &Runner, case: &Case, folder: &ValidatorFolder) -> Result<Ruling> {
        let (stdin, time) = match self.protocol {
            Protocol::Testlib => (None, TESTLIB_TIME),
            Protocol::Kattis => (Some(folder.output()), KATTIS_TIME),
        };
        let command = self.command(case, folder)?;
        let finished = runner.run(&command, stdin.as_deref(), Limits::generous(time));
        self.ruling(&finished.context(self.role.name())?.ended, folder)
    }

    /// Checks `folder.output()`. If that does not pass, the jury's answer is checked too. It shows
    /// how many points are the full score, and whether the checker works at all.
    pub fn check_against_answer(
        &self,
        runner: &Runner,
        case: &Case,
        answer: &Path,
        folder: &ValidatorFolder,
    ) -> Result<Ruling> {
        let ruling = self.check(runner, case, folder)?;
        // Under Kattis an answer need not be a valid output. An empty one stands for none.
        if ruling.accepts() || self.protocol == Protocol::Kattis || answer.metadata()?.len() == 0 {
            return Ok(ruling);
        }
        Capture::of_file(answer)?.copy_to(&folder.output())?;
        let jurys_ruling = self.check(runner, case, folder);
        runner.cancel.check()?;
        Ok(match (ruling, jurys_ruling) {
            (
                Ruling::Points {
                    score: Some(score),
                    reason,
                },
                Ok(Ruling::Points {
                    score: Some(full), ..
                }),
            ) => {
                let reason = format!("{reason}\nthe jury's answer gets {full}");
                if full > 0.0 && score >= full {
                    Ruling::Accepted(Some(reason))
                } else {
                    Ruling::Rejected(reason)
                }
            }
            // After a dialogue, the answer need not have the form of what the interactor wrote.
            (Ruling::Rejected(reason), Err(_) | Ok(Ruling::Rejected(_)))
                if !self.follows_dialogue =>
            {
                Ruling::Rejected(
                    reason + "\nthe checker may be broken: it rejects the answer itself too",
                )
            }
            (ruling, _) => ruling,
        })
    }

    /// An ending that the protocol does not allow is the validator's own fault, and an error.
    pub fn ruling(&self, ended: &Ended, folder: &ValidatorFolder) -> Result<Ruling> {
        let name = self.role.name().trim_start_matches("the ");
        let reason = |text: String| match text.is_empty() {
            true => format!("{name}: rejected the output"),
            false => format!("{name}: {text}"),
        };
        let status = match (ended.excess, ended.exit) {
            (None, Exit::Status(status)) => status,
            _ => return Err(ended.failure(self.role.name())),
        };
        let stderr = ended.stderr.tail(MESSAGE_LINES)?;
        if self.protocol == Protocol::Kattis {
            let file = folder.feedback().join("judgemessage.txt");
            let message = file
                .is_file()
                .then(|| Capture::of_file(&file)?.tail(MESSAGE_LINES));
            let message = message.transpose()?.unwrap_or_default();
            return match status {
                42 => folder
                    .scored(reason)
                    .with_context(|| format!("{} failed", self.role.name())),
                43 => Ok(Ruling::Rejected(reason(if message.is_empty() {
                    stderr
                } else {
                    message
                }))),
                _ => {
                    let failure = format!("{:#}\n{message}", ended.failure(self.role.name()));
                    bail!(
                        "{}\n(in Kattis's protocol, 42 accepts and 43 rejects)",
                        failure.trim_end()
                    )
                }
            };
        }

        // A partial result exits with its own number, so only its text tells it from the others.
        let is_partial = |line: &str| line.starts_with("partially correct");
        if let Some(line) = ended.stderr.find_line(is_partial)? {
            return Ok(Ruling::of_points(&line, reason(line.clone())));
        }
        match status {
            0 => Ok(Ruling::Accepted(None)),
            1 | 2 | 8 if self.has_crashed(ended)? => {
                bail!("{} crashed\n{stderr}", self.role.name())
            }
            1 | 2 | 8 => Ok(Ruling::Rejected(reason(stderr))),
            7 => {
                let line = ended.stderr.find_line(|line| line.starts_with("points "))?;
                let text = if stderr.is_empty() {
                    "gave only points".into()
                } else {
                    stderr
                };
                Ok(Ruling::of_points(&line.unwrap_or_default(), reason(text)))
            }
            _ => Err(ended.failure(self.role.name())),
        }
    }

    /// A Python program that crashes exits with 1, like one that rejects.
    fn has_crashed(&self, ended: &Ended) -> Result<bool> {
        let starts_report = |line: &str| {
            line.starts_with("Traceback (most recent call last):")
                || ["SyntaxError:", "IndentationError:", "TabError:"]
                    .iter()
                    .any(|start| line.starts_with(start))
        };
        let rejects = |line: &str| {
            REJECTING_EXCEPTIONS
                .iter()
                .any(|name| line.starts_with(name))
        };
        let is_excused =
            self.role == Role::Interactor && ended.stderr.find_line(rejects)?.is_some();
        Ok(!is_excused && ended.stderr.find_line(starts_report)?.is_some())
    }
}
