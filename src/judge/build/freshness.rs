//! Detects stale builds by the contents of files, where Cargo uses only time stamps.
//!
//! Cargo calls a build fresh if no source is newer than it. That is wrong after an older file is
//! moved over a source, and when two projects of one name share a target folder. So whenever we see
//! Cargo compile something, we write down digests of the result and of its sources. A build that
//! Cargo calls fresh is believed only if it matches such a record. Otherwise its sources are given
//! a new time stamp for a moment, which makes Cargo compile it again.
//!
//! Only the build tells which files are sources, so the digests are taken after it. A file that
//! changed while it ran gets none, as the compiler may have read the earlier text.

use crate::files;
use crate::files::digest;
use crate::process::disk::{last_touched, set_modified};
use crate::project::Workspace;
use anyhow::{Context, Result};
use cargo_metadata::{Artifact, PackageId};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub struct Ledger<'a> {
    folder: PathBuf,
    workspace: &'a Workspace,
    /// Tells apart the builds of one bin, which Cargo puts in one place.
    flavour: String,
    /// The records' names for all that was compiled while we watched.
    compiled: HashSet<String>,
}

/// The digest of each file, by its path; a file that cannot be read has none.
#[derive(PartialEq, Default, Hash, serde::Serialize, serde::Deserialize)]
pub struct Contents(BTreeMap<String, Option<u64>>);

/// Gives each file its old time stamp back when dropped, unless it has been saved meanwhile.
pub struct Touched {
    path: PathBuf,
    old: SystemTime,
    new: SystemTime,
}

impl<'a> Ledger<'a> {
    pub fn new(folder: PathBuf, workspace: &'a Workspace, flavour: String) -> Self {
        Self {
            folder,
            workspace,
            flavour,
            compiled: HashSet::new(),
        }
    }

    /// Writes down what a run of Cargo that began at `start` has compiled.
    pub fn record(&mut self, artifacts: &[Artifact], start: SystemTime) -> Result<()> {
        for artifact in artifacts
            .iter()
            .filter(|artifact| is_local(artifact) && !artifact.fresh)
        {
            let (name, mut contents) = (self.name(artifact), self.contents(artifact));
            for (path, digest) in &mut contents.0 {
                let is_made_by_the_build =
                    Path::new(path).starts_with(&self.workspace.target_folder);
                if !is_made_by_the_build && has_changed_since(path.as_ref(), start) {
                    *digest = None;
                }
            }
            contents.save(&self.folder.join(&name))?;
            self.compiled.insert(name);
        }
        Ok(())
    }

    /// The files to touch, so that Cargo compiles again what we cannot vouch for.
    pub fn doubted_sources(&self, artifacts: &[Artifact]) -> BTreeSet<PathBuf> {
        let mut doubted = BTreeSet::new();
        for artifact in artifacts.iter().filter(|artifact| is_local(artifact)) {
            let name = self.name(artifact);
            if self.compiled.contains(&name) {
                continue;
            }
            let (then, now) = (
                Contents::load(&self.folder.join(name)),
                self.contents(artifact),
            );
            if then != now {
                doubted.insert(artifact.target.src_path.clone().into());
                // A build script, or what it reads, is among a bin's sources only.
                doubted.extend(
                    now.changed_since(&then)
                        .filter(|path| path != output(artifact)),
                );
            }
        }
        doubted
    }

    fn name(&self, artifact: &Artifact) -> String {
        let flavour = artifact.executable.as_ref().map(|_| &self.flavour);
        digest((output(artifact), &artifact.package_id, flavour))
    }

    fn contents(&self, artifact: &Artifact) -> Contents {
        let sources = sources_of(artifact, self.workspace);
        Contents::of(sources.chain([output(artifact).to_owned()]))
    }
}

/// What `artifact` was made from, which rustc or Cargo has listed in a file beside it.
pub fn sources_of(artifact: &Artifact, workspace: &Workspace) -> impl Iterator<Item = PathBuf> {
    let output = output(artifact);
    let stem = output.file_stem().unwrap_or_default().to_string_lossy();
    let lists = [&stem, stem.strip_prefix("lib").unwrap_or(&stem)]
        .map(|stem| output.with_file_name(format!("{stem}.d")));
    let rule = lists
        .iter()
        .find_map(|list| fs::read_to_string(list).ok())
        .unwrap_or_default();
    let listed = prerequisites(&rule)
        .into_iter()
        .map(|source| workspace.root.join(source));
    listed.chain([artifact.target.src_path.clone().into()])
}

/// Whether the file at `path` has been saved since `start`, or has come there by a move: its own,
/// or that of a folder or a link on the way to it.
fn has_changed_since(path: &Path, start: SystemTime) -> bool {
    let has_changed = |step: &Path| {
        // A time that lies ahead is that of another machine's clock.
        let is_recent = |time: SystemTime| start < time && time <= SystemTime::now();
        // A folder is also touched when it gains or loses an entry, but then it is modified too.
        let has_new_entries = || {
            step.symlink_metadata()
                .is_ok_and(|metadata| metadata.is_dir() && metadata.modified().is_ok_and(is_recent))
        };
        last_touched(step).is_ok_and(is_recent) && !has_new_entries()
    };
    let real = path.canonicalize().unwrap_or_default();
    path.ancestors().chain(real.ancestors()).any(has_changed)
}

pub fn is_from_path(package: &PackageId) -> bool {
    package.repr.starts_with("path+")
}

/// Tells whether `artifact` was built from local files. Crates from a registry or git never change.
pub fn is_local(artifact: &Artifact) -> bool {
    is_from_path(&artifact.package_id) && !artifact.filenames.is_empty()
}

fn output(artifact: &Artifact) -> &Path {
    artifact
        .executable
        .as_ref()
        .unwrap_or(&artifact.filenames[0])
        .as_std_path()
}

impl Contents {
    pub fn of(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let entry = |path: PathBuf| {
            let digest = fs::read(&path)
                .ok()
                .map(|bytes| xxhash_rust::xxh3::xxh3_64(&bytes));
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

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.0
            .iter()
            .filter(|(_, digest)| digest.is_some())
            .map(|(path, _)| path.into())
    }

    fn changed_since(&self, earlier: &Self) -> impl Iterator<Item = PathBuf> {
        let has_changed = |(path, now): &(&String, &Option<u64>)| {
            now.is_some() && earlier.0.get(*path).is_some_and(|then| then != *now)
        };
        self.0
            .iter()
            .filter(has_changed)
            .map(|(path, _)| path.into())
    }
}

/// The files after the colon in a makefile's first rule, with the spaces in them unescaped.
pub fn prerequisites(makefile: &str) -> Vec<String> {
    let text = makefile.replace("\r\n", "\n").replace("\\\n", " ");
    let rule = text.lines().next().and_then(|line| line.split_once(": "));
    // No path holds a NUL, so that can stand for a space within one.
    let files = rule.unwrap_or_default().1.replace("\\ ", "\0");
    files
        .split(' ')
        .filter(|file| !file.is_empty())
        .map(|file| file.replace('\0', " "))
        .collect()
}

pub fn touch(paths: BTreeSet<PathBuf>) -> Result<Vec<Touched>> {
    let touch = |path: PathBuf| {
        let stamp = || {
            let old = modified(&path)?;
            set_modified(&path, SystemTime::now())?;
            std::io::Result::Ok((old, modified(&path)?))
        };
        let (old, new) = stamp().with_context(|| {
            format!(
                "cannot make cargo rebuild {}; try `cargo clean`",
                path.display()
            )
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
