//! On Windows, `process::exit` passes `atexit` by. It kills the other threads, and then the loader
//! calls the program's thread-local-storage callbacks. Wine does not, but it does destroy the
//! exiting thread's fiber-local values, so each thread gets one.

use std::sync::OnceLock;

type Callback = extern "system" fn(module: usize, event: u32, reserved: usize);

const PROCESS_DETACH: u32 = 0;
const PROCESS_ATTACH: u32 = 1;
const THREAD_ATTACH: u32 = 2;
const THIS_PROCESS: isize = -1;

/// Has the loader call `on_event`. Linking this function does it, so that it covers the threads
/// that started before the call.
pub fn watch_exit() {
    // The first argument chooses by edition, as that of `foreign!` does.
    macro_rules! for_loader {
        ($edition_2024:expr, $item:item) => {
            #[used]
            #[unsafe(link_section = ".CRT$XLY")]
            $item
        };
        (_, $item:item) => {
            #[used]
            #[link_section = ".CRT$XLY"]
            $item
        };
    }
    for_loader! { _, static CALLBACK: Callback = on_event; }
    std::hint::black_box(&CALLBACK);
}

extern "system" fn on_event(_: usize, event: u32, _: usize) {
    foreign! { _, "system",
        fn FlsAlloc(destroy: extern "system" fn(usize)) -> u32;
        fn FlsSetValue(slot: u32, value: usize) -> i32;
    }
    static SLOT: OnceLock<u32> = OnceLock::new();
    match event {
        PROCESS_DETACH => finish(),
        // SAFETY: the declarations are Windows's, and the value is never used as a pointer.
        PROCESS_ATTACH | THREAD_ATTACH => unsafe {
            FlsSetValue(*SLOT.get_or_init(|| FlsAlloc(on_thread_end)), 1);
        },
        _ => {}
    }
}

extern "system" fn on_thread_end(_: usize) {
    foreign! { _, "system",
        fn GetModuleHandleA(name: *const u8) -> usize;
        fn GetProcAddress(module: usize, name: *const u8) -> Option<extern "system" fn() -> u8>;
    }
    // SAFETY: both names end in a zero, and that function takes nothing and returns a `BOOLEAN`.
    let is_exiting = unsafe {
        GetProcAddress(
            GetModuleHandleA(b"ntdll\0".as_ptr()),
            b"RtlDllShutdownInProgress\0".as_ptr(),
        )
    };
    if is_exiting.is_some_and(|is_exiting| is_exiting() != 0) {
        finish();
    }
}

fn finish() {
    foreign! { _, "system",
        fn TerminateProcess(process: isize, status: u32) -> i32;
    }
    if super::must_fail(false) {
        // SAFETY: the declaration is Windows's, and the process is ending anyway.
        unsafe { TerminateProcess(THIS_PROCESS, 1) };
    }
}
