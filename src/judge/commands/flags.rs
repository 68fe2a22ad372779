//! The flags that several subcommands share, and how to write them again for a `repeat:` line.

use crate::build::{Profile, is_rust_file};
use crate::commands::naming::own_name;
use crate::process::Program;
use crate::project::{Features, Project};
use crate::settings::quantities::{Epsilon, Mebibytes, Seconds};
use crate::settings::terms::{Mode, Order, Protocol, Terms, ValidatorCommand};
use crate::ui::console;
use anyhow::Result;
use clap::ValueEnum;
use judgekit::kit::checking::compare::Tolerance;
use std::num::NonZeroUsize;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits and comparison (these override problem.toml)")]
pub struct TermFlags {
    /// Time limit [default: 2]
    #[arg(short, long, value_name = "SECONDS")]
    tle: Option<Seconds>,
    /// Memory limit, in MiB [default: 256]
    #[arg(long, value_name = "MB")]
    mle: Option<Mebibytes>,
    /// Output limit in MiB, for stdout and for stderr separately [default: 256]
    #[arg(long, value_name = "MB")]
    ole: Option<Mebibytes>,
    /// How to compare the output [default: lines]
    #[arg(long, value_name = "MODE")]
    compare: Option<Mode>,
    /// Accept these lists in any order; this also sets `--compare values`
    #[arg(long, value_name = "LISTS")]
    any_order: Option<Order>,
    /// Accept floats within this absolute or relative error, such as 1e-6
    #[arg(short, long, value_name = "EPS")]
    error: Option<Epsilon>,
    /// Ignore upper and lower case, so that `Yes` matches `YES`
    #[arg(long)]
    ignore_case: bool,
    /// Check the output with this command or source file
    #[arg(long, value_name = "CMD", conflicts_with_all = ["compare", "any_order", "error", "ignore_case"])]
    checker: Option<Program>,
    /// Use this command or source file as the interactor
    #[arg(long, value_name = "CMD")]
    interactor: Option<Program>,
    /// How the checker or the interactor is called, and how it answers [default: testlib]
    #[arg(long, value_name = "NAME")]
    protocol: Option<Protocol>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Building")]
pub struct FeatureFlags {
    /// Turn on these Cargo features
    #[arg(short = 'F', long, value_name = "NAMES", value_delimiter = ',')]
    features: Vec<String>,
    /// Turn off the package's default features
    #[arg(long)]
    no_default_features: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Building")]
pub struct BuildFlags {
    /// Turn on overflow checks, debug assertions and warnings; leave out the judge's `--cfg` flags
    #[arg(long)]
    pub debug: bool,
    #[command(flatten)]
    pub features: FeatureFlags,
}

/// The words of a command.
pub struct CommandLine(pub Vec<String>);

impl TermFlags {
    pub fn terms(&self) -> Terms {
        Terms {
            time: self.tle,
            memory: self.mle,
            output: self.ole,
            mode: self.compare,
            any_order: self.any_order,
            tolerance: self.error.map(|error| Tolerance::either(error.value())),
            ignores_case: self.ignore_case.then_some(true),
            checkers: self
                .checker
                .clone()
                .map(ValidatorCommand::new)
                .into_iter()
                .collect(),
            interactor: self.interactor.clone().map(ValidatorCommand::new),
            protocol: self.protocol,
            ..Terms::default()
        }
    }

    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.checker.iter().chain(&self.interactor)
    }

    pub fn repeat(&self, words: &mut CommandLine) {
        words
            .flag("-t", self.tle)
            .flag("--mle", self.mle)
            .flag("--ole", self.ole);
        words
            .choice("--compare", self.compare)
            .choice("--any-order", self.any_order);
        words.flag("-e", self.error);
        words
            .switch("--ignore-case", self.ignore_case)
            .program("--checker", &self.checker);
        words
            .program("--interactor", &self.interactor)
            .choice("--protocol", self.protocol);
    }
}

impl FeatureFlags {
    pub fn repeat(&self, words: &mut CommandLine) {
        let Features { listed, no_default } = self.features();
        words.switch("--no-default-features", no_default);
        words.flag("--features", (!listed.is_empty()).then(|| listed.join(",")));
    }

    pub fn features(&self) -> Features {
        let names = self
            .features
            .iter()
            .flat_map(|names| names.split_whitespace());
        Features {
            listed: names.map(str::to_string).collect(),
            no_default: self.no_default_features,
        }
    }
}

impl BuildFlags {
    pub fn profile(&self) -> Profile {
        if self.debug {
            Profile::Debug
        } else {
            Profile::Release
        }
    }

    pub fn repeat(&self, words: &mut CommandLine) {
        self.features.repeat(words.switch("--debug", self.debug));
    }
}

impl CommandLine {
    /// The start of a command of this program.
    pub fn of(subcommand: &str, problem: Option<String>) -> Self {
        Self(
            [own_name(), subcommand.to_string()]
                .into_iter()
                .chain(problem)
                .collect(),
        )
    }

    pub fn flag(&mut self, flag: &str, value: Option<impl ToString>) -> &mut Self {
        match value.map(|value| value.to_string()) {
            // On its own, such a value would be taken for a flag.
            Some(value) if value.starts_with('-') => self.0.push(format!("{flag}={value}")),
            Some(value) => self.0.extend([flag.to_string(), value]),
            None => {}
        }
        self
    }

    pub fn program(&mut self, flag: &str, program: &Option<Program>) -> &mut Self {
        self.flag(flag, program.as_ref().map(Program::text))
    }

    fn choice(&mut self, flag: &str, choice: Option<impl ValueEnum>) -> &mut Self {
        let value = choice.and_then(|choice| choice.to_possible_value());
        self.flag(flag, value.as_ref().map(|value| value.get_name()))
    }

    pub fn switch(&mut self, flag: &str, is_on: bool) -> &mut Self {
        self.0.extend(is_on.then(|| flag.to_string()));
        self
    }
}

/// Finds the project for a command that names no problem. The project is needed only if one of the
/// `programs` is a Rust source.
pub fn project_for<'a>(mut programs: impl Iterator<Item = &'a Program>) -> Result<Option<Project>> {
    if programs.any(|program| is_rust_file(&program.file())) {
        Project::find_any()
    } else {
        Ok(None)
    }
}

/// Reads the value of `-j`, where 0 stands for the number of cores.
pub fn parse_jobs(text: &str) -> Result<NonZeroUsize> {
    match NonZeroUsize::new(text.parse()?) {
        Some(jobs) => Ok(jobs),
        None => Ok(std::thread::available_parallelism()?),
    }
}

pub fn warn_if_crowded(jobs: NonZeroUsize) {
    let cores = std::thread::available_parallelism().unwrap_or(jobs);
    if jobs > cores {
        console::warn(format!(
            "more jobs than the {cores} cores here can cause a false TLE; use -j {cores} or less"
        ));
    }
}
