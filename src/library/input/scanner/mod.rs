//! The buffered scanner: its buffer and its errors. The submodules read tokens.

mod arrays;
mod batch;
mod blocks;
mod floats;
mod grammar;
mod integers;
pub mod kinds;
mod letters;
mod lines;
mod lists;
mod readable;
mod rows;
mod text;
mod window;

pub use lines::TidyLine;
pub use readable::Readable;

use super::{IS_READ_AHEAD, Relaxed, primitive::Primitive};
use crate::{Error, Result};
use blocks::plain_length;
use std::any::type_name;
use std::fmt::Display;
use std::io::{ErrorKind, Read};
use std::ops::Range;

const CAPACITY: usize = 1 << 16;
/// How much to ask for at first, and while the input trickles in, as it does from an interactor.
const TRICKLE: usize = 1 << 8;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
/// How much of a bad token an error quotes.
const QUOTED_BYTES: usize = 40;

/// Reads tokens from a stream, through a 64 KiB buffer that grows only for a longer word or line.
///
/// Blanks between tokens and a leading byte-order mark are skipped. Each method takes `what`,
/// the thing wanted, for its error message.
///
/// ```
/// let mut input = judgekit::Scanner::new("3\r\n9".as_bytes());
/// assert_eq!(input.number("a row", 1..=6), Ok(3));
/// let error = input.number("a row", 1..=6).unwrap_err();
/// assert_eq!(error.to_string(), r#"line 2: expected a row from 1 to 6, found "9""#);
/// ```
pub struct Scanner<'a> {
    source: Box<dyn Read + 'a>,
    is_stdin: bool,
    /// False while a batch takes only what has arrived.
    may_wait: bool,
    buffer: Vec<u8>,
    /// Where the buffer has no digit; see `window`.
    map: Vec<u8>,
    /// How many places in the buffer have a window. Unsafe code relies on its being set to 0
    /// whenever the buffer changes.
    windows: usize,
    position: usize,
    pub(super) line: u64,
    /// Whether anything before the buffer's start has been taken.
    advanced: bool,
    started: bool,
    ended: bool,
}

impl<'a> Scanner<'a> {
    /// Scans `source`, which needs no buffer of its own.
    pub fn new<R: Read + 'a>(source: R) -> Self {
        Self {
            source: Box::new(source),
            // A type that borrows has no `TypeId`, so its name must tell. This also finds
            // `StdinLock`, and whatever is wrapped around either.
            is_stdin: type_name::<R>().contains(type_name::<std::io::Stdin>()),
            may_wait: true,
            buffer: Vec::new(),
            map: Vec::new(),
            windows: 0,
            position: 0,
            line: 1,
            advanced: false,
            started: false,
            ended: false,
        }
    }

    /// The line of the token just read, from 1.
    #[inline]
    pub fn line_number(&self) -> u64 {
        self.line
    }

    /// The bytes that have arrived, and have not been taken.
    pub(super) fn unread(&self) -> &[u8] {
        &self.buffer[self.position..]
    }

    /// Takes `count` bytes of the token that was just looked at.
    #[inline]
    pub(crate) fn skip(&mut self, count: usize) {
        self.position += count;
    }

    /// Whether only blanks remain. Up to 64 KiB of them stay unread, for [`Scanner::whole_line`].
    ///
    /// ```
    /// let mut input = judgekit::Scanner::new("7 \n\n".as_bytes());
    /// assert_eq!(input.at_end(), Ok(false));
    /// assert_eq!(input.number("a value", ..), Ok(7));
    /// assert_eq!(input.at_end(), Ok(true));
    /// ```
    #[inline]
    pub fn at_end(&mut self) -> Result<bool> {
        let blanks = self.span(0..CAPACITY, is_blank)?;
        if blanks == CAPACITY {
            return Ok(self.peek()?.is_none());
        }
        Ok(self.byte_at(blanks)?.is_none())
    }

    /// Skips blanks, and returns the next byte without taking it.
    ///
    /// ```
    /// assert_eq!(judgekit::Scanner::new(" [1]".as_bytes()).peek(), Ok(Some(b'[')));
    /// ```
    #[inline(always)]
    pub fn peek(&mut self) -> Result<Option<u8>> {
        match self.peek_buffered() {
            None => self.peek_after_refill(),
            next => Ok(next),
        }
    }

    /// Like [`Scanner::peek`], but stops at the end of the buffer.
    #[inline(always)]
    fn peek_buffered(&mut self) -> Option<u8> {
        let (mut position, mut line) = (self.position, self.line);
        let next = loop {
            match self.buffer.get(position) {
                Some(&byte) if is_blank(byte) => line += u64::from(newlines_in(byte)),
                next => break next.copied(),
            }
            position += 1;
        };
        (self.position, self.line) = (position, line);
        next
    }

    #[cold]
    fn peek_after_refill(&mut self) -> Result<Option<u8>> {
        while self.read_up_to(0)?.is_some() {
            if let Some(next) = self.peek_buffered() {
                return Ok(Some(next));
            }
        }
        Ok(None)
    }

    /// The error for a next token that is not `what`.
    ///
    /// ```
    /// let error = judgekit::Scanner::new("x".as_bytes()).unexpected("a move");
    /// assert_eq!(error.to_string(), r#"line 1: expected a move, found "x""#);
    /// ```
    #[cold]
    pub fn unexpected(&mut self, what: impl Display) -> Error {
        self.reject(&what, is_blank)
    }

    #[cold]
    fn reject(&mut self, what: &dyn Display, ends: fn(u8) -> bool) -> Error {
        let token = match self.token(QUOTED_BYTES + 1, ends) {
            // Where a separator stands in the token's place, quote the separator.
            Ok([]) => self.token(1, is_blank),
            other => other,
        };
        let found = match token {
            Err(error) => return error,
            Ok([]) => "the end of the input".to_string(),
            Ok([0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, 1..=127, ..] | [1..=127, 0, ..]) => {
                "UTF-16 text; save the input as UTF-8".to_string()
            }
            Ok(token) => {
                let shown = String::from_utf8_lossy(&token[..token.len().min(QUOTED_BYTES)]);
                let more = if token.len() > QUOTED_BYTES { "..." } else { "" };
                format!("{shown:?}{more}")
            }
        };
        Error::at(self.line, what, found)
    }

    /// Skips blanks, and returns at most `limit` bytes of the next token without taking them.
    #[inline]
    pub(crate) fn token(&mut self, limit: usize, ends: impl Fn(u8) -> bool) -> Result<&[u8]> {
        self.peek()?;
        let length = self.span(0..limit, |byte| !ends(byte))?;
        Ok(&self.buffer[self.position..][..length])
    }

    /// Takes the next token, if it is shorter than `limit` and `parse` accepts it.
    fn parsed<T>(
        &mut self,
        what: &str,
        limit: usize,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        self.peek()?;
        let plain = plain_length(&self.buffer[self.position..], b'!').min(limit);
        let length = self.span(plain..limit, |byte| !is_blank(byte))?;
        let token = &self.buffer[self.position..][..length];
        match std::str::from_utf8(token).ok().and_then(parse) {
            Some(value) if length < limit => {
                self.position += length;
                Ok(value)
            }
            _ => Err(self.unexpected(what)),
        }
    }

    /// The first of `offsets` whose byte is missing or not `wanted`, or else their end.
    #[inline]
    fn span(&mut self, offsets: Range<usize>, wanted: impl Fn(u8) -> bool) -> Result<usize> {
        let mut length = offsets.start;
        while length < offsets.end && self.byte_at(length)?.is_some_and(&wanted) {
            length += 1;
        }
        Ok(length)
    }

    #[inline]
    fn byte_at(&mut self, offset: usize) -> Result<Option<u8>> {
        match self.buffer.get(self.position + offset) {
            Some(&byte) => Ok(Some(byte)),
            None => self.read_up_to(offset),
        }
    }

    #[cold]
    fn read_up_to(&mut self, offset: usize) -> Result<Option<u8>> {
        while !self.ended && (!self.started || self.position + offset >= self.buffer.len()) {
            self.refill()?;
            if !self.started && self.buffer.starts_with(BYTE_ORDER_MARK) {
                self.buffer.drain(..BYTE_ORDER_MARK.len());
                self.started = true;
            }
            // The mark may arrive in pieces.
            self.started |= !BYTE_ORDER_MARK.starts_with(&self.buffer);
        }
        Ok(self.buffer.get(self.position + offset).copied())
    }

    fn refill(&mut self) -> Result<()> {
        if !self.may_wait {
            return Err(Error::new("the input has not arrived yet"));
        }
        // The room is zeroed first, which would cost more than a short read itself.
        let room = (4 * self.buffer.len()).clamp(TRICKLE, CAPACITY);
        self.windows = 0;
        let kept = self.buffer.len() - self.position;
        if self.position > 0 {
            self.buffer.copy_within(self.position.., 0);
            self.advanced = true;
        }
        self.position = 0;
        // Not `resize`, which a debug build runs a byte at a time.
        let missing = (kept + room).saturating_sub(self.buffer.len());
        self.buffer.append(&mut vec![0; missing]);
        if self.is_stdin {
            IS_READ_AHEAD.store(true, Relaxed);
            crate::output::stdout::flush();
        }
        let result = self.source.read(&mut self.buffer[kept..]);
        self.buffer.truncate(kept + result.as_ref().unwrap_or(&0));
        match result {
            Ok(count) => self.ended = count == 0,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(Error::new(format!("cannot read the input: {error}"))),
        }
        Ok(())
    }
}

const NOT_BLANK: u8 = 2;

/// 1 for a newline, 0 for any other blank, and otherwise `NOT_BLANK`: two answers in one load.
#[inline(always)]
fn newlines_in(byte: u8) -> u8 {
    const TABLE: &[u8; 256] = &{
        let mut table = [NOT_BLANK; 256];
        let mut byte = 0;
        while byte <= b' ' {
            if byte.is_ascii_whitespace() {
                table[byte as usize] = (byte == b'\n') as u8;
            }
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

#[inline(always)]
fn is_blank(byte: u8) -> bool {
    newlines_in(byte) != NOT_BLANK
}
