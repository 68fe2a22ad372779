//! The fast paths' view of the buffer.

use super::Scanner;
use super::blocks::{self, BLOCK};

/// One block before a token, two blocks from its start, and the byte after them.
const WINDOW: usize = 3 * BLOCK + 1;

/// The bytes around the start of a token. Offsets count from that start.
///
/// Its size is fixed, so one bounds check serves a whole token.
#[derive(Clone, Copy)]
pub struct Window<'a>(&'a [u8; WINDOW]);

impl Scanner<'_> {
    /// Skips the blanks in the buffer, and returns the window on the next token. It never waits:
    /// near either end of the buffer there is no window, and the caller takes its slow path.
    #[inline(always)]
    pub(super) fn window(&mut self) -> Option<Window<'_>> {
        self.peek_buffered()?;
        let start = self.position.checked_sub(BLOCK)?;
        self.buffer.get(start..start + WINDOW)?.try_into().ok().map(Window)
    }
}

impl Window<'_> {
    #[inline(always)]
    pub fn byte(self, offset: usize) -> u8 {
        self.0[BLOCK + offset]
    }

    /// A bit for each of the sixteen bytes from `offset` that is no digit, and every higher bit.
    #[inline(always)]
    pub fn non_digits(self, offset: usize) -> u32 {
        blocks::outside(&self.0[BLOCK + offset..], b'0', b'9')
    }

    /// The value of the `count` digits, at most sixteen, that come just before `end`.
    #[inline(always)]
    pub fn digits_before(self, end: usize, count: usize) -> u64 {
        blocks::last_digits(&self.0[end..], count)
    }
}
