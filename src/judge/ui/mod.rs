//! Views of results: for a terminal, for programs and for CI services.

pub mod console;
pub mod json;
pub mod junit;
pub mod preview;
pub mod progress;
pub mod stress;
pub mod terminal;
