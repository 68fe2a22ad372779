//! Makes an upgrade all or nothing, even if it is killed.
//!
//! Before the first change, one file records what every file held. It goes after the last check.
//! So an upgrade that finds it knows that the one before was cut short, and how to undo that.

use crate::files;
use crate::scaffold::library::digest;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

const FILE_NAME: &str = ".unfinished-upgrade.json";
/// How the name of a folder starts that keeps the files which the user had edited.
pub const BACKUP_PREFIX: &str = "before-upgrade-";

/// What each file is to hold, or nothing if it is to go.
pub type Changes = BTreeMap<PathBuf, Option<Vec<u8>>>;

#[derive(Serialize, Deserialize)]
pub struct Journal {
    #[serde(skip)]
    root: PathBuf,
    /// Whether it keeps backups of edited files, which the person must have allowed.
    pub sets_aside: bool,
    /// By their paths from the root.
    files: BTreeMap<PathBuf, Change>,
}

#[derive(Serialize, Deserialize)]
struct Change {
    old_contents: Option<Vec<u8>>,
    new_digest: Option<String>,
}

impl Journal {
    pub fn begin(root: &Path, changes: &Changes, sets_aside: bool) -> Result<Self> {
        let mut files = BTreeMap::new();
        for (path, contents) in changes {
            let new_digest = contents.as_deref().map(digest);
            let change = Change {
                old_contents: fs::read(path).ok(),
                new_digest,
            };
            files.insert(path.strip_prefix(root)?.to_owned(), change);
        }
        let journal = Self {
            root: root.to_owned(),
            sets_aside,
            files,
        };
        files::write(&root.join(FILE_NAME), serde_json::to_vec(&journal)?)?;
        Ok(journal)
    }

    pub fn left_in(root: &Path) -> Result<Option<Self>> {
        files::remove_unfinished(root);
        let path = root.join(FILE_NAME);
        let read = || {
            let journal: Self = serde_json::from_slice(&fs::read(&path)?)?;
            let mut steps = journal.files.keys().flat_map(|path| path.components());
            ensure!(
                steps.all(|step| matches!(step, Component::Normal(_))),
                "it names a file outside the project"
            );
            Ok(Self {
                root: root.to_owned(),
                ..journal
            })
        };
        path.exists()
            .then(read)
            .transpose()
            .with_context(|| format!("cannot read {}", path.display()))
    }

    /// Restores the old files. A file that the user has edited since the upgrade is left alone, and
    /// in that case the backups are kept too.
    pub fn undo(self) -> Result<()> {
        let (mut undoing, mut is_untouched) = (Changes::new(), true);
        for (
            path,
            Change {
                old_contents,
                new_digest,
            },
        ) in &self.files
        {
            let path = self.root.join(path);
            let now = fs::read(&path).ok();
            if now == *old_contents || now.as_deref().map(digest) == *new_digest {
                undoing.insert(path, old_contents.clone());
            } else {
                is_untouched = false;
            }
        }
        let is_backup = |path: &Path| {
            path.strip_prefix(&self.root)
                .is_ok_and(|inner| inner.to_string_lossy().starts_with(BACKUP_PREFIX))
        };
        undoing.retain(|path, _| is_untouched || !is_backup(path));
        let folders: BTreeSet<&Path> = undoing.keys().filter_map(|path| path.parent()).collect();
        folders.into_iter().for_each(files::remove_unfinished);
        apply(&undoing)?;
        self.close()
    }

    pub fn close(self) -> Result<()> {
        let path = self.root.join(FILE_NAME);
        fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))
    }
}

/// Writes before it removes, so that a backup exists before its original goes.
pub fn apply(changes: &Changes) -> Result<()> {
    for (path, contents) in changes {
        contents
            .iter()
            .try_for_each(|contents| files::write_if_changed(path, contents))?;
    }
    for (path, _) in changes.iter().filter(|(_, contents)| contents.is_none()) {
        if path.exists() {
            fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        // Only folders that are now empty go with it.
        let mut folders = path
            .ancestors()
            .skip(1)
            .skip_while(|folder| !folder.exists());
        let _ = folders.try_for_each(fs::remove_dir);
    }
    Ok(())
}
