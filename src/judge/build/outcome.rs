//! What comes of a build: a program, or the compiler's errors.

use crate::process::Program;
use crate::process::escape::printable_lines;
use anyhow::{Result, anyhow};
use std::path::PathBuf;

const SHOWN_ERROR_LINES: usize = 40;

#[derive(Clone)]
pub enum Build {
    Ready(Program),
    /// The compiler's errors.
    Failed(String),
}

/// A build, with the files that it was made from.
#[derive(Clone)]
pub struct Built {
    pub build: Build,
    /// The words of each path that the compiler could not resolve.
    pub unresolved_names: Vec<String>,
    pub(super) sources: Vec<PathBuf>,
}

impl Build {
    /// For a program that must compile. If it did not, the error names it as `role`.
    pub fn require(self, role: &str) -> Result<Program> {
        match self {
            Self::Ready(program) => Ok(program),
            Self::Failed(errors) => Err(anyhow!("{role} does not compile\n{errors}")),
        }
    }
}

/// The start of a compiler's messages, escaped.
pub fn first_lines(messages: &str) -> String {
    let mut lines: Vec<_> = messages
        .trim_end()
        .lines()
        .take(SHOWN_ERROR_LINES + 1)
        .collect();
    if let Some(extra) = lines.get_mut(SHOWN_ERROR_LINES) {
        *extra = "…";
    }
    printable_lines(&lines.join("\n"))
}
