//! Remembers the bundles that we have written. A bundle looks like any other program, so only this
//! record tells an earlier bundle from a brute force of the user's.

use crate::files::digest;
use crate::project::Project;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// Writes the bundle `text`, unless the file at `path` may hold the user's own work.
pub fn write_bundle(project: &Project, path: &Path, text: &str) -> Result<()> {
    ensure!(
        !path.is_file() || holds_a_bundle(project, path, text)?,
        "will not write over {}: it may be your own work. Delete it, or choose another name",
        path.display()
    );
    crate::files::write(path, text)?;
    if path.is_file() {
        crate::files::write(&record_of(project, path)?, digest(text.as_bytes()))?;
    }
    Ok(())
}

/// Tells whether the file at `path` is an earlier bundle. `cargo clean` removes our record, so a
/// name such as `submit.rs` counts too.
fn holds_a_bundle(project: &Project, path: &Path, new_text: &str) -> Result<bool> {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let is_named_so = ["submit.rs", "submission.rs", "bundle.rs", "bundled.rs"].contains(&&*name);
    if is_named_so || path.starts_with(Project::scratch_folder(Some(project), "")) {
        return Ok(true);
    }
    let old = std::fs::read(path)?;
    let record = std::fs::read_to_string(record_of(project, path)?).unwrap_or_default();
    Ok(record == digest(&old) || old.trim_ascii().is_empty() || old == new_text.as_bytes())
}

fn record_of(project: &Project, bundle: &Path) -> Result<PathBuf> {
    Ok(Project::scratch_folder(Some(project), "bundles").join(digest(bundle.canonicalize()?)))
}
