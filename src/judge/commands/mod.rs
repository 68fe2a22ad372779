//! The command line. Each subcommand has a file with its arguments and its `run`.

mod add;
mod bundle;
mod fetch;
mod flags;
mod generate;
mod init;
mod list;
mod naming;
mod new;
mod replay;
mod run;
mod stress;
mod submit;
mod test;
mod upgrade;

use crate::judging::Status;
use crate::process::Runner;
use crate::ui::{console, progress};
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
    /// Build a problem, and run it on a file or on what you type
    Run(Box<run::Args>),
    /// Print a problem as one file to submit, proven on its samples
    Bundle(Box<bundle::Args>),
    /// Bundle a problem, prove it, and send it to its judge
    Submit(Box<submit::Args>),
    /// Print an input from a problem's description or its kit
    Gen(generate::Args),
    /// Race a solution against a brute force, and shrink the first case that fails
    Stress(Box<stress::Args>),
    /// Draw a case, one frame a step
    Replay(replay::Args),
    /// Add a problem, by name, from its URL or from the browser
    New(new::Args),
    /// Download a problem's full tests from Aizu
    Fetch(fetch::Args),
    /// Add a case of your own to a problem, typed or pasted
    Add(add::Args),
    /// Start a project that holds the support library
    Init(init::Args),
    /// Bring the project's copy of the support library up to date
    Upgrade(upgrade::Args),
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  judge completions bash > ~/.local/share/bash-completion/completions/judge"
    )]
    Completions { shell: clap_complete::Shell },
    #[command(hide = true)]
    HoldClipboard,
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
            Self::Fetch(args) => fetch::run(&args, &runner()?),
            Self::Gen(args) => generate::run(&args, &runner()?),
            Self::Stress(args) => stress::run(&args, &runner()?),
            Self::Replay(args) => replay::run(&args, &runner()?),
            Self::New(args) => new::run(&args, &runner()?),
            Self::Add(args) => add::run(&args, &runner()?),
            Self::Init(args) => init::run(&args, &runner()?),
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
