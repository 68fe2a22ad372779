//! Keeps a problem's runs in `scores/PROBLEM/`, with a folder for each.
//!
//! ```text
//! 7/run.json      the note, and each input's verdict and score
//! 7/bundle.rs     the bundled source; if there was no bundle, `sources/` has the solution's files
//! 7/outputs/      the outputs and the pictures; the oldest runs lose theirs when room is needed
//! ```
//!
//! A run is written in a hidden folder, and gets its number by one rename when it is complete. So
//! a run that is killed leaves no trace in the history, and two runs never get the same number.

use super::run::{FORMAT_VERSION, Run, identify};
use crate::bundle::SavedBundle;
use crate::files;
use crate::process::Runner;
use crate::project::Problem;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use tempfile::{NamedTempFile, TempDir};

/// The most that the outputs and the pictures of one problem's runs may take together.
const MOST_OUTPUT_BYTES: u64 = 200 << 20;
const RECORD: &str = "run.json";
const BUNDLE: &str = "bundle.rs";
const OUTPUTS: &str = "outputs";
/// How the name of a draft's lock starts. The draft's folder has that name with `.draft` after it.
const UNFINISHED: &str = ".unfinished-";

pub struct RunStore {
    folder: PathBuf,
}

/// A run that is being written. It is removed if it is dropped before it is kept.
pub struct RunDraft {
    folder: TempDir,
    /// Locked for as long as the run goes on.
    _lock: NamedTempFile,
    pub output_bytes: u64,
}

impl RunStore {
    pub fn of(problem: Problem) -> Self {
        Self {
            folder: problem.package_folder().join("scores").join(problem.name()),
        }
    }

    /// Reads all the runs, the oldest first. One that cannot be read is left out, with a warning.
    pub fn runs(&self, runner: &Runner) -> Vec<Run> {
        let mut runs = Vec::new();
        for number in self.numbers() {
            match self.run(number) {
                Ok(run) => runs.push(run),
                Err(error) => runner.warn(format!("run {number} is left out: {error:#}")),
            }
        }
        runs
    }

    pub fn run(&self, number: u32) -> Result<Run> {
        #[derive(serde::Deserialize)]
        struct Versioned {
            version: u32,
        }

        let folder = self.run_folder(number);
        ensure!(
            folder.is_dir(),
            "there is no run {number}; `judge score --history` lists the runs"
        );
        let path = folder.join(RECORD);
        let read = || {
            let bytes = fs::read(&path)?;
            let Versioned { version } = serde_json::from_slice(&bytes)?;
            ensure!(
                version <= FORMAT_VERSION,
                "a newer judge wrote it; update judge"
            );
            Ok(serde_json::from_slice(&bytes)?)
        };
        let run: Run = read().with_context(|| format!("cannot read {}", files::shown(&path)))?;
        Ok(Run {
            number: Some(number),
            ..run
        })
    }

    pub fn bundle(&self, number: u32) -> Result<SavedBundle> {
        let folder = self.run_folder(number);
        let run = self.run(number)?;
        let facts = run.bundle.with_context(|| {
            format!(
                "run {number} could not be bundled; its sources are in {}",
                files::shown(&folder.join("sources"))
            )
        })?;
        let path = folder.join(BUNDLE);
        let text = fs::read_to_string(&path)
            .with_context(|| format!("cannot read {}", files::shown(&path)))?;
        ensure!(
            run.bundle_digest
                .is_none_or(|digest| digest == identify(text.as_bytes()).0),
            "{} was edited after run {number}, so it is not what was scored; restore it",
            files::shown(&path)
        );
        Ok(SavedBundle { text, facts })
    }

    /// Returns the path of one of a run's outputs or pictures, if that is still there.
    pub fn kept_file(&self, run: &Run, name: &Option<String>) -> Option<PathBuf> {
        let path = self
            .run_folder(run.number?)
            .join(OUTPUTS)
            .join(Path::new(name.as_ref()?).file_name()?);
        path.is_file().then_some(path)
    }

    pub fn begin(&self) -> Result<RunDraft> {
        let begin = || {
            fs::create_dir_all(&self.folder)?;
            self.remove_abandoned_drafts();
            let ignored = self.folder.join(".gitignore");
            if !ignored.exists() {
                files::write(&ignored, format!("{OUTPUTS}/\n{UNFINISHED}*\n"))?;
            }
            let lock = NamedTempFile::with_prefix_in(UNFINISHED, &self.folder)?;
            lock.as_file().lock()?;
            let name = draft_folder(lock.path());
            let folder = tempfile::Builder::new()
                .prefix(name.file_name().unwrap_or_default())
                .rand_bytes(0)
                .tempdir_in(&self.folder)?;
            fs::create_dir(folder.path().join(OUTPUTS))?;
            anyhow::Ok(RunDraft {
                folder,
                _lock: lock,
                output_bytes: 0,
            })
        };
        begin().with_context(|| {
            format!(
                "cannot write in {}; add --no-save to keep nothing",
                files::shown(&self.folder)
            )
        })
    }

    /// Makes the `draft` the newest run, and returns its number.
    pub fn keep(&self, draft: RunDraft, run: &Run) -> Result<u32> {
        draft.write(RECORD.as_ref(), &serde_json::to_vec(run)?)?;
        let mut number = self.numbers().last().map_or(1, |last| last + 1);
        // The rename fails if another run has just taken the number.
        while let Err(error) = fs::rename(draft.folder.path(), self.run_folder(number)) {
            ensure!(
                self.run_folder(number).exists(),
                "cannot keep the run: {error}"
            );
            number += 1;
        }
        Ok(number)
    }

    /// Removes the outputs of the oldest `runs`, until the others fit.
    pub fn trim(&self, runs: &[Run]) {
        self.trim_to(runs, MOST_OUTPUT_BYTES);
    }

    fn trim_to(&self, runs: &[Run], most_bytes: u64) {
        let mut bytes = 0;
        for run in runs.iter().rev() {
            bytes += run.output_bytes;
            if let Some(number) = run.number.filter(|_| bytes > most_bytes) {
                let _ = fs::remove_dir_all(self.run_folder(number).join(OUTPUTS));
            }
        }
    }

    fn numbers(&self) -> Vec<u32> {
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        let mut numbers: Vec<u32> = entries
            .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
            .collect();
        numbers.sort_unstable();
        numbers
    }

    fn run_folder(&self, number: u32) -> PathBuf {
        self.folder.join(number.to_string())
    }

    /// Removes the drafts whose locks are free, since their runs were killed.
    fn remove_abandoned_drafts(&self) {
        for entry in self.folder.read_dir().into_iter().flatten().flatten() {
            let lock = entry.path();
            let is_lock = entry.file_name().to_string_lossy().starts_with(UNFINISHED)
                && draft_folder(&lock).is_dir()
                && lock.is_file();
            if is_lock && File::open(&lock).is_ok_and(|file| file.try_lock().is_ok()) {
                let _ =
                    fs::remove_dir_all(draft_folder(&lock)).and_then(|()| fs::remove_file(&lock));
            }
        }
    }
}

fn draft_folder(lock: &Path) -> PathBuf {
    lock.with_added_extension("draft")
}

impl RunDraft {
    pub fn add_bundle(&self, text: &str) -> Result<()> {
        self.write(BUNDLE.as_ref(), text.as_bytes())
    }

    /// Adds a source file, which has this `path` in its project.
    pub fn add_source(&self, path: &Path, text: &[u8]) -> Result<()> {
        self.write(&Path::new("sources").join(path), text)
    }

    /// Adds an output or a picture of `size` bytes if there is room, and then returns its `name`.
    pub fn add_output(
        &mut self,
        name: String,
        size: u64,
        mut contents: impl Read,
    ) -> Result<Option<String>> {
        if self.output_bytes + size > MOST_OUTPUT_BYTES {
            return Ok(None);
        }
        let path = self.folder.path().join(OUTPUTS).join(&name);
        let copied =
            File::create(&path).and_then(|mut file| std::io::copy(&mut contents, &mut file));
        self.output_bytes +=
            copied.with_context(|| format!("cannot write {}", files::shown(&path)))?;
        Ok(Some(name))
    }

    /// Writes a file that must be whole after the rename, even if the machine then loses power.
    fn write(&self, name: &Path, contents: &[u8]) -> Result<()> {
        let path = self.folder.path().join(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            let mut file = File::create(&path)?;
            file.write_all(contents)?;
            file.sync_data()
        };
        write().with_context(|| format!("cannot write {}", files::shown(&path)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_outputs_go_but_no_score_or_source() {
        let folder = TempDir::new().unwrap();
        let store = RunStore {
            folder: folder.path().into(),
        };
        let mut runs = Vec::new();
        for _ in 0..3 {
            let mut draft = store.begin().unwrap();
            draft.add_bundle("fn main() {}").unwrap();
            draft.add_output("0.txt".into(), 4, &b"1234"[..]).unwrap();
            let run = Run {
                output_bytes: draft.output_bytes,
                ..Run::of_scores(&[Some(5.0)])
            };
            runs.push(store.run(store.keep(draft, &run).unwrap()).unwrap());
        }
        store.trim_to(&runs, 8);
        let has_output = |run: &Run| store.kept_file(run, &Some("0.txt".into())).is_some();
        assert_eq!(
            runs.iter().map(has_output).collect::<Vec<bool>>(),
            [false, true, true]
        );
        assert_eq!(store.run(1).unwrap().inputs[0].score, Some(5.0));
        assert!(store.run_folder(1).join(BUNDLE).exists());
    }

    #[test]
    fn a_draft_that_is_going_on_is_spared_and_gets_the_next_number() {
        let folder = TempDir::new().unwrap();
        let store = RunStore {
            folder: folder.path().into(),
        };
        let [first, second] = [store.begin().unwrap(), store.begin().unwrap()];
        let run = Run::of_scores(&[]);
        assert_eq!(
            [second, first].map(|draft| store.keep(draft, &run).unwrap()),
            [1, 2]
        );
    }
}
