//! `judge add`

use crate::commands::naming::{own_name, problem_meant};
use crate::files;
use crate::judging::Status;
use crate::process::Runner;
use crate::process::escape::{printable, shell_command};
use crate::project::{Project, failed_tests};
use crate::scaffold::additions::add_case;
use crate::ui::console;
use anyhow::{Context, Result};
use std::io::IsTerminal;

const END_OF_INPUT: &str = if cfg!(windows) {
    "Ctrl-Z and Enter"
} else {
    "Ctrl-D"
};

#[derive(clap::Args)]
#[command(
    after_help = "The input is read from stdin. On a terminal, you are then asked for the answer.\n\n\
    Examples:\n  \
    judge add                              type or paste a case for the problem saved last\n  \
    echo 1 2 | judge add a --answer 3      give the input and the answer in one command\n  \
    judge add a --failed                   keep the one test that has just failed"
)]
pub struct Args {
    /// The problem's name, path or letter, or the start of its name [default: the problem in this
    /// folder, or the one saved last]
    problem: Option<String>,
    /// The expected output
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Option<String>,
    /// Add the one test that `judge test` found to fail in CASE [default: the case that failed last]
    #[arg(long, value_name = "CASE")]
    failed: Option<Option<String>>,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let project = Project::find()?;
    let problem = problem_meant(&project, args.problem.as_deref())?;
    // An interactor needs no answer.
    let terms = problem.terms()?;
    let needs_answer = terms.interactor.is_none() && !terms.is_interactive;
    let (input, mut answer) = match &args.failed {
        Some(case) => failed_tests::load(&project, problem, case.as_deref())?,
        None => {
            let input = read(runner, "type or paste the input")?.context(
                "the input is empty, so no case was added; give it on stdin, such as: echo 1 2 | judge add",
            )?;
            (input, None)
        }
    };
    if let Some(given) = &args.answer {
        answer = Some(given.clone().into_bytes());
    } else if answer.is_none() && needs_answer && std::io::stdin().is_terminal() {
        answer = read(
            runner,
            "type or paste the answer (leave it empty if you do not know it)",
        )?;
    }
    let lack = if needs_answer && answer.is_none() {
        ", with no answer"
    } else {
        ""
    };
    let path = add_case(problem, input, answer)?;
    let name = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let test = shell_command([
        own_name(),
        "test".into(),
        problem.label(),
        "--case".into(),
        name,
    ]);

    console::show(&format!(
        "added {}{lack}. To run it: {test}\n",
        printable(files::shown(&path))
    ))?;
    Ok(Status::Passed)
}

/// Reads all of stdin, after a `prompt` if that is a terminal. Returns `None` if the text is blank.
fn read(runner: &Runner, prompt: &str) -> Result<Option<Vec<u8>>> {
    if std::io::stdin().is_terminal() {
        console::info(format!("{prompt}, then press {END_OF_INPUT}:"));
    }
    let text = runner.read_stdin()?;
    Ok(Some(text).filter(|text| !text.trim_ascii().is_empty()))
}
