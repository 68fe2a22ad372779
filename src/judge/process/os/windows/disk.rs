//! What Windows knows of a file.

use super::succeeded;
use std::fs::File;
use std::io::Result;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_BASIC_INFO, FILE_FLAG_BACKUP_SEMANTICS, FILE_FLAG_OPEN_REPARSE_POINT, FileBasicInfo,
    GetFileInformationByHandleEx,
};

pub const PYTHON: &str = "python";
/// Windows counts ticks of 100 ns from the year 1601.
const TICKS_BEFORE_1970: i64 = 116_444_736_000_000_000;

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

/// When it was last written, renamed or otherwise changed. A link is not followed.
pub fn last_touched(path: &Path) -> Result<SystemTime> {
    let also_folders_and_links = FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT;
    let file = File::options()
        .access_mode(0)
        .custom_flags(also_folders_and_links)
        .open(path)?;
    let mut facts = FILE_BASIC_INFO::default();
    let (handle, size) = (file.as_raw_handle(), size_of_val(&facts) as u32);
    // SAFETY: the handle is open, and the size is the value's.
    succeeded(unsafe {
        GetFileInformationByHandleEx(handle, FileBasicInfo, (&raw mut facts).cast(), size)
    })?;
    let ticks = (facts.ChangeTime - TICKS_BEFORE_1970).max(0) as u64;
    Ok(UNIX_EPOCH + Duration::from_nanos(ticks.saturating_mul(100)))
}
