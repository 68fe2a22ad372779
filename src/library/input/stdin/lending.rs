//! Lends standard input to a `Scanner`, for a user's own implementation of `Readable`.
//!
//! The scanner gets a copy of the reader's unread bytes. Afterwards the reader moves past only
//! those that the scanner took.

use super::fail;
use super::reader::reader;
use crate::{Result, Scanner};
use std::cell::Cell;
use std::io::{self, Read};

struct Copier<'a> {
    /// How many of the reader's unread bytes the scanner has.
    copied: &'a Cell<usize>,
}

impl Read for Copier<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let reader = reader();
        if self.copied.get() == reader.unread.len() {
            reader.unread = &[];
            self.copied.set(0);
        }
        let count = (&reader.bytes()[self.copied.get()..]).read(buffer)?;
        self.copied.set(self.copied.get() + count);
        Ok(count)
    }
}

pub fn with_scanner<T>(read: impl FnOnce(&mut Scanner) -> Result<T>) -> T {
    let copied = &Cell::new(0);
    let mut scanner = Scanner::new(Copier { copied });
    scanner.line = reader().line;
    let value = read(&mut scanner).unwrap_or_else(|error| fail(&error.to_string()));

    // What the scanner only looked at, in an earlier filling of std's buffer, is gone from there.
    let left = scanner.unread();
    let (gone, kept) = left.split_at(left.len().saturating_sub(copied.get()));
    if !gone.iter().all(u8::is_ascii_whitespace) {
        fail("a `Readable` looked too far ahead for `input!`; read it with `read!`");
    }
    let newlines_gone = gone.iter().filter(|&&byte| byte == b'\n').count();
    let reader = reader();
    reader.line = scanner.line + newlines_gone as u64;
    reader.unread = &reader.unread[copied.get() - kept.len()..];
    reader.skip_to_next_line();
    value
}
