//! Turns the words of a command into problems, and says what was chosen.

use crate::project::selection::Selection;
use crate::project::{Problem, Project};
use crate::ui::console;
use anyhow::Result;

/// The problems that `word` means. If it left a choice to us, this says what we chose.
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

/// With no `word`, the problem that the person is working on. This says which that is.
pub(super) fn problem_meant<'a>(project: &'a Project, word: Option<&str>) -> Result<Problem<'a>> {
    let Some(word) = word else {
        let selection = project.select_current()?;
        selection.note.iter().for_each(console::info);
        return selection.single("");
    };
    problem_named(project, word)
}

/// This program as it was started, so that a printed command works whether or not it is installed.
pub(super) fn own_name() -> String {
    std::env::args_os()
        .next()
        .map_or("judge".into(), |name| name.to_string_lossy().into_owned())
}
