//! Scanners and writers on text in memory.

use judgekit::kit::Choices;
use judgekit::{Output, Scanner};
use std::io::{Cursor, Read};

/// Delivers its bytes in reads of random lengths, up to `longest`.
struct Chopped<'a> {
    bytes: &'a [u8],
    longest: usize,
    choices: Choices,
}

impl Read for Chopped<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        if self.choices.chance(5) {
            return Err(std::io::ErrorKind::Interrupted.into());
        }
        let length = self.choices.number(1..=self.longest).min(buffer.len());
        self.bytes.read(&mut buffer[..length])
    }
}

pub fn chopped(text: &str, longest: usize, seed: u64) -> Scanner<'_> {
    Scanner::new(Chopped { bytes: text.as_bytes(), longest, choices: Choices::seeded(seed) })
}

/// A scanner whose next token is far from both ends of the buffer, where the fast paths apply.
pub fn padded(token: impl AsRef<[u8]>) -> Scanner<'static> {
    let text = [b"a-word-of-padding 0 ", token.as_ref(), &[b' '; 128]].concat();
    let mut input = Scanner::new(Cursor::new(text));
    input.word("the padding").unwrap();
    // The fast paths for numbers open only once a number has been read from the buffer.
    input.number("the padding", 0..=0).unwrap();
    input
}

pub fn printed(print: impl FnOnce(&mut Output)) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    print(&mut Output::new(file.reopen().unwrap()));
    std::fs::read_to_string(file).unwrap()
}
