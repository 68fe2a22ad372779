//! Makes the library's part of a finished bundle smaller. Its uncalled methods go, as a type like
//! the scanner would otherwise come whole, and it is indented with tabs.

use super::source::{Edit, Source, Span, span_of};
use super::tokens::{Token, called_names, parse};
use anyhow::{Context, Result};
use std::collections::HashSet;
use syn::ext::IdentExt;
use syn::visit::Visit;
use syn::{ImplItem, ItemFn, ItemImpl, Visibility};

/// A function that nothing can call without naming it.
struct Function {
    name: String,
    is_method: bool,
    span: Span,
}

#[derive(Default)]
struct Functions(Vec<Function>);

impl Visit<'_> for Functions {
    fn visit_item_fn(&mut self, item: &ItemFn) {
        let is_plain = item.sig.abi.is_none()
            && item.attrs.iter().all(|it| {
                ["inline", "cold", "cfg"]
                    .iter()
                    .any(|name| it.path().is_ident(name))
            });
        if is_plain && matches!(item.vis, Visibility::Inherited) {
            self.0.push(Function {
                name: item.sig.ident.unraw().to_string(),
                is_method: false,
                span: span_of(item),
            });
        }
    }

    fn visit_item_impl(&mut self, block: &ItemImpl) {
        for item in block.items.iter().filter(|_| block.trait_.is_none()) {
            if let ImplItem::Fn(item) = item {
                self.0.push(Function {
                    name: item.sig.ident.unraw().to_string(),
                    is_method: true,
                    span: span_of(item),
                });
            }
        }
    }
}

/// The library is the part of `text` from `library_start` on.
pub fn trim(text: String, library_start: usize) -> Result<String> {
    let (syntax, tokens) = parse(&text).context("the bundled text does not parse")?;
    let mut functions = Functions::default();
    functions.visit_file(&syntax);

    let mut unused = functions.0;
    unused.retain(|function| function.span.start >= library_start);
    loop {
        let live: Vec<_> = tokens
            .split(|token| unused.iter().any(|it| it.span.contains(&token.span.start)))
            .collect();
        let called: HashSet<_> = live
            .iter()
            .flat_map(|tokens| called_names(tokens))
            .collect();
        let words: HashSet<_> = live
            .iter()
            .copied()
            .flatten()
            .map(|token| token.text.as_str())
            .collect();
        let before = unused.len();
        unused.retain(|it| !if it.is_method { &called } else { &words }.contains(&*it.name));
        if unused.len() == before {
            let source = Source {
                path: Default::default(),
                text,
            };
            let deletions = unused
                .iter()
                .map(|function| source.deletion(&function.span));
            let library = &tokens[tokens.partition_point(|it| it.span.start < library_start)..];
            let edits = deletions.chain(tabs(&source.text, library)).collect();
            return Ok(source.edited(&(0..source.text.len()), edits));
        }
    }
}

/// Only the gaps between tokens change, so a literal of several lines stays as it is.
fn tabs(text: &str, tokens: &[Token]) -> impl Iterator<Item = Edit> {
    let gaps = tokens
        .windows(2)
        .map(|pair| pair[0].span.end..pair[1].span.start);
    gaps.filter(|gap| !gap.is_empty()).flat_map(move |gap| {
        text[gap.clone()]
            .match_indices("\n    ")
            .map(move |(newline, _)| {
                let start = gap.start + newline + 1;
                let depth = text[start..]
                    .bytes()
                    .take_while(|&byte| byte == b' ')
                    .count()
                    / 4;
                Edit {
                    span: start..start + 4 * depth,
                    text: "\t".repeat(depth),
                }
            })
    })
}
