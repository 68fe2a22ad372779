//! Races a solution against a brute force.
//!
//! A kit is a problem's `kit.rs`: its generators, its brute force and its drawing. A `description`
//! gives inputs with no code. `source` makes cases from either, `search` runs them until one fails,
//! `shrink` makes that one small, and `keep` stores it. `largest` makes the inputs of `test --max`.

pub mod keep;
mod kit;
mod kit_program;
pub mod largest;
mod passes;
mod search;
mod shrink;
mod source;

pub use kit::Kit;
pub use search::{Ending, Failure, Race, Search};
pub use shrink::{Shrunk, Stop, shrink};
pub use source::{BrokenCase, Generated, Generator, Source};
