//! Numbers that may differ a little.

use super::compare::Dialect;

/// A number is close enough if it is within either error of the answer.
#[derive(Clone, Copy)]
pub struct Tolerance {
    pub absolute: f64,
    /// As a fraction of the answer.
    pub relative: f64,
}

impl Tolerance {
    pub fn either(error: f64) -> Self {
        Self { absolute: error, relative: error }
    }

    /// Whether `actual` is close to `expected`, or nothing if they must be compared as text.
    pub(super) fn accepts(self, expected: &[u8], actual: &[u8], dialect: Dialect) -> Option<bool> {
        let number = |token| std::str::from_utf8(token).ok()?.parse::<f64>().ok();
        let is_integer = |token: &[u8]| token.iter().all(|byte| b"0123456789+-".contains(byte));
        let given = number(actual)?;
        if dialect == Dialect::Usual && given.is_nan() {
            return Some(false);
        } else if dialect == Dialect::Usual && is_integer(expected) && is_integer(actual) {
            return None;
        }
        let wanted = number(expected).filter(|wanted| wanted.is_finite())?;
        Some(match dialect {
            Dialect::Usual => self.is_close(wanted, given),
            Dialect::Kattis => (wanted - given).abs() <= self.allowed(wanted),
        })
    }

    pub(super) fn is_close(self, wanted: f64, given: f64) -> bool {
        let allowed = self.allowed(wanted);
        // Decimal text is rounded as it is read, which must not fail an error of exactly `allowed`.
        // For a very large number, that rounding alone could pass a far larger error.
        let rounding = (2.0 * f64::EPSILON * wanted.abs().max(allowed)).min(allowed / 100.0);
        (wanted - given).abs() <= allowed + rounding
    }

    fn allowed(self, wanted: f64) -> f64 {
        self.absolute.max(self.relative * wanted.abs())
    }
}
