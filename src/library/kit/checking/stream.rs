//! A text that is read once, and knows how far it has got.

use std::io::{BufRead, Result};

pub struct Stream<R> {
    reader: R,
    pub offset: u64,
}

impl<R: BufRead> Stream<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, offset: 0 }
    }

    /// The next bytes. There are none only at the end.
    pub fn available(&mut self) -> Result<&[u8]> {
        self.reader.fill_buf()
    }

    pub fn peek(&mut self) -> Result<Option<u8>> {
        Ok(self.available()?.first().copied())
    }

    pub fn consume(&mut self, count: usize) {
        self.reader.consume(count);
        self.offset += count as u64;
    }

    /// Skips the `ignored` bytes, and returns the next one.
    pub fn skip(&mut self, ignored: impl Fn(u8) -> bool) -> Result<Option<u8>> {
        loop {
            match self.peek()? {
                Some(byte) if ignored(byte) => self.consume(1),
                next => return Ok(next),
            }
        }
    }

    /// Takes the next bytes while they are `wanted`, up to `limit` of them.
    pub fn take(&mut self, limit: usize, wanted: impl Fn(u8) -> bool) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        loop {
            let available = self.available()?;
            let room = available.iter().take(limit - bytes.len());
            let count = room.take_while(|&&byte| wanted(byte)).count();
            if count == 0 {
                return Ok(bytes);
            }
            bytes.extend_from_slice(&available[..count]);
            self.consume(count);
        }
    }
}

/// The offsets at which the two texts part.
#[derive(Clone, Copy, PartialEq)]
pub struct Mismatch {
    pub expected: u64,
    pub actual: u64,
}
