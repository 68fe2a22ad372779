//! The framed form's writer.

use super::buffer::Buffer;
use super::{Print, open, stdout};
use crate::input::primitive::Primitive;
use std::fs::File;
use std::io::{self, Write};
use std::sync::Arc;

/// Buffered output, flushed when full and when dropped. On standard output or a `File` it is also
/// flushed before the program waits for standard input, and when the process exits.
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
pub struct Output {
    pub(super) buffer: Arc<Buffer>,
    pub(super) sink: Box<dyn Write>,
}

impl Output {
    /// Buffers what goes to `sink`.
    pub fn new(sink: impl Write + 'static) -> Self {
        let any: &dyn std::any::Any = &sink;
        // A lock that stayed with this thread would keep another from sending the text.
        if any.is::<io::Stdout>()
            || any.is::<io::StdoutLock>()
            || any.is::<io::BufWriter<io::Stdout>>()
            || any.is::<io::BufWriter<io::StdoutLock>>()
        {
            return Self::stdout();
        }
        let buffer = Arc::new(Buffer::new());
        if let Some(twin) = any.downcast_ref::<File>().and_then(|file| file.try_clone().ok()) {
            open::add(&buffer, twin);
        }
        Self { buffer, sink: Box::new(sink) }
    }

    pub(crate) fn stdout() -> Self {
        let buffer = Arc::new(Buffer::new());
        open::add(&buffer, open::ToStdout);
        Self { buffer, sink: Box::new(open::ToStdout) }
    }

    /// Writes a value and a newline. The items of a slice, a vector, an array or a tuple get
    /// spaces between them.
    #[inline(always)]
    pub fn line(&mut self, value: impl Print) {
        value.print_before(b'\n', self);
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
    pub fn number(&mut self, value: impl Primitive + Print) {
        value.print_to(self);
    }

    /// Writes text.
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    /// Lets `write!` and `writeln!` print anything else, with no result to check.
    pub fn write_fmt(&mut self, arguments: std::fmt::Arguments<'_>) {
        std::fmt::write(self, arguments).expect("a Display implementation failed");
    }

    /// Sends what is buffered.
    #[cold]
    pub fn flush(&mut self) {
        if stdout::is_closed(self.send()) {
            std::process::exit(0);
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
        open::remove(&self.buffer);
    }
}
