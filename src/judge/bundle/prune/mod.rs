//! Removes dead code from a flattened bundle.
//!
//! A [`ParsedSource`] holds the text and its `outline`, a tree of the pieces that can be removed.
//! [`Needs`] marks the pieces that the [`Roots`] lead to, and `cuts` deletes the others. This
//! happens in two passes. [`by_names`] returns a [`Pruned`], which also lists the `obstacles`: code
//! that cannot work in a single file. [`without_idle_code`] asks rustc, and returns the still
//! shorter text as a [`Reached`].
//!
//! ```text
//! fn main() { let x = Num::new(3); print!("{}", (x * x).0 + "ab".len()) }
//! mod deps {
//!     pub fn gcd() {}                    removed by names
//!     pub struct Num(pub usize);
//!     impl Num {
//!         pub fn new(..) {}
//!         pub fn pow(..) {}              removed by names
//!         pub fn len(..) {}              removed on rustc's advice
//!     }
//!     impl Mul for Num {}
//!     impl Div for Num {}                removed on rustc's advice
//! }
//! ```
//!
//! **By names.** `needs` starts at `main`, and follows each path as rustc would, which leads to
//! `Num` and `new`. This pass knows no types, so it keeps a method whose name is used at all, and
//! every impl for a type that it keeps. The result is safe, and `--no-verify` usually stops here.
//!
//! **On rustc's advice.** `asking` compiles what is left, and learns that `len` and `div` are
//! *idle*: rustc made no code for them. `needs` runs again, and makes no guess that leads to an
//! idle function. An impl can matter although it never runs, for example to satisfy a bound. So the
//! result is compiled too, and is accepted only if it has the same `instructions`. Before this
//! pass, `rules` asks rustc which rules of the libraries' macros are never used.

mod asking;
mod cuts;
mod instructions;
mod needs;
mod obstacles;
mod outline;
mod parsed;
mod rules;
#[cfg(test)]
mod tests;

pub use asking::{CompilerReply, Reached, without_idle_code};
pub use needs::Roots;
pub use parsed::ParsedSource;
pub use rules::without_unused_rules;

use crate::syntax::text::{Mark, Text};
use needs::{Advice, Needs};
use outline::Id;
use std::collections::BTreeSet;

/// The result of the pass by names.
pub struct Pruned {
    /// The pruned text. Code that cannot be bundled is replaced by a stand-in with a
    /// `Mark::Obstacle`, or is deleted if it is a whole item.
    pub text: Text,
    /// The error for each obstacle, in the order of the text.
    pub obstacles: Vec<String>,
    /// The error for the first obstacle that the solution surely reaches.
    pub refusal: Option<String>,
    /// The indices of the crates that the solution may take something from.
    pub crates_in_reach: BTreeSet<usize>,
    /// The crates that keep some code in the pruned text.
    pub crates_needed: BTreeSet<usize>,
    /// The crates that still have a `cfg` condition, which a build script may decide.
    pub crates_with_conditions: BTreeSet<usize>,
    /// The crates that are needed without any guess. Empty unless there is an obstacle.
    pub crates_surely_needed: BTreeSet<usize>,
}

/// Removes the code that no name leads to. Does not run rustc.
pub fn by_names(parsed: &ParsedSource, roots: &Roots) -> Pruned {
    let no_advice = Advice::default();
    let no_guesses = Advice {
        is_strict: true,
        ..Advice::default()
    };
    let needs = Needs::find(parsed, roots, &no_advice);
    let obstacles = obstacles::find(parsed, &needs);

    let mut refusal = None;
    let mut crates_surely_needed = BTreeSet::new();
    if !obstacles.is_empty() {
        let sure = Needs::find(parsed, roots, &no_guesses);
        refusal = obstacles
            .iter()
            .find(|obstacle| obstacle.is_unconditional && sure.is_plainly_needed(obstacle.node));
        crates_surely_needed = crates_where(parsed, |module| sure.has(module));
    }

    let mut edits = cuts::deletions(parsed, &needs);
    edits.extend(obstacles.iter().map(|obstacle| obstacle.stand_in()));
    Pruned {
        text: parsed.text.edited(edits),
        refusal: refusal.map(|obstacle| obstacle.message.clone()),
        obstacles: obstacles
            .iter()
            .map(|obstacle| obstacle.message.clone())
            .collect(),
        crates_in_reach: crates_where(parsed, |module| needs.is_open(module)),
        crates_needed: crates_where(parsed, |module| needs.has(module)),
        crates_with_conditions: crates_where(parsed, |module| {
            has_condition(parsed, &needs, module)
        }),
        crates_surely_needed,
    }
}

/// The indices of the inlined crates whose modules pass the `test`.
fn crates_where(parsed: &ParsedSource, test: impl Fn(Id) -> bool) -> BTreeSet<usize> {
    let mut indices = BTreeSet::new();
    for (&module, &index) in &parsed.crates {
        if test(module) {
            indices.insert(index);
        }
    }
    indices
}

/// Whether the needed code of `module` has a `cfg`, or the stand-in for an unreadable crate.
fn has_condition(parsed: &ParsedSource, needs: &Needs, module: Id) -> bool {
    let mut indices = parsed.tokens.indices_in(&parsed.outline[module].span);
    indices.any(|index| {
        needs.has(parsed.owners[index])
            && matches!(parsed.tokens.at(index), "cfg" | "cfg_attr" | "unreadable")
    })
}

/// The error for the first obstacle whose stand-in is still in `text`.
pub fn obstacle_in(text: &Text) -> Option<&str> {
    text.marks_in(0..text.len()).find_map(|mark| match mark {
        Mark::Obstacle(message) => Some(message.as_str()),
        _ => None,
    })
}
