//! Shows each event of a test run as it happens, and gathers the results into a report.

use super::{console, progress, terminal};
use crate::cases::Case;
use crate::files;
use crate::judging::{BrokenCheck, CaseResult, Event, Report, Trial};
use crate::process::Runner;
use crate::process::escape::shell_command;
use crate::project::{Problem, Project, failed_tests};
use crate::scaffold::problem::is_untouched;
use anyhow::Result;
use indicatif::ProgressBar;

pub struct Presenter<'a> {
    pub runner: &'a Runner,
    pub project: Option<&'a Project>,
    pub report: &'a mut Report,
    /// Gives the command that runs a problem, or one of its cases, again.
    pub repeat_command: &'a dyn Fn(Option<Problem>, Option<&Case>) -> String,
    /// Whether stdout is kept for JSON.
    pub is_silent: bool,
    /// With a number, a case that passes gets no line, and only so many of a problem's failures do.
    pub most_failures_shown: Option<usize>,
    /// Whether a case that passes is shown in full too.
    pub shows_all: bool,
    /// Whether a case that passes is shown in full if it wrote to stderr.
    pub shows_debugging: bool,
    /// Whether the texts of a case are shown uncut.
    pub shows_whole_texts: bool,
    /// Whether a problem that is not started yet gets only one line.
    pub shortens_unstarted: bool,
    /// The name that `judge` was started by.
    pub own_name: String,
    pub bar: Option<ProgressBar>,
}

impl Presenter<'_> {
    pub fn present(&mut self, problem: Option<Problem>, event: Event) -> Result<()> {
        let label = problem.map(|problem| problem.label());
        match event {
            Event::Began(count) => {
                if let Some((project, problem)) = self.project.zip(problem) {
                    failed_tests::clear(project, problem);
                }
                self.bar = Some(progress::cases(count as u64));
            }
            Event::Tried(case, trial) => {
                self.bar.iter().for_each(|bar| bar.inc(1));
                let name = case.map_or("build", |case| &case.name).to_string();
                let repeat = (self.repeat_command)(problem, case);
                let mut result = CaseResult::new(label, name, trial, repeat)?;
                result.keep = self.save_failed_test(problem, &result)?;
                if !result.passed() && self.is_shortened(problem) {
                    self.add_unstarted(result)?;
                } else {
                    self.add(result, case, trial)?;
                }
            }
            Event::FailedTogether(case, trial) => {
                let name = format!(
                    "{} in one process",
                    case.map_or("samples", |case| &case.name)
                );
                let repeat = (self.repeat_command)(problem, None);
                self.add(CaseResult::new(label, name, trial, repeat)?, case, trial)?;
            }
            Event::Broke {
                case,
                error,
                unjudged_cases,
            } => {
                if !self.is_silent {
                    let trial = error
                        .downcast_ref::<BrokenCheck>()
                        .map(|broken| &broken.trial);
                    let label =
                        label.map_or(case.name.clone(), |label| format!("{label}/{}", case.name));
                    let repeat = (self.repeat_command)(problem, Some(case));
                    // If the input cannot be read, the error itself says so.
                    let text = terminal::broken_case(&label, case, trial, &repeat);
                    console::show(&text.unwrap_or_default())?;
                }
                self.report
                    .add_fault(self.runner, problem, error)
                    .unjudged_cases = unjudged_cases;
            }
            Event::Fault(error) => {
                self.report.add_fault(self.runner, problem, error);
            }
        }
        Ok(())
    }

    /// Saves the test that failed for `judge add`, and returns that command.
    fn save_failed_test(
        &self,
        problem: Option<Problem>,
        result: &CaseResult,
    ) -> Result<Option<String>> {
        let (Some(project), Some(problem), Some(test)) =
            (self.project, problem, &result.outcome.failed_test)
        else {
            return Ok(None);
        };
        let Some(input) = test.own_input.as_deref().filter(|_| !test.passes_alone) else {
            return Ok(None);
        };
        failed_tests::save(
            project,
            problem,
            &result.name,
            input,
            test.own_answer.as_deref(),
        )?;
        let mut words = vec![self.own_name.clone(), "add".into(), problem.label()];
        if result.name.starts_with('-') {
            words.push(format!("--failed={}", result.name));
        } else {
            words.extend(["--failed".into(), result.name.clone()]);
        }
        Ok(Some(shell_command(words)))
    }

    fn has_room_for(&self, result: &CaseResult) -> bool {
        self.most_failures_shown.is_none_or(|most| {
            let own = self
                .report
                .cases
                .iter()
                .rev()
                .take_while(|case| case.problem == result.problem);
            !result.passed() && own.filter(|case| !case.passed()).count() < most
        })
    }

    fn is_shortened(&self, problem: Option<Problem>) -> bool {
        let (Some(project), Some(problem)) = (self.project, problem) else {
            return false;
        };
        self.shortens_unstarted && is_untouched(project, problem).unwrap_or(false)
    }

    /// Adds a failure of a problem that is not started yet. Only its first failure gets a line.
    fn add_unstarted(&mut self, result: CaseResult) -> Result<()> {
        let mut earlier = self.report.cases.iter();
        let has_line = earlier.any(|case| case.problem == result.problem && !case.passed());
        if !self.is_silent && !has_line {
            console::show(&terminal::not_started(&result))?;
        }
        self.report.cases.push(result);
        Ok(())
    }

    /// Shows a result, saves its dialogue, and adds it to the report.
    fn add(&mut self, mut result: CaseResult, case: Option<&Case>, trial: &Trial) -> Result<()> {
        let has_debugged = self.shows_debugging && trial.stderr.size() > 0;
        let is_shown = !result.passed() || self.shows_all || has_debugged;
        if let Some(dialogue) = trial.dialogue.as_ref().filter(|_| is_shown) {
            let name = result.label().replace(
                |letter: char| !letter.is_alphanumeric() && letter != '-',
                "_",
            );
            let path = Project::scratch_folder(self.project, "dialogues").join(name + ".txt");
            files::write_from(&path, dialogue.open()?)?;
            result.dialogue = Some(files::shown(&path));
        }
        if !self.is_silent && self.has_room_for(&result) {
            let shown = case.filter(|_| is_shown);
            console::show(&terminal::case(
                &result,
                shown,
                trial,
                self.shows_whole_texts,
            )?)?;
        }
        self.report.cases.push(result);
        Ok(())
    }
}
