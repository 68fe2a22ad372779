//! A function or an impl that is written in a macro's definition is a *template*. It is cut out of
//! the definition if no call needs it, so a macro that makes four operators can make just one.

use super::{Id, Node, NodeKind, Outline};
use crate::syntax::tokens::Tokens;
use std::collections::HashMap;

/// What may stand between an item's attributes and its `fn` or `impl`.
const QUALIFIERS: [&str; 4] = ["pub", "const", "unsafe", "async"];

impl Outline {
    /// Adds the templates. `blocks` has the offset of the `{` of each function and impl that a
    /// macro call makes.
    pub(super) fn add_templates(&mut self, tokens: &Tokens, blocks: &[(Id, usize)]) {
        let is_macro =
            |&id: &Id| matches!(self[id].kind, NodeKind::Macro { .. }) && !self[id].is_fused;
        let mut holders: Vec<Id> = self.ids().filter(is_macro).collect();
        let mut made: HashMap<usize, Option<Id>> = HashMap::new();
        for &(id, offset) in blocks {
            let template = *made.entry(offset).or_insert_with(|| {
                let opening = tokens.index_at(offset);
                let (first, keyword) = item_before(tokens, opening)?;
                let parent = *holders
                    .iter()
                    .rfind(|&&holder| self[holder].span.contains(&offset))?;
                let span = tokens[first - 1].span.end..tokens[tokens[opening].partner].span.end;
                let name_at = tokens[keyword].span.start;
                let node = Node {
                    kind: NodeKind::Template,
                    name_at,
                    span,
                    parent,
                    ..Node::default()
                };
                holders.push(self.add(node));
                holders.last().copied()
            });
            self.nodes[id].template = template;
        }
    }
}

/// The first token and the keyword of the item whose block is at `opening`, if the macro's
/// definition is still sound without that item.
fn item_before(tokens: &Tokens, opening: usize) -> Option<(usize, usize)> {
    let within = tokens[opening].within;
    let group = tokens
        .enclosing(opening)
        .filter(|_| within.macro_rules && !within.macro_call)?;
    let earlier: Vec<_> = tokens
        .siblings(group + 1)
        .take_while(|&index| index < opening)
        .collect();
    let item = earlier
        .rsplit(|&index| matches!(tokens.at(index), ";" | "{"))
        .next()?;
    let keyword = *item
        .iter()
        .find(|&&index| matches!(tokens.at(index), "fn" | "impl"))?;
    let is_heading = |index: usize| match tokens.at(index) {
        "(" => tokens.before(index, 1) == "pub",
        word => matches!(word, "#" | "[") || QUALIFIERS.contains(&word),
    };
    // A repetition, `$(...)*`, must keep the variables that it repeats over.
    let mut around = tokens.groups_around(opening);
    let keeps_variables = around
        .find(|&index| tokens.before(index, 1) == "$")
        .is_none_or(|start| {
            let mut variables =
                (item[0]..tokens[opening].partner).filter(|&index| tokens.is_variable(index));
            start < group
                && variables
                    .all(|used| (start..group).any(|index| tokens.at(index) == tokens.at(used)))
        });
    let is_whole = item
        .iter()
        .take_while(|&&index| index < keyword)
        .all(|&index| is_heading(index));
    (is_whole && keeps_variables).then_some((item[0], keyword))
}
