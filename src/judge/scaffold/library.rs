//! The copy of the support library that a project gets.

use crate::workspace::library_of;
use anyhow::{Context, Result};
use cargo_metadata::Package;
use include_dir::{Dir, include_dir};
use std::collections::BTreeMap;
use std::path::Path;

/// The real sources, as this program was built.
static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/library");
/// Modules that only our own puzzles need.
const PUZZLE_MODULES: [&str; 2] = ["puzzle", "tiles"];

/// Where the copy is in a project.
pub const FOLDER: &str = "src/library";
/// The file in that folder that holds its [`Digests`].
pub const RECORD: &str = "digests.txt";
/// What a project's own `src/lib.rs` needs, to offer all that the copy does.
pub const MOUNT: &str = "mod library;\npub use library::*;\n";

/// The support library that a package's problems can use.
pub struct Library {
    /// The name of its crate.
    pub name: String,
    pub generation: Generation,
}

/// How much a library has. A project keeps its copy until it is upgraded.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Generation {
    /// Only the scanner's methods.
    First,
    /// Also `read!`, named files and the LeetCode driver.
    Framed,
    /// Also `input!` and buffered printing.
    Short,
}

impl Generation {
    /// Of the library whose files are in `home`.
    fn of(home: &Path) -> Self {
        match (home.join("buffered.rs").is_file(), home.join("kit/checking").is_dir()) {
            (true, _) => Self::Short,
            (_, true) => Self::Framed,
            _ => Self::First,
        }
    }
}

/// For each file of a copy, the digest of what we wrote. As text, it has a line for each.
pub struct Digests(pub BTreeMap<String, String>);

impl Library {
    pub fn of(package: &Package) -> Option<Self> {
        let copy = library_of(package).and_then(|target| {
            let homes = ["", "library"].map(|home| target.src_path.with_file_name(home));
            let home = homes.into_iter().find(|home| home.join("kit/serve.rs").is_file())?;
            Some(Self { name: target.name.clone(), generation: Generation::of(home.as_ref()) })
        });
        copy.or_else(|| {
            let dependency =
                package.dependencies.iter().find(|it| it.name == env!("CARGO_PKG_NAME"))?;
            let name = dependency.rename.as_ref().unwrap_or(&dependency.name).replace('-', "_");
            // Only a path tells which version it is, and the framed form builds with any.
            let home = dependency.path.as_ref().map(|path| path.join(FOLDER));
            let generation = home.map_or(Generation::Framed, |it| Generation::of(it.as_ref()));
            Some(Self { name, generation })
        })
    }
}

/// The text of each file, by its path within [`FOLDER`].
pub fn files(with_puzzles: bool) -> BTreeMap<String, String> {
    let left_out = if with_puzzles { &[][..] } else { &PUZZLE_MODULES };
    let is_wanted =
        |path: &Path| !left_out.iter().any(|name| path.file_stem() == Some(name.as_ref()));
    let is_kept = |line: &&str| left_out.iter().all(|name| *line != format!("pub mod {name};"));
    let (mut folders, mut files) = (vec![&SOURCES], BTreeMap::new());
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs().filter(|folder| is_wanted(folder.path())));
        for file in folder.files().filter(|file| is_wanted(file.path())) {
            let path = file.path().to_string_lossy().replace('\\', "/");
            if let Some(text) = file.contents_utf8().filter(|_| path.ends_with(".rs")) {
                // The crate's root becomes a module.
                let path = if path == "lib.rs" { "mod.rs".to_string() } else { path };
                files.insert(path, without_tests(text.lines().filter(is_kept)));
            }
        }
    }
    files
}

/// A project's `cargo test` is for the project's own tests. So our unit tests, which end their
/// files, are left out, and each example is marked as `rs`, which rustdoc does not run.
fn without_tests<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let (mut text, mut is_in_example) = (String::new(), false);
    for line in lines.take_while(|line| *line != "#[cfg(test)]") {
        let fence =
            line.split_once("```").filter(|(start, _)| matches!(start.trim(), "///" | "//!"));
        is_in_example ^= fence.is_some();
        match fence {
            Some((start, language)) if is_in_example && language != "text" => {
                text += &format!("{start}```rs\n")
            }
            _ => text += &format!("{line}\n"),
        }
    }
    text.trim_end().to_string() + "\n"
}

/// Git may change a file's line endings, and that is no edit.
pub fn digest(text: &[u8]) -> String {
    let bytes: Vec<u8> = text.iter().copied().filter(|&byte| byte != b'\r').collect();
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&bytes))
}

impl Digests {
    pub fn of(files: &BTreeMap<String, String>) -> Self {
        Self(files.iter().map(|(path, text)| (path.clone(), digest(text.as_bytes()))).collect())
    }
}

impl std::fmt::Display for Digests {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        writeln!(formatter, "# By these, `judge upgrade` tells which files you have edited.")?;
        self.0.iter().try_for_each(|(path, digest)| writeln!(formatter, "{digest} {path}"))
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
        let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        lines.map(entry).collect::<Result<_>>().map(Self)
    }
}
