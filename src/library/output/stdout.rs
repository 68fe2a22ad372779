//! The one buffer for standard output, which all threads share.
//!
//! It is sent when it is full, before a read that may wait, on a panic and at exit.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Once, OnceLock};

static mut TEXT: Vec<u8> = Vec::new();
/// The lock for `TEXT`. A `Mutex` would cost each line one more atomic exchange.
static IS_IN_USE: AtomicBool = AtomicBool::new(false);
/// Whoever buffers text first runs `send_at_any_end` through this.
pub static START: Once = Once::new();
/// Passes on the text of each open `Output`. The first of those sets it, so that a program without
/// one does not carry their code.
pub static DRAIN_OUTPUTS: OnceLock<fn() -> bool> = OnceLock::new();

from_c! { _,
    fn atexit(function: extern "C" fn()) -> i32;
    fn _exit(status: i32) -> !;
}

/// Lends the text that has not been sent. `change` must not panic, nor run the user's code.
#[inline]
pub fn with_text<T>(change: impl FnOnce(&mut Vec<u8>) -> T) -> T {
    while IS_IN_USE.swap(true, Ordering::Acquire) {
        std::thread::yield_now();
    }
    // SAFETY: this thread has the lock.
    let result = change(unsafe { &mut *std::ptr::addr_of_mut!(TEXT) });
    IS_IN_USE.store(false, Ordering::Release);
    result
}

/// Puts what the open `Output`s hold before any text that comes next, and tells if a pipe is closed.
#[inline]
pub fn drain_outputs() -> bool {
    DRAIN_OUTPUTS.get().is_some_and(|drain| drain())
}

pub fn send() -> io::Result<()> {
    with_text(|text| io::stdout().write_all(text.drain(..).as_slice()))?;
    io::stdout().flush()
}

/// Sends what is buffered. Only a dialogue that reads with `std::io::stdin()` needs it.
pub fn flush() {
    if drain_outputs() || START.is_completed() && is_closed(send()) {
        std::process::exit(0);
    }
}

/// Whether a write found its pipe closed. Any other failure ends the process, with status 1.
pub fn is_closed(written: io::Result<()>) -> bool {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("error: cannot write the output: {error}");
            // SAFETY: unlike `exit`, this may be called while the process is exiting.
            unsafe { _exit(1) }
        }
        _ => written.is_err(),
    }
}

pub fn send_at_any_end() {
    extern "C" fn finish() {
        drain_outputs();
        is_closed(send());
    }
    // SAFETY: the declaration is C's, and the function lasts as long as the process.
    unsafe { atexit(finish) };
    // A panic may abort the process, and then nothing runs at exit. A thread that is panicking
    // already may not change the hook.
    if !std::thread::panicking() {
        let previous = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            finish();
            previous(panic);
        }));
    }
}
