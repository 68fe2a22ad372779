//! Windows.

pub mod disk;
mod pipes;
mod process;
mod stack;
mod words;

pub use pipes::{Sink, Source, wait};
pub use process::{Process, System};
pub use tempfile::tempfile as short_file;
pub use words::{quote_word, split_command};

use super::Exit;
use std::io::{Error, Result};
use std::process::ExitStatus;
use windows_sys::Win32::Foundation as status;

pub const NULL_DEVICE: &str = "NUL";

impl From<ExitStatus> for Exit {
    fn from(status: ExitStatus) -> Self {
        let code = status.code().unwrap_or(-1);
        // A process that crashes exits with the number of its exception.
        let is_exception = code as u32 >> 28 == 0xc || code == status::STATUS_BREAKPOINT;
        if is_exception {
            Self::Crash(code)
        } else {
            Self::Status(code)
        }
    }
}

pub(super) fn describe_crash(exception: i32) -> String {
    let name = match exception {
        status::STATUS_ACCESS_VIOLATION => "access violation",
        status::STATUS_STACK_OVERFLOW => "stack overflow",
        status::STATUS_INTEGER_DIVIDE_BY_ZERO => "division by zero",
        status::STATUS_INTEGER_OVERFLOW => "integer overflow",
        status::STATUS_ILLEGAL_INSTRUCTION => "illegal instruction",
        status::STATUS_HEAP_CORRUPTION => "heap corruption",
        status::STATUS_STACK_BUFFER_OVERRUN => "abort",
        status::STATUS_DLL_NOT_FOUND => "a DLL is missing",
        status::STATUS_NO_MEMORY => "out of memory",
        _ => "exception",
    };
    format!("crashed: {name} ({exception:#010x})")
}

/// Most calls return 0 when they fail.
fn succeeded(result: i32) -> Result<()> {
    if result == 0 {
        Err(Error::last_os_error())
    } else {
        Ok(())
    }
}

/// Windows keeps a copied text by itself.
pub fn keep_clipboard(_clipboard: &mut arboard::Clipboard, _text: &str) {}

/// Copies of this program's own.
pub fn own_streams() -> std::io::Result<super::Streams> {
    let copy = |stream: &dyn std::os::windows::io::AsHandle| {
        stream.as_handle().try_clone_to_owned().map(file_of)
    };
    let (stdin, stdout, stderr) = (std::io::stdin(), std::io::stdout(), std::io::stderr());
    Ok(super::Streams {
        stdin: copy(&stdin)?,
        stdout: copy(&stdout)?,
        stderr: copy(&stderr)?,
    })
}

pub fn file_of(stream: impl Into<std::os::windows::io::OwnedHandle>) -> std::fs::File {
    stream.into().into()
}
