//! Advanced: many short lines in one tight loop.
//!
//! The ordinary methods must be ready for any layout and any error, and bring the scanner up to
//! date after each token. Here a line is either just as expected, or is left for them. So the loop
//! is short, and keeps its place in a register.

use super::Scanner;
use super::rows::tidy_numbers;
use super::window::{MAPPED, Window};

/// The most bytes in a line, with its newline. The map from its start then also covers the 32 bytes
/// that the next line's numbers are looked for in.
const LONGEST: usize = MAPPED - 32;

/// **Advanced.** A line that [`Scanner::tidy_lines`] offers. A method that returns `None` has found
/// something else than it expects, and the line should then be refused.
pub struct TidyLine<'a> {
    window: Window<'a>,
    /// How many bytes have been taken.
    taken: usize,
    /// Whether those include the newline.
    has_ended: bool,
}

impl TidyLine<'_> {
    /// Takes the line's first byte, whatever that is. Call it before the other methods.
    #[inline(always)]
    pub fn first_byte(&mut self) -> u8 {
        self.taken = 1;
        self.window.byte(0)
    }

    /// Takes numbers of up to eight digits. Each starts the line, or follows one space.
    #[inline(always)]
    pub fn numbers<const N: usize>(&mut self) -> Option<[u32; N]> {
        if self.taken > 0 && !self.take(b' ') {
            return None;
        }
        let values;
        (values, self.taken) = tidy_numbers(self.window, self.taken)?;
        Some(values)
    }

    /// Takes the newline, which may follow a space or a carriage return.
    #[inline(always)]
    pub fn end(&mut self) -> Option<()> {
        self.has_ended =
            self.take(b'\n') || (self.take(b'\r') || self.take(b' ')) && self.take(b'\n');
        self.has_ended.then_some(())
    }

    #[inline(always)]
    fn take(&mut self, byte: u8) -> bool {
        if self.taken >= LONGEST || self.has_ended || self.window.byte(self.taken) != byte {
            return false;
        }
        self.taken += 1;
        true
    }
}

impl Scanner<'_> {
    /// **Advanced.** Makes an item of each line that has already arrived, until `items` is full or a
    /// line is refused, and returns how many it made. A line is taken if it has at most 25 bytes,
    /// and `read` returns an item after calling [`TidyLine::end`]. The items' lines follow each
    /// other, and [`Scanner::line_number`] is then the last of them.
    ///
    /// It never waits and never fails, and it takes nothing near either end of the buffer. So after
    /// a count of 0, read one item in the ordinary way.
    ///
    /// ```
    /// let text = "3 14\n".repeat(100);
    /// let (mut input, mut pairs) = (judgekit::Scanner::new(text.as_bytes()), [[0; 2]; 100]);
    /// let mut done = 0;
    /// while done < pairs.len() {
    ///     let count = input.tidy_lines(&mut pairs[done..], |line| {
    ///         let pair = line.numbers()?;
    ///         line.end().and(Some(pair))
    ///     });
    ///     if count == 0 {
    ///         pairs[done] = input.numbers([("a row", 1..=9), ("a column", 1..=20)]).unwrap();
    ///     }
    ///     done += count.max(1);
    /// }
    /// assert_eq!(pairs, [[3, 14]; 100]);
    /// ```
    #[inline(always)]
    pub fn tidy_lines<T>(
        &mut self,
        items: &mut [T],
        mut read: impl FnMut(&mut TidyLine) -> Option<T>,
    ) -> usize {
        self.map_buffer();
        let before = (self.position, self.line);
        self.peek_buffered();
        let (mut start, mut count) = (self.position, 0);
        // Each line's part of the map comes with the line before it, and so is never waited for.
        let mut non_digits = self.window_at(start).map_or(0, |window| window.non_digits);
        for item in items {
            let Some(mut window) = self.window_at(start) else { break };
            let further = std::mem::replace(&mut window.non_digits, non_digits);
            let mut line = TidyLine { window, taken: 0, has_ended: false };
            let (Some(value), true) = (read(&mut line), line.has_ended) else { break };
            *item = value;
            (start, count, non_digits) = (start + line.taken, count + 1, further >> line.taken);
        }
        // The last newline stays unread, as it does after a token.
        (self.position, self.line) = match count {
            0 => before,
            _ => (start - 1, self.line + count as u64 - 1),
        };
        count
    }
}
