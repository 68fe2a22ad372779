//! Floats with a fixed number of decimals.

use super::integers::write_integer;
use super::{Output, Print};
use std::fmt::{self, Display};

/// With more decimals than this, a 1 and then the decimals would not fit in 64 bits.
const MOST_QUICK_DECIMALS: usize = 18;

/// A float that is written with exactly `decimals` decimals, rounded as `{:.6}` rounds.
///
/// ```
/// let mut output = judgekit::Output::new(std::io::stdout());
/// output.line(judgekit::fixed(2.0 / 3.0, 4)); // 0.6667
/// ```
pub fn fixed(value: impl Into<f64>, decimals: usize) -> impl Print + Display + Copy {
    Fixed { value: value.into(), decimals }
}

#[derive(Clone, Copy)]
struct Fixed {
    value: f64,
    decimals: usize,
}

impl Display for Fixed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:.*}", self.decimals, self.value)
    }
}

impl Print for Fixed {
    fn print_to(&self, output: &mut Output) {
        let Self { value, decimals } = *self;
        let Some(units) = self.rounded_units() else {
            return write!(output, "{self}");
        };
        let one = 10u64.pow(decimals as u32);
        output.append(|room| write_integer(room, value.is_sign_negative(), units / one));
        if decimals > 0 {
            // A leading 1 keeps the fraction's zeros, and then gives its place to the point.
            output.append(|room| {
                let length = write_integer(room, false, one + units % one);
                room[0] = b'.';
                length
            });
        }
    }
}

impl Fixed {
    /// The magnitude in units of the last decimal, if 64 bits hold it. A float is an integer
    /// over a power of two, so integer arithmetic gives this exactly.
    fn rounded_units(self) -> Option<u64> {
        let bits = self.value.abs().to_bits();
        let (mantissa, shift) = (bits % (1 << 52) + (1 << 52), 1075 - (bits >> 52) as i32);
        if self.decimals > MOST_QUICK_DECIMALS || shift < 1 {
            return None;
        }
        // Zero and the tiniest values round to 0 at this shift too.
        let shift = shift.min(127);
        let scaled = u128::from(mantissa) * u128::from(10u64.pow(self.decimals as u32));
        // A tie goes to the even neighbour.
        let is_odd = (scaled >> shift) & 1;
        ((scaled + (1 << (shift - 1)) - 1 + is_odd) >> shift).try_into().ok()
    }
}
