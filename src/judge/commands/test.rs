//! `judge test`

use super::flags::{BuildFlags, TermFlags, Words, project_for, warn_if_crowded};
use crate::judging::{
    CaseResult, Event, Examination, Fault, Report, Request, Status, Trial, reason_to_skip,
};
use crate::process::escape::shell_command;
use crate::process::{Program, Runner};
use crate::ui::{console, json, junit, progress, terminal};
use crate::workspace::building::Builder;
use crate::workspace::cases::{self, Case};
use crate::workspace::watching::Watcher;
use crate::workspace::{Problem, Project, files};
use anyhow::{Result, ensure};
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    judge test abc348-a --watch          test one problem again on each save\n  \
    judge test -c sol.cpp -d tests/      judge any program on any folder of cases")]
pub struct Args {
    /// Each is a name, a path, a contest, a letter or the start of a name [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Take the cases from DIR, at any depth; it may be a Kattis package
    #[arg(short, long, value_name = "DIR")]
    directory: Option<PathBuf>,
    /// Judge this command or source file; it is split into words, but run without a shell
    #[arg(short, long, value_name = "CMD")]
    command: Option<Program>,
    /// Run and show only the case of this name; it can be repeated
    #[arg(long, value_name = "NAME")]
    case: Vec<String>,
    /// Run N cases at a time
    #[arg(short, long, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// Test again whenever a source, a case or a setting is saved, until Ctrl-C
    #[arg(short, long)]
    watch: bool,
    /// Show the input, the output and stderr of the cases that pass too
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
    let mut project = args.project();
    if let Some(path) = &args.junit {
        let project = project.as_ref().ok().and_then(Option::as_ref);
        files::ensure_replaceable(path, project, args.files_in_use())?;
    }
    if !args.watch {
        return args.round(runner, project, &[]);
    }
    let mut watcher = Watcher::new(
        args.directory.clone(),
        args.programs().flat_map(Program::files_named).collect(),
    )?;
    // A project that breaks later is reported and still watched, but there must be one to begin with.
    project = Ok(project?);
    let mut saved = Vec::new();
    loop {
        if let Ok(Some(project)) = &project {
            watcher.cover(project)?;
        }
        let status = args.round(runner, project, &saved)?;
        console::note("watching for changes; Ctrl-C stops");
        match watcher.next_saves(runner) {
            Some(files) => saved = files,
            None => return Ok(status),
        }
        project = args.project();
    }
}

impl Args {
    fn stands_alone(&self) -> bool {
        self.command.is_some() && self.directory.is_some() && self.problems.is_empty()
    }

    fn programs(&self) -> impl Iterator<Item = &Program> {
        self.command.iter().chain(self.terms.programs())
    }

    fn project(&self) -> Result<Option<Project>> {
        if self.stands_alone() { project_for(self.programs()) } else { Project::find().map(Some) }
    }

    fn files_in_use(&self) -> Vec<PathBuf> {
        let cases = self.directory.iter().flat_map(|folder| cases::files_in(folder));
        cases.chain(self.programs().flat_map(Program::files_named)).collect()
    }

    /// Tests once, and writes the reports. While watching, `saved` has the files that changed.
    fn round(
        &self,
        runner: &Runner,
        project: Result<Option<Project>>,
        saved: &[PathBuf],
    ) -> Result<Status> {
        let mut report = Report::default();
        if let Err(error) =
            project.and_then(|it| self.examine(runner, it.as_ref(), saved, &mut report))
        {
            record_fault(&mut report, None, &error);
        }
        if self.json {
            console::emit(json::render(&report))?;
        } else if !report.cases.is_empty() {
            console::show(&terminal::summary(&report))?;
        }
        if let Some(path) = &self.junit {
            files::write(path, junit::render(&report)?)?;
        }
        Ok(report.status())
    }

    fn examine(
        &self,
        runner: &Runner,
        project: Option<&Project>,
        saved: &[PathBuf],
        report: &mut Report,
    ) -> Result<()> {
        let request = Request {
            folder: self.directory.clone(),
            case_names: self.case.clone(),
            terms: self.terms.terms(),
        };
        let mut problems = match project.filter(|_| !self.stands_alone()) {
            Some(project) => self.chosen_problems(project, &request)?,
            None => Vec::new(),
        };
        // Saves that concern only some of the problems test only those.
        if !saved.is_empty() && saved.iter().all(|file| problems.iter().any(|it| it.owns(file))) {
            problems.retain(|problem| saved.iter().any(|file| problem.owns(file)));
        }
        let (command, profile) = (self.command.as_ref(), self.build.profile());
        let examination = Examination { problems, command, request, profile, jobs: self.jobs };
        let mut builder = Builder::new(runner, project, self.build.features.features());
        let mut bar = None;
        examination.hold(&mut builder, |problem, event| {
            match event {
                Event::Began(count) => bar = Some(progress::cases(count as u64)),
                Event::Tried(case, trial) => {
                    bar.iter().for_each(|bar| bar.inc(1));
                    report.cases.push(self.present(project, problem, case, trial)?);
                }
                Event::Fault(error) => record_fault(report, problem, &error),
            }
            Ok(())
        })
    }

    fn chosen_problems<'a>(
        &self,
        project: &'a Project,
        request: &Request,
    ) -> Result<Vec<Problem<'a>>> {
        let selections =
            self.problems.iter().map(|word| Ok(super::problems_named(project, word)?.problems));
        let mut selections = selections.collect::<Result<Vec<_>>>()?;
        let is_named = !selections.is_empty();
        selections.extend((!is_named).then(|| project.problems()));
        let mut chosen = Vec::new();
        for mut problems in selections {
            if self.directory.is_some() {
                ensure!(
                    problems.len() == 1,
                    "name the problem that these cases are for, or give -c"
                );
            } else if !is_named || problems.len() > 1 {
                problems.retain(|problem| {
                    let reason = reason_to_skip(problem, request);
                    reason.iter().for_each(|why| {
                        console::note(format!("warning: skipping {}: {why}", problem.label()))
                    });
                    reason.is_none()
                });
            }
            ensure!(
                !problems.is_empty(),
                "no cases: there is no problem to test; add one with `judge new NAME`"
            );
            chosen.extend(problems);
        }
        Ok(chosen)
    }

    /// Shows a trial, saves its dialogue, and returns what the reports need of it.
    fn present(
        &self,
        project: Option<&Project>,
        problem: Option<Problem>,
        case: Option<&Case>,
        trial: &Trial,
    ) -> Result<CaseResult> {
        let problem = problem.map(|problem| problem.label());
        let mut words = Words::of("test", problem.clone());
        words.flag("-d", self.directory.as_ref().map(|folder| folder.display()));
        words.program("-c", &self.command).flag("--case", case.map(|case| &case.name));
        self.terms.repeat(&mut words);
        self.build.repeat(&mut words);
        let name = case.map_or("build", |case| &case.name).to_string();
        let mut result = CaseResult::new(problem, name, trial, shell_command(words.0))?;

        let is_shown =
            !result.passed() || self.verbose || self.build.debug || !self.case.is_empty();
        if let Some(dialogue) = trial.dialogue.as_ref().filter(|_| is_shown) {
            let file = result.label().replace(|it: char| !it.is_alphanumeric() && it != '-', "_");
            let path = Project::scratch_folder(project, "dialogues").join(file + ".txt");
            files::write_from(&path, dialogue.open()?)?;
            result.dialogue = Some(files::shown(&path));
        }
        if !self.json {
            console::show(&terminal::case(&result, case.filter(|_| is_shown), trial)?)?;
        }
        Ok(result)
    }
}

fn record_fault(report: &mut Report, problem: Option<Problem>, error: &anyhow::Error) {
    let problem = problem.map(|problem| problem.label());
    let prefix = problem.as_ref().map_or(String::new(), |problem| format!("{problem}: "));
    console::note(format!("error: {prefix}{error:#}"));
    report.faults.push(Fault { problem, message: format!("{error:#}") });
}
