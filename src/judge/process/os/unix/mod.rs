//! Linux, macOS and their relatives.

mod command;
pub mod disk;
#[cfg(target_os = "linux")]
mod launch;
#[cfg(target_os = "linux")]
mod launcher;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod other;
mod pipes;
mod process;
mod signals;

pub use kernel::short_file;
#[cfg(target_os = "linux")]
use linux as kernel;
#[cfg(not(target_os = "linux"))]
use other as kernel;
pub use pipes::{Sink, Source, wait};
pub use process::{Process, System};

use super::Exit;
use crate::process::escape::printable;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

pub const NULL_DEVICE: &str = "/dev/null";

impl From<ExitStatus> for Exit {
    fn from(status: ExitStatus) -> Self {
        status.code().map_or(
            Self::Crash(status.signal().unwrap_or_default()),
            Self::Status,
        )
    }
}

pub(super) fn describe_crash(signal: i32) -> String {
    // The standard library knows the signals' names.
    format!(
        "killed by {}",
        ExitStatus::from_raw(signal).to_string().replace(':', "")
    )
}

/// Splits a command into words. Returns `None` if a quote is not closed.
pub fn split_command(text: &str) -> Option<Vec<String>> {
    shlex::split(text)
}

/// One word of a command that is safe to print and to paste into a shell.
pub fn quote_word(word: &str) -> String {
    if printable(word) != word {
        // Only this form of quoting can hold an invisible character without printing it.
        return format!("$'{}'", word.as_bytes().escape_ascii());
    }
    shlex::try_quote(word)
        .expect("NUL is not printable")
        .into_owned()
}

/// Serves the clipboard until someone copies something else, or for an hour, so as not to outlive
/// the desktop. On macOS the system does that.
#[cfg_attr(target_os = "macos", allow(unused_variables))]
pub fn keep_clipboard(clipboard: &mut arboard::Clipboard, text: &str) {
    #[cfg(not(target_os = "macos"))]
    {
        use arboard::SetExtLinux;
        // Otherwise it would end with the terminal, or at its next Ctrl-C.
        let _ = rustix::process::setsid();
        let deadline = std::time::Instant::now() + std::time::Duration::from_secs(3600);
        let _ = clipboard.set().wait_until(deadline).text(text);
    }
}

/// Copies of this program's own.
pub fn own_streams() -> std::io::Result<super::Streams> {
    let copy = |stream: &dyn std::os::fd::AsFd| stream.as_fd().try_clone_to_owned().map(file_of);
    let (stdin, stdout, stderr) = (std::io::stdin(), std::io::stdout(), std::io::stderr());
    Ok(super::Streams {
        stdin: copy(&stdin)?,
        stdout: copy(&stdout)?,
        stderr: copy(&stderr)?,
    })
}

pub fn file_of(stream: impl Into<std::os::fd::OwnedFd>) -> std::fs::File {
    stream.into().into()
}
