//! Advanced: a line that seldom changes.

use super::integers::write_integer;
use super::{Output, SLACK};
use crate::Integer;
use std::cell::Cell;

/// A value's line, ready to copy. It is right for any `Output`, so they can all share it.
struct Remembered {
    value: Cell<i128>,
    text: Cell<[u8; SLACK]>,
    length: Cell<usize>,
}

thread_local! {
    static LAST: Remembered = const {
        // No `Integer` has this value.
        Remembered { value: Cell::new(i128::MAX), text: Cell::new([0; SLACK]), length: Cell::new(0) }
    };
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
    pub fn repeating_line(&mut self, value: impl Integer) {
        let value = value.widen();
        if LAST.with(|last| last.value.get()) != value {
            remember(value);
        }
        self.buffer().append(|room| {
            *room = LAST.with(|last| last.text.get());
            LAST.with(|last| last.length.get())
        });
    }
}

#[inline(never)]
fn remember(value: i128) {
    let mut text = [0; SLACK];
    let length = write_integer(&mut text, value < 0, value.unsigned_abs() as u64);
    text[length] = b'\n';
    LAST.with(|last| {
        last.value.set(value);
        last.text.set(text);
        last.length.set(length + 1);
    });
}
