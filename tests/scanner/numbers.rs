//! Numbers of every width and sign, against `str::parse`.

use crate::streams::{chopped, padded};
use judgekit::kit::Choices;
use judgekit::prelude::*;
use std::fmt::Debug;
use std::str::FromStr;

fn digits(choices: &mut Choices, count: usize) -> String {
    (0..count).map(|_| char::from(choices.number(b'0'..=b'9'))).collect()
}

/// Every width with every sign, the neighbours of each type's limits, and malformed tokens.
fn integer_tokens() -> Vec<String> {
    let mut choices = Choices::seeded(1);
    let mut magnitudes = Vec::new();
    for width in 1..=41 {
        magnitudes.extend(["9".repeat(width), format!("{:0width$}", 7), format!("{:0<width$}", 1)]);
        magnitudes.extend((0..4).map(|_| digits(&mut choices, width)));
        magnitudes.extend([":", "/", "-", ".5", "é"].map(|flaw| "1".repeat(width) + flaw));
    }
    for bits in [7, 8, 15, 16, 31, 32, 63, 64, 127] {
        magnitudes.extend([0, 1, 2].map(|step| ((1u128 << bits) - 1 + step).to_string()));
    }
    magnitudes.extend([u128::MAX.to_string(), "340282366920938463463374607431768211456".into()]);
    magnitudes.extend(["", "-1", "1,2", "1e3", "٣"].map(String::from));
    let signed = |magnitude| ["", "-", "+", ",", "."].map(|sign| format!("{sign}{magnitude}"));
    magnitudes.iter().flat_map(signed).collect()
}

fn check<T: Readable<Value = T> + FromStr + PartialEq + Debug>(token: &str) {
    let after_crlf = padded(format!("\r\n{token}"));
    for mut input in [padded(token), after_crlf, Scanner::new(token.as_bytes())] {
        assert_eq!(T::read_from(&mut input, "it").ok(), token.parse().ok(), "{token}");
    }
}

#[test]
fn integers_are_checked_to_the_ends_of_their_types() {
    for token in integer_tokens() {
        let checks = [check::<i8>, check::<i16>, check::<i32>, check::<i64>, check::<i128>];
        checks.iter().for_each(|check| check(&token));
        let checks = [check::<u8>, check::<u16>, check::<u32>, check::<u64>, check::<u128>];
        checks.iter().for_each(|check| check(&token));

        let pair = padded(format!("1 {token}")).numbers([("it", 1..=1), ("it", 0..=u32::MAX)]);
        assert_eq!(pair.ok().map(|pair| pair[1]), token.parse().ok(), "{token}");
        let pair = padded(format!("{token} 1")).numbers([("it", 0..=u32::MAX), ("it", 0..=9)]);
        let expected = token.parse().ok().map(|first| [first, 1]);
        assert!(token.is_empty() || pair.ok() == expected, "{token}");
    }
}

#[test]
fn a_range_is_checked_at_every_width() {
    for limit in (0..19).map(|power| 10i64.pow(power)) {
        for value in [-limit - 1, -limit, limit - 1, limit] {
            let expected = (-limit..limit).contains(&value).then_some(value);
            assert_eq!(padded(value.to_string()).number("it", -limit..limit).ok(), expected);
        }
    }
}

#[test]
fn floats_match_parse_to_the_last_bit() {
    let mut choices = Choices::seeded(2);
    let odd = "-0 -0.0 5. .5 -.5 +1.5 1e3 1.5E-3 1e999 1e39 inf NaN - . -. 1.2.3 1..2 1,5 1.-5";
    let mut tokens: Vec<_> = odd.split(' ').map(String::from).collect();
    for (whole, decimals) in (0..19).flat_map(|whole| (0..19).map(move |count| (whole, count))) {
        for sign in ["", "-", "", "-", "", "-"] {
            let [whole, decimals] = [whole, decimals].map(|count| digits(&mut choices, count));
            tokens.extend([format!("{sign}{whole}.{decimals}"), format!("{sign}{whole}")]);
        }
    }
    for token in tokens {
        let expected = token.parse().ok().filter(|value: &f64| value.is_finite());
        let found = padded(&token).float("it").ok();
        assert_eq!(found.map(f64::to_bits), expected.map(f64::to_bits), "{token}");
        let expected = token.parse().ok().filter(|value: &f32| value.is_finite());
        assert_eq!(f32::read_from(&mut padded(&token), "it").ok(), expected, "{token}");
    }
}

#[test]
fn a_number_may_lie_anywhere_across_the_end_of_the_buffer() {
    for shift in 0..200 {
        let filler = "x".repeat((1 << 16) - shift);
        let text = format!("0 0 {filler} 7\r\n-9223372036854775808 -12.625 123456789012 \n word");
        let mut input = Scanner::new(text.as_bytes());
        let read = |input: &mut Scanner| -> Result<_> {
            read!(input, _: (u8, u8, String), values: (u8, i64, f64, u64, String));
            Ok((values, input.line_number()))
        };
        let expected = (7, i64::MIN, -12.625, 123_456_789_012, "word".to_string());
        assert_eq!(read(&mut input), Ok((expected, 3)), "{shift}");
    }
}

#[test]
fn mixed_widths_are_read_however_they_are_spaced_and_cut() -> Result<()> {
    let mut choices = Choices::seeded(3);
    let values: Vec<_> =
        (0..8000).map(|_| choices.number(i64::MIN..=i64::MAX) >> choices.number(0..=63)).collect();
    let blanks = [" ", " ", "\n", "\r\n", " \n", "\t", "    "];
    let text: String =
        values.iter().map(|value| format!("{}{value}", choices.pick(&blanks))).collect();
    for longest in [100, 5000, usize::MAX] {
        let mut input = chopped(&text, longest, 0);
        read!(input, found: [i64; values.len()]);
        assert!(found == values, "reads of {longest}");
        assert_eq!(input.line_number() as usize, text.split('\n').count());
    }
    Ok(())
}
