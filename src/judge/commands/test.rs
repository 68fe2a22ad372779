//! `judge test`

use super::flags::{BuildFlags, CommandLine, TermFlags, parse_jobs, project_for, warn_if_crowded};
use super::naming::{own_name, problem_meant, problems_named};
use crate::build::Builder;
use crate::build::watching::Watcher;
use crate::bundle::size_forecast;
use crate::cases::Case;
use crate::description::on_one_line;
use crate::judging::{Event, Examination, History, Report, Request, Status, choose};
use crate::process::escape::shell_command;
use crate::process::{Program, Runner};
use crate::project::selection::saved_last;
use crate::project::{Problem, Project};
use crate::stress::full_size::{self, MaxOptions};
use crate::ui::test_run::Presenter;
use crate::ui::{console, json, junit, terminal};
use crate::{cases, files};
use anyhow::Result;
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    judge test abc348-a --watch          test one problem again on each save\n  \
    judge test abc348-d --max            look for a TLE or an overflow on the largest inputs\n  \
    judge test -c sol.cpp -d tests/      test any program on any folder of cases")]
pub struct Args {
    /// A problem's name, path or letter, the start of its name, or a contest [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Take the cases from DIR and its subfolders; DIR may be a Kattis or Polygon package
    #[arg(short, long, value_name = "DIR")]
    directory: Option<PathBuf>,
    /// Test this command or source file instead; no shell is used, so `|` and `>` do not work
    #[arg(short, long, value_name = "CMD")]
    command: Option<Program>,
    /// Run only this case and show all of it; `1` finds `sample-1`. Repeat the flag for more cases
    #[arg(long, value_name = "NAME")]
    case: Vec<String>,
    /// Run N cases at a time; 0 means one for each core
    #[arg(short, long, value_name = "N", default_value = "1", value_parser = parse_jobs)]
    jobs: NonZeroUsize,
    /// Test again whenever a source, a case or a setting is saved, until Ctrl-C
    #[arg(short, long)]
    watch: bool,
    /// Generate the largest inputs and run those instead; the answers are not checked
    #[arg(long, conflicts_with = "directory", help_heading = "At full size")]
    max: bool,
    /// Describe the input, such as 'n: 1..=2e5; a: [0..=1e9; n]' [default: `input` in problem.toml]
    #[arg(
        long,
        value_name = "TEXT",
        requires = "max",
        help_heading = "At full size"
    )]
    #[arg(allow_hyphen_values = true)]
    input: Option<String>,
    /// With --max, go on after a TLE
    #[arg(long, requires = "max", help_heading = "At full size")]
    keep_going: bool,
    /// Also show the input, the output and stderr of the cases that pass
    #[arg(short, long, help_heading = "Reports")]
    verbose: bool,
    /// Print JSON, and nothing else, on stdout
    #[arg(long, help_heading = "Reports")]
    json: bool,
    /// Also write JUnit XML to FILE
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    build: BuildFlags,
    #[command(flatten)]
    terms: TermFlags,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    warn_if_crowded(args.jobs);
    let (mut project, mut history) = (args.project(), History::default());
    args.protect_files(&project, &history)?;
    if !args.watch {
        return args.round(runner, &project, &mut history, &[]);
    }
    let mut watcher = Watcher::new(args.directory.as_deref())?;
    // A project must exist at the start. If it breaks later, the error is shown and watching goes
    // on.
    project = Ok(project?);
    let mut saved = Vec::new();
    loop {
        watcher.cover(project.as_ref().ok().and_then(Option::as_ref))?;
        let status = args.round(runner, &project, &mut history, &saved)?;
        watcher.follow(history.files_read().chain(&args.files_named()))?;
        console::info("watching for changes; Ctrl-C stops");
        match watcher.next_saves(runner) {
            Some(files) => saved = files,
            None => return Ok(status),
        }
        project = args.project();
    }
}

impl Args {
    fn stands_alone(&self) -> bool {
        let has_cases = self.directory.is_some() || self.input.is_some();
        self.command.is_some() && has_cases && self.problems.is_empty()
    }

    fn programs(&self) -> impl Iterator<Item = &Program> {
        self.command.iter().chain(self.terms.programs())
    }

    fn project(&self) -> Result<Option<Project>> {
        if self.stands_alone() {
            project_for(self.programs())
        } else {
            Project::find().map(Some)
        }
    }

    fn selections<'a>(&self, project: &'a Project) -> Result<Vec<Vec<Problem<'a>>>> {
        self.problems
            .iter()
            .map(|word| Ok(problems_named(project, word)?.problems))
            .collect()
    }

    fn files_named(&self) -> Vec<PathBuf> {
        self.programs().flat_map(Program::files_named).collect()
    }

    /// Refuses a JUnit file that would replace anything that is known to be in use so far.
    fn protect_files(&self, project: &Result<Option<Project>>, history: &History) -> Result<()> {
        let Some(path) = &self.junit else {
            return Ok(());
        };
        let in_use = || {
            let cases = self
                .directory
                .iter()
                .flat_map(|folder| cases::files_in(folder));
            cases
                .chain(self.files_named())
                .chain(history.files_read().cloned())
        };
        crate::project::protection::ensure_replaceable(
            path,
            "xml",
            project.as_ref().ok().and_then(Option::as_ref),
            in_use,
        )
    }

    /// Tests once, and writes the reports. While watching, `saved` has the files that changed.
    fn round(
        &self,
        runner: &Runner,
        project: &Result<Option<Project>>,
        history: &mut History,
        saved: &[PathBuf],
    ) -> Result<Status> {
        let examined = match project {
            Ok(project) => self.examine(runner, project.as_ref(), history, saved),
            Err(error) => {
                // The project cannot be read, so earlier results may be out of date.
                history.report = Report::default();
                Err(anyhow::anyhow!("{error:#}"))
            }
        };
        if let Err(error) = examined {
            history.report.add_fault(runner, None, error);
        }
        let report = &history.report;
        if self.json {
            console::emit(json::render(report))?;
        } else if report.has_counts() {
            console::show(&terminal::summary(report))?;
        }
        if let Some(path) = &self.junit {
            self.protect_files(project, history)?;
            files::write(path, junit::render(report)?)?;
        }
        Ok(report.status())
    }

    fn examine(
        &self,
        runner: &Runner,
        project: Option<&Project>,
        history: &mut History,
        saved: &[PathBuf],
    ) -> Result<()> {
        let request = Request {
            folder: self.directory.clone(),
            case_names: self.case.clone(),
            terms: self.terms.terms(),
        };
        let mut report = Report::default();
        let chosen = match project.filter(|_| !self.stands_alone()) {
            Some(project) if self.max && self.problems.is_empty() => {
                problem_meant(project, None).map(|problem| vec![problem])
            }
            Some(project) => self.selections(project).and_then(|selections| {
                choose(
                    runner,
                    project,
                    &self.problems,
                    selections,
                    &request,
                    &mut report,
                )
            }),
            None => Ok(Vec::new()),
        };
        let problems =
            history.begin_round(runner, report, chosen.as_deref().unwrap_or_default(), saved);
        let chosen = chosen?;
        let is_one_of_several = chosen.len() > 1;
        if chosen.is_empty() && !self.stands_alone() {
            return Ok(());
        }
        if let Some(project) = project.filter(|_| self.command.is_none()) {
            project.remember_tested(&problems)?;
        }
        let (command, profile) = (self.command.as_ref(), self.build.profile());
        let examination = Examination {
            problems,
            command,
            request,
            profile,
            jobs: self.jobs,
        };
        let mut builder = Builder::new(runner, project, self.build.features.features())
            .with_inspector(crate::bundle::inspect);
        let mut presenter = Presenter {
            runner,
            project,
            report: &mut history.report,
            repeat_command: &|problem, case| self.repeat_command(problem, case),
            is_silent: self.json,
            most_failures_shown: None,
            shows_all: self.verbose || !self.case.is_empty(),
            shows_debugging: self.build.debug,
            shows_whole_texts: !self.case.is_empty() && !self.max,
            shortens_unstarted: is_one_of_several && self.command.is_none() && !self.verbose,
            own_name: own_name(),
            bar: None,
        };
        let tell = move |problem: Option<Problem>, event: Event| presenter.present(problem, event);
        let ended = if self.max {
            let options = MaxOptions {
                description: self.input.as_deref(),
                keeps_going: self.keep_going,
            };
            full_size::run(&examination, options, &mut builder, tell)
        } else {
            examination.run(&mut builder, tell)
        };
        history.end_round(builder.into_files_read());
        ended?;
        self.suggest_dropping_unsolved(&examination.problems, &history.report);
        if let Some(project) = project.filter(|_| self.command.is_none() && !self.max)
            && let Some(problem) = saved_last(&examination.problems)
        {
            let has_passed = history.report.has_passed(problem);
            size_forecast::warn_if_too_long(
                runner,
                project,
                problem,
                self.build.features.features(),
                has_passed,
            );
        }
        Ok(())
    }

    fn suggest_dropping_unsolved(&self, problems: &[Problem], report: &Report) {
        let is_whole_test = self.command.is_none() && self.case.is_empty() && !self.max;
        if let [problem] = problems
            && is_whole_test
            && matches!(report.status(), Status::Passed)
            && problem.settings().is_ok_and(|settings| settings.unsolved)
        {
            let (name, file) = (problem.label(), files::shown(&problem.settings_file()));
            console::note(format!(
                "{name} passes; remove `unsolved = true` from {file}"
            ));
        }
    }

    fn repeat_command(&self, problem: Option<Problem>, case: Option<&Case>) -> String {
        let mut words = CommandLine::of("test", problem.map(|problem| problem.label()));
        words
            .switch("--max", self.max)
            .flag("--input", self.input.as_deref().map(on_one_line));
        words.flag("-d", self.directory.as_ref().map(|folder| folder.display()));
        words
            .program("-c", &self.command)
            .flag("--case", case.map(|case| &case.name));
        self.terms.repeat(&mut words);
        self.build.repeat(&mut words);
        shell_command(words.0)
    }
}
