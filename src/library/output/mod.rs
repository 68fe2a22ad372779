//! Writing, in two forms.
//!
//! `stdout` has the one buffer for standard output, which the macros of `buffered` print into.
//! The framed form's [`Output`] collects text in a `buffer` of its own first, which needs no lock.
//! `open` sees that no such text is left behind, and the other modules turn values into text.

mod buffer;
mod fixed;
pub mod integers;
mod lines;
mod open;
mod print;
pub mod stdout;
mod writer;

pub use fixed::fixed;
pub use print::Print;
pub use writer::Output;
