//! The view of the buffer that the fast paths for numbers have.
//!
//! A number cannot be read until the end of the one before it is known, so the time taken to find
//! an end limits the speed. Hence the scanner keeps a map with a bit for each byte of the buffer,
//! set where that byte is no digit. An end is then one load and one count of zeros away.
//!
//! ```text
//! buffer   3 1 4 _ - 1 5 _ 9 2 6 5 _
//! map      0 0 0 1 1 0 0 1 0 0 0 0 1
//! ```

use super::blocks::{self, BLOCK};
use super::{NOT_BLANK, Scanner, newlines_in};

/// One block before a token, two blocks from its start, and the byte after them.
const WINDOW: usize = 3 * BLOCK + 1;
/// How many bits are left of a word of the map, when its first seven belong to earlier bytes.
pub const MAPPED: usize = 57;

/// The bytes around the start of a token. Offsets count from that start.
///
/// Its size is fixed, so one bounds check serves a whole token.
#[derive(Clone, Copy)]
pub struct Window<'a> {
    bytes: &'a [u8; WINDOW],
    /// The map from the token's start, for at least `MAPPED` bytes.
    pub non_digits: u64,
}

impl Scanner<'_> {
    /// Skips blanks, and lets `read` take the next token from its window. `read` returns the
    /// value and its length.
    ///
    /// It never waits. There is no window near either end of the buffer, nor on a token that
    /// starts below `-` in ASCII, and then the caller takes its slow path.
    #[inline(always)]
    pub(super) fn take_from_window<T>(
        &mut self,
        read: impl FnOnce(Window) -> Option<(T, usize)>,
    ) -> Option<T> {
        // Most tokens follow exactly one blank.
        let mut start = self.position + 1;
        let mut window = self.window_at(start)?;
        let mut newlines = u64::from(newlines_in(window.bytes[BLOCK - 1]));
        if newlines == NOT_BLANK.into() || window.byte(0) < b'-' {
            self.peek_buffered().filter(|&first| first >= b'-')?;
            (start, newlines) = (self.position, 0);
            window = self.window_at(start)?;
        }
        let (value, length) = read(window)?;
        self.position = start + length;
        self.line += newlines;
        Some(value)
    }

    #[inline(always)]
    pub(super) fn window_at(&self, start: usize) -> Option<Window<'_>> {
        // Too near the buffer's start this wraps, so one comparison covers both ends.
        let first = start.wrapping_sub(BLOCK);
        if first >= self.windows {
            return None;
        }
        debug_assert!(first + WINDOW <= self.buffer.len() && start / 8 + 8 <= self.map.len());
        // SAFETY: `map_buffer` counts only the windows that lie within the buffer and the map.
        let (bytes, map) = unsafe {
            (&*self.buffer.as_ptr().add(first).cast(), *self.map.as_ptr().add(start / 8).cast())
        };
        Some(Window { bytes, non_digits: u64::from_le_bytes(map) >> (start % 8) })
    }

    /// Makes the map if there is none. The slow paths for numbers call this, so it happens once
    /// for each refill, and never on input that has no numbers.
    pub(super) fn map_buffer(&mut self) {
        if self.windows > 0 {
            return;
        }
        // A window takes 64 bits of the map, which reach past its bytes.
        self.windows = (self.buffer.len() / 64 * 64).saturating_sub(64 + BLOCK);
        self.map.resize(self.buffer.len() / 64 * 8, 0);
        for (text, bits) in self.buffer.chunks_exact(64).zip(self.map.chunks_exact_mut(8)) {
            for block in 0..4 {
                let non_digits = blocks::outside(&text[BLOCK * block..], b'0', b'9');
                bits[2 * block..][..2].copy_from_slice(&non_digits.to_le_bytes());
            }
        }
    }
}

impl Window<'_> {
    #[inline(always)]
    pub fn byte(self, offset: usize) -> u8 {
        self.bytes[BLOCK + offset]
    }

    /// -1 if the token starts with a minus, and otherwise 0. Signs are hard to predict, so this
    /// is used in arithmetic, where a `bool` would be branched on.
    #[inline(always)]
    pub fn minus(self) -> i64 {
        (i64::from(self.byte(0)) - i64::from(b'-' + 1)) >> 63
    }

    /// The offset of the first byte that is no digit, not counting a `minus`. It is at most 32.
    #[inline(always)]
    pub fn digits_end(self, minus: i64) -> usize {
        // Adding -1 clears the bit of the minus itself.
        (self.non_digits as u32).wrapping_add(minus as u32).trailing_zeros() as usize
    }

    /// The sixteen bytes that come just before `end`.
    #[inline(always)]
    pub fn block_before(&self, end: usize) -> &[u8] {
        &self.bytes[end..end + BLOCK]
    }
}
