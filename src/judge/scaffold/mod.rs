//! Writes new projects and problems. Only `upgrade` replaces a source file.
//!
//! A [`problem::Draft`] is a new problem in memory: its settings, sources and samples. The sources
//! come from `starters`, which has our examples and reads the user's templates. An [`import::Page`]
//! is a problem from a judge's site, fetched or sent by the browser through `companion`, and
//! `import` turns it into a draft. `NewFiles` then writes all of the files, or none.
//!
//! `project` creates a project, `additions` adds a helper or a case to a problem, and `linking` makes
//! the helpers known to Cargo. `manifest` edits `Cargo.toml`.

pub mod additions;
mod brute_force;
pub mod companion;
pub mod import;
mod library;
pub mod linking;
mod manifest;
pub mod names;
mod placeholders;
pub mod problem;
pub mod project;
pub mod starters;
pub mod upgrade;

use crate::files;
use crate::process::Runner;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

/// Files that appear all together or not at all.
#[derive(Default)]
struct NewFiles(Vec<(PathBuf, Vec<u8>)>);

impl NewFiles {
    fn add(&mut self, path: impl Into<PathBuf>, text: impl Into<Vec<u8>>) {
        self.0.push((path.into(), text.into()));
    }

    /// Writes them aside, then moves each of `entries`, the files or folders that hold them all,
    /// into place below `root`.
    fn create(&self, runner: &Runner, root: &Path, entries: &[&Path]) -> Result<()> {
        for entry in entries {
            let path = root.join(entry);
            ensure!(
                path.symlink_metadata().is_err(),
                "{} exists already",
                files::shown(&path)
            );
        }
        let staging = fs::create_dir_all(root)
            .and_then(|()| tempfile::TempDir::with_prefix_in(".judge-", root));
        let staging = staging.with_context(|| format!("cannot write in {}", root.display()))?;
        for (path, text) in &self.0 {
            runner.cancel.check()?;
            files::write(&staging.path().join(path), text)?;
        }
        for (done, entry) in entries.iter().enumerate() {
            let path = root.join(entry);
            let moved = fs::create_dir_all(path.parent().unwrap_or(root))
                .and_then(|()| fs::rename(staging.path().join(entry), &path));
            if moved.is_err() {
                for entry in &entries[..done] {
                    let _ = fs::rename(root.join(entry), staging.path().join(entry));
                }
            }
            moved.with_context(|| format!("cannot write {}", files::shown(&path)))?;
        }
        Ok(())
    }
}
