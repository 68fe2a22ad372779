//! A text as a flat list of tokens. Unlike a syntax tree, this also shows the inside of macros.

use super::lexer::{Class, lex};
use super::nesting::NestingDepth;
use super::text::{Span, Text};
use anyhow::Result;
use std::ops::Range;

/// The keywords that can stand before `!(` or before a path that starts with `::`.
const KEYWORDS: [&str; 22] = [
    "as", "break", "const", "dyn", "else", "extern", "for", "if", "impl", "in", "let", "match",
    "move", "mut", "pub", "ref", "return", "static", "unsafe", "use", "where", "while",
];

pub struct Token {
    /// The token's text. A word has no `r#`. `::`, `..`, `->` and `=>` are single tokens, and so is
    /// each bracket. A macro's variable repeats the `$` before it, so that `$mod` is never taken
    /// for a keyword.
    pub text: String,
    pub is_word: bool,
    pub span: Span,
    /// The index of the matching bracket, or of this token if it is no bracket.
    pub partner: usize,
    pub within: Within,
}

/// What a token is inside.
#[derive(Clone, Copy, Default)]
pub struct Within {
    pub macro_call: bool,
    pub macro_rules: bool,
    pub exported_macro: bool,
    pub attribute: bool,
    pub import: bool,
}

/// The tokens of a text, without its comments and its documentation.
pub struct Tokens(Vec<Token>);

impl std::ops::Deref for Tokens {
    type Target = [Token];

    fn deref(&self) -> &[Token] {
        &self.0
    }
}

/// Parses `source`, which has the same offsets as `text`. Errors name their place in `text`.
fn parse(text: &Text, source: &str) -> Result<syn::File> {
    syn::parse_str(source).map_err(|error| text.error(error.span().byte_range().start, error))
}

fn opening_bracket_for(closing: &str) -> Option<&'static str> {
    match closing {
        ")" => Some("("),
        "]" => Some("["),
        "}" => Some("{"),
        _ => None,
    }
}

impl Tokens {
    /// Splits `text` into tokens. Fails if its brackets do not match, or if it nests too deeply.
    pub fn of(text: &Text) -> Result<Self> {
        let mut tokens = Self(Vec::new());
        let mut within = Within::default();
        let mut openings: Vec<usize> = Vec::new();
        for (class, span) in lex(text) {
            let index = tokens.len();
            let written = &text[span.clone()];
            let mut partner = index;
            if let Some(bracket) = opening_bracket_for(written) {
                partner = match openings.pop() {
                    Some(opening) if tokens.at(opening) == bracket => opening,
                    _ => {
                        let message = format!("this `{written}` has no matching `{bracket}`");
                        return Err(text.error(span.start, message));
                    }
                };
                tokens.0[partner].partner = index;
                within = tokens[partner].within;
            }
            let is_word = class == Class::Word;
            let name = match written.strip_prefix("r#") {
                Some(name) if is_word => name,
                _ => written,
            };
            let is_variable = is_word && name != "crate" && tokens.before(index, 1) == "$";
            let text = if is_variable {
                format!("${name}")
            } else {
                name.into()
            };
            tokens.0.push(Token {
                text,
                is_word,
                span,
                partner,
                within,
            });
            match written {
                "(" | "[" | "{" => {
                    openings.push(index);
                    within = tokens.inside(index);
                }
                "use" if !is_variable => within.import = true,
                // `use<...>` lists what an `impl Trait` captures, and imports nothing.
                ";" | "<" => within.import = false,
                _ => {}
            }
        }
        if let Some(&opening) = openings.last() {
            return Err(text.error(tokens[opening].span.start, "this bracket is never closed"));
        }
        match tokens.too_deep() {
            Some(offset) => Err(text.error(
                offset,
                "the code is nested so deeply that it cannot be parsed",
            )),
            None => Ok(tokens),
        }
    }

    /// The tokens with the syntax tree. This needs a deep stack.
    pub fn with_tree(text: &Text) -> Result<(Self, syn::File)> {
        Ok((Self::of(text)?, parse(text, text)?))
    }

    /// The tokens with a syntax tree in which most functions are empty. This takes half the time of
    /// `with_tree`. A body stays only if it has an attribute, an impl or a module.
    pub fn with_tree_of_items(text: &Text) -> Result<(Self, syn::File)> {
        let tokens = Self::of(text)?;
        let mut source = text.as_bytes().to_vec();
        for (index, token) in tokens.iter().enumerate() {
            if token.within.macro_rules || token.within.macro_call {
                continue;
            }
            let Some(opening) = tokens.function_body(index) else {
                continue;
            };
            let closing = tokens[opening].partner;
            let must_stay =
                (opening..closing).any(|inner| matches!(tokens.at(inner), "#" | "impl" | "mod"));
            if !must_stay {
                source[tokens[opening].span.end..tokens[closing].span.start].fill(b' ');
            }
        }
        Ok((tokens, parse(text, str::from_utf8(&source)?)?))
    }

    /// What the tokens after the opening bracket at `index` are inside.
    fn inside(&self, index: usize) -> Within {
        let mut within = self[index].within;
        let before = self.preceding(index);
        match before {
            [_, "macro_rules", "!", _] | ["macro_rules", "!", "$", _] => {
                let keyword = index - if before[2] == "$" { 4 } else { 3 };
                within.macro_rules = true;
                within.exported_macro |= self.has_attribute(keyword, "macro_export");
            }
            [.., "#"] | [.., "#", "!"] => within.attribute = true,
            [.., "!"] => within.macro_call |= index >= 2 && self.is_name(index - 2),
            _ => {}
        }
        within
    }

    /// The offset where the code first nests deeper than the parser's stack allows.
    fn too_deep(&self) -> Option<usize> {
        let mut depth = NestingDepth::default();
        for (index, token) in self.iter().enumerate() {
            depth.advance(self.before(index, 1), &token.text, self.at(index + 1));
            if depth.is_too_deep() {
                return Some(token.span.start);
            }
        }
        None
    }

    /// The text of the token at `index`, or an empty string past the end.
    pub fn at(&self, index: usize) -> &str {
        self.get(index).map_or("", |token| &token.text)
    }

    /// The text of the token `distance` places before `index`, or an empty string before the start.
    pub fn before(&self, index: usize, distance: usize) -> &str {
        self.at(index.wrapping_sub(distance))
    }

    /// The texts of the `COUNT` tokens that come just before `index`, in their order.
    pub fn preceding<const COUNT: usize>(&self, index: usize) -> [&str; COUNT] {
        std::array::from_fn(|position| self.before(index, COUNT - position))
    }

    /// The texts of `COUNT` tokens, starting with the one at `index`.
    pub fn ahead<const COUNT: usize>(&self, index: usize) -> [&str; COUNT] {
        std::array::from_fn(|distance| self.at(index + distance))
    }

    /// The bytes from the start of the token `first` to the end of the token `last`.
    pub fn span(&self, first: usize, last: usize) -> Span {
        self[first].span.start..self[last].span.end
    }

    /// The first token that starts at `offset` or after it.
    pub fn index_at(&self, offset: usize) -> usize {
        self.partition_point(|token| token.span.start < offset)
    }

    /// The tokens that start inside `span`.
    pub fn indices_in(&self, span: &Span) -> Range<usize> {
        self.index_at(span.start)..self.index_at(span.end)
    }

    /// `index` and the tokens after it in its own group. A nested group counts as its opening.
    pub fn siblings(&self, index: usize) -> impl Iterator<Item = usize> {
        let stays = |index: usize| (self.get(index)?.partner >= index).then_some(index);
        std::iter::successors(stays(index), move |&index| stays(self[index].partner + 1))
    }

    /// Whether the token at `index` is a word, and none of the `KEYWORDS`.
    fn is_name(&self, index: usize) -> bool {
        let Token {
            text,
            is_word,
            span,
            ..
        } = &self[index];
        let is_raw = span.len() > text.len();
        *is_word && (is_raw || !KEYWORDS.contains(&&**text))
    }

    /// Whether the word at `index` is one of a macro's variables.
    pub fn is_variable(&self, index: usize) -> bool {
        self.get(index)
            .is_some_and(|token| token.is_word && token.text.starts_with('$'))
    }

    /// Whether the word at `index` is the name in a call `name!(...)`.
    pub fn is_macro_call(&self, index: usize) -> bool {
        self.is_name(index) && matches!(self.ahead(index + 1), ["!", "(" | "[" | "{" | "$"])
    }

    /// Whether the word at `index` follows a `::` that starts its path.
    pub fn is_absolute(&self, index: usize) -> bool {
        let continues_path = |earlier: usize| {
            let closes_generics = self.at(earlier) == ">"
                && self[earlier].span.end == self[earlier + 1].span.start
                && !self[index].within.import
                && !matches!(self.at(index), "std" | "core" | "alloc");
            (self.is_name(earlier) && self.before(earlier, 1) != "'") || closes_generics
        };
        self.before(index, 1) == "::" && !(index >= 2 && continues_path(index - 2))
    }

    /// Whether the word at `index` is the first of a path, and so could name a crate.
    pub fn is_path_head(&self, index: usize) -> bool {
        let is_first = match self.before(index, 1) {
            "::" => self.is_absolute(index),
            "." | "$" | "'" => false,
            "as" => !self[index].within.import,
            _ => !self[index].within.import || !self.is_in_import_list(index),
        };
        let is_path = self[index].within.import || self.at(index + 1) == "::";
        self.is_name(index) && is_path && is_first
    }

    /// Whether the token at `index`, in an import, is inside `prefix::{...}`.
    fn is_in_import_list(&self, index: usize) -> bool {
        matches!(self.before(index, 1), "{" | ",")
            && self
                .enclosing(index)
                .is_some_and(|opening| self.before(opening, 1) == "::")
    }

    /// Whether the word at `index` may call a macro: as `name!(...)`, `#[name]` or a derive.
    pub fn is_invocation(&self, index: usize) -> bool {
        self.is_macro_call(index) || (self[index].is_word && self[index].within.attribute)
    }
}
