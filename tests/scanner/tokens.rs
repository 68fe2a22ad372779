//! Tokens of every kind, however the input is spaced and cut.

use crate::streams::{chopped, padded};
use judgekit::kit::Choices;
use judgekit::{Result, Scanner};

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
            let mut input = chopped(&text, longest, seed);
            for (token, read) in &tokens {
                assert_eq!(input.at_end(), Ok(false));
                assert_eq!(read(&mut input).as_ref(), Ok(token), "seed {seed}, reads of {longest}");
            }
            let expected = format!("line {line}: expected a size from 0 to 99, found \"12x\"");
            assert_eq!(input.number("a size", 0..100).unwrap_err().to_string(), expected);
        }
    }
}

#[test]
fn a_command_is_one_of_its_letters_or_signs() {
    for byte in (0..=255u8).filter(|byte| !byte.is_ascii_whitespace()) {
        let expected = |allowed: &[u8]| allowed.contains(&byte).then(|| byte.to_ascii_uppercase());
        assert_eq!(padded([byte]).command("it", b"+-").ok(), expected(b"+-"));
        assert_eq!(padded([byte]).command("it", b"Ud").ok(), expected(b"UuDd"));
        assert_eq!(padded([byte]).command("it", b"1[q?").ok(), expected(b"1[qQ?"));
    }
}

#[test]
fn a_word_ends_only_at_a_blank_and_must_be_text() {
    for length in 1..40 {
        for byte in 0..=255u8 {
            let text = [&vec![b'#'; length][..], &[byte, b'.']].concat();
            let word = text.split(u8::is_ascii_whitespace).next().unwrap();
            let expected = std::str::from_utf8(word).ok().filter(|_| byte != 0);
            assert_eq!(padded(&text).word("it").ok(), expected, "{text:?}");
        }
    }
}

#[test]
fn a_batch_stops_at_what_has_arrived_and_loses_nothing() {
    let text: String = (0..3000).map(|value| format!("{value} \n{value}\n")).collect();
    let mut input = chopped(&text, 300, 1);
    let read = |input: &mut Scanner| {
        Ok((input.number("it", ..)?, input.number("it", ..)?, input.line_number()))
    };
    let (mut found, mut items) = (Vec::<(u64, u64, u64)>::new(), [(0, 0, 0); 1000]);
    while found.len() < 3000 {
        let batch = input.batch(&mut items, read).unwrap();
        assert!(batch.len() <= 100, "{} items cannot come from one read", batch.len());
        found.extend(batch);
    }
    assert!(found.into_iter().eq((0..3000).map(|value| (value, value, 2 * value + 2))));
}

#[test]
fn whole_lines_keep_their_spaces_and_numbers() {
    let long = "x".repeat(200_000);
    let text = format!("\u{feff}\n  a b \r\n7 rest\n8 \r\n{long}\nlast");
    for longest in [1000, usize::MAX] {
        let mut input = chopped(&text, longest, 0);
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
