//! Fetches, builds and judges the chosen problems.

use super::identity;
use super::passes::{FileState, Pass, PassFile};
use crate::build::{Build, Builder, Profile};
use crate::cases::CaseSet;
use crate::cases::fetched::library_checker_name;
use crate::files::digest;
use crate::judging::{Event, Examination, Suite, Trial};
use crate::online::aizu::{FetchCounts, Tests};
use crate::online::{Client, LibraryChecker, web_address};
use crate::process::{Program, Runner};
use crate::project::{Features, Problem, Project};
use anyhow::{Context, Result, anyhow, bail, ensure};
use judgekit::kit::checking::compare::Dialect;
use std::path::PathBuf;

pub struct Verification<'a> {
    pub project: &'a Project,
    /// The problems, and how to judge them.
    pub examination: Examination<'a>,
    pub features: Features,
    /// Whether a problem is judged even if it has passed before.
    pub ignores_record: bool,
}

/// Where a problem stands after the run.
#[derive(Clone, Copy)]
pub enum Standing {
    Passed(Pass),
    /// The problem had passed before, and was not run again.
    Unchanged(Pass),
    Failed,
    /// The problem's tests could not be had, or could not all be judged.
    NotJudged,
}

pub enum Progress<'a> {
    Step(Event<'a>),
    /// The last event of a problem.
    Done(Standing),
}

impl<'a> Verification<'a> {
    pub fn run(
        &self,
        runner: &Runner,
        mut tell: impl FnMut(Problem<'a>, Progress) -> Result<()>,
    ) -> Result<()> {
        let library_checker = LibraryChecker::new(runner);
        let mut ready = Vec::new();
        for &problem in &self.examination.problems {
            match fetch(runner, &library_checker, problem) {
                Ok(()) => ready.push(problem),
                Err(error) => {
                    runner.cancel.check()?;
                    tell(problem, Progress::Step(Event::Fault(error)))?;
                    tell(problem, Progress::Done(Standing::NotJudged))?;
                }
            }
        }
        let builds = self
            .builder(runner)
            .with_inspector(crate::bundle::inspect)
            .problems(&ready, Profile::Release);
        for (problem, build) in ready.into_iter().zip(builds) {
            let mut tell_step = |event: Event| tell(problem, Progress::Step(event));
            let standing = build.and_then(|build| match build {
                Build::Ready(solution) => self.verify(runner, problem, &solution, &mut tell_step),
                Build::Failed(errors) => {
                    tell_step(Event::Tried(None, &Trial::of_compile_error(errors)))
                        .map(|()| Standing::Failed)
                }
            });
            runner.cancel.check()?;
            let standing = standing
                .or_else(|error| tell_step(Event::Fault(error)).map(|()| Standing::NotJudged))?;
            tell(problem, Progress::Done(standing))?;
        }
        Ok(())
    }

    fn builder<'b>(&'b self, runner: &'b Runner) -> Builder<'b> {
        Builder::new(runner, Some(self.project), self.features.clone())
    }

    fn verify(
        &self,
        runner: &Runner,
        problem: Problem,
        solution: &Program,
        tell: &mut dyn FnMut(Event) -> Result<()>,
    ) -> Result<Standing> {
        let cases = problem.samples()?;
        let key = self.key(problem, solution, &cases)?;
        let record = PassFile::of(self.project, problem);
        if !self.ignores_record
            && let Some(pass) = record.valid_pass(&key)
        {
            return Ok(Standing::Unchanged(pass));
        }
        record.forget()?;

        // This builder sees only the cases and their checker, and not the solution's sources.
        let mut builder = self.builder(runner);
        let suite = Suite::of_cases(
            cases,
            &self.examination.request,
            &mut builder,
            Some(problem),
        )?;
        let mut faults = suite.unread_files();
        faults.extend(suite.missing_answers().map(String::from));
        ensure!(faults.is_empty(), faults.join("\n"));
        ensure!(suite.size() > 0, "it has no tests");
        // A C++ checker also reads hundreds of the system's headers, which are left out.
        let paths = builder
            .into_files_read()
            .into_values()
            .flatten()
            .filter(|file| !file.starts_with("/usr/include") && !file.starts_with("/usr/lib"));
        let files: Vec<FileState> = paths.map(FileState::of).collect();

        let mut pass = Pass {
            tests: 0,
            slowest_ms: 0.0,
        };
        let mut has_failed = false;
        self.examination
            .run_suite(runner, Some(problem), &suite, solution, &mut |event| {
                match &event {
                    Event::Tried(_, trial) if trial.outcome.passed() => {
                        let milliseconds = trial
                            .outcome
                            .usage
                            .map_or(0.0, |usage| usage.wall.as_secs_f64() * 1000.0);
                        pass.tests += 1;
                        pass.slowest_ms = pass.slowest_ms.max(milliseconds);
                    }
                    Event::Tried(_, trial) | Event::FailedTogether(_, trial) => {
                        has_failed |= trial.outcome.has_failed()
                    }
                    _ => {}
                }
                tell(event)
            })?;
        if has_failed {
            Ok(Standing::Failed)
        } else if pass.tests < suite.size() {
            Ok(Standing::NotJudged)
        } else {
            record
                .save(key, files, pass)
                .map(|()| Standing::Passed(pass))
        }
    }

    /// A digest of all that a pass depends on, but the contents of the cases and of their checker.
    fn key(&self, problem: Problem, solution: &Program, cases: &CaseSet) -> Result<String> {
        let program = identity::of_binary(&std::fs::read(solution.file())?);
        let files: Vec<PathBuf> = cases
            .files()
            .chain(cases.strays.iter().map(|stray| stray.path.clone()))
            .collect();
        let settings = (
            std::fs::read(problem.settings_file()).ok(),
            problem.verifier_comments().lines,
        );
        let mut limits = Vec::new();
        for group in &cases.groups {
            let terms = self
                .examination
                .request
                .terms
                .clone()
                .over(group.terms.clone());
            limits.push((
                terms.limits().time,
                terms.limits().memory_bytes,
                terms.dialect == Some(Dialect::Kattis),
            ));
        }
        Ok(digest((
            env!("CARGO_PKG_VERSION"),
            program,
            files,
            settings,
            limits,
        )))
    }
}

/// Makes sure that the problem's full tests are at hand, and that we can follow its comments.
fn fetch(runner: &Runner, library_checker: &LibraryChecker, problem: Problem) -> Result<()> {
    if let Some(line) = problem.verifier_comments().unknown_lines.first() {
        bail!(
            "judge cannot follow the comment `{line}`; it takes PROBLEM with a URL, ERROR, TLE or MLE with a number, LOCALCASE with a folder, and IGNORE"
        );
    }
    let settings = problem.settings()?;
    let url = settings.url.unwrap_or_default();
    if let Some(name) = library_checker_name(&url) {
        return library_checker.tests(&name).map(drop);
    } else if !problem.is_on_aizu()? {
        let place = if url.is_empty() {
            "it has no `url`".into()
        } else {
            format!("it is from {url}")
        };
        return settings.cases.map(drop).ok_or_else(|| {
            anyhow!("only Library Checker's and Aizu's tests can be fetched, and {place}. Download its tests, and name their folder with the setting `cases`")
        });
    }
    let tests = problem
        .full_tests()?
        .context("there is no folder for Aizu's tests; set XDG_CACHE_HOME")?;
    if tests.is_complete() {
        return Ok(());
    }
    let client = Client::new(runner, None);
    let listed = Tests::list(&client, &web_address(&url)?)?;
    let _activity = runner.activity(format!("fetching the tests of {}", problem.label()));
    let FetchCounts { new, old } = listed.fetch_all(&client, &tests.folder, || {});
    let total = listed.cases.len();
    ensure!(
        new + old == total,
        "only {} of Aizu's {total} tests could be fetched; run this again to try the rest",
        new + old
    );
    tests.mark_complete()
}
