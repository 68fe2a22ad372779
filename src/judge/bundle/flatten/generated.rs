//! Replaces two kinds of macro call by their expansions.
//!
//! One defines an exported macro. rustc lets no path name such a macro within its own crate, and
//! the bundle is all one crate. The other imports a crate that it is given, as a facade's
//! `pub use $name::{self, *};` does. That path must be rewritten, so it must be seen.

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
            Some(name) => self
                .definitions
                .push((name_of(name), item.mac.tokens.clone())),
            None => self.calls.push(item.clone()),
        }
    }
}

pub fn expand_calls(parts: &mut [Part]) -> Result<()> {
    let suspects = suspects(parts);
    if suspects.is_empty() {
        return Ok(());
    }
    let edits = on_deep_stack(|| expansions(parts, &suspects))?;
    parts
        .iter_mut()
        .zip(edits)
        .try_for_each(|(part, edits)| part.apply(edits))
}

/// The names of the macros that may make either. Expanding is slow, so no other is tried.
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
    let (mut macros, mut calls) = (Macros::default(), Vec::new());
    for part in parts {
        macros.visit_file(&Tokens::with_tree_of_items(&part.text)?.1);
        macros.calls.retain(|call| {
            call.mac
                .path
                .segments
                .last()
                .is_some_and(|segment| suspects.contains(&name_of(&segment.ident)))
        });
        calls.push(std::mem::take(&mut macros.calls));
    }
    let edits = |(index, (part, calls)): (usize, (&Part, &Vec<ItemMacro>))| {
        let edit = |call: &ItemMacro| {
            let mut words = part
                .tokens
                .indices_in(&span_of(&call.mac.tokens))
                .map(|position| part.tokens.at(position));
            let is_given_crate = words.any(|word| part.externs.contains_key(word));
            let must_be_seen = |item: &Item, text: &str| match item {
                Item::Use(_) | Item::ExternCrate(_) => is_given_crate,
                Item::Mod(_) if is_given_crate && text.contains("pub use ") => true,
                // The solution's own macros land at the root, where they did before.
                _ => index != SOLUTION && text.contains("macro_export"),
            };
            Some(Edit::replace(
                span_of(call),
                macros.expansion(call, &must_be_seen, 0)?,
            ))
        };
        calls.iter().filter_map(edit).collect()
    };
    Ok(parts.iter().zip(&calls).enumerate().map(edits).collect())
}

impl Macros {
    /// The items that `call` makes, as text, if one of them `must_be_seen`.
    fn expansion(
        &self,
        call: &ItemMacro,
        must_be_seen: &impl Fn(&Item, &str) -> bool,
        depth: usize,
    ) -> Option<String> {
        let name = name_of(&call.mac.path.segments.last()?.ident);
        let mut namesakes = self.definitions.iter().filter(|(known, _)| *known == name);
        let expansion = namesakes.find_map(|(_, rules)| expand(rules, &call.mac.tokens))?;
        let conditions = call
            .attrs
            .iter()
            .filter_map(|attribute| attribute.meta.require_list().ok());
        let conditions = conditions.filter(|list| list.path.is_ident("cfg"));
        let conditions: String = conditions
            .map(|list| format!("#[cfg({})]\n", list.tokens))
            .collect();

        let (mut text, mut is_needed) = (String::new(), false);
        for (item, tokens) in split_items(expansion)
            .ok()
            .filter(|_| depth < DEEPEST_EXPANSION)?
        {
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

/// Text has no invisible brackets, so an expression that was one argument gets real ones.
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
