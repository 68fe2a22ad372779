//! The scanner and the writer, against the standard library's parsing and printing.

use judgekit::kit::Choices;
use judgekit::{Output, Result, Scanner};
use std::io::Read;

/// Delivers its bytes in reads of random lengths, up to `longest`.
struct Chopped<'a> {
    bytes: &'a [u8],
    longest: usize,
    choices: Choices,
}

impl Read for Chopped<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        if self.choices.chance(5) {
            return Err(std::io::ErrorKind::Interrupted.into());
        }
        let length = self.choices.number(1..=self.longest).min(buffer.len());
        self.bytes.read(&mut buffer[..length])
    }
}

type Reader = fn(&mut Scanner) -> Result<String>;

/// A token's text, and the method that reads it back.
fn token(choices: &mut Choices) -> (String, Reader) {
    let bits = choices.number(0..=u64::MAX);
    let shift = choices.number(0..=63);
    match choices.number(0..=5) {
        0 => ((bits as i64 >> shift).to_string(), |input| {
            Ok(input.number::<i64>("it", ..)?.to_string())
        }),
        1 => ((bits >> shift).to_string(), |input| Ok(input.number::<u64>("it", ..)?.to_string())),
        2 => ((bits as f64 / -1e15).to_string(), |input| Ok(input.float("it")?.to_string())),
        3 => ("wąż".repeat(shift + 1), |input| Ok(input.word("it")?.to_string())),
        4 => (choices.pick(&["a", "Z"]).to_string(), |input| Ok(input.letter("it")?.to_string())),
        _ => {
            let row = [(); 3]
                .map(|()| (choices.number(0..=u32::MAX) >> choices.number(0..=31)).to_string());
            (row.join(" "), |input| {
                let row = input.numbers([(); 3].map(|()| ("it", 0..=u32::MAX)))?;
                Ok(row.map(|value| value.to_string()).join(" "))
            })
        }
    }
}

#[test]
fn tokens_and_error_lines_do_not_depend_on_how_reads_are_cut() {
    for seed in 0..60 {
        let mut choices = Choices::seeded(seed);
        let mut text = choices.pick(&["", "\u{feff}"]).to_string();
        // The first case is long enough to refill the buffer.
        let count = if seed == 0 { 4000 } else { 30 };
        let tokens: Vec<_> = (0..count).map(|_| token(&mut choices)).collect();
        for (token, _) in &tokens {
            text += token;
            text += choices.pick(&[" ", " ", "\n", "\r\n", "\t", "  \n\n "]);
        }
        let line = text.matches('\n').count() + 1;
        text += "12x                                        ";

        for longest in [1, 2, 7, 50, usize::MAX] {
            let choices = Choices::seeded(seed);
            let mut input = Scanner::new(Chopped { bytes: text.as_bytes(), longest, choices });
            for (token, read) in &tokens {
                assert_eq!(input.at_end(), Ok(false));
                assert_eq!(read(&mut input).as_ref(), Ok(token), "seed {seed}, reads of {longest}");
            }
            let expected = format!("line {line}: expected a size from 0 to 99, found \"12x\"");
            assert_eq!(input.number("a size", 0..100).unwrap_err().to_string(), expected);
        }
    }
}

/// Each token is read after another and before padding, where the fast paths apply.
#[test]
fn integers_are_checked_to_the_ends_of_their_types() {
    fn read<T: judgekit::Integer>(token: &str) -> Option<T> {
        let text = format!("0 {token}{:40}", "");
        let mut input = Scanner::new(text.as_bytes());
        input.number::<u8>("it", ..).and_then(|_| input.number("it", ..)).ok()
    }
    let tokens = "0 +7 007 127 128 -128 -129 255 256 99999999 100000000 4294967296 - + 1.5 1,2 1e3 --1 1- ٣ \
        9223372036854775807 9223372036854775808 -9223372036854775808 -9223372036854775809 \
        18446744073709551615 18446744073709551616 340282366920938463463374607431768211457";
    for token in tokens.split(' ') {
        assert_eq!(read::<i8>(token), token.parse().ok(), "{token}");
        assert_eq!(read::<u8>(token), token.parse().ok(), "{token}");
        assert_eq!(read::<i64>(token), token.parse().ok(), "{token}");
        assert_eq!(read::<u64>(token), token.parse().ok(), "{token}");

        let text = format!("0 1 {token}{:40}", "");
        let mut input = Scanner::new(text.as_bytes());
        input.word("it").unwrap();
        let pair = input.numbers([("it", 1..=1), ("it", 0..=u32::MAX)]);
        assert_eq!(pair.ok().map(|pair| pair[1]), token.parse().ok(), "{token}");
    }
}

#[test]
fn whole_lines_keep_their_spaces_and_numbers() {
    let long = "x".repeat(200_000);
    let text = format!("\u{feff}\n  a b \r\n7 rest\n8 \r\n{long}\nlast");
    for longest in [1000, usize::MAX] {
        let choices = Choices::seeded(0);
        let mut input = Scanner::new(Chopped { bytes: text.as_bytes(), longest, choices });
        assert_eq!(input.whole_line("it"), Ok(""));
        assert_eq!(input.at_end(), Ok(false));
        assert_eq!(input.whole_line("it"), Ok("  a b "));
        assert_eq!((input.number("it", ..), input.whole_line("it")), (Ok(7), Ok("rest")));
        assert_eq!((input.number("it", ..), input.whole_line("it")), (Ok(8), Ok(&*long)));
        assert_eq!(input.whole_line("it"), Ok("last"));
        assert_eq!((input.line_number(), input.at_end()), (6, Ok(true)));
        assert!(input.whole_line("it").is_err());
    }
}

#[test]
fn an_endless_token_is_refused() {
    for byte in [b'0', b'9', b'x'] {
        let mut input = Scanner::new(std::io::repeat(byte));
        assert!(input.number::<u64>("it", ..).unwrap_err().to_string().ends_with("\"..."));
        assert!(input.float("it").is_err());
        assert!(input.open_list("it").is_err());
    }
}

#[test]
fn output_matches_display() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (mut output, mut expected) = (Output::new(file.reopen().unwrap()), String::new());
    let mut choices = Choices::seeded(0);
    let powers =
        (0..19).flat_map(|power| [10i64.pow(power) - 1, 10i64.pow(power), -10i64.pow(power)]);
    let random = (0..20_000).map(|_| choices.number(i64::MIN..=i64::MAX) >> choices.number(0..=63));
    for value in powers.chain([i64::MIN, i64::MAX]).chain(random) {
        output.number(value as u64);
        output.text(" ");
        output.line(value);
        output.repeating_line(value);
        output.repeating_line(value);
        expected += &format!("{} {value}\n{value}\n{value}\n", value as u64);
    }
    let long = "ż".repeat(100_000);
    write!(output, "{long}{:.1}", 0.25f32 * 2.0);
    drop(output);
    assert!(std::fs::read_to_string(file).unwrap() == expected + &long + "0.5");
}
