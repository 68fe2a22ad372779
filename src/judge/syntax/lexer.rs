//! Finds where tokens start and end. The bundler reads each crate several times, and `proc_macro2`
//! is slow to give offsets. Literals are not checked here, but when a file is parsed.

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

/// The class and the length of the token or the blank that `text` starts with. An unclosed literal
/// or comment runs to the end.
fn first_piece(text: &str) -> Option<(Class, usize)> {
    let first = text.chars().next()?;
    Some(match text.as_bytes() {
        _ if is_blank(first) => (Class::Blank, end_of_run(text, 0, is_blank)),
        [b'/', b'/', ..] => (Class::Blank, end_of_run(text, 0, |letter| letter != '\n')),
        [b'/', b'*', ..] => (Class::Blank, block_comment(text.as_bytes())),
        [b'"', ..] | [b'\'', b'\\', ..] => (Class::Other, quoted(text, 0)),
        // `'a'` is a character, and `'a` is the mark and the word of a lifetime.
        [b'\'', ..] if text.chars().nth(2) == Some('\'') => (Class::Other, quoted(text, 0)),
        [b'b' | b'c', b'"', ..] | [b'b', b'\'', ..] => (Class::Other, quoted(text, 1)),
        _ if first.is_ascii_digit() => (Class::Other, end_of_run(text, 0, is_in_word)),
        _ if is_in_word(first) => word_or_raw_string(text),
        _ if PAIRS.iter().any(|pair| text.starts_with(pair)) => (Class::Other, 2),
        _ => (Class::Other, 1),
    })
}

/// The class and the length of the `name`, `r#name` or `r#"string"#` that `text` starts with.
fn word_or_raw_string(text: &str) -> (Class, usize) {
    let word_end = end_of_run(text, 0, is_in_word);
    let hashes_end = end_of_run(text, word_end, |letter| letter == '#');
    let word = &text[..word_end];
    let hashes = &text[word_end..hashes_end];
    if matches!(word, "r" | "br" | "cr") && text[hashes_end..].starts_with('"') {
        let inside = hashes_end + 1;
        let closer = format!("\"{hashes}");
        let end = match text[inside..].find(&closer) {
            Some(length) => inside + length + closer.len(),
            None => text.len(),
        };
        (Class::Other, end)
    } else if word == "r" && hashes == "#" {
        (Class::Word, end_of_run(text, hashes_end, is_in_word))
    } else {
        (Class::Word, word_end)
    }
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200e}' | '\u{200f}')
}

fn is_in_word(letter: char) -> bool {
    letter == '_' || letter.is_alphanumeric() || (!letter.is_ascii() && !is_blank(letter))
}

/// The offset of the first letter from `start` on that is not part of the run.
fn end_of_run(text: &str, start: usize, is_in_run: impl Fn(char) -> bool) -> usize {
    match text[start..].find(|letter| !is_in_run(letter)) {
        Some(length) => start + length,
        None => text.len(),
    }
}

/// The end of the literal whose opening quote is at `start`.
fn quoted(text: &str, start: usize) -> usize {
    let bytes = text.as_bytes();
    let mut index = start + 1;
    while index < bytes.len() && bytes[index] != bytes[start] {
        index += if bytes[index] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(index + 1)
}

/// The length of the block comment that `bytes` starts with. Block comments nest.
fn block_comment(bytes: &[u8]) -> usize {
    let mut depth = 1;
    let mut index = 2;
    while depth > 0 && index < bytes.len() {
        match bytes[index..] {
            [b'/', b'*', ..] => {
                depth += 1;
                index += 2;
            }
            [b'*', b'/', ..] => {
                depth -= 1;
                index += 2;
            }
            _ => index += 1,
        }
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
