//! A file as a flat list of tokens. Paths are read from these, not from the syntax tree, because
//! the tree does not look inside macros.

use super::source::Span;
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

#[derive(Clone)]
pub struct Token {
    /// `::`, `..` and `->` are single tokens, and so is each bracket.
    pub text: String,
    pub is_word: bool,
    pub span: Span,
    pub within: Within,
}

/// The groups that a token is inside.
#[derive(Clone, Copy, Default)]
pub struct Within {
    pub macro_call: bool,
    pub macro_rules: bool,
    pub condition: bool,
}

pub fn parse(text: &str) -> syn::Result<(syn::File, Vec<Token>)> {
    let (stream, mut tokens): (TokenStream, _) = (text.parse()?, Vec::new());
    flatten(stream.clone(), Within::default(), &mut tokens);
    Ok((syn::parse2(stream)?, tokens))
}

fn flatten(stream: TokenStream, within: Within, tokens: &mut Vec<Token>) {
    let mut joins = false;
    for tree in stream {
        let span = tree.span().byte_range();
        let token = |text: String, span| Token { text, is_word: false, span, within };
        match &tree {
            TokenTree::Group(group) => {
                let before = |distance| text_at(tokens, tokens.len().wrapping_sub(distance));
                let inner = Within {
                    macro_call: within.macro_call || before(1) == "!",
                    macro_rules: within.macro_rules || before(3) == "macro_rules",
                    condition: within.condition
                        || matches!((before(2), before(1)), (_, "cfg" | "cfg_attr") | ("cfg", "!")),
                };
                let (open, close) = match group.delimiter() {
                    Delimiter::Brace => ("{", "}"),
                    Delimiter::Bracket => ("[", "]"),
                    _ => ("(", ")"),
                };
                tokens.push(token(open.into(), group.span_open().byte_range()));
                flatten(group.stream(), inner, tokens);
                tokens.push(token(close.into(), group.span_close().byte_range()));
            }
            TokenTree::Ident(word) => {
                let text = word.to_string().trim_start_matches("r#").to_string();
                tokens.push(Token { is_word: true, ..token(text, span) });
            }
            TokenTree::Punct(mark) => match tokens.last_mut().filter(|_| joins) {
                Some(last)
                    if matches!(
                        (&*last.text, mark.as_char()),
                        (":", ':') | (".", '.') | ("-", '>')
                    ) =>
                {
                    last.text.push(mark.as_char());
                    last.span.end = span.end;
                }
                _ => tokens.push(token(mark.to_string(), span)),
            },
            TokenTree::Literal(literal) => tokens.push(token(literal.to_string(), span)),
        }
        joins = matches!(tree, TokenTree::Punct(mark) if mark.spacing() == Spacing::Joint);
    }
}

/// The text at `index`, or nothing past either end.
pub fn text_at(tokens: &[Token], index: usize) -> &str {
    tokens.get(index).map_or("", |token| &token.text)
}

/// The tokens inside the braces that open at the start of `tokens`.
pub fn braced(tokens: &[Token]) -> &[Token] {
    let mut depth = 0;
    let closes = |token: &Token| {
        depth += i32::from(token.text == "{") - i32::from(token.text == "}");
        depth == 0
    };
    &tokens[..tokens.iter().position(closes).unwrap_or(0)]
}

/// The names that follow `fn`, `struct` and the like; `$` for one that a macro fills in.
pub fn declared_names(tokens: &[Token]) -> impl Iterator<Item = &str> {
    let declares = |word: &str| {
        matches!(word, "fn" | "const" | "static" | "struct" | "enum" | "trait" | "type")
    };
    let is_name = move |&index: &usize| {
        let [before, keyword] = [2, 1].map(|back| text_at(tokens, index.wrapping_sub(back)));
        let is_parameter = keyword == "const" && before == "<";
        declares(keyword) && !declares(text_at(tokens, index)) && !is_parameter
    };
    (0..tokens.len()).filter(is_name).map(|index| text_at(tokens, index))
}

/// Every word that may name a method or an associated item.
pub fn called_names(tokens: &[Token]) -> impl Iterator<Item = &str> {
    tokens.iter().enumerate().filter_map(|(index, token)| {
        match (
            text_at(tokens, index.wrapping_sub(1)),
            token.text.as_str(),
            text_at(tokens, index + 1),
        ) {
            (_, "write" | "writeln", "!") => Some("write_fmt"),
            ("::", word, _) | (".", word, "(" | "::") => Some(word),
            // A macro can make a call of any word that it is given.
            (_, word, _) => (token.is_word && token.within.macro_call).then_some(word),
        }
    })
}
