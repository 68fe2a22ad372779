//! The first difference between an output and its answer, as a person reads it.

use crate::process::escape::printable;
use judgekit::kit::checking::compare::{BYTE_ORDER_MARK, Comparison, Spacing};
use serde::Serialize;
use std::fmt;
use std::io::{BufRead, Read, Result, Seek, SeekFrom};

/// How many bytes of a long line are shown on each side of the difference.
const CONTEXT: usize = 40;
/// How many bytes of a character can follow its first.
const LONGEST_CONTINUATION: usize = 3;

#[derive(Clone, Serialize)]
pub struct Difference {
    /// The line of the answer.
    pub line: u64,
    /// The line of the output. This differs from `line` only when tokens are compared.
    pub actual_line: u64,
    /// Excerpts, escaped; `None` where the text has ended.
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub whitespace_only: bool,
}

impl Difference {
    /// Returns the first difference, or `None` if the two texts match under `comparison`.
    pub fn find(
        comparison: Comparison,
        mut expected: impl BufRead + Seek,
        mut actual: impl BufRead + Seek,
    ) -> Result<Option<Self>> {
        let has_mark = expected.fill_buf()?.starts_with(BYTE_ORDER_MARK);
        let Some(mismatch) = comparison.first_mismatch(&mut expected, &mut actual)? else {
            return Ok(None);
        };
        expected.rewind()?;
        actual.rewind()?;
        let by_tokens = Comparison {
            spacing: Spacing::Tokens,
            ..comparison
        };
        let whitespace_only = comparison.spacing != Spacing::Tokens
            && by_tokens
                .first_mismatch(&mut expected, &mut actual)?
                .is_none();

        let mut line = line_at(&mut expected, mismatch.expected)?;
        let mut actual_line = line_at(&mut actual, mismatch.actual)?;
        // A text that has run out has no line of its own to name.
        if expected.fill_buf()?.is_empty() {
            line = actual_line;
        } else if actual.fill_buf()?.is_empty() {
            actual_line = line;
        }
        let start = if has_mark {
            BYTE_ORDER_MARK.len() as u64
        } else {
            0
        };
        let expected = excerpt(expected, start, mismatch.expected)?;
        let actual = excerpt(actual, 0, mismatch.actual)?;
        Ok(Some(Self {
            line,
            actual_line,
            expected,
            actual,
            whitespace_only,
        }))
    }
}

/// Returns the number of the line that `offset` is on, from 1. Leaves `text` at that offset.
fn line_at(text: &mut (impl BufRead + Seek), offset: u64) -> Result<u64> {
    text.rewind()?;
    let mut before = text.take(offset);
    let mut line = 1;
    while let block @ [_, ..] = before.fill_buf()? {
        let length = block.len();
        line += memchr::memchr_iter(b'\n', block).count() as u64;
        before.consume(length);
    }
    Ok(line)
}

/// Returns the line around `offset`, cut between characters if it is long. The text begins at
/// `start`. Returns `None` if the text has ended there.
fn excerpt(mut text: impl Read + Seek, start: u64, offset: u64) -> Result<Option<String>> {
    let from = offset.saturating_sub(CONTEXT as u64).max(start);
    let middle = (offset - from) as usize;
    let mut bytes = Vec::new();
    text.seek(SeekFrom::Start(from))?;
    text.take((middle + CONTEXT + LONGEST_CONTINUATION + 1) as u64)
        .read_to_end(&mut bytes)?;
    let next_character = |index: usize| {
        let rest = bytes[index..].iter().take(LONGEST_CONTINUATION);
        index + rest.take_while(|&&byte| byte & 0xc0 == 0x80).count()
    };
    let (first, before) = match memchr::memrchr(b'\n', &bytes[..middle]) {
        Some(newline) => (newline + 1, ""),
        None if from == start => (0, ""),
        None => (next_character(0), "…"),
    };
    let rest_of_line = bytes[middle..]
        .iter()
        .take(CONTEXT)
        .take_while(|&&byte| byte != b'\n');
    let end = next_character(middle + rest_of_line.count());
    let after = match bytes.get(end) {
        None if first == end => return Ok(None),
        None => "",
        Some(b'\n') => "↵",
        Some(_) => "…",
    };
    Ok(Some(format!(
        "{before}{}{after}",
        printable(&bytes[first..end]).replace(' ', "·")
    )))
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
