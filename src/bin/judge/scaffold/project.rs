//! A fresh project, holding the support library.

use super::NewFiles;
use anyhow::Result;
use std::path::Path;

/// Pairs each path with the text of the real file, as this program was built.
macro_rules! embedded {
    ($($path:literal,)*) => {
        &[$(($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path)))),*]
    };
}

/// A test holds this list against the source tree.
const LIBRARY: &[(&str, &str)] = embedded![
    "src/error.rs",
    "src/kit/choices.rs",
    "src/kit/film.rs",
    "src/kit/mod.rs",
    "src/kit/serve.rs",
    "src/kit/tiles.rs",
    "src/lib.rs",
    "src/memory.rs",
    "src/output.rs",
    "src/program.rs",
    "src/puzzle/mod.rs",
    "src/puzzle/moves.rs",
    "src/puzzle/parity.rs",
    "src/puzzle/reading.rs",
    "src/scanner/batch.rs",
    "src/scanner/integers.rs",
    "src/scanner/letters.rs",
    "src/scanner/lists.rs",
    "src/scanner/mod.rs",
    "src/scanner/rows.rs",
    "src/scanner/text.rs",
];

/// Left out where the folder has its own.
const SETTINGS: &[(&str, &str)] = embedded![".clippy.toml", ".rustfmt.toml", ".gitattributes",];

pub fn create(root: &Path) -> Result<()> {
    let (mut files, mut entries) =
        (NewFiles::default(), vec![Path::new("Cargo.toml"), Path::new("src")]);
    files.add("Cargo.toml", include_str!("templates/manifest.toml.txt"));
    for &(path, text) in LIBRARY {
        files.add(path, text);
    }
    for &(path, text) in SETTINGS.iter().chain(&[(".gitignore", "/target\n")]) {
        if !root.join(path).exists() {
            files.add(path, text);
            entries.push(Path::new(path));
        }
    }
    files.create(root, &entries)
}
