//! Writing files whole or not at all, and never over a user's work.

use super::Project;
use anyhow::{Context, Result, bail};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

/// Beside a manifest, these hold sources, settings and cases.
const PROJECT_FOLDERS: [&str; 9] = [
    "src",
    "samples",
    "testcases",
    "templates",
    "examples",
    "tests",
    "benches",
    ".cargo",
    ".github",
];
const PROJECT_FILES: [&str; 9] = [
    "Cargo.toml",
    "Cargo.lock",
    "build.rs",
    "problem.toml",
    "problem.yaml",
    "info.toml",
    "compete.toml",
    "rust-toolchain.toml",
    "rust-toolchain",
];

/// Also makes the folders above it.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    write_from(path, contents.as_ref())
}

/// The contents go to a new file first, which then takes the old one's place.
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
        let mut file = tempfile::Builder::new().prefix(".judge-").make_in(folder, create)?;
        std::io::copy(&mut contents, file.as_file_mut())?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(file.persist(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Leaves the time stamp of a file that is right already, as Cargo rebuilds whatever has a new one.
pub fn write_if_changed(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == contents.as_ref()) {
        return Ok(());
    }
    write(path, contents)
}

/// Refuses a `path` for our output if it is a project's source, manifest, settings or case, or one
/// of the other files that this run has `in_use`.
pub fn ensure_replaceable(
    path: &Path,
    project: Option<&Project>,
    in_use: impl IntoIterator<Item = PathBuf>,
) -> Result<()> {
    let Ok(real) = path.canonicalize() else {
        return Ok(());
    };
    let targets = project.iter().flat_map(|it| &it.members).flat_map(|package| &package.targets);
    let roots = targets.map(|target| PathBuf::from(&target.src_path));
    let is_same = |other: PathBuf| other.canonicalize().is_ok_and(|other| other == real);
    if roots.flat_map(files_of_target).chain(in_use).any(is_same)
        || is_project_file(&real)
        || is_project_file(&std::path::absolute(path)?)
    {
        bail!("will not write over {}: it is a source, a setting or a case", path.display());
    }
    Ok(())
}

/// A target may be anywhere, and have its settings and its modules beside it.
fn files_of_target(root: PathBuf) -> Vec<PathBuf> {
    let has_own_folder = !root.with_file_name("Cargo.toml").exists()
        && (root.ends_with("main.rs") || root.ends_with("lib.rs"));
    let folder = root.parent().filter(|_| has_own_folder);
    let below = folder.into_iter().flat_map(walkdir::WalkDir::new).flatten();
    below
        .map(walkdir::DirEntry::into_path)
        .chain([root.with_extension("toml"), root.clone()])
        .collect()
}

fn is_project_file(path: &Path) -> bool {
    let is_in =
        |folder: &Path| PROJECT_FOLDERS.iter().any(|name| path.starts_with(folder.join(name)));
    let is_report = path.extension().is_some_and(|extension| extension == "xml");
    PROJECT_FILES.iter().any(|name| path.ends_with(name))
        || !is_report && path.ancestors().any(|it| is_in(it) && it.join("Cargo.toml").is_file())
}

/// The path from the current folder if it lies below, for messages and printed commands.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// Copies what `from` holds into the folder `to`.
pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(from).follow_links(true).min_depth(1) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        let copied = match entry.file_type().is_dir() {
            true => fs::create_dir_all(&copy),
            false => fs::copy(entry.path(), &copy).map(drop),
        };
        copied.with_context(|| format!("cannot write {}", copy.display()))?;
    }
    Ok(())
}
