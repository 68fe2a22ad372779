//! Cuts a description into tokens.

use crate::description::model::{Mistake, Position};
use std::ops::Range;

/// Each spelling, and the symbol that it stands for. Statements use the typographic ones.
const SYMBOLS: [(&str, &str); 16] = [
    ("..=", "..="),
    ("..", ".."),
    ("<=", "<="),
    (">=", ">="),
    ("==", "=="),
    ("!=", "!="),
    ("&&", "&&"),
    ("||", "||"),
    ("**", "^"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("×", "*"),
    ("·", "*"),
    ("⋅", "*"),
    ("−", "-"),
];
const SINGLE_SYMBOLS: &str = "()[]{},:;|+-*/%^<>=";
pub const MOST_DECIMALS: u32 = 18;

#[derive(Clone, PartialEq)]
pub enum LexemeKind<'a> {
    Name(&'a str),
    /// `1.50` is 150 units, with two decimals.
    Number {
        units: i128,
        decimals: u32,
    },
    Text(String),
    Symbol(&'a str),
    LineEnd,
    End,
}

/// A token with its place in the text.
pub struct Lexeme<'a> {
    pub token: LexemeKind<'a>,
    pub position: Position,
    pub bytes: Range<usize>,
}

/// Cuts `text` into lexemes. The last is always [`LexemeKind::End`].
pub fn lexemes(text: &str) -> Result<Vec<Lexeme<'_>>, Mistake> {
    let mut lexemes = Vec::new();
    let mut brackets = Vec::new();
    let mut start = 0;
    let mut position = Position { line: 1, column: 1 };
    while start < text.len() {
        let (token, length) =
            next(&text[start..]).map_err(|message| Mistake { position, message })?;
        // Within round and square brackets a line may go on, and `;` comes before a length.
        let has_lines = matches!(brackets.last(), None | Some(&"{"));
        let token = match token {
            Some(LexemeKind::Symbol(";")) if has_lines => Some(LexemeKind::LineEnd),
            Some(LexemeKind::LineEnd) if !has_lines => None,
            token => token,
        };
        match token {
            Some(LexemeKind::Symbol(opening @ ("(" | "[" | "{"))) => brackets.push(opening),
            Some(LexemeKind::Symbol(")" | "]" | "}")) => _ = brackets.pop(),
            _ => {}
        }
        let bytes = start..start + length;
        let taken = &text[bytes.clone()];
        if let Some(token) = token {
            lexemes.push(Lexeme {
                token,
                position,
                bytes,
            });
        }
        if taken == "\n" {
            position.line += 1;
            position.column = 1;
        } else {
            position.column += taken.chars().count();
        }
        start += length;
    }
    lexemes.push(Lexeme {
        token: LexemeKind::End,
        position,
        bytes: start..start,
    });
    Ok(lexemes)
}

/// Returns the token that `rest` starts with, and its length in bytes. A space or a comment has a
/// length but no token.
fn next(rest: &str) -> Result<(Option<LexemeKind<'_>>, usize), String> {
    let first = rest.chars().next().expect("the text has not ended");
    let until = |is_end: fn(char) -> bool| rest.find(is_end).unwrap_or(rest.len());
    if let Some((spelling, symbol)) = SYMBOLS
        .iter()
        .find(|(spelling, _)| rest.starts_with(spelling))
    {
        return Ok((Some(LexemeKind::Symbol(symbol)), spelling.len()));
    }
    let (token, length) = match first {
        '\n' => (LexemeKind::LineEnd, 1),
        _ if first == '#' || rest.starts_with("//") => {
            return Ok((None, until(|letter| letter == '\n')));
        }
        _ if first.is_whitespace() || matches!(first, '\u{feff}' | '\u{200b}') => {
            return Ok((None, first.len_utf8()));
        }
        '"' | '\'' => quoted(rest, first)?,
        '0'..='9' => number(rest)?,
        _ if first.is_alphabetic() || first == '_' => {
            let length = until(|letter| !letter.is_alphanumeric() && letter != '_');
            (LexemeKind::Name(&rest[..length]), length)
        }
        _ if SINGLE_SYMBOLS.contains(first) => (LexemeKind::Symbol(&rest[..1]), 1),
        _ => return Err(format!("{first:?} has no meaning here")),
    };
    Ok((Some(token), length))
}

/// Reads the text in quotes that `rest` starts with. Also returns its length in bytes.
fn quoted(rest: &str, quote: char) -> Result<(LexemeKind<'_>, usize), String> {
    let mut text = String::new();
    let mut letters = rest[1..].chars();
    while let Some(letter) = letters.next().filter(|letter| !letter.is_control()) {
        match letter {
            _ if letter == quote => {
                return Ok((LexemeKind::Text(text), rest.len() - letters.as_str().len()));
            }
            '\\' => {
                let escaped = letters
                    .next()
                    .filter(|letter| matches!(letter, '\\' | '"' | '\''));
                text.push(escaped.ok_or("a `\\` may stand only before a quote or another `\\`")?);
            }
            _ => text.push(letter),
        }
    }
    Err("this text needs a closing quote on its line".into())
}

/// Reads the number that `rest` starts with, such as `200_000` or `1.5e9`. Also returns its length.
fn number(rest: &str) -> Result<(LexemeKind<'_>, usize), String> {
    let mut unread = rest;
    let whole = take_digits(&mut unread, &[""]).unwrap_or_default();
    let fraction = take_digits(&mut unread, &["."]).unwrap_or_default();
    let exponent = if let Some(digits) = take_digits(&mut unread, &["e-", "E-"]) {
        format!("-{digits}")
    } else {
        take_digits(&mut unread, &["e", "E", "e+", "E+"]).unwrap_or("0".into())
    };
    // In `200,000`, the `000` is read as a number of its own.
    if whole.len() > 1 && whole.starts_with('0') {
        return Err(
            "a number cannot have a comma or a leading zero; write `200000` or `200_000`".into(),
        );
    }
    let token =
        number_token(&whole, &fraction, &exponent).ok_or("this number has too many digits")?;
    Ok((token, rest.len() - unread.len()))
}

/// Takes one of the `prefixes` and the digits after it from the start of `text`. Returns the digits
/// without any `_`. If no digit follows a prefix, takes nothing.
fn take_digits(text: &mut &str, prefixes: &[&str]) -> Option<String> {
    for prefix in prefixes {
        if let Some(digits) = text.strip_prefix(prefix)
            && digits.starts_with(|letter: char| letter.is_ascii_digit())
        {
            *text =
                digits.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '_');
            return Some(digits[..digits.len() - text.len()].replace('_', ""));
        }
    }
    None
}

/// Works out a number from its parts. Returns `None` if it is too large or has too many decimals.
fn number_token(whole: &str, fraction: &str, exponent: &str) -> Option<LexemeKind<'static>> {
    let mut units: i128 = format!("{whole}{fraction}").parse().ok()?;
    let exponent: i32 = exponent.parse().ok()?;
    let mut decimals = fraction.len() as i64 - i64::from(exponent);
    if decimals > MOST_DECIMALS.into() {
        return None;
    }
    if decimals < 0 {
        let zeros = u32::try_from(-decimals).ok()?;
        units = units.checked_mul(10_i128.checked_pow(zeros)?)?;
        decimals = 0;
    }
    Some(LexemeKind::Number {
        units,
        decimals: decimals as u32,
    })
}
