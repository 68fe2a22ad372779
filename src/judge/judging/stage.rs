//! The scratch folder that a solution runs in, if its case comes with files.

use crate::cases::Case;
use crate::files;
use crate::process::{Capture, Program, temporary_folder};
use crate::settings::terms::NamedFiles;
use anyhow::{Context, Result};
use std::fs::File;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub struct Stage<'a> {
    files: &'a NamedFiles,
    case: &'a Case,
    /// Nothing for the usual case, which needs only the standard streams.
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

    pub fn program(&self, solution: &Program) -> Result<Program> {
        let placed = match &self.folder {
            Some(folder) => solution.clone().moved_to(folder.path())?,
            None => solution.clone(),
        };
        Ok(placed.with_arguments(&self.case.arguments))
    }

    /// A solution that must read a file gets nothing on stdin, as on its judge.
    pub fn stdin(&self) -> Option<&'a Path> {
        self.files.input.is_none().then_some(&self.case.input)
    }

    /// Nothing if the problem has no output file, or the solution did not write it.
    pub fn output_file(&self) -> Result<Option<Capture>> {
        let written = self.output_path().filter(|path| path.is_file());
        written.map(|path| Capture::of_file(&path)).transpose()
    }

    pub fn output_path(&self) -> Option<PathBuf> {
        Some(
            self.folder
                .as_ref()?
                .path()
                .join(self.files.output.as_ref()?.as_str()),
        )
    }
}
