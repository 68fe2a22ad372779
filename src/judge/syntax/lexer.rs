//! Finds where tokens start and end. The bundler reads each crate several times, and `proc_macro2`
//! is slow to give offsets. It still checks the literals, when a file is parsed.

use super::text::Span;

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Word,
    /// A literal, a bracket or an operator.
    Other,
    /// Spaces, or any kind of comment.
    Blank,
}

/// The pairs of marks that count as one token.
const PAIRS: [&str; 4] = ["::", "..", "->", "=>"];

/// Each token of `text`, in order.
pub fn lex(text: &str) -> impl Iterator<Item = (Class, Span)> {
    let mut offset = 0;
    let pieces = std::iter::from_fn(move || {
        let (class, length) = first_piece(&text[offset..])?;
        offset += length;
        Some((class, offset - length..offset))
    });
    pieces.filter(|(class, _)| *class != Class::Blank)
}

/// The class and the length of what `text` starts with. What is left open runs to the end.
fn first_piece(text: &str) -> Option<(Class, usize)> {
    let first = text.chars().next()?;
    let is_blank =
        |letter: char| letter.is_whitespace() || matches!(letter, '\u{200e}' | '\u{200f}');
    let is_in_word = |letter: char| {
        letter == '_' || letter.is_alphanumeric() || !letter.is_ascii() && !is_blank(letter)
    };
    let run = |start: usize, stays: &dyn Fn(char) -> bool| {
        text[start..]
            .find(|letter| !stays(letter))
            .map_or(text.len(), |length| start + length)
    };
    Some(match text.as_bytes() {
        _ if is_blank(first) => (Class::Blank, run(0, &is_blank)),
        [b'/', b'/', ..] => (Class::Blank, run(0, &|letter| letter != '\n')),
        [b'/', b'*', ..] => (Class::Blank, block_comment(text.as_bytes())),
        [b'"', ..] | [b'\'', b'\\', ..] => (Class::Other, quoted(text, 0)),
        // `'a'` is a character, and `'a` is the mark and the word of a lifetime.
        [b'\'', ..] if text.chars().nth(2) == Some('\'') => (Class::Other, quoted(text, 0)),
        [b'b' | b'c', b'"', ..] | [b'b', b'\'', ..] => (Class::Other, quoted(text, 1)),
        _ if is_in_word(first) => {
            let end = run(0, &is_in_word);
            let hashes_end = run(end, &|letter| letter == '#');
            match (&text[..end], text[hashes_end..].starts_with('"')) {
                ("r" | "br" | "cr", true) => {
                    let closer = format!("\"{}", &text[end..hashes_end]);
                    let length = text[hashes_end + 1..].find(&closer);
                    (
                        Class::Other,
                        length.map_or(text.len(), |inner_length| {
                            hashes_end + 1 + inner_length + closer.len()
                        }),
                    )
                }
                ("r", false) if hashes_end == 2 => (Class::Word, run(2, &is_in_word)),
                _ => (
                    if first.is_ascii_digit() {
                        Class::Other
                    } else {
                        Class::Word
                    },
                    end,
                ),
            }
        }
        _ => (
            Class::Other,
            if PAIRS.iter().any(|pair| text.starts_with(pair)) {
                2
            } else {
                1
            },
        ),
    })
}

/// The end of the literal whose opening quote is at `start`.
fn quoted(text: &str, start: usize) -> usize {
    let (bytes, mut index) = (text.as_bytes(), start + 1);
    while index < bytes.len() && bytes[index] != bytes[start] {
        index += if bytes[index] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(index + 1)
}

/// Block comments nest.
fn block_comment(bytes: &[u8]) -> usize {
    let (mut depth, mut index) = (1, 2);
    while depth > 0 && index < bytes.len() {
        (depth, index) = match bytes[index..] {
            [b'/', b'*', ..] => (depth + 1, index + 2),
            [b'*', b'/', ..] => (depth - 1, index + 2),
            _ => (depth, index + 1),
        };
    }
    index
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_and_comments_hide_what_is_inside_them() {
        let tokens = [
            "r#type",
            "'",
            "a",
            "'\"'",
            "'\\''",
            "b'}'",
            "'蛇'",
            "\"\\\"//\"",
            "r##\"\"# /*\"##",
            "br\"\\\"",
            "0x1f_u8",
            "..",
            "wąż",
            "::",
            "=>",
            "r",
        ];
        let text = tokens.join(" /* \" /* ' */ */ // \"\n");
        assert_eq!(
            lex(&text).map(|(_, span)| &text[span]).collect::<Vec<_>>(),
            tokens
        );
    }
}
