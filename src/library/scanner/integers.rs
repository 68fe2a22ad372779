//! Integers, converted sixteen digits at a time.

use super::blocks::{BLOCK, last_digits, last_four_digits};
use super::window::Window;
use super::{Scanner, is_blank};
use crate::{Print, Result};
use std::ops::{Bound, RangeBounds};
use std::str::FromStr;

/// Longer than any integer that someone padded with zeros.
const LONGEST: usize = 64;
const TEN_TO_16: u64 = 10u64.pow(16);

/// The signed and unsigned integer types of up to 64 bits.
pub trait Integer: Primitive + Print {}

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
        match self.buffered_integer(least, most, ends) {
            Some(value) => Ok(value),
            None => self.any_integer(what, least, most, ends).map(T::narrow),
        }
    }

    /// The fast path. It takes the next token only if that is a plain integer within the limits.
    #[inline(always)]
    pub(super) fn buffered_integer<T: Integer>(
        &mut self,
        least: i128,
        most: i128,
        ends: fn(u8) -> bool,
    ) -> Option<T> {
        self.take_from_window(
            #[inline(always)]
            |window| {
                let (value, end) = integer_in::<T>(window)?;
                (ends(window.byte(end)) && least <= value && value <= most)
                    .then(|| (T::narrow(value), end))
            },
        )
    }

    /// The slow path for 128 bits.
    pub(super) fn any_wide_integer<T: FromStr>(&mut self, what: &str) -> Result<T> {
        self.map_buffer();
        self.parsed(what, LONGEST, |text| text.parse().ok())
    }

    #[cold]
    pub(super) fn any_integer(
        &mut self,
        what: &str,
        least: i128,
        most: i128,
        ends: fn(u8) -> bool,
    ) -> Result<i128> {
        self.map_buffer();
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

/// The integer that starts a window, and its length. `T` says only whether to expect a sign and
/// whether to expect more than sixteen digits; the value may still lie outside `T`.
#[inline(always)]
fn integer_in<T: Integer>(window: Window) -> Option<(i128, usize)> {
    let is_signed = T::LIMITS.0 < 0;
    let minus = if is_signed { window.minus() } else { 0 };
    let end = window.digits_end(minus);
    let count = end.wrapping_add(minus as usize);
    let magnitude = if (1..=BLOCK).contains(&count) {
        last_digits(window.block_before(end), count)
    } else if T::LIMITS.1 > u32::MAX.into() && end >= BLOCK && count.wrapping_sub(BLOCK) <= 4 {
        let high = last_four_digits(window.block_before(end - BLOCK), count.wrapping_sub(BLOCK));
        // The few values that come near to overflowing are left to the slow path.
        if high >= T::LIMITS.1 as u64 / TEN_TO_16 {
            return None;
        }
        high * TEN_TO_16 + last_digits(window.block_before(end), BLOCK)
    } else {
        return None;
    };
    // In two's complement, this negates the value just when `minus` is -1.
    let signed = (magnitude as i64 ^ minus) - minus;
    Some((if is_signed { signed.into() } else { magnitude.into() }, end))
}
