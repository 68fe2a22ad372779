//! Hints for a *near miss*: an output that is wrong only by a rule that statements often relax, such
//! as letter case. A hint names the setting that would accept the output.

use super::Difference;
use crate::process::Capture;
use anyhow::Result;
use judgekit::kit::checking::compare::{AnyOrder, BYTE_ORDER_MARK, Comparison, Spacing, Tolerance};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

/// The tolerances to try, from the strictest. A larger error is not a matter of rounding.
const ERRORS: [f64; 6] = [1e-9, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2];

/// Comparing lists in any order holds them in memory, so that is tried only on a short output.
const LONGEST_UNORDERED: u64 = 1 << 20;

const CASE_HINT: &str = "only letter case differs; if the judge allows that, use --ignore-case, \
    or `ignore_case = true` in problem.toml";
const LIST_ORDER_HINT: &str = "only the order differs; if any order is allowed, use --any-order, \
    or `any_order` in problem.toml";
const TOKEN_ORDER_HINT: &str = "same tokens in a different order; if any order is allowed, \
    use --checker, or add one with `judge new NAME --checker`";

/// Returns a hint if the wrong `output` is a near miss.
pub fn hint(
    comparison: Comparison,
    difference: &Difference,
    answer: &Path,
    output: &Capture,
) -> Result<Option<String>> {
    if comparison.as_values.is_some()
        && output.size().max(answer.metadata()?.len()) > LONGEST_UNORDERED
    {
        return Ok(None);
    }
    // A tolerance makes comparing ten times slower, so it is tried only near a decimal point.
    let has_float = [&difference.expected, &difference.actual]
        .into_iter()
        .flatten()
        .any(|excerpt| excerpt.contains('.'));
    find(
        comparison,
        has_float,
        || Ok(BufReader::with_capacity(1 << 16, File::open(answer)?)),
        || output.open(),
    )
}

/// Tries each relaxed comparison in turn. Each call of `answer` or `output` opens that text again.
fn find<A: BufRead, O: BufRead>(
    strict: Comparison,
    has_float: bool,
    answer: impl Fn() -> Result<A>,
    output: impl Fn() -> Result<O>,
) -> Result<Option<String>> {
    let passes =
        |relaxed: Comparison| anyhow::Ok(relaxed.first_mismatch(answer()?, output()?)?.is_none());
    if !strict.ignores_case {
        let any_case = Comparison {
            ignores_case: true,
            ..strict
        };
        if passes(any_case)? {
            return Ok(Some(CASE_HINT.into()));
        }
    }
    if has_float && passes(with_tolerance(strict, ERRORS[ERRORS.len() - 1]))? {
        let error = ERRORS
            .into_iter()
            .find(|&error| passes(with_tolerance(strict, error)).unwrap_or(false))
            .unwrap_or_default();
        return Ok(Some(format!(
            "floats differ by at most {error:e}; if the statement allows that, use -e {error:e}, or `error = {error:e}` in problem.toml"
        )));
    }
    if strict.as_values.is_some() {
        let any_order = Comparison {
            as_values: Some(AnyOrder {
                outer: true,
                inner: true,
            }),
            ..strict
        };
        if passes(any_order)? {
            return Ok(Some(LIST_ORDER_HINT.into()));
        }
    }
    if byte_sum(answer()?)? == byte_sum(output()?)?
        && token_sum(answer()?)? == token_sum(output()?)?
    {
        return Ok(Some(TOKEN_ORDER_HINT.into()));
    }
    Ok(None)
}

/// Returns `strict` with a tolerance for floats, which an exact comparison of bytes cannot have.
fn with_tolerance(strict: Comparison, error: f64) -> Comparison {
    let spacing = match strict.spacing {
        Spacing::Exact => Spacing::Lines,
        spacing => spacing,
    };
    Comparison {
        spacing,
        tolerance: Some(Tolerance::either(error)),
        ..strict
    }
}

/// Calls `take` on each block of the text, without any byte-order mark.
fn for_each_block(mut text: impl BufRead, mut take: impl FnMut(&[u8])) -> Result<()> {
    if text.fill_buf()?.starts_with(BYTE_ORDER_MARK) {
        text.consume(BYTE_ORDER_MARK.len());
    }
    while let block @ [_, ..] = text.fill_buf()? {
        let length = block.len();
        take(block);
        text.consume(length);
    }
    Ok(())
}

/// Sums the bytes that are not whitespace. This rules out most outputs far sooner than `token_sum`.
fn byte_sum(text: impl BufRead) -> Result<u8> {
    let mut sum = 0u8;
    let add = |sum: u8, &byte: &u8| sum.wrapping_add(if byte > b' ' { byte } else { 0 });
    for_each_block(text, |block| sum = block.iter().fold(sum, add))?;
    Ok(sum)
}

/// Sums a hash of each token, so the result is the same for any order of the tokens.
fn token_sum(text: impl BufRead) -> Result<u64> {
    let mut sum = 0u64;
    let mut hash = 0u64;
    for_each_block(text, |block| {
        for &byte in block {
            if byte > b' ' {
                hash = (hash ^ u64::from(byte))
                    .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                    .rotate_left(29);
            } else {
                sum = sum.wrapping_add(hash);
                hash = 0;
            }
        }
    })?;
    Ok(sum.wrapping_add(hash))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_near_miss_names_its_setting_and_a_wrong_answer_none() {
        for (answer, output, setting) in [
            ("YES\nNO\n", "Yes\nNo\n", Some("--ignore-case")),
            ("0.3333333 2\n", "0.333333333 2\n", Some("`error = 1e-6`")),
            ("0.333333\n", "0.33\n", Some("-e 1e-2")),
            ("\u{feff}1 2\n3\n", "3 1\n2", Some("--checker")),
            ("0.5\n", "0.6\n", None),
            ("1000\n", "1001\n", None),
            ("12 3\n", "21 3\n", None),
            ("1 1 2\n", "1 2 2\n", None),
        ] {
            let hint = find(
                Comparison::default(),
                true,
                || Ok(answer.as_bytes()),
                || Ok(output.as_bytes()),
            )
            .unwrap();
            assert_eq!(hint.is_some(), setting.is_some(), "{answer}: {hint:?}");
            assert!(
                hint.unwrap_or_default()
                    .contains(setting.unwrap_or_default()),
                "{answer}"
            );
        }
    }
}
