//! A flattened bundle, parsed.

use super::outline::{self, Id, NodeKind, Outline, ROOT, Space};
use crate::bundle::load::SOLUTION;
use crate::syntax::on_deep_stack;
use crate::syntax::text::Text;
use crate::syntax::tokens::Tokens;
use anyhow::Result;
use std::cell::OnceCell;
use std::collections::HashMap;

/// A text with its tokens and its outline, and tables that connect the two.
pub struct ParsedSource {
    pub(super) text: Text,
    pub(super) tokens: Tokens,
    pub(super) outline: Outline,
    /// By token: the innermost node that has it as its own text.
    pub(super) owners: Vec<Id>,
    /// By token: the kind of condition that the token is under.
    pub(super) conditions: Vec<ConditionalSpan>,
    /// The index of each inlined crate, by its module.
    pub(super) crates: HashMap<Id, usize>,
    /// By node: a cache of the node's flags.
    flags: Vec<OnceCell<CodeFlags>>,
}

/// Facts about a piece of code that change how the words in and around it must be read.
#[derive(Clone, Copy, Default)]
pub struct CodeFlags {
    /// Whether the code has imports, modules or aliases inside, which the outline does not show.
    pub has_own_scopes: bool,
    /// Whether, as a macro, it may build a name from an argument, as `path::$name` and `$name!` do.
    pub splices: bool,
    /// Whether, as a macro, it may put an argument under a `#[cfg]`.
    pub has_cfg: bool,
}

/// What may keep a token from running here, although it runs on the judge.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ConditionalSpan {
    None,
    /// The token follows a `cfg!`, or is in a `debug_assert!`. rustc may make no code for it.
    Branch,
    /// A whole item has a `#[cfg]`.
    Item,
    /// A part of an item has a `#[cfg]`. That part can also use the variables around it.
    Part,
}

impl ParsedSource {
    pub fn new(text: Text) -> Result<Self> {
        let (tokens, outline) = on_deep_stack(|| {
            let (tokens, file) = Tokens::with_tree_of_items(&text)?;
            let outline = outline::outline(&text, &tokens, &file);
            Ok((tokens, outline))
        })?;
        let mut owners = vec![ROOT; tokens.len()];
        for id in outline.ids().filter(|&id| !outline[id].is_fused) {
            owners[tokens.indices_in(&outline[id].span)].fill(id);
        }
        let conditions = conditions(&tokens, &outline, &owners);
        // A crate's mark stands right after the `{` of its module.
        let libraries = text.crates().filter(|start| start.index != SOLUTION);
        let crates = libraries
            .map(|start| (owners[tokens.index_at(start.offset) - 1], start.index))
            .collect();
        let flags = vec![OnceCell::new(); outline.nodes.len()];
        Ok(Self {
            text,
            tokens,
            outline,
            owners,
            conditions,
            crates,
            flags,
        })
    }

    pub(super) fn is_in_library(&self, id: Id) -> bool {
        self.outline
            .lineage(id)
            .any(|around| self.crates.contains_key(&around))
    }

    /// Whether the node, its template or the call that makes it is under a `#[cfg]`.
    pub(super) fn is_under_cfg(&self, id: Id) -> bool {
        let texts = [self.outline.written(id)]
            .into_iter()
            .chain(self.outline[id].template);
        let mut names = texts.map(|text| self.tokens.index_at(self.outline[text].name_at));
        id != ROOT && names.any(|index| self.conditions[index] >= ConditionalSpan::Item)
    }

    /// The flags of the node's text, joined with those of every macro that the node may call.
    pub(super) fn flags(&self, id: Id) -> CodeFlags {
        let start = self.outline.written(id);
        *self.flags[start].get_or_init(|| {
            let mut flags = CodeFlags::default();
            for node in self.with_called_macros(start) {
                for index in self.tokens.indices_in(&self.outline[node].span) {
                    self.note_flags(index, &mut flags);
                }
            }
            flags
        })
    }

    /// The node `start`, and every macro that it may call, directly or through other macros.
    fn with_called_macros(&self, start: Id) -> Vec<Id> {
        let Self {
            tokens, outline, ..
        } = self;
        let mut nodes = vec![start];
        let mut done = 0;
        while let Some(&node) = nodes.get(done) {
            let called_macros = tokens
                .indices_in(&outline[node].span)
                .filter(|&index| tokens.is_macro_call(index))
                .flat_map(|call| outline.named(tokens.at(call)))
                .flat_map(|binding| outline.behind(binding, Space::Macro));
            for called in called_macros {
                let definition = outline.written(called);
                if !nodes.contains(&definition) {
                    nodes.push(definition);
                }
            }
            done += 1;
        }
        nodes
    }

    /// Adds to `flags` what the token at `index` shows.
    fn note_flags(&self, index: usize, flags: &mut CodeFlags) {
        let tokens = &self.tokens;
        let within = self.tokens[index].within;
        let around = [
            tokens.before(index, 1),
            tokens.at(index),
            tokens.at(index + 1),
        ];
        flags.has_cfg |= self.conditions[index] >= ConditionalSpan::Item;
        flags.has_own_scopes |= match tokens.at(index) {
            "use" => !tokens.is_in_std_import(index),
            "mod" => true,
            // In a macro's definition, this is nearly always part of an impl.
            "type" => !within.macro_rules,
            _ => false,
        };
        flags.splices |= match around {
            ["::", "$", next] => next != "crate",
            // A repetition builds a path or a call, as in `$($part)::*` and `$($name)*!`.
            [")", "*" | "+" | "?", "::" | "!"] | [")", "::", _] => true,
            [.., next] => {
                tokens.is_variable(index)
                    && (within.import || next == "::" || tokens.is_macro_call(index))
            }
        };
    }
}

/// Returns, for each token, the strongest kind of condition that the token is under.
fn conditions(tokens: &Tokens, outline: &Outline, owners: &[Id]) -> Vec<ConditionalSpan> {
    let mut conditions = vec![ConditionalSpan::None; tokens.len()];
    for (index, token) in tokens.iter().enumerate() {
        let node = &outline[owners[index]];
        let end_of_node = || tokens.index_at(node.span.end);
        let (condition, end) = match tokens.ahead(index) {
            ["cfg", "!", _, _] => (ConditionalSpan::Branch, end_of_node()),
            [name, "!", _, _]
                if name.starts_with("debug_assert") && tokens.is_macro_call(index) =>
            {
                (ConditionalSpan::Branch, tokens[index + 2].partner)
            }
            ["#", "[", "cfg", _] | ["#", "!", "[", "cfg"] => {
                if token.span.start < node.name_at || matches!(node.kind, NodeKind::Module) {
                    (ConditionalSpan::Item, end_of_node())
                } else {
                    // The part is taken to end at the next `;`, or else at the closing bracket.
                    let semicolon = tokens
                        .siblings(index)
                        .find(|&position| tokens.at(position) == ";");
                    let closing = || Some(tokens[tokens.enclosing(index)?].partner);
                    let end = semicolon
                        .filter(|_| !token.within.macro_call)
                        .or_else(closing);
                    (ConditionalSpan::Part, end.unwrap_or(tokens.len()))
                }
            }
            _ => continue,
        };
        // Within an item that is under a condition, another one hides nothing more.
        if conditions[index] != ConditionalSpan::Item {
            for current in &mut conditions[index..end] {
                *current = condition.max(*current);
            }
        }
    }
    conditions
}
