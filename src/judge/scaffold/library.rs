//! The copy of judgekit's library that a project gets: a crate of its own, in `judgekit/`.

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};
use std::collections::BTreeMap;
use std::path::Path;

/// The real sources, as this program was built.
static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/library");

/// Where the copy is in a project.
pub const FOLDER: &str = "judgekit";
/// The file in that folder that holds its [`Digests`].
pub const RECORD: &str = "digests.txt";

/// For each file of a copy, the digest of what we wrote. As text, it has a line for each.
pub struct Digests(pub BTreeMap<String, String>);

/// The text of each file, by its path within [`FOLDER`].
pub fn files() -> BTreeMap<String, String> {
    let mut files = BTreeMap::from([
        (
            "Cargo.toml".into(),
            include_str!("templates/library_manifest.toml.txt").into(),
        ),
        // `cargo fmt --all` would otherwise make the files look edited.
        (
            "rustfmt.toml".into(),
            "disable_all_formatting = true\n".into(),
        ),
    ]);
    let mut folders = vec![&SOURCES];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            let path = file.path().to_string_lossy().replace('\\', "/");
            files.extend(
                file.contents_utf8()
                    .map(|text| (format!("src/{path}"), text.into())),
            );
        }
    }
    files
}

/// Returns a digest of `text` without its CRs, as Git may change a file's line endings.
pub fn digest(text: &[u8]) -> String {
    let bytes: Vec<u8> = text.iter().copied().filter(|&byte| byte != b'\r').collect();
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&bytes))
}

impl Digests {
    pub fn of(files: &BTreeMap<String, String>) -> Self {
        Self(
            files
                .iter()
                .map(|(path, text)| (path.clone(), digest(text.as_bytes())))
                .collect(),
        )
    }
}

impl std::fmt::Display for Digests {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        writeln!(
            formatter,
            "# By these, `judge upgrade` tells which files you have edited."
        )?;
        self.0
            .iter()
            .try_for_each(|(path, digest)| writeln!(formatter, "{digest} {path}"))
    }
}

impl std::str::FromStr for Digests {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let entry = |line: &str| {
            let entry = line
                .split_once(' ')
                .filter(|(_, path)| !path.contains("..") && Path::new(path).is_relative());
            let (digest, path) =
                entry.with_context(|| format!("{RECORD} has a bad line: {line}"))?;
            Ok((path.to_string(), digest.to_string()))
        };
        let lines = text
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with('#'));
        lines.map(entry).collect::<Result<_>>().map(Self)
    }
}
