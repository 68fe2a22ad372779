//! Floats.

use super::blocks::{BLOCK, last_digits};
use super::window::Window;
use super::{Scanner, is_blank};
use crate::Result;
use std::str::FromStr;

/// Longer than any `f64` written out in full.
const LONGEST: usize = 2048;
const POWERS_OF_TEN: [f64; BLOCK] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

impl Scanner<'_> {
    /// Reads a finite float.
    ///
    /// ```
    /// let mut input = judgekit::Scanner::new("-2.5e3 NaN".as_bytes());
    /// assert_eq!(input.float("a length"), Ok(-2500.0));
    /// assert!(input.float("a length").is_err());
    /// ```
    #[inline]
    pub fn float(&mut self, what: &str) -> Result<f64> {
        match self.take_from_window(short_decimal) {
            Some(value) => Ok(value),
            None => {
                self.map_buffer();
                self.any_float(what)
            }
        }
    }

    #[inline(never)]
    pub(super) fn any_float<T: FromStr + Copy + Into<f64>>(&mut self, what: &str) -> Result<T> {
        let is_finite = |&value: &T| value.into().is_finite();
        self.parsed(what, LONGEST, |text| text.parse().ok().filter(is_finite))
    }
}

/// The fast path, for up to fifteen digits and no exponent. Those digits and a power of ten
/// are both exact as floats, so their quotient is rounded just as `str::parse` rounds.
#[inline(always)]
fn short_decimal(window: Window) -> Option<(f64, usize)> {
    let minus = window.minus();
    let point = window.digits_end(minus);
    let whole_digits = point.wrapping_add(minus as usize);
    if !(1..BLOCK).contains(&whole_digits) {
        return None;
    }
    let (mut end, mut decimals) = (point, 0);
    if window.byte(point) == b'.' {
        decimals = (window.non_digits >> (point + 1)).trailing_zeros() as usize;
        end += 1 + decimals;
    }
    if whole_digits + decimals >= BLOCK || !is_blank(window.byte(end)) {
        return None;
    }
    let whole = last_digits(window.block_before(point), whole_digits) as i64 as f64;
    let fraction = last_digits(window.block_before(end), decimals) as i64 as f64;
    let magnitude = (whole * POWERS_OF_TEN[decimals] + fraction) / POWERS_OF_TEN[decimals];
    Some((f64::from_bits(magnitude.to_bits() | (minus as u64) << 63), end))
}
