//! Unixes other than Linux. They tell what a process used only at its end, and a descendant that
//! has left its process group is out of reach.

use super::command::limited_command;
use crate::process::os::Streams;
use crate::process::{Program, Usage};
use libc::pid_t;
use std::io::Result;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;

pub use tempfile::tempfile as short_file;

pub struct Parent;

impl Parent {
    pub fn new() -> Result<Self> {
        Ok(Self)
    }

    pub fn spawn(
        &mut self,
        program: &Program,
        streams: Streams,
        stack: Option<u64>,
    ) -> Result<pid_t> {
        let mut command = limited_command(program, stack);
        command
            .stdin(streams.stdin)
            .stdout(streams.stdout)
            .stderr(streams.stderr)
            .process_group(0);
        Ok(command.spawn()?.id() as pid_t)
    }

    pub fn kill_strays(&mut self, _running: &[pid_t]) {}

    pub fn retire(&mut self) {}
}

pub fn ending(_id: pid_t) -> Option<OwnedFd> {
    None
}

pub fn family(id: pid_t) -> Vec<pid_t> {
    vec![id]
}

pub fn measure(_id: pid_t) -> Usage {
    Usage::default()
}
