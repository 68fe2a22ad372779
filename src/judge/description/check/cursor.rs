//! Steps through an input's tokens as its description lays them out.

use super::tokens::InputToken;
use crate::description::value::Notation;

/// A position among the tokens. Copy a cursor to return to that position later.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    tokens: &'a [(InputToken<'a>, u64)],
    notation: Notation,
    pub next: usize,
    /// Whether the description's current line has had a value, even an empty one.
    is_line_begun: bool,
    /// The first line that ends sooner or later than the description says.
    pub stray_line: Option<u64>,
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [(InputToken<'a>, u64)], notation: Notation) -> Self {
        Self {
            tokens,
            notation,
            next: 0,
            is_line_begun: false,
            stray_line: None,
        }
    }

    /// Returns the line of the token that was taken last.
    pub fn line(&self) -> u64 {
        self.tokens
            .get(self.next.saturating_sub(1))
            .map_or(1, |(_, line)| *line)
    }

    /// Returns the line of the token that comes next.
    pub fn next_line(&self) -> u64 {
        self.rest()
            .first()
            .map_or(self.line() + 1, |(_, line)| *line)
    }

    pub fn is_at_end(&self) -> bool {
        self.rest()
            .iter()
            .all(|(token, _)| *token == InputToken::LineEnd)
    }

    pub fn is_at_line_end(&self) -> bool {
        self.notation == Notation::Plain
            && self
                .rest()
                .first()
                .is_none_or(|(token, _)| *token == InputToken::LineEnd)
    }

    pub fn is_at_list_end(&self) -> bool {
        self.rest()
            .first()
            .is_none_or(|(token, _)| *token == InputToken::Close)
    }

    /// Takes the next token, even if it is on a later line.
    pub fn take(&mut self) -> Option<&'a InputToken<'a>> {
        let line_ends = self
            .rest()
            .iter()
            .take_while(|(token, _)| *token == InputToken::LineEnd)
            .count();
        if line_ends > 0 && !self.is_at_line_start() {
            self.stray_line.get_or_insert(self.line());
        }
        let (token, _) = self.rest().get(line_ends)?;
        self.next += line_ends + 1;
        self.is_line_begun = true;
        Some(token)
    }

    /// Takes the tokens up to the end of the open list, which has no lists within it.
    pub fn take_flat_items(&mut self) -> &'a [(InputToken<'a>, u64)] {
        let count = self
            .rest()
            .iter()
            .take_while(|(token, _)| matches!(token, InputToken::Word(_)))
            .count();
        self.next += count;
        &self.tokens[self.next - count..self.next]
    }

    pub fn begin_line(&mut self) {
        self.is_line_begun = true;
    }

    /// Ends the description's current line, and notes it if the input's line does not end here too.
    pub fn end_line(&mut self) {
        if self.notation == Notation::LeetCode || !std::mem::take(&mut self.is_line_begun) {
            return;
        }
        if self.is_at_line_end() {
            self.next = self.tokens.len().min(self.next + 1);
        } else if !self.is_at_line_start() {
            self.stray_line.get_or_insert(self.line());
        }
    }

    pub fn is_at_line_start(&self) -> bool {
        self.next == 0 || self.tokens[self.next - 1].0 == InputToken::LineEnd
    }

    fn rest(&self) -> &'a [(InputToken<'a>, u64)] {
        &self.tokens[self.next..]
    }
}
