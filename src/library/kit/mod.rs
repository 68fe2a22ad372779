//! What only tests use: kits, LeetCode's stand-in and the samples' harness. None of it is submitted.
//!
//! A solution does not compile it. The feature `leetcode` gives only the stand-in, and `kit` all.

mod answers;
mod capture;
#[cfg(feature = "kit")]
#[doc(hidden)]
pub mod checking;
#[cfg(feature = "kit")]
mod choices;
#[cfg(feature = "kit")]
mod definition;
#[cfg(feature = "kit")]
mod film;
pub mod leetcode;
#[cfg(feature = "kit")]
mod serve;
#[cfg(feature = "kit")]
pub mod tiles;

#[cfg(feature = "kit")]
pub use self::{
    choices::Choices,
    definition::{Kit, Shape},
    film::{Film, Frame, Style},
};
