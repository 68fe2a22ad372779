//! All that differs between operating systems. Each one's folder exports the same items.

#[cfg(unix)]
mod unix;
#[cfg(unix)]
pub use unix::*;

#[cfg(windows)]
mod windows;
#[cfg(windows)]
pub use windows::*;

use std::fs::File;

/// After a second Ctrl-C, the exit status is still that of a run that was not judged.
const ABORTED_STATUS: i32 = 2;
/// The most that one read takes from a pipe.
const READ_BYTES: usize = 1 << 16;
/// A large pipe lets a program go on printing while we are busy.
#[cfg(any(target_os = "linux", windows))]
const PIPE_BYTES: usize = 1 << 20;

/// What a new process gets as its standard streams.
pub struct Streams {
    pub stdin: File,
    pub stdout: File,
    pub stderr: File,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Status(i32),
    /// The number of a signal on Unix, and of an exception on Windows.
    Crash(i32),
}

impl std::fmt::Display for Exit {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self::Status(status) => write!(formatter, "exit status {status}"),
            Self::Crash(number) => formatter.write_str(&describe_crash(number)),
        }
    }
}
