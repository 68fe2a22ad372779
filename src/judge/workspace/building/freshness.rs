//! Goes by contents where Cargo goes by time stamps.
//!
//! Cargo calls a build fresh if no source is newer than it. That is wrong after an older file is
//! moved over a source, and when two projects of one name share a target folder. So whenever we see
//! Cargo compile something, we write down digests of the result and of its sources. A build that
//! Cargo calls fresh is believed only if it matches such a record. Otherwise its sources are given
//! a new time stamp for a moment, which makes Cargo compile it again.

use super::digest;
use crate::process::disk::set_modified;
use crate::workspace::files;
use anyhow::{Context, Result};
use cargo_metadata::Artifact;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub struct Ledger<'a> {
    folder: PathBuf,
    workspace_root: &'a Path,
    /// Tells apart the builds of one bin, which Cargo puts in one place.
    flavour: String,
    /// The records' names for all that was compiled while we watched.
    compiled: HashSet<String>,
}

/// The digest of each file, by its path; a file that cannot be read has none.
#[derive(PartialEq, Default, serde::Serialize, serde::Deserialize)]
pub struct Contents(BTreeMap<String, Option<u64>>);

/// Gives each file its old time stamp back when dropped, unless it has been saved meanwhile.
pub struct Touched {
    path: PathBuf,
    old: SystemTime,
    new: SystemTime,
}

impl<'a> Ledger<'a> {
    pub fn new(folder: PathBuf, workspace_root: &'a Path, flavour: String) -> Self {
        Self { folder, workspace_root, flavour, compiled: HashSet::new() }
    }

    /// The files to touch, so that Cargo compiles again what we cannot vouch for.
    pub fn doubted_sources(&mut self, artifacts: &[Artifact]) -> Result<BTreeSet<PathBuf>> {
        let mut doubted = BTreeSet::new();
        for artifact in artifacts.iter().filter(|artifact| is_local(artifact)) {
            let name = self.name(artifact);
            if !artifact.fresh {
                self.compiled.insert(name);
            } else if !self.compiled.contains(&name) {
                let (then, now) =
                    (Contents::load(&self.folder.join(name)), self.contents(artifact));
                if then != now {
                    doubted.insert(artifact.target.src_path.clone().into());
                    // A build script, or what it reads, is among a bin's sources only.
                    doubted.extend(now.changed_since(&then).filter(|it| it != output(artifact)));
                }
            }
        }
        Ok(doubted)
    }

    pub fn record(&self, artifacts: &[Artifact]) -> Result<()> {
        for artifact in artifacts.iter().filter(|artifact| is_local(artifact)) {
            let name = self.name(artifact);
            if self.compiled.contains(&name) {
                self.contents(artifact).save(&self.folder.join(name))?;
            }
        }
        Ok(())
    }

    fn name(&self, artifact: &Artifact) -> String {
        let flavour = artifact.executable.as_ref().map(|_| &self.flavour);
        digest((output(artifact), &artifact.package_id, flavour))
    }

    /// Of the artifact and its sources, which rustc or Cargo has listed in a file beside it.
    fn contents(&self, artifact: &Artifact) -> Contents {
        let output = output(artifact);
        let stem = output.file_stem().unwrap_or_default().to_string_lossy();
        let lists = [&stem, stem.strip_prefix("lib").unwrap_or(&stem)]
            .map(|stem| output.with_file_name(format!("{stem}.d")));
        let listed = lists.iter().find_map(|list| prerequisites(list)).unwrap_or_default();
        let sources = listed.into_iter().map(|source| self.workspace_root.join(source));
        Contents::of(sources.chain([output.to_owned(), artifact.target.src_path.clone().into()]))
    }
}

/// What comes from a registry or from git never changes.
fn is_local(artifact: &Artifact) -> bool {
    artifact.package_id.repr.starts_with("path+") && !artifact.filenames.is_empty()
}

fn output(artifact: &Artifact) -> &Path {
    artifact.executable.as_ref().unwrap_or(&artifact.filenames[0]).as_std_path()
}

impl Contents {
    pub fn of(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let entry = |path: PathBuf| {
            let digest = fs::read(&path).ok().map(|bytes| xxhash_rust::xxh3::xxh3_64(&bytes));
            (path.to_string_lossy().into_owned(), digest)
        };
        Self(paths.into_iter().map(entry).collect())
    }

    /// A record that is missing or damaged lists no file.
    pub fn load(path: &Path) -> Self {
        serde_json::from_slice(&fs::read(path).unwrap_or_default()).unwrap_or_default()
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        files::write(path, serde_json::to_vec(self)?)
    }

    /// Whether it lists files, and they are all still as they were.
    pub fn is_current(&self) -> bool {
        !self.0.is_empty() && *self == Self::of(self.0.keys().map(PathBuf::from))
    }

    fn changed_since(&self, earlier: &Self) -> impl Iterator<Item = PathBuf> {
        let has_changed = |(path, now): &(&String, &Option<u64>)| {
            now.is_some() && earlier.0.get(*path).is_some_and(|then| then != *now)
        };
        self.0.iter().filter(has_changed).map(|(path, _)| path.into())
    }
}

/// The files after the colon in the first rule of a makefile, as compilers write them.
pub fn prerequisites(makefile: &Path) -> Option<Vec<PathBuf>> {
    let text = fs::read_to_string(makefile).ok()?.replace("\r\n", "\n").replace("\\\n", " ");
    let (_, files) = text.lines().next()?.split_once(": ")?;
    // No path holds a NUL, so that can stand for a space within one.
    let files = files.replace("\\ ", "\0");
    Some(files.split_ascii_whitespace().map(|file| file.replace('\0', " ").into()).collect())
}

pub fn touch(paths: BTreeSet<PathBuf>) -> Result<Vec<Touched>> {
    let touch = |path: PathBuf| {
        let stamp = || {
            let old = modified(&path)?;
            set_modified(&path, SystemTime::now())?;
            std::io::Result::Ok((old, modified(&path)?))
        };
        let (old, new) = stamp().with_context(|| {
            format!("cannot make cargo look at {} again; try `cargo clean`", path.display())
        })?;
        Ok(Touched { path, old, new })
    };
    paths.into_iter().map(touch).collect()
}

impl Drop for Touched {
    fn drop(&mut self) {
        if modified(&self.path).is_ok_and(|time| time == self.new) {
            let _ = set_modified(&self.path, self.old);
        }
    }
}

fn modified(path: &Path) -> std::io::Result<SystemTime> {
    path.metadata()?.modified()
}
