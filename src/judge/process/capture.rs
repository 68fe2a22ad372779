//! What a program printed. It stays in memory while it is short, and goes to a file after that.

use super::escape::printable;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read, Seek, SeekFrom, Write};
use std::path::Path;
use tempfile::{NamedTempFile, TempDir, TempPath};

const KEPT_IN_MEMORY: usize = 1 << 16;
/// An excerpt takes about this many bytes for each of its lines.
const EXCERPT_LINE_BYTES: usize = 100;
/// The line that says where a panic happened, and the start of its message.
const PANIC_LINES: usize = 4;

pub trait Rereadable: BufRead + Seek {}
impl<T: BufRead + Seek> Rereadable for T {}

#[derive(Default)]
pub struct Capture {
    /// The start of the text, once there is too much of it.
    file: Option<TempPath>,
    /// The file is open only until it is complete, as very many captures can be awaiting their turn.
    writer: Option<File>,
    /// All that is not in the file. Once there is a file, `complete` empties it.
    buffer: Vec<u8>,
    length: u64,
}

/// What a Rust program printed when it panicked. Both parts are escaped.
pub struct PanicReport {
    /// Such as `src/bin/a/checker.rs:12:5`.
    pub place: String,
    pub message: String,
}

/// Names the folder, so that a person can tell which disk is full.
pub(super) fn no_room() -> String {
    format!(
        "cannot write to the temporary folder {} (is its disk full?)",
        std::env::temp_dir().display()
    )
}

pub fn temporary_folder() -> Result<TempDir> {
    TempDir::with_prefix("judge-").with_context(no_room)
}

impl Capture {
    /// A copy of a file that a program wrote.
    pub fn of_file(path: &Path) -> Result<Self> {
        let file = NamedTempFile::with_prefix("judge-")
            .with_context(no_room)?
            .into_temp_path();
        let length = std::fs::copy(path, &file).with_context(no_room)?;
        Ok(Self {
            file: Some(file),
            length,
            ..Self::default()
        })
    }

    pub fn of_bytes(bytes: &[u8]) -> Result<Self> {
        let mut capture = Self::default();
        capture.push(bytes)?;
        capture.complete()
    }

    pub(super) fn push(&mut self, bytes: &[u8]) -> Result<()> {
        self.buffer.extend_from_slice(bytes);
        self.length += bytes.len() as u64;
        if self.buffer.len() > KEPT_IN_MEMORY {
            self.spill().with_context(no_room)?;
        }
        Ok(())
    }

    /// Makes it ready to be read.
    pub(super) fn complete(mut self) -> Result<Self> {
        if self.file.is_some() {
            self.spill().with_context(no_room)?;
            (self.writer, self.buffer) = (None, Vec::new());
        }
        Ok(self)
    }

    fn spill(&mut self) -> std::io::Result<()> {
        let writer = match &mut self.writer {
            Some(writer) => writer,
            None => {
                let (writer, path) = NamedTempFile::with_prefix("judge-")?.into_parts();
                self.file = Some(path);
                self.writer.insert(writer)
            }
        };
        writer.write_all(&self.buffer)?;
        self.buffer.clear();
        Ok(())
    }

    pub fn size(&self) -> u64 {
        self.length
    }

    pub fn open(&self) -> Result<Box<dyn Rereadable + '_>> {
        Ok(match &self.file {
            Some(path) => Box::new(BufReader::with_capacity(KEPT_IN_MEMORY, File::open(path)?)),
            None => Box::new(Cursor::new(&self.buffer)),
        })
    }

    /// Writes it to `path`, a file in a temporary folder.
    pub fn copy_to(&self, path: &Path) -> Result<()> {
        let copied = match &self.file {
            Some(file) => File::create(path)
                .and_then(|mut copy| std::io::copy(&mut File::open(file)?, &mut copy))
                .map(drop),
            None => std::fs::write(path, &self.buffer),
        };
        copied.with_context(no_room)
    }

    /// All of it, for the output of a tool that is known to be of a modest size.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open()?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn text(&self) -> Result<String> {
        let mut bytes = Vec::new();
        self.open()?.read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Its lines. A very long one comes in pieces.
    pub fn lines(&self) -> Result<impl Iterator<Item = std::io::Result<Vec<u8>>>> {
        let mut reader = self.open()?;
        Ok(std::iter::from_fn(move || {
            let mut line = Vec::new();
            let read = reader
                .by_ref()
                .take(KEPT_IN_MEMORY as u64)
                .read_until(b'\n', &mut line);
            read.map(|length| (length > 0).then_some(line)).transpose()
        }))
    }

    /// The first line that is `wanted`, escaped.
    pub fn find_line(&self, wanted: impl Fn(&str) -> bool) -> Result<Option<String>> {
        for line in self.lines()? {
            let line = line?;
            if wanted(&String::from_utf8_lossy(&line)) {
                return Ok(Some(shortened(&line)));
            }
        }
        Ok(None)
    }

    /// At most `count` of the last lines, escaped.
    pub fn tail(&self, count: usize) -> Result<String> {
        let start = self
            .length
            .saturating_sub((count * EXCERPT_LINE_BYTES) as u64);
        let (mut reader, mut bytes) = (self.open()?, Vec::new());
        reader.seek(SeekFrom::Start(start))?;
        reader.read_to_end(&mut bytes)?;
        let is_in_cut_character = |&&byte: &&u8| start > 0 && byte & 0xc0 == 0x80;
        let cut = bytes.iter().take(3).take_while(is_in_cut_character).count();
        let lines: Vec<_> = bytes[cut..]
            .trim_ascii_end()
            .split(|&byte| byte == b'\n')
            .collect();
        let shown = lines[lines.len().saturating_sub(count)..].iter();
        Ok(shown
            .map(|line| printable(line.trim_ascii_end()))
            .collect::<Vec<_>>()
            .join("\n"))
    }

    /// The first panic that this text reports.
    pub fn panic_report(&self) -> Result<Option<PanicReport>> {
        let lines = self.panic_lines()?;
        let Some((_, place)) = lines
            .first()
            .and_then(|line| line.split_once(" panicked at "))
        else {
            return Ok(None);
        };
        let message = lines[1..]
            .iter()
            .take_while(|line| !line.starts_with("note: run with"));
        Ok(Some(PanicReport {
            place: place.trim_end_matches(':').into(),
            message: message.cloned().collect::<Vec<String>>().join("\n"),
        }))
    }

    /// The line that says where the first panic happened, and the start of its message.
    fn panic_lines(&self) -> Result<Vec<String>> {
        let mut message: Vec<String> = Vec::new();
        for line in self.lines()? {
            let line = line?;
            if line.starts_with(b"stack backtrace:") || message.len() == PANIC_LINES {
                break;
            }
            if !message.is_empty() || memchr::memmem::find(&line, b" panicked at ").is_some() {
                message.push(shortened(&line));
            }
        }
        Ok(message)
    }

    /// Like [`Capture::tail`], but a panic's message is there even if a backtrace follows it.
    pub fn tail_with_panic(&self, count: usize) -> Result<String> {
        let message = self.panic_lines()?;
        let tail = self.tail(count)?;
        if message.first().is_none_or(|first| tail.contains(first)) {
            return Ok(tail);
        }
        let rest = self.tail(count.saturating_sub(message.len() + 1))?;
        Ok(format!("{}\n…\n{rest}", message.join("\n")))
    }
}

fn shortened(line: &[u8]) -> String {
    printable(line.trim_ascii_end())
        .chars()
        .take(3 * EXCERPT_LINE_BYTES)
        .collect()
}
