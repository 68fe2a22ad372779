//! Bracketed lists, as LeetCode writes its test cases.

use super::{Primitive, Scanner, is_blank};
use crate::Result;
use std::ops::RangeBounds;

const LONGEST_LABEL: usize = 256;

impl Scanner<'_> {
    /// Like [`Scanner::number`], but a comma or a bracket also ends the number.
    ///
    /// ```
    /// assert_eq!(judgekit::Scanner::new("4,1]".as_bytes()).list_number("a tile", 0..6), Ok(4));
    /// ```
    #[inline(always)]
    pub fn list_number<T: Primitive>(
        &mut self,
        what: &str,
        range: impl RangeBounds<T>,
    ) -> Result<T> {
        self.integer(what, range, ends_item)
    }

    /// Takes `text` if it comes next, and says whether it did.
    ///
    /// ```
    /// let mut input = judgekit::Scanner::new(" ]".as_bytes());
    /// assert_eq!(input.accept(","), Ok(false));
    /// assert_eq!(input.accept("]"), Ok(true));
    /// ```
    #[inline]
    pub fn accept(&mut self, text: &str) -> Result<bool> {
        self.peek()?;
        for (offset, byte) in text.bytes().enumerate() {
            if self.byte_at(offset)? != Some(byte) {
                return Ok(false);
            }
        }
        self.position += text.len();
        Ok(true)
    }

    /// Takes each of `texts` in turn; anything else is an error.
    ///
    /// ```
    /// assert!(judgekit::Scanner::new("], [".as_bytes()).expect(&["]", ",", "["]).is_ok());
    /// ```
    #[inline]
    pub fn expect(&mut self, texts: &[&str]) -> Result<()> {
        for text in texts {
            if !self.accept(text)? {
                return Err(self.reject(&format_args!("`{text}`"), ends_item));
            }
        }
        Ok(())
    }

    /// Takes a `[`, after any label such as `Input: board =`. A label holds no digit, so that
    /// no data is ever skipped as one.
    ///
    /// ```
    /// let mut input = judgekit::Scanner::new("Input: nums = [7]".as_bytes());
    /// assert!(input.open_list("a list").is_ok());
    /// assert_eq!(input.list_number("a value", ..), Ok(7));
    /// ```
    pub fn open_list(&mut self, what: &str) -> Result<()> {
        let ends = |byte| matches!(byte, b'[' | b']' | b',' | b'0'..=b'9' | 0 | 0xfe | 0xff);
        let label = self.token(LONGEST_LABEL, ends)?;
        let (length, lines) = (label.len(), label.split(|&byte| byte == b'\n').count());
        if self.byte_at(length)? != Some(b'[') {
            return Err(self.unexpected(what));
        }
        self.position += length + 1;
        self.line += lines as u64 - 1;
        Ok(())
    }
}

#[inline(always)]
fn ends_item(byte: u8) -> bool {
    is_blank(byte) || matches!(byte, b',' | b'[' | b']')
}
