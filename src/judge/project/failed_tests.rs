//! Keeps the tests that `judge test` has picked out of failed cases, for `judge add --failed`.

use super::{Problem, Project};
use crate::files;
use crate::files::digest;
use anyhow::{Context, Result};
use std::path::PathBuf;

/// An input with one test, and its answer if that is known.
pub type SavedTest = (Vec<u8>, Option<Vec<u8>>);

/// Stands for the name of the case that failed last. No case has an empty name.
const LATEST: &str = "";

/// Saves the failed test of `case`, in place of the one that was saved for that case before.
pub fn save(
    project: &Project,
    problem: Problem,
    case: &str,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<()> {
    let record = serde_json::to_vec(&(input, answer))?;
    files::write(&path(project, problem, case), &record)?;
    files::write(&path(project, problem, LATEST), &record)
}

/// Loads the failed test of `case`, or else of the case that failed last.
pub fn load(project: &Project, problem: Problem, case: Option<&str>) -> Result<SavedTest> {
    let record = std::fs::read(path(project, problem, case.unwrap_or(LATEST))).ok();
    let name = problem.label();
    record.and_then(|record| serde_json::from_slice(&record).ok()).with_context(|| {
        format!("no failed test was found in the last run of {name}; run `judge test {name}`, and look for \"keep this test\"")
    })
}

/// Forgets the saved tests of `problem`, as a new run is about to outdate them.
pub fn clear(project: &Project, problem: Problem) {
    let _ = std::fs::remove_dir_all(folder(project, problem));
}

fn folder(project: &Project, problem: Problem) -> PathBuf {
    Project::scratch_folder(Some(project), "failed-tests").join(digest(problem.main_file()))
}

fn path(project: &Project, problem: Problem, case: &str) -> PathBuf {
    folder(project, problem).join(digest(case))
}
