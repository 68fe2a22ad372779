//! Races a solution against a brute force.
//!
//! A kit is a problem's `kit.rs`: its generators, its brute force and its drawing. A `description`
//! gives inputs with no code. `source` makes cases from either, `search` runs them until one fails,
//! `shrink` makes that one small, and `keep` stores it. `largest` makes the inputs of `test --max`.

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
pub use search::{Ending, Failure, Race, Search};
pub use shrink::{ShrinkEnd, Shrunk, shrink};
pub use source::{CaseSource, Generator};
