//! The command that starts a program under its limits.

use crate::process::Program;
use std::os::unix::process::CommandExt;
use std::process::Command;

/// Linux has its launcher for this.
#[cfg_attr(target_os = "linux", allow(dead_code))]
pub(super) fn limited_command(program: &Program, stack_bytes: Option<u64>) -> Command {
    let mut command = program.command();
    let stack = soft_limit(libc::RLIMIT_STACK as _, stack_bytes);
    let core = soft_limit(libc::RLIMIT_CORE as _, Some(0));
    // SAFETY: between fork and exec, the closure only makes system calls, with valid pointers.
    unsafe {
        command.pre_exec(move || {
            ask_for_most(stack.rlim_cur, |bytes| {
                libc::setrlimit(
                    libc::RLIMIT_STACK,
                    &libc::rlimit {
                        rlim_cur: bytes,
                        ..stack
                    },
                ) == 0
            });
            libc::setrlimit(libc::RLIMIT_CORE, &core);
            Ok(())
        });
    }
    command
}

/// Asks for `wanted` bytes and, if that is refused, for the most that is granted. macOS refuses a
/// stack of over about 64 MiB outright, whatever it reports as its hard limit.
pub(super) fn ask_for_most(wanted: libc::rlim_t, mut is_granted: impl FnMut(libc::rlim_t) -> bool) {
    const STEP: libc::rlim_t = 64 << 10;
    if is_granted(wanted) {
        return;
    }
    // Each request that is granted is larger than the one before, so the last of them stands.
    let (mut granted, mut refused) = (0, wanted.div_ceil(STEP));
    while granted + 1 < refused {
        let middle = granted + (refused - granted) / 2;
        *(if is_granted(middle * STEP) {
            &mut granted
        } else {
            &mut refused
        }) = middle;
    }
}

/// Our own limit, with its soft value set to `wanted` as far as the hard one allows.
pub(super) fn soft_limit(resource: libc::c_int, wanted: Option<u64>) -> libc::rlimit {
    let mut limit = libc::rlimit {
        rlim_cur: 0,
        rlim_max: 0,
    };
    // SAFETY: the pointer is to a valid `rlimit`.
    unsafe { libc::getrlimit(resource as _, &mut limit) };
    limit.rlim_cur = wanted.map_or(limit.rlim_cur, |bytes| {
        limit.rlim_max.min(bytes as libc::rlim_t)
    });
    limit
}
