//! Replaces two kinds of macro call by their expansions.
//!
//! - A call that defines an exported macro. rustc lets no path name such a macro within its own
//!   crate, and the bundle is all one crate.
//! - A call that imports a crate that it is given, as a facade's `pub use $name::{self, *};` does.
//!   The path must be written out, so that it can be rewritten.

use super::Part;
use crate::bundle::load::SOLUTION;
use crate::syntax::expand::expand;
use crate::syntax::text::Edit;
use crate::syntax::tokens::Tokens;
use crate::syntax::{name_of, on_deep_stack, span_of, split_items};
use anyhow::Result;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use std::collections::BTreeSet;
use syn::visit::Visit;
use syn::{Item, ItemMacro};

/// How deeply macro calls may nest. This is rustc's own limit.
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
            Some(name) => self
                .definitions
                .push((name_of(name), item.mac.tokens.clone())),
            None => self.calls.push(item.clone()),
        }
    }
}

/// Replaces each call of either kind, in every crate.
pub fn expand_calls(parts: &mut [Part]) -> Result<()> {
    let suspects = suspects(parts);
    if suspects.is_empty() {
        return Ok(());
    }
    let edits = on_deep_stack(|| expansions(parts, &suspects))?;
    for (part, edits) in parts.iter_mut().zip(edits) {
        part.apply(edits)?;
    }
    Ok(())
}

/// The names of the macros whose calls may be of either kind. Expanding is slow, so no other macro
/// is tried.
fn suspects(parts: &[Part]) -> BTreeSet<String> {
    let mut suspects = BTreeSet::new();
    loop {
        let known = suspects.len();
        for Part { tokens, .. } in parts {
            let mut outermost = "";
            for (index, token) in tokens.iter().enumerate() {
                let is_inside = token.within.macro_rules || token.within.macro_call;
                if !is_inside && token.text == "!" {
                    let is_definition = tokens.before(index, 1) == "macro_rules";
                    outermost = tokens.at(if is_definition { index + 1 } else { index - 1 });
                }
                let imports_variable = tokens.is_variable(index)
                    && (token.within.import || tokens.before(index, 3) == "extern");
                let calls_suspect = token.within.macro_rules
                    && tokens.is_macro_call(index)
                    && suspects.contains(&token.text);
                if is_inside && (token.text == "macro_export" || imports_variable || calls_suspect)
                {
                    suspects.insert(outermost.to_string());
                }
            }
        }
        if suspects.len() == known {
            return suspects;
        }
    }
}

/// The edits for each part.
fn expansions(parts: &[Part], suspects: &BTreeSet<String>) -> Result<Vec<Vec<Edit>>> {
    let mut macros = Macros::default();
    let mut calls_by_part = Vec::new();
    for part in parts {
        let (_, file) = Tokens::with_tree_of_items(&part.text)?;
        macros.visit_file(&file);
        let mut calls = std::mem::take(&mut macros.calls);
        calls.retain(|call| called_name(call).is_some_and(|name| suspects.contains(&name)));
        calls_by_part.push(calls);
    }
    let mut edits = Vec::new();
    for (index, calls) in calls_by_part.iter().enumerate() {
        let replacements = calls
            .iter()
            .filter_map(|call| macros.replacement(call, &parts[index], index == SOLUTION));
        edits.push(replacements.collect());
    }
    Ok(edits)
}

/// The last word of the path of the macro that `call` calls.
fn called_name(call: &ItemMacro) -> Option<String> {
    Some(name_of(&call.mac.path.segments.last()?.ident))
}

impl Macros {
    /// The edit that replaces a `call` in `part` by its expansion, if the call is of either kind.
    fn replacement(&self, call: &ItemMacro, part: &Part, is_solution: bool) -> Option<Edit> {
        let mut arguments = part.tokens.indices_in(&span_of(&call.mac.tokens));
        let is_given_crate =
            arguments.any(|index| part.externs.contains_key(part.tokens.at(index)));
        let must_be_seen = |item: &Item, text: &str| match item {
            Item::Use(_) | Item::ExternCrate(_) => is_given_crate,
            Item::Mod(_) if is_given_crate && text.contains("pub use ") => true,
            // The solution's own macros land at the root, where they did before.
            _ => !is_solution && text.contains("macro_export"),
        };
        let expansion = self.expansion(call, &must_be_seen, 0)?;
        Some(Edit::replace(span_of(call), expansion))
    }

    /// The items that `call` makes, as text, if one of them `must_be_seen`.
    fn expansion(
        &self,
        call: &ItemMacro,
        must_be_seen: &impl Fn(&Item, &str) -> bool,
        depth: usize,
    ) -> Option<String> {
        if depth >= DEEPEST_EXPANSION {
            return None;
        }
        let name = called_name(call)?;
        let mut namesakes = self.definitions.iter().filter(|(known, _)| *known == name);
        let expansion = namesakes.find_map(|(_, rules)| expand(rules, &call.mac.tokens))?;
        let mut conditions = String::new();
        for attribute in &call.attrs {
            if let Ok(list) = attribute.meta.require_list()
                && list.path.is_ident("cfg")
            {
                conditions += &format!("#[cfg({})]\n", list.tokens);
            }
        }

        let mut text = String::new();
        let mut is_needed = false;
        for (item, tokens) in split_items(expansion).ok()? {
            let written = format!("{conditions}{}\n", bracketed(tokens));
            match item {
                Item::Macro(mut inner) if inner.ident.is_none() => {
                    inner.attrs.extend(call.attrs.iter().cloned());
                    let expanded = self.expansion(&inner, must_be_seen, depth + 1);
                    is_needed |= expanded.is_some();
                    text += &expanded.unwrap_or(written);
                }
                _ => {
                    is_needed |= must_be_seen(&item, &written);
                    text += &written;
                }
            }
        }
        is_needed.then_some(text)
    }
}

/// Puts brackets around each expression that was one argument of a macro. An expansion groups such
/// an argument with invisible brackets, which text does not have.
fn bracketed(stream: TokenStream) -> TokenStream {
    let trees = stream.into_iter().map(|tree| match tree {
        TokenTree::Group(group) => {
            let inside = bracketed(group.stream());
            let needs_brackets = group.delimiter() == Delimiter::None
                && syn::parse2::<syn::Expr>(inside.clone())
                    .is_ok_and(|expr| !matches!(expr, syn::Expr::Lit(_)))
                && syn::parse2::<syn::Type>(inside.clone()).is_err();
            let delimiter = if needs_brackets {
                Delimiter::Parenthesis
            } else {
                group.delimiter()
            };
            Group::new(delimiter, inside).into()
        }
        other => other,
    });
    trees.collect()
}
