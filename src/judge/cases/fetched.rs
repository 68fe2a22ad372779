//! Where the full tests of Library Checker and Aizu are kept, and whether they are complete.
//!
//! A folder counts as complete only while it matches a *stamp*, which is written after its last
//! file. So a download or a generation that was cut short is never taken for the tests.

use crate::files;
use crate::files::digest;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;
use url::Url;

/// Names a clone of Library Checker's problems that the user already has.
pub const CLONE_VARIABLE: &str = "LIBRARY_CHECKER_PROBLEMS";

/// A folder that has, or is to get, a problem's full tests.
pub struct FullTests {
    pub folder: PathBuf,
}

/// Our folder within the user's cache.
pub fn cache_folder() -> Result<PathBuf> {
    let variable = if cfg!(windows) {
        "LOCALAPPDATA"
    } else {
        "XDG_CACHE_HOME"
    };
    let named = std::env::var_os(variable)
        .map(PathBuf::from)
        .filter(|folder| folder.is_absolute());
    let folder = named.or_else(|| Some(std::env::home_dir()?.join(".cache")));
    Ok(folder
        .with_context(|| format!("there is no cache folder; set {variable}"))?
        .join("judgekit"))
}

/// The user's own clone of Library Checker's problems, if a variable names one.
pub fn users_clone() -> Option<PathBuf> {
    std::path::absolute(std::env::var_os(CLONE_VARIABLE)?).ok()
}

pub fn library_checker_clone() -> Result<PathBuf> {
    users_clone().map_or_else(|| Ok(cache_folder()?.join("library-checker-problems")), Ok)
}

/// Returns `aplusb` for `https://judge.yosupo.jp/problem/aplusb`.
pub fn library_checker_name(url: &str) -> Option<String> {
    let url = Url::parse(url)
        .ok()
        .filter(|url| url.host_str() == Some("judge.yosupo.jp"))?;
    let name = url.path().strip_prefix("/problem/")?.trim_end_matches('/');
    let is_plain = !name.is_empty()
        && name
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    is_plain.then(|| name.into())
}

impl FullTests {
    /// Finds the folder `CATEGORY/NAME` in the clone, if both exist.
    pub fn of_library_checker(name: &str) -> Option<Self> {
        let categories = library_checker_clone().ok()?.read_dir().ok()?.flatten();
        let mut folders = categories.map(|category| category.path().join(name));
        folders
            .find(|folder| folder.join("info.toml").is_file())
            .map(|folder| Self { folder })
    }

    /// The folder in our cache for the Aizu problem at `url`.
    pub fn of_aizu(url: &str) -> Result<Self> {
        Ok(Self {
            folder: cache_folder()?.join("aizu").join(digest(url)),
        })
    }

    pub fn is_complete(&self) -> bool {
        let stamp = self
            .stamp_file()
            .ok()
            .and_then(|file| std::fs::read_to_string(file).ok());
        stamp.is_some_and(|stamp| stamp == self.stamp())
    }

    /// Whether a download or a generation has left any test here.
    pub fn has_any_test(&self) -> bool {
        ["", "in"].iter().any(|part| {
            let mut entries = self
                .folder
                .join(part)
                .read_dir()
                .into_iter()
                .flatten()
                .flatten();
            entries.any(|entry| is_test(&entry.path()))
        })
    }

    pub fn mark_complete(&self) -> Result<()> {
        files::write(&self.stamp_file()?, self.stamp())
    }

    fn stamp_file(&self) -> Result<PathBuf> {
        Ok(cache_folder()?.join("complete").join(digest(&self.folder)))
    }

    /// A digest of the tests' names, sizes and times, and of what Library Checker lists of them.
    fn stamp(&self) -> String {
        let lists =
            ["hash.json", "info.toml"].map(|name| std::fs::read(self.folder.join(name)).ok());
        let mut tests = Vec::new();
        for part in ["", "in", "out"] {
            for entry in self
                .folder
                .join(part)
                .read_dir()
                .into_iter()
                .flatten()
                .flatten()
            {
                if is_test(&entry.path())
                    && let Ok(metadata) = entry.metadata()
                {
                    // An archive, such as a CI cache, may keep only whole seconds.
                    let time = metadata
                        .modified()
                        .ok()
                        .and_then(|time| time.duration_since(UNIX_EPOCH).ok());
                    tests.push((
                        part,
                        entry.file_name(),
                        metadata.len(),
                        time.map(|time| time.as_secs()),
                    ));
                }
            }
        }
        tests.sort();
        digest((lists, tests))
    }
}

fn is_test(file: &Path) -> bool {
    file.extension()
        .is_some_and(|extension| extension == "in" || extension == "out")
}
