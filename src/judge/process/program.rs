//! A command line, split as a shell would split it but run without one.

use super::os;
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use tempfile::TempDir;

#[derive(Clone)]
pub struct Program {
    pub(super) path: PathBuf,
    pub(super) arguments: Vec<OsString>,
    pub(super) folder: Option<PathBuf>,
    pub(super) variables: Vec<(OsString, OsString)>,
    /// As the user wrote it.
    text: String,
    /// What it was built from, if Cargo built it.
    sources: Arc<[PathBuf]>,
    /// Holds a private copy of the binary, which goes with the last clone of this value.
    _home: Option<Arc<TempDir>>,
}

impl Program {
    pub fn at(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let (text, arguments, variables) = (path.display().to_string(), Vec::new(), Vec::new());
        Self {
            path,
            arguments,
            folder: None,
            variables,
            text,
            sources: Arc::default(),
            _home: None,
        }
    }

    /// A file in `home`, which is removed when the program is no longer needed.
    pub fn owning(home: TempDir, file: impl AsRef<Path>) -> Self {
        let path = home.path().join(file);
        Self {
            _home: Some(Arc::new(home)),
            ..Self::at(path)
        }
    }

    pub fn with_arguments(&self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let mut program = self.clone();
        program
            .arguments
            .extend(arguments.into_iter().map(Into::into));
        program
    }

    pub fn with_variable(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.variables.push((name.into(), value.into()));
        self
    }

    pub fn made_from(self, sources: &[PathBuf]) -> Self {
        Self {
            sources: sources.into(),
            ..self
        }
    }

    pub fn sources(&self) -> &[PathBuf] {
        &self.sources
    }

    /// Runs it in `folder`, from which a path such as `./check` then starts.
    pub fn in_folder(mut self, folder: &Path) -> Self {
        if self.path.components().count() > 1 {
            self.path = folder.join(self.path);
        }
        Self {
            folder: Some(folder.to_owned()),
            ..self
        }
    }

    /// Runs it in `folder`, while its words keep naming the files that they name now.
    pub fn moved_to(mut self, folder: &Path) -> Result<Self> {
        let here = std::path::absolute(self.folder.as_deref().unwrap_or(".".as_ref()))?;
        for argument in &mut self.arguments {
            if !argument.is_empty() && here.join(&argument).exists() {
                *argument = here.join(&argument).into();
            }
        }
        Ok(Self {
            folder: Some(folder.to_owned()),
            ..self.in_folder(&here)
        })
    }

    /// Looks in `folder` for each file that a word seems to name, and that is not where it would run.
    pub fn or_files_in(&self, folder: &Path) -> Self {
        let here = self.folder.clone().unwrap_or_default();
        let found = |word: &Path| {
            let is_missing = word.extension().is_some() && !here.join(word).exists();
            Some(folder.join(word)).filter(|file| is_missing && file.is_file())
        };
        let mut program = self.clone();
        program.path = found(&self.path).unwrap_or(program.path);
        for argument in &mut program.arguments {
            if let Some(file) = found(argument.as_ref()) {
                *argument = file.into();
            }
        }
        program
    }

    /// The file that the first word names, if it names one.
    pub fn file(&self) -> PathBuf {
        self.folder
            .as_deref()
            .unwrap_or("".as_ref())
            .join(&self.path)
    }

    /// What any of its words may name, such as the script of `python3 check.py`.
    pub fn files_named(&self) -> Vec<PathBuf> {
        let folder = self.folder.clone().unwrap_or_default();
        let named = self
            .arguments
            .iter()
            .map(|word| folder.join(word))
            .chain([self.file()]);
        named.filter(|path| path.is_file()).collect()
    }

    /// The same command line, with `start` in place of its first word.
    pub fn started_by(&self, start: &Self) -> Self {
        let folder = self.folder.clone();
        Self {
            folder,
            text: self.text.clone(),
            ..start.with_arguments(&self.arguments)
        }
    }

    /// The program and its arguments.
    pub fn words(&self) -> Vec<OsString> {
        [vec![self.path.clone().into()], self.arguments.clone()].concat()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn cannot_run(&self) -> String {
        format!("cannot run `{}`", self.path.display())
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command
            .args(&self.arguments)
            .envs(self.variables.iter().cloned());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}

impl std::str::FromStr for Program {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let words = os::split_command(text).context("the command has an unclosed quote")?;
        let (path, arguments) = words.split_first().context("the command is empty")?;
        Ok(Self {
            text: text.to_string(),
            ..Self::at(path).with_arguments(arguments)
        })
    }
}
