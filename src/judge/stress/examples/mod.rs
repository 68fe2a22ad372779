//! The kits that `judge new` writes as examples. They are compiled in too, so that a problem's kit
//! can be compared with them by what it generates.

#[rustfmt::skip]
mod guess;
#[rustfmt::skip]
mod sum;

pub const GUESS_SOURCE: &str = include_str!("guess.rs");
pub const SUM_SOURCE: &str = include_str!("sum.rs");
pub(super) const KITS: [&judgekit::kit::Kit; 2] = [&guess::KIT, &sum::KIT];

/// Whether `source` is exactly one of the examples.
pub fn is_copy(source: &[u8]) -> bool {
    source == SUM_SOURCE.as_bytes() || source == GUESS_SOURCE.as_bytes()
}
