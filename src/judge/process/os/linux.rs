//! What Linux adds: waking when a process ends, its memory while it runs, and its stray children.
//!
//! A child can leave its process group, but not its ancestry. Each judged process adopts its own
//! orphans while it lives; when it dies they pass to `judge`, which kills them.

use libc::pid_t;
use std::fs;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::process::Command;
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

/// The children that are no strays: those being judged, and any from before the first was,
/// such as the reader that a shell attaches with `> >(tee log)`.
static SPARED: LazyLock<Mutex<Vec<pid_t>>> = LazyLock::new(|| {
    adopt_orphans();
    Mutex::new(own_children())
});

pub struct Watch {
    id: pid_t,
    /// Readable once the process has ended. Kernels before 5.3 have none.
    handle: Option<OwnedFd>,
}

/// Runs between fork and exec.
pub fn prepare_child() {
    adopt_orphans();
    // SAFETY: the call takes no pointer. It covers `judge` itself being killed outright.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) };
}

fn adopt_orphans() {
    // SAFETY: the call takes no pointer.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) };
}

impl Watch {
    pub fn spawn(command: &mut Command) -> std::io::Result<(pid_t, Self)> {
        // Locked throughout, so that no sweep sees the child before it is listed.
        let mut spared = SPARED.lock().expect("no panic under the lock");
        let id = command.spawn()?.id() as pid_t;
        spared.push(id);
        // SAFETY: the call takes no pointer, and a descriptor that it returns is new and ours.
        let handle = unsafe {
            let descriptor = libc::syscall(libc::SYS_pidfd_open, id, 0);
            (descriptor >= 0).then(|| OwnedFd::from_raw_fd(descriptor as i32))
        };
        Ok((id, Self { id, handle }))
    }

    pub fn sleep(&self, most: Duration) {
        let Some(handle) = &self.handle else {
            return std::thread::sleep(most.min(super::POLL));
        };
        let mut wanted = libc::pollfd { fd: handle.as_raw_fd(), events: libc::POLLIN, revents: 0 };
        // SAFETY: the pointer is to one valid `pollfd`.
        unsafe { libc::poll(&mut wanted, 1, most.as_millis() as i32) };
    }

    pub fn peak_memory(&self) -> Option<u64> {
        family(vec![self.id]).into_iter().filter_map(resident_peak).max()
    }

    /// Kills what the process, now reaped, left behind.
    pub fn sweep(&self) {
        let mut spared = SPARED.lock().expect("no panic under the lock");
        spared.retain(|&id| id != self.id);
        loop {
            let mut strays = own_children();
            strays.retain(|id| !spared.contains(id));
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
                    spared.push(id);
                }
            }
        }
    }
}

/// Orphans pass to a process's first thread, so the other threads need no look.
fn own_children() -> Vec<pid_t> {
    read_ids(format!("/proc/self/task/{}/children", std::process::id()))
}

/// The processes, and all their descendants.
fn family(mut members: Vec<pid_t>) -> Vec<pid_t> {
    let mut next = 0;
    while let Some(id) = members.get(next) {
        for thread in fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten() {
            members.extend(read_ids(thread.path().join("children")));
        }
        next += 1;
    }
    members
}

fn read_ids(path: impl AsRef<std::path::Path>) -> Vec<pid_t> {
    let text = fs::read_to_string(path).unwrap_or_default();
    text.split_whitespace().filter_map(|id| id.parse().ok()).collect()
}

fn resident_peak(id: pid_t) -> Option<u64> {
    let status = fs::read(format!("/proc/{id}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(kib.trim_end_matches("kB").trim().parse::<u64>().ok()? * 1024)
}
