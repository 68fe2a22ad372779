//! Finds what passes here and would fail on the judge. Each check gives *faults*: sentences that
//! start with a file and a line, and say what to do. A bundle with a fault is refused.
//!
//! | Check | Finds | By |
//! |---|---|---|
//! | `streams` | std's printing or reading, mixed with judgekit's buffers | the `listing` |
//! | `editions` | code that does something else in the bundle's edition | two listings |
//! | `versions` | items of std that the judge's older compiler lacks | clippy |
//! | `syntax` | syntax that it lacks | the tokens |
//! | `systems` | what the judge's operating system lacks | the tokens |
//!
//! A *listing* is the unoptimised LLVM IR of the program. It has only the functions that rustc
//! found to be reachable, with the line of each call.

pub mod editions;
mod listing;
pub mod streams;
pub mod syntax;
pub mod systems;
pub mod versions;

pub use listing::Listing;
