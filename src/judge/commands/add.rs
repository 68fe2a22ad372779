//! `judge add`

use crate::commands::naming::{own_name, problem_meant};
use crate::files;
use crate::judging::Status;
use crate::process::Runner;
use crate::process::escape::{printable, shell_command};
use crate::project::Project;
use crate::scaffold::additions::add_case;
use crate::ui::console;
use anyhow::{Result, ensure};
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
    echo 1 2 | judge add a --answer 3      give the input and the answer in one command"
)]
pub struct Args {
    /// The problem's name, path or letter, or the start of its name [default: the problem in this
    /// folder, or the one saved last]
    problem: Option<String>,
    /// The expected output
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Option<String>,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let project = Project::find()?;
    let problem = problem_meant(&project, args.problem.as_deref())?;
    let is_typed = std::io::stdin().is_terminal();
    let read = |what: &str| {
        if is_typed {
            console::info(format!("{what}, then press {END_OF_INPUT}:"));
        }
        let text = runner.read_stdin()?;
        anyhow::Ok(Some(text).filter(|text| !text.trim_ascii().is_empty()))
    };
    let input = read("type or paste the input")?;
    ensure!(
        input.is_some(),
        "the input is empty, so no case was added; give it on stdin, such as: echo 1 2 | judge add"
    );
    let answer = match &args.answer {
        None if is_typed => {
            read("type or paste the answer (leave it empty if you do not know it)")?
        }
        given => given.clone().map(String::into_bytes),
    };
    let has_answer = answer.is_some();
    let path = add_case(problem, input.unwrap_or_default(), answer)?;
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
    let lack = if has_answer { "" } else { ", with no answer" };
    console::show(&format!(
        "added {}{lack}. To run it: {test}\n",
        printable(files::shown(&path))
    ))?;
    Ok(Status::Passed)
}
