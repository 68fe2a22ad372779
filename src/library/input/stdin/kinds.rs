//! Chooses how `input!` reads a type: as one of the library's own, by [`Readable`], or by `FromStr`.
//!
//! One trait cannot have all three as blanket impls, because the integers have them all. But a
//! method call passes over a method whose bounds do not hold, and looks again behind `Deref`.

use super::lending::with_scanner;
use super::{Primitive, integer, parsed};
use crate::Readable;
use crate::marker::{Bytes, Chars, Isize1, Usize1};

/// The type that is to be read. Each of these three holds `None`.
pub struct Kind<T>(pub Option<fn() -> T>);
pub struct ByReadable<T>(pub Option<fn() -> T>);
pub struct ByFromStr<T>(pub Option<fn() -> T>);

impl<T: Primitive> Kind<T> {
    #[inline]
    pub fn read(&self, what: &str) -> T {
        integer(what, 0)
    }
}

impl Kind<Usize1> {
    #[inline]
    pub fn read(&self, what: &str) -> usize {
        integer(what, 1)
    }
}

impl Kind<Isize1> {
    #[inline]
    pub fn read(&self, what: &str) -> isize {
        integer(what, 1)
    }
}

impl Kind<Bytes> {
    pub fn read(&self, what: &str) -> Vec<u8> {
        parsed(what, |text| Some(text.into()))
    }
}

impl Kind<Chars> {
    pub fn read(&self, what: &str) -> Vec<char> {
        parsed(what, |text| Some(text.chars().collect()))
    }
}

// These types are `Readable` too, but a submission that reads them should carry no scanner.
macro_rules! parsed_kinds {
    ($($type:ty)*) => {$(
        impl Kind<$type> {
            pub fn read(&self, what: &str) -> $type {
                parsed(what, |text| text.parse().ok())
            }
        }
    )*};
}
parsed_kinds!(i128 u128 f32 f64 char String);

impl<T> std::ops::Deref for Kind<T> {
    type Target = ByReadable<T>;
    fn deref(&self) -> &ByReadable<T> {
        &ByReadable(None)
    }
}

impl<T: Readable> ByReadable<T> {
    pub fn read(&self, what: &str) -> T::Value {
        with_scanner(|scanner| T::read_from(scanner, what))
    }
}

impl<T> std::ops::Deref for ByReadable<T> {
    type Target = ByFromStr<T>;
    fn deref(&self) -> &ByFromStr<T> {
        &ByFromStr(None)
    }
}

impl<T> ByFromStr<T> {
    pub fn read(&self, what: &str) -> T
    where
        T: std::str::FromStr,
    {
        parsed(what, |text| text.parse().ok())
    }
}
