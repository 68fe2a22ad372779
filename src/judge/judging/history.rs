//! What `--watch` remembers between its rounds. A save tests only the problems that it concerns,
//! and the others keep their results.

use crate::build::FilesRead;
use crate::build::watching::real;
use crate::judging::Report;
use crate::process::Runner;
use crate::project::Problem;
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Default)]
pub struct History {
    /// The latest result of every problem.
    pub report: Report,
    files_read: FilesRead,
}

impl History {
    pub fn files_read(&self) -> impl Iterator<Item = &PathBuf> {
        self.files_read.values().flatten()
    }

    /// Returns those of the `chosen` that must be tested after the `saved` files have changed. The
    /// results of the others are carried over into `report`, which takes the old one's place.
    pub fn begin_round<'a>(
        &mut self,
        runner: &Runner,
        mut report: Report,
        chosen: &[Problem<'a>],
        saved: &[PathBuf],
    ) -> Vec<Problem<'a>> {
        let due = self
            .concerned(chosen, saved)
            .unwrap_or_else(|| chosen.to_vec());
        let labels = |problems: &[Problem]| {
            BTreeSet::from_iter(problems.iter().map(|problem| Some(problem.label())))
        };
        let kept = &labels(chosen) - &labels(&due);
        let Report { cases, faults, .. } = std::mem::take(&mut self.report);
        report.cases.extend(
            cases
                .into_iter()
                .filter(|case| kept.contains(&case.problem)),
        );
        report.faults.extend(
            faults
                .into_iter()
                .filter(|fault| kept.contains(&fault.problem)),
        );
        let failed = report
            .cases
            .iter()
            .filter(|case| !case.passed())
            .map(|case| &case.problem);
        let failed = failed
            .chain(report.faults.iter().map(|fault| &fault.problem))
            .flatten();
        for problem in BTreeSet::from_iter(failed) {
            runner.info(format!("{problem} has not changed, and still fails"));
        }
        self.report = report;
        due
    }

    /// What earlier rounds read is kept, as a build that fails tells only a part of its sources.
    pub fn end_round(&mut self, files_read: FilesRead) {
        for (problem, files) in files_read {
            self.files_read.entry(problem).or_default().extend(files);
        }
    }

    /// Nothing unless each save is within some problem's own files, and all have been tested.
    fn concerned<'a>(&self, chosen: &[Problem<'a>], saved: &[PathBuf]) -> Option<Vec<Problem<'a>>> {
        let owns = |problem: &Problem, file: &PathBuf| {
            problem
                .homes()
                .iter()
                .any(|home| file.starts_with(real(home)))
        };
        let faults = &self.report.faults;
        let was_whole = faults.iter().all(|fault| fault.problem.is_some());
        let is_owned = |file: &PathBuf| chosen.iter().any(|problem| owns(problem, file));
        if saved.is_empty() || !was_whole || !saved.iter().all(is_owned) {
            return None;
        }
        let names = BTreeSet::from_iter(saved.iter().map(|file| file.file_name()));
        let is_concerned = |problem: &Problem| {
            let label = Some(problem.label());
            let mut own_cases = self
                .report
                .cases
                .iter()
                .filter(|case| case.problem == label);
            // One that was not built may need any file.
            let has_run = own_cases.any(|case| case.outcome.usage.is_some());
            let mut read = self.files_read.get(&label).into_iter().flatten();
            !has_run
                || saved.iter().any(|file| owns(problem, file))
                || read.any(|file| names.contains(&file.file_name()) && saved.contains(&real(file)))
        };
        Some(chosen.iter().copied().filter(is_concerned).collect())
    }
}
