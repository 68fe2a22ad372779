//! Adds to the outline the items that macro calls make.

use super::builder::OutlineBuilder;
use super::{Id, Meaning, Node, NodeKind, Outline, Path, Space};
use crate::syntax::expand::expand;
use crate::syntax::split_items;
use crate::syntax::text::Text;
use crate::syntax::tokens::Tokens;
use proc_macro2::TokenTree;

/// Beyond either of these, a macro is taken to recurse without end, and its call is kept.
const DEEPEST_EXPANSION: usize = 256;
const MOST_NODES: usize = 1_000_000;

pub fn outline(text: &Text, tokens: &Tokens, file: &syn::File) -> Outline {
    let mut builder = OutlineBuilder::of(text, tokens, file);
    // A call may make the import, or the macro, that another call needs.
    loop {
        builder.outline.resolve_imports();
        let mut unknown = Vec::new();
        let known_nodes = builder.outline.nodes.len();
        while let Some((id, call)) = builder.calls.pop() {
            let definitions = definitions(&builder.outline, id, &Path::from(&call.path));
            let has_procedural = definitions
                .iter()
                .any(|&definition| is_procedural(&builder.outline[definition]));
            if definitions.is_empty() || has_procedural {
                unknown.push((id, call));
            } else {
                builder.outline.nodes[id].kind =
                    add_expansions(&mut builder, id, &call, &definitions);
            }
        }
        if builder.outline.nodes.len() == known_nodes {
            for (id, call) in &unknown {
                add_std_items(&mut builder, *id, call);
            }
            builder.outline.resolve_imports();
            builder.outline.add_templates(tokens, &builder.made_blocks);
            return builder.outline;
        }
        builder.calls = unknown;
    }
}

fn is_procedural(node: &Node) -> bool {
    matches!(
        node.kind,
        NodeKind::Macro {
            is_procedural: true,
            ..
        }
    )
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

/// Adds the items that the call `id` makes, and returns the kind of node that the call is.
fn add_expansions(
    builder: &mut OutlineBuilder,
    id: Id,
    call: &syn::Macro,
    definitions: &[Id],
) -> NodeKind {
    let is_endless = builder.outline.lineage(id).count() > DEEPEST_EXPANSION
        || builder.outline.nodes.len() > MOST_NODES;
    let expansions = definitions.iter().map(|definition| {
        if is_endless {
            return None;
        }
        let rules = builder.rules.get(definition)?;
        split_items(expand(rules, &call.tokens)?).ok()
    });
    let Some(expansions) = expansions.collect::<Option<Vec<_>>>() else {
        return NodeKind::Anchor;
    };
    for (item, _) in expansions.iter().flatten() {
        builder.item(item, builder.inside(id));
    }
    builder
        .outline
        .expanded
        .entry(builder.outline[id].name_at)
        .or_default()
        .extend(definitions);
    NodeKind::Expansion
}

/// Handles the two macros of std that make items: `global_asm!` and `thread_local!`.
fn add_std_items(builder: &mut OutlineBuilder, id: Id, call: &syn::Macro) {
    match Path::from(&call.path).last() {
        "global_asm" => builder.outline.nodes[id].kind = NodeKind::Anchor,
        "thread_local" => {
            builder.outline.nodes[id].kind = NodeKind::Expansion;
            let spot = builder.seen(builder.inside(id), &syn::parse_quote!(pub));
            let trees: Vec<TokenTree> = call.tokens.clone().into_iter().collect();
            for window in trees.windows(3) {
                if let [
                    TokenTree::Ident(keyword),
                    TokenTree::Ident(name),
                    TokenTree::Punct(_),
                ] = window
                    && keyword == "static"
                {
                    builder.named(spot, NodeKind::Value, name, name);
                }
            }
        }
        _ => {}
    }
}
