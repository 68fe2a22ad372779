//! A process in a group of its own, measured by `wait4`.

use super::{kernel, signals};
use crate::process::cancel::Cancel;
use crate::process::os::{ABORTED_STATUS, Exit, Streams};
use crate::process::{Limits, Program, Usage};
use libc::pid_t;
use std::io::{Error, ErrorKind, Result};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// Starts processes, and keeps their clock.
pub struct System {
    children: Arc<Mutex<Children>>,
    epoch: Instant,
}

/// Under one lock, so that no pause and no search for strays sees a child before it is listed.
struct Children {
    parent: kernel::Parent,
    running: Vec<pid_t>,
    /// The time spent stopped by Ctrl-Z.
    paused: Duration,
}

pub struct Process {
    id: pid_t,
    ending: Option<OwnedFd>,
    children: Arc<Mutex<Children>>,
    reaped: bool,
}

impl System {
    pub fn new(cancel: Cancel) -> Result<Self> {
        let parent = kernel::Parent::new()?;
        let children = Children {
            parent,
            running: Vec::new(),
            paused: Duration::ZERO,
        };
        let children = Arc::new(Mutex::new(children));
        let (to_suspend, to_kill) = (children.clone(), children.clone());
        signals::listen(
            cancel,
            move || lock(&to_suspend).suspend(),
            move || abort(&to_kill),
        )?;
        Ok(Self {
            children,
            epoch: Instant::now(),
        })
    }

    /// The time by a clock that stands still during Ctrl-Z.
    pub fn now(&self) -> Duration {
        let children = lock(&self.children);
        self.epoch.elapsed() - children.paused
    }

    /// Starts a program that only its stack is to limit. Here, no other limit is the system's.
    pub fn start_free(
        &self,
        program: &Program,
        streams: Streams,
        limits: Limits,
    ) -> Result<Process> {
        self.start(program, streams, limits)
    }

    pub fn start(&self, program: &Program, streams: Streams, limits: Limits) -> Result<Process> {
        let mut children = lock(&self.children);
        let id = children
            .parent
            .spawn(program, streams, stack_bytes(limits))?;
        children.running.push(id);
        Ok(Process {
            id,
            ending: kernel::ending(id),
            children: self.children.clone(),
            reaped: false,
        })
    }
}

impl Drop for System {
    fn drop(&mut self) {
        lock(&self.children).parent.retire();
    }
}

/// Ends this program at once, and its children with it. Temporary files may stay behind.
fn abort(children: &Mutex<Children>) {
    // The lock may be held by the very work that is stuck.
    if let Ok(children) = children.try_lock() {
        children.signal(libc::SIGKILL);
    }
    signal_hook::low_level::exit(ABORTED_STATUS);
}

impl Children {
    /// Stops the children, their clock and then this program, until the shell resumes it. The lock
    /// is held throughout, so nothing reads the clock before the pause has been taken off it.
    fn suspend(&mut self) {
        let start = Instant::now();
        self.signal(libc::SIGSTOP);
        let _ = signal_hook::low_level::raise(libc::SIGSTOP);
        self.signal(libc::SIGCONT);
        self.paused += start.elapsed();
    }

    fn signal(&self, signal: libc::c_int) {
        let groups = self.running.iter().map(|id| -id);
        for id in groups.chain(self.running.iter().flat_map(|&id| kernel::family(id))) {
            // SAFETY: the call takes no pointer.
            unsafe { libc::kill(id, signal) };
        }
    }
}

impl Process {
    /// Readable once the process has ended, where the system has such a thing.
    pub(super) fn ending(&self) -> Option<BorrowedFd<'_>> {
        self.ending.as_ref().map(OwnedFd::as_fd)
    }

    pub fn has_ended(&mut self) -> Result<bool> {
        // The process stays a zombie until `finish`, so that its id cannot be reused before then.
        let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: zeros are a valid `siginfo_t`, and the call only writes to it.
        unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            retry(|| libc::waitid(libc::P_PID, self.id as libc::id_t, &mut info, options))?;
            Ok(info.si_pid() != 0)
        }
    }

    /// What the process and its descendants have used so far.
    pub fn measure(&self) -> Usage {
        kernel::measure(self.id)
    }

    /// Stops the process and all that it started, and returns its CPU time and memory.
    pub fn finish(&mut self) -> Result<(Exit, Usage)> {
        self.reaped = true;
        let mut status = 0;
        // SAFETY: the number is still our child's; zeros are a valid `rusage`.
        let used = unsafe {
            let mut used: libc::rusage = std::mem::zeroed();
            libc::kill(-self.id, libc::SIGKILL);
            // The process may have left its group, so kill it by its own id too.
            libc::kill(self.id, libc::SIGKILL);
            retry(|| libc::wait4(self.id, &mut status, 0, &mut used))?;
            used
        };
        let children = &mut *lock(&self.children);
        children.running.retain(|&id| id != self.id);
        children.parent.kill_strays(&children.running);

        let duration =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let unit = if cfg!(target_vendor = "apple") {
            1
        } else {
            1024
        };
        let usage = Usage {
            cpu: Some(duration(used.ru_utime) + duration(used.ru_stime)),
            memory_bytes: Some(used.ru_maxrss as u64 * unit),
            ..Usage::default()
        };
        Ok((ExitStatus::from_raw(status).into(), usage))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.reaped {
            let _ = self.finish();
        }
    }
}

/// The C library gives each thread a stack of this size too, and the system refuses one that is
/// larger than the machine's memory.
pub(super) fn stack_bytes(limits: Limits) -> Option<u64> {
    // SAFETY: the calls take no pointer.
    let (pages, page_bytes) = unsafe {
        (
            libc::sysconf(libc::_SC_PHYS_PAGES),
            libc::sysconf(libc::_SC_PAGESIZE),
        )
    };
    let machine_bytes = (pages as u64).saturating_mul(page_bytes as u64);
    Some(limits.stack_bytes()?.min(machine_bytes / 2))
}

fn lock(children: &Mutex<Children>) -> MutexGuard<'_, Children> {
    children.lock().expect("no panic under the lock")
}

fn retry(mut call: impl FnMut() -> libc::c_int) -> Result<()> {
    while call() < 0 {
        let error = Error::last_os_error();
        if error.kind() != ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_stack_is_as_large_as_the_system_allows() {
        let allowed = 65_520 << 10;
        for (wanted, expected) in [(264 << 20, 65_472 << 10), (9 << 20, 9 << 20)] {
            let mut stack = 8 << 20;
            super::super::command::ask_for_most(wanted, |bytes| {
                stack = if bytes <= allowed { bytes } else { stack };
                bytes <= allowed
            });
            assert_eq!(stack, expected);
        }
    }
}
