//! `judge verify`: judges a library's problems on their judges' full tests, and remembers the passes.
//!
//! `choosing` finds the problems. A [`Verification`] fetches their tests, builds them, and judges
//! each one that has no valid [`Pass`] on record. A pass is valid while three things are the same:
//!
//! ```text
//! the program   its code and data, as `identity` hashes them; an edit that it does not reach changes nothing
//! the tests     the list of cases, and the contents of their files
//! the rules     the settings, the flags, and the checker's sources
//! ```

mod choosing;
mod identity;
mod passes;
mod running;

pub use choosing::{Shard, choose};
pub use passes::Pass;
pub use running::{Progress, Standing, Verification};
