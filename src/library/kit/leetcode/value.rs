//! LeetCode's text: JSON values, with the labels and the odd spaces that a statement has.

use crate::{Error, Result, Scanner};
use std::io::BufRead;

/// LeetCode's own values are at most a few lists deep.
const DEEPEST: usize = 32;
/// A longer line of a stream comes in pieces, each of which ends in a comma.
const PIECE_BYTES: usize = 1 << 16;
const QUOTED_CHARACTERS: usize = 30;

pub struct Value {
    pub kind: ValueKind,
    pub line: u64,
    /// Where it starts, in bytes, if a whole text was read.
    pub offset: usize,
}

pub enum ValueKind {
    Null,
    Boolean(bool),
    Integer(i128),
    Float(f64),
    Text(String),
    List(Vec<Value>),
}

/// It takes a line only when it needs one, so a case is answered before the next is waited for.
pub struct ValueReader<'a> {
    next_line: Box<dyn FnMut() -> Result<Option<String>> + 'a>,
    line: String,
    column: usize,
    line_number: u64,
    line_offset: usize,
    has_pieces: bool,
}

/// Web pages have no-break spaces, and some that have no width.
fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}')
}

fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_+-.".contains(letter)
}

impl<'a> ValueReader<'a> {
    pub fn of_text(text: &'a str) -> Self {
        let mut lines = text.split_inclusive('\n');
        Self::new(move || Ok(lines.next().map(str::to_string)))
    }

    /// For a text of any length. What cannot be read, or is not UTF-8, is an error.
    pub fn of_stream(mut stream: impl BufRead + 'a) -> Self {
        let mut piece =
            move || String::from_utf8(next_piece(&mut stream)?).map_err(std::io::Error::other);
        let next_line = move || match piece() {
            Ok(piece) => Ok(Some(piece).filter(|piece| !piece.is_empty())),
            Err(error) => Err(Error::new(error)),
        };
        Self { has_pieces: true, ..Self::new(next_line) }
    }

    pub fn of_scanner(input: &'a mut Scanner<'_>) -> Self {
        Self::new(move || match input.at_end()? {
            true => Ok(None),
            false => Ok(Some(input.whole_line("a value")?.to_string())),
        })
    }

    fn new(next_line: impl FnMut() -> Result<Option<String>> + 'a) -> Self {
        Self {
            next_line: Box::new(next_line),
            line: String::new(),
            column: 0,
            line_number: 0,
            line_offset: 0,
            has_pieces: false,
        }
    }

    pub fn offset(&self) -> usize {
        self.line_offset + self.column
    }

    /// What is left of this line, after any spaces.
    pub fn rest_of_line(&self) -> &str {
        self.line[self.column..].trim_start_matches(is_space)
    }

    /// Skips spaces and line ends, and returns what follows on its line: nothing only at the end.
    pub fn ahead(&mut self) -> Result<&str> {
        while self.rest_of_line().is_empty() {
            self.column = self.line.len();
            let Some(line) = (self.next_line)()? else { break };
            self.line_number += u64::from(!(self.has_pieces && self.line.ends_with(',')));
            self.line_offset += std::mem::replace(&mut self.line, line).len();
            self.column = 0;
        }
        self.column = self.line.len() - self.rest_of_line().len();
        Ok(&self.line[self.column..])
    }

    /// Takes `text` if it comes next.
    pub fn accept(&mut self, text: &str) -> Result<bool> {
        let is_next = self.ahead()?.starts_with(text);
        self.column += if is_next { text.len() } else { 0 };
        Ok(is_next)
    }

    /// A value, after any of `Input:`, a comma and `name =`. Only its place says which it is.
    pub fn labelled_value(&mut self, what: &str) -> Result<Value> {
        self.skip_label()?;
        self.value(what)
    }

    pub fn skip_label(&mut self) -> Result<()> {
        if self.accept("Input")? {
            self.accept(":")?;
        }
        self.accept(",")?;
        let ahead = self.ahead()?;
        let after_name = ahead.trim_start_matches(is_in_word).trim_start_matches(is_space);
        if ahead.starts_with(char::is_alphabetic) && after_name.starts_with('=') {
            let label_length = ahead.len() - after_name.len() + 1;
            self.column += label_length;
        }
        Ok(())
    }

    /// `what` names the value in an error.
    pub fn value(&mut self, what: &str) -> Result<Value> {
        self.value_at_depth(what, 0)
    }

    pub fn unexpected(&self, expected: impl std::fmt::Display) -> Error {
        let found: String =
            self.rest_of_line().trim_end().chars().take(QUOTED_CHARACTERS).collect();
        let found =
            if found.is_empty() { "the end of the input".into() } else { format!("{found:?}") };
        Error::at(self.line_number.max(1), expected, found)
    }

    fn value_at_depth(&mut self, what: &str, depth: usize) -> Result<Value> {
        let first = self.ahead()?.chars().next();
        let (line, offset) = (self.line_number, self.offset());
        let kind = match first {
            Some('[') => ValueKind::List(self.items(what, depth)?),
            Some(quote @ ('"' | '\'')) => ValueKind::Text(self.quoted(what, quote)?),
            _ => self.word(what)?,
        };
        Ok(Value { kind, line, offset })
    }

    /// Takes the `[` of a list that lies within `depth` others.
    pub fn open_list(&mut self, what: &str, depth: usize) -> Result<()> {
        if depth == DEEPEST {
            return Err(self.unexpected(format!("{what} to be at most {DEEPEST} lists deep")));
        }
        self.accept("[").map(drop)
    }

    /// Goes on to the next item of the open list. If there is none, it takes the `]`.
    pub fn has_item(&mut self, what: &str, mut is_first: bool) -> Result<bool> {
        while !self.accept("]")? {
            if !std::mem::take(&mut is_first) && !self.accept(",")? {
                return Err(self.unexpected(format!("`,` or `]` in {what}")));
            }
            // A statement writes `_` for the items past the length that a solution returns.
            if !self.accept("_")? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn items(&mut self, what: &str, depth: usize) -> Result<Vec<Value>> {
        self.open_list(what, depth)?;
        let mut items = Vec::new();
        while self.has_item(what, items.is_empty())? {
            items.push(self.value_at_depth(what, depth + 1)?);
        }
        Ok(items)
    }

    fn word(&mut self, what: &str) -> Result<ValueKind> {
        let rest = self.rest_of_line();
        let word = &rest[..rest.len() - rest.trim_start_matches(is_in_word).len()];
        let kind = match word {
            "null" => Some(ValueKind::Null),
            "true" | "True" => Some(ValueKind::Boolean(true)),
            "false" | "False" => Some(ValueKind::Boolean(false)),
            _ if word.contains(['.', 'e', 'E']) => {
                word.parse().ok().filter(|float: &f64| float.is_finite()).map(ValueKind::Float)
            }
            _ => word.parse().ok().map(ValueKind::Integer),
        };
        let length = word.len();
        let kind = kind.ok_or_else(|| self.unexpected(format!("a value for {what}")))?;
        self.column += length;
        Ok(kind)
    }

    fn quoted(&mut self, what: &str, quote: char) -> Result<String> {
        let mut letters = self.line[self.column + 1..].chars();
        let Some(text) = unescaped(&mut letters, quote) else {
            return Err(self.unexpected(format!(
                "a string that ends on its line, with JSON's escapes, in {what}"
            )));
        };
        self.column = self.line.len() - letters.as_str().len();
        Ok(text)
    }
}

/// The next line or, if that is long, as much of it as ends in a comma outside any string.
fn next_piece(stream: &mut impl BufRead) -> std::io::Result<Vec<u8>> {
    let (mut piece, mut quote, mut is_escaped) = (Vec::new(), None, false);
    loop {
        let available = stream.fill_buf()?;
        let last = available.iter().enumerate().position(|(index, &byte)| {
            match (std::mem::take(&mut is_escaped), quote, byte) {
                (_, _, b'\n') => return true,
                (_, None, b',') => return piece.len() + index >= PIECE_BYTES,
                (_, None, b'"' | b'\'') => quote = Some(byte),
                (false, Some(_), b'\\') => is_escaped = true,
                (false, Some(opening), _) if byte == opening => quote = None,
                _ => {}
            }
            false
        });
        let count = last.map_or(available.len(), |last| last + 1);
        piece.extend_from_slice(&available[..count]);
        stream.consume(count);
        if last.is_some() || count == 0 {
            return Ok(piece);
        }
    }
}

/// Takes a string's letters and its closing `quote`.
fn unescaped(letters: &mut std::str::Chars, quote: char) -> Option<String> {
    // JSON escapes some characters as two halves, so they are gathered as UTF-16.
    let mut units = Vec::new();
    loop {
        let letter = match letters.next()? {
            letter if letter == quote => return String::from_utf16(&units).ok(),
            '\u{a0}' => ' ',
            '\\' => match letters.next()? {
                'n' => '\n',
                't' => '\t',
                'r' => '\r',
                'b' => '\u{8}',
                'f' => '\u{c}',
                'u' => {
                    units.push(u16::from_str_radix(&letters.take(4).collect::<String>(), 16).ok()?);
                    continue;
                }
                letter @ ('"' | '\'' | '\\' | '/') => letter,
                _ => return None,
            },
            letter => letter,
        };
        units.extend_from_slice(letter.encode_utf16(&mut [0; 2]));
    }
}

impl Value {
    /// The error for a value that is a part of `what`, and is not `expected`.
    pub fn mismatch(&self, what: &str, expected: impl std::fmt::Display) -> Error {
        let found = match &self.kind {
            ValueKind::Null => "null".to_string(),
            ValueKind::Boolean(value) => value.to_string(),
            ValueKind::Integer(value) => value.to_string(),
            ValueKind::Float(value) => format!("{value:?}"),
            ValueKind::Text(text) => {
                format!("{:?}", text.chars().take(QUOTED_CHARACTERS).collect::<String>())
            }
            ValueKind::List(items) => format!("a list of length {}", items.len()),
        };
        Error::at(self.line, format!("{expected} for {what}"), found)
    }

    pub fn items(&self, what: &str) -> Result<&[Value]> {
        match &self.kind {
            ValueKind::List(items) => Ok(items),
            _ => Err(self.mismatch(what, "a list")),
        }
    }
}
