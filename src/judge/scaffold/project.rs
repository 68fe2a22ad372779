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
    "src/library/error.rs",
    "src/library/kit/choices.rs",
    "src/library/kit/film.rs",
    "src/library/kit/mod.rs",
    "src/library/kit/serve.rs",
    "src/library/kit/tiles.rs",
    "src/library/lib.rs",
    "src/library/memory.rs",
    "src/library/output.rs",
    "src/library/program.rs",
    "src/library/puzzle/mod.rs",
    "src/library/puzzle/moves.rs",
    "src/library/puzzle/parity.rs",
    "src/library/puzzle/reading.rs",
    "src/library/scanner/batch.rs",
    "src/library/scanner/integers.rs",
    "src/library/scanner/letters.rs",
    "src/library/scanner/lists.rs",
    "src/library/scanner/mod.rs",
    "src/library/scanner/rows.rs",
    "src/library/scanner/text.rs",
];

/// Left out where the folder has its own.
const SETTINGS: &[(&str, &str)] = embedded![".clippy.toml", ".rustfmt.toml", ".gitattributes",];

pub fn create(root: &Path) -> Result<()> {
    let (mut files, mut entries) =
        (NewFiles::default(), vec![Path::new("Cargo.toml"), Path::new("src")]);
    files.add("Cargo.toml", include_str!("templates/manifest.toml.txt"));
    for &(path, text) in LIBRARY {
        files.add(path.replace("library/", ""), text);
    }
    for &(path, text) in SETTINGS.iter().chain(&[(".gitignore", "/target\n")]) {
        if !root.join(path).exists() {
            files.add(path, text);
            entries.push(Path::new(path));
        }
    }
    files.create(root, &entries)
}
