//! Removes dead code from a flattened bundle, in two steps. Take this one:
//!
//! ```text
//! fn main() { let x = Num::new(3); print!("{}", (x * x).0 + "ab".len()) }
//! mod deps {
//!     pub fn gcd() {}                    goes by names
//!     pub struct Num(pub usize);
//!     impl Num {
//!         pub fn new(..) {}
//!         pub fn pow(..) {}              goes by names
//!         pub fn len(..) {}              goes by rustc's advice
//!     }
//!     impl Mul for Num {}
//!     impl Div for Num {}                goes by rustc's advice
//! }
//! ```
//!
//! **By names.** `outline` splits the text into nodes. `needs` starts at `main`, and follows each
//! path as rustc would, which leads to `Num` and `new`. It knows no types, so it keeps a method
//! whose name is used at all, and every impl for a type that it keeps. That is safe, and it is all
//! that `--no-verify` does.
//!
//! **By rustc's advice.** `asking` compiles what is left, and learns that rustc made no code for
//! `len` and `div`. The same pass runs again, and takes no guess that leads to such a function.
//! An impl can matter although it never runs, as to satisfy a bound. So the result is compiled too,
//! and counts only if it comes to the same `instructions`. Before that, `rules` has rustc tell
//! which rules of the libraries' macros are never taken.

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
use std::collections::BTreeSet;

/// The result of the pass by names.
pub struct Pruned {
    /// Whatever cannot be bundled has given way to a stand-in with a `Mark::Obstacle`, or, if it
    /// is a whole item, to nothing.
    pub text: Text,
    /// The error for each of those, in the order of the text.
    pub obstacles: Vec<String>,
    /// The first of them that the solution surely reaches.
    pub refusal: Option<String>,
    /// The indices of the crates that it may take something from.
    pub crates_in_reach: BTreeSet<usize>,
    pub crates_needed: BTreeSet<usize>,
    /// Those in which a condition remains, so that a build script may have a say.
    pub crates_with_conditions: BTreeSet<usize>,
    /// These are worked out only if there is an obstacle.
    pub crates_surely_needed: BTreeSet<usize>,
}

pub fn by_names(parsed: &ParsedSource, roots: &Roots) -> Pruned {
    let (no_advice, strictness) = (
        Advice::default(),
        Advice {
            is_strict: true,
            ..Advice::default()
        },
    );
    let needs = Needs::find(parsed, roots, &no_advice);
    let obstacles = obstacles::find(parsed, &needs);
    let sure = (!obstacles.is_empty()).then(|| Needs::find(parsed, roots, &strictness));
    let refusal = obstacles.iter().find(|obstacle| {
        obstacle.is_unconditional
            && sure
                .as_ref()
                .is_some_and(|needs| needs.is_plainly_needed(obstacle.node))
    });
    let crates = |test: &dyn Fn(usize) -> bool| {
        parsed
            .crates
            .iter()
            .filter(|(module, _)| test(**module))
            .map(|(_, index)| *index)
            .collect()
    };
    let mut edits = cuts::deletions(parsed, &needs);
    edits.extend(obstacles.iter().map(|obstacle| obstacle.stand_in()));
    Pruned {
        text: parsed.text.edited(edits),
        refusal: refusal.map(|obstacle| obstacle.message.clone()),
        obstacles: obstacles
            .iter()
            .map(|obstacle| obstacle.message.clone())
            .collect(),
        crates_in_reach: crates(&|module| needs.is_open(module)),
        crates_needed: crates(&|module| needs.has(module)),
        crates_with_conditions: crates(&|module| {
            let mut indices = parsed.tokens.indices_in(&parsed.outline[module].span);
            indices.any(|indice| {
                needs.has(parsed.owners[indice])
                    && matches!(parsed.tokens.at(indice), "cfg" | "cfg_attr" | "unreadable")
            })
        }),
        crates_surely_needed: crates(&|module| {
            sure.as_ref().is_some_and(|needs| needs.has(module))
        }),
    }
}

/// The error for the first obstacle whose stand-in is still in `text`.
pub fn obstacle_in(text: &Text) -> Option<&str> {
    text.marks_in(0..text.len()).find_map(|mark| match mark {
        Mark::Obstacle(message) => Some(message.as_str()),
        _ => None,
    })
}
