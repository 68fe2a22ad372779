//! What every scanner of standard input does before it waits.

use std::any::type_name;
use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, OnceLock};

/// Which buffers to send.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// Only the one behind `buffered`.
    Shared,
    All,
}

/// Sends buffered output, and returns the status to exit with if that failed.
type Sender = fn(Scope) -> Option<i32>;

/// The writers set it, so that a program with no writer of ours carries none.
static SENDER: Mutex<Sender> = Mutex::new(|_| None);
/// Whether a scanner is waiting. What another thread prints meanwhile may be what it waits on.
pub static IS_WAITING: AtomicBool = AtomicBool::new(false);
/// Whether the first scanner to read was the one behind `input!`.
static IS_READER_SHARED: OnceLock<bool> = OnceLock::new();

pub fn set_sender(sender: Sender) {
    *SENDER.lock().expect("nothing panics with this lock") = sender;
}

pub fn send_output(scope: Scope) -> Option<i32> {
    let sender = *SENDER.lock().expect("nothing panics with this lock");
    sender(scope)
}

/// Standard input, or something that reads from it.
pub struct Stdin<R> {
    pub source: R,
    /// Whether its scanner is the one behind `input!`.
    pub is_shared: bool,
}

impl<R: Read> Read for Stdin<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Each scanner reads ahead, so a second one would miss what the first has taken.
        if *IS_READER_SHARED.get_or_init(|| self.is_shared) != self.is_shared {
            return Err(io::Error::other(
                "`input!` and another scanner both read it; use only one",
            ));
        }
        IS_WAITING.store(true, SeqCst);
        // A program that makes its own scanner also decides when its own writers are flushed.
        if let Some(status) = send_output(if self.is_shared { Scope::All } else { Scope::Shared }) {
            std::process::exit(status);
        }
        let result = self.source.read(buffer);
        IS_WAITING.store(false, SeqCst);
        result
    }
}

/// Boxes the source of a scanner that is not the shared one.
pub fn boxed<'a, R: Read + 'a>(source: R) -> Box<dyn Read + 'a> {
    // A type that borrows has no `TypeId`, so its name must tell. This also finds `StdinLock`, and
    // whatever is wrapped around either.
    match type_name::<R>().contains(type_name::<io::Stdin>()) {
        true => Box::new(Stdin { source, is_shared: false }),
        false => Box::new(source),
    }
}
