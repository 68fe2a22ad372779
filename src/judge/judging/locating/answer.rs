//! Lines up a part of an output with the answer.

use super::input::lines_of;
use crate::judging::Excerpt;
use judgekit::kit::checking::compare::{BYTE_ORDER_MARK, Comparison, Spacing};
use std::ops::Range;

pub struct AnswerLines<'a> {
    lines: Vec<&'a [u8]>,
    /// How many tokens come before each line, and then how many there are in all.
    tokens_before: Vec<usize>,
    comparison: Comparison,
}

impl<'a> AnswerLines<'a> {
    pub fn new(text: &'a [u8], comparison: Comparison) -> Self {
        let lines = lines_of(text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text));
        let mut tokens_before = vec![0];
        for (index, line) in lines.iter().enumerate() {
            tokens_before.push(tokens_before[index] + tokens(line).count());
        }
        // A part of a text cannot be expected to end exactly as the whole does.
        let spacing = match comparison.spacing {
            Spacing::Exact => Spacing::Lines,
            spacing => spacing,
        };
        Self {
            lines,
            tokens_before,
            comparison: Comparison {
                spacing,
                ..comparison
            },
        }
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// Whether each of `count` tests must have one line.
    pub fn has_one_line_each(&self, count: usize) -> bool {
        self.len() == count && self.tokens_before.windows(2).all(|pair| pair[0] < pair[1])
    }

    /// How many lines the start of the answer has, if `output` is right as such a start.
    pub fn lines_begun_by(&self, output: &[u8]) -> Option<usize> {
        let end = self.line_after(tokens(output).count())?;
        self.agrees(0..end, output).then_some(end)
    }

    /// The line where the end of the answer begins, if `output` is right as such an end.
    pub fn start_of_ending(&self, output: &[u8]) -> Option<usize> {
        let start =
            self.line_after(self.tokens_before[self.len()].checked_sub(tokens(output).count())?)?;
        self.agrees(start..self.len(), output).then_some(start)
    }

    pub fn agrees(&self, lines: Range<usize>, output: &[u8]) -> bool {
        self.are_same(&self.lines[lines].concat(), output)
    }

    pub fn are_same(&self, expected: &[u8], output: &[u8]) -> bool {
        let mismatch = self
            .comparison
            .first_mismatch(without_blank_start(expected), without_blank_start(output));
        matches!(mismatch, Ok(None))
    }

    /// Whether a test's answer plainly starts at `line`, given the `output` for that test.
    ///
    /// If an earlier test has printed too few or too many lines, the answer is out of step. So both
    /// texts must start with a heading such as `YES`, which differs in kind from a line after it.
    pub fn has_heading_at(&self, line: usize, output: &[u8]) -> bool {
        let expected: Vec<LineKind> = self.lines[line..]
            .iter()
            .take(2)
            .map(|line| kind_of(line))
            .collect();
        let actual: Vec<LineKind> = lines_of(output).into_iter().take(2).map(kind_of).collect();
        let has_body = |kinds: &[LineKind]| matches!(kinds, [heading, next] if heading != next);
        expected.first() == actual.first() && (has_body(&expected) || has_body(&actual))
    }

    pub fn line(&self, index: usize) -> &'a [u8] {
        self.lines[index].trim_ascii()
    }

    /// The lines from `start` to `end`, or to the end of the answer if that is not known.
    pub fn excerpt(&self, start: usize, end: Option<usize>) -> Excerpt {
        let text = self.lines[start..end.unwrap_or(self.len())].concat();
        Excerpt {
            first_line: start + 1,
            text,
            is_exact: end.is_some(),
        }
    }

    /// The index of the line after the first `count` tokens, if a line ends there.
    fn line_after(&self, count: usize) -> Option<usize> {
        let line = self.tokens_before.partition_point(|&before| before < count);
        (self.tokens_before.get(line) == Some(&count)).then_some(line)
    }
}

/// A line's number of tokens, and whether it has a letter.
type LineKind = (usize, bool);

fn kind_of(line: &[u8]) -> LineKind {
    (
        tokens(line).count(),
        line.iter().any(u8::is_ascii_alphabetic),
    )
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace)
        .filter(|token| !token.is_empty())
}

/// Drops the blank lines at the start of `text`.
pub fn without_blank_start(text: &[u8]) -> &[u8] {
    let blanks = &text[..text.len() - text.trim_ascii_start().len()];
    &text[memchr::memrchr(b'\n', blanks).map_or(0, |newline| newline + 1)..]
}

/// A test's output as it would be if the test came first: `Case #23: 5` becomes `Case #1: 5`.
pub fn as_first_test(output: &[u8], number: usize) -> Vec<u8> {
    let output = without_blank_start(output);
    for label in ["Case #", "Case ", "Test #", "Scenario #"] {
        if let Some(rest) = output.strip_prefix(format!("{label}{number}").as_bytes()) {
            return [label.as_bytes(), b"1", rest].concat();
        }
    }
    output.to_vec()
}
