//! Builds the `tools` package of a scored contest, unless its sources are as they were last time.
//!
//! The package belongs to no workspace, and Cargo refuses it if it lies below one. So a copy is
//! built, which is a workspace of its own. The user's folder also stays as it is.

use super::{Builder, Messages, cargo_in, first_lines, lock};
use crate::files;
use crate::files::digest;
use crate::process::Program;
use crate::project::{Problem, Project};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The built programs of a `tools` package.
#[derive(Serialize, Deserialize)]
pub struct ContestTools {
    /// A digest of the sources that they were built from.
    version: String,
    programs: BTreeMap<String, PathBuf>,
}

/// The contents of each file, by its path within the package.
type PackageFiles = BTreeMap<PathBuf, Vec<u8>>;

impl ContestTools {
    /// Returns the bin of this name, such as `vis`.
    pub fn program(&self, name: &str) -> Option<Program> {
        self.programs.get(name).map(Program::at)
    }
}

impl Builder<'_> {
    /// Builds the tools of `problem`, if it has any.
    pub fn contest_tools(&self, problem: Problem) -> Result<Option<ContestTools>> {
        let Some(folder) = problem.tools_folder() else {
            return Ok(None);
        };
        let sources = sources_of(&folder)
            .with_context(|| format!("cannot read {}", files::shown(&folder)))?;
        self.note_read(Some(problem), sources.keys().map(|path| folder.join(path)));
        let version = digest(&sources);
        let home = std::path::absolute(
            Project::scratch_folder(self.project, "tools").join(digest(&folder)),
        )?;
        let _lock = lock(self.runner, &home)?;
        let record = home.join("built.json");
        if let Ok(tools) =
            serde_json::from_slice::<ContestTools>(&std::fs::read(&record).unwrap_or_default())
            && tools.version == version
            && tools.programs.values().all(|program| program.exists())
        {
            return Ok(Some(tools));
        }

        let _activity = self
            .runner
            .activity(format!("building {}", files::shown(&folder)));
        files::write(&record, "")?;
        let copy = home.join("package");
        write_as_workspace(&copy, sources)?;
        let cargo = cargo_in(&copy)
            .with_arguments([
                "build",
                "--release",
                "--bins",
                "--quiet",
                "--message-format=json",
                "--target-dir",
            ])
            .with_arguments([home.join("target")]);
        let messages = Messages::of(self.runner, &cargo, None)?;
        let mut programs = BTreeMap::new();
        for artifact in messages
            .artifacts
            .iter()
            .filter(|artifact| artifact.target.is_bin())
        {
            programs.extend(
                artifact
                    .executable
                    .clone()
                    .map(|file| (artifact.target.name.clone(), file.into())),
            );
        }
        let errors = messages.all_errors();
        ensure!(
            messages.has_succeeded,
            "{} does not compile\n{}",
            files::shown(&folder),
            first_lines(if errors.is_empty() {
                &messages.stderr
            } else {
                &errors
            })
        );
        let tools = ContestTools { version, programs };
        files::write(&record, serde_json::to_vec(&tools)?)?;
        Ok(Some(tools))
    }
}

/// Reads the package's manifests, its build script and all that is in its `src`.
fn sources_of(folder: &Path) -> Result<PackageFiles> {
    let mut sources = PackageFiles::new();
    for top in ["Cargo.toml", "Cargo.lock", "build.rs", "src"].map(|name| folder.join(name)) {
        if !top.exists() {
            continue;
        }
        for entry in walkdir::WalkDir::new(top).follow_links(true) {
            let path = entry?.into_path();
            if path.is_file() {
                sources.insert(path.strip_prefix(folder)?.into(), std::fs::read(&path)?);
            }
        }
    }
    Ok(sources)
}

fn write_as_workspace(folder: &Path, sources: PackageFiles) -> Result<()> {
    if folder.exists() {
        std::fs::remove_dir_all(folder)?;
    }
    for (path, contents) in sources {
        files::write(&folder.join(path), contents)?;
    }
    let path = folder.join("Cargo.toml");
    let manifest = std::fs::read_to_string(&path)?.parse::<toml_edit::DocumentMut>();
    let mut manifest = manifest.context("cannot read the Cargo.toml of the tools")?;
    manifest.entry("workspace").or_insert(toml_edit::table());
    files::write(&path, manifest.to_string())
}
