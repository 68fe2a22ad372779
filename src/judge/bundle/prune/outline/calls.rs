//! Adds to the outline the items that macro calls make.

use super::survey::Survey;
use super::{Id, Meaning, NodeKind, Outline, Path, Space};
use crate::syntax::expand::expand;
use crate::syntax::split_items;
use crate::syntax::text::Text;
use crate::syntax::tokens::Tokens;
use proc_macro2::TokenTree;

/// Beyond either of these, a macro is taken to recurse without end, and its call is kept.
const DEEPEST_EXPANSION: usize = 256;
const MOST_NODES: usize = 1_000_000;

pub fn outline(text: &Text, tokens: &Tokens, file: &syn::File) -> Outline {
    let mut survey = Survey::of(text, tokens, file);
    // A call may make the import, or the macro, that another call needs.
    loop {
        survey.outline.resolve_imports();
        let (mut unknown, known_nodes) = (Vec::new(), survey.outline.nodes.len());
        while let Some((id, call)) = survey.calls.pop() {
            let definitions = definitions(&survey.outline, id, &Path::from(&call.path));
            let is_procedural = |&id: &Id| {
                matches!(
                    survey.outline[id].kind,
                    NodeKind::Macro {
                        is_procedural: true,
                        ..
                    }
                )
            };
            if definitions.is_empty() || definitions.iter().any(is_procedural) {
                unknown.push((id, call));
            } else {
                survey.outline.nodes[id].kind =
                    add_expansions(&mut survey, id, &call, &definitions);
            }
        }
        if survey.outline.nodes.len() == known_nodes {
            unknown
                .iter()
                .for_each(|(id, call)| add_std_items(&mut survey, *id, call));
            survey.outline.resolve_imports();
            survey.outline.add_templates(tokens, &survey.made_blocks);
            return survey.outline;
        }
        survey.calls = unknown;
    }
}

/// The macros that the call `id` may mean. There are several if they are under conditions.
fn definitions(outline: &Outline, id: Id, path: &Path) -> Vec<Id> {
    let by_text = outline.macros_in_scope(path, outline[id].span.start);
    if !by_text.is_empty() {
        return by_text;
    }
    let meanings = outline.resolve(outline[id].module, path, Space::Macro);
    meanings.into_iter().filter_map(Meaning::node).collect()
}

/// Returns what the call `id` turns out to be.
fn add_expansions(survey: &mut Survey, id: Id, call: &syn::Macro, definitions: &[Id]) -> NodeKind {
    let is_endless = survey.outline.lineage(id).count() > DEEPEST_EXPANSION
        || survey.outline.nodes.len() > MOST_NODES;
    let expansions = definitions.iter().map(|definition| {
        split_items(expand(
            survey.rules.get(definition).filter(|_| !is_endless)?,
            &call.tokens,
        )?)
        .ok()
    });
    let Some(expansions) = expansions.collect::<Option<Vec<_>>>() else {
        return NodeKind::Anchor;
    };
    for (item, _) in expansions.iter().flatten() {
        survey.item(item, survey.inside(id));
    }
    survey
        .outline
        .expanded
        .entry(survey.outline[id].name_at)
        .or_default()
        .extend(definitions);
    NodeKind::Expansion
}

/// Two macros of std act among items.
fn add_std_items(survey: &mut Survey, id: Id, call: &syn::Macro) {
    match Path::from(&call.path).last() {
        "global_asm" => survey.outline.nodes[id].kind = NodeKind::Anchor,
        "thread_local" => {
            survey.outline.nodes[id].kind = NodeKind::Expansion;
            let spot = survey.seen(survey.inside(id), &syn::parse_quote!(pub));
            for trees in call
                .tokens
                .clone()
                .into_iter()
                .collect::<Vec<_>>()
                .windows(3)
            {
                match trees {
                    [
                        TokenTree::Ident(keyword),
                        TokenTree::Ident(name),
                        TokenTree::Punct(_),
                    ] if keyword == "static" => {
                        survey.named(spot, NodeKind::Value, name, name);
                    }
                    _ => {}
                }
            }
        }
        _ => {}
    }
}
