//! The types that `input!` and `read!` have a reader for.

use super::{Primitive, Scanner, is_blank};
use crate::Result;
use crate::marker::{Bytes, Chars, Isize1, Usize1};

/// A type that [`input!`](crate::input) and [`read!`](crate::read) have a reader for. Implement it
/// for a type of your own that takes several tokens; for one token, `FromStr` is enough.
///
/// ```
/// use judgekit::prelude::*;
///
/// struct Point(i32, i32);
///
/// impl Readable for Point {
///     type Value = Self;
///     fn read_from(input: &mut Scanner, what: &str) -> Result<Self> {
///         Ok(Self(input.number(what, ..)?, input.number(what, ..)?))
///     }
/// }
///
/// let mut input = Scanner::new("1 2 3 4".as_bytes());
/// read!(input, corners: [Point; 2]);
/// assert_eq!((corners[0].1, corners[1].0), (2, 3));
/// # Ok::<(), Error>(())
/// ```
pub trait Readable {
    /// What reading gives: the type itself, except for markers such as [`Chars`].
    type Value;

    /// Reads one value. `what` names the variable, for an error.
    fn read_from(input: &mut Scanner, what: &str) -> Result<Self::Value>;
}

impl<T: Primitive> Readable for T {
    type Value = T;
    #[inline(always)]
    fn read_from(input: &mut Scanner, what: &str) -> Result<T> {
        input.number(what, ..)
    }
}

impl Readable for Usize1 {
    type Value = usize;
    #[inline(always)]
    fn read_from(input: &mut Scanner, what: &str) -> Result<usize> {
        Ok(input.number::<usize>(what, 1..)? - 1)
    }
}

impl Readable for Isize1 {
    type Value = isize;
    #[inline(always)]
    fn read_from(input: &mut Scanner, what: &str) -> Result<isize> {
        Ok(input.number(what, isize::MIN + 1..)? - 1)
    }
}

impl Readable for i128 {
    type Value = Self;
    #[inline]
    fn read_from(input: &mut Scanner, what: &str) -> Result<Self> {
        match input.buffered_integer::<i64>(i64::MIN.into(), i64::MAX.into(), is_blank) {
            Some(value) => Ok(value.into()),
            None => input.any_wide_integer(what),
        }
    }
}

impl Readable for u128 {
    type Value = Self;
    #[inline]
    fn read_from(input: &mut Scanner, what: &str) -> Result<Self> {
        match input.buffered_integer::<u64>(0, u64::MAX.into(), is_blank) {
            Some(value) => Ok(value.into()),
            None => input.any_wide_integer(what),
        }
    }
}

impl Readable for f64 {
    type Value = Self;
    #[inline]
    fn read_from(input: &mut Scanner, what: &str) -> Result<Self> {
        input.float(what)
    }
}

impl Readable for f32 {
    type Value = Self;
    #[inline]
    fn read_from(input: &mut Scanner, what: &str) -> Result<Self> {
        input.any_float(what)
    }
}

/// A word of exactly one character.
impl Readable for char {
    type Value = Self;
    #[inline]
    fn read_from(input: &mut Scanner, what: &str) -> Result<Self> {
        input.peek()?;
        match input.buffer[input.position..] {
            [byte @ b'!'..=b'~', next, ..] if is_blank(next) => {
                input.position += 1;
                Ok(byte.into())
            }
            // A character takes at most four bytes.
            _ => input.parsed(what, 5, |text| text.parse().ok().filter(|&one| one != '\0')),
        }
    }
}

impl Readable for String {
    type Value = Self;
    #[inline]
    fn read_from(input: &mut Scanner, what: &str) -> Result<Self> {
        input.word(what).map(String::from)
    }
}

impl Readable for Bytes {
    type Value = Vec<u8>;
    #[inline]
    fn read_from(input: &mut Scanner, what: &str) -> Result<Vec<u8>> {
        input.word(what).map(Vec::from)
    }
}

impl Readable for Chars {
    type Value = Vec<char>;
    #[inline]
    fn read_from(input: &mut Scanner, what: &str) -> Result<Vec<char>> {
        let word = input.word(what)?;
        // Widening bytes is several times as fast as decoding them.
        if word.is_ascii() {
            return Ok(word.bytes().map(char::from).collect());
        }
        Ok(word.chars().collect())
    }
}
