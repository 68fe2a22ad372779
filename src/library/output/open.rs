//! The `Output`s on standard output and on files, listed so that any thread can send their text.

use super::buffer::Buffer;
use super::stdout::{DRAIN_OUTPUTS, START, is_closed, send, send_at_any_end};
use std::io::{self, Write};
use std::sync::{Arc, Mutex};

/// Each buffer, with a second handle on the place where its text goes.
type Entry = (Arc<Buffer>, Box<dyn Write + Send>);

static OPEN: Mutex<Vec<Entry>> = Mutex::new(Vec::new());

pub fn add(buffer: &Arc<Buffer>, sink: impl Write + Send + 'static) {
    START.call_once(send_at_any_end);
    DRAIN_OUTPUTS.get_or_init(|| drain_all);
    OPEN.lock().unwrap().push((buffer.clone(), Box::new(sink)));
}

pub fn remove(buffer: &Arc<Buffer>) {
    OPEN.lock().unwrap().retain(|(listed, _)| !Arc::ptr_eq(listed, buffer));
}

/// Tells whether a pipe is closed.
fn drain_all() -> bool {
    let mut open = OPEN.lock().unwrap();
    open.iter_mut().fold(false, |found, (buffer, sink)| found | is_closed(buffer.send(sink)))
}

/// Standard output, after what the buffered macros have printed.
pub struct ToStdout;

impl Write for ToStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        send()?;
        io::stdout().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        send()
    }
}
