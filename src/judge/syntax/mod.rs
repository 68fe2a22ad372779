//! Reading and editing Rust source, for the bundler and for whatever else must look into it.
//!
//! A [`Text`](text::Text) is source with [`Mark`](text::Mark)s, such as the file and line that each
//! part came from. [`Tokens`](tokens::Tokens) is a flat list of its tokens, each with its span. To
//! change code, look through the tokens, collect [`Edit`](text::Edit)s, and apply them all at once:
//!
//! ```text
//! let text = Text::from("fn old() {} // kept");
//! let tokens = Tokens::of(&text)?;                           fn  old  (  )  {  }
//! let edit = Edit::replace(tokens[1].span.clone(), "new");
//! text.edited(vec![edit])                                    fn new() {} // kept
//! ```
//!
//! An *index* counts tokens, and an *offset* counts bytes. `lexer` finds the tokens, `scopes` finds
//! the item or the group around one, and `expand` expands a call of a `macro_rules!` macro.

pub mod expand;
mod lexer;
mod nesting;
mod scopes;
pub mod text;
pub mod tokens;

use anyhow::{Context, Result};
use proc_macro2::TokenStream;
use syn::buffer::Cursor;
use syn::parse::{ParseStream, Parser};
use text::Span;

/// The bytes that a node of the syntax tree covers.
pub fn span_of(node: &impl syn::spanned::Spanned) -> Span {
    node.span().byte_range()
}

pub fn has_attribute(attributes: &[syn::Attribute], name: &str) -> bool {
    attributes
        .iter()
        .any(|attribute| attribute.path().is_ident(name))
}

/// An identifier without its `r#`.
pub fn name_of(identifier: &syn::Ident) -> String {
    syn::ext::IdentExt::unraw(identifier).to_string()
}

/// A name as it must be written, with `r#` if it is a keyword in any edition.
pub fn spelled(name: &str) -> String {
    let is_plain = name == "_" || (name != "gen" && syn::parse_str::<syn::Ident>(name).is_ok());
    if is_plain {
        name.into()
    } else {
        format!("r#{name}")
    }
}

/// Parses a list of items, and gives each with its own tokens.
pub fn split_items(stream: TokenStream) -> syn::Result<Vec<(syn::Item, TokenStream)>> {
    let parser = |input: ParseStream| {
        let mut items = Vec::new();
        while !input.is_empty() {
            let start = input.cursor();
            items.push((input.parse()?, tokens_since(start, input)));
        }
        Ok(items)
    };
    parser.parse2(stream)
}

/// The tokens that `input` has gone past since it stood at `start`.
fn tokens_since(mut start: Cursor, input: ParseStream) -> TokenStream {
    let mut taken = TokenStream::new();
    while start < input.cursor()
        && let Some((tree, rest)) = start.token_tree()
    {
        taken.extend([tree]);
        start = rest;
    }
    taken
}

/// Runs `work` on a thread whose stack has room for any code that `nesting` allows. `syn` recurses
/// once for each level of nesting, and once for each term of a long sum.
pub fn on_deep_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .stack_size(512 << 20)
            .spawn_scoped(scope, work);
        let outcome = thread.context("cannot start the parser's thread")?.join();
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
