//! The buffered writer: `buffer` holds its text, `open` and `exit` see that none is left behind,
//! and the other submodules turn values into text.

mod buffer;
mod exit;
mod fixed;
mod integers;
mod lines;
pub(super) mod open;
mod print;
mod recognise;

pub use fixed::fixed;
pub use print::Print;
pub(super) use recognise::as_integer;

use super::scanner::stdin::Scope;
use crate::Integer;
use buffer::Buffer;
use std::any::Any;
use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufWriter, Stdout, StdoutLock, Write};
use std::rc::Rc;
use std::sync::Arc;

/// Buffered output, flushed when full and when dropped. On standard output or a `File` it is also
/// flushed when the process exits. Do not mix it with std's `println!`, which has a buffer of its
/// own, so that the lines would come out of order.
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
    buffer: Arc<Buffer>,
    sink: Rc<RefCell<dyn Write>>,
    /// Whether `open` lists the buffer.
    is_listed: bool,
}

impl Output {
    /// Buffers what goes to `sink`.
    pub fn new(sink: impl Write + 'static) -> Self {
        let any: &dyn Any = &sink;
        // A lock that stayed with this thread would keep another from sending the text.
        if any.is::<Stdout>()
            || any.is::<StdoutLock>()
            || any.is::<BufWriter<Stdout>>()
            || any.is::<BufWriter<StdoutLock>>()
        {
            return Self::stdout(false);
        }
        let twin = any.downcast_ref::<File>().and_then(|file| file.try_clone().ok());
        let output = Self::unlisted(sink);
        match twin {
            Some(file) => output.listed(Box::new(file), false),
            None => output,
        }
    }

    /// A writer on standard output. `is_shared` says that it is the one behind `buffered`.
    pub(crate) fn stdout(is_shared: bool) -> Self {
        Self::unlisted(io::stdout()).listed(open::unlocked_stdout(), is_shared)
    }

    fn unlisted(sink: impl Write + 'static) -> Self {
        let sink = Rc::new(RefCell::new(sink));
        Self { buffer: Arc::new(Buffer::new()), sink, is_listed: false }
    }

    /// `twin` writes to the same place as this writer's own sink.
    fn listed(mut self, twin: Box<dyn Write + Send>, is_shared: bool) -> Self {
        open::add(self.buffer.clone(), twin, is_shared);
        self.is_listed = true;
        self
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
    pub fn number(&mut self, value: impl Integer) {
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
        self.release();
        // What `buffered` holds is older. Any other writer's text waits for that writer.
        if self.is_listed {
            open::flush(Scope::Shared);
        }
        let sent = self.buffer.send(&mut *self.sink.borrow_mut());
        self.clear();
        let flushed = sent.and_then(|()| self.sink.borrow_mut().flush());
        if let Err(error) = flushed {
            std::process::exit(open::report(&error, false));
        }
    }

    /// A second handle on the same buffer, for a scanner to flush.
    pub(crate) fn share(&self) -> Self {
        Self { buffer: self.buffer.clone(), sink: self.sink.clone(), is_listed: self.is_listed }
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
        if self.is_listed && Rc::strong_count(&self.sink) == 1 {
            open::remove(&self.buffer);
        }
    }
}
