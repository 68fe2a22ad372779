//! `judge score`

use super::flags::{CommandLine, FeatureFlags, parse_jobs, warn_if_crowded};
use super::naming::{own_name, problem_meant};
use crate::cases::Case;
use crate::files;
use crate::judging::{Report, Request, Status};
use crate::process::Runner;
use crate::process::escape::shell_command;
use crate::project::protection::ensure_replaceable;
use crate::project::{Problem, Project};
use crate::scoring::{Bests, Run, RunComparison, RunStore, ScoreRequest, objective_of};
use crate::settings::quantities::{Mebibytes, Seconds};
use crate::settings::terms::Terms;
use crate::ui::scores::page::ScorePage;
use crate::ui::test_run::Presenter;
use crate::ui::{console, scores as view, terminal};
use anyhow::{Result, ensure};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

/// The other failures of a run are only counted.
const MOST_FAILURES_SHOWN: usize = 3;

#[derive(clap::Args)]
#[command(
    after_help = "The problem's settings need objective = \"max\" or \"min\". The contest's tools/ is found by itself.\n\n\
    Examples:\n  \
    judge score h -m \"slower cooling\"    score all inputs, and keep the run with a note\n  \
    judge score h --diff 3 7 --by 1      is run 7 better than run 3, and on which sizes?\n  \
    judge submit h --run 7               submit the source of run 7"
)]
pub struct Args {
    /// The problem's name, path or letter, or the start of its name [default: the problem in this
    /// folder, or the one saved last]
    problem: Option<String>,
    #[command(flatten)]
    running: RunFlags,
    /// List the kept runs, and run nothing
    #[arg(long, conflicts_with_all = ["RunFlags", "diff"], help_heading = "Kept runs")]
    history: bool,
    /// Compare run B with run A input by input, and run nothing
    #[arg(long, num_args = 2, value_names = ["A", "B"], action = clap::ArgAction::Set)]
    #[arg(conflicts_with = "RunFlags", help_heading = "Kept runs")]
    diff: Option<Vec<u32>>,
    /// With --diff, group the inputs by the Nth number on their first line
    #[arg(long, value_name = "N", requires = "diff", help_heading = "Kept runs")]
    by: Option<NonZeroUsize>,
    /// Also write a page with the history, and the newest run or those of --diff
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    html: Option<PathBuf>,
    /// Print JSON, and nothing else, on stdout
    #[arg(long, help_heading = "Reports")]
    json: bool,
    #[command(flatten)]
    features: FeatureFlags,
}

#[derive(clap::Args)]
struct RunFlags {
    /// A note to keep with the run
    #[arg(short, long, value_name = "NOTE", allow_hyphen_values = true)]
    message: Option<String>,
    /// Run the first N inputs; the tools' `gen` makes those that are missing [default: all]
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<NonZeroUsize>,
    /// Take the inputs from DIR
    #[arg(short, long, value_name = "DIR")]
    directory: Option<PathBuf>,
    /// Run only this input, show all of it, and keep nothing; repeat the flag for more
    #[arg(long, value_name = "NAME", conflicts_with = "message")]
    case: Vec<String>,
    /// Run N inputs at a time; 0 means one for each core
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = parse_jobs)]
    jobs: NonZeroUsize,
    /// Time limit [default: from problem.toml, or 2]
    #[arg(short, long, value_name = "SECONDS")]
    tle: Option<Seconds>,
    /// Memory limit, in MiB [default: from problem.toml, or 256]
    #[arg(long, value_name = "MB")]
    mle: Option<Mebibytes>,
    /// Keep nothing of this run
    #[arg(long, conflicts_with = "message")]
    no_save: bool,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let project = Project::find()?;
    let problem = problem_meant(&project, args.problem.as_deref())?;
    let objective = objective_of(problem)?;
    if let Some(path) = &args.html {
        let inputs = || {
            problem
                .scored_inputs()
                .unwrap_or_default()
                .files()
                .collect::<Vec<PathBuf>>()
        };
        ensure_replaceable(path, "html", Some(&project), inputs)?;
    }
    let mut report = Report::default();
    let is_running = !args.history && args.diff.is_none();
    let new_run = if is_running {
        args.score(runner, &project, problem, &mut report)
    } else {
        None
    };

    let store = RunStore::of(problem);
    let mut runs = store.runs(runner);
    let has_new_run = new_run.is_some();
    if let Some(run) = new_run {
        if run.number.is_some() {
            store.trim(&runs);
        }
        // Another run may have been kept since, and this one must come last.
        runs.retain(|kept| kept.number != run.number);
        runs.push(run);
    }
    let bests = Bests::of(objective, &runs);
    let folder = args
        .html
        .as_deref()
        .map(folder_of)
        .transpose()?
        .unwrap_or_default();
    let page = ScorePage {
        problem: &problem.label(),
        store: &store,
        runs: &runs,
        bests: &bests,
        folder: &folder,
    };
    if let Some(&[first, second]) = args.diff.as_deref() {
        args.compare(&store.run(first)?, &store.run(second)?, &page)?;
        return Ok(Status::Passed);
    }
    if args.history {
        ensure!(
            args.json || !runs.is_empty(),
            "{} has no runs yet; make one with `judge score`",
            problem.label()
        );
        args.print(
            view::json::history(&runs, &bests),
            view::history(&runs, &bests),
        )?;
    } else {
        let run = runs.last().filter(|_| has_new_run);
        let text = run.map_or_else(|| unfinished(&report), |run| view::summary(run, &bests));
        args.print(view::json::run(&report, run, &bests), text)?;
    }
    args.write_page(|| page.with_newest_run())?;
    Ok(report.status())
}

impl Args {
    /// Runs the inputs, and adds their results and any fault to `report`.
    fn score(
        &self,
        runner: &Runner,
        project: &Project,
        problem: Problem,
        report: &mut Report,
    ) -> Option<Run> {
        let flags = &self.running;
        warn_if_crowded(flags.jobs);
        let request = ScoreRequest {
            project,
            problem,
            request: Request {
                folder: flags.directory.clone(),
                case_names: flags.case.clone(),
                terms: Terms {
                    time: flags.tle,
                    memory: flags.mle,
                    ..Terms::default()
                },
            },
            count: flags.count,
            jobs: flags.jobs,
            features: self.features.features(),
            note: flags.message.clone().unwrap_or_default(),
            is_kept: !flags.no_save && flags.case.is_empty(),
        };
        let has_named_cases = !flags.case.is_empty();
        let mut presenter = Presenter {
            runner,
            project: Some(project),
            report,
            repeat_command: &|_, case| self.repeat_command(problem, case),
            is_silent: self.json,
            most_failures_shown: (!has_named_cases).then_some(MOST_FAILURES_SHOWN),
            shows_all: has_named_cases,
            shows_debugging: false,
            shows_whole_texts: has_named_cases,
            shortens_unstarted: false,
            own_name: own_name(),
            bar: None,
        };
        let scored = project.remember_tested(&[problem]).and_then(|()| {
            request.run(runner, move |event| presenter.present(Some(problem), event))
        });
        scored.unwrap_or_else(|error| {
            report.add_fault(runner, Some(problem), error);
            None
        })
    }

    fn compare(&self, first: &Run, second: &Run, page: &ScorePage) -> Result<()> {
        let comparison = RunComparison::new(first, second, page.bests)?;
        let groups = self
            .by
            .map(|position| comparison.groups(position))
            .transpose()?
            .unwrap_or_default();
        self.print(
            view::json::comparison(&comparison, &groups),
            view::comparison(&comparison, &groups),
        )?;
        self.write_page(|| page.with_comparison(&comparison, &groups))
    }

    fn print(&self, json: serde_json::Value, text: String) -> Result<()> {
        if self.json {
            console::emit(format!("{json:#}\n"))
        } else {
            console::show(&text)
        }
    }

    fn write_page(&self, page: impl FnOnce() -> String) -> Result<()> {
        self.html
            .as_ref()
            .map_or(Ok(()), |path| files::write(path, page()))
    }

    fn repeat_command(&self, problem: Problem, case: Option<&Case>) -> String {
        let flags = &self.running;
        let mut words = CommandLine::of("score", Some(problem.label()));
        words.flag(
            "-d",
            flags.directory.as_ref().map(|folder| folder.display()),
        );
        words
            .flag("--case", case.map(|case| &case.name))
            .flag("-t", flags.tle)
            .flag("--mle", flags.mle);
        self.features.repeat(&mut words);
        shell_command(words.0)
    }
}

/// The last line of a run that was not completed, and so was not kept.
fn unfinished(report: &Report) -> String {
    if report.has_counts() {
        terminal::summary(report)
    } else {
        String::new()
    }
}

fn folder_of(file: &Path) -> Result<PathBuf> {
    Ok(std::path::absolute(file)?.with_file_name(""))
}
