//! Floats, words and whole lines.

use super::{Scanner, is_blank};
use crate::{Error, Result};

/// Longer than any `f64` written out in full.
const LONGEST_FLOAT: usize = 2048;

impl Scanner<'_> {
    /// Reads a finite float.
    ///
    /// ```
    /// let mut input = judgekit::Scanner::new("-2.5e3 NaN".as_bytes());
    /// assert_eq!(input.float("a length"), Ok(-2500.0));
    /// assert!(input.float("a length").is_err());
    /// ```
    pub fn float(&mut self, what: &str) -> Result<f64> {
        let token = self.token(LONGEST_FLOAT, is_blank)?;
        let length = token.len();
        match std::str::from_utf8(token).map(str::parse::<f64>) {
            Ok(Ok(value)) if value.is_finite() && length < LONGEST_FLOAT => {
                self.position += length;
                Ok(value)
            }
            _ => Err(self.unexpected(what)),
        }
    }

    /// Reads everything up to the next blank.
    ///
    /// ```
    /// let mut input = judgekit::Scanner::new("kolorowy wąż".as_bytes());
    /// assert_eq!(input.word("a name"), Ok("kolorowy"));
    /// assert_eq!(input.word("a name"), Ok("wąż"));
    /// ```
    pub fn word(&mut self, what: &str) -> Result<&str> {
        match self.token(usize::MAX, is_blank)?.len() {
            0 => Err(self.unexpected(what)),
            length => self.take_text(what, length),
        }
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
        let length = self.span(usize::MAX, |byte| byte != b'\n')?;
        let text = self.take_text(what, length)?;
        Ok(text.strip_suffix('\r').unwrap_or(text))
    }

    fn take_text(&mut self, what: &str, length: usize) -> Result<&str> {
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
