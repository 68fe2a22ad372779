//! Every path that some tokens name, in a `use` or anywhere else.

use super::source::Span;
use super::tokens::{Token, Within, text_at};

#[derive(Clone)]
pub struct Mention {
    pub segments: Vec<String>,
    /// The first segment, with the `::` before it if there is one.
    pub head: Span,
    /// Whether it starts with `::`.
    pub absolute: bool,
    pub ending: Ending,
    pub is_import: bool,
    /// The name after `as`, in an import.
    pub alias: Option<String>,
    pub within: Within,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Name,
    /// `path!`
    Macro,
    /// `path::*`
    Glob,
    /// `path::$name`, in a macro.
    Unknown,
}

impl Mention {
    pub fn bare(name: &str, span: Span, within: Within) -> Self {
        let segments = vec![name.to_string()];
        Self {
            segments,
            head: span,
            absolute: false,
            ending: Ending::Name,
            is_import: false,
            alias: None,
            within,
        }
    }

    pub fn first(&self) -> &str {
        &self.segments[0]
    }

    pub fn last(&self) -> &str {
        self.segments.last().expect("a path has a segment")
    }

    /// The name that an import brings into scope.
    pub fn binding(&self) -> Option<&str> {
        (self.is_import && self.ending == Ending::Name)
            .then(|| self.alias.as_deref().unwrap_or(self.last()))
    }

    /// Whether the first segment must be a module, a crate or a type, and so not a variable.
    pub fn is_qualified(&self) -> bool {
        self.is_import
            || self.segments.len() > 1
            || matches!(self.ending, Ending::Glob | Ending::Unknown)
    }
}

pub fn mentions(tokens: &[Token]) -> Vec<Mention> {
    let (mut found, mut index, mut in_use) = (Vec::new(), 0, false);
    while let Some(token) = tokens.get(index) {
        index += 1;
        match token.text.as_str() {
            "use" => in_use = text_at(tokens, index) != "<",
            ";" => in_use = false,
            // Keywords that can stand before a path that starts with `::`.
            "as" | "in" | "for" | "impl" | "dyn" | "mut" | "const" | "return" | "break" | "if"
            | "else" | "match" | "while" | "let" | "where" => {}
            text if text.ends_with('"') => found.extend(format_arguments(token)),
            text if token.is_word => {
                let before = |distance| text_at(tokens, (index - 1).wrapping_sub(distance));
                let mut mention = Mention {
                    is_import: in_use,
                    ..Mention::bare(text, token.span.clone(), token.within)
                };
                let starts_path = match before(1) {
                    "." | "mod" | "'" => false,
                    "$" => text == "crate",
                    // After `<T>` or `$type`, it is the rest of a path.
                    "::" => {
                        before(3) != "$"
                            && !(before(2) == ">"
                                && tokens[index - 3].span.end == tokens[index - 2].span.start)
                    }
                    _ => true,
                };
                if before(1) == "::" {
                    (mention.absolute, mention.head.start) = (true, tokens[index - 2].span.start);
                }
                if starts_path {
                    index = read_rest(tokens, index, mention, &mut found);
                }
            }
            _ => {}
        }
    }
    found
}

/// Reads on from a segment, adds each path that grows from `mention`, and returns where it ends.
fn read_rest(
    tokens: &[Token],
    mut index: usize,
    mut mention: Mention,
    found: &mut Vec<Mention>,
) -> usize {
    let is_word = |index: usize| tokens.get(index).is_some_and(|token| token.is_word);
    while text_at(tokens, index) == "::" && is_word(index + 1) {
        mention.segments.push(tokens[index + 1].text.clone());
        index += 2;
    }
    match (text_at(tokens, index), text_at(tokens, index + 1)) {
        ("::", "{") => return read_group(tokens, index + 2, &mention, found),
        ("::", "*") => mention.ending = Ending::Glob,
        ("::", "$") => mention.ending = Ending::Unknown,
        ("!", "(" | "[" | "{") => mention.ending = Ending::Macro,
        ("as", alias) if mention.is_import && is_word(index + 1) => {
            mention.alias = Some(alias.to_string());
            index += 2;
        }
        _ => {}
    }
    index += if mention.ending == Ending::Glob { 2 } else { 0 };
    found.push(mention);
    index
}

/// Reads the inside of `prefix::{...}`.
fn read_group(
    tokens: &[Token],
    mut index: usize,
    prefix: &Mention,
    found: &mut Vec<Mention>,
) -> usize {
    let mut empty = true;
    while let Some(token) = tokens.get(index).filter(|token| token.text != "}") {
        let mut mention = prefix.clone();
        index += 1;
        empty = false;
        match token.text.as_str() {
            "{" => index = read_group(tokens, index, prefix, found),
            "*" => found.push(Mention { ending: Ending::Glob, ..mention }),
            "$" => found.push(Mention { ending: Ending::Unknown, ..mention }),
            name if token.is_word => {
                mention.segments.extend((name != "self").then(|| name.to_string()));
                index = read_rest(tokens, index, mention, found);
            }
            _ => {}
        }
    }
    // `prefix::{}` imports nothing, but its prefix must still exist.
    found.extend(empty.then(|| Mention { alias: Some("_".into()), ..prefix.clone() }));
    index + 1
}

/// The names that a format string captures, as `"{LIMIT:WIDTH$}"` does.
fn format_arguments(literal: &Token) -> impl Iterator<Item = Mention> {
    let holes = literal.text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let names = holes
        .flat_map(|hole| hole.split(|letter: char| letter != '_' && !letter.is_alphanumeric()));
    let names = names.filter(|name| literal.within.macro_call && !name.is_empty());
    names.map(|name| Mention::bare(name, literal.span.clone(), Within::default()))
}
