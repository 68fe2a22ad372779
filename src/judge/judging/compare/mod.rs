//! Compares an output with its answer. Both are streamed, so memory is constant.

mod difference;
mod stream;
mod tolerance;

pub use difference::Difference;
pub use tolerance::Tolerance;

use serde::{Deserialize, Serialize};
use std::io::{Read, Result, Seek};
use stream::Stream;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Ignore spaces and CR at line ends, and blank lines at the end
    #[default]
    Lines,
    /// Ignore how tokens are spaced
    Tokens,
    /// Compare every byte
    Exact,
}

/// The first difference, if there is one. A byte-order mark on `expected` is skipped.
pub fn compare(
    expected: impl Read + Seek,
    actual: impl Read + Seek,
    mode: Mode,
    tolerance: Option<Tolerance>,
) -> Result<Option<Difference>> {
    let mut expected = Stream::after_byte_order_mark(expected)?;
    let mut actual = Stream::new(actual)?;
    let Some(offsets) = first_mismatch(&mut expected, &mut actual, mode, tolerance, false)? else {
        return Ok(None);
    };
    // All before the mismatch agrees, so the question of whitespace starts there.
    expected.seek(offsets.0)?;
    actual.seek(offsets.1)?;
    let in_token = expected.follows_token()? && actual.follows_token()?;
    let whitespace_only = mode != Mode::Tokens
        && first_mismatch(&mut expected, &mut actual, Mode::Tokens, tolerance, in_token)?.is_none();
    Difference::locate(&mut expected, &mut actual, offsets, whitespace_only).map(Some)
}

/// The offsets at which the streams part. `in_token` says whether a token's byte came just before.
fn first_mismatch(
    expected: &mut Stream<impl Read + Seek>,
    actual: &mut Stream<impl Read + Seek>,
    mode: Mode,
    tolerance: Option<Tolerance>,
    mut in_token: bool,
) -> Result<Option<(u64, u64)>> {
    loop {
        match tolerance {
            Some(tolerance) => {
                if let Some(offsets) = tolerance.skip_close(expected, actual)? {
                    return Ok(Some(offsets));
                }
            }
            None => {
                let last = expected.skip_common(actual)?;
                in_token = last.map_or(in_token, |byte| !byte.is_ascii_whitespace());
            }
        }
        let mut parting = (expected.offset(), actual.offset());
        let mut next = (expected.peek()?, actual.peek()?);
        let mut skip = |ignored: fn(u8) -> bool| {
            let next = (expected.skip(ignored)?, actual.skip(ignored)?);
            Result::Ok((next, (expected.offset(), actual.offset())))
        };
        let ends_token = |byte: Option<u8>| byte.is_none_or(|byte| byte.is_ascii_whitespace());
        match mode {
            Mode::Exact => {}
            Mode::Lines => match skip(|byte| matches!(byte, b' ' | b'\r'))?.0 {
                (Some(b'\n'), Some(b'\n')) => continue,
                (None | Some(b'\n'), None | Some(b'\n')) => {
                    (next, parting) = skip(|byte| matches!(byte, b' ' | b'\r' | b'\n'))?;
                }
                _ => {}
            },
            // One token goes on where the other ends.
            Mode::Tokens
                if in_token
                    && tolerance.is_none()
                    && !(ends_token(next.0) && ends_token(next.1)) => {}
            Mode::Tokens => {
                let before = parting;
                (next, parting) = skip(|byte| byte.is_ascii_whitespace())?;
                in_token = false;
                if parting != before {
                    continue;
                }
            }
        }
        return Ok((next != (None, None)).then_some(parting));
    }
}
