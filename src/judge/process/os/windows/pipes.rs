//! Our ends of pipes, which never make us wait. Windows cannot wait on such pipes, so we poll.

use super::{Process, succeeded};
use crate::process::os::{PIPE_BYTES, READ_BYTES};
use std::fs::File;
use std::io::{ErrorKind, Read, Result, Write};
use std::os::windows::io::{AsRawHandle, FromRawHandle};
use std::ptr::{null, null_mut};
use std::time::Duration;
use windows_sys::Win32::System::Pipes::{
    CreatePipe, PIPE_NOWAIT, PeekNamedPipe, SetNamedPipeHandleState,
};

const POLL_TIME: Duration = Duration::from_micros(500);
/// A write that may not wait is refused whole if it is larger than the room in the pipe.
const WRITE_BYTES: usize = 4096;

/// Reads what a program prints.
pub struct Source {
    pipe: File,
    buffer: Vec<u8>,
}

/// Writes what a program reads.
pub struct Sink(File);

impl Source {
    /// Also gives the program's end.
    pub fn new() -> Result<(Self, File)> {
        let (pipe, writer) = pipe()?;
        Ok((
            Self {
                pipe,
                buffer: vec![0; READ_BYTES],
            },
            writer,
        ))
    }

    /// The next bytes, or none if none have arrived.
    pub fn read(&mut self) -> Result<&[u8]> {
        let length = match self.available() {
            Ok(0) => 0,
            Ok(available) => self
                .pipe
                .read(&mut self.buffer[..available.min(READ_BYTES)])?,
            Err(error) if error.kind() == ErrorKind::BrokenPipe => 0,
            Err(error) => return Err(error),
        };
        Ok(&self.buffer[..length])
    }

    fn available(&self) -> Result<usize> {
        let (pipe, mut count) = (self.pipe.as_raw_handle(), 0);
        // SAFETY: the handle is open, and the one pointer that is not null is to a number.
        succeeded(unsafe {
            PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &mut count, null_mut())
        })?;
        Ok(count as usize)
    }
}

impl Sink {
    /// Also gives the program's end.
    pub fn new() -> Result<(Self, File)> {
        let (reader, writer) = pipe()?;
        let handle = writer.as_raw_handle();
        // SAFETY: the handle is open, and the one pointer that is not null is to a number.
        succeeded(unsafe { SetNamedPipeHandleState(handle, &PIPE_NOWAIT, null(), null()) })?;
        Ok((Self(writer), reader))
    }

    /// Writes as many of the bytes as there is room for. It fails once the program has gone.
    pub fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        let mut written = 0;
        for piece in bytes.chunks(WRITE_BYTES) {
            let count = self.0.write(piece)?;
            written += count;
            if count < piece.len() {
                break;
            }
        }
        Ok(written)
    }
}

/// Sleeps for a moment, unless a source has bytes.
pub fn wait(_processes: &[&Process], sources: &[&Source], _sinks: &[&Sink], most: Duration) {
    if !sources
        .iter()
        .any(|source| source.available().is_ok_and(|count| count > 0))
    {
        std::thread::sleep(most.min(POLL_TIME));
    }
}

/// Its reading end, and its writing end.
fn pipe() -> Result<(File, File)> {
    let (mut reader, mut writer) = (null_mut(), null_mut());
    // SAFETY: if the call succeeds, both handles are new and ours.
    unsafe {
        succeeded(CreatePipe(
            &mut reader,
            &mut writer,
            null(),
            PIPE_BYTES as u32,
        ))?;
        Ok((File::from_raw_handle(reader), File::from_raw_handle(writer)))
    }
}
