//! What `--watch` remembers between its rounds. A save tests only the problems that it concerns,
//! and the others keep their results.

use super::Report;
use crate::build::FilesRead;
use crate::build::watching::real;
use crate::process::Runner;
use crate::project::Problem;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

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

    /// Returns the `chosen` problems that must be tested after the `saved` files have changed. The
    /// results of the other problems are moved into `report`, which replaces the old report.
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
        let mut failed = BTreeSet::new();
        for case in report.cases.iter().filter(|case| !case.passed()) {
            failed.extend(&case.problem);
        }
        for fault in &report.faults {
            failed.extend(&fault.problem);
        }
        for problem in failed {
            runner.info(format!("{problem} has not changed, and still fails"));
        }
        self.report = report;
        due
    }

    /// Adds the files that this round has read. Those of earlier rounds are kept, because a build
    /// that fails reports only some of its sources.
    pub fn end_round(&mut self, files_read: FilesRead) {
        for (problem, files) in files_read {
            self.files_read.entry(problem).or_default().extend(files);
        }
    }

    /// Returns the problems that the `saved` files concern. Returns `None` if all must be tested:
    /// when a saved file belongs to no problem, or the last round had a fault outside of any problem.
    fn concerned<'a>(&self, chosen: &[Problem<'a>], saved: &[PathBuf]) -> Option<Vec<Problem<'a>>> {
        let has_general_fault = self
            .report
            .faults
            .iter()
            .any(|fault| fault.problem.is_none());
        let is_owned = |file: &PathBuf| chosen.iter().any(|problem| owns(problem, file));
        if saved.is_empty() || has_general_fault || !saved.iter().all(is_owned) {
            return None;
        }
        // Names are compared first, because finding a file's real path is slower.
        let names = BTreeSet::from_iter(saved.iter().map(|file| file.file_name()));
        let is_saved =
            |file: &PathBuf| names.contains(&file.file_name()) && saved.contains(&real(file));
        let mut concerned = Vec::new();
        for problem in chosen {
            let label = Some(problem.label());
            let mut files_read = self.files_read.get(&label).into_iter().flatten();
            // A problem that did not build may depend on any file.
            if !self.has_run(&label)
                || saved.iter().any(|file| owns(problem, file))
                || files_read.any(is_saved)
            {
                concerned.push(*problem);
            }
        }
        Some(concerned)
    }

    /// Whether the solution of the problem with this `label` ran on some case.
    fn has_run(&self, label: &Option<String>) -> bool {
        let mut cases = self.report.cases.iter();
        cases.any(|case| case.problem == *label && case.outcome.usage.is_some())
    }
}

fn owns(problem: &Problem, file: &Path) -> bool {
    let homes = problem.homes();
    homes.iter().any(|home| file.starts_with(real(home)))
}
