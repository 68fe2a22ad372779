//! Adds to the outline the items that macro calls make.

use super::outline::{Id, Kind, Outline, Path};
use super::resolve::{Space, Target};
use super::survey::Survey;
use crate::syntax::expand::expand;
use crate::syntax::split_items;
use crate::syntax::text::Text;
use crate::syntax::tokens::Tokens;
use proc_macro2::TokenTree;

/// Beyond either of these, a macro is taken to recurse without end, and its call is kept.
const DEEPEST_EXPANSION: usize = 256;
const MOST_NODES: usize = 1_000_000;

pub fn outline(text: &Text, tokens: &Tokens, file: &syn::File) -> Outline {
    let mut survey = Survey::of(text, file);
    // A call may make the import, or the macro, that another call needs.
    loop {
        survey.outline.resolve_imports(tokens);
        let (mut unknown, known_nodes) = (Vec::new(), survey.outline.nodes.len());
        while let Some((id, call)) = survey.calls.pop() {
            let definitions = definitions(&survey.outline, tokens, id, &Path::from(&call.path));
            let is_procedural = |&id: &Id| {
                matches!(survey.outline[id].kind, Kind::Macro { is_procedural: true, .. })
            };
            if definitions.is_empty() || definitions.iter().any(is_procedural) {
                unknown.push((id, call));
            } else {
                survey.outline.nodes[id].kind =
                    add_expansions(&mut survey, id, &call, &definitions);
            }
        }
        if survey.outline.nodes.len() == known_nodes {
            unknown.iter().for_each(|(id, call)| add_std_items(&mut survey, *id, call));
            survey.outline.resolve_imports(tokens);
            return survey.outline;
        }
        survey.calls = unknown;
    }
}

/// The macros that the call `id` may mean. There are several if they are under conditions.
fn definitions(outline: &Outline, tokens: &Tokens, id: Id, path: &Path) -> Vec<Id> {
    let by_text = outline.macros_in_scope(tokens, path, id);
    if !by_text.is_empty() {
        return by_text;
    }
    let targets = outline.resolve(outline[id].module, path, Space::Macro);
    targets.into_iter().filter_map(Target::node).collect()
}

impl Outline {
    /// The `macro_rules!` macros that `path` means at the node `user` by their place in the text:
    /// the last one in scope, and those before it for as long as they are under conditions.
    pub fn macros_in_scope(&self, tokens: &Tokens, path: &Path, user: Id) -> Vec<Id> {
        let [name] = &path.segments[..] else { return Vec::new() };
        let first_token = |id: Id| tokens.indices_in(&self[id].span).start;
        let mut found: Vec<_> = self.named(name).collect();
        found.retain(|&id| {
            matches!(self[id].kind, Kind::Macro { .. })
                && tokens.macro_scope(first_token(id)).contains(&first_token(user))
        });
        found.sort_by_key(|&id| std::cmp::Reverse(self[id].span.start));
        let is_certain = |&id: &Id| {
            let heading = |it: Id| tokens.indices_in(&(self[it].span.start..self[it].name_at));
            !self[id].is_fused
                && !self.lineage(id).flat_map(heading).any(|it| tokens.at(it) == "cfg")
        };
        found.truncate(found.iter().position(is_certain).map_or(found.len(), |index| index + 1));
        found
    }
}

/// Returns what the call `id` turns out to be.
fn add_expansions(survey: &mut Survey, id: Id, call: &syn::Macro, definitions: &[Id]) -> Kind {
    let is_endless = survey.outline.lineage(id).count() > DEEPEST_EXPANSION
        || survey.outline.nodes.len() > MOST_NODES;
    let expansions = definitions.iter().map(|definition| {
        split_items(expand(survey.rules.get(definition).filter(|_| !is_endless)?, &call.tokens)?)
            .ok()
    });
    let Some(expansions) = expansions.collect::<Option<Vec<_>>>() else { return Kind::Anchor };
    for (item, _) in expansions.iter().flatten() {
        survey.item(item, survey.inside(id));
    }
    Kind::Expansion
}

/// Two macros of std act among items.
fn add_std_items(survey: &mut Survey, id: Id, call: &syn::Macro) {
    match Path::from(&call.path).segments.last().map(String::as_str) {
        Some("global_asm") => survey.outline.nodes[id].kind = Kind::Anchor,
        Some("thread_local") => {
            survey.outline.nodes[id].kind = Kind::Expansion;
            let place = survey.seen(survey.inside(id), &syn::parse_quote!(pub));
            for trees in call.tokens.clone().into_iter().collect::<Vec<_>>().windows(3) {
                match trees {
                    [TokenTree::Ident(keyword), TokenTree::Ident(name), TokenTree::Punct(_)]
                        if keyword == "static" =>
                    {
                        survey.named(place, Kind::Value, name, name);
                    }
                    _ => {}
                }
            }
        }
        _ => {}
    }
}
