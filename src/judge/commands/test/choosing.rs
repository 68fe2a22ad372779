//! Which problems a run tests, and which it skips.

use super::record_fault;
use crate::commands::problems_named;
use crate::judging::{Report, Request, Skip};
use crate::project::{Problem, Project};
use crate::ui::console;
use anyhow::{Result, anyhow, ensure};

const UNSOLVED: &str = "it is marked as unsolved";
const NO_PROBLEM: &str = "it has neither samples nor a problem.toml";

/// The problems that the `words` mean, or all of them. Those that are left out go into `report`.
pub fn choose<'a>(
    project: &'a Project,
    words: &[String],
    request: &Request,
    report: &mut Report,
) -> Result<Vec<Problem<'a>>> {
    let selections = words.iter().map(|word| Ok(problems_named(project, word)?.problems));
    let mut selections = selections.collect::<Result<Vec<_>>>()?;
    project.unreadable_among(words).for_each(|it| _ = record_fault(report, None, &anyhow!("{it}")));
    if request.folder.is_none() {
        for stray in project.unowned_samples(words) {
            record_fault(report, None, &anyhow!("{stray}"));
        }
    }
    if words.is_empty() {
        for member in project.members_below() {
            console::note(format!(
                "warning: the workspace's member {member} is not tested; `judge test .` includes it"
            ));
        }
        selections.push(project.problems());
    }
    let is_one_problem = words.len() == 1 && selections[0].len() == 1;
    let mut chosen = Vec::new();
    for problems in selections {
        ensure!(
            request.folder.is_none() || problems.len() == 1,
            "name the problem that these cases are for, or give -c"
        );
        let is_named = request.folder.is_some() || !words.is_empty() && problems.len() == 1;
        let mut is_answered = false;
        for problem in problems {
            let reason = match problem.settings().is_ok_and(|settings| settings.unsolved) {
                true if !is_one_problem && request.folder.is_none() => Some(UNSOLVED),
                _ if is_named => None,
                _ if problem.settings_file().exists() || problem.has_samples() => None,
                _ => Some(NO_PROBLEM),
            };
            // Only the person's own word lets a run pass with nothing tested.
            is_answered |= reason.is_none_or(|reason| reason == UNSOLVED);
            match reason {
                Some(reason) => {
                    console::note(format!("warning: skipping {}: {reason}", problem.label()));
                    report.skipped.push(Skip { problem: problem.label(), reason });
                }
                None => chosen.push(problem),
            }
        }
        ensure!(
            is_answered,
            "no cases: there is no problem to test; add one with `judge new NAME`"
        );
    }
    Ok(chosen)
}
