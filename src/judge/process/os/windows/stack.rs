//! Gives a program a larger stack than the usual 1 MB.
//!
//! On Windows that size is a field in the program's own header, so we run a copy with the field
//! changed. The copy lies beside the original, where it finds the same DLLs and other files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;
use tempfile::TempPath;

/// Every thread reserves this much too, unless it asks for another size.
const LARGEST_STACK: u64 = 1 << 30;
/// Where the offset of the header is.
const HEADER_POINTER: usize = 0x3c;
/// From the header's start: the mark of a 64-bit program, and the size of its stack.
const MAGIC_OFFSET: usize = 24;
const STACK_OFFSET: usize = 96;
const MAGIC_64_BITS: [u8; 2] = [0x0b, 0x02];

#[derive(PartialEq, Eq, Hash)]
struct Original {
    path: PathBuf,
    modified: SystemTime,
    stack_bytes: u64,
}

/// The copies so far, which are removed with it.
#[derive(Default)]
pub struct Copies(Mutex<HashMap<Original, Option<TempPath>>>);

impl Copies {
    /// Returns a copy of the program with a stack of `stack_bytes`. Returns `None` if no copy is
    /// needed, or none can be made, as in a read-only folder.
    pub fn with_stack(&self, path: &Path, stack_bytes: u64) -> Option<PathBuf> {
        let stack_bytes = stack_bytes.min(LARGEST_STACK);
        let modified = path.metadata().ok()?.modified().ok()?;
        let original = Original {
            path: path.to_owned(),
            modified,
            stack_bytes,
        };
        let mut copies = self.0.lock().expect("no panic under the lock");
        copies
            .entry(original)
            .or_insert_with(|| copy(path, stack_bytes))
            .as_deref()
            .map(Path::to_owned)
    }
}

fn copy(path: &Path, stack_bytes: u64) -> Option<TempPath> {
    let mut bytes = std::fs::read(path).ok()?;
    let header = u32::from_le_bytes(*bytes.get(HEADER_POINTER..)?.first_chunk()?) as usize;
    let header = bytes
        .get_mut(header..)
        .filter(|header| header.starts_with(b"PE\0\0"))?;
    if !header.get(MAGIC_OFFSET..)?.starts_with(&MAGIC_64_BITS) {
        return None;
    }
    let field = header.get_mut(STACK_OFFSET..)?.first_chunk_mut()?;
    if u64::from_le_bytes(*field) >= stack_bytes {
        return None;
    }
    *field = stack_bytes.to_le_bytes();
    let file = tempfile::Builder::new()
        .prefix(".judge-")
        .suffix(".exe")
        .tempfile_in(path.parent()?);
    let copy = file.ok()?.into_temp_path();
    std::fs::write(&copy, bytes).ok().map(|()| copy)
}
