//! The writer, against `Display`.

use crate::streams::printed;
use judgekit::Integer;
use judgekit::kit::Choices;
use judgekit::prelude::*;
use judgekit::show::{by_lines, displayed, spaced};

fn assert_same_lines(found: &str, expected: &str) {
    for (found, expected) in found.split('\n').zip(expected.split('\n')) {
        assert_eq!(found, expected);
    }
    assert_eq!(found.len(), expected.len());
}

#[test]
fn integers_match_display() {
    let (mut choices, mut expected) = (Choices::seeded(0), String::new());
    let powers =
        (0..19).flat_map(|power| [10i64.pow(power) - 1, 10i64.pow(power), -10i64.pow(power)]);
    // These put every group of four digits beside the extremes of the other.
    let fours = (0..10_000).flat_map(|four| [four * 10_000 + 9999, 99_990_000 + four]);
    let random = (0..20_000).map(|_| choices.number(i64::MIN..=i64::MAX) >> choices.number(0..=63));
    let found = printed(|output| {
        for value in powers.chain([i64::MIN, i64::MAX]).chain(fours).chain(random) {
            output.number(value as u64);
            output.text(" ");
            output.line(value);
            output.repeating_line(value);
            output.repeating_line(value);
            output.line(value as u64);
            output.number_lines(&[value, 7]);
            output.number_lines(&[value as u64]);
            expected +=
                &format!("{0} {value}\n{value}\n{value}\n{0}\n{value}\n7\n{0}\n", value as u64);
        }
    });
    assert_same_lines(&found, &expected);
}

#[test]
fn anything_may_lie_across_the_end_of_the_buffer() {
    let long = "ż".repeat(100_000);
    for length in (1 << 16) - 100..(1 << 16) + 40 {
        let filler = "x".repeat(length);
        let found = printed(|output| {
            output.text(&filler);
            output.line((i64::MIN, 'ż', fixed(-0.5, 18), "text", &long));
        });
        assert!(found == format!("{filler}{} ż {:.18} text {long}\n", i64::MIN, -0.5), "{length}");
    }
}

#[test]
fn fixed_rounds_as_format_does() {
    let mut choices = Choices::seeded(1);
    let mut values = vec![0.0, -0.0, -1e-9, 0.999_999_999, 5e-324, 1e300, f64::NAN, f64::INFINITY];
    // Fractions of a power of two are the exact ties.
    values.extend((0..200).map(|numerator| f64::from(numerator) / 64.0));
    for _ in 0..1000 {
        let scale = 2f64.powi(choices.number(-140..=5));
        values.push(choices.number(i64::MIN..=i64::MAX) as f64 * scale);
    }
    let cases = || values.iter().flat_map(|&value| (0..=20).map(move |count| (value, count)));
    let found = printed(|output| output.lines(cases().map(|(value, count)| fixed(value, count))));
    let expected: String = cases().map(|(value, count)| format!("{value:.count$}\n")).collect();
    assert_same_lines(&found, &expected);
}

#[test]
fn every_kind_of_value_is_written() {
    let (list, name) = (vec![3, -1], String::from("name"));
    let found = printed(|output| {
        output.line("Yes");
        output.line((&name, 'c', i128::MIN, u128::MAX, 1e21, 1e-7f32, format_args!("{:02}", 7)));
        output.line(&list);
        output.line(&list[..0]);
        output.line([[1u8, 2], [3, 4]]);
        output.lines(&list);
        output.lines(list.iter().enumerate());
        output.lines(vec![vec![(1,), (2,)], vec![]]);
    });
    let wide = format!("name c {} {} 1000000000000000000000 0.0000001 07", i128::MIN, u128::MAX);
    assert_eq!(found, format!("Yes\n{wide}\n3 -1\n\n1 2 3 4\n3\n-1\n0 3\n1 -1\n1 2\n\n"));
}

#[test]
fn lists_iterators_and_display_types_are_shown() {
    let mut list = vec![0.5, -2.0];
    assert_eq!(format!("{}|{:.2}", spaced(&list), by_lines(&list)), "0.5 -2|0.50\n-2.00");
    let found = printed(|output| {
        output.line(spaced(list.drain(..).map(|value| fixed(value, 1))));
        output.line(spaced(&list));
        output.line(by_lines([spaced(1..3), spaced(3..4)]));
        output.line((1, displayed(std::net::Ipv4Addr::LOCALHOST), [true, false].map(displayed)));
    });
    assert_eq!(found, "0.5 -2.0\n\n1 2\n3\n1 127.0.0.1 true false\n");
}

#[test]
fn a_sink_of_any_type_gets_all_the_text() {
    let file = tempfile::NamedTempFile::new().unwrap();
    Output::new(std::io::BufWriter::new(file.reopen().unwrap())).lines(0..30_000);
    let expected: String = (0..30_000).map(|value| format!("{value}\n")).collect();
    assert_same_lines(&std::fs::read_to_string(file).unwrap(), &expected);
}

#[test]
fn a_line_takes_an_inferred_or_a_generic_integer() {
    fn echo<T: Integer>(input: &mut Scanner, output: &mut Output) -> Result<()> {
        read!(input, value: T);
        output.line(value);
        Ok(())
    }
    let mut input = Scanner::new("7 8".as_bytes());
    let found = printed(|output| {
        output.line(input.number("a digit", 0..9).unwrap());
        echo::<u16>(&mut input, output).unwrap();
    });
    assert_eq!(found, "7\n8\n");
}
