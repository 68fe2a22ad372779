//! The command line. Each subcommand has a file with its arguments and its `run`.

mod add;
mod bundle;
mod fetch;
mod flags;
mod generate;
mod init;
mod inputs;
mod list;
mod new;
mod replay;
mod run;
mod stress;
mod submit;
mod test;
mod upgrade;

use crate::judging::Status;
use crate::process::Runner;
use crate::project::selection::Selection;
use crate::project::{Problem, Project};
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

/// The problems that `word` means. If it left a choice to us, this says what we chose.
fn problems_named<'a>(project: &'a Project, word: &str) -> Result<Selection<'a>> {
    let selection = project.select(word).inspect_err(|_| {
        project.unreadable.values().for_each(|it| console::note(format!("warning: {it}")));
    })?;
    selection.note.iter().for_each(console::note);
    Ok(selection)
}

fn problem_named<'a>(project: &'a Project, word: &str) -> Result<Problem<'a>> {
    problems_named(project, word)?.single(word)
}

/// With no `word`, the problem that the person is working on. This says which that is.
fn problem_meant<'a>(project: &'a Project, word: Option<&str>) -> Result<Problem<'a>> {
    let Some(word) = word else {
        let selection = project.select_current()?;
        selection.note.iter().for_each(console::note);
        return selection.single("");
    };
    problem_named(project, word)
}

/// This program as it was started, so that a printed command works whether or not it is installed.
fn own_name() -> String {
    std::env::args_os().next().map_or("judge".into(), |name| name.to_string_lossy().into_owned())
}
