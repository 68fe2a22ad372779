//! With the standard library alone: wall time is measured, and only the process itself is stopped.

use super::{Exit, POLL};
use crate::process::Usage;
use std::io::Result;
use std::process::{Child, Command};
use std::time::Duration;

pub struct Process(Child);

impl Process {
    pub fn start(mut command: Command, _memory_bytes: u64) -> Result<Self> {
        command.spawn().map(Self)
    }

    pub fn wait(&mut self, most: Duration) -> Result<bool> {
        std::thread::sleep(most.min(POLL));
        Ok(self.0.try_wait()?.is_some())
    }

    pub fn peak_memory(&self) -> Option<u64> {
        None
    }

    pub fn finish(&mut self) -> Result<(Exit, Usage)> {
        self.0.kill()?;
        Ok((Exit::Status(self.0.wait()?.code().unwrap_or(-1)), Usage::default()))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}
