//! The short form's input.
//!
//! `grammar` takes `n: usize, a: [i64; n]` apart, and `kinds` chooses the function that reads each
//! value. A `Statement` holds the lock of std's `stdin()` meanwhile, and the `reader` looks
//! straight into std's buffer. At its end the statement consumes just what it has read, so std's
//! own functions see the rest.

mod digits;
mod grammar;
pub mod kinds;
mod lending;
pub mod reader;

use super::primitive::Primitive;
use crate::output::stdout::flush;
use reader::reader;

/// Reads an integer that counts from `first`, and lowers it to count from 0.
#[inline(always)]
fn integer<T: Primitive>(what: &str, first: i128) -> T {
    let convert = move |value: i128| T::try_from(value.checked_sub(first)?).ok();
    if let Some((value, rest)) = digits::leading_integer(reader().unread) {
        if let Some(value) = convert(value.into()) {
            reader().unread = rest;
            reader().skip_to_next_line();
            return value;
        }
    }
    parsed(what, move |text| convert(text.parse().ok()?))
}

/// Reads a word that `parse` accepts.
fn parsed<T>(what: &str, parse: impl FnOnce(&str) -> Option<T>) -> T {
    let (word, line) = (reader().word(), reader().line);
    reader().skip_to_next_line();
    let found = match std::str::from_utf8(&word) {
        Ok("") => "the end of the input".into(),
        Ok(text) if !text.contains('\0') => match parse(text) {
            Some(value) => return value,
            None => format!("{:?}", format!("{text:.40}")),
        },
        _ => "UTF-16 or other bytes; save the input as UTF-8".into(),
    };
    fail(&format!("line {line}: expected {what}, found {found}"))
}

/// Reads an array. The length may be wrong, so the array grows as its items arrive.
#[inline]
pub fn array<T>(name: &str, length: impl Primitive, mut read_item: impl FnMut() -> T) -> Vec<T> {
    // The rows of `[[i64; 0]; n]` take no input, so the end of the input never stops them. 2^25
    // of them already fill most of a gigabyte.
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
    static EMPTY_ARRAYS: AtomicU32 = AtomicU32::new(0);
    let length = length.widen();
    if length < 0 || length == 0 && EMPTY_ARRAYS.fetch_add(1, Relaxed) >= 1 << 25 {
        let found = if length < 0 { "a negative length" } else { "too many empty rows" };
        fail(&format!("line {}: expected `{name}`, found {found}", reader().line));
    }
    let mut items = Vec::with_capacity(length.min(1 << 21) as usize);
    for _ in 0..length as usize {
        items.push(read_item());
    }
    items
}

/// Ends the program for bad input, after the answers so far.
fn fail(message: &str) -> ! {
    flush();
    eprintln!("error: {message}");
    std::process::exit(1)
}

/// Whether only blanks remain on standard input. It waits until it can tell.
///
/// ```no_run
/// while !judgekit::is_stdin_empty() {
///     judgekit::input!(a: i64, b: i64);
///     println!("{}", a + b);
/// }
/// ```
pub fn is_stdin_empty() -> bool {
    let _statement = reader::Statement::begin();
    reader().skip_blanks().is_empty()
}
