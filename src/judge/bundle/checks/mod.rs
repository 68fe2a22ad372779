//! Finds what passes here and would fail on the judge. Each check gives *faults*: sentences that
//! start with a file and a line, and say what to do. A bundle with a fault is refused.
//!
//! | Check | Finds | By |
//! |---|---|---|
//! | `streams` | std's printing or reading, mixed with judgekit's buffers | the `listing` |
//! | `editions` | code that does something else in the bundle's edition | two listings |
//! | `versions` | items of std that the judge's older compiler lacks | clippy |
//! | `syntax` | syntax that the judge's compiler lacks | the tokens |
//! | `systems` | what the judge's operating system lacks | the tokens |
//!
//! A [`Listing`] is the unoptimised LLVM IR of the program. It has only the functions that rustc
//! found to be reachable, with the line of each call. `versions` and `syntax` return a
//! [`Novelty`](versions::Novelty) for each new feature, which is a fault if the judge is too old:
//!
//! ```text
//! if let Some(n) = best && n > 0 {}     a novelty, since Rust 1.88
//! main.rs:7: `if let … &&` needs Rust 1.88, and cses has 1.75. ...
//! ```

pub mod editions;
pub mod if_let;
mod listing;
pub mod streams;
pub mod syntax;
pub mod systems;
pub mod versions;

pub use listing::Listing;
