//! The buffered writer.

use crate::Integer;
use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::rc::Rc;

const CAPACITY: usize = 1 << 16;
/// Room past the capacity for one short number, which is stored a whole word at a time.
const SLACK: usize = 16;

/// Buffered output, flushed when full and when dropped.
///
/// Nothing useful can follow a failed write, so it ends the process: quietly for a closed
/// pipe, and otherwise with a message and status 1.
///
/// ```
/// let mut output = judgekit::Output::new(std::io::stdout());
/// output.number(-5);
/// output.text(" ");
/// output.line(u64::MAX);
/// writeln!(output, "{:.3}", 0.5);
/// ```
pub struct Output(Rc<RefCell<Buffer>>);

struct Buffer {
    bytes: Box<[u8; CAPACITY + SLACK]>,
    length: usize,
    /// The last value given to `repeating_line`, its text, and that text's length.
    repeated: (i128, [u8; SLACK], usize),
    sink: Box<dyn Write>,
}

impl Output {
    /// Buffers what goes to `sink`.
    pub fn new(sink: impl Write + 'static) -> Self {
        let bytes = vec![0; CAPACITY + SLACK].try_into();
        Self(Rc::new(RefCell::new(Buffer {
            bytes: bytes.expect("the lengths are equal"),
            length: 0,
            repeated: (i128::MAX, [0; SLACK], 0),
            sink: Box::new(sink),
        })))
    }

    /// Writes an integer.
    #[inline]
    pub fn number(&mut self, value: impl Integer) {
        self.0.borrow_mut().integer(value.widen(), false);
    }

    /// Writes an integer and a newline.
    #[inline]
    pub fn line(&mut self, value: impl Integer) {
        self.0.borrow_mut().integer(value.widen(), true);
    }

    /// Like [`Output::line`], but faster when the value is usually the same as last time.
    #[inline]
    pub fn repeating_line(&mut self, value: impl Integer) {
        self.0.borrow_mut().repeating_line(value.widen());
    }

    /// Writes text.
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.0.borrow_mut().text(text.as_bytes());
    }

    /// Lets `write!` and `writeln!` print floats and anything else, with no result to check.
    pub fn write_fmt(&mut self, arguments: std::fmt::Arguments<'_>) {
        std::fmt::write(self, arguments).expect("a Display implementation failed");
    }

    /// Sends what is buffered.
    pub fn flush(&mut self) {
        self.0.borrow_mut().flush();
    }

    /// Wraps `source` so that every read first flushes this output.
    pub(crate) fn flushing_before<R>(&self, source: R) -> Tied<R> {
        Tied(source, Self(self.0.clone()))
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

pub(crate) struct Tied<R>(R, Output);

impl<R: Read> Read for Tied<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.1.flush();
        self.0.read(bytes)
    }
}

impl Buffer {
    #[inline(always)]
    fn integer(&mut self, value: i128, newline: bool) {
        let magnitude = value.unsigned_abs() as u64;
        if magnitude >= 100_000_000 || self.length >= CAPACITY {
            return self.any_integer(value < 0, magnitude, newline);
        }
        // No branch on sign or length: both are hard to predict.
        let digits = eight_digits(magnitude);
        let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
        // Newlines fill the rest of the word, so no store has to wait for the length.
        let kept = u64::MAX >> (8 * zeros);
        let text = (digits >> (8 * zeros))
            | (0x3030_3030_3030_3030 & kept)
            | (0x0a0a_0a0a_0a0a_0a0a & !kept);
        let start = self.length + usize::from(value < 0);
        self.bytes[self.length] = b'-';
        self.bytes[start..start + 8].copy_from_slice(&text.to_le_bytes());
        self.bytes[start + 8] = b'\n';
        self.length = start + 8 - zeros + usize::from(newline);
    }

    #[inline(always)]
    fn repeating_line(&mut self, value: i128) {
        if self.length > CAPACITY - 2 * SLACK {
            self.flush();
        }
        let start = self.length;
        if value == self.repeated.0 {
            self.bytes[start..start + SLACK].copy_from_slice(&self.repeated.1);
            self.length += self.repeated.2;
            return;
        }
        self.integer(value, true);
        if self.length - start <= SLACK {
            (self.repeated.0, self.repeated.2) = (value, self.length - start);
            self.repeated.1.copy_from_slice(&self.bytes[start..start + SLACK]);
        }
    }

    #[inline(never)]
    fn any_integer(&mut self, negative: bool, mut magnitude: u64, newline: bool) {
        let mut text = [b'\n'; 25];
        for chunk in text[..24].rchunks_exact_mut(8) {
            let digits = eight_digits(magnitude % 100_000_000) | 0x3030_3030_3030_3030;
            chunk.copy_from_slice(&digits.to_le_bytes());
            magnitude /= 100_000_000;
        }
        let zeros = text[..23].iter().take_while(|&&byte| byte == b'0').count();
        text[zeros - 1] = b'-';
        self.text(&text[zeros - usize::from(negative)..24 + usize::from(newline)]);
    }

    #[inline]
    fn text(&mut self, text: &[u8]) {
        for piece in text.chunks(CAPACITY) {
            if self.length + piece.len() > CAPACITY {
                self.flush();
            }
            self.bytes[self.length..][..piece.len()].copy_from_slice(piece);
            self.length += piece.len();
        }
    }

    fn flush(&mut self) {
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

/// The digits of a value below 10^8, one a byte, the most significant in the lowest.
#[inline(always)]
fn eight_digits(value: u64) -> u64 {
    // Each step halves every lane, dividing by a multiplication and a shift.
    let fours = (value / 10_000) | ((value % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    let twos = hundreds | ((fours - hundreds * 100) << 16);
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | ((twos - tens * 10) << 8)
}
