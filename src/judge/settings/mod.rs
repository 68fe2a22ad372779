//! A problem's `problem.toml`, and the project's own settings in its manifest.
//!
//! [`Settings`] is `problem.toml` as written, and [`ProjectSettings`] is the table
//! `[package.metadata.judge]`. [`Terms`] say how a solution is judged: its limits, and its
//! comparison or checker. Flags, settings and other tools' files each give terms, and
//! [`Terms::over`] merges them. `comments` reads the settings that other tools keep in a source
//! file, and `quantities` has the checked numbers, such as [`Seconds`].

pub mod comments;
pub mod quantities;
pub mod terms;

use crate::process::Program;
use crate::sites::{Site, Sites};
use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;
use judgekit::kit::checking::compare::{Dialect, Tolerance};
use quantities::{Epsilon, Mebibytes, Seconds};
use serde::{Deserialize, Serialize};
use std::ops::Not;
use std::path::{Path, PathBuf};
use terms::{
    FileName, Mode, NamedFiles, Objective, Order, Protocol, ScoringTerms, Terms, ValidatorCommand,
};

pub const FILE_NAME: &str = "problem.toml";
pub const LACKS_OBJECTIVE: &str = "a scored problem must say which scores are better: \
    add objective = \"max\" or objective = \"min\" to its settings";

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub title: Option<String>,
    /// The name of its site.
    pub judge: Option<String>,
    pub url: Option<String>,
    pub contest: Option<String>,
    /// The problem's letter in the contest, such as `a` or `e2`.
    pub index: Option<String>,
    pub time_limit: Option<Seconds>,
    pub memory_limit: Option<Mebibytes>,
    /// Limits that the judge does not state.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub our_limits: Vec<Limit>,
    pub compare: Option<Mode>,
    pub any_order: Option<Order>,
    pub error: Option<Epsilon>,
    pub ignore_case: Option<bool>,
    pub checker: Option<String>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub interactive: bool,
    pub interactor: Option<String>,
    pub protocol: Option<Protocol>,
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
    /// What a legal input looks like, for `judge stress`, `gen` and `test --max`.
    pub input: Option<String>,
    /// A slow but correct solution, for `judge stress`.
    pub brute: Option<String>,
    /// A folder with more cases, or with the inputs of a scored problem.
    pub cases: Option<PathBuf>,
    /// Makes it a scored problem.
    pub objective: Option<Objective>,
    pub scorer: Option<String>,
    pub tester: Option<String>,
    pub score_pattern: Option<String>,
    pub features: Option<Vec<String>>,
    pub no_default_features: Option<bool>,
    /// The command that `judge submit` runs. An empty one turns the package's off.
    pub submit: Option<String>,
    /// Whether the user has given up on the problem, so that runs of several problems skip it. Only
    /// the user sets this.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub unsolved: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Limit {
    Time,
    Memory,
}

/// The table `[package.metadata.judge]`.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct ProjectSettings {
    /// How imported problems are named, such as `{contest}-{index}`.
    pub names: Option<String>,
    /// The site of a new problem that has no URL.
    pub judge: Option<String>,
    pub features: Vec<String>,
    pub no_default_features: bool,
    /// The command that `judge submit` runs.
    pub submit: Option<String>,
}

impl Settings {
    pub fn load(path: &Path) -> Result<Self> {
        let load = || anyhow::Ok(toml::from_str(&std::fs::read_to_string(path)?)?);
        load().with_context(|| format!("cannot read {}", path.display()))
    }

    /// Returns the site that `judge` names, or else the site that hosts the `url`. Fails if no file
    /// defines that site.
    pub fn site<'a>(&self, sites: &'a Sites) -> Result<Option<&'a Site>> {
        sites.of(self.judge.as_deref(), self.url.as_deref())
    }

    /// For a new problem: adds the comparison that its judge uses, unless that is our default.
    pub fn with_comparison_of(mut self, site: Option<&Site>) -> Self {
        if site.map(Site::dialect) == Some(Dialect::Kattis) {
            (self.compare, self.ignore_case) = (Some(Mode::Tokens), Some(true));
        }
        self
    }

    /// Turns the settings into terms. The checker and the interactor will run in `folder`.
    pub fn terms(&self, folder: &Path) -> Result<Terms> {
        let checker = command_in(folder, "checker", &self.checker)?;
        let interactor = command_in(folder, "interactor", &self.interactor)?;
        Ok(Terms {
            time: self.time_limit,
            memory: self.memory_limit,
            mode: self.compare,
            any_order: self.any_order,
            tolerance: self.error.map(|error| Tolerance::either(error.value())),
            ignores_case: self.ignore_case,
            checkers: checker.map(ValidatorCommand::new).into_iter().collect(),
            interactor: interactor.map(ValidatorCommand::new),
            is_interactive: self.interactive,
            protocol: self.protocol,
            files: NamedFiles {
                input: self.input_file.clone(),
                output: self.output_file.clone(),
            },
            scoring: self.scoring(folder)?,
            ..Terms::default()
        })
    }

    fn scoring(&self, folder: &Path) -> Result<Option<ScoringTerms>> {
        if self.objective.is_none() {
            let has_scoring_keys =
                self.scorer.is_some() || self.tester.is_some() || self.score_pattern.is_some();
            ensure!(!has_scoring_keys, LACKS_OBJECTIVE);
            return Ok(None);
        }
        Ok(Some(ScoringTerms {
            scorer: command_in(folder, "scorer", &self.scorer)?,
            tester: command_in(folder, "tester", &self.tester)?,
            pattern: self.score_pattern.clone(),
        }))
    }
}

/// Reads the `command` of the setting `key`. It will run in `folder`.
fn command_in(folder: &Path, key: &str, command: &Option<String>) -> Result<Option<Program>> {
    let program = command.as_deref().map(str::parse::<Program>).transpose();
    let program = program.with_context(|| format!("`{key}` in the problem's settings"))?;
    Ok(program.map(|program| program.in_folder(folder)))
}

impl ProjectSettings {
    pub fn of(package: &Package) -> Result<Self> {
        let table = package
            .metadata
            .get("judge")
            .map_or(Ok(Self::default()), Self::deserialize);
        table.with_context(|| {
            format!(
                "cannot read [package.metadata.judge] in {}",
                package.manifest_path
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_key_or_an_absurd_value_is_named() {
        for (text, cause) in [
            ("timelimit = 2", "unknown field `timelimit`"),
            ("time_limit = 0", "expected 0.001 to 86400 seconds, found 0"),
            ("memory_limit = nan", "expected 1 to 1048576 MiB"),
            ("error = 1", "less than 1"),
        ] {
            let error = toml::from_str::<Settings>(text)
                .err()
                .expect(text)
                .to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn a_description_is_stored_as_it_is() {
        let input = Some("s: word(\"a\\\"'\", 1) # \"\"\" '''\n\n".to_string());
        let text = toml::to_string(&Settings {
            input: input.clone(),
            ..Settings::default()
        });
        assert_eq!(
            toml::from_str::<Settings>(&text.unwrap()).unwrap().input,
            input
        );
    }
}
