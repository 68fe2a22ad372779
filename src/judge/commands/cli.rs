//! The command line.

use crate::Status;
use crate::commands::*;
use crate::ui::console;
use anyhow::Result;
use clap::{CommandFactory, Parser};

/// Test, stress and bundle competitive-programming solutions
#[derive(Parser)]
#[command(name = "judge", version)]
#[command(
    after_help = "Exit status: 0 if all passed, 1 if a solution failed, 2 if judging itself failed."
)]
pub enum Cli {
    /// List the problems, with their judges, limits and sample counts
    List(list::Args),
    /// Build problems in release and judge them on their samples
    Test(Box<test::Args>),
    /// Print a problem as one std-only file, proven on its samples
    Bundle(bundle::Args),
    /// Print an input from a problem's generator
    Gen(generate::Args),
    /// Race a solution against a brute force, and shrink the first case that fails
    Stress(Box<stress::Args>),
    /// Draw a case, one frame a step
    Replay(replay::Args),
    /// Add a problem, by name or from the browser
    New(new::Args),
    /// Start a project that holds the support library
    Init(init::Args),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

impl Cli {
    pub fn run(self) -> Result<Status> {
        match self {
            Self::List(args) => list::run(&args),
            Self::Test(args) => test::run(&args),
            Self::Bundle(args) => bundle::run(&args),
            Self::Gen(args) => generate::run(&args),
            Self::Stress(args) => stress::run(&args),
            Self::Replay(args) => replay::run(&args),
            Self::New(args) => new::run(&args),
            Self::Init(args) => init::run(&args),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "judge", &mut script);
                console::emit(script)?;
                Ok(Status::Passed)
            }
        }
    }
}
