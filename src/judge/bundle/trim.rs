//! Drops the library's uncalled methods from a finished bundle. A type as large as the scanner
//! would otherwise come whole.

use super::source::{Source, Span, span_of};
use super::tighten::tighten;
use super::tokens::{called_names, parse};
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
            && item
                .attrs
                .iter()
                .all(|it| ["inline", "cold", "cfg"].iter().any(|name| it.path().is_ident(name)));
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
        let called: HashSet<_> = live.iter().flat_map(|tokens| called_names(tokens)).collect();
        let words: HashSet<_> =
            live.iter().copied().flatten().map(|token| token.text.as_str()).collect();
        let before = unused.len();
        unused.retain(|it| !if it.is_method { &called } else { &words }.contains(&*it.name));
        if unused.len() == before {
            break;
        }
    }
    let source = Source { path: Default::default(), text };
    let deletions = unused.iter().map(|function| source.deletion(&function.span));
    let edits = deletions.chain(tighten(&source, &tokens, library_start)).collect();
    Ok(source.edited(&(0..source.text.len()), edits))
}
