//! Shows each event of a test run as it happens, and gathers the results into a report.

use super::{console, progress, terminal};
use crate::cases::Case;
use crate::files;
use crate::judging::{BrokenCheck, CaseResult, Event, Report, Trial};
use crate::process::Runner;
use crate::project::{Problem, Project};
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
    /// Whether a case that passes is shown in full too.
    pub shows_all: bool,
    /// Whether a case that passes is shown in full if it wrote to stderr.
    pub shows_debugging: bool,
    pub bar: Option<ProgressBar>,
}

impl Presenter<'_> {
    pub fn present(&mut self, problem: Option<Problem>, event: Event) -> Result<()> {
        let label = problem.map(|problem| problem.label());
        match event {
            Event::Began(count) => self.bar = Some(progress::cases(count as u64)),
            Event::Tried(case, trial) => {
                self.bar.iter().for_each(|bar| bar.inc(1));
                let name = case.map_or("build", |case| &case.name).to_string();
                let repeat = (self.repeat_command)(problem, case);
                self.add(CaseResult::new(label, name, trial, repeat)?, case, trial)?;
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
        if !self.is_silent {
            console::show(&terminal::case(&result, case.filter(|_| is_shown), trial)?)?;
        }
        self.report.cases.push(result);
        Ok(())
    }
}
