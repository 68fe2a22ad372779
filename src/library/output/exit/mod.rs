//! Runs a function when the process ends, on whichever thread ends it.
//!
//! C's `atexit` does that, except for `process::exit` on Windows. A thread-local's destructor
//! would not do: it runs only on its own thread, and on musl not at all.

/// Declares foreign functions. Edition 2024 demands `unsafe extern`, which rustc 1.75 refuses, so
/// the first argument is `_`: only from that edition on does `expr` match it.
macro_rules! foreign {
    ($edition_2024:expr, $abi:literal, $($item:tt)*) => { unsafe extern $abi { $($item)* } };
    (_, $abi:literal, $($item:tt)*) => { extern $abi { $($item)* } };
}

#[cfg(windows)]
mod windows;

use std::sync::OnceLock;
#[cfg(windows)]
use windows::watch_exit;

/// Takes whether the other threads are still alive, and returns whether the process must fail.
type Finish = fn(bool) -> bool;

static FINISH: OnceLock<Finish> = OnceLock::new();

/// Has `finish` run at exit, perhaps more than once.
pub fn at_exit(finish: Finish) {
    foreign! { _, "C",
        fn atexit(function: extern "C" fn()) -> i32;
        fn _exit(status: i32) -> !;
    }
    extern "C" fn on_exit() {
        if must_fail(true) {
            // SAFETY: unlike `exit`, this may be called while the process is exiting.
            unsafe { _exit(1) }
        }
    }

    FINISH.get_or_init(|| finish);
    // SAFETY: the declaration is C's, and the function lasts as long as the process.
    unsafe { atexit(on_exit) };
    watch_exit();
}

#[cfg(not(windows))]
fn watch_exit() {}

fn must_fail(are_others_alive: bool) -> bool {
    FINISH.get().is_some_and(|finish| finish(are_others_alive))
}
