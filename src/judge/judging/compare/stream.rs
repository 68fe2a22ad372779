//! A buffered file that knows its offset.

use std::io::{BufRead, BufReader, Read, Result, Seek, SeekFrom};

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

pub struct Stream<R> {
    reader: BufReader<R>,
    /// Where the text starts: past the byte-order mark, if one was skipped.
    pub start: u64,
    offset: u64,
}

impl<R: Read + Seek> Stream<R> {
    pub fn new(mut source: R) -> Result<Self> {
        source.rewind()?;
        Ok(Self { reader: BufReader::with_capacity(1 << 16, source), start: 0, offset: 0 })
    }

    pub fn after_byte_order_mark(source: R) -> Result<Self> {
        let mut stream = Self::new(source)?;
        if stream.reader.fill_buf()?.starts_with(BYTE_ORDER_MARK) {
            stream.consume(BYTE_ORDER_MARK.len());
            stream.start = stream.offset;
        }
        Ok(stream)
    }

    pub fn offset(&self) -> u64 {
        self.offset
    }

    pub fn seek(&mut self, offset: u64) -> Result<()> {
        self.offset = self.reader.seek(SeekFrom::Start(offset))?;
        Ok(())
    }

    pub fn peek(&mut self) -> Result<Option<u8>> {
        Ok(self.reader.fill_buf()?.first().copied())
    }

    pub fn consume(&mut self, count: usize) {
        self.reader.consume(count);
        self.offset += count as u64;
    }

    /// Skips the `ignored` bytes, and returns the next one.
    pub fn skip(&mut self, ignored: fn(u8) -> bool) -> Result<Option<u8>> {
        loop {
            match self.peek()? {
                Some(byte) if ignored(byte) => self.consume(1),
                next => return Ok(next),
            }
        }
    }

    /// Appends the next bytes to `bytes` while they are `wanted`, up to a length of `limit`.
    pub fn take(
        &mut self,
        bytes: &mut Vec<u8>,
        limit: usize,
        wanted: fn(u8) -> bool,
    ) -> Result<()> {
        while let Some(byte) = self.peek()?.filter(|&byte| bytes.len() < limit && wanted(byte)) {
            bytes.push(byte);
            self.consume(1);
        }
        Ok(())
    }

    /// Whether the byte before this offset belongs to a token.
    pub fn follows_token(&mut self) -> Result<bool> {
        if self.offset == self.start {
            return Ok(false);
        }
        self.seek(self.offset - 1)?;
        let previous = self.peek()?;
        self.consume(1);
        Ok(previous.is_some_and(|byte| !byte.is_ascii_whitespace()))
    }

    /// Skips the bytes that both streams go on with, and returns the last of them.
    pub fn skip_common(&mut self, other: &mut Stream<impl Read + Seek>) -> Result<Option<u8>> {
        let mut last = None;
        loop {
            let (ours, theirs) = (self.reader.fill_buf()?, other.reader.fill_buf()?);
            let blocks = ours.chunks_exact(32).zip(theirs.chunks_exact(32));
            let mut common = 32 * blocks.take_while(|(a, b)| a == b).count();
            let bytes = ours[common..].iter().zip(&theirs[common..]);
            common += bytes.take_while(|(a, b)| a == b).count();
            if common == 0 {
                return Ok(last);
            }
            last = Some(ours[common - 1]);
            self.consume(common);
            other.consume(common);
        }
    }

    /// The line that `offset` is on, from 1. Only a failure pays for the counting.
    pub fn line_at(&mut self, offset: u64) -> Result<u64> {
        self.seek(0)?;
        let mut line = 1;
        while self.offset < offset && self.peek()?.is_some() {
            let block = self.reader.buffer();
            let length = block.len().min((offset - self.offset) as usize);
            line += memchr::memchr_iter(b'\n', &block[..length]).count() as u64;
            self.consume(length);
        }
        Ok(line)
    }
}
