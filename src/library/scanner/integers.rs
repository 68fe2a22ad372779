//! Integers, converted sixteen digits at a time.

use super::blocks::BLOCK;
use super::{Scanner, is_blank};
use crate::{Print, Result};
use std::ops::{Bound, RangeBounds};

/// Longer than any integer that someone padded with zeros.
pub const LONGEST: usize = 64;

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
        let window = self.window()?;
        // Signs and lengths are hard to predict, so up to fifteen bytes nothing branches on them.
        let negative = T::LIMITS.0 < 0 && window.byte(0) == b'-';
        let (sign_length, sign) = (usize::from(negative), 1 - 2 * i64::from(negative));
        let mut end = (window.non_digits(0) ^ u32::from(negative)).trailing_zeros() as usize;
        let checked = |value: i128| (least <= value && value <= most).then(|| T::narrow(value));
        let value = if end < BLOCK {
            let count = end.checked_sub(sign_length).filter(|&count| count > 0)?;
            checked((window.digits_before(end, count) as i64 * sign).into())?
        } else if T::LIMITS.1 > u32::MAX.into() {
            end = BLOCK + window.non_digits(BLOCK).trailing_zeros() as usize;
            let count = end - sign_length;
            let high = window.digits_before(end - BLOCK, count.saturating_sub(BLOCK));
            let low = window.digits_before(end, count.min(BLOCK));
            let magnitude = high.checked_mul(10u64.pow(BLOCK as u32))?.checked_add(low)?;
            checked(i128::from(magnitude) * i128::from(sign))?
        } else {
            return None;
        };
        if !ends(window.byte(end)) {
            return None;
        }
        self.position += end;
        Some(value)
    }

    #[cold]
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
