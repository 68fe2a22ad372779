//! Advanced: a few short numbers at once.

use super::blocks::{self, BLOCK};
use super::window::Window;
use super::{Scanner, is_blank};
use crate::Result;
use std::ops::RangeInclusive;

const HALF: usize = BLOCK / 2;
/// The mask at index `i` keeps the last `i + 1` bytes of half a block, and turns '7' into 7.
const MASKS: [u64; HALF] = {
    let (mut masks, mut index) = ([0x0f0f_0f0f_0f0f_0f0f; HALF], 0);
    while index < HALF {
        masks[index] <<= 8 * (HALF - 1 - index);
        index += 1;
    }
    masks
};

impl Scanner<'_> {
    /// **Advanced.** Reads `N` numbers, as [`Scanner::number`] would one by one, but faster when
    /// there are at most three, of up to eight digits, one space apart.
    ///
    /// ```
    /// let mut input = judgekit::Scanner::new("3 14".as_bytes());
    /// assert_eq!(input.numbers([("a row", 1..=9), ("a column", 1..=20)]), Ok([3, 14]));
    /// ```
    #[inline(always)]
    pub fn numbers<const N: usize>(
        &mut self,
        wanted: [(&str, RangeInclusive<u32>); N],
    ) -> Result<[u32; N]> {
        let tidy = self.take_from_window(
            #[inline(always)]
            |window| {
                let (values, length) = tidy_numbers::<N>(window, 0)?;
                let are_wanted = (0..N).all(|index| wanted[index].1.contains(&values[index]));
                (are_wanted && is_blank(window.byte(length))).then_some((values, length))
            },
        );
        if let Some(values) = tidy {
            return Ok(values);
        }
        let mut values = [0; N];
        for index in 0..N {
            let (what, range) = &wanted[index];
            values[index] = self.one_of_numbers(what, *range.start(), *range.end())?;
        }
        Ok(values)
    }

    #[cold]
    #[inline(never)]
    fn one_of_numbers(&mut self, what: &str, least: u32, most: u32) -> Result<u32> {
        self.number(what, least..=most)
    }
}

/// The numbers from `start` in a window, and where the last one's digits end.
#[inline(always)]
pub fn tidy_numbers<const N: usize>(window: Window, mut start: usize) -> Option<([u32; N], usize)> {
    let last_half =
        |block: &[u8]| u64::from_le_bytes(block[HALF..BLOCK].try_into().expect("eight bytes"));
    // Each number's digits, at the end of half a block.
    let mut halves = [0; N];
    let mut ends = (window.non_digits & u64::MAX << start) as u32;
    for (index, half) in halves.iter_mut().enumerate() {
        let end = ends.trailing_zeros() as usize;
        let mask = MASKS.get(end.wrapping_sub(start + 1))?;
        if index + 1 < N && window.byte(end) != b' ' {
            return None;
        }
        *half = last_half(window.block_before(end)) & mask;
        // Clear the lowest bit, to uncover the next end.
        ends &= ends.wrapping_sub(1);
        start = end + 1;
    }

    // Two numbers fill a block, and are converted together.
    let mut values = [0; N];
    for pair in 0..N.div_ceil(2) {
        let (first, second) = (2 * pair, (2 * pair + 1).min(N - 1));
        let block = u128::from(halves[second]) << 64 | u128::from(halves[first]);
        let converted = blocks::join_digits(block.to_le_bytes(), [0xff; BLOCK]);
        (values[second], values[first]) = (converted[1], converted[0]);
    }
    Some((values, start.checked_sub(1)?))
}
