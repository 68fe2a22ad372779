//! Which problems a run tests, and which it skips.

use super::{Report, Request, Skip};
use crate::process::Runner;
use crate::project::{Problem, Project};
use anyhow::{Result, ensure};

const UNSOLVED: &str = "it is marked as unsolved";
const NO_PROBLEM: &str = "it has neither samples nor a problem.toml";

/// Returns the problems to test, and records in `report` whatever is left out.
///
/// `selections` has, for each of the command line's `words`, the problems that the word means. With
/// no words, all problems are meant.
pub fn choose<'a>(
    runner: &Runner,
    project: &'a Project,
    words: &[String],
    mut selections: Vec<Vec<Problem<'a>>>,
    request: &Request,
    report: &mut Report,
) -> Result<Vec<Problem<'a>>> {
    for sentence in project.unreadable_among(words) {
        report.add_fault(runner, None, sentence);
    }
    let has_own_cases = request.folder.is_some();
    if !has_own_cases {
        for stray in project.unowned_samples(words) {
            report.add_fault(runner, None, stray);
        }
    }
    if words.is_empty() {
        for member in project.members_below() {
            runner.warn(format!(
                "the workspace's member {member} is not tested; `judge test .` includes it"
            ));
        }
        selections.push(project.problems());
    }

    let is_only_word = words.len() == 1;
    let mut chosen = Vec::new();
    for problems in selections {
        ensure!(
            !has_own_cases || problems.len() == 1,
            "the cases in -d need exactly one solution: name one problem, or add -c COMMAND"
        );
        let is_named = !words.is_empty() && problems.len() == 1;
        // A run may pass with nothing tested only if the user has marked problems as `unsolved`.
        let mut has_real_problem = false;
        for problem in problems {
            let is_unsolved = problem.settings().is_ok_and(|settings| settings.unsolved);
            let reason = if has_own_cases || (is_named && is_only_word) {
                None
            } else if is_unsolved {
                Some(UNSOLVED)
            } else if is_named || problem.settings_file().exists() || problem.has_samples() {
                None
            } else {
                Some(NO_PROBLEM)
            };
            has_real_problem |= reason != Some(NO_PROBLEM);
            match reason {
                Some(reason) => {
                    runner.warn(format!("skipping {}: {reason}", problem.label()));
                    report.skipped.push(Skip {
                        problem: problem.label(),
                        reason,
                    });
                }
                None => chosen.push(problem),
            }
        }
        ensure!(
            has_real_problem,
            "no cases: there is no problem to test; add one with `judge new NAME`"
        );
    }
    Ok(chosen)
}
