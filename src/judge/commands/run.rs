//! `judge run`

use super::flags::{BuildFlags, TermFlags};
use crate::build::{Build, Builder};
use crate::cases::Case;
use crate::files;
use crate::judging::{Rules, Stage, Status, Trial};
use crate::process::escape::printable;
use crate::process::{Exit, Program, Runner, temporary_folder};
use crate::project::{Problem, Project};
use crate::settings::terms::Terms;
use crate::ui::{console, preview, terminal};
use anyhow::{Result, ensure};
use judgekit::kit::checking::cases::{plain_name, saved_as};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Only the stack's size is limited, unless there is an interactor.\n\n\
    Examples:\n  \
    judge run abc348-a big.in      run it on a file\n  \
    judge run big.in               the same, for the problem that you saved last\n  \
    judge run a --debug            type the input yourself; or play an interactive problem's judge")]
pub struct Args {
    /// A name, a path, a letter or the start of a name [default: the one you are in, or saved last]
    problem: Option<String>,
    /// The input [default: what you type]. With an interactor, this is the interactor's case
    file: Option<PathBuf>,
    #[command(flatten)]
    build: BuildFlags,
    #[command(flatten)]
    terms: TermFlags,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let project = Project::find()?;
    let (problem, file) = args.problem_and_file(&project)?;
    let terms = args.terms.terms().over(problem.terms()?);
    ensure!(
        file.is_some() || args.terms.terms().interactor.is_none(),
        "name the file that holds the interactor's case"
    );
    let mut builder = Builder::new(runner, Some(&project), args.build.features.features())
        .with_inspector(crate::bundle::inspect);
    let solution = match builder.solution(Some(problem), None, args.build.profile())? {
        Build::Ready(solution) => solution,
        Build::Failed(errors) => return Ok(conclude(&Trial::of_compile_error(errors))),
    };
    let Some(file) = file.as_ref().filter(|_| terms.interactor.is_some()) else {
        if terms.is_interactive || terms.interactor.is_some() {
            console::note(
                "you play the judge: type its replies. Name a case to use the interactor",
            );
        }
        return attached(runner, &solution, file, &terms);
    };

    ensure!(file.is_file(), "cannot read {}", file.display());
    let input = std::path::absolute(file)?;
    let answer = ["ans", "out"]
        .iter()
        .find_map(|extension| saved_as(&plain_name(&input).with_extension(extension)));
    let case = Case::new(String::new(), input, answer.ok_or(String::new()));
    let trial = Rules::new(&terms, &mut builder, Some(problem))?.apply(runner, &solution, &case)?;
    for line in trial.dialogue.as_ref().expect("there is an interactor").lines()? {
        console::show(&format!("{}\n", printable(line?.trim_ascii_end())))?;
    }
    if trial.stderr.size() > 0 && !trial.outcome.quotes_stderr {
        console::note(trial.stderr.text()?);
    }
    Ok(conclude(&trial))
}

impl Args {
    /// A lone file that is no source is the input. It may be one of some problem's own.
    fn problem_and_file<'a>(&self, project: &'a Project) -> Result<(Problem<'a>, Option<PathBuf>)> {
        let word = self.problem.as_deref();
        let is_input = |word: &&str| {
            let is_problem = project.all_candidates().iter().any(|it| it.name() == *word)
                || [".rs", ".toml"].iter().any(|end| word.ends_with(end));
            self.file.is_none() && Path::new(word).is_file() && !is_problem
        };
        Ok(match word.filter(is_input) {
            Some(file) => {
                let owner = word.filter(|word| project.select(word).is_ok());
                let problem = super::problem_meant(project, owner)?;
                owner.inspect(|_| {
                    console::note(format!("using {}, whose file that is", problem.label()))
                });
                (problem, Some(file.into()))
            }
            None => (super::problem_meant(project, word)?, self.file.clone()),
        })
    }
}

/// Runs it on the person's own streams. Files that the problem names stand in for those.
fn attached(
    runner: &Runner,
    solution: &Program,
    file: Option<PathBuf>,
    terms: &Terms,
) -> Result<Status> {
    let scratch = temporary_folder()?;
    let typed = scratch.path().join("typed");
    if let (None, Some(name)) = (&file, &terms.files.input) {
        console::note(format!(
            "what you type, up to the end of the input, becomes {}",
            name.as_str()
        ));
        files::write(&typed, runner.read_stdin()?)?;
    }
    let case = Case::new(String::new(), file.clone().unwrap_or(typed), Err(String::new()));
    let stage = Stage::new(&terms.files, &case)?;
    let stdin = stage.stdin().filter(|_| file.is_some());
    let (exit, usage) = runner.attach(&stage.program(solution)?, stdin, terms.limits())?;
    if let Some(output) = stage.output_file()? {
        console::emit_from(output.open()?)?;
    }
    let has_failed = exit != Exit::Status(0);
    if has_failed {
        console::note(format!("the program failed: {exit}"));
    }
    console::note(terminal::usage(usage));
    Ok(if has_failed { Status::Failed } else { Status::Passed })
}

fn conclude(trial: &Trial) -> Status {
    let outcome = &trial.outcome;
    let usage = outcome.usage.map(terminal::usage).unwrap_or_default();
    console::note(format!("{}\n{}{usage}", outcome.verdict, preview::indented(&outcome.detail)));
    if outcome.passed() { Status::Passed } else { Status::Failed }
}
