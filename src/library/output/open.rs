//! The buffers of standard output and of files, listed so that any thread can send them: when the
//! process ends, and before a scanner waits.

use super::super::scanner::stdin::{Scope, set_sender};
use super::buffer::Buffer;
use super::exit;
use crate::Error;
use std::io::{self, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};

/// In the order in which they are sent.
static OPEN: Mutex<Vec<Entry>> = Mutex::new(Vec::new());
/// The length of that list, to be read without its lock.
static COUNT: AtomicUsize = AtomicUsize::new(0);
static HAS_FAILED: AtomicBool = AtomicBool::new(false);

struct Entry {
    buffer: Arc<Buffer>,
    sink: Box<dyn Write + Send>,
    /// Whether it is the one behind `buffered`.
    is_shared: bool,
}

fn entries() -> MutexGuard<'static, Vec<Entry>> {
    OPEN.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn add(buffer: Arc<Buffer>, sink: Box<dyn Write + Send>, is_shared: bool) {
    static FIRST: Once = Once::new();
    FIRST.call_once(|| {
        set_sender(send);
        exit::at_exit(finish);
        send_on_panic();
    });
    let mut entries = entries();
    // The shared text is the oldest, because `make_way` sends the others before it grows.
    let place = if is_shared { 0 } else { entries.len() };
    entries.insert(place, Entry { buffer, sink, is_shared });
    COUNT.store(entries.len(), Relaxed);
}

pub fn remove(buffer: &Arc<Buffer>) {
    let mut entries = entries();
    entries.retain(|entry| !Arc::ptr_eq(&entry.buffer, buffer));
    COUNT.store(entries.len(), Relaxed);
}

/// Sends the buffers, and ends the process if that fails.
#[cold]
pub fn flush(scope: Scope) {
    if let Some(status) = send(scope) {
        std::process::exit(status);
    }
}

/// Sends what the other buffers hold, so that text added to the shared one comes after it.
#[inline(always)]
pub fn make_way() {
    #[cold]
    fn are_others_sent() -> bool {
        entries().iter().all(|entry| entry.is_shared || entry.buffer.is_sent())
    }
    if COUNT.load(Relaxed) > 1 && !are_others_sent() {
        flush(Scope::All);
    }
}

/// Sends every buffer for the last time, and returns whether any text was ever lost. A thread that
/// was killed while sending never gives up its locks, so `may_wait` is false if there can be one.
fn finish(may_wait: bool) -> bool {
    let is_free = || OPEN.try_lock().is_ok_and(|all| all.iter().all(|it| it.buffer.is_free()));
    if may_wait || is_free() {
        send(Scope::All);
    }
    HAS_FAILED.load(Relaxed)
}

/// Returns the status to exit with, if a write failed.
pub fn send(scope: Scope) -> Option<i32> {
    let send = |entry: &mut Entry| {
        let error = entry.buffer.send(&mut entry.sink).err()?;
        Some(report(&error, entry.is_shared))
    };
    entries().iter_mut().filter(|it| it.is_shared || scope == Scope::All).filter_map(send).max()
}

/// Standard output without std's lock, which another thread may hold for as long as it lives.
#[cfg(unix)]
pub fn unlocked_stdout() -> Box<dyn Write + Send> {
    match std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        Ok(copy) => Box::new(std::fs::File::from(copy)),
        Err(_) => Box::new(io::stdout()),
    }
}

/// On Windows, only std's own writer shows all characters on a console.
#[cfg(not(unix))]
pub fn unlocked_stdout() -> Box<dyn Write + Send> {
    Box::new(io::stdout())
}

/// Explains a failed write, and returns the status to exit with. A closed pipe ends an `Output`
/// quietly, but is a failure for `buffered`, as it is for the macros that those replace.
pub fn report(error: &io::Error, is_shared: bool) -> i32 {
    if error.kind() == io::ErrorKind::BrokenPipe && !is_shared {
        return 0;
    }
    HAS_FAILED.store(true, Relaxed);
    Error::new(format_args!("cannot write the output: {error}")).report();
    1
}

/// A panic may abort the process, and then nothing runs at exit.
fn send_on_panic() {
    // A panicking thread may not change the hook.
    if !std::thread::panicking() {
        let previous = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            send(Scope::All);
            previous(panic);
        }));
    }
}
