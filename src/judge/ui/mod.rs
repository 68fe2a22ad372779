//! Views of results: for a terminal, for programs and for CI services.

pub mod bundle;
pub mod console;
pub mod json;
pub mod junit;
pub mod list;
pub mod preview;
pub mod progress;
pub mod stress;
pub mod terminal;
pub mod test_run;
