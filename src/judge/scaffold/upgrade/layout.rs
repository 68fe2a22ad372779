//! Where each release put the library, and the edits that move it into a crate of its own.

use crate::scaffold::library::{Digests, FOLDER, RECORD};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// The first release put its files straight into `src/`, under a `lib.rs` of these lines. It kept
/// no record of them.
const FIRST_DIGESTS: &str = include_str!("../templates/first_release.txt");
const FIRST_ROOT: &str = include_str!("../templates/first_root.rs.txt");
/// The second and the third release made the library a module, in this folder.
const MODULE_FOLDER: &str = "src/library";

/// Our comments that the move makes untrue, each with its replacement.
const OUTDATED_COMMENTS: [(&str, &str); 3] = [
    (
        "The folder `library` is judgekit's,",
        "The crate `library` is judgekit's,",
    ),
    (
        "the support library in src/library/,",
        "the support library in judgekit/,",
    ),
    (
        "The support library in src/,",
        "The support library in judgekit/,",
    ),
];

/// A project's copy of the library, as it is before the upgrade.
pub struct Installed {
    pub folder: PathBuf,
    /// What its files were when we wrote them.
    pub digests: Digests,
}

impl Installed {
    pub fn find(root: &Path) -> Result<Self> {
        for folder in [FOLDER, MODULE_FOLDER].map(|folder| root.join(folder)) {
            if let Ok(record) = std::fs::read_to_string(folder.join(RECORD)) {
                return Ok(Self {
                    folder,
                    digests: record.parse()?,
                });
            }
        }
        let folder = root.join("src");
        ensure!(
            folder.join("kit/serve.rs").is_file(),
            "this project has no copy of the library from `judge init`, so there is nothing to upgrade"
        );
        Ok(Self {
            folder,
            digests: FIRST_DIGESTS.parse()?,
        })
    }

    /// The project's `src/lib.rs`, with the new crate in place of our modules.
    pub fn root_with_crate(&self, root: &str) -> String {
        if self.folder.ends_with(MODULE_FOLDER) {
            // Paths such as `crate::library::Scanner` go on working.
            return with_true_comments(&root.replacen("mod library;", "extern crate library;", 1));
        }
        let mut ours: Vec<&str> = FIRST_ROOT
            .lines()
            .filter(|line| line.ends_with(';'))
            .collect();
        let mut import = Some("pub use ::library::*;\n");
        let mut text = String::new();
        for line in root.split_inclusive('\n') {
            // An indented line is within a module of the user's.
            match ours
                .iter()
                .position(|our_line| *our_line == line.trim_end())
            {
                Some(index) => {
                    ours.remove(index);
                    text += import.take().unwrap_or_default();
                }
                None => text += line,
            }
        }
        format!("{}\n", text.trim_end())
    }
}

pub fn with_true_comments(text: &str) -> String {
    OUTDATED_COMMENTS
        .iter()
        .fold(text.into(), |text, (old, new)| text.replace(old, new))
}
