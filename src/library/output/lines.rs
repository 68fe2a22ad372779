//! Advanced: many lines of one integer each.

use super::integers::{SLACK, write_digits, write_integer};
use super::{Output, Print};
use crate::input::primitive::Primitive;
use std::cell::RefCell;
use std::ops::Range;

/// The line of any value in this range fits in `SHORT` bytes.
const REMEMBERED: Range<i128> = -10_000_000_000_000..10_000_000_000_000;
const SHORT: usize = 16;

/// A value's line, ready to copy. It is right for any `Output`, so they can all share it.
struct Line {
    value: i64,
    text: [u8; SLACK],
    length: usize,
}

thread_local! {
    static LAST: RefCell<Line> =
        const { RefCell::new(Line { value: i64::MAX, text: [0; SLACK], length: 0 }) };
}

impl Output {
    /// **Advanced.** Like [`Output::line`], but faster when the value is usually the same as
    /// last time.
    ///
    /// ```
    /// let mut output = judgekit::Output::new(std::io::stdout());
    /// (0..100).for_each(|step| output.repeating_line(step / 50));
    /// ```
    #[inline(always)]
    pub fn repeating_line(&mut self, value: impl Primitive + Print) {
        if !REMEMBERED.contains(&value.widen()) {
            return self.line(value);
        }
        let value = value.widen() as i64;
        self.append(
            #[inline(always)]
            |room| {
                let copied = LAST.with_borrow(|last| {
                    room[..SHORT].copy_from_slice(&last.text[..SHORT]);
                    (last.value == value).then_some(last.length)
                });
                copied.unwrap_or_else(|| write_and_remember(room, value))
            },
        );
    }

    /// **Advanced.** Writes the line of `value`, `count` times over.
    ///
    /// ```
    /// judgekit::Output::new(std::io::stdout()).equal_lines(-1, 100);
    /// ```
    #[inline(always)]
    pub fn equal_lines(&mut self, value: impl Primitive + Print, count: usize) {
        if !(0..10_000_000).contains(&value.widen()) {
            return (0..count).for_each(|_| self.line(value));
        }
        let mut text = [0; SLACK];
        let length = write_digits(&mut text, 0, value.widen() as u64, true);
        let digits = u64::from_le_bytes(text[..8].try_into().expect("eight bytes"));
        let line = (digits | u64::from(b'\n') << (8 * length)).to_le_bytes();
        self.append_each(count, |room, _| {
            room[..line.len()].copy_from_slice(&line);
            length + 1
        });
    }

    /// **Advanced.** Like [`Output::lines`], but faster for many integers.
    ///
    /// ```
    /// judgekit::Output::new(std::io::stdout()).number_lines(&[3, -1, 4]);
    /// ```
    #[inline(always)]
    pub fn number_lines(&mut self, values: &[impl Primitive]) {
        self.append_each(
            values.len(),
            #[inline(always)]
            |room, index| write_line(room, values[index].widen()),
        );
    }
}

#[inline(always)]
fn write_line(room: &mut [u8; SLACK], value: i128) -> usize {
    let length = write_integer(room, value < 0, value.unsigned_abs() as u64);
    room[length] = b'\n';
    length + 1
}

#[inline(never)]
fn write_and_remember(room: &mut [u8; SLACK], value: i64) -> usize {
    let write_line = |room: &mut [u8; SLACK]| write_line(room, value.into());
    // Writing twice beats a copy, which would have to wait for the narrow stores before it.
    LAST.with_borrow_mut(|last| (last.value, last.length) = (value, write_line(&mut last.text)));
    write_line(room)
}
