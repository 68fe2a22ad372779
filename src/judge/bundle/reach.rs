//! Decides which modules a bundle needs. In doubt, a module is kept.

use super::module::{Impl, Module, ModuleId};
use super::paths::{Ending, Mention};
use super::resolve::{Resolver, Target};
use super::source::Span;
use super::tokens::called_names;
use super::tree::Tree;
use std::collections::{BTreeSet, HashSet};

pub type Kept = BTreeSet<ModuleId>;

/// The modules of `start`, and all that they need.
pub fn reach(resolver: &Resolver, start: impl IntoIterator<Item = ModuleId>) -> Kept {
    let tree = resolver.tree;
    let mut kept: Kept = start.into_iter().collect();
    loop {
        let modules = || kept.iter().map(|&id| &tree.modules[id]);
        // A macro's body is read wherever the macro is called.
        let in_macros: Vec<_> = modules()
            .flat_map(|module| &module.contents.mentions)
            .filter(|it| it.within.macro_rules)
            .collect();
        let macro_words = words(modules(), true);
        let called = modules().flat_map(|module| called_names(&module.tokens)).collect();

        let mut needed = Vec::new();
        for &id in &kept {
            let module = &tree.modules[id];
            let eager = module
                .contents
                .mentions
                .iter()
                .filter(|it| !(module.in_library && module.is_re_export(it)));
            let relative = in_macros.iter().copied().filter(|it| it.first() != "crate");
            needed
                .extend(eager.chain(relative).flat_map(|mention| needed_by(resolver, id, mention)));
            needed.extend(resolver.opaque_globs(id).into_iter().flat_map(|target| target.trail));
            needed.extend(traits_in_use(resolver, id, &(&words([module], false) | &macro_words)));
        }
        let unkept = (0..tree.modules.len()).filter(|id| !kept.contains(id));
        needed.extend(unkept.filter(|&id| extends_kept_code(resolver, id, &kept, &called)));

        let before = kept.len();
        kept.extend(needed.into_iter().flat_map(|id| tree.lineage(id)));
        if kept.len() == before {
            return kept;
        }
    }
}

pub fn is_kept(target: &Target, kept: &Kept) -> bool {
    target.trail.iter().all(|module| kept.contains(module))
}

fn words<'a>(
    modules: impl IntoIterator<Item = &'a Module>,
    only_macro_bodies: bool,
) -> HashSet<&'a str> {
    let tokens = modules.into_iter().flat_map(|module| &module.tokens);
    let words =
        tokens.filter(|token| token.is_word && (token.within.macro_rules || !only_macro_bodies));
    words.map(|token| token.text.as_str()).collect()
}

fn needed_by(resolver: &Resolver, from: ModuleId, mention: &Mention) -> Vec<ModuleId> {
    let mut needed = Vec::new();
    for target in resolver.resolve(from, mention) {
        // A lone word that matches a module is a variable, unless a macro makes a path of it.
        if target.is_module && !mention.is_qualified() && !mention.within.macro_call {
            continue;
        }
        if target.is_module && mention.ending == Ending::Unknown {
            needed.extend(resolver.tree.subtree(target.module));
        }
        needed.extend(target.trail);
    }
    needed
}

/// A trait that a glob or a re-export brings into scope is used without its name, by its methods'.
fn traits_in_use(resolver: &Resolver, from: ModuleId, words: &HashSet<&str>) -> Vec<ModuleId> {
    let contents = || resolver.tree.modules.iter().map(|module| &module.contents);
    let used = contents()
        .flat_map(|it| &it.traits)
        .filter(|(_, items)| items.iter().any(|item| words.contains(&**item)));
    let names = used.flat_map(|(name, _)| names_of(resolver.tree, name));
    names.flat_map(|name| resolver.look_up(from, name)).flat_map(|target| target.trail).collect()
}

/// An item's name, and every name that an import gives it.
fn names_of<'a>(tree: &'a Tree, name: &'a str) -> impl Iterator<Item = &'a str> {
    let imports = tree.modules.iter().flat_map(|module| &module.contents.mentions);
    imports
        .filter(move |import| import.last() == name)
        .filter_map(|import| import.alias.as_deref())
        .chain([name])
}

/// Whether a module that nothing names has an `impl` that kept code may rely on.
fn extends_kept_code(
    resolver: &Resolver,
    id: ModuleId,
    kept: &Kept,
    called: &HashSet<&str>,
) -> bool {
    let module = &resolver.tree.modules[id];
    // `None` for what is not ours, such as `i64` or `Display`. An alias may stand for anything.
    let names_kept_item = |mention: &Mention| {
        let targets = resolver.resolve(id, mention);
        let is_alias = |target: &Target| {
            let definitions = &resolver.tree.modules[target.module].contents.definitions;
            definitions.get(mention.last()).is_some_and(|it| it.is_alias)
        };
        let mut items = targets.iter().filter(|target| !target.is_module).peekable();
        items
            .peek()
            .is_some()
            .then(|| items.any(|item| kept.contains(&item.module) || is_alias(item)))
    };
    let touches_kept = |span: &Span| {
        module.mentions_in(span).any(|mention| names_kept_item(mention) == Some(true))
    };
    let applies = |block: &Impl| {
        let mut subjects =
            module.mentions_in(&block.header).filter(|it| block.subjects.contains(&it.head.start));
        let is_called = |names: &Vec<String>| names.iter().any(|name| called.contains(&**name));
        subjects.all(|subject| names_kept_item(subject) != Some(false))
            && touches_kept(&block.header)
            && block.inherent_names.as_ref().is_none_or(is_called)
    };
    module.contents.impls.iter().any(applies) || module.contents.expansions.iter().any(touches_kept)
}
