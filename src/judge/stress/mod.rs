//! Compares a solution with a brute force on random inputs.
//!
//! [`Inputs`] come from a description, such as `n: 1..=100`, or from a [`KitProgram`]. A kit is a
//! problem's `kit.rs`: its generators, its brute force and its drawing. A [`CaseSource`] joins a
//! [`Generator`] with a brute force, and makes one [`Generated`] case for each seed. A
//! [`StressTest`] runs the solution on those cases until one gives a [`Failure`]. Then [`shrink()`]
//! makes that case small, and `keep` stores it.
//!
//! `largest` makes the inputs of `test --max`, and `full_size` runs them.

mod choosing;
pub mod examples;
pub mod full_size;
mod generated;
mod inputs;
pub mod keep;
mod kit;
mod kit_program;
pub mod largest;
mod passes;
mod search;
mod shrink;
mod source;

pub use choosing::SourceChoice;
pub use generated::{BrokenCase, Generated};
pub use inputs::Inputs;
pub use kit::KitProgram;
pub use search::{Ending, Failure, Search, StressTest};
pub use shrink::{ShrinkEnd, Shrunk, shrink};
pub use source::{CaseSource, Generator};
