//! Runs a solution on the user's own terminal, with no verdict.

use super::Stage;
use crate::cases::Case;
use crate::files;
use crate::process::{Capture, Exit, Program, Runner, Usage, temporary_folder};
use crate::settings::terms::Terms;
use anyhow::Result;
use std::path::PathBuf;

/// How a run on the terminal ended.
pub struct AttachedRun {
    pub exit: Exit,
    pub usage: Usage,
    /// What the solution wrote, if its problem names a file for the output.
    pub output_file: Option<Capture>,
}

/// Runs `solution` on `file`, or on what the user types if there is no file.
pub fn run_attached(
    runner: &Runner,
    solution: &Program,
    file: Option<PathBuf>,
    terms: &Terms,
) -> Result<AttachedRun> {
    let scratch = temporary_folder()?;
    let typed = scratch.path().join("typed");
    if let (None, Some(name)) = (&file, &terms.files.input) {
        let name = name.as_str();
        runner.info(format!(
            "type the input; when you end it, it is saved as {name}"
        ));
        files::write(&typed, runner.read_stdin()?)?;
    }
    let case = Case::new(
        String::new(),
        file.clone().unwrap_or(typed),
        Err(String::new()),
    );
    let stage = Stage::new(&terms.files, &case)?;
    let stdin = stage.stdin().filter(|_| file.is_some());
    let (exit, usage) = runner.attach(&stage.program(solution)?, stdin, terms.limits())?;
    Ok(AttachedRun {
        exit,
        usage,
        output_file: stage.output_file()?,
    })
}
