//! Integers, converted eight digits at a time.

use super::{Scanner, is_blank};
use crate::Result;
use std::ops::{Bound, RangeBounds};

/// Longer than any 64-bit integer that someone padded with zeros.
const LONGEST: usize = 64;

/// The signed and unsigned integer types of up to 64 bits.
pub trait Integer: Primitive {}

// Not exported, so that no other type can be an `Integer`.
pub trait Primitive: Copy {
    const LIMITS: (i128, i128);
    fn widen(self) -> i128;
    fn narrow(value: i128) -> Self;
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Integer for $type {}
        impl Primitive for $type {
            const LIMITS: (i128, i128) = (Self::MIN as i128, Self::MAX as i128);
            #[inline(always)]
            fn widen(self) -> i128 {
                self as i128
            }
            #[inline(always)]
            fn narrow(value: i128) -> Self {
                value as Self
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

impl Scanner<'_> {
    /// Reads an integer within `range`; `..` allows the whole type. Overflow is an error.
    ///
    /// ```
    /// let mut input = judgekit::Scanner::new("-9223372036854775808 256".as_bytes());
    /// assert_eq!(input.number("a sum", ..), Ok(i64::MIN));
    /// assert!(input.number::<u8>("a byte", ..).is_err());
    /// ```
    #[inline(always)]
    pub fn number<T: Integer>(&mut self, what: &str, range: impl RangeBounds<T>) -> Result<T> {
        self.integer(what, range, is_blank)
    }

    #[inline(always)]
    pub(super) fn integer<T: Integer>(
        &mut self,
        what: &str,
        range: impl RangeBounds<T>,
        ends: fn(u8) -> bool,
    ) -> Result<T> {
        let least = match range.start_bound() {
            Bound::Included(least) => least.widen(),
            Bound::Excluded(below) => below.widen() + 1,
            Bound::Unbounded => T::LIMITS.0,
        };
        let most = match range.end_bound() {
            Bound::Included(most) => most.widen(),
            Bound::Excluded(above) => above.widen() - 1,
            Bound::Unbounded => T::LIMITS.1,
        };
        if let Some((bytes, start, line)) = self.after_one_blank() {
            let (value, length) = leading_digits(bytes);
            if length > 0 && ends(bytes[length]) && (least..=most).contains(&value.into()) {
                (self.position, self.line) = (start + length, line);
                return Ok(T::narrow(value.into()));
            }
        }
        self.any_integer(what, least, most, ends).map(T::narrow)
    }

    #[inline(never)]
    pub(super) fn any_integer(
        &mut self,
        what: &str,
        least: i128,
        most: i128,
        ends: fn(u8) -> bool,
    ) -> Result<i128> {
        let token = self.token(LONGEST, |byte| !byte.is_ascii_digit() && ends(byte))?;
        let length = token.len();
        let (sign, digits) = match token {
            [b'-', digits @ ..] => (-1, digits),
            [b'+', digits @ ..] | digits => (1, digits),
        };
        let magnitude = digits.iter().try_fold(0u64, |value, &byte| {
            let digit = char::from(byte).to_digit(10)?;
            value.checked_mul(10)?.checked_add(digit.into())
        });
        match magnitude.map(|magnitude| sign * i128::from(magnitude)) {
            Some(value)
                if !digits.is_empty() && length < LONGEST && (least..=most).contains(&value) =>
            {
                self.position += length;
                Ok(value)
            }
            _ => Err(self.reject(&format_args!("{what} from {least} to {most}"), ends)),
        }
    }
}

/// The value and the count of the digits that start `bytes`, up to eight.
#[inline(always)]
fn leading_digits(bytes: &[u8]) -> (u32, usize) {
    let word = u64::from_le_bytes(bytes[..8].try_into().expect("eight bytes"));
    let digits = word ^ 0x3030_3030_3030_3030;
    let others = (digits.wrapping_add(0x7676_7676_7676_7676) | digits) & 0x8080_8080_8080_8080;
    let length = others.trailing_zeros() / 8;
    // Each multiplication joins neighbouring lanes: digits, then pairs, then fours.
    let ones = digits.wrapping_shl(64 - 8 * length);
    let twos = (ones.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
    let value = fours.wrapping_mul((10_000 << 32) + 1) >> 32;
    (value as u32, length as usize)
}
