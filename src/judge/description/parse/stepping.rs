//! Steps through the lexemes, and reports a mistake at one of them.
//!
//! An `accept` method takes the given tokens if they come next, and returns whether it did.

use super::lexer::LexemeKind;
use super::{DescriptionParser, Parsed};
use crate::description::model::Mistake;

impl<'a> DescriptionParser<'a> {
    /// Returns a coming token without taking it. `peek(0)` is the next one.
    pub(super) fn peek(&self, ahead: usize) -> &LexemeKind<'a> {
        match self.lexemes.get(self.next + ahead) {
            Some(lexeme) => &lexeme.token,
            None => &LexemeKind::End,
        }
    }

    pub(super) fn accept_all(&mut self, tokens: &[LexemeKind]) -> bool {
        for (ahead, token) in tokens.iter().enumerate() {
            if self.peek(ahead) != token {
                return false;
            }
        }
        self.next += tokens.len();
        true
    }

    pub(super) fn accept(&mut self, symbol: &str) -> bool {
        self.accept_all(&[LexemeKind::Symbol(symbol)])
    }

    pub(super) fn accept_word(&mut self, word: &str) -> bool {
        self.accept_all(&[LexemeKind::Name(word)])
    }

    /// Accepts the name of `function` together with its `(`.
    pub(super) fn accept_call(&mut self, function: &str) -> bool {
        self.accept_all(&[LexemeKind::Name(function), LexemeKind::Symbol("(")])
    }

    /// Takes `symbol`, and fails if something else comes next.
    pub(super) fn expect(&mut self, symbol: &str) -> Parsed<()> {
        if self.accept(symbol) {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`{symbol}`")))
        }
    }

    /// Returns the text from the lexeme `start` to the last one taken, on one line.
    pub(super) fn text_since(&self, start: usize) -> String {
        let bytes = self.lexemes[start].bytes.start..self.lexemes[self.next - 1].bytes.end;
        let words: Vec<_> = self.text[bytes].split_whitespace().collect();
        words.join(" ")
    }

    /// Fails with `message` at the lexeme of this index, unless `is_met`.
    pub(super) fn require(
        &self,
        is_met: bool,
        lexeme: usize,
        message: impl Into<String>,
    ) -> Parsed<()> {
        if is_met {
            Ok(())
        } else {
            Err(self.mistake(lexeme, message))
        }
    }

    /// Returns the mistake that the next token is not what was `expected`.
    pub(super) fn unexpected(&self, expected: &str) -> Mistake {
        let lexeme = &self.lexemes[self.next];
        let found = match lexeme.token {
            LexemeKind::End => "the end".into(),
            LexemeKind::LineEnd => "the end of the line".into(),
            _ => format!("`{}`", &self.text[lexeme.bytes.clone()]),
        };
        self.mistake(self.next, format!("expected {expected}, found {found}"))
    }

    pub(super) fn mistake(&self, lexeme: usize, message: impl Into<String>) -> Mistake {
        Mistake {
            position: self.lexemes[lexeme].position,
            message: message.into(),
        }
    }
}
