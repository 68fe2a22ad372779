//! Waits for a source, a case or a setting to be saved.

use crate::process::Runner;
use crate::project::Project;
use crate::project::protection::has_source_extension;
use anyhow::{Context, Result};
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, SystemTime};

/// An editor saves in several steps, so a save is over only after this much quiet.
const QUIET_TIME: Duration = Duration::from_millis(10);
/// The extensions of case files. Such a file counts only in a folder of cases, as a solution may
/// write one elsewhere.
const CASE_EXTENSIONS: &str = "in out ans a txt";

/// Watches the files that a test depends on. All paths are canonical, with no link and no `..`, so
/// that each file has one name.
pub struct Watcher {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// The folders to watch, which need not exist now. With `true`, all below one is watched too.
    wanted: BTreeMap<PathBuf, bool>,
    /// The folders that are watched now. A watch ends when its folder is removed.
    watched: BTreeMap<PathBuf, bool>,
    case_folders: BTreeSet<PathBuf>,
    /// Files that count whatever their names are.
    files: HashSet<PathBuf>,
    /// Saves that came before their files were watched.
    missed: Vec<PathBuf>,
    target_folders: BTreeSet<PathBuf>,
    /// When the saves so far had been dealt with.
    settled: SystemTime,
}

impl Watcher {
    pub fn new(case_folder: Option<&Path>) -> Result<Self> {
        let (sender, events) = channel();
        Ok(Self {
            watcher: notify::recommended_watcher(sender).context("cannot watch for changes")?,
            events,
            wanted: case_folder
                .iter()
                .map(|folder| (real(folder), true))
                .collect(),
            watched: BTreeMap::new(),
            case_folders: case_folder.into_iter().map(real).collect(),
            files: HashSet::new(),
            missed: Vec::new(),
            target_folders: [real(&Project::scratch_folder(None, ""))].into(),
            settled: SystemTime::now(),
        })
    }

    /// Call this before each test. It also watches the project's packages, as they are now.
    pub fn cover(&mut self, project: Option<&Project>) -> Result<()> {
        let workspaces = project.iter().flat_map(|project| &project.workspaces);
        self.target_folders.extend(
            workspaces
                .clone()
                .map(|workspace| real(&workspace.target_folder)),
        );
        let packages = project.iter().flat_map(|project| project.members());
        let dependencies = packages
            .clone()
            .flat_map(|package| &package.dependencies)
            .flat_map(|dependency| dependency.path.as_deref());
        let roots = packages
            .flat_map(|package| package.manifest_path.parent())
            .chain(dependencies);
        let roots = roots
            .map(|root| root.as_std_path())
            .chain(workspaces.map(|workspace| &*workspace.root));
        for root in roots.map(real).collect::<BTreeSet<_>>() {
            let entries = root
                .read_dir()
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.path());
            let case_folders = ["samples", "testcases"].map(|name| real(&root.join(name)));
            let is_wanted =
                |path: &PathBuf| path.is_dir() && !path.ends_with("target") && !self.is_ours(path);
            let folders: Vec<_> = entries
                .filter(is_wanted)
                .map(|folder| real(&folder))
                .collect();
            self.wanted.extend(
                folders
                    .into_iter()
                    .chain(case_folders.clone())
                    .map(|path| (path, true)),
            );
            self.wanted.entry(root).or_insert(false);
            self.case_folders.extend(case_folders);
        }
        self.renew_watches()
    }

    /// Also watches the `files` that the last test has read, wherever they are.
    pub fn follow<'a>(&mut self, files: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
        for file in files.filter(|file| file.exists()).map(|file| real(file)) {
            if !self.is_ours(&file) && self.files.insert(file.clone()) {
                // An editor may replace a file, so it is its folder that is watched.
                self.wanted
                    .entry(file.with_file_name("").components().collect())
                    .or_insert(false);
                self.missed.push(file);
            }
        }
        self.renew_watches()?;
        self.missed
            .retain(|file| is_newer(file, self.settled) && !is_newer(file, SystemTime::now()));
        Ok(())
    }

    /// Waits until files have changed, and returns them. Returns `None` after Ctrl-C.
    pub fn next_saves(&mut self, runner: &Runner) -> Option<Vec<PathBuf>> {
        let mut saved = std::mem::take(&mut self.missed);
        while !runner.cancel.is_raised() {
            match self.events.recv_timeout(QUIET_TIME) {
                Ok(Ok(Event { kind, paths, .. })) => {
                    let counts =
                        |path: &PathBuf| self.moves_a_folder(kind, path) || self.counts(kind, path);
                    saved.extend(paths.into_iter().filter(counts));
                }
                Err(_) if !saved.is_empty() => {
                    self.settled = SystemTime::now();
                    return Some(saved);
                }
                Ok(Err(_)) | Err(_) => {}
            }
        }
        None
    }

    /// Each folder is watched from above too, where its coming and going is seen.
    fn renew_watches(&mut self) -> Result<()> {
        let mut needed = self.wanted.clone();
        for folder in self
            .wanted
            .iter()
            .filter(|(_, is_deep)| **is_deep)
            .map(|(folder, _)| folder)
        {
            let above = folder.ancestors().skip(1).find(|above| above.is_dir());
            above.map(|above| needed.entry(above.to_owned()).or_insert(false));
        }
        for (folder, is_deep) in needed {
            let covers = |above: &Path| self.watched.get(above) == Some(&true);
            let is_watched =
                self.watched.get(&folder) == Some(&is_deep) || folder.ancestors().any(covers);
            if is_watched || !folder.is_dir() {
                continue;
            }
            let mode = if is_deep {
                RecursiveMode::Recursive
            } else {
                RecursiveMode::NonRecursive
            };
            match self.watcher.watch(&folder, mode) {
                Ok(()) => drop(self.watched.insert(folder, is_deep)),
                // The folder has just been removed, which will arrive as an event.
                Err(_) if !folder.is_dir() => {}
                Err(error) => {
                    return Err(error).context(format!("cannot watch {}", folder.display()));
                }
            }
        }
        Ok(())
    }

    /// Whether a folder of ours has come or gone. If so, its watches are forgotten.
    fn moves_a_folder(&mut self, kind: EventKind, path: &Path) -> bool {
        let is_move = matches!(
            kind,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
        );
        let is_wanted = self.wanted.keys().any(|folder| folder.starts_with(path));
        if is_move && is_wanted {
            for (folder, _) in self
                .watched
                .extract_if(.., |folder, _| folder.starts_with(path))
            {
                let _ = self.watcher.unwatch(&folder);
            }
        }
        is_move && is_wanted
    }

    fn counts(&self, kind: EventKind, path: &Path) -> bool {
        let is_change = match kind {
            EventKind::Access(access) => access == AccessKind::Close(AccessMode::Write),
            EventKind::Modify(ModifyKind::Name(_)) => true,
            EventKind::Modify(_) => is_newer(path, self.settled),
            _ => true,
        };
        let extension = path.extension().unwrap_or_default();
        let is_case = path
            .ancestors()
            .any(|folder| self.case_folders.contains(folder))
            && (CASE_EXTENSIONS
                .split(' ')
                .any(|known| extension.eq_ignore_ascii_case(known))
                || extension.is_empty());
        // A folder that is watched only from above holds nothing else of ours.
        let is_near = |folder: &Path| self.wanted.contains_key(folder);
        let is_source = has_source_extension(path) && path.ancestors().any(is_near);
        is_change && ((is_case || is_source) && !self.is_ours(path) || self.files.contains(path))
    }

    fn is_ours(&self, path: &Path) -> bool {
        path.file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
            || self
                .target_folders
                .iter()
                .any(|folder| path.starts_with(folder))
    }
}

/// A build may touch a source, but then gives it its old time stamp back.
fn is_newer(path: &Path, time: SystemTime) -> bool {
    path.metadata()
        .and_then(|metadata| metadata.modified())
        .is_ok_and(|modified| modified >= time)
}

/// The name that the watcher has for `path`, which need not exist.
pub fn real(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_default();
    let from_real = |above: &Path| {
        let whole = above
            .canonicalize()
            .ok()?
            .join(path.strip_prefix(above).ok()?);
        Some(whole.components().collect())
    };
    path.ancestors().find_map(from_real).unwrap_or_default()
}
