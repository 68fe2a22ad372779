//! Single letters, apart or run together.

use super::{Scanner, is_blank, newlines_in};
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
        // One test of all the letters, where a search would branch on which letter came.
        let wanted = |byte: u8| {
            let is_listed = |any, letter: &u8| any | letter.eq_ignore_ascii_case(&byte);
            !is_blank(byte) & letters.iter().fold(false, is_listed)
        };
        Ok(self.byte_if(what, wanted)?.to_ascii_uppercase())
    }

    /// **Advanced.** A [`Scanner::batch`] of [`Scanner::command`]s. It is several times faster
    /// where each is a letter after one space or newline.
    ///
    /// ```
    /// let (mut input, mut moves) = (judgekit::Scanner::new("U dl\nX".as_bytes()), [0; 8]);
    /// assert_eq!(input.commands("a move", b"UDLR", &mut moves), Ok(&b"UDL"[..]));
    /// assert!(input.commands("a move", b"UDLR", &mut moves).is_err());
    /// ```
    #[inline(always)]
    pub fn commands<'b, const N: usize>(
        &mut self,
        what: &str,
        letters: &[u8; N],
        commands: &'b mut [u8],
    ) -> Result<&'b [u8]> {
        let text = self.buffer.get(self.position..self.position + 2 * commands.len());
        let text = text.filter(|_| commands.len() <= u16::MAX.into());
        let (mut tidy, mut newlines) = (0, 0);
        // This loop has no branch, so the compiler makes it take many pairs at a time.
        for (command, pair) in commands.iter_mut().zip(text.unwrap_or_default().chunks_exact(2)) {
            let pair = u16::from_le_bytes(pair.try_into().expect("two bytes"));
            let (blank, letter) = (pair & 0xff, (pair >> 8) & !0x20);
            let is_it =
                |&byte: &u8| byte.is_ascii_alphabetic() & (u16::from(byte & !0x20) == letter);
            let is_newline = blank == b'\n'.into();
            let is_command = letters.iter().fold(false, |any, byte| any | is_it(byte));
            tidy += u16::from(is_command & (is_newline | (blank == b' '.into())));
            newlines += u16::from(is_newline);
            *command = letter as u8;
        }
        if usize::from(tidy) < commands.len() {
            return self.batch(commands, |input| input.command(what, letters));
        }
        self.position += 2 * commands.len();
        self.line += u64::from(newlines);
        Ok(commands)
    }

    #[inline(always)]
    fn byte_if(&mut self, what: &str, wanted: impl Fn(u8) -> bool) -> Result<u8> {
        // Most letters follow exactly one blank.
        if let Some(&byte) = self.buffer.get(self.position + 1) {
            let blank = self.buffer[self.position];
            if is_blank(blank) && wanted(byte) {
                self.position += 2;
                self.line += u64::from(newlines_in(blank));
                return Ok(byte);
            }
        }
        match self.peek()? {
            Some(byte) if wanted(byte) => {
                self.position += 1;
                Ok(byte)
            }
            _ => Err(self.unexpected(what)),
        }
    }
}
