//! The terms that a problem is judged on, as they are declared: by flags, by its settings, or by
//! another tool's files. Each source fills in what it knows, and they are laid over one another.

use super::quantities::{Mebibytes, Seconds};
use crate::process::{Limits, Program};
use judgekit::kit::checking::compare::{AnyOrder, Comparison, Dialect, Spacing, Tolerance};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Component, Path};
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Terms {
    pub time: Option<Seconds>,
    pub memory: Option<Mebibytes>,
    pub output: Option<Mebibytes>,
    pub mode: Option<Mode>,
    pub any_order: Option<Order>,
    pub tolerance: Option<Tolerance>,
    pub ignores_case: Option<bool>,
    pub dialect: Option<Dialect>,
    /// For a case that is declared to have no answer. Only a checker can then reject its output.
    pub accepts_any_output: bool,
    /// The checkers, which replace the comparison. All of them must accept the output.
    pub checkers: Vec<ValidatorCommand>,
    pub interactor: Option<ValidatorCommand>,
    /// A problem can be known to be interactive before it has an interactor.
    pub is_interactive: bool,
    pub protocol: Option<Protocol>,
    pub files: NamedFiles,
    /// Set for a problem whose outputs get scores, and are not compared with answers.
    pub scoring: Option<ScoringTerms>,
}

#[derive(Clone)]
pub struct ScoringTerms {
    /// Runs as `CMD INPUT OUTPUT`, and prints the score.
    pub scorer: Option<Program>,
    /// Runs as `CMD SOLUTION ARGUMENTS < INPUT`, and prints the score.
    pub tester: Option<Program>,
    /// A regular expression for the line that has the score.
    pub pattern: Option<String>,
}

/// Whether a higher or a lower score is better.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    Max,
    Min,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Ignore spaces and CR at line ends, and blank lines at the end
    Lines,
    /// Ignore the spaces and line breaks between tokens
    Tokens,
    /// Compare every byte
    Exact,
    /// Compare LeetCode's values: `[1, 2]` equals `[1,2]`, and floats may differ by 1e-5
    Values,
}

/// Which of an answer's lists may be in any order. Setting it implies [`Mode::Values`].
#[derive(Clone, Copy, PartialEq, clap::ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// The list that is the whole answer
    Outer,
    /// The lists inside the outer list
    Inner,
    /// Both the outer list and the inner lists
    Both,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// Exit status 0 means accepted; 1 or 2 means wrong answer
    #[default]
    Testlib,
    /// Exit status 42 means accepted; 43 means wrong answer
    Kattis,
}

/// A checker or an interactor.
#[derive(Clone)]
pub struct ValidatorCommand {
    pub program: Program,
    /// Set where it came with a package, whose format decides. Otherwise the terms' one applies.
    pub protocol: Option<Protocol>,
    /// Extra arguments, which follow the protocol's own.
    pub flags: Vec<String>,
    pub recipe: Recipe,
    /// Why a package's own program cannot be run. That is an error only if no flag replaces it.
    pub obstacle: Option<String>,
}

/// What a package says of how its programs are built.
#[derive(Clone, Default)]
pub struct Recipe {
    /// As `-std` takes it.
    pub cpp_standard: Option<String>,
    pub constants: Constants,
}

/// The text that stands for each `{{name}}` in a Kattis package's files.
#[derive(Clone, Default)]
pub struct Constants(pub Arc<BTreeMap<String, String>>);

/// The files that a solution uses in place of its standard streams.
#[derive(Clone, Default)]
pub struct NamedFiles {
    pub input: Option<FileName>,
    pub output: Option<FileName>,
}

/// A name with no folder in it, so that it cannot lead out of a scratch folder.
#[derive(Clone, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub struct FileName(String);

impl Terms {
    /// Merges two sets of terms: `self` wins, and `lower` fills in what `self` leaves unset.
    pub fn over(self, lower: Self) -> Self {
        let says_how_to_compare =
            self.mode.is_some() || self.any_order.is_some() || self.tolerance.is_some();
        let replaces_checkers = says_how_to_compare || !self.checkers.is_empty();
        let compares_text = self.mode.is_some_and(|mode| mode != Mode::Values);
        let is_exact = self.mode == Some(Mode::Exact);
        Self {
            time: self.time.or(lower.time),
            memory: self.memory.or(lower.memory),
            output: self.output.or(lower.output),
            mode: self.mode.or(lower.mode),
            any_order: self
                .any_order
                .or(lower.any_order.filter(|_| !compares_text)),
            tolerance: self.tolerance.or(lower.tolerance.filter(|_| !is_exact)),
            ignores_case: self
                .ignores_case
                .or(lower.ignores_case.filter(|_| !is_exact)),
            dialect: self.dialect.or(lower.dialect),
            accepts_any_output: self.accepts_any_output || lower.accepts_any_output,
            checkers: if replaces_checkers {
                self.checkers
            } else {
                lower.checkers
            },
            interactor: self.interactor.or(lower.interactor),
            is_interactive: self.is_interactive || lower.is_interactive,
            protocol: self.protocol.or(lower.protocol),
            scoring: self.scoring.or(lower.scoring),
            files: NamedFiles {
                input: self.files.input.or(lower.files.input),
                output: self.files.output.or(lower.files.output),
            },
        }
    }

    pub fn limits(&self) -> Limits {
        Limits {
            time: self.time.unwrap_or(Seconds::DEFAULT).duration(),
            memory_bytes: self.memory.unwrap_or(Mebibytes::DEFAULT).bytes(),
            output_bytes: self.output.unwrap_or(Mebibytes::DEFAULT).bytes(),
        }
    }

    pub fn comparison(&self) -> Comparison {
        let any_order = self.any_order.map(|order| AnyOrder {
            outer: order != Order::Inner,
            inner: order != Order::Outer,
        });
        Comparison {
            spacing: match self.mode {
                None | Some(Mode::Lines) => Spacing::Lines,
                Some(Mode::Tokens | Mode::Values) => Spacing::Tokens,
                Some(Mode::Exact) => Spacing::Exact,
            },
            ignores_case: self.ignores_case.unwrap_or_default(),
            tolerance: self.tolerance,
            dialect: self.dialect.unwrap_or_default(),
            as_values: any_order.or((self.mode == Some(Mode::Values)).then(AnyOrder::default)),
        }
    }

    /// The commands of its checkers and its interactor.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.checkers
            .iter()
            .chain(&self.interactor)
            .map(|validator| &validator.program)
    }

    pub fn lacks_interactor(&self) -> bool {
        self.is_interactive && self.interactor.is_none()
    }
}

impl ValidatorCommand {
    pub fn new(program: Program) -> Self {
        Self {
            program,
            protocol: None,
            flags: Vec::new(),
            recipe: Recipe::default(),
            obstacle: None,
        }
    }

    pub fn unusable(obstacle: String) -> Self {
        Self {
            obstacle: Some(obstacle),
            ..Self::new(Program::at(""))
        }
    }
}

impl Constants {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Braces around anything else stay, as C++ has such lists.
    pub fn fill(&self, mut text: &[u8]) -> Vec<u8> {
        let mut filled = Vec::with_capacity(text.len());
        while let [first, rest @ ..] = text {
            let constant = text.strip_prefix(b"{{").and_then(|inside| {
                self.0.iter().find_map(|(name, value)| {
                    Some((
                        value,
                        inside.strip_prefix(name.as_bytes())?.strip_prefix(b"}}")?,
                    ))
                })
            });
            let (piece, rest) = constant
                .map_or((std::slice::from_ref(first), rest), |(value, rest)| {
                    (value.as_bytes(), rest)
                });
            filled.extend(piece);
            text = rest;
        }
        filled
    }
}

impl FileName {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for FileName {
    type Error = anyhow::Error;

    fn try_from(name: String) -> anyhow::Result<Self> {
        let is_plain = matches!(
            Path::new(&name).components().next(),
            Some(Component::Normal(_))
        ) && !name
            .contains(|letter: char| "/\\:".contains(letter) || letter.is_control());
        anyhow::ensure!(
            is_plain,
            "expected a file's name with no folder, found {name:?}"
        );
        Ok(Self(name))
    }
}
