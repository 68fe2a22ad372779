//! `read!`: its grammar and its errors.

use judgekit::prelude::*;
use std::io::Read;

#[test]
fn every_kind_of_type_is_read() -> Result<()> {
    let text = "2 -1 7\n1 2 9\n#. .#\nwąż ż text 0.5 -2 0\n2 1 5 0\n1 2 3 4\n8 2 6 7 1 2 3 4";
    let input = &mut Scanner::new(text.as_bytes());
    read!(input, n: usize, mut a: [i64; n], edges: [(Usize1, Usize1, u64); n - 1], grid: [Bytes; n]);
    a.push(0);
    assert_eq!((a, edges), (vec![-1, 7, 0], vec![(0, 1, 9)]));
    assert_eq!(grid, [b"#.", b".#"]);

    read! { input,
        s: Chars, c: char, t: std::string::String, x: f64, y: f32, i: Isize1,
        ragged: [[u8]],
        square: [[std::primitive::u8; n]; n],
        (first, (list, _)): (u128, ([judgekit::prelude::Usize1], i128)),
        _: u8,
        pair: (std::primitive::u8, [u8; 1],),
    }
    assert_eq!((s, c, &*t, x, y, i), (vec!['w', 'ą', 'ż'], 'ż', "text", 0.5, -2.0, -1));
    assert_eq!((ragged, square), (vec![vec![5], vec![]], vec![vec![1, 2], vec![3, 4]]));
    assert_eq!((first, list, pair), (8, vec![5, 6], (3, vec![4])));
    assert!(input.at_end()?);
    Ok(())
}

#[test]
fn variables_may_have_the_names_that_the_macro_uses() -> Result<()> {
    let mut scanner = Scanner::new("2 1 8 9 4".as_bytes());
    read!(scanner, length: u32, input: [[u8; length]], last: u8);
    assert_eq!((input, last), (vec![vec![8, 9]], 4));
    Ok(())
}

/// The error from reading these variables.
macro_rules! error {
    ($text:expr, $($variables:tt)+) => {{
        #[allow(unused_variables)]
        let read = |input: &mut Scanner| -> Result<()> {
            read!(input, $($variables)+);
            Ok(())
        };
        read(&mut Scanner::new($text.as_bytes())).unwrap_err().to_string()
    }};
}

#[test]
fn an_error_names_the_line_and_the_variable() {
    assert_eq!(
        error!("2\n1 2\n3 256", n: usize, pairs: [(u8, u8); n]),
        r#"line 3: expected `pairs` (u8) from 0 to 255, found "256", in item 2 of 2"#
    );
    assert_eq!(error!("\n1,5", x: f64), r#"line 2: expected `x` (f64), found "1,5""#);
    assert_eq!(error!("ab ", c: char), r#"line 1: expected `c` (char), found "ab""#);
    assert_eq!(error!("", s: Chars), "line 1: expected `s` (Chars), found the end of the input");
    assert!(error!("0", u: Usize1).starts_with("line 1: expected `u` (Usize1) from 1 to"));
    assert!(error!(isize::MIN.to_string(), i: Isize1).starts_with("line 1: expected `i`"));
    assert!(error!("-1", a: [u8]).starts_with("line 1: expected the length of `a` from 0 to"));
    assert!(error!("-1", n: i32, a: [u8; n]).starts_with("line 1: expected the length of `a`"));
    assert!(error!("a\0b\0", s: Bytes).ends_with("save the input as UTF-8"));
}

#[test]
fn a_huge_count_is_an_error_and_no_allocation() {
    let end = "found the end of the input, in item 4 of 100000000000";
    assert!(error!("100000000000 1 2 3", n: usize, a: [i64; n]).ends_with(end));
    assert!(error!("100000000000 1 2 3", a: [i64]).ends_with(end));
    assert!(error!("100000000000 1 2 3", n: usize, a: [[String; n]; n]).contains(end));
}

/// Takes a word, or nothing at the end of the input.
struct Optional;

impl Readable for Optional {
    type Value = ();
    fn read_from(input: &mut Scanner, what: &str) -> Result<()> {
        if input.at_end()? { Ok(()) } else { input.word(what).map(drop) }
    }
}

#[test]
fn items_that_take_no_input_are_limited() -> Result<()> {
    let huge = "1000000000000 1 2 3";
    for error in [
        error!(huge, n: usize, a: [[i64; 0]; n]),
        error!(huge, a: [([u8; 0], ())]),
        error!(huge, a: [Optional]),
        error!("100000", n: usize, a: [[[i64; 0]; n]; n]),
        error!("3 1 1000000000000", a: [[[i64; 0]]]),
    ] {
        assert!(error.contains("items that take no input in `a`, found a length of"), "{error}");
    }
    let mut input = Scanner::new("300 7".as_bytes());
    read!(input, n: usize, a: [[[i64; 0]; n]; n], last: u8);
    assert_eq!((a, last), (vec![vec![vec![]; 300]; 300], 7));
    Ok(())
}

#[test]
fn a_type_with_no_reader_is_parsed() -> Result<()> {
    let mut input = Scanner::new("true false".as_bytes());
    read!(input, flags: [bool; 2]);
    assert_eq!(flags, [true, false]);
    assert_eq!(error!("\nyes", b: bool), r#"line 2: expected `b` (bool), found "yes""#);
    // The empty text is a path, but it is no token.
    assert!(error!(" ", path: std::path::PathBuf).ends_with("found the end of the input"));
    Ok(())
}

/// What an interactor does when a program reads past the message that it was sent.
struct Deadlock;

impl Read for Deadlock {
    fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
        panic!("the scanner waited for more than a token's terminator")
    }
}

#[test]
fn no_type_waits_for_more_than_its_terminator() -> Result<()> {
    for padding in 0..40 {
        let text = format!("{:padding$}7\n", "");
        let sent = || Scanner::new(text.as_bytes().chain(Deadlock));
        let mut inputs = [(); 6].map(|()| sent());
        read!(inputs[0], a: u8);
        read!(inputs[1], b: i128);
        read!(inputs[2], c: f64);
        read!(inputs[3], d: char);
        read!(inputs[4], e: String);
        read!(inputs[5], f: std::num::NonZeroU8);
        assert_eq!((a, b, c, d, &*e, f.get()), (7, 7, 7.0, '7', "7", 7));
        assert_eq!(sent().numbers([("it", 0..=9)])?, [7]);
        assert_eq!(sent().whole_line("it")?, text.trim_end());
    }
    Ok(())
}
