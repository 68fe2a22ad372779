//! The names that each node spells, and what each of them could be.

use super::outline::{Id, Kind, Outline, Path, ROOT};
use crate::syntax::tokens::Tokens;
use std::collections::HashMap;
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    /// A module, a type, a trait, a function, a constant or a static.
    Item,
    /// A method or an associated constant.
    Member,
    /// Possibly a macro, as an argument of a macro can be.
    Macro,
    /// Certainly a macro, or an attribute.
    Invoked,
    /// A member that is defined here, so that its trait must declare it.
    Defined,
    /// Part of an import inside a function or a macro, which cannot be dropped from there.
    Imported,
}

pub struct Mention<'a> {
    pub name: &'a str,
    pub role: Role,
    /// Whether it is under a `cfg`, so that rustc may not have seen it.
    pub is_conditional: bool,
    pub is_in_macro: bool,
    /// The index of its token.
    pub index: usize,
}

pub struct Mentions<'a> {
    tokens: &'a Tokens,
    /// By node: whether it has globs or modules inside, which change what its paths mean.
    has_own_scopes: Vec<bool>,
    /// By node. A node's children have their own.
    pub of: Vec<Vec<Mention<'a>>>,
    /// For each macro that is not exported, the tokens that can call it by its bare name.
    pub macro_scopes: HashMap<Id, Range<usize>>,
    /// By token: the innermost node that is not fused.
    pub owners: Vec<Id>,
    /// By node: whether it, or a part of it, is under a `cfg`.
    pub is_conditional: Vec<bool>,
}

impl<'a> Mentions<'a> {
    pub fn find(outline: &Outline, tokens: &'a Tokens) -> Self {
        let mut owners = vec![ROOT; tokens.len()];
        for id in outline.ids().filter(|&id| !outline[id].is_fused) {
            owners[tokens.indices_in(&outline[id].span)].fill(id);
        }
        let is_local =
            |&id: &Id| matches!(outline[id].kind, Kind::Macro { is_exported: false, .. });
        let scope = |id: Id| (id, tokens.macro_scope(tokens.indices_in(&outline[id].span).start));
        let mut mentions = Self {
            macro_scopes: outline.ids().filter(is_local).map(scope).collect(),
            tokens,
            has_own_scopes: vec![false; outline.nodes.len()],
            of: outline.ids().map(|_| Vec::new()).collect(),
            is_conditional: vec![false; outline.nodes.len()],
            owners,
        };
        let arguments_may_be_macros =
            (0..tokens.len()).any(|it| makes_macro_of_argument(tokens, it));
        let mut conditional_end = 0;
        for (index, token) in tokens.iter().enumerate() {
            let (id, name) = (mentions.owners[index], &*token.text);
            let node = &outline[id];
            if matches!(tokens.ahead(index), ["#", "[", "cfg", _] | ["#", "!", "[", "cfg"]) {
                let is_on_node =
                    token.span.start < node.name_at || matches!(node.kind, Kind::Module);
                let end = match tokens.siblings(index).find(|&it| tokens.at(it) == ";") {
                    Some(semicolon) if !is_on_node && !token.within.macro_call => semicolon,
                    _ if is_on_node => tokens.indices_in(&node.span).end,
                    _ => tokens.enclosing(index).map_or(tokens.len(), |it| tokens[it].partner),
                };
                conditional_end = conditional_end.max(end);
            }
            let is_conditional = index < conditional_end;
            mentions.is_conditional[id] |= is_conditional;
            let is_own_name = token.span.start == node.name_at && !node.name.is_empty();
            if is_own_name || node.is_import() || matches!(node.kind, Kind::List | Kind::Module) {
                continue;
            }
            // A condition inside a macro is met in whichever module calls it.
            mentions.has_own_scopes[id] |= name == "mod"
                || name == "*" && token.within.import
                || is_conditional && token.within.macro_rules;
            let is_in_macro = token.within.macro_call || token.within.macro_rules;
            let mut add = |name, role| {
                mentions.of[id].push(Mention { name, role, is_conditional, is_in_macro, index })
            };
            if token.is_word {
                roles(tokens, index, arguments_may_be_macros)
                    .iter()
                    .for_each(|&role| add(name, role));
                if matches!(tokens.ahead(index), ["write" | "writeln", "!"]) {
                    add("write_fmt", Role::Member);
                }
            } else if token.within.macro_call || token.within.attribute {
                captured_names(name).for_each(|name| add(name, Role::Item));
            }
        }
        mentions
    }

    /// The path that ends in `mention`, if it can be followed from the module of its `owner`.
    pub fn path_of(&self, owner: Id, mention: &Mention) -> Option<Path> {
        let (tokens, mut first) = (self.tokens, mention.index);
        let mut segments = vec![mention.name.to_string()];
        while tokens.before(first, 1) == "::" && !tokens.is_absolute(first) {
            first -= 2;
            segments.insert(0, tokens.at(first).into());
        }
        let is_imported_here = || {
            let mut imported = self.of[owner].iter().filter(|it| it.role == Role::Imported);
            imported.any(|it| it.name == segments[0])
        };
        // An absolute path leads to nothing of ours.
        let is_absolute = if tokens[first].within.import {
            let keyword = (0..first).rfind(|&it| tokens.at(it) == "use")?;
            matches!(tokens.at(keyword + 1), "std" | "core").then_some(true)?
        } else if segments[0] == "crate" {
            false
        } else if tokens.before(first, 1) == "$" || self.has_own_scopes[owner] {
            return None;
        } else if is_imported_here() {
            // The import itself mentions what a lone name means.
            (segments.len() == 1).then_some(true)?
        } else {
            tokens.is_absolute(first)
        };
        Some(Path { segments, is_absolute })
    }
}

/// Whether the token at `index` lets a macro call or import one of its arguments, as `$name!()`
/// does. Where none can, the variable in `read!(input, ...)` is not the macro `input!`.
fn makes_macro_of_argument(tokens: &Tokens, index: usize) -> bool {
    let within = tokens[index].within;
    match [tokens.before(index, 2), tokens.before(index, 1), tokens.at(index), tokens.at(index + 1)]
    {
        ["$", _, "!", _] | [_, "*" | "+" | "?", "!", _] if within.macro_rules => true,
        // A `!` that is an argument by itself can be put after another.
        [.., "!", "," | ";" | ")" | "]" | "}"] => {
            within.macro_call && tokens.before(index, 1) != "->"
        }
        [.., "$", name] => within.import && name != "crate",
        _ => false,
    }
}

fn roles(tokens: &Tokens, index: usize, arguments_may_be_macros: bool) -> &'static [Role] {
    use Role::{Defined, Imported, Invoked, Item, Macro, Member};
    let within = tokens[index].within;
    let is_in_macro = within.macro_call || within.macro_rules;
    match [tokens.before(index, 1), tokens.at(index + 1)] {
        ["$" | "'", _] => &[],
        _ if within.import => &[Item, Macro, Imported],
        _ if tokens.is_macro_call(index) => &[Macro, Invoked],
        _ if within.attribute => &[Item, Invoked],
        ["fn", _] | ["const", ":"] if within.macro_call => &[Item, Member, Defined],
        ["fn", _] | ["const", ":"] => &[Defined],
        // A macro can make anything of a word that it is given.
        _ if within.macro_call && arguments_may_be_macros => &[Item, Member, Macro],
        _ if within.macro_call => &[Item, Member],
        [".", "(" | "::"] => &[Member],
        [".", _] if is_in_macro => &[Member],
        [".", _] => &[],
        ["::", _] => &[Item, Member],
        _ => &[Item],
    }
}

/// The names that a format string captures, as `"{LIMIT:WIDTH$}"` does.
fn captured_names(literal: &str) -> impl Iterator<Item = &str> {
    let holes = literal.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    holes.flat_map(|hole| hole.split(|letter: char| letter != '_' && !letter.is_alphanumeric()))
}
