//! A few lines of an input or an output, escaped and cut to fit.

use crate::cases::Case;
use crate::judging::{Trial, Verdict};
use crate::process::Capture;
use crate::process::escape::printable;
use anyhow::Result;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

/// The most bytes that are shown of a line.
const LINE_BYTES: usize = 120;

/// One of the texts that are shown of a trial.
enum Section<'a> {
    /// A file, and the number of the line that must be in view.
    File(&'a Path, u64),
    Output(&'a Capture, u64),
    End(&'a Capture),
}

/// What the program got, what it should have printed and what it did print, each under a heading.
/// `lines_each` says how many lines each may have, given how many there are.
pub fn of_trial(case: &Case, trial: &Trial, lines_each: impl Fn(usize) -> usize) -> Result<String> {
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
    let count = lines_each(sections.len());
    let mut text = String::new();
    for (heading, section) in sections {
        let shown = match section {
            Section::File(path, line) => of_file(path, line, count)?,
            // With no answer to compare it with, the user mainly wants the output, so show more of
            // it.
            Section::Output(output, _) if outcome.verdict == Verdict::NoAnswer => {
                around(output.size(), output.open()?, 1, 2 * count)?
            }
            Section::Output(output, line) => around(output.size(), output.open()?, line, count)?,
            Section::End(capture) => end(capture, count)?,
        };
        text += &format!(
            "{heading}:\n{}",
            indented(if shown.is_empty() {
                "(nothing)"
            } else {
                &shown
            })
        );
    }
    Ok(text)
}

pub fn of_input(case: &Case, count: usize) -> Result<String> {
    Ok(format!(
        "input:\n{}",
        indented(&of_file(&case.input, 1, count)?)
    ))
}

fn of_file(path: &Path, line: u64, count: usize) -> Result<String> {
    let file = File::open(path)?;
    around(
        file.metadata()?.len(),
        BufReader::with_capacity(1 << 16, file),
        line,
        count,
    )
}

/// Up to `count` lines of a text of `size` bytes, with `line` among them.
fn around(size: u64, mut text: impl BufRead, line: u64, count: usize) -> Result<String> {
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

fn end(capture: &Capture, count: usize) -> Result<String> {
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
