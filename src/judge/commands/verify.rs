//! `judge verify`

use super::flags::{CommandLine, FeatureFlags, parse_jobs, warn_if_crowded};
use super::naming::{own_name, problems_named};
use crate::build::Profile;
use crate::cases::Case;
use crate::files;
use crate::judging::{Examination, Report, Request, Skip, Status};
use crate::process::Runner;
use crate::process::escape::shell_command;
use crate::project::protection::ensure_replaceable;
use crate::project::{Problem, Project};
use crate::settings::quantities::{Mebibytes, Seconds};
use crate::settings::terms::Terms;
use crate::ui::test_run::Presenter;
use crate::ui::{console, json, junit, verification as view};
use crate::verification::{Progress, Shard, Standing, Verification, choose};
use anyhow::Result;
use std::num::NonZeroUsize;
use std::path::PathBuf;

const UNCHANGED: &str = "the same program has passed the same tests";

#[derive(clap::Args)]
#[command(
    after_help = "A problem is verified if its `url` is on Library Checker or Aizu, or if it has a comment such as\n  \
    // verification-helper: PROBLEM https://judge.yosupo.jp/problem/aplusb\n\n\
    Examples:\n  \
    judge verify --markdown VERIFIED.md\n  \
    judge verify --shard 2/4 --junit verify.xml"
)]
pub struct Args {
    /// A problem's name or path, or a folder of problems [default: all in the workspace]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Also run the problems that have passed before
    #[arg(long)]
    all: bool,
    /// Take only one part of the problems, such as 2/4
    #[arg(long, value_name = "PART/PARTS")]
    shard: Option<Shard>,
    /// Run N cases at a time; 0 means one for each core
    #[arg(short, long, value_name = "N", default_value = "1", value_parser = parse_jobs)]
    jobs: NonZeroUsize,
    /// Time limit [default: each problem's own]
    #[arg(short, long, value_name = "SECONDS")]
    tle: Option<Seconds>,
    /// Memory limit, in MiB [default: each problem's own]
    #[arg(long, value_name = "MB")]
    mle: Option<Mebibytes>,
    /// Print JSON, and nothing else, on stdout
    #[arg(long, help_heading = "Reports")]
    json: bool,
    /// Also write JUnit XML to FILE
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    junit: Option<PathBuf>,
    /// Also write a Markdown table of the results to FILE
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    markdown: Option<PathBuf>,
    #[command(flatten)]
    features: FeatureFlags,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    warn_if_crowded(args.jobs);
    let project = Project::find()?;
    let mut selections = Vec::new();
    for word in &args.problems {
        selections.push(problems_named(&project, word)?.problems);
    }
    let mut report = Report::default();
    let problems = choose(&project, selections, args.shard, &mut report);
    for (path, extension) in [(&args.junit, "xml"), (&args.markdown, "md")] {
        let cases = || {
            problems
                .iter()
                .flat_map(|problem| Vec::from_iter(problem.samples().unwrap_or_default().files()))
        };
        path.iter()
            .try_for_each(|path| ensure_replaceable(path, extension, Some(&project), cases))?;
    }
    if let Some(path) = &args.markdown {
        view::ensure_is_our_table(path)?;
    }
    for sentence in project.unreadable_among(&args.problems) {
        report.add_fault(runner, None, sentence);
    }
    for Skip { problem, reason } in &report.skipped {
        console::warn(format!("skipping {problem}: {reason}"));
    }
    let ignored = report.skipped.len();

    let mut standings = args.verify(runner, &project, problems, &mut report);
    standings.sort_by(|a, b| alphanumeric_sort::compare_str(a.0.label(), b.0.label()));
    if args.json {
        console::emit(json::render(&report))?;
    } else {
        console::show(&view::summary(&standings, ignored))?;
    }
    if let Some(path) = &args.junit {
        files::write(path, junit::render(&report)?)?;
    }
    if let Some(path) = &args.markdown {
        files::write(path, view::markdown(&standings))?;
    }
    Ok(report.status())
}

impl Args {
    /// Verifies the `problems`, shows each result as it comes, and adds it to `report`.
    fn verify<'a>(
        &self,
        runner: &Runner,
        project: &'a Project,
        problems: Vec<Problem<'a>>,
        report: &mut Report,
    ) -> Vec<(Problem<'a>, Standing)> {
        let terms = Terms {
            time: self.tle,
            memory: self.mle,
            ..Terms::default()
        };
        let verification = Verification {
            project,
            examination: Examination {
                problems,
                command: None,
                request: Request {
                    terms,
                    ..Request::default()
                },
                profile: Profile::Release,
                jobs: self.jobs,
            },
            features: self.features.features(),
            ignores_record: self.all,
        };
        let mut presenter = Presenter {
            runner,
            project: Some(project),
            report,
            repeat_command: &|problem, case| self.repeat_command(problem, case),
            is_silent: self.json,
            most_failures_shown: Some(1),
            shows_all: false,
            shows_debugging: false,
            shows_whole_texts: false,
            shortens_unstarted: false,
            own_name: own_name(),
            bar: None,
        };
        let mut standings = Vec::new();
        let ended = verification.run(runner, |problem, progress| {
            let standing = match progress {
                Progress::Step(event) => return presenter.present(Some(problem), event),
                Progress::Done(standing) => standing,
            };
            presenter.bar = None;
            standings.push((problem, standing));
            match standing {
                Standing::Passed(pass) if !self.json => {
                    console::show(&view::passed(problem, pass))?
                }
                Standing::Unchanged(_) => presenter.report.skipped.push(Skip {
                    problem: problem.label(),
                    reason: UNCHANGED,
                }),
                _ => {}
            }
            Ok(())
        });
        if let Err(error) = ended {
            presenter.report.add_fault(runner, None, error);
        }
        standings
    }

    fn repeat_command(&self, problem: Option<Problem>, case: Option<&Case>) -> String {
        let mut words = CommandLine::of("test", problem.map(|problem| problem.label()));
        words
            .flag("--case", case.map(|case| &case.name))
            .flag("-t", self.tle)
            .flag("--mle", self.mle);
        self.features.repeat(&mut words);
        shell_command(words.0)
    }
}
