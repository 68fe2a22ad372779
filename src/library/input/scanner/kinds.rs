//! Chooses how `read!` reads a type: by [`Readable`] if it has that, and otherwise by `FromStr`.
//!
//! One trait cannot have both as blanket impls, because the integers have both. But a method call
//! passes over a method whose bounds do not hold, and looks again behind `Deref`.

use super::{Readable, Scanner};
use crate::Result;

/// The type that is to be read. Each of these two holds `None`.
pub struct ScannedKind<T>(pub Option<fn() -> T>);
pub struct ParsedKind<T>(pub Option<fn() -> T>);

impl<T: Readable> ScannedKind<T> {
    #[inline(always)]
    pub fn scan(&self, input: &mut Scanner, what: &str) -> Result<T::Value> {
        T::read_from(input, what)
    }
}

impl<T> std::ops::Deref for ScannedKind<T> {
    type Target = ParsedKind<T>;
    fn deref(&self) -> &ParsedKind<T> {
        &ParsedKind(None)
    }
}

impl<T> ParsedKind<T> {
    pub fn scan(&self, input: &mut Scanner, what: &str) -> Result<T>
    where
        T: std::str::FromStr,
    {
        // The empty token is the end of the input, although some types would take it.
        let parse = |text: &str| if text.is_empty() { None } else { text.parse().ok() };
        input.parsed(what, usize::MAX, parse)
    }
}
