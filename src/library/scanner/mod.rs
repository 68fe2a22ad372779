//! The buffered scanner: its window on the input, and its errors. The submodules read tokens.

mod batch;
mod integers;
mod letters;
mod lists;
mod rows;
mod text;

pub use integers::Integer;

use crate::{Error, Result};
use std::fmt::Display;
use std::io::{ErrorKind, Read};

const CAPACITY: usize = 1 << 16;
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
    buffer: Vec<u8>,
    position: usize,
    line: u64,
    /// Whether anything before the buffer's start has been taken.
    advanced: bool,
    started: bool,
    ended: bool,
    may_wait: bool,
}

impl<'a> Scanner<'a> {
    /// Scans `source`, which needs no buffer of its own.
    pub fn new(source: impl Read + 'a) -> Self {
        Self {
            source: Box::new(source),
            buffer: Vec::new(),
            position: 0,
            line: 1,
            advanced: false,
            started: false,
            ended: false,
            may_wait: true,
        }
    }

    /// The line of the token just read, from 1.
    #[inline]
    pub fn line_number(&self) -> u64 {
        self.line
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
        let blanks = self.span(CAPACITY, is_blank)?;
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
    #[inline]
    pub fn peek(&mut self) -> Result<Option<u8>> {
        loop {
            match self.byte_at(0)? {
                Some(byte) if is_blank(byte) => self.line += u64::from(byte == b'\n'),
                next => return Ok(next),
            }
            self.position += 1;
        }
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
    fn token(&mut self, limit: usize, ends: impl Fn(u8) -> bool) -> Result<&[u8]> {
        self.peek()?;
        let length = self.span(limit, |byte| !ends(byte))?;
        Ok(&self.buffer[self.position..][..length])
    }

    /// How many of the next bytes, up to `limit`, are `wanted`.
    #[inline]
    fn span(&mut self, limit: usize, wanted: impl Fn(u8) -> bool) -> Result<usize> {
        let mut length = 0;
        while length < limit && self.byte_at(length)?.is_some_and(&wanted) {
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
        let kept = self.buffer.len() - self.position;
        if self.position > 0 {
            self.buffer.copy_within(self.position.., 0);
            self.advanced = true;
        }
        self.position = 0;
        // Not `resize`, which a debug build runs a byte at a time.
        let missing = (kept + CAPACITY).saturating_sub(self.buffer.len());
        self.buffer.append(&mut vec![0; missing]);
        let result = self.source.read(&mut self.buffer[kept..]);
        self.buffer.truncate(kept + result.as_ref().unwrap_or(&0));
        match result {
            Ok(count) => self.ended = count == 0,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(Error::new(format!("cannot read the input: {error}"))),
        }
        Ok(())
    }

    /// For tidy input, far from the buffer's end: the bytes after one blank or one CRLF,
    /// with the position and the line that they start at.
    #[inline(always)]
    fn after_one_blank(&self) -> Option<(&[u8], usize, u64)> {
        let window = self.buffer.get(self.position..)?.get(..11)?;
        match window {
            [b' ', rest @ ..] => Some((rest, self.position + 1, self.line)),
            [b'\n', rest @ ..] => Some((rest, self.position + 1, self.line + 1)),
            [b'\r', b'\n', rest @ ..] => Some((rest, self.position + 2, self.line + 1)),
            _ => None,
        }
    }
}

#[inline(always)]
fn is_blank(byte: u8) -> bool {
    byte.is_ascii_whitespace()
}
