//! A text as a flat list of tokens. Unlike a syntax tree, this also shows the inside of macros.

use super::text::{Span, Text};
use anyhow::Result;
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use std::ops::Range;

/// rustc itself overflows its stack not far beyond this.
const DEEPEST_NESTING: usize = 1000;
/// Each operator of a chain such as `a + b + c` is one more level of the syntax tree.
const LONGEST_CHAIN: usize = 50_000;

/// The keywords that can stand before `!(` or before a path that starts with `::`.
const KEYWORDS: [&str; 22] = [
    "as", "break", "const", "dyn", "else", "extern", "for", "if", "impl", "in", "let", "match",
    "move", "mut", "pub", "ref", "return", "static", "unsafe", "use", "where", "while",
];

pub struct Token {
    /// A word has no `r#`. `::`, `..`, `->` and `=>` are single tokens, and so is each bracket.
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

/// Documentation comments are not among them.
pub struct Tokens(Vec<Token>);

/// A group that is being read.
struct Level {
    trees: proc_macro2::token_stream::IntoIter,
    /// The index of its opening bracket, and its closing one.
    brackets: Option<(usize, Token)>,
    within: Within,
}

impl std::ops::Deref for Tokens {
    type Target = [Token];

    fn deref(&self) -> &[Token] {
        &self.0
    }
}

impl Tokens {
    pub fn of(text: &Text) -> Result<Self> {
        Ok(Self::with_stream(text)?.0)
    }

    /// The tokens with the syntax tree. This needs a deep stack.
    pub fn with_tree(text: &Text) -> Result<(Self, syn::File)> {
        let (tokens, stream) = Self::with_stream(text)?;
        let tree = syn::parse2(stream);
        Ok((tokens, tree.map_err(|error| text.error(error.span().byte_range().start, error))?))
    }

    fn with_stream(text: &Text) -> Result<(Self, TokenStream)> {
        let stream = text.parse::<TokenStream>().map_err(|error| {
            text.error(error.span().byte_range().start, "a bracket or a literal is malformed")
        })?;
        let mut tokens = Self(Vec::new());
        tokens.flatten(stream.clone(), text);
        match tokens.too_deep() {
            Some(offset) => Err(text.error(offset, "cannot bundle code that is nested so deeply")),
            None => Ok((tokens, stream)),
        }
    }

    fn flatten(&mut self, stream: TokenStream, source: &str) {
        let mut levels =
            vec![Level { trees: stream.into_iter(), brackets: None, within: Within::default() }];
        let mut joins = false;
        while let Some(level) = levels.last_mut() {
            let index = self.len();
            let Some(tree) = level.trees.next() else {
                if let Some((opening, closing)) = levels.pop().and_then(|level| level.brackets) {
                    self.0[opening].partner = index;
                    self.0.push(closing);
                }
                joins = false;
                continue;
            };
            let span = tree.span().byte_range();
            if matches!(source.as_bytes()[span.start..], [b'/', b'/' | b'*', ..]) {
                continue;
            }
            let within = level.within;
            let token = |text, span| Token { text, is_word: false, span, partner: index, within };
            match &tree {
                TokenTree::Group(group) => {
                    let [open, close] = match group.delimiter() {
                        Delimiter::Brace => ["{", "}"],
                        Delimiter::Bracket => ["[", "]"],
                        _ => ["(", ")"],
                    };
                    self.0.push(token(open.into(), span.start..span.start + 1));
                    levels.push(Level {
                        trees: group.stream().into_iter(),
                        brackets: Some((index, token(close.into(), span.end - 1..span.end))),
                        within: self.inside(index),
                    });
                }
                TokenTree::Ident(word) => {
                    level.within.import |= word == "use";
                    self.0.push(Token { is_word: true, ..token(super::name_of(word), span) });
                }
                TokenTree::Punct(mark) => {
                    // `use<...>` lists what an `impl Trait` captures, and imports nothing.
                    level.within.import &= !matches!(mark.as_char(), ';' | '<');
                    let pair = (self.before(index, 1), mark.as_char());
                    if joins && matches!(pair, (":", ':') | (".", '.') | ("-" | "=", '>')) {
                        self.0[index - 1].text.push(mark.as_char());
                        self.0[index - 1].span.end = span.end;
                    } else {
                        self.0.push(token(mark.to_string(), span));
                    }
                }
                TokenTree::Literal(literal) => self.0.push(token(literal.to_string(), span)),
            }
            joins = matches!(tree, TokenTree::Punct(mark) if mark.spacing() == Spacing::Joint);
        }
    }

    /// What the tokens after the opening bracket at `index` are inside.
    fn inside(&self, index: usize) -> Within {
        let mut within = self[index].within;
        let before = [4, 3, 2, 1].map(|distance| self.before(index, distance));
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

    /// Where the code first nests deeper than the parser's stack allows.
    fn too_deep(&self) -> Option<usize> {
        let (mut brackets, mut generics, mut operators, mut chain) = (0, 0_usize, 0, 0);
        for (index, token) in self.iter().enumerate() {
            let is_operator = matches!(&*token.text, "-" | "!" | "*" | "&" | "|" | "mut");
            operators = if is_operator { operators + 1 } else { 0 };
            chain += 1;
            match &*token.text {
                "(" | "[" | "{" => brackets += 1,
                ")" | "]" | "}" => brackets -= 1,
                "<" if self.before(index, 1).starts_with(char::is_uppercase) => {
                    generics += usize::from(self.at(index + 1) != "<");
                }
                ">" => generics = generics.saturating_sub(1),
                ";" => (generics, chain) = (0, 0),
                "," | "fn" => chain = 0,
                _ => {}
            }
            if brackets + generics + operators > DEEPEST_NESTING || chain > LONGEST_CHAIN {
                return Some(token.span.start);
            }
        }
        None
    }

    /// The text at `index`, or nothing past the end.
    pub fn at(&self, index: usize) -> &str {
        self.get(index).map_or("", |token| &token.text)
    }

    pub fn before(&self, index: usize, distance: usize) -> &str {
        self.at(index.wrapping_sub(distance))
    }

    pub fn ahead<const COUNT: usize>(&self, index: usize) -> [&str; COUNT] {
        std::array::from_fn(|distance| self.at(index + distance))
    }

    /// From the start of the token `first` to the end of the token `last`.
    pub fn span(&self, first: usize, last: usize) -> Span {
        self[first].span.start..self[last].span.end
    }

    pub fn indices_in(&self, span: &Span) -> Range<usize> {
        let first_from = |offset| self.partition_point(|token| token.span.start < offset);
        first_from(span.start)..first_from(span.end)
    }

    /// `index` and the tokens after it in its own group. A nested group counts as its opening.
    pub fn siblings(&self, index: usize) -> impl Iterator<Item = usize> {
        let stays = |index: usize| (self.get(index)?.partner >= index).then_some(index);
        std::iter::successors(stays(index), move |&index| stays(self[index].partner + 1))
    }

    fn is_name(&self, index: usize) -> bool {
        self[index].is_word && !KEYWORDS.contains(&self.at(index))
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
            self.is_name(earlier) && self.before(earlier, 1) != "'" || closes_generics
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
            && self.enclosing(index).is_some_and(|opening| self.before(opening, 1) == "::")
    }

    /// Whether the word at `index` may call a macro: as `name!(...)`, `#[name]` or a derive.
    pub fn is_invocation(&self, index: usize) -> bool {
        self.is_macro_call(index) || self[index].is_word && self[index].within.attribute
    }
}
