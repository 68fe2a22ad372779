//! Single letters, apart or run together.

use super::Scanner;
use crate::Result;

impl Scanner<'_> {
    /// Reads one ASCII letter, as it is written.
    ///
    /// ```
    /// let mut input = judgekit::Scanner::new(" aB".as_bytes());
    /// assert_eq!(input.letter("a letter"), Ok('a'));
    /// assert_eq!(input.letter("a letter"), Ok('B'));
    /// ```
    #[inline]
    pub fn letter(&mut self, what: &str) -> Result<char> {
        self.byte_if(what, |byte| byte.is_ascii_alphabetic()).map(char::from)
    }

    /// Reads one of `letters`, which may also be signs or digits. A letter may come in either
    /// case, and is returned in upper case.
    ///
    /// ```
    /// let mut input = judgekit::Scanner::new("r+X".as_bytes());
    /// assert_eq!(input.command("a move", b"UDLR"), Ok(b'R'));
    /// assert_eq!(input.command("an operator", b"+-"), Ok(b'+'));
    /// assert!(input.command("a move", b"UDLR").is_err());
    /// ```
    #[inline(always)]
    pub fn command<const N: usize>(&mut self, what: &str, letters: &[u8; N]) -> Result<u8> {
        if !letters.iter().all(u8::is_ascii_alphabetic) {
            let wanted = |byte: u8| letters.iter().any(|letter| letter.eq_ignore_ascii_case(&byte));
            return Ok(self.byte_if(what, wanted)?.to_ascii_uppercase());
        }
        // A bit a letter: one test, where a search would branch on which letter came.
        let set = letters.iter().fold(0u32, |set, letter| set | 1 << (letter % 32));
        let wanted = move |byte: u8| byte >> 6 == 1 && (set >> (byte % 32)) & 1 == 1;
        Ok(self.byte_if(what, wanted)? & !0x20)
    }

    #[inline(always)]
    fn byte_if(&mut self, what: &str, wanted: impl Fn(u8) -> bool) -> Result<u8> {
        match self.peek()? {
            Some(byte) if wanted(byte) => {
                self.position += 1;
                Ok(byte)
            }
            _ => Err(self.unexpected(what)),
        }
    }
}
