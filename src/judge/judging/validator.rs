//! Checkers and interactors: how each protocol starts them, and what their endings mean.

use super::score_lines::ScorePattern;
use super::{Outcome, Verdict, scorer};
use crate::cases::Case;
use crate::files;
use crate::process::{Capture, Ended, Exit, Finished, Limits, Program, Runner, temporary_folder};
use crate::settings::terms::Protocol;
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use tempfile::TempDir;

const TESTLIB_TIME: Duration = Duration::from_secs(10);
const KATTIS_TIME: Duration = Duration::from_secs(60);
const MESSAGE_LINES: usize = 12;
/// The exit status of a Rust program that has panicked.
const PANIC_STATUS: i32 = 101;
/// How the report of a crash starts in Python.
const PYTHON_CRASHES: [&str; 4] = [
    "Traceback (most recent call last):",
    "SyntaxError:",
    "IndentationError:",
    "TabError:",
];
/// The exceptions that mean a rejection when an interactor in Python raises them.
const REJECTING_EXCEPTIONS: [&str; 3] = ["AssertionError", "EOFError", "ValueError"];

static USUAL_SCORE: LazyLock<ScorePattern> =
    LazyLock::new(|| ScorePattern::new(None).expect("our own pattern"));

/// A checker or an interactor, built and ready to run.
#[derive(Clone)]
pub struct Validator {
    pub role: Role,
    pub program: Program,
    pub protocol: Protocol,
    pub flags: Vec<String>,
    /// Whether the problem has an interactor, whose result a checker then reads.
    pub follows_dialogue: bool,
    /// Whether the problem is a scored one, where any score above 0 passes.
    pub gives_scores: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Checker,
    Interactor,
}

/// What a validator decided. Each reason is escaped and ready to show.
pub enum Ruling {
    /// Has the score and a sentence about it, if there is a score.
    Accepted(Option<(f64, String)>),
    Rejected(String),
    /// A validator in Rust has rejected the output by a panic, such as that of an `assert!`.
    Panicked(String),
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
            Ruling::Accepted(None) => Self::new(Verdict::Accepted, ""),
            Ruling::Accepted(Some((score, reason))) => Self {
                score: Some(score),
                ..Self::new(Verdict::Accepted, reason)
            },
            Ruling::Rejected(why) | Ruling::Panicked(why) | Ruling::Points { reason: why, .. } => {
                Self::new(Verdict::WrongAnswer, why)
            }
        }
    }
}

impl Ruling {
    /// Reads a line of testlib's, such as `points 1.5 nearly` or `partially correct (50) nearly`.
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

    /// Returns the file that a checker reads, and that a testlib interactor writes.
    pub fn output(&self) -> PathBuf {
        self.0.path().join("output")
    }

    /// Returns the case's answer, or an empty file if the case has none.
    pub fn answer(&self, case: &Case) -> Result<PathBuf> {
        if let Ok(answer) = &case.answer {
            return Ok(answer.clone());
        }
        let empty = self.0.path().join("answer");
        files::write(&empty, "")?;
        Ok(empty)
    }

    /// Reads the number in a file of the feedback folder. Returns `None` if there is no such file.
    fn number_in(&self, name: &str) -> Result<Option<f64>> {
        let Ok(text) = std::fs::read(self.feedback().join(name)) else {
            return Ok(None);
        };
        match String::from_utf8_lossy(&text).trim().parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(Some(number)),
            _ => bail!("its {name} holds no number"),
        }
    }

    /// Returns the folder for a Kattis validator's messages. Its name must end in a separator.
    fn feedback(&self) -> PathBuf {
        self.0.path().join("feedback").join("")
    }
}

impl Validator {
    /// Returns the command for `case`. Under testlib, a checker reads `folder.output()` and an
    /// interactor writes it.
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

    /// Runs the validator as a checker on `folder.output()`.
    fn check(&self, runner: &Runner, case: &Case, folder: &ValidatorFolder) -> Result<Ruling> {
        let (stdin, time) = match self.protocol {
            Protocol::Testlib => (None, TESTLIB_TIME),
            Protocol::Kattis => (Some(folder.output()), KATTIS_TIME),
        };
        let command = self.command(case, folder)?;
        let finished = runner.run(&command, stdin.as_deref(), Limits::generous(time));
        let finished = finished.context(self.role.name())?;
        match self.ruling(&finished.ended, folder)? {
            Ruling::Accepted(None) if self.protocol == Protocol::Testlib => {
                self.scorers_ruling(runner, case, folder, &finished)
            }
            ruling => Ok(ruling),
        }
    }

    /// A contest's scorer exits with 0 whatever the output, so its score must decide. It takes no
    /// answer, and prints only its usage if it gets one.
    fn scorers_ruling(
        &self,
        runner: &Runner,
        case: &Case,
        folder: &ValidatorFolder,
        finished: &Finished,
    ) -> Result<Ruling> {
        if finished.stdout.size() + finished.ended.stderr.size() == 0 {
            return Ok(Ruling::Accepted(None));
        }
        let printed = USUAL_SCORE.read(&[&finished.ended.stderr, &finished.stdout])?;
        let outcome = if printed.score.is_some() {
            scorer::outcome_of("checker", &finished.ended, printed)?
        } else if printed.reason.to_lowercase().starts_with("usage") {
            scorer::score(
                runner,
                &self.program,
                &USUAL_SCORE,
                &case.input,
                &folder.output(),
            )?
        } else {
            return Ok(Ruling::Accepted(None));
        };
        Ok(match outcome.score {
            Some(score) => Ruling::Accepted(Some((
                score,
                self.reason(&format!("gave a score of {score}")),
            ))),
            None => Ruling::Rejected(outcome.detail),
        })
    }

    /// Checks `folder.output()`. If that does not pass, checks the jury's answer too, which shows
    /// how many points are the full score, and whether the checker works at all.
    pub fn check_against_answer(
        &self,
        runner: &Runner,
        case: &Case,
        answer: &Path,
        folder: &ValidatorFolder,
    ) -> Result<Ruling> {
        let ruling = self.check(runner, case, folder)?;
        // Under Kattis an answer need not be a valid output. An empty answer stands for no answer.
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
                    Ruling::Accepted(Some((score, reason)))
                } else {
                    Ruling::Rejected(reason)
                }
            }
            // After a dialogue, the answer need not have the form of what the interactor wrote.
            (Ruling::Panicked(_), Ok(Ruling::Panicked(reason))) if !self.follows_dialogue => {
                bail!("the checker crashed, and does so on the case's own answer too\n{reason}")
            }
            (
                Ruling::Rejected(reason) | Ruling::Panicked(reason),
                Err(_) | Ok(Ruling::Rejected(_) | Ruling::Panicked(_)),
            ) if !self.follows_dialogue => Ruling::Rejected(
                reason + "\nthe checker may be broken: it rejects the answer itself too",
            ),
            (ruling, _) => ruling,
        })
    }

    /// Reads the ruling of a validator that has ended. An exit that the protocol does not allow is
    /// the validator's own fault, and an error.
    pub fn ruling(&self, ended: &Ended, folder: &ValidatorFolder) -> Result<Ruling> {
        let (None, Exit::Status(status)) = (ended.excess, ended.exit) else {
            return Err(ended.failure(self.role.name()));
        };
        if status == PANIC_STATUS
            && let Some(panic) = ended.stderr.panic_report()?
        {
            let message = format!("{}\n(at {})", panic.message, panic.place);
            return Ok(Ruling::Panicked(self.reason(&message)));
        }
        match self.protocol {
            Protocol::Kattis => self.kattis_ruling(status, ended, folder),
            Protocol::Testlib => Ok(match self.testlib_ruling(status, ended)? {
                Ruling::Points {
                    score: Some(score),
                    reason,
                } if self.gives_scores && score > 0.0 => Ruling::Accepted(Some((score, reason))),
                ruling => ruling,
            }),
        }
    }

    fn kattis_ruling(
        &self,
        status: i32,
        ended: &Ended,
        folder: &ValidatorFolder,
    ) -> Result<Ruling> {
        let stderr = ended.stderr.tail(MESSAGE_LINES)?;
        let file = folder.feedback().join("judgemessage.txt");
        let message = if file.is_file() {
            Capture::of_file(&file)?.tail(MESSAGE_LINES)?
        } else {
            String::new()
        };
        match status {
            42 => self
                .kattis_score(folder)
                .with_context(|| format!("{} failed", self.role.name())),
            43 if message.is_empty() => Ok(Ruling::Rejected(self.reason(&stderr))),
            43 => Ok(Ruling::Rejected(self.reason(&message))),
            _ => {
                let failure = format!("{:#}\n{message}", ended.failure(self.role.name()));
                bail!(
                    "{}\n(in Kattis's protocol, 42 accepts and 43 rejects)",
                    failure.trim_end()
                )
            }
        }
    }

    /// Reads the score of a Kattis validator that has accepted. Each package has its own scale, so
    /// only a score of 0 or less is surely a failure. A multiplier is a fraction of the full score.
    fn kattis_score(&self, folder: &ValidatorFolder) -> Result<Ruling> {
        let mut score = folder.number_in("score.txt")?;
        let multiplier = folder.number_in("score_multiplier.txt")?;
        if self.gives_scores {
            score = score.or(multiplier);
        } else if let Some(fraction) = multiplier
            && fraction < 1.0
        {
            let reason = self.reason(&format!("gave {fraction} of the full score"));
            return Ok(Ruling::Rejected(reason));
        }
        let Some(score) = score else {
            return Ok(Ruling::Accepted(None));
        };
        let reason = self.reason(&format!("gave a score of {score}"));
        if score <= 0.0 {
            Ok(Ruling::Rejected(reason))
        } else {
            Ok(Ruling::Accepted(Some((score, reason))))
        }
    }

    fn testlib_ruling(&self, status: i32, ended: &Ended) -> Result<Ruling> {
        let stderr = ended.stderr.tail(MESSAGE_LINES)?;
        // A partial result may exit with any status, so only its text identifies it.
        let is_partial = |line: &str| line.starts_with("partially correct");
        if let Some(line) = ended.stderr.find_line(is_partial)? {
            return Ok(Ruling::of_points(&line, self.reason(&line)));
        }
        match status {
            0 => Ok(Ruling::Accepted(None)),
            1 | 2 | 8 if self.has_crashed(ended)? => {
                bail!("{} crashed\n{stderr}", self.role.name())
            }
            1 | 2 | 8 => Ok(Ruling::Rejected(self.reason(&stderr))),
            7 => {
                let line = ended.stderr.find_line(|line| line.starts_with("points "))?;
                let text = if stderr.is_empty() {
                    "gave only points"
                } else {
                    &stderr
                };
                Ok(Ruling::of_points(
                    &line.unwrap_or_default(),
                    self.reason(text),
                ))
            }
            _ => Err(ended.failure(self.role.name())),
        }
    }

    /// Puts the validator's name before its message, as in `checker: expected 3`.
    fn reason(&self, message: &str) -> String {
        let name = self.role.name().trim_start_matches("the ");
        if message.is_empty() {
            format!("{name}: rejected the output")
        } else {
            format!("{name}: {message}")
        }
    }

    /// Whether stderr shows a crash of Python, which exits with 1 just as a rejection does.
    fn has_crashed(&self, ended: &Ended) -> Result<bool> {
        let is_rejection = |line: &str| starts_with_any(line, &REJECTING_EXCEPTIONS);
        if self.role == Role::Interactor && ended.stderr.find_line(is_rejection)?.is_some() {
            return Ok(false);
        }
        let is_crash = |line: &str| starts_with_any(line, &PYTHON_CRASHES);
        Ok(ended.stderr.find_line(is_crash)?.is_some())
    }
}

fn starts_with_any(line: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| line.starts_with(start))
}
