//! Waits for a source, a case or a setting to be saved.

use super::Project;
use crate::process::Runner;
use anyhow::{Context, Result};
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, SystemTime};

/// An editor saves in several steps, so a save is over only after this much quiet.
const QUIET_TIME: Duration = Duration::from_millis(10);
const SOURCE_EXTENSIONS: &str = "rs toml yml yaml c cc cpp cxx h hpp py sh";
/// These count only in a folder of cases, as a solution may well write such a file elsewhere.
const CASE_EXTENSIONS: &str = "in out ans a txt";

pub struct Watcher {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    watched: HashSet<PathBuf>,
    case_folders: Vec<PathBuf>,
    /// Files that the command line names.
    named: Vec<PathBuf>,
    target_folder: PathBuf,
    /// When the saves so far had been dealt with.
    settled: SystemTime,
}

impl Watcher {
    pub fn new(case_folder: Option<PathBuf>, named: Vec<PathBuf>) -> Result<Self> {
        let (sender, events) = channel();
        let whole = |path: PathBuf| path.canonicalize().ok().and(std::path::absolute(path).ok());
        let mut watcher = Self {
            watcher: notify::recommended_watcher(sender).context("cannot watch for changes")?,
            events,
            watched: HashSet::new(),
            case_folders: case_folder.into_iter().filter_map(whole).collect(),
            named: named.into_iter().filter_map(whole).collect(),
            target_folder: std::path::absolute(Project::scratch_folder(None, ""))?,
            settled: SystemTime::now(),
        };
        for folder in watcher.case_folders.clone() {
            watcher.watch(&folder, RecursiveMode::Recursive)?;
        }
        // An editor may replace a file, so it is its folder that is watched.
        for file in watcher.named.clone() {
            watcher.watch(file.parent().unwrap_or(&file), RecursiveMode::NonRecursive)?;
        }
        Ok(watcher)
    }

    /// Also watches the project's packages and their path dependencies, as they are now.
    pub fn cover(&mut self, project: &Project) -> Result<()> {
        self.target_folder.clone_from(&project.target_folder);
        let packages = project.members.iter();
        let dependencies =
            packages.clone().flat_map(|it| &it.dependencies).flat_map(|it| it.path.as_deref());
        let roots = packages.flat_map(|package| package.manifest_path.parent()).chain(dependencies);
        for root in roots.map(|root| root.as_std_path()).chain([&*project.workspace_root]) {
            self.watch(root, RecursiveMode::NonRecursive)?;
            for entry in root.read_dir()?.flatten() {
                let (folder, name) = (entry.path(), entry.file_name());
                let is_ignored =
                    name == "target" || is_hidden(&folder) || folder == self.target_folder;
                if folder.is_dir() && !is_ignored {
                    let is_new = self.watch(&folder, RecursiveMode::Recursive)?;
                    self.case_folders.extend(
                        (is_new && (name == "samples" || name == "testcases")).then_some(folder),
                    );
                }
            }
        }
        Ok(())
    }

    /// The files that have changed since last time, once there are any. Nothing after Ctrl-C.
    pub fn next_saves(&mut self, runner: &Runner) -> Option<Vec<PathBuf>> {
        let mut saved = Vec::new();
        while !runner.cancel.is_raised() {
            match self.events.recv_timeout(QUIET_TIME) {
                Ok(Ok(event)) => {
                    let changed = event.paths.iter().filter(|path| self.counts(event.kind, path));
                    saved.extend(changed.cloned());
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

    /// Says whether the folder is new to us.
    fn watch(&mut self, folder: &Path, mode: RecursiveMode) -> Result<bool> {
        let is_new = self.watched.insert(folder.to_owned());
        if is_new {
            let watched = self.watcher.watch(folder, mode);
            watched.with_context(|| format!("cannot watch {}", folder.display()))?;
        }
        Ok(is_new)
    }

    fn counts(&self, kind: EventKind, path: &Path) -> bool {
        let is_change = match kind {
            EventKind::Access(access) => access == AccessKind::Close(AccessMode::Write),
            EventKind::Modify(ModifyKind::Name(_)) => true,
            // A build may touch a source, and then gives it its old time stamp back.
            EventKind::Modify(_) => {
                path.metadata().and_then(|it| it.modified()).is_ok_and(|time| time >= self.settled)
            }
            _ => true,
        };
        let extension = path.extension().unwrap_or_default();
        let is_among = |list: &str| list.split(' ').any(|it| extension.eq_ignore_ascii_case(it));
        let is_case = self.case_folders.iter().any(|folder| path.starts_with(folder))
            && (is_among(CASE_EXTENSIONS) || extension.is_empty());
        let is_wanted = is_case || is_among(SOURCE_EXTENSIONS) || path.ends_with("samples");
        let is_ours = is_hidden(path) || path.starts_with(&self.target_folder);
        is_change && (is_wanted && !is_ours || self.named.iter().any(|file| file == path))
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
