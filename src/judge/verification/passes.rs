//! The record of a problem's last pass. Each problem has a file of its own, so that several runs
//! can share the folder.

use crate::files;
use crate::files::digest;
use crate::process::disk::last_touched;
use crate::project::{Problem, Project};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Pass {
    pub tests: usize,
    pub slowest_ms: f64,
}

#[derive(Serialize, Deserialize)]
struct PassRecord {
    /// A digest of the program, the names of the cases, and the settings.
    key: String,
    /// The cases' files, and the sources of their checker.
    files: Vec<FileState>,
    pass: Pass,
}

/// A file as it was when it was read.
#[derive(Serialize, Deserialize)]
pub struct FileState {
    path: PathBuf,
    /// While this is the same, the file need not be read again.
    touched: Option<SystemTime>,
    /// `None` if it could not be read.
    contents: Option<u64>,
}

pub struct PassFile(PathBuf);

impl FileState {
    pub fn of(path: PathBuf) -> Self {
        let touched = touched(&path);
        let contents = std::fs::read(&path)
            .ok()
            .map(|bytes| xxhash_rust::xxh3::xxh3_64(&bytes));
        Self {
            path,
            touched,
            contents,
        }
    }
}

fn touched(path: &Path) -> Option<SystemTime> {
    if path.is_symlink() {
        last_touched(&path.canonicalize().ok()?).ok()
    } else {
        last_touched(path).ok()
    }
}

impl PassFile {
    pub fn of(project: &Project, problem: Problem) -> Self {
        Self(Project::scratch_folder(Some(project), "verified").join(digest(problem.main_file())))
    }

    /// Returns the recorded pass, if it has this `key` and its files are still the same.
    pub fn valid_pass(&self, key: &str) -> Option<Pass> {
        let mut record: PassRecord = serde_json::from_slice(&std::fs::read(&self.0).ok()?).ok()?;
        if record.key != key {
            return None;
        }
        let mut has_new_times = false;
        for file in record
            .files
            .iter_mut()
            .filter(|file| touched(&file.path) != file.touched)
        {
            let now = FileState::of(file.path.clone());
            if now.contents != file.contents {
                return None;
            }
            *file = now;
            has_new_times = true;
        }
        if has_new_times {
            self.save(record.key, record.files, record.pass).ok()?;
        }
        Some(record.pass)
    }

    pub fn save(&self, key: String, files: Vec<FileState>, pass: Pass) -> Result<()> {
        files::write(
            &self.0,
            serde_json::to_vec(&PassRecord { key, files, pass })?,
        )
    }

    /// Call this before the problem is judged, so that only a pass leaves a record.
    pub fn forget(&self) -> Result<()> {
        if self.0.exists() {
            std::fs::remove_file(&self.0)?;
        }
        Ok(())
    }
}
