//! A view into the buffer of std's `stdin()`.
//!
//! After each word, the reader also takes the blanks up to the end of that line. So after
//! `input! { n: usize }`, std's `read_line` gets the next line, and not an empty one.

use super::super::{IS_READ_AHEAD, Relaxed};
use super::{fail, flush};
use std::cell::Cell;
use std::io::{BufRead, StdinLock};

static mut READER: Reader =
    Reader { stdin: None, unread: &[], filled: 0, line: 1, is_ready: false, is_bulk: false };
thread_local!(static HAS_LOCK: Cell<bool> = const { Cell::new(false) });

pub struct Reader {
    stdin: Option<StdinLock<'static>>,
    /// The end of std's buffer. No copy of this slice may outlive the next `consume`.
    pub unread: &'static [u8],
    /// The length that `unread` started with.
    filled: usize,
    pub line: u64,
    /// Whether the next statement can look at std's buffer, and be sure not to wait.
    is_ready: bool,
    /// Whether the input has come in large blocks. A dialogue comes a few lines at a time.
    is_bulk: bool,
}

/// Call this only during a [`Statement`], and never keep the result while the user's code runs.
#[inline]
pub fn reader() -> &'static mut Reader {
    // SAFETY: the statement's lock keeps other threads out, and this one has one borrow at a time.
    unsafe { &mut *std::ptr::addr_of_mut!(READER) }
}

/// One use of `input!`. Other threads wait for it, so that it gets its words together.
pub struct Statement {
    /// True within another statement's array length. It then shares that one's lock.
    is_nested: bool,
}

impl Statement {
    #[inline]
    pub fn begin() -> Self {
        let is_nested = HAS_LOCK.replace(true);
        if !is_nested {
            // The right side comes first, so the reader is not touched without the lock.
            reader().stdin = Some(std::io::stdin().lock());
            if reader().is_ready {
                reader().look();
            }
        }
        Self { is_nested }
    }
}

impl Drop for Statement {
    #[inline]
    fn drop(&mut self) {
        if !self.is_nested {
            reader().consume();
            HAS_LOCK.set(false);
            reader().stdin.take();
        }
    }
}

impl Reader {
    /// The unread bytes. They are empty only at the end of the input.
    pub fn bytes(&mut self) -> &'static [u8] {
        if self.unread.is_empty() {
            self.consume();
            flush();
            self.look();
        }
        self.unread
    }

    /// Takes a view of std's buffer. If that is empty, std first waits for more.
    #[inline]
    fn look(&mut self) {
        if IS_READ_AHEAD.load(Relaxed) {
            fail("`input!` cannot read after a `Scanner`");
        }
        match self.stdin.as_mut().unwrap().fill_buf() {
            // SAFETY: std's buffer is static, and changes only through the lock that is held here.
            Ok(bytes) => self.unread = unsafe { &*(bytes as *const [u8]) },
            Err(error) => fail(&format!("cannot read the input: {error}")),
        }
        self.filled = self.unread.len();
        self.is_bulk |= self.filled >= 4096;
    }

    /// Tells std how much has been read, and gives up the view.
    #[inline]
    fn consume(&mut self) {
        self.stdin.as_mut().unwrap().consume(self.filled - self.unread.len());
        // In a dialogue, std's own functions may take the rest before the next statement.
        self.is_ready = self.is_bulk && !self.unread.is_empty();
        (self.unread, self.filled) = (&[], 0);
    }

    /// The next word, and the blanks before it. The word is empty at the end of the input.
    pub fn word(&mut self) -> Vec<u8> {
        let mut word = Vec::new();
        self.skip_blanks();
        while let Some(part @ [_, ..]) = self.bytes().split(u8::is_ascii_whitespace).next() {
            word.extend(part);
            self.unread = &self.unread[part.len()..];
        }
        word
    }

    /// Skips blanks and a byte-order mark, and returns the bytes after them.
    pub fn skip_blanks(&mut self) -> &[u8] {
        loop {
            match self.bytes() {
                [0xef, 0xbb, 0xbf, rest @ ..] => self.unread = rest,
                [first, ..] if first.is_ascii_whitespace() => self.skip_to_next_line(),
                bytes => return bytes,
            }
        }
    }

    /// Skips blanks, up to the first newline and that too. In a dialogue it never waits.
    #[inline(always)]
    pub fn skip_to_next_line(&mut self) {
        loop {
            let unread = self.unread;
            match unread {
                [b'\n', rest @ ..] => {
                    self.unread = rest;
                    self.line += 1;
                    return;
                }
                [b' ' | b'\t' | b'\r' | b'\x0c', rest @ ..] => self.unread = rest,
                [] if self.is_bulk && !self.bytes().is_empty() => {}
                _ => return,
            }
        }
    }
}
