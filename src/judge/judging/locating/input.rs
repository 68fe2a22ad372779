//! An input that starts with a count of tests, and the shorter inputs that can be made from it.

use crate::description::TestLayout;
use judgekit::kit::checking::compare::BYTE_ORDER_MARK;
use std::ops::Range;

pub struct CountedInput<'a> {
    pub count: usize,
    /// Every line with its ending, but no blank line at the end. The first has lost its count.
    lines: Vec<&'a [u8]>,
    /// Where the tests are, if a description says so.
    pub layout: Option<TestLayout>,
}

impl<'a> CountedInput<'a> {
    /// Returns `None` unless `text` starts with a count of two or more, and has a line for each.
    pub fn new(text: &'a [u8]) -> Option<Self> {
        let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let count: usize = str::from_utf8(&text[..digits]).ok()?.parse().ok()?;
        let lines = lines_of(&text[digits..]);
        (count >= 2 && lines.len() > count).then_some(Self {
            count,
            lines,
            layout: None,
        })
    }

    /// Whether the tests could be found: a description has them, or the count stands alone.
    pub fn may_have_tests(&self) -> bool {
        self.layout.is_some() || self.lines[0].trim_ascii().is_empty()
    }

    pub fn has_blocks(&self) -> bool {
        self.layout.as_ref().is_some_and(|layout| layout.are_blocks)
    }

    /// The indices of the lines that all the tests have.
    pub fn body(&self) -> Range<usize> {
        self.described_end(0).unwrap_or(1)..self.lines.len()
    }

    /// The index of the line after the first `tests` tests, if a description gives it.
    pub fn described_end(&self, tests: usize) -> Option<usize> {
        let first_line = self.layout.as_ref()?.first_lines.get(tests);
        Some(first_line.map_or(self.lines.len(), |line| {
            self.lines.len().min(*line as usize - 1)
        }))
    }

    /// The number of lines in each test, if the lines can be shared out evenly.
    pub fn even_length(&self) -> Option<usize> {
        let length = self.body().len();
        length
            .is_multiple_of(self.count)
            .then_some(length / self.count)
    }

    pub fn text_of(&self, lines: Range<usize>) -> Vec<u8> {
        let mut text = self.lines[lines].concat();
        if !text.is_empty() && !text.ends_with(b"\n") {
            text.push(b'\n');
        }
        text
    }

    /// An input with another `count`, and only these `lines` after its heading.
    pub fn with_only(&self, count: usize, lines: Range<usize>) -> Vec<u8> {
        let heading = self.text_of(0..self.body().start);
        [count.to_string().into_bytes(), heading, self.text_of(lines)].concat()
    }
}

/// The lines of `text` with their endings, but no blank line at the end.
pub fn lines_of(text: &[u8]) -> Vec<&[u8]> {
    let mut lines: Vec<&[u8]> = text.split_inclusive(|&byte| byte == b'\n').collect();
    while lines.pop_if(|line| line.trim_ascii().is_empty()).is_some() {}
    lines
}
