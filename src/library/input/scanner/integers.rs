//! Integers, converted sixteen digits at a time.

use super::blocks::{BLOCK, last_digits, last_four_digits};
use super::window::Window;
use super::{Primitive, Scanner, is_blank};
use crate::Result;
use std::ops::{Bound, RangeBounds};

/// Longer than any integer that someone padded with zeros.
const LONGEST: usize = 64;
const TEN_TO_16: u64 = 10u64.pow(16);

impl Scanner<'_> {
    /// Reads an integer within `range`; `..` allows the whole type. Overflow is an error.
    ///
    /// ```
    /// let mut input = judgekit::Scanner::new("-9223372036854775808 256".as_bytes());
    /// assert_eq!(input.number("a sum", ..), Ok(i64::MIN));
    /// assert!(input.number::<u8>("a byte", ..).is_err());
    /// ```
    #[inline(always)]
    pub fn number<T: Primitive>(&mut self, what: &str, range: impl RangeBounds<T>) -> Result<T> {
        self.integer(what, range, is_blank)
    }

    #[inline(always)]
    pub(super) fn integer<T: Primitive>(
        &mut self,
        what: &str,
        range: impl RangeBounds<T>,
        ends: fn(u8) -> bool,
    ) -> Result<T> {
        let least = match range.start_bound() {
            Bound::Included(least) => least.widen(),
            Bound::Excluded(below) => below.widen() + 1,
            Bound::Unbounded => T::limits().0,
        };
        let most = match range.end_bound() {
            Bound::Included(most) => most.widen(),
            Bound::Excluded(above) => above.widen() - 1,
            Bound::Unbounded => T::limits().1,
        };
        match self.buffered_integer(least, most, ends) {
            Some(value) => Ok(value),
            None => self.any_integer(what, least, most, ends).map(T::narrow),
        }
    }

    /// The fast path. It takes the next token only if that is a plain integer within the limits.
    #[inline(always)]
    pub(super) fn buffered_integer<T: Primitive>(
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
    pub(super) fn any_wide_integer<T: std::str::FromStr>(&mut self, what: &str) -> Result<T> {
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
        match std::str::from_utf8(token).map(str::parse) {
            Ok(Ok(value)) if length < LONGEST && (least..=most).contains(&value) => {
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
fn integer_in<T: Primitive>(window: Window) -> Option<(i128, usize)> {
    let is_signed = T::limits().0 < 0;
    let minus = if is_signed { window.minus() } else { 0 };
    let end = window.digits_end(minus);
    let count = end.wrapping_add(minus as usize);
    let magnitude = if (1..=BLOCK).contains(&count) {
        last_digits(window.block_before(end), count)
    } else if T::limits().1 > u32::MAX.into() && end >= BLOCK && count.wrapping_sub(BLOCK) <= 4 {
        let high = last_four_digits(window.block_before(end - BLOCK), count.wrapping_sub(BLOCK));
        // The few values that come near to overflowing are left to the slow path.
        if high >= T::limits().1 as u64 / TEN_TO_16 {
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
