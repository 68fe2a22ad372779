//! A flattened bundle, parsed.

use super::outline::{self, Id, Kind, Outline, ROOT, Space};
use crate::syntax::on_deep_stack;
use crate::syntax::text::Text;
use crate::syntax::tokens::Tokens;
use anyhow::Result;

pub struct Parsed {
    pub(super) text: Text,
    pub(super) tokens: Tokens,
    pub(super) outline: Outline,
    /// By token: the innermost node that has it as its own text.
    pub(super) owners: Vec<Id>,
    /// By token.
    pub(super) conditions: Vec<Condition>,
}

/// What may keep a token from running here, although it runs on the judge.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Condition {
    None,
    /// It follows a `cfg!`, or is in a `debug_assert!`. rustc checks it, but may make no code for it.
    Branch,
    /// A whole item has a `#[cfg]`.
    Item,
    /// A part of an item has one, so it can also use the values around it.
    Part,
}

impl Parsed {
    pub fn new(text: Text) -> Result<Self> {
        let (tokens, outline) = on_deep_stack(|| {
            let (tokens, file) = Tokens::with_tree(&text)?;
            let outline = outline::outline(&text, &tokens, &file);
            Ok((tokens, outline))
        })?;
        let mut owners = vec![ROOT; tokens.len()];
        for id in outline.ids().filter(|&id| !outline[id].is_fused) {
            owners[tokens.indices_in(&outline[id].span)].fill(id);
        }
        let conditions = conditions(&tokens, &outline, &owners);
        Ok(Self { text, tokens, outline, owners, conditions })
    }

    /// Whether the node, its template or the call that makes it is under a `#[cfg]`.
    pub(super) fn is_under_cfg(&self, id: Id) -> bool {
        let texts = [self.outline.written(id)].into_iter().chain(self.outline[id].template);
        let mut names = texts.map(|it| self.tokens.index_at(self.outline[it].name_at));
        id != ROOT && names.any(|index| self.conditions[index] >= Condition::Item)
    }

    /// The indices of the node's tokens, and of those of every macro that it may call.
    pub(super) fn tokens_behind(&self, id: Id) -> impl Iterator<Item = usize> {
        let (tokens, outline) = (&self.tokens, &self.outline);
        let (mut nodes, mut done) = (vec![outline.written(id)], 0);
        while let Some(&node) = nodes.get(done) {
            let calls =
                tokens.indices_in(&outline[node].span).filter(|&it| tokens.is_macro_call(it));
            let namesakes = calls.flat_map(|call| outline.named(tokens.at(call)));
            for called in namesakes.flat_map(|it| outline.behind(it, Space::Macro)) {
                nodes.extend(Some(outline.written(called)).filter(|it| !nodes.contains(it)));
            }
            done += 1;
        }
        nodes.into_iter().flat_map(|node| tokens.indices_in(&outline[node].span))
    }

    /// Whether a macro, or a call of one, may put code under a `#[cfg]`.
    pub(super) fn hides_code(&self, id: Id) -> bool {
        self.tokens_behind(id).any(|index| self.conditions[index] >= Condition::Item)
    }
}

fn conditions(tokens: &Tokens, outline: &Outline, owners: &[Id]) -> Vec<Condition> {
    let mut conditions = vec![Condition::None; tokens.len()];
    for (index, token) in tokens.iter().enumerate() {
        let node = &outline[owners[index]];
        let end_of_node = || tokens.index_at(node.span.end);
        let (condition, end) = match tokens.ahead(index) {
            ["cfg", "!", _, _] => (Condition::Branch, end_of_node()),
            [name, "!", _, _]
                if name.starts_with("debug_assert") && tokens.is_macro_call(index) =>
            {
                (Condition::Branch, tokens[index + 2].partner)
            }
            ["#", "[", "cfg", _] | ["#", "!", "[", "cfg"] => {
                if token.span.start < node.name_at || matches!(node.kind, Kind::Module) {
                    (Condition::Item, end_of_node())
                } else {
                    let semicolon = tokens.siblings(index).find(|&it| tokens.at(it) == ";");
                    let closing = || Some(tokens[tokens.enclosing(index)?].partner);
                    let end = semicolon.filter(|_| !token.within.macro_call).or_else(closing);
                    (Condition::Part, end.unwrap_or(tokens.len()))
                }
            }
            _ => continue,
        };
        // Within an item that is under a condition, another one hides nothing more.
        if conditions[index] != Condition::Item {
            conditions[index..end].iter_mut().for_each(|it| *it = condition.max(*it));
        }
    }
    conditions
}
