//! A process in a group of its own, measured by `wait4`.

use super::{Exit, kernel};
use crate::process::{MIB, Usage};
use std::io::{Error, ErrorKind, Result};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

pub struct Process {
    id: libc::pid_t,
    watch: kernel::Watch,
    reaped: bool,
}

impl Process {
    pub fn start(mut command: Command, memory_bytes: u64) -> Result<Self> {
        let prepare = move || {
            // As on most judges, the stack may take all the memory. It gets a little more, so
            // that endless recursion passes the memory limit before it crashes.
            if let Some(stack) = memory_bytes.checked_add(8 * MIB) {
                set_limit(libc::RLIMIT_STACK as _, stack);
            }
            set_limit(libc::RLIMIT_CORE as _, 0);
            kernel::prepare_child();
            Ok(())
        };
        // SAFETY: between fork and exec, `prepare` makes only system calls, and allocates nothing.
        unsafe { command.process_group(0).pre_exec(prepare) };
        let (id, watch) = kernel::Watch::spawn(&mut command)?;
        Ok(Self { id, watch, reaped: false })
    }

    /// Waits no longer than `most`, and says whether the process has ended.
    pub fn wait(&mut self, most: Duration) -> Result<bool> {
        self.watch.sleep(most);
        // It stays a zombie until `finish`, so that its number cannot be reused before then.
        let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: zeros are a valid `siginfo_t`, and the call only writes to it.
        unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            retry(|| libc::waitid(libc::P_PID, self.id as libc::id_t, &mut info, options))?;
            Ok(info.si_pid() != 0)
        }
    }

    /// The largest resident peak so far, among the process and its descendants.
    pub fn peak_memory(&self) -> Option<u64> {
        self.watch.peak_memory()
    }

    /// Stops the process and all that it started, and returns its CPU time and memory.
    pub fn finish(&mut self) -> Result<(Exit, Usage)> {
        self.reaped = true;
        let mut status = 0;
        // SAFETY: the number is still our child's; zeros are a valid `rusage`.
        let used = unsafe {
            let mut used: libc::rusage = std::mem::zeroed();
            libc::kill(-self.id, libc::SIGKILL);
            // It may have left its group.
            libc::kill(self.id, libc::SIGKILL);
            retry(|| libc::wait4(self.id, &mut status, 0, &mut used))?;
            used
        };
        self.watch.sweep();

        let exit = match libc::WIFSIGNALED(status) {
            true => Exit::Signal(libc::WTERMSIG(status)),
            false => Exit::Status(libc::WEXITSTATUS(status)),
        };
        let duration =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        let cpu = Some(duration(used.ru_utime) + duration(used.ru_stime));
        Ok((
            exit,
            Usage { cpu, memory_bytes: Some(used.ru_maxrss as u64 * unit), ..Usage::default() },
        ))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.reaped {
            let _ = self.finish();
        }
    }
}

/// Sets a soft limit, as far as the hard limit allows.
fn set_limit(resource: libc::c_int, value: u64) {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both calls get a valid `rlimit`.
    unsafe {
        if libc::getrlimit(resource as _, &mut limit) == 0 {
            limit.rlim_cur = limit.rlim_max.min(value as libc::rlim_t);
            libc::setrlimit(resource as _, &limit);
        }
    }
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
