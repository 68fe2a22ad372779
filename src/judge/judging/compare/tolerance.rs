//! Floats that may differ a little.

use super::stream::Stream;
use anyhow::ensure;
use serde::{Deserialize, Serialize};
use std::io::{Read, Result, Seek};

/// A longer token is no number, and is compared exactly, in pieces of this length.
const LONGEST_NUMBER: usize = 4096;

/// The absolute or relative error that a float may have.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(try_from = "f64")]
pub struct Tolerance(pub f64);

impl TryFrom<f64> for Tolerance {
    type Error = anyhow::Error;
    fn try_from(value: f64) -> anyhow::Result<Self> {
        ensure!(value.is_finite() && value >= 0.0, "expected an error of 0 or more, found {value}");
        Ok(Self(value))
    }
}

impl std::str::FromStr for Tolerance {
    type Err = anyhow::Error;
    fn from_str(text: &str) -> anyhow::Result<Self> {
        text.parse::<f64>()?.try_into()
    }
}

impl Tolerance {
    /// Skips close tokens and equal whitespace. Returns the offsets of two tokens that are not
    /// close, or nothing where it stops at unequal whitespace or an end.
    pub(super) fn skip_close(
        self,
        expected: &mut Stream<impl Read + Seek>,
        actual: &mut Stream<impl Read + Seek>,
    ) -> Result<Option<(u64, u64)>> {
        let in_token = |byte: u8| !byte.is_ascii_whitespace();
        let (mut wanted, mut given) = (Vec::new(), Vec::new());
        let mut continued = false;
        loop {
            let offsets = (expected.offset(), actual.offset());
            match (expected.peek()?, actual.peek()?) {
                (a, b) if continued || a.is_some_and(in_token) && b.is_some_and(in_token) => {
                    wanted.clear();
                    given.clear();
                    expected.take(&mut wanted, LONGEST_NUMBER, in_token)?;
                    actual.take(&mut given, LONGEST_NUMBER, in_token)?;
                    let cut = wanted.len().max(given.len()) == LONGEST_NUMBER;
                    let agree = if cut || continued {
                        wanted == given
                    } else {
                        self.accepts(&wanted, &given)
                    };
                    if !agree {
                        return Ok(Some(offsets));
                    }
                    continued = cut;
                }
                (Some(a), Some(b)) if a == b => {
                    expected.consume(1);
                    actual.consume(1);
                }
                _ => return Ok(None),
            }
        }
    }

    fn accepts(self, expected: &[u8], actual: &[u8]) -> bool {
        let float = |token| std::str::from_utf8(token).ok()?.parse::<f64>().ok();
        let is_integer = expected.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'+'));
        match (float(expected), float(actual)) {
            (_, Some(actual)) if actual.is_nan() => false,
            (Some(wanted), Some(given)) if wanted.is_finite() && !is_integer => {
                // The small extra forgives the rounding of decimal text, at exactly the allowed error.
                let allowed = if self.0 > 0.0 { self.0 + 2.0 * f64::EPSILON } else { 0.0 };
                (wanted - given).abs() <= allowed * wanted.abs().max(1.0)
            }
            _ => expected == actual,
        }
    }
}
