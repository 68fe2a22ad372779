//! Cargo goes by time stamps, so it misses an older file that is moved over a source. `judge` does
//! not, and here we go by contents too.

use super::building::cargo_in;
use std::collections::BTreeMap;
use std::collections::hash_map::DefaultHasher;
use std::fs;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

/// Has Cargo forget the package's release build if a Rust file below `root` has changed since the
/// last call, and yet claims to be older than that.
pub fn forget_stale_build(root: &Path, package: &str, target_folder: &Path) -> Result<(), String> {
    let record = target_folder.join("judge").join(format!("sources-{}", digest(root)));
    let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
    let (old, then) = (fs::read_to_string(&record).unwrap_or_default(), modified(&record));
    let old: BTreeMap<&str, &str> = old.lines().filter_map(|line| line.split_once(' ')).collect();

    let (mut new, mut is_stale) = (String::new(), false);
    for file in rust_files(root, target_folder) {
        let (name, contents) = (digest(&file), digest(fs::read(&file).ok()));
        is_stale |=
            old.get(&*name).is_some_and(|known| *known != contents) && modified(&file) <= then;
        new += &format!("{name} {contents}\n");
    }
    if is_stale {
        let cleaned = cargo_in(root).args(["clean", "--release", "--package", package]).output();
        if !cleaned.is_ok_and(|output| output.status.success()) {
            return Err("an older file has replaced a source; please run `cargo clean`".into());
        }
    }
    let written =
        fs::create_dir_all(target_folder.join("judge")).and_then(|()| fs::write(&record, new));
    written.map_err(|error| format!("cannot write {}: {error}", record.display()))
}

fn rust_files(folder: &Path, target_folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let path = entry.path();
        if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            files.extend(path.extension().is_some_and(|name| name == "rs").then_some(path));
        } else if path != target_folder && !entry.file_name().to_string_lossy().starts_with('.') {
            files.extend(rust_files(&path, target_folder));
        }
    }
    files
}

fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}
