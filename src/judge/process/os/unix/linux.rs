//! What Linux adds: waking when a process ends, its usage while it runs, and its stray children.
//!
//! A child can leave its process group, but not its ancestry. Each judged process adopts its own
//! orphans while it lives; when it dies they pass to `judge`, which kills them.

use super::launcher::Launcher;
use crate::process::os::Streams;
use crate::process::{Program, Usage};
use libc::pid_t;
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::process::{Pid, PidfdFlags, getpid, pidfd_open, set_child_subreaper};
use std::fs;
use std::io::Result;
use std::os::fd::OwnedFd;
use std::time::Duration;

/// The unit of the times in `/proc`.
const CLOCK_TICK: Duration = Duration::from_millis(10);

pub struct Parent {
    launcher: Launcher,
    /// The children that we had from the start: the launcher, and such as the reader that a shell
    /// attaches with `> >(tee log)`.
    spared: Vec<pid_t>,
}

impl Parent {
    pub fn new() -> Result<Self> {
        let launcher = Launcher::new()?;
        let _ = set_child_subreaper(Some(getpid()));
        Ok(Self {
            launcher,
            spared: own_children(),
        })
    }

    pub fn spawn(
        &mut self,
        program: &Program,
        streams: Streams,
        stack: Option<u64>,
    ) -> Result<pid_t> {
        self.launcher.spawn(program, streams, stack)
    }

    /// Kills what the processes that have been reaped left behind.
    pub fn kill_strays(&mut self, running: &[pid_t]) {
        loop {
            let mut strays = own_children();
            strays.retain(|id| !self.spared.contains(id) && !running.contains(id));
            if strays.is_empty() {
                return;
            }
            for id in strays {
                // SAFETY: the number is that of our own child, which nothing else reaps.
                let reaped = unsafe {
                    libc::kill(id, libc::SIGKILL) == 0
                        && libc::waitpid(id, std::ptr::null_mut(), 0) == id
                };
                // One that changed its user cannot be killed; do not try for ever.
                if !reaped {
                    self.spared.push(id);
                }
            }
        }
    }

    pub fn retire(&mut self) {
        self.launcher.retire();
    }
}

/// Kernels before 5.3 have no such descriptor.
pub fn ending(id: pid_t) -> Option<OwnedFd> {
    pidfd_open(Pid::from_raw(id)?, PidfdFlags::empty()).ok()
}

/// The processor time of the whole family, and the memory peak of its largest member.
pub fn measure(id: pid_t) -> Usage {
    let family = family(id);
    Usage {
        cpu: Some(family.iter().copied().filter_map(processor_time).sum()),
        memory_bytes: family.into_iter().filter_map(resident_peak).max(),
        ..Usage::default()
    }
}

/// The process, and all its descendants.
pub fn family(id: pid_t) -> Vec<pid_t> {
    let (mut members, mut next) = (vec![id], 0);
    while let Some(id) = members.get(next) {
        for thread in fs::read_dir(format!("/proc/{id}/task"))
            .into_iter()
            .flatten()
            .flatten()
        {
            members.extend(read_ids(thread.path().join("children")));
        }
        next += 1;
    }
    members
}

/// Orphans pass to a process's first thread, so the other threads need no look.
fn own_children() -> Vec<pid_t> {
    read_ids(format!("/proc/self/task/{}/children", std::process::id()))
}

fn read_ids(path: impl AsRef<std::path::Path>) -> Vec<pid_t> {
    let text = fs::read_to_string(path).unwrap_or_default();
    text.split_whitespace()
        .filter_map(|id| id.parse().ok())
        .collect()
}

/// Its own time, and that of the children that it has waited for.
fn processor_time(id: pid_t) -> Option<Duration> {
    let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // The four times are the 12th to 15th fields after the name, which may hold anything.
    let times = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(4);
    Some(
        CLOCK_TICK
            * times
                .filter_map(|ticks| ticks.parse::<u32>().ok())
                .sum::<u32>(),
    )
}

fn resident_peak(id: pid_t) -> Option<u64> {
    let status = fs::read(format!("/proc/{id}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let kib = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(kib.trim_end_matches("kB").trim().parse::<u64>().ok()? * 1024)
}

/// A file with no name. In memory, it is made and removed far sooner than on a disk.
pub fn short_file() -> Result<fs::File> {
    Ok(memfd_create("input", MemfdFlags::CLOEXEC)?.into())
}
