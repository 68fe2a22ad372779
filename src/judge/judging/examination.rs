//! Builds and judges several problems. A fault in one is reported, and the others still run.

use super::{Request, Suite, Trial};
use crate::process::Program;
use crate::workspace::Problem;
use crate::workspace::building::{Build, Builder, Profile};
use crate::workspace::cases::Case;
use anyhow::{Error, Result, anyhow, ensure};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

pub struct Examination<'a> {
    /// With none, `command` is judged on the request's folder.
    pub problems: Vec<Problem<'a>>,
    /// Judged in place of the problems' own binaries.
    pub command: Option<&'a Program>,
    pub request: Request,
    pub profile: Profile,
    pub jobs: NonZeroUsize,
}

/// Something that happened to one problem.
pub enum Event<'a> {
    /// This many cases are about to run.
    Began(usize),
    /// With no case, the trial is that of a build that failed.
    Tried(Option<&'a Case>, &'a Trial),
    /// Judging itself failed on this case, which leaves so many unjudged, with this one.
    Broke { case: &'a Case, error: Error, unjudged_cases: usize },
    /// Judging itself failed in some other way.
    Fault(Error),
}

/// Why a problem that was not asked for by itself cannot be tested yet.
pub fn reason_to_skip(problem: &Problem, request: &Request) -> Option<&'static str> {
    if !problem.settings_file().exists() && !problem.has_samples() {
        return Some("it has neither samples nor a problem.toml");
    }
    // A problem with a fault in its settings or its cases is tested, so that the fault is reported.
    let terms = request.terms.clone().over(problem.terms().ok()?);
    if terms.lacks_interactor() {
        Some("it is interactive, and has no interactor")
    } else if terms.interactor.is_some() && problem.samples().ok()?.cases().next().is_none() {
        Some("it is interactive, and has no case for its interactor yet")
    } else {
        None
    }
}

impl<'a> Examination<'a> {
    /// Each problem. A command that stands alone is one subject, with no problem.
    pub fn subjects(&self) -> Vec<Option<Problem<'a>>> {
        let problems = self.problems.iter().copied().map(Some);
        problems.chain(self.problems.is_empty().then_some(None)).collect()
    }

    pub fn hold(
        &self,
        builder: &mut Builder,
        mut tell: impl FnMut(Option<Problem>, Event) -> Result<()>,
    ) -> Result<()> {
        let (mut ready, mut suites) = (Vec::new(), Vec::new());
        for problem in self.subjects() {
            match self.suite(builder, problem) {
                Ok(suite) => {
                    ready.push(problem);
                    suites.push(suite);
                }
                Err(error) => builder
                    .runner
                    .cancel
                    .check()
                    .and_then(|()| tell(problem, Event::Fault(error)))?,
            }
        }

        let builds: Vec<_> = match self.command {
            Some(_) => {
                ready.iter().map(|&it| builder.solution(it, self.command, self.profile)).collect()
            }
            None => {
                builder.problems(&ready.iter().flatten().copied().collect::<Vec<_>>(), self.profile)
            }
        };
        for ((problem, suite), build) in ready.into_iter().zip(suites).zip(builds) {
            let mut tell = |event: Event| tell(problem, event);
            let ended = build.and_then(|build| match build {
                Build::Failed(errors) => tell(Event::Tried(None, &Trial::of_compile_error(errors))),
                Build::Ready(solution) => {
                    tell(Event::Began(suite.size()))?;
                    let mut unjudged_cases = suite.size();
                    suite.run(builder.runner, &solution, self.jobs, |case, trial| match trial {
                        Ok(trial) => {
                            unjudged_cases -= 1;
                            tell(Event::Tried(Some(case), &trial)).map(ControlFlow::Continue)
                        }
                        Err(error) => {
                            builder.runner.cancel.check()?;
                            tell(Event::Broke { case, error, unjudged_cases })
                                .map(ControlFlow::Break)
                        }
                    })
                }
            });
            builder.runner.cancel.check()?;
            let missing = suite.missing_answers().map(|sentence| anyhow!("{sentence}"));
            ended
                .err()
                .into_iter()
                .chain(missing)
                .try_for_each(|error| tell(Event::Fault(error)))?;
        }
        Ok(())
    }

    fn suite(&self, builder: &mut Builder, problem: Option<Problem>) -> Result<Suite> {
        let suite = Suite::new(&self.request, builder, problem)?;
        let folder = self.request.folder.clone().or(problem.map(|it| it.samples_folder()));
        ensure!(
            suite.size() > 0,
            "no cases in {}: expected NAME.in with NAME.out or NAME.ans, or in/ and out/ folders",
            folder.unwrap_or_default().display()
        );
        Ok(suite)
    }
}
