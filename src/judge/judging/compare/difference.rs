//! The first difference, as a person reads it.

use super::stream::Stream;
use crate::process::escape::printable;
use serde::Serialize;
use std::fmt;
use std::io::{Read, Result, Seek};

/// How many bytes of a long line are shown on each side of the difference.
const CONTEXT: usize = 40;

#[derive(Clone, Serialize)]
pub struct Difference {
    /// The line of the answer.
    pub line: u64,
    /// The line of the output; another one only when tokens are compared.
    pub actual_line: u64,
    /// Excerpts, escaped; `None` where the text has ended.
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub whitespace_only: bool,
}

impl Difference {
    pub(super) fn locate(
        expected: &mut Stream<impl Read + Seek>,
        actual: &mut Stream<impl Read + Seek>,
        offsets: (u64, u64),
        whitespace_only: bool,
    ) -> Result<Self> {
        let (mut line, mut actual_line) =
            (expected.line_at(offsets.0)?, actual.line_at(offsets.1)?);
        // A text that has run out has no line of its own to name.
        match (expected.peek()?, actual.peek()?) {
            (None, _) => line = actual_line,
            (_, None) => actual_line = line,
            _ => {}
        }
        let (expected, actual) = (excerpt(expected, offsets.0)?, excerpt(actual, offsets.1)?);
        Ok(Self { line, actual_line, expected, actual, whitespace_only })
    }
}

/// The line around `offset`, with its ending, cut between characters where it is long.
fn excerpt(stream: &mut Stream<impl Read + Seek>, offset: u64) -> Result<Option<String>> {
    let from = offset.saturating_sub(CONTEXT as u64).max(stream.start);
    let mut bytes = Vec::new();
    stream.seek(from)?;
    stream.take(&mut bytes, (offset - from) as usize, |_| true)?;
    let continues_character = |byte: u8| byte & 0xc0 == 0x80;
    let (start, before) = match bytes.iter().rposition(|&byte| byte == b'\n') {
        Some(newline) => (newline + 1, ""),
        None if from == stream.start => (0, ""),
        None => (bytes.iter().take(3).take_while(|&&byte| continues_character(byte)).count(), "…"),
    };
    bytes.drain(..start);
    let limit = bytes.len() + CONTEXT;
    stream.take(&mut bytes, limit, |byte| byte != b'\n')?;
    stream.take(&mut bytes, limit + 3, continues_character)?;
    let after = match stream.peek()? {
        None if bytes.is_empty() => return Ok(None),
        None => "",
        Some(b'\n') => "↵",
        Some(_) => "…",
    };
    Ok(Some(format!("{before}{}{after}", printable(bytes).replace(' ', "·"))))
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [expected, actual] =
            [&self.expected, &self.actual].map(|text| text.as_deref().unwrap_or("(end of output)"));
        write!(formatter, "first difference at line {}", self.line)?;
        if self.actual_line != self.line {
            write!(formatter, " (line {} of the output)", self.actual_line)?;
        }
        if self.whitespace_only {
            write!(formatter, "; only whitespace differs")?;
        }
        write!(formatter, "\nexpected: {expected}\nactual:   {actual}")
    }
}
