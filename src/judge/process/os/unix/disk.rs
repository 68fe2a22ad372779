//! What Unix knows of a file.

use std::fs::{self, File, Permissions};
use std::io::Result;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

pub const PYTHON: &str = "python3";

/// The permission alone does not tell, as some drives give it to every file.
pub fn runs_as_it_is(file: &Path) -> bool {
    let names_interpreter = |text: Vec<u8>| text.starts_with(b"#!") && !text.starts_with(b"#![");
    file.metadata()
        .is_ok_and(|metadata| metadata.permissions().mode() & 0o111 != 0)
        && fs::read(file).is_ok_and(names_interpreter)
}

/// An archive may have lost the permission.
pub fn make_executable(file: &Path) -> Result<()> {
    fs::set_permissions(file, Permissions::from_mode(0o755))
}

pub fn set_modified(file: &Path, time: SystemTime) -> Result<()> {
    File::open(file)?.set_modified(time)
}

/// When it was last written, renamed or otherwise changed. No program can set this time back.
/// A link is not followed.
pub fn last_touched(path: &Path) -> Result<SystemTime> {
    let facts = path.symlink_metadata()?;
    Ok(UNIX_EPOCH + Duration::new(facts.ctime().max(0) as u64, facts.ctime_nsec() as u32))
}
