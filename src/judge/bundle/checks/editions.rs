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
//!
//! A function has branches and loops, so its order is recorded as a set of *successions*: pairs of
//! an event and one that can come next. Above, only edition 2021 has the pair "fill, drop the
//! guard".

use super::listing::{Action, CompiledFunction, Listing};
use std::collections::{BTreeSet, HashMap};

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
/// The types that count their references: `Rc` and `Arc`.
const COUNTED: [&str; 2] = ["<alloc::rc::", "<alloc::sync::"];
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

/// One event. A drop has no offset here, as its place moves even where its order does not.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TraceStep<'a> {
    action: Action<'a>,
    offset: Option<usize>,
}

/// An event, or the function's start, and one that can come next.
type Succession<'a> = (Option<TraceStep<'a>>, TraceStep<'a>);

/// A listing, with what each of its drops does.
pub struct Behaviour<'a> {
    listing: &'a Listing<'a>,
    /// The effect of each function that drops a value, by its symbol.
    drops: HashMap<&'a str, Effect>,
}

fn starts_with_any(name: &str, prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| name.starts_with(prefix))
}

/// Whether the function `name` reads the count of an `Rc` or an `Arc`.
fn reads_count(name: &str) -> bool {
    starts_with_any(name, &COUNTED) && COUNT_READERS.iter().any(|end| name.ends_with(end))
}

/// The effect of the function `name` itself, without the functions that it calls.
fn own_effect(name: &str, are_counts_read: bool) -> Effect {
    if !name.ends_with("::Drop>::drop") {
        Effect::None
    } else if starts_with_any(name, &GUARDS) {
        Effect::Guard
    } else if are_counts_read && starts_with_any(name, &COUNTED) {
        Effect::Other
    } else if starts_with_any(name, &PLAIN_OWNERS) {
        Effect::None
    } else {
        Effect::Other
    }
}

impl<'a> Behaviour<'a> {
    pub fn of(listing: &'a Listing<'a>) -> Self {
        let are_counts_read = listing
            .functions
            .keys()
            .any(|symbol| reads_count(listing.name(symbol)));
        let mut drops = HashMap::new();
        for &symbol in listing.functions.keys() {
            if listing.name(symbol).starts_with("core::ptr::drop_") {
                let reached = listing.reached_from(&[symbol], |_| true);
                let effects = reached
                    .iter()
                    .map(|other| own_effect(listing.name(other), are_counts_read));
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
            .flat_map(|function| self.telling_drops_in(function))
            .collect()
    }

    fn telling_drops_in(&self, function: &CompiledFunction) -> Vec<usize> {
        let steps = function
            .steps()
            .filter(|step| self.drop_effect(step.action) > Some(Effect::None));
        steps.filter_map(|step| step.offset).collect()
    }

    /// The effect of a drop, or `None` if the action is no drop.
    fn drop_effect(&self, action: Action) -> Option<Effect> {
        let Action::Call(symbol) = action else {
            return None;
        };
        let is_drop = self.listing.name(symbol).starts_with("core::ptr::drop_");
        is_drop.then(|| self.drops.get(symbol).copied().unwrap_or(Effect::None))
    }

    /// Returns a list of suspect offsets for each function that does something else in `other`.
    /// A list has the offsets of the changed events, in order, and then those of the drops.
    pub fn differences(&self, other: &Self) -> Vec<Vec<usize>> {
        let mut differences = Vec::new();
        for (symbol, function) in &self.listing.functions {
            let twin = match other.listing.functions.get(symbol) {
                Some(twin) if twin.is_in_source => twin,
                _ => continue,
            };
            let ours = self.successions(function);
            let theirs = other.successions(twin);
            if ours == theirs {
                continue;
            }
            let mut offsets = Vec::new();
            for (first, second) in ours.symmetric_difference(&theirs) {
                offsets.extend(first.and_then(|event| event.offset));
                offsets.extend(second.offset);
            }
            offsets.sort();
            offsets.extend(self.telling_drops_in(function));
            differences.push(offsets);
        }
        differences
    }

    /// Walks each way through `function`, and pairs each event with the last one before it. The
    /// drop of a guard never counts as the last event, so the order among guards is ignored.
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
            if !seen.insert((label, last)) {
                continue;
            }
            let Some(block) = blocks.get(label) else {
                continue;
            };
            for step in &block.steps {
                if step.action == Action::Other {
                    continue;
                }
                let effect = self.drop_effect(step.action);
                let event = TraceStep {
                    action: step.action,
                    offset: if effect.is_none() { step.offset } else { None },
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
