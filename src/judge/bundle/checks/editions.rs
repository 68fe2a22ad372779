//! Finds code that does something else in the bundle's edition than in its own.
//!
//! Editions differ in when some temporaries are dropped, and in what `into_iter` means. Lints miss
//! some of that, such as the guard of a `RefCell`. So the program is compiled in both editions, and
//! the order of the *events* in each function is compared: its calls, its loads and stores, and the
//! drops that do more than free memory.
//!
//! ```text
//! if let Some(&v) = memo.borrow().get(&n) { v } else { fill(memo) }
//! 2024:  borrow, get, drop the guard, fill
//! 2021:  borrow, get, fill, drop the guard          so `fill` panics on `borrow_mut`
//! ```

use super::listing::{Action, CompiledFunction, Listing};
use crate::syntax::text::{Edit, Text};
use crate::syntax::tokens::Tokens;
use std::collections::{BTreeSet, HashMap, HashSet};

/// The types whose `Drop` only frees memory, or drops what they hold.
const PLAIN_OWNERS: [&str; 5] = [
    "<alloc::",
    "<hashbrown::",
    "<core::",
    "<std::io::error::",
    "<std::collections::",
];
/// The guards of borrows and locks. The order among their own drops makes no difference.
const GUARDS: [&str; 2] = ["<core::cell::", "<std::sync::"];
/// The functions that show when an `Rc` or an `Arc` was dropped.
const COUNT_READERS: [&str; 6] = [
    ">::strong_count",
    ">::try_unwrap",
    ">::into_inner",
    ">::get_mut",
    ">::make_mut",
    ">::upgrade",
];

/// What can change if a value is dropped at another time.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Effect {
    None,
    Guard,
    Other,
}

/// A drop has no offset here, as its place moves even where its order does not.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TraceStep<'a> {
    action: Action<'a>,
    offset: Option<usize>,
}

/// An event, or the function's start, and one that can come next.
type Succession<'a> = (Option<TraceStep<'a>>, TraceStep<'a>);

pub struct Behaviour<'a> {
    listing: &'a Listing<'a>,
    /// For the symbol of each function that drops a value.
    drops: HashMap<&'a str, Effect>,
}

impl<'a> Behaviour<'a> {
    pub fn of(listing: &'a Listing<'a>) -> Self {
        let is_counted = |name: &str| {
            ["<alloc::rc::", "<alloc::sync::"]
                .iter()
                .any(|start| name.starts_with(start))
        };
        let names = || listing.functions.keys().map(|symbol| listing.name(symbol));
        let reads_counts = names()
            .any(|name| is_counted(name) && COUNT_READERS.iter().any(|end| name.ends_with(end)));
        let own_effect = |name: &str| match name {
            _ if !name.ends_with("::Drop>::drop") => Effect::None,
            _ if GUARDS.iter().any(|start| name.starts_with(start)) => Effect::Guard,
            _ if is_counted(name) && reads_counts => Effect::Other,
            _ if PLAIN_OWNERS.iter().any(|start| name.starts_with(start)) => Effect::None,
            _ => Effect::Other,
        };
        let mut drops = HashMap::new();
        for &symbol in listing.functions.keys() {
            if listing.name(symbol).starts_with("core::ptr::drop_") {
                let reached = listing.reached_from(&[symbol], |_| true);
                let effects = reached.iter().map(|other| own_effect(listing.name(other)));
                drops.insert(symbol, effects.max().unwrap_or(Effect::None));
            }
        }
        Self { listing, drops }
    }

    /// The offsets of the drops that do more than free memory.
    pub fn telling_drops(&self) -> Vec<usize> {
        self.listing
            .functions
            .values()
            .flat_map(|found| self.telling_drops_in(found))
            .collect()
    }

    fn telling_drops_in(&self, function: &CompiledFunction) -> Vec<usize> {
        let steps = function
            .steps()
            .filter(|step| self.drop_effect(step.action) > Some(Effect::None));
        steps.filter_map(|step| step.offset).collect()
    }

    /// Nothing if the action is no drop.
    fn drop_effect(&self, action: Action) -> Option<Effect> {
        let Action::Call(symbol) = action else {
            return None;
        };
        let is_drop = self.listing.name(symbol).starts_with("core::ptr::drop_");
        is_drop.then(|| self.drops.get(symbol).copied().unwrap_or(Effect::None))
    }

    /// For each function that does something else in `other`: the offsets that may be to blame, with
    /// those of the first changed events first.
    pub fn differences(&self, other: &Self) -> Vec<Vec<usize>> {
        let mut differences = Vec::new();
        for (symbol, function) in &self.listing.functions {
            let Some(twin) = other
                .listing
                .functions
                .get(symbol)
                .filter(|twin| twin.is_in_source)
            else {
                continue;
            };
            let (ours, theirs) = (self.successions(function), other.successions(twin));
            let changed = ours.symmetric_difference(&theirs);
            let events = changed.flat_map(|&(first, second)| first.into_iter().chain([second]));
            let mut offsets: Vec<usize> = events.filter_map(|event| event.offset).collect();
            offsets.sort();
            if ours != theirs {
                offsets.extend(self.telling_drops_in(function));
                differences.push(offsets);
            }
        }
        differences
    }

    fn successions(&self, function: &CompiledFunction<'a>) -> BTreeSet<Succession<'a>> {
        let blocks: HashMap<&str, _> = function
            .blocks
            .iter()
            .map(|block| (block.label, block))
            .collect();
        let mut successions = BTreeSet::new();
        let mut pending = Vec::from_iter(function.blocks.first().map(|first| (first.label, None)));
        let mut seen: BTreeSet<(&str, Option<TraceStep>)> = BTreeSet::new();
        while let Some((label, mut last)) = pending.pop() {
            let Some(block) = blocks.get(label).filter(|_| seen.insert((label, last))) else {
                continue;
            };
            for step in block
                .steps
                .iter()
                .filter(|step| step.action != Action::Other)
            {
                let effect = self.drop_effect(step.action);
                let event = TraceStep {
                    action: step.action,
                    offset: step.offset.filter(|_| effect.is_none()),
                };
                if effect != Some(Effect::None) {
                    successions.insert((last, event));
                }
                if matches!(effect, None | Some(Effect::Other)) {
                    last = Some(event);
                }
            }
            pending.extend(block.successors.iter().map(|&next| (next, last)));
        }
        successions
    }
}

/// Turns each `if let … else` that has a line among the `places` into a `match`, which keeps its
/// temporaries through both branches in every edition, as `if let` did before 2024.
pub fn with_matches(text: &Text, tokens: &Tokens, places: &HashSet<String>) -> Text {
    let mut edits = Vec::new();
    for start in (0..tokens.len()).filter(|&index| tokens.ahead(index) == ["if", "let"]) {
        let Some(Conditional {
            equals: Some(equals),
            block,
            last,
        }) = conditional_at(tokens, start)
        else {
            continue;
        };
        let is_blamed =
            (start..=last).any(|at| places.contains(&text.place(tokens[at].span.start)));
        let otherwise = tokens[block].partner + 1;
        if !is_blamed || otherwise > last {
            continue;
        }
        let (opening, closing) = if tokens.before(start, 1) == "else" {
            ("{ match", " } }")
        } else {
            ("match", " }")
        };
        let pattern = &text[tokens.span(start + 2, equals - 1)];
        edits.push(Edit::replace(tokens.span(start, equals), opening));
        edits.push(Edit::insert(
            tokens[block].span.start,
            format!("{{ {pattern} => "),
        ));
        edits.push(Edit::replace(tokens[otherwise].span.clone(), "_ =>"));
        edits.push(Edit::insert(tokens[last].span.end, closing));
    }
    text.edited(edits)
}

/// The indices of the parts of an `if`.
struct Conditional {
    /// The `=` of an `if let`.
    equals: Option<usize>,
    /// The `{` of its first branch.
    block: usize,
    /// The `}` of its last branch.
    last: usize,
}

/// Nothing if its condition has a block of its own, which only a parser could tell from a branch.
fn conditional_at(tokens: &Tokens, start: usize) -> Option<Conditional> {
    let is_equals = |&index: &usize| tokens.at(index) == "=" && tokens.before(index, 1) != "..";
    let equals = tokens
        .siblings(start)
        .find(is_equals)
        .filter(|_| tokens.at(start + 1) == "let");
    let mut condition = tokens.siblings(equals.unwrap_or(start) + 1);
    let block =
        condition.find(|&index| matches!(tokens.at(index), "{" | "if" | "match" | "unsafe"));
    let block = block.filter(|&index| tokens.at(index) == "{")?;
    let end = tokens[block].partner;
    let last = match tokens.ahead(end + 1) {
        ["else", "{"] => tokens[end + 2].partner,
        ["else", _] => conditional_at(tokens, end + 2)?.last,
        _ => end,
    };
    Some(Conditional {
        equals,
        block,
        last,
    })
}

#[cfg(test)]
mod tests {
    use super::{HashSet, Text, Tokens, with_matches};

    #[test]
    fn a_chain_becomes_nested_matches_and_a_lone_branch_stays() {
        let text = Text::from(
            "if let P { a: 1..=2 } = f() { A } else if let Q = g() { B } else if c { C } else { D }; \
             if let R = h() { E } if d { F } else { G }",
        );
        let places = HashSet::from([text.place(0)]);
        assert_eq!(
            &*with_matches(&text, &Tokens::of(&text).unwrap(), &places),
            "match f() { P { a: 1..=2 } => { A } _ => { match g() { Q => { B } _ => if c { C } else { D } } } }; \
             if let R = h() { E } if d { F } else { G }"
        );
    }
}
