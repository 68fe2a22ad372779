//! Builds and judges several problems. A fault in one is reported, and the others still run.

use super::locating::Locator;
use super::rules::LACKS_INTERACTOR;
use super::{JoinedRun, Request, SoloRuns, Suite, Trial};
use crate::build::{Build, Builder, Profile};
use crate::cases::Case;
use crate::files;
use crate::process::{Program, Runner};
use crate::project::Problem;
use crate::sites::Form;
use anyhow::{Error, Result, anyhow, bail};
use judgekit::kit::checking::one_process;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

/// One run of `judge test`: the problems, and how to build and judge them.
pub struct Examination<'a> {
    /// If this is empty, `command` is judged on the request's folder.
    pub problems: Vec<Problem<'a>>,
    /// A program to judge in place of the problems' own binaries.
    pub command: Option<&'a Program>,
    pub request: Request,
    pub profile: Profile,
    pub jobs: NonZeroUsize,
}

/// Something that happened to one problem.
pub enum Event<'a> {
    /// This many cases are about to run.
    Began(usize),
    /// A case was judged. With no case, the trial is that of a build that failed.
    Tried(Option<&'a Case>, &'a Trial),
    /// The cases passed alone, and then failed in one process. The case is the first that failed.
    FailedTogether(Option<&'a Case>, &'a Trial),
    /// Judging itself failed on this case. `unjudged_cases` counts this case and the later ones.
    Broke {
        case: &'a Case,
        error: Error,
        unjudged_cases: usize,
    },
    /// Judging itself failed in some other way.
    Fault(Error),
}

impl<'a> Examination<'a> {
    /// Returns each problem to judge, or a single `None` for a command with no problem.
    pub fn subjects(&self) -> Vec<Option<Problem<'a>>> {
        if self.problems.is_empty() {
            return vec![None];
        }
        self.problems.iter().copied().map(Some).collect()
    }

    /// Builds and judges every problem, and calls `tell` with each event.
    pub fn run(
        &self,
        builder: &mut Builder,
        mut tell: impl FnMut(Option<Problem>, Event) -> Result<()>,
    ) -> Result<()> {
        let mut ready = Vec::new();
        let mut suites = Vec::new();
        for problem in self.subjects() {
            match self.suite(builder, problem) {
                Ok(suite) => {
                    ready.push(problem);
                    suites.push(suite);
                }
                Err(error) => {
                    builder.runner.cancel.check()?;
                    tell(problem, Event::Fault(error))?;
                }
            }
        }

        let builds: Vec<_> = match self.command {
            Some(_) => ready
                .iter()
                .map(|&problem| builder.solution(problem, self.command, self.profile))
                .collect(),
            None => {
                let problems: Vec<_> = ready.iter().flatten().copied().collect();
                builder.problems(&problems, self.profile)
            }
        };
        for ((problem, suite), build) in ready.into_iter().zip(suites).zip(builds) {
            let mut tell = |event: Event| tell(problem, event);
            let ended = build.and_then(|build| match build {
                Build::Failed(errors) => tell(Event::Tried(None, &Trial::of_compile_error(errors))),
                Build::Ready(solution) => {
                    self.run_suite(builder.runner, problem, &suite, &solution, &mut tell)
                }
            });
            builder.runner.cancel.check()?;
            if let Err(error) = ended {
                tell(Event::Fault(error))?;
            }
            for sentence in suite.missing_answers() {
                tell(Event::Fault(anyhow!(sentence.to_string())))?;
            }
            for sentence in suite.unread_files() {
                tell(Event::Fault(anyhow!(sentence)))?;
            }
        }
        Ok(())
    }

    /// Judges each case of `suite`, and then all of them in one process if the problem needs that.
    pub fn run_suite(
        &self,
        runner: &Runner,
        problem: Option<Problem>,
        suite: &Suite,
        solution: &Program,
        tell: &mut dyn FnMut(Event) -> Result<()>,
    ) -> Result<()> {
        tell(Event::Began(suite.size()))?;
        let needs_joined_run = self.needs_joined_run(problem)?;
        let mut solo_runs = SoloRuns::default();
        let settings = problem.map(|problem| problem.settings()).transpose()?;
        let mut locator = Locator::new(
            runner,
            solution,
            settings.and_then(|settings| settings.input),
        );
        let mut unjudged_cases = suite.size();
        suite.run(runner, solution, self.jobs, |case, trial| match trial {
            Ok(mut trial) => {
                unjudged_cases -= 1;
                if trial.outcome.has_failed()
                    && let Some(test) = locator.locate(suite.rules_of(case), case, &trial)
                {
                    trial.outcome.blame(test);
                }
                if needs_joined_run && !trial.outcome.has_failed() {
                    solo_runs.add(&trial)?;
                }
                tell(Event::Tried(Some(case), &trial))?;
                Ok(ControlFlow::Continue(()))
            }
            Err(error) => {
                runner.cancel.check()?;
                tell(Event::Broke {
                    case,
                    error,
                    unjudged_cases,
                })?;
                Ok(ControlFlow::Break(()))
            }
        })?;
        match solo_runs.run_together(runner, solution, suite)? {
            JoinedRun::Passed => Ok(()),
            JoinedRun::Failed(case, trial) => tell(Event::FailedTogether(case.as_deref(), &trial)),
            JoinedRun::CannotJoin => bail!(one_process::CANNOT_JOIN),
        }
    }

    /// Whether the cases must also run together in one process, as they do on LeetCode.
    fn needs_joined_run(&self, problem: Option<Problem>) -> Result<bool> {
        let is_whole_test = self.command.is_none() && self.request.case_names.is_empty();
        let Some(problem) = problem.filter(|_| is_whole_test) else {
            return Ok(false);
        };
        let is_leetcode = problem
            .site()?
            .is_some_and(|site| site.form == Form::LeetCode);
        Ok(is_leetcode && one_process::is_needed_at(problem.main_file()))
    }

    /// Reads the suite of `problem`. Fails if there are no cases.
    fn suite(&self, builder: &mut Builder, problem: Option<Problem>) -> Result<Suite> {
        let suite = Suite::new(&self.request, builder, problem)?;
        if suite.size() > 0 {
            return Ok(suite);
        }
        let own_terms = match problem {
            Some(problem) => problem.terms()?,
            None => Default::default(),
        };
        let terms = self.request.terms.clone().over(own_terms);
        let folder = self
            .request
            .folder
            .clone()
            .or(problem.map(|problem| problem.samples_folder()));
        let folder = files::shown(&folder.unwrap_or_default());
        let unread: String = suite
            .unread_files()
            .iter()
            .map(|sentence| format!("\n{sentence}"))
            .collect();
        if terms.lacks_interactor() {
            bail!(LACKS_INTERACTOR);
        } else if terms.interactor.is_some() {
            let add = problem.map_or("judge add".into(), |problem| {
                format!("judge add {}", problem.label())
            });
            bail!(
                "no cases in {folder}: the problem is interactive, so it needs an input for its interactor. Type one with `{add}`{unread}"
            );
        }
        bail!(
            "no cases in {folder}: expected NAME.in with NAME.out or NAME.ans, or in/ and out/ folders{unread}"
        )
    }
}
