//! Cuts a description into tokens.

use crate::description::model::{Mistake, Position};
use std::ops::Range;

/// Each spelling, and the symbol that it stands for. Statements use the typographic ones.
const SYMBOLS: [(&str, &str); 15] = [
    ("..=", "..="),
    ("..", ".."),
    ("<=", "<="),
    (">=", ">="),
    ("==", "=="),
    ("!=", "!="),
    ("&&", "&&"),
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

pub struct Lexeme<'a> {
    pub token: LexemeKind<'a>,
    pub position: Position,
    pub bytes: Range<usize>,
}

/// The last is always [`LexemeKind::End`].
pub fn lexemes(text: &str) -> Result<Vec<Lexeme<'_>>, Mistake> {
    let (mut lexemes, mut brackets) = (Vec::new(), Vec::new());
    let (mut start, mut position) = (0, Position { line: 1, column: 1 });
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
        lexemes.extend(token.map(|token| Lexeme {
            token,
            position,
            bytes: bytes.clone(),
        }));
        position = match &text[bytes] {
            "\n" => Position {
                line: position.line + 1,
                column: 1,
            },
            taken => Position {
                column: position.column + taken.chars().count(),
                ..position
            },
        };
        start += length;
    }
    lexemes.push(Lexeme {
        token: LexemeKind::End,
        position,
        bytes: start..start,
    });
    Ok(lexemes)
}

/// The token that `rest` starts with, unless that is a space or a comment, and its length.
fn next(rest: &str) -> Result<(Option<LexemeKind<'_>>, usize), String> {
    let first = rest.chars().next().expect("there is more");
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

fn quoted(rest: &str, quote: char) -> Result<(LexemeKind<'_>, usize), String> {
    let (mut text, mut letters) = (String::new(), rest[1..].chars());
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

fn number(rest: &str) -> Result<(LexemeKind<'_>, usize), String> {
    let mut length = 0;
    let mut digits_after = |marks: &[&str]| {
        let after = marks.iter().find_map(|mark| {
            rest[length..]
                .strip_prefix(mark)
                .filter(|digits| digits.starts_with(|letter: char| letter.is_ascii_digit()))
        })?;
        let start = length;
        length = rest.len()
            - after
                .trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '_')
                .len();
        Some(rest[start..length].replace(['_', '.', 'e', 'E'], ""))
    };
    let whole = digits_after(&[""]).unwrap_or_default();
    let fraction = digits_after(&["."]).unwrap_or_default();
    let exponent = digits_after(&["e", "E", "e+", "E+", "e-", "E-"]);
    if whole.len() > 1 && whole.starts_with('0') {
        return Err(
            "a number has no leading zero, and no comma: write `200000` or `200_000`".into(),
        );
    }
    let value = || {
        let mut units: i128 = format!("{whole}{fraction}").parse().ok()?;
        let shift: i32 = exponent.as_deref().unwrap_or("0").parse().ok()?;
        let decimals = fraction.len() as i64 - i64::from(shift);
        if decimals < 0 {
            units = units
                .checked_mul(10_i128.checked_pow(decimals.unsigned_abs().try_into().ok()?)?)?;
        }
        (decimals <= MOST_DECIMALS.into()).then_some(LexemeKind::Number {
            units,
            decimals: decimals.max(0) as u32,
        })
    };
    Ok((value().ok_or("this number has too many digits")?, length))
}
