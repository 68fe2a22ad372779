//! rustc lets no path name an exported macro that another macro of the same crate defines, and the
//! bundle is all one crate. So a call that defines one is replaced by its expansion.

use super::Part;
use crate::syntax::expand::expand;
use crate::syntax::text::{Edit, Text};
use crate::syntax::tokens::Tokens;
use crate::syntax::{name_of, on_deep_stack, span_of, split_items};
use anyhow::Result;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::visit::Visit;
use syn::{Item, ItemMacro};

/// rustc's own limit.
const DEEPEST_EXPANSION: usize = 128;

/// The `macro_rules!` macros of every crate, and the calls among one crate's items.
#[derive(Default)]
struct Macros {
    definitions: Vec<(String, TokenStream)>,
    calls: Vec<ItemMacro>,
}

impl Visit<'_> for Macros {
    fn visit_item_macro(&mut self, item: &ItemMacro) {
        match &item.ident {
            Some(name) => self.definitions.push((name_of(name), item.mac.tokens.clone())),
            None => self.calls.push(item.clone()),
        }
    }
}

pub fn expand_definers(parts: &mut [Part]) -> Result<()> {
    let hides_export = |part: &Part| {
        let mut exports = part.tokens.iter().filter(|token| token.text == "macro_export");
        exports.any(|token| token.within.macro_rules || token.within.macro_call)
    };
    if !parts.iter().any(hides_export) {
        return Ok(());
    }
    let texts: Vec<_> = parts.iter().map(|part| &part.text).collect();
    let edits = on_deep_stack(|| expansions(&texts))?;
    // The solution's own macros land at the root, where they did before.
    parts.iter_mut().zip(edits).skip(1).try_for_each(|(part, edits)| part.apply(edits))
}

/// The edits for each text.
fn expansions(texts: &[&Text]) -> Result<Vec<Vec<Edit>>> {
    let (mut macros, mut calls) = (Macros::default(), Vec::new());
    for text in texts {
        macros.visit_file(&Tokens::with_tree(text)?.1);
        calls.push(std::mem::take(&mut macros.calls));
    }
    let edits = |calls: &Vec<ItemMacro>| {
        let edit = |call| Some(Edit::replace(span_of(call), macros.exporting(call, 0)?));
        calls.iter().filter_map(edit).collect()
    };
    Ok(calls.iter().map(edits).collect())
}

impl Macros {
    /// The items that `call` makes, as text, if an exported macro is among them.
    fn exporting(&self, call: &ItemMacro, depth: usize) -> Option<String> {
        let name = name_of(&call.mac.path.segments.last()?.ident);
        let mut namesakes = self.definitions.iter().filter(|(known, _)| *known == name);
        let expansion = namesakes.find_map(|(_, rules)| expand(rules, &call.mac.tokens))?;
        let conditions = call.attrs.iter().filter_map(|it| it.meta.require_list().ok());
        let conditions = conditions.filter(|list| list.path.is_ident("cfg"));
        let conditions: String =
            conditions.map(|list| format!("#[cfg({})]\n", list.tokens)).collect();

        let (mut text, mut exports) = (String::new(), false);
        for (item, tokens) in split_items(expansion).ok().filter(|_| depth < DEEPEST_EXPANSION)? {
            let written = format!("{conditions}{}\n", bracketed(tokens));
            match item {
                Item::Macro(mut inner) if inner.ident.is_none() => {
                    inner.attrs.extend(call.attrs.iter().cloned());
                    let expanded = self.exporting(&inner, depth + 1);
                    exports |= expanded.is_some();
                    text += &expanded.unwrap_or(written);
                }
                _ => {
                    exports |= written.contains("macro_export");
                    text += &written;
                }
            }
        }
        exports.then_some(text)
    }
}

/// Text has no invisible brackets, so an expression that was one argument gets real ones.
fn bracketed(stream: TokenStream) -> TokenStream {
    let trees = stream.into_iter().map(|tree| match tree {
        TokenTree::Group(group) => {
            let inside = bracketed(group.stream());
            let needs_brackets = group.delimiter() == Delimiter::None
                && syn::parse2::<syn::Expr>(inside.clone())
                    .is_ok_and(|it| !matches!(it, syn::Expr::Lit(_)))
                && syn::parse2::<syn::Type>(inside.clone()).is_err();
            let delimiter = if needs_brackets { Delimiter::Parenthesis } else { group.delimiter() };
            Group::new(delimiter, inside).into()
        }
        other => other,
    });
    trees.collect()
}
