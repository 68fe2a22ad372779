//! Ctrl-C, Ctrl-Z and their relatives.
//!
//! The programs that we start have process groups of their own, so a terminal's signals reach only
//! us, and we pass them on.

use crate::process::cancel::Cancel;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;
use std::io::Result;
use std::time::{Duration, Instant};

/// `timeout` sends its signal twice, to the program and to its group. That is no second Ctrl-C.
const ECHO_TIME: Duration = Duration::from_millis(20);

/// Ctrl-C raises `cancel`, and a second one calls `abort`. Ctrl-Z calls `suspend`.
pub fn listen(
    cancel: Cancel,
    suspend: impl Fn() + Send + 'static,
    abort: impl Fn() + Send + 'static,
) -> Result<()> {
    // `nohup` asks that a hang-up be ignored.
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals = Signals::new(
        [SIGINT, SIGTERM, SIGQUIT, SIGTSTP]
            .into_iter()
            .chain(hang_up),
    )?;
    std::thread::spawn(move || {
        let mut first: Option<Instant> = None;
        for signal in &mut signals {
            if signal == SIGTSTP {
                suspend();
            } else if first.get_or_insert_with(Instant::now).elapsed() > ECHO_TIME
                && signal == SIGINT
            {
                abort();
            } else {
                cancel.raise();
            }
        }
    });
    Ok(())
}

fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only writes to it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
