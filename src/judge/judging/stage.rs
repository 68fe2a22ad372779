//! The scratch folder that a solution runs in, if its case comes with files.

use crate::cases::Case;
use crate::files;
use crate::process::{Capture, Program, temporary_folder};
use crate::settings::terms::NamedFiles;
use anyhow::{Context, Result};
use std::fs::File;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// Where a solution finds the input of one case, and leaves its output.
pub struct Stage<'a> {
    files: &'a NamedFiles,
    case: &'a Case,
    /// `None` for the usual case, which needs only the standard streams.
    folder: Option<TempDir>,
}

impl<'a> Stage<'a> {
    pub fn new(files: &'a NamedFiles, case: &'a Case) -> Result<Self> {
        if files.input.is_none() && files.output.is_none() && case.attachments.is_none() {
            return Ok(Self {
                files,
                case,
                folder: None,
            });
        }
        let folder = temporary_folder()?;
        if let Some(attachments) = &case.attachments {
            files::copy_folder(attachments, folder.path())?;
        }
        if let Some(name) = &files.input {
            let input = File::open(&case.input);
            let input = input.with_context(|| format!("cannot read {}", case.input.display()))?;
            files::write_from(&folder.path().join(name.as_str()), input)?;
        }
        Ok(Self {
            files,
            case,
            folder: Some(folder),
        })
    }

    /// Returns `solution` with the case's arguments, set to run in the scratch folder.
    pub fn program(&self, solution: &Program) -> Result<Program> {
        let placed = match &self.folder {
            Some(folder) => solution.clone().moved_to(folder.path())?,
            None => solution.clone(),
        };
        Ok(placed.with_arguments(&self.case.arguments))
    }

    /// Returns the file for stdin. A solution that must read a named file gets none, as on its judge.
    pub fn stdin(&self) -> Option<&'a Path> {
        self.files.input.is_none().then_some(&self.case.input)
    }

    /// Returns the output file, or `None` if the problem names none or the solution did not write it.
    pub fn output_file(&self) -> Result<Option<Capture>> {
        let written = self.output_path().filter(|path| path.is_file());
        written.map(|path| Capture::of_file(&path)).transpose()
    }

    pub fn output_path(&self) -> Option<PathBuf> {
        let folder = self.folder.as_ref()?;
        let name = self.files.output.as_ref()?;
        Some(folder.path().join(name.as_str()))
    }
}
