//! A few lines of an input or an output, escaped and cut to fit.

use crate::cases::Case;
use crate::judging::{Excerpt, FailedTest, Trial, Verdict};
use crate::process::Capture;
use crate::process::escape::printable;
use anyhow::Result;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read, Seek};
use std::path::Path;

/// The most bytes that are shown of a line.
const LINE_BYTES: usize = 120;

/// A text of at most this many bytes and lines is always shown whole.
const SMALL_BYTES: u64 = 1000;
const SMALL_LINES: usize = 50;
/// A longer text is cut even if the user has asked for all of it.
const MOST_BYTES: u64 = 1 << 20;

/// How much to show of each text.
#[derive(Clone, Copy)]
pub enum Extent {
    /// So many lines, or all of a small text.
    Lines(usize),
    /// All of it, or so many lines of a huge text.
    WholeOr(usize),
}

impl Extent {
    fn lines(self) -> usize {
        match self {
            Self::Lines(count) | Self::WholeOr(count) => count,
        }
    }

    /// Returns all of `text`, escaped, if this extent has room for its `size`.
    fn whole(self, size: u64, text: &mut (impl BufRead + Seek)) -> Result<Option<String>> {
        let (most_bytes, most_lines) = match self {
            Self::Lines(_) => (SMALL_BYTES, SMALL_LINES),
            Self::WholeOr(_) => (MOST_BYTES, usize::MAX),
        };
        if size > most_bytes {
            return Ok(None);
        }
        let mut lines = Vec::new();
        for line in text.by_ref().take(most_bytes).split(b'\n') {
            let line = line?;
            lines.push(printable(line.strip_suffix(b"\r").unwrap_or(&line)) + "\n");
        }
        text.rewind()?;
        Ok((lines.len() <= most_lines).then(|| lines.concat()))
    }
}

/// One of the texts that are shown of a trial.
enum Section<'a> {
    /// A file, and the number of the line that must be in view.
    File(&'a Path, u64),
    Output(&'a Capture, u64),
    End(&'a Capture),
}

/// What the program got, what it should have printed and what it did print, each under a heading.
/// `extent_of_each` says how much of each to show, given how many there are.
pub fn of_trial(
    case: &Case,
    trial: &Trial,
    extent_of_each: impl Fn(usize) -> Extent,
) -> Result<String> {
    let outcome = &trial.outcome;
    let (line, actual_line) = outcome.difference.as_ref().map_or((1, 1), |difference| {
        (difference.line, difference.actual_line)
    });
    let mut sections = vec![("input", Section::File(&case.input, 1))];
    match (&trial.dialogue, &case.answer) {
        (Some(dialogue), _) => sections.push(("dialogue", Section::End(dialogue))),
        (None, answer) => {
            sections.extend(
                answer
                    .iter()
                    .map(|answer| ("expected", Section::File(answer, line))),
            );
            sections.push(("actual", Section::Output(&trial.output, actual_line)));
        }
    }
    if trial.stderr.size() > 0 && !outcome.quotes_stderr {
        sections.push(("stderr", Section::End(&trial.stderr)));
    }
    let extent = extent_of_each(sections.len());
    let mut text = String::new();
    for (heading, section) in sections {
        let shown = match section {
            Section::File(path, line) => of_file(path, line, extent)?,
            Section::Output(output, line) => {
                let extent = match extent {
                    // With no answer to compare it with, the user mainly wants the output.
                    Extent::Lines(count) if outcome.verdict == Verdict::NoAnswer => {
                        Extent::Lines(2 * count)
                    }
                    extent => extent,
                };
                around(output.size(), output.open()?, line, extent)?
            }
            Section::End(capture) => end(capture, extent)?,
        };
        text += &under_heading(heading, &shown);
    }
    Ok(text)
}

/// The input, the answer and the output of the one test that failed.
pub fn of_test(test: &FailedTest, trial: &Trial, extent: Extent) -> Result<String> {
    let number = test.number;
    let difference = trial.outcome.difference.as_ref();
    let heading = |name: &str, excerpt: &Excerpt| {
        if excerpt.is_exact {
            format!("{name} of test {number}")
        } else {
            format!(
                "{name} from line {}, where the solution began test {number}",
                excerpt.first_line
            )
        }
    };
    let mut text = under_heading(
        &heading("input", &test.input),
        &of_bytes(&test.input.text, 1, extent)?,
    );
    // The line of the difference, counted within the test.
    let mut line = 1;
    if let Some(expected) = &test.expected {
        line += difference.map_or(0, |difference| {
            difference.line.saturating_sub(expected.first_line as u64)
        });
        text += &under_heading(
            &heading("answer", expected),
            &of_bytes(&expected.text, line, extent)?,
        );
    }
    if let Some(actual) = &test.actual {
        text += &under_heading(
            &format!("output of test {number}"),
            &of_bytes(actual, line, extent)?,
        );
    }
    Ok(text)
}

/// The end of stderr under its heading, unless the trial's detail has quoted that.
pub fn of_stderr(trial: &Trial, extent: Extent) -> Result<String> {
    if trial.stderr.size() == 0 || trial.outcome.quotes_stderr {
        return Ok(String::new());
    }
    Ok(under_heading("stderr", &end(&trial.stderr, extent)?))
}

pub fn of_input(case: &Case, extent: Extent) -> Result<String> {
    Ok(under_heading("input", &of_file(&case.input, 1, extent)?))
}

fn under_heading(heading: &str, text: &str) -> String {
    let text = if text.is_empty() { "(nothing)" } else { text };
    format!("{heading}:\n{}", indented(text))
}

fn of_file(path: &Path, line: u64, extent: Extent) -> Result<String> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    around(size, BufReader::with_capacity(1 << 16, file), line, extent)
}

fn of_bytes(bytes: &[u8], line: u64, extent: Extent) -> Result<String> {
    around(bytes.len() as u64, Cursor::new(bytes), line, extent)
}

/// A text of `size` bytes, or some of its lines with `line` among them.
fn around(size: u64, mut text: impl BufRead + Seek, line: u64, extent: Extent) -> Result<String> {
    if let Some(whole) = extent.whole(size, &mut text)? {
        return Ok(whole);
    }
    let count = extent.lines();
    let first = if line <= count as u64 {
        1
    } else {
        line - (count as u64 - 1) / 2
    };
    let mut shown = String::new();
    if first > 1 {
        skip_lines(&mut text, first - 1)?;
        shown += &format!("… (from line {first})\n");
    }
    for _ in 0..count - usize::from(first > 1) {
        let mut bytes = Vec::new();
        if text
            .by_ref()
            .take(LINE_BYTES as u64 + 1)
            .read_until(b'\n', &mut bytes)?
            == 0
        {
            break;
        }
        let is_cut = bytes.len() > LINE_BYTES && !bytes.ends_with(b"\n");
        if is_cut {
            text.skip_until(b'\n')?;
            let starts_character = |byte: &u8| byte & 0xc0 != 0x80;
            bytes.truncate(
                bytes
                    .iter()
                    .rposition(starts_character)
                    .unwrap_or(LINE_BYTES),
            );
        }
        let line = bytes
            .strip_suffix(b"\n")
            .map(|line| line.strip_suffix(b"\r").unwrap_or(line));
        shown += &format!(
            "{}{}\n",
            printable(line.unwrap_or(&bytes)),
            if is_cut { "…" } else { "" }
        );
    }
    if !text.fill_buf()?.is_empty() {
        shown += &format!("… ({size} bytes in all)");
    }
    Ok(shown)
}

/// Skips `count` lines. Counts a whole buffer at a time, as there may be millions of lines.
fn skip_lines(text: &mut impl BufRead, mut count: u64) -> std::io::Result<()> {
    while let block @ [_, ..] = text.fill_buf()? {
        let (length, lines) = (
            block.len(),
            memchr::memchr_iter(b'\n', block).count() as u64,
        );
        if lines >= count {
            break;
        }
        count -= lines;
        text.consume(length);
    }
    (0..count).try_for_each(|_| text.skip_until(b'\n').map(drop))
}

fn end(capture: &Capture, extent: Extent) -> Result<String> {
    if let Extent::WholeOr(_) = extent
        && let Some(whole) = extent.whole(capture.size(), &mut capture.open()?)?
    {
        return Ok(whole);
    }
    let count = extent.lines();
    let tail = capture.tail_with_panic(count)?;
    let is_cut = capture.tail(count + 1)? != capture.tail(count)?;
    Ok(if is_cut {
        format!("… ({} bytes in all)\n{tail}", capture.size())
    } else {
        tail
    })
}

pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}
