//! The flags that `test` and `stress` share, and how they override `problem.toml`.

use crate::judging::compare::{Mode, Tolerance};
use crate::judging::verdict::Rules;
use crate::process::{Limits, MIB, Program};
use crate::workspace::config::{Config, Mebibytes, Seconds};
use crate::workspace::project::Problem;
use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Limits and comparison (these override problem.toml)")]
pub struct RuleFlags {
    /// Time limit [default: 2]
    #[arg(short, long, value_name = "SECONDS")]
    tle: Option<Seconds>,
    /// Memory limit, in MiB [default: 256]
    #[arg(long, value_name = "MB")]
    mle: Option<Mebibytes>,
    /// Limit on each of stdout and stderr, in MiB [default: 256]
    #[arg(long, value_name = "MB")]
    ole: Option<Mebibytes>,
    /// How to compare the output [default: lines]
    #[arg(long, value_name = "MODE")]
    compare: Option<Mode>,
    /// Accept floats within this absolute or relative error
    #[arg(short, long, value_name = "EPS")]
    error: Option<Tolerance>,
    /// Judge with `CMD input output answer`, as testlib does
    #[arg(long, value_name = "CMD", conflicts_with_all = ["compare", "error"])]
    checker: Option<Program>,
}

impl RuleFlags {
    pub fn rules(&self, problem: Option<&Problem>) -> Result<Rules> {
        let config = problem.map_or_else(|| Ok(Config::default()), Problem::config)?;
        ensure!(!config.interactive, "the problem is interactive, which judge cannot run");
        let mut checker = self.checker.clone();
        let compares = self.compare.is_some() || self.error.is_some();
        if let (None, false, Some(text), Some(problem)) =
            (&checker, compares, &config.checker, problem)
        {
            let program: Program = text.parse().context("`checker` in problem.toml")?;
            checker = Some(program.in_folder(problem.folder()));
        }
        Ok(Rules {
            limits: Limits {
                time: self.tle.unwrap_or(config.time()).duration(),
                memory_bytes: self.mle.unwrap_or(config.memory()).bytes(),
                output_bytes: self.ole.map_or(256 * MIB, Mebibytes::bytes),
            },
            mode: self.compare.or(config.compare).unwrap_or_default(),
            tolerance: self.error.or(config.error),
            checker,
        })
    }

    /// The flags as given, for a command that repeats the run.
    pub fn words(&self) -> Vec<String> {
        let mode = self.compare.and_then(|mode| mode.to_possible_value());
        flag_words([
            ("-t", self.tle.map(|limit| limit.to_string())),
            ("--mle", self.mle.map(|limit| limit.to_string())),
            ("--ole", self.ole.map(|limit| limit.to_string())),
            ("--compare", mode.map(|mode| mode.get_name().to_string())),
            ("-e", self.error.map(|error| error.0.to_string())),
            ("--checker", self.checker.as_ref().map(|checker| checker.text().to_string())),
        ])
    }
}

/// Each flag that has a value, then that value.
pub fn flag_words<const N: usize>(flags: [(&str, Option<String>); N]) -> Vec<String> {
    let words = |(flag, value): (&str, Option<String>)| match value {
        // On its own, such a value would be taken for a flag.
        Some(value) if value.starts_with('-') => vec![format!("{flag}={value}")],
        Some(value) => vec![flag.to_string(), value],
        None => Vec::new(),
    };
    flags.into_iter().flat_map(words).collect()
}
