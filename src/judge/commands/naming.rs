//! Turns the words of a command into problems, and says what was chosen.

use crate::project::selection::Selection;
use crate::project::{Problem, Project};
use crate::ui::console;
use anyhow::Result;

/// Finds the problems that `word` means. If there was a choice, prints which one was chosen.
pub(super) fn problems_named<'a>(project: &'a Project, word: &str) -> Result<Selection<'a>> {
    let selection = project.select(word).inspect_err(|_| {
        project.unreadable.values().for_each(console::warn);
    })?;
    selection.note.iter().for_each(console::info);
    Ok(selection)
}

pub(super) fn problem_named<'a>(project: &'a Project, word: &str) -> Result<Problem<'a>> {
    problems_named(project, word)?.single(word)
}

/// Finds the problem that `word` names. With no `word`, finds the problem that the user is working
/// on, and prints its name.
pub(super) fn problem_meant<'a>(project: &'a Project, word: Option<&str>) -> Result<Problem<'a>> {
    let Some(word) = word else {
        let selection = project.select_current()?;
        selection.note.iter().for_each(console::info);
        return selection.single("");
    };
    problem_named(project, word)
}

/// Returns the name that `judge` was started by, so that a printed command works whether or not
/// `judge` is installed.
pub(super) fn own_name() -> String {
    std::env::args_os()
        .next()
        .map_or("judge".into(), |name| name.to_string_lossy().into_owned())
}
