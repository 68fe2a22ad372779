//! Ctrl-C, Ctrl-Z and their relatives.
//!
//! The programs that we start have process groups of their own, so a terminal's signals reach only
//! us, and we pass them on.

use super::process::Children;
use crate::process::cancel::Cancel;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;
use std::io::Result;
use std::sync::{Arc, Mutex};
use std::time::Instant;

pub fn listen(cancel: Cancel, children: Arc<Mutex<Children>>) -> Result<()> {
    // `nohup` asks that a hang-up be ignored.
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGQUIT, SIGTSTP].into_iter().chain(hang_up))?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            if signal == SIGTSTP { suspend(&children) } else { cancel.raise() }
        }
    });
    Ok(())
}

/// Stops the children, their clock and then this program, until the shell resumes it. The lock is
/// held throughout, so nothing reads the clock before the pause has been taken off it.
fn suspend(children: &Mutex<Children>) {
    let mut children = children.lock().expect("no panic under the lock");
    let start = Instant::now();
    children.signal(SIGSTOP);
    let _ = signal_hook::low_level::raise(SIGSTOP);
    children.signal(SIGCONT);
    children.paused += start.elapsed();
}

fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only writes to it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
