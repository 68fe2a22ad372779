//! The buffered writer. The submodules turn values into text.

mod fixed;
mod integers;
mod print;
mod repeating;

pub use fixed::fixed;
pub use print::Print;

use crate::Integer;
use std::cell::UnsafeCell;
use std::io::{self, Write};
use std::rc::Rc;

const CAPACITY: usize = 1 << 16;
/// Room past the capacity for one number, which is stored a whole word at a time.
const SLACK: usize = 32;

/// Buffered output, flushed when full and when dropped. Do not mix it with `println!`, which has
/// a buffer of its own, so that the lines would come out of order.
///
/// Nothing useful can follow a failed write, so it ends the process: quietly for a closed
/// pipe, and otherwise with a message and status 1.
///
/// ```
/// let mut output = judgekit::Output::new(std::io::stdout());
/// output.line("Yes");
/// output.line([1, 2, 3]);
/// output.lines([(1, 'a'), (2, 'b')]);
/// writeln!(output, "Case #{}: {}", 1, 0.5);
/// ```
pub struct Output(Rc<UnsafeCell<Buffer>>);

struct Buffer {
    bytes: Box<[u8; CAPACITY + SLACK]>,
    length: usize,
    /// What comes after those bytes.
    held: Option<integers::Held>,
    sink: Box<dyn Write>,
}

impl Output {
    /// Buffers what goes to `sink`.
    pub fn new(sink: impl Write + 'static) -> Self {
        let bytes = vec![0; CAPACITY + SLACK].try_into().expect("the lengths are equal");
        Self(Rc::new(UnsafeCell::new(Buffer {
            bytes,
            length: 0,
            held: None,
            sink: Box::new(sink),
        })))
    }

    /// Writes a value and a newline. The items of a slice, a vector, an array or a tuple get
    /// spaces between them.
    #[inline(always)]
    pub fn line(&mut self, value: impl Print) {
        value.print_to(self);
        self.separator(b'\n');
    }

    /// Writes each item on a line of its own.
    #[inline]
    pub fn lines(&mut self, items: impl IntoIterator<Item = impl Print>) {
        for item in items {
            self.line(item);
        }
    }

    /// Writes an integer.
    #[inline]
    pub fn number(&mut self, value: impl Integer) {
        value.print_to(self);
    }

    /// Writes text.
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.buffer().text(text.as_bytes());
    }

    /// Lets `write!` and `writeln!` print anything else, with no result to check.
    pub fn write_fmt(&mut self, arguments: std::fmt::Arguments<'_>) {
        std::fmt::write(self, arguments).expect("a Display implementation failed");
    }

    /// Sends what is buffered.
    pub fn flush(&mut self) {
        self.buffer().release();
        self.buffer().send();
    }

    /// A second handle on the same buffer, for a scanner to flush. The sink must be one of ours,
    /// which never calls back into a scanner or an `Output`.
    pub(crate) fn share(&self) -> Self {
        Self(self.0.clone())
    }

    #[inline(always)]
    fn buffer(&mut self) -> &mut Buffer {
        // SAFETY: the only other handle is a scanner's, on this thread. While this reference is
        // held only the sink runs, and a shared buffer's sink never uses that scanner.
        unsafe { &mut *self.0.get() }
    }

    /// Writes a space or a newline.
    #[inline(always)]
    fn separator(&mut self, byte: u8) {
        match &mut self.buffer().held {
            Some(held) if held.separator == 0 => held.separator = byte,
            _ => self.buffer().append(|room| {
                room[0] = byte;
                1
            }),
        }
    }
}

impl std::fmt::Write for Output {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.text(text);
        Ok(())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.flush();
    }
}

impl Buffer {
    /// Lets `write` fill the next bytes as it likes, and keeps as many as it returns.
    #[inline(always)]
    fn append(&mut self, write: impl FnOnce(&mut [u8; SLACK]) -> usize) {
        if self.held.is_some() {
            self.release();
        }
        self.fill(write);
    }

    /// Like `append`, but ahead of any held integer.
    #[inline(always)]
    fn fill(&mut self, write: impl FnOnce(&mut [u8; SLACK]) -> usize) {
        let mut start = self.length;
        if start > CAPACITY {
            self.send();
            start = 0;
        }
        let room = &mut self.bytes[start..start + SLACK];
        self.length = start + write(room.try_into().expect("the lengths are equal"));
    }

    #[inline]
    fn text(&mut self, text: &[u8]) {
        if self.held.is_some() {
            self.release();
        }
        match self.bytes.get_mut(self.length..self.length + text.len()) {
            Some(room) => {
                room.copy_from_slice(text);
                self.length += text.len();
            }
            None => self.long_text(text),
        }
    }

    #[cold]
    fn long_text(&mut self, text: &[u8]) {
        for piece in text.chunks(CAPACITY) {
            self.send();
            self.text(piece);
        }
    }

    #[cold]
    fn send(&mut self) {
        let pending = &self.bytes[..std::mem::take(&mut self.length)];
        match self.sink.write_all(pending).and_then(|()| self.sink.flush()) {
            Ok(()) => {}
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
            Err(error) => {
                let _ = writeln!(io::stderr(), "error: cannot write the output: {error}");
                std::process::exit(1)
            }
        }
    }
}
