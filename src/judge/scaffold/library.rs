//! The copy of the support library that a project gets.

use include_dir::{Dir, include_dir};
use std::path::{Path, PathBuf};

/// The real sources, as this program was built.
static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/library");
/// Modules that only our own puzzles need.
const LEFT_OUT: [&str; 2] = ["puzzle", "tiles"];

/// Where the copy is in a project.
pub const FOLDER: &str = "src/library";
/// What a project's own `src/lib.rs` needs, to offer all that the copy does.
pub const MOUNT: &str = "mod library;\npub use library::*;\n";

/// Each file's path within [`FOLDER`], and its text.
pub fn files() -> Vec<(PathBuf, String)> {
    let (mut folders, mut files) = (vec![&SOURCES], Vec::new());
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs().filter(|folder| !is_left_out(folder.path())));
        let is_source = |path: &Path| path.extension().is_some_and(|extension| extension == "rs");
        for file in folder.files().filter(|it| is_source(it.path()) && !is_left_out(it.path())) {
            // The crate's root becomes a module.
            let path = if file.path() == "lib.rs" { "mod.rs".as_ref() } else { file.path() };
            let lines = file.contents_utf8().expect("Rust is UTF-8").lines();
            let is_kept = |line: &&str| LEFT_OUT.iter().all(|it| *line != format!("pub mod {it};"));
            files
                .push((path.to_owned(), lines.filter(is_kept).flat_map(|it| [it, "\n"]).collect()));
        }
    }
    files.sort();
    files
}

fn is_left_out(path: &Path) -> bool {
    path.file_stem().is_some_and(|name| LEFT_OUT.iter().any(|it| name == *it))
}
