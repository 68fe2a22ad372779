//! Compares an output with its answer. Both are streamed, so memory is constant.
//!
//! A text is tokens, with a gap of blanks before each one and after the last. The two texts are
//! walked side by side: a gap, a token, a gap, and so on. [`Spacing`] decides when two gaps agree,
//! and the case and the tolerance decide it for two tokens. With `·` for a space:
//!
//! ```text
//!            token  gap  token  gap    token  gap
//! answer     1      ·    2      ↵      ab     ↵
//! output     1      ··   2      ··↵    ab
//! Tokens            yes         yes           yes
//! Lines             no          yes           yes
//! Exact             no          no            no
//! ```
//!
//! Most of an output is the same as its answer to the byte, and such stretches are skipped whole.

pub use super::stream::Mismatch;
use super::stream::Stream;
pub use super::tolerance::Tolerance;
pub use super::values::AnyOrder;
use super::values::{Values, leaves_a_value_open};
use std::io::{BufRead, Result, Seek};

pub const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
/// Why a case gets N/A although its output agrees with its answer.
pub const OPEN_VALUE: &str = "the output agrees with the answer so far, but the answer has `_` in \
    place of a value; write that value in the answer's file";
/// A longer token is no number, and is compared as text, in pieces of this length.
const LONGEST_NUMBER: usize = 4096;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Spacing {
    /// Spaces and CR at the ends of lines, and blank lines at the end, do not matter. With a
    /// tolerance, no blanks within a line matter.
    #[default]
    Lines,
    /// Any gap is as good as any other.
    Tokens,
    /// Every blank matters.
    Exact,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Dialect {
    /// Two integers must be the same whatever the tolerance, and NaN is never close to anything.
    #[default]
    Usual,
    /// Kattis's default validator: integers take the tolerance too, nothing is allowed for
    /// rounding, and a vertical tab is a blank.
    Kattis,
}

#[derive(Clone, Copy, Default)]
pub struct Comparison {
    pub spacing: Spacing,
    pub ignores_case: bool,
    pub tolerance: Option<Tolerance>,
    pub dialect: Dialect,
    /// Set where the texts are LeetCode's values, whose spacing never matters.
    pub as_values: Option<AnyOrder>,
}

struct Walk<E, A> {
    rules: Comparison,
    expected: Stream<E>,
    actual: Stream<A>,
}

impl Comparison {
    /// A byte-order mark on `expected` is skipped.
    pub fn first_mismatch(
        self,
        expected: impl BufRead,
        actual: impl BufRead,
    ) -> Result<Option<Mismatch>> {
        if let Some(any_order) = self.as_values {
            let Self { tolerance, ignores_case, .. } = self;
            return Values { any_order, tolerance, ignores_case }.first_mismatch(expected, actual);
        }
        let mut walk =
            Walk { rules: self, expected: Stream::new(expected), actual: Stream::new(actual) };
        if walk.expected.available()?.starts_with(BYTE_ORDER_MARK) {
            walk.expected.consume(BYTE_ORDER_MARK.len());
        }
        loop {
            // With a tolerance, even the same token can be wrong: NaN.
            if self.tolerance.is_none() {
                walk.skip_identical()?;
            }
            if let Some(mismatch) = walk.pass_gap()? {
                return Ok(Some(mismatch));
            }
            if walk.next_bytes()? == (None, None) {
                return Ok(None);
            }
            if let Some(mismatch) = walk.pass_token()? {
                return Ok(Some(mismatch));
            }
        }
    }

    /// Whether `answer` gives only a part of what the judge checks, so that no output can pass.
    pub fn leaves_open(self, mut answer: impl BufRead + Seek) -> Result<bool> {
        if self.as_values.is_none() {
            return Ok(false);
        }
        // Nearly every answer has no `_` at all, and that is far quicker to see than to parse it.
        while !answer.fill_buf()?.contains(&b'_') {
            let length = answer.fill_buf()?.len();
            if length == 0 {
                return Ok(false);
            }
            answer.consume(length);
        }
        answer.rewind()?;
        leaves_a_value_open(answer)
    }

    fn is_blank(self, byte: u8) -> bool {
        byte.is_ascii_whitespace() || byte == 0x0b && self.dialect == Dialect::Kattis
    }

    /// How many bytes at the start of two tokens are the same.
    fn common_start(self, expected: &[u8], actual: &[u8]) -> usize {
        let same = |(a, b): &(&u8, &u8)| a == b || self.ignores_case && a.eq_ignore_ascii_case(b);
        expected.iter().zip(actual).take_while(same).count()
    }
}

impl<E: BufRead, A: BufRead> Walk<E, A> {
    fn here(&self) -> Mismatch {
        Mismatch { expected: self.expected.offset, actual: self.actual.offset }
    }

    fn next_bytes(&mut self) -> Result<(Option<u8>, Option<u8>)> {
        Ok((self.expected.peek()?, self.actual.peek()?))
    }

    fn skip_in_both(&mut self, ignored: impl Fn(u8) -> bool) -> Result<(Option<u8>, Option<u8>)> {
        Ok((self.expected.skip(&ignored)?, self.actual.skip(&ignored)?))
    }

    fn advance(&mut self, count: usize) {
        self.expected.consume(count);
        self.actual.consume(count);
    }

    /// Skips what the two buffers share, up to the last blank in that, so never half a token.
    fn skip_identical(&mut self) -> Result<()> {
        const BLOCK: usize = 32;
        let (expected, actual) = (self.expected.available()?, self.actual.available()?);
        let blocks = expected.chunks_exact(BLOCK).zip(actual.chunks_exact(BLOCK));
        let shared = BLOCK * blocks.take_while(|(a, b)| a == b).count();
        let last_blank = expected[..shared].iter().rposition(u8::is_ascii_whitespace);
        self.advance(last_blank.map_or(0, |index| index + 1));
        Ok(())
    }

    /// Walks on to the next token or the end, in both texts.
    fn pass_gap(&mut self) -> Result<Option<Mismatch>> {
        let rules = self.rules;
        let is_blank = |next: Option<u8>| next.is_some_and(|byte| rules.is_blank(byte));
        loop {
            let (expected, actual) = self.next_bytes()?;
            if !is_blank(expected) && !is_blank(actual) {
                return Ok(None);
            } else if expected == actual {
                self.advance(1);
                continue;
            }
            let mismatch = match rules.spacing {
                Spacing::Exact => Some(self.here()),
                Spacing::Tokens => self.skip_in_both(|byte| rules.is_blank(byte)).map(|_| None)?,
                Spacing::Lines => self.pass_blanks_in_a_line()?,
            };
            if mismatch.is_some() {
                return Ok(mismatch);
            }
        }
    }

    /// Where two gaps differ, [`Spacing::Lines`] forgives it if both lines, or both texts, end.
    fn pass_blanks_in_a_line(&mut self) -> Result<Option<Mismatch>> {
        let (rules, parting) = (self.rules, self.here());
        let frees_spaces = rules.tolerance.is_some();
        let is_padding = |byte| match byte {
            b' ' | b'\r' => true,
            b'\n' => false,
            _ => frees_spaces && rules.is_blank(byte),
        };
        Ok(match self.skip_in_both(is_padding)? {
            (Some(b'\n'), Some(b'\n')) => None,
            // One text has ended, so the other may have only blank lines left.
            (None | Some(b'\n'), None | Some(b'\n')) => {
                let next = self.skip_in_both(|byte| byte == b'\n' || is_padding(byte))?;
                (next != (None, None)).then(|| self.here())
            }
            (Some(a), Some(b)) if frees_spaces && a != b'\n' && b != b'\n' => None,
            _ => Some(parting),
        })
    }

    /// Walks to the end of a token in both texts. A text that has ended has an empty one.
    fn pass_token(&mut self) -> Result<Option<Mismatch>> {
        let rules = self.rules;
        let mut tolerance = rules.tolerance;
        loop {
            let start = self.here();
            let expected = self.expected.take(LONGEST_NUMBER, |byte| !rules.is_blank(byte))?;
            let actual = self.actual.take(LONGEST_NUMBER, |byte| !rules.is_blank(byte))?;
            let longer = expected.len().max(actual.len());
            let is_whole = longer < LONGEST_NUMBER;
            // Only the first piece of a token can be a number, and only if it is all of it.
            let as_numbers = tolerance.take().filter(|_| is_whole);
            if let Some(is_close) = as_numbers
                .and_then(|tolerance| tolerance.accepts(&expected, &actual, rules.dialect))
            {
                return Ok((!is_close).then_some(start));
            }
            let common = rules.common_start(&expected, &actual);
            if common < longer {
                let (expected, actual) =
                    (start.expected + common as u64, start.actual + common as u64);
                return Ok(Some(Mismatch { expected, actual }));
            } else if is_whole {
                return Ok(None);
            }
        }
    }
}
