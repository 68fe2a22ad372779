//! A command line, split as a shell would split it but run without one.

use anyhow::{Context, Result};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Clone)]
pub struct Program {
    path: PathBuf,
    arguments: Vec<OsString>,
    folder: Option<PathBuf>,
    /// As the user wrote it.
    text: String,
}

impl Program {
    pub fn at(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { text: path.display().to_string(), path, arguments: Vec::new(), folder: None }
    }

    pub fn with_arguments(&self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let mut program = self.clone();
        program.arguments.extend(arguments.into_iter().map(Into::into));
        program
    }

    /// Runs it in `folder`, from which a path such as `./check` then starts.
    pub fn in_folder(mut self, folder: &Path) -> Self {
        if self.path.components().count() > 1 {
            self.path = folder.join(self.path);
        }
        Self { folder: Some(folder.to_owned()), ..self }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn name(&self) -> String {
        format!("`{}`", self.path.display())
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.arguments);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}

impl std::str::FromStr for Program {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let words = shlex::split(text).context("the command has an unclosed quote")?;
        let (path, arguments) = words.split_first().context("the command is empty")?;
        Ok(Self { text: text.to_string(), ..Self::at(path).with_arguments(arguments) })
    }
}
