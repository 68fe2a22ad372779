//! Reads rustc's diagnostics in terms of the outline.

use super::mentions::Mentions;
use super::outline::{Id, Kind, Outline};
use super::resolve::{Space, Target};
use crate::bundle::toolchain::origins;
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::{BTreeMap, HashSet};

/// The lints that [`unused`] reads.
pub const LINTS: [&str; 3] = ["dead_code", "unused_imports", "unused_macros"];

/// The kept nodes that rustc calls unused.
pub fn unused(
    outline: &Outline,
    mentions: &Mentions,
    is_kept: &[bool],
    diagnostics: &[Diagnostic],
) -> Vec<Id> {
    let mut by_name: BTreeMap<usize, Vec<Id>> = BTreeMap::new();
    for id in outline.ids().filter(|&id| is_kept[id]) {
        by_name.entry(outline[id].name_at).or_default().push(id);
    }
    let partly_seen = partly_seen_modules(outline, mentions, is_kept);
    let mut found = Vec::new();
    for diagnostic in diagnostics {
        let lint = diagnostic.code.as_ref().map_or("", |code| &code.code);
        // A macro may use one word for a field that is unused and for a method that is not.
        let is_about_items = !["field", "variant"]
            .iter()
            .any(|it| diagnostic.message.trim_start_matches("multiple ").starts_with(it));
        let is_meant = |id: Id| match outline[id].kind {
            Kind::Import { .. } | Kind::Glob { .. } => {
                lint == "unused_imports"
                    && !(partly_seen.contains(&outline[id].module) && may_bring_traits(outline, id))
            }
            Kind::Macro { .. } => lint == "unused_macros",
            Kind::Type | Kind::Alias { .. } | Kind::Trait | Kind::Value | Kind::Member => {
                lint == "dead_code" && is_about_items
            }
            _ => false,
        };
        for span in diagnostic.spans.iter().filter(|span| span.is_primary) {
            let (Some(name), Some(call)) = (origins(span).next(), origins(span).last()) else {
                continue;
            };
            for namesakes in by_name.range(name).map(|(_, ids)| ids) {
                let mut meant = namesakes
                    .iter()
                    .filter(|&&id| is_meant(id) && outline[id].span.contains(&call.start));
                // Where one word of a macro names several items, the verdict could be for any.
                if let (Some(&id), None) = (meant.next(), meant.next()) {
                    found.push(id);
                }
            }
        }
    }
    found
}

fn may_bring_traits(outline: &Outline, id: Id) -> bool {
    let is_trait =
        |target: &Target| target.node().is_none_or(|it| matches!(outline[it].kind, Kind::Trait));
    let name = &outline[id].name;
    name.is_empty()
        || !name.starts_with(char::is_lowercase)
            && outline.routes[&id].targets(Space::Type).iter().any(is_trait)
}

/// The modules whose imports may serve code under a `cfg`, which rustc may not have seen.
fn partly_seen_modules(outline: &Outline, mentions: &Mentions, is_kept: &[bool]) -> HashSet<Id> {
    let is_code =
        |&id: &Id| is_kept[id] && mentions.is_conditional[id] && !mentions.of[id].is_empty();
    let conditional: Vec<_> = outline.ids().filter(is_code).collect();
    if conditional.iter().any(|&id| matches!(outline[id].kind, Kind::Macro { .. })) {
        return outline.ids().collect();
    }
    let mut pending: Vec<_> = conditional.iter().map(|&id| outline[id].module).collect();
    let mut modules = HashSet::new();
    while let Some(module) = pending.pop() {
        if modules.insert(module) {
            let globs = outline.globs.get(&module).into_iter().flatten();
            pending.extend(globs.flat_map(|&glob| outline.glob_sources(glob)));
        }
    }
    modules
}
