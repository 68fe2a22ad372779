//! Our ends of pipes, which never make us wait, and the one place where we do wait.

use super::Process;
use crate::process::os::READ_BYTES;
use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};
use std::fs::File;
use std::io::Result;
use std::os::fd::{AsFd, OwnedFd};
use std::time::Duration;

/// The pause between looks at a process, where the system cannot announce its end.
const POLL_TIME: Duration = Duration::from_micros(500);

/// Reads what a program prints.
pub struct Source {
    /// Our end of the pipe, or `None` once the program has closed its end.
    pipe: Option<OwnedFd>,
    buffer: Vec<u8>,
}

/// Writes what a program reads.
pub struct Sink(OwnedFd);

impl Source {
    /// Also gives the program's end.
    pub fn new() -> Result<(Self, File)> {
        let (reader, writer) = std::io::pipe()?;
        ioctl_fionbio(&reader, true)?;
        // A refusal only costs speed.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(&reader, crate::process::os::PIPE_BYTES);
        let source = Self {
            pipe: Some(reader.into()),
            buffer: Vec::with_capacity(READ_BYTES),
        };
        Ok((source, OwnedFd::from(writer).into()))
    }

    /// The next bytes, or none if none have arrived.
    pub fn read(&mut self) -> Result<&[u8]> {
        self.buffer.clear();
        if let Some(pipe) = &self.pipe {
            match rustix::io::read(pipe, spare_capacity(&mut self.buffer)) {
                Ok(0) => self.pipe = None,
                Ok(_) | Err(Errno::AGAIN) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(&self.buffer)
    }
}

impl Sink {
    /// Also gives the program's end.
    pub fn new() -> Result<(Self, File)> {
        let (reader, writer) = std::io::pipe()?;
        ioctl_fionbio(&writer, true)?;
        Ok((Self(writer.into()), OwnedFd::from(reader).into()))
    }

    /// Writes as many of the bytes as there is room for. It fails once the program has gone.
    pub fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        match rustix::io::write(&self.0, bytes) {
            Err(Errno::AGAIN) => Ok(0),
            written => Ok(written?),
        }
    }
}

/// Sleeps until a process ends, a source has bytes, a sink has room, or `most` has passed.
pub fn wait(processes: &[&Process], sources: &[&Source], sinks: &[&Sink], most: Duration) {
    let endings = processes.iter().map(|process| process.ending());
    let most = if endings.clone().all(|ending| ending.is_some()) {
        most
    } else {
        most.min(POLL_TIME)
    };
    let readable = sources
        .iter()
        .filter_map(|source| Some(source.pipe.as_ref()?.as_fd()));
    let mut awaited: Vec<_> = (endings.flatten().chain(readable))
        .map(|descriptor| PollFd::from_borrowed_fd(descriptor, PollFlags::IN))
        .chain(
            sinks
                .iter()
                .map(|sink| PollFd::new(&sink.0, PollFlags::OUT)),
        )
        .collect();
    // After a signal, the caller simply looks again.
    let _ = poll(&mut awaited, Timespec::try_from(most).ok().as_ref());
}
