//! What Windows knows of a file.

use std::fs::File;
use std::io::Result;
use std::path::Path;
use std::time::SystemTime;

pub const PYTHON: &str = "python";

/// Windows reads no `#!` line.
pub fn runs_as_it_is(_file: &Path) -> bool {
    false
}

/// There is no such permission, so the file only has to exist.
pub fn make_executable(file: &Path) -> Result<()> {
    file.metadata().map(drop)
}

pub fn set_modified(file: &Path, time: SystemTime) -> Result<()> {
    File::options().write(true).open(file)?.set_modified(time)
}
