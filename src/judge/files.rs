//! Writing files whole or not at all, and never over a user's work.

use anyhow::{Context, Result};
use std::fs;
use std::io::Read;
use std::path::Path;

/// How the name of a file starts while it is being written.
const UNFINISHED: &str = ".judge-";

/// Writes a file whole or not at all, and creates the folders above it.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    write_from(path, contents.as_ref())
}

/// Like [`write()`], from a reader. The contents go to a new file, which then replaces the old one.
pub fn write_from(path: &Path, mut contents: impl Read) -> Result<()> {
    let mut write = || {
        let old = path.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            // A device or a pipe, such as `/dev/stdout`, can only be written to.
            return std::io::copy(&mut contents, &mut fs::File::create(path)?).map(drop);
        }
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
        let create = |path: &Path| fs::File::create_new(path);
        let mut file = tempfile::Builder::new()
            .prefix(UNFINISHED)
            .make_in(folder, create)?;
        std::io::copy(&mut contents, file.as_file_mut())?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(file.persist(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Removes what a `judge` that was killed as it wrote has left in `folder`.
pub fn remove_unfinished(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if entry
            .file_name()
            .as_encoded_bytes()
            .starts_with(UNFINISHED.as_bytes())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Writes a file only if its contents differ, as a new time stamp makes Cargo rebuild.
pub fn write_if_changed(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == contents.as_ref()) {
        return Ok(());
    }
    write(path, contents)
}

/// The path from the current folder if it lies below, for messages and printed commands.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here)
        .unwrap_or(path)
        .display()
        .to_string()
}

/// Copies what `from` holds into the folder `to`.
pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(from).follow_links(true).min_depth(1) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        let copied = if entry.file_type().is_dir() {
            fs::create_dir_all(&copy)
        } else {
            fs::copy(entry.path(), &copy).map(drop)
        };
        copied.with_context(|| format!("cannot write {}", copy.display()))?;
    }
    Ok(())
}

/// A short name that stands for `value` in every run.
pub fn digest(value: impl std::hash::Hash) -> String {
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.digest())
}
