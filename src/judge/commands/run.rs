//! `judge run`

use super::flags::{BuildFlags, TermFlags};
use crate::build::{Build, Builder};
use crate::cases::Case;
use crate::commands::naming::problem_meant;
use crate::judging::{AttachedRun, Rules, Status, Trial, run_attached};
use crate::process::escape::printable;
use crate::process::{Exit, Program, Runner};
use crate::project::{Problem, Project};
use crate::settings::terms::Terms;
use crate::ui::{console, preview, terminal};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(
    after_help = "Without an interactor, the output is not checked, and only the stack size is limited.\n\n\
    Examples:\n  \
    judge run abc348-a big.in      run the solution on a file\n  \
    judge run big.in               the same, for the problem that you saved last\n  \
    judge run a --debug            type the input, or the judge's replies if it is interactive"
)]
#[command(mut_args = adapt_shared_flag)]
pub struct Args {
    /// The problem's name, path or letter, or the start of its name [default: the problem in this
    /// folder, or the one saved last]
    problem: Option<String>,
    /// The input file; in an interactive problem, the interactor reads it [default: what you type]
    file: Option<PathBuf>,
    #[command(flatten)]
    build: BuildFlags,
    #[command(flatten)]
    terms: TermFlags,
}

/// Fits the help of a flag from [`TermFlags`] to `run`, which never compares an output with an
/// answer. The flags for comparing are still accepted, but hidden.
fn adapt_shared_flag(flag: clap::Arg) -> clap::Arg {
    match flag.get_id().as_str() {
        "compare" | "any_order" | "error" | "ignore_case" => flag.hide(true),
        "mle" => flag
            .help("Stack size in MiB; with an interactor, also the memory limit [default: 256]")
            .help_heading("Limits (these override problem.toml)"),
        "tle" | "ole" | "checker" | "interactor" | "protocol" => {
            flag.help_heading("Only with an interactor (these override problem.toml)")
        }
        _ => flag,
    }
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let project = Project::find()?;
    let (problem, file) = args.problem_and_file(&project)?;
    let terms = args.terms.terms().over(problem.terms()?);
    ensure!(
        file.is_some() || args.terms.terms().interactor.is_none(),
        "--interactor needs an input file; name one, such as: judge run PROBLEM case.in --interactor CMD"
    );
    let mut builder = Builder::new(runner, Some(&project), args.build.features.features())
        .with_inspector(crate::bundle::inspect);
    let solution = match builder.solution(Some(problem), None, args.build.profile())? {
        Build::Ready(solution) => solution,
        Build::Failed(errors) => return Ok(conclude(&Trial::of_compile_error(errors))),
    };
    let Some(file) = file.as_ref().filter(|_| terms.interactor.is_some()) else {
        if terms.is_interactive || terms.interactor.is_some() {
            console::info(
                "you play the judge: type its replies. To use the interactor instead, give an input file",
            );
        }
        return attached(runner, &solution, file, &terms);
    };

    let case = Case::of_file(file)?;
    let trial = Rules::new(&terms, &mut builder, Some(problem))?.apply(runner, &solution, &case)?;
    for line in trial
        .dialogue
        .as_ref()
        .expect("there is an interactor")
        .lines()?
    {
        console::show(&format!("{}\n", printable(line?.trim_ascii_end())))?;
    }
    if trial.stderr.size() > 0 && !trial.outcome.quotes_stderr {
        console::info(trial.stderr.text()?);
    }
    Ok(conclude(&trial))
}

impl Args {
    /// Tells the problem from the input file. A single argument that names a file other than a
    /// source is the input. If that file belongs to a problem, that problem is run.
    fn problem_and_file<'a>(&self, project: &'a Project) -> Result<(Problem<'a>, Option<PathBuf>)> {
        let word = self.problem.as_deref();
        let is_input = |word: &&str| {
            let is_problem = project
                .all_candidates()
                .iter()
                .any(|problem| problem.name() == *word)
                || [".rs", ".toml"].iter().any(|end| word.ends_with(end));
            self.file.is_none() && Path::new(word).is_file() && !is_problem
        };
        Ok(match word.filter(is_input) {
            Some(file) => {
                let owner = word.filter(|word| project.select(word).is_ok());
                let problem = problem_meant(project, owner)?;
                owner.inspect(|_| {
                    console::info(format!(
                        "using {}, because the file belongs to it",
                        problem.label()
                    ))
                });
                (problem, Some(file.into()))
            }
            None => (problem_meant(project, word)?, self.file.clone()),
        })
    }
}

fn attached(
    runner: &Runner,
    solution: &Program,
    file: Option<PathBuf>,
    terms: &Terms,
) -> Result<Status> {
    let AttachedRun {
        exit,
        usage,
        output_file,
    } = run_attached(runner, solution, file, terms)?;
    if let Some(output) = output_file {
        console::emit_from(output.open()?)?;
    }
    let has_failed = exit != Exit::Status(0);
    if has_failed {
        console::info(format!("the program failed: {exit}"));
    }
    console::info(terminal::usage(usage));
    Ok(if has_failed {
        Status::Failed
    } else {
        Status::Passed
    })
}

fn conclude(trial: &Trial) -> Status {
    let outcome = &trial.outcome;
    let usage = outcome.usage.map(terminal::usage).unwrap_or_default();
    console::info(format!(
        "{}\n{}{usage}",
        outcome.verdict,
        preview::indented(&outcome.detail)
    ));
    if outcome.passed() {
        Status::Passed
    } else {
        Status::Failed
    }
}
