//! The files of one generated case.

use crate::cases::Case;
use crate::process::temporary_folder;
use anyhow::{Error, Result};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

/// The files of one seed's case: its input, and the brute force's answer.
#[derive(Clone)]
pub struct Generated {
    pub seed: u64,
    /// The folder of the files, which is removed when the last case that shares it is dropped.
    folder: Arc<TempDir>,
}

impl Generated {
    pub(super) fn new(seed: u64) -> Result<Self> {
        Ok(Self {
            seed,
            folder: Arc::new(temporary_folder()?),
        })
    }

    pub fn input(&self) -> PathBuf {
        self.folder().join(format!("{}.in", self.seed))
    }

    pub fn answer(&self) -> PathBuf {
        self.input().with_extension("out")
    }

    pub fn case(&self) -> Case {
        let answer = Some(self.answer()).filter(|answer| answer.exists());
        Case::new(
            self.seed.to_string(),
            self.input(),
            answer.ok_or("there is no brute force".into()),
        )
    }

    pub(super) fn digest(&self) -> Result<u64> {
        Ok(xxhash_rust::xxh3::xxh3_64(&std::fs::read(self.input())?))
    }

    pub(super) fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Names the program that was running when an unfinished case stopped.
    pub(super) fn culprit(&self) -> &'static str {
        if self.input().exists() {
            "the brute force"
        } else {
            "the generator"
        }
    }

    pub(super) fn fault(&self, error: Error) -> BrokenCase {
        BrokenCase {
            generated: self.clone(),
            error,
        }
    }

    pub(super) fn later(&self, seeds: u64) -> Self {
        Self {
            seed: self.seed.wrapping_add(seeds),
            folder: self.folder.clone(),
        }
    }
}

/// A case that could not be generated or judged. Some of its files may be missing.
pub struct BrokenCase {
    pub generated: Generated,
    pub error: Error,
}
