//! The command line: flags and dispatch.
//!
//! [`Cli`] lists the subcommands. Each has a file with its `Args`, whose doc comments are its help,
//! and a `run` function, which calls the lower layers and returns a [`Status`]. `flags` has the
//! flags that several subcommands share, and `naming` turns a word such as `a` into a problem.

mod add;
mod bundle;
mod fetch;
mod flags;
mod generate;
mod init;
mod list;
mod naming;
mod new;
mod prepare;
mod replay;
mod run;
mod score;
mod stress;
mod submit;
mod test;
mod upgrade;
mod verify;

use crate::judging::{Status, await_tester, supervise};
use crate::process::Runner;
use crate::ui::{console, progress};
use anyhow::Result;
use clap::{CommandFactory, Parser};
use std::ffi::OsString;
use std::path::PathBuf;

/// Test, stress-test and submit competitive-programming solutions
#[derive(Parser)]
#[command(name = "judge", version)]
#[command(
    after_help = "Exit status: 0 if all passed, 1 if a solution failed, 2 if there was another error."
)]
pub enum Cli {
    /// List the problems, with their judges, limits and sample counts
    List(list::Args),
    /// Build solutions with optimisation, and test them on their samples
    #[command(visible_alias = "t")]
    Test(Box<test::Args>),
    /// Build a solution, and run it on a file or on what you type
    #[command(visible_alias = "r")]
    Run(Box<run::Args>),
    /// Make one file to submit (a bundle), test it on the samples, and print it
    Bundle(Box<bundle::Args>),
    /// Make a bundle, test it on the samples, and send it to the online judge
    Submit(Box<submit::Args>),
    /// Score a heuristic solution on many inputs, keep the run, and compare runs
    Score(Box<score::Args>),
    /// Print a random input for a problem
    Gen(generate::Args),
    /// Compare a solution with a brute force on random inputs, to find a small failing case
    #[command(visible_alias = "s")]
    Stress(Box<stress::Args>),
    /// Draw a case step by step, with the drawing code in the problem's kit.rs
    Replay(replay::Args),
    /// Add a problem, by name, from its URL or from the browser
    New(new::Args),
    /// Download a problem's full tests from Aizu or Library Checker
    Fetch(fetch::Args),
    /// Judge every Library Checker and Aizu problem on its full tests, unless it has passed them already
    Verify(verify::Args),
    /// Add a case of your own to a problem, typed or pasted
    Add(add::Args),
    /// Create a project, with a copy of the support library
    Init(init::Args),
    /// Before a contest, build everything that its commands will need
    Prepare(prepare::Args),
    /// Update the project's copy of the support library
    Upgrade(upgrade::Args),
    /// Print the tab-completion script for a shell
    #[command(
        after_help = "Example:\n  judge completions bash > ~/.local/share/bash-completion/completions/judge"
    )]
    Completions { shell: clap_complete::Shell },
    #[command(hide = true)]
    HoldClipboard,
    #[command(hide = true)]
    AwaitTester {
        folder: PathBuf,
        tester: Vec<OsString>,
    },
    #[command(hide = true)]
    Supervise { folder: PathBuf },
}

impl Cli {
    pub fn run(self) -> Result<Status> {
        let runner = || Runner::new(progress::Terminal);
        match self {
            Self::List(args) => list::run(&args),
            Self::Test(args) => test::run(&args, &runner()?),
            Self::Run(args) => run::run(&args, &runner()?),
            Self::Bundle(args) => bundle::run(&args, &runner()?),
            Self::Submit(args) => submit::run(&args, &runner()?),
            Self::HoldClipboard => submit::hold_clipboard(),
            Self::Score(args) => score::run(&args, &runner()?),
            Self::AwaitTester { folder, tester } => {
                std::process::exit(await_tester(&folder, &tester)?)
            }
            Self::Supervise { folder } => Ok(if supervise(&runner()?, &folder)? {
                Status::Passed
            } else {
                Status::Failed
            }),
            Self::Fetch(args) => fetch::run(&args, &runner()?),
            Self::Verify(args) => verify::run(&args, &runner()?),
            Self::Gen(args) => generate::run(&args, &runner()?),
            Self::Stress(args) => stress::run(&args, &runner()?),
            Self::Replay(args) => replay::run(&args, &runner()?),
            Self::New(args) => new::run(&args, &runner()?),
            Self::Add(args) => add::run(&args, &runner()?),
            Self::Init(args) => init::run(&args, &runner()?),
            Self::Prepare(args) => prepare::run(&args, &runner()?),
            Self::Upgrade(args) => upgrade::run(&args, &runner()?),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "judge", &mut script);
                console::emit(script)?;
                Ok(Status::Passed)
            }
        }
    }
}
