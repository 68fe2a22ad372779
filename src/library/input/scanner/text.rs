//! Words and whole lines.

use super::blocks::plain_length;
use super::{Scanner, is_blank};
use crate::{Error, Result};

impl Scanner<'_> {
    /// Reads everything up to the next blank.
    ///
    /// ```
    /// let mut input = judgekit::Scanner::new("kolorowy wąż".as_bytes());
    /// assert_eq!(input.word("a name"), Ok("kolorowy"));
    /// assert_eq!(input.word("a name"), Ok("wąż"));
    /// ```
    #[inline]
    pub fn word(&mut self, what: &str) -> Result<&str> {
        if self.peek()?.is_none() {
            return Err(self.unexpected(what));
        }
        self.take_text(what, b'!', is_blank)
    }

    /// Reads a line, even an empty one, without its ending. After a token it reads the rest
    /// of that line, less the leading blanks, or the next line if only blanks remain.
    ///
    /// ```
    /// let mut input = judgekit::Scanner::new("1\r\n # #\r\n".as_bytes());
    /// assert_eq!(input.number("the row count", ..), Ok(1));
    /// assert_eq!(input.whole_line("a row"), Ok(" # #"));
    /// ```
    pub fn whole_line(&mut self, what: &str) -> Result<&str> {
        if self.advanced || self.position > 0 {
            while let Some(blank) = self.byte_at(0)?.filter(|&byte| is_blank(byte)) {
                self.position += 1;
                if blank == b'\n' {
                    self.line += 1;
                    break;
                }
            }
        }
        if self.byte_at(0)?.is_none() {
            return Err(self.unexpected(what));
        }
        // The newline stays unread, so that `line_number` is still this line's.
        self.advanced = true;
        let text = self.take_text(what, b' ', |byte| byte == b'\n')?;
        Ok(text.strip_suffix('\r').unwrap_or(text))
    }

    /// Takes the text before the first byte that `ends` it. No ASCII byte from `least` up does,
    /// so a run of those is passed a block at a time.
    #[inline(always)]
    fn take_text(&mut self, what: &str, least: u8, ends: fn(u8) -> bool) -> Result<&str> {
        let length = plain_length(&self.buffer[self.position..], least);
        if !self.buffer.get(self.position + length).is_some_and(|&byte| ends(byte)) {
            return self.take_any_text(what, least, ends);
        }
        let bytes = &self.buffer[self.position..][..length];
        self.position += length;
        // SAFETY: `plain_length` counts only ASCII bytes.
        Ok(unsafe { std::str::from_utf8_unchecked(bytes) })
    }

    /// For text that is not plain ASCII, or that reaches the end of the buffer.
    #[inline(never)]
    fn take_any_text(&mut self, what: &str, least: u8, ends: fn(u8) -> bool) -> Result<&str> {
        let mut length = 0;
        while let Some(byte) = self.byte_at(length)?.filter(|&byte| !ends(byte)) {
            length += 1;
            if byte.is_ascii() {
                length += plain_length(&self.buffer[self.position + length..], least);
            }
        }
        let bytes = &self.buffer[self.position..][..length];
        match std::str::from_utf8(bytes) {
            Ok(text) if !text.contains('\0') => {
                self.position += length;
                Ok(text)
            }
            _ => {
                let found = "UTF-16 or another encoding; save the input as UTF-8";
                Err(Error::at(self.line, what, found))
            }
        }
    }
}
