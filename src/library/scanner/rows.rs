//! Advanced: a few short numbers at once, with SSE2 where the target has it.

use super::Scanner;
use crate::Result;
use std::ops::RangeInclusive;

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
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if self.peek_buffered().is_some() {
            if let Some((values, length)) = tidy_numbers::<N>(&self.buffer[self.position..]) {
                if (0..N).all(|index| wanted[index].1.contains(&values[index])) {
                    self.position += length;
                    return Ok(values);
                }
            }
        }
        let mut values = [0; N];
        for index in 0..N {
            let (what, range) = &wanted[index];
            let (least, most) = ((*range.start()).into(), (*range.end()).into());
            values[index] = self.any_integer(what, least, most, super::is_blank)? as u32;
        }
        Ok(values)
    }
}

/// The numbers that start `bytes`, and how many bytes they take.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
fn tidy_numbers<const N: usize>(bytes: &[u8]) -> Option<([u32; N], usize)> {
    use std::arch::x86_64::*;
    let bytes = bytes.get(..32).filter(|_| N <= 3)?;
    // SAFETY: SSE2 is enabled, both loads lie within `bytes`, and any bits are valid integers.
    unsafe {
        let digits_at = |offset: usize| {
            let text = _mm_loadu_si128(bytes.as_ptr().add(offset).cast());
            // The shift puts '0' at -128, so one signed comparison tests both ends.
            let shifted = _mm_add_epi8(text, _mm_set1_epi8(0x50));
            (_mm_movemask_epi8(_mm_cmplt_epi8(shifted, _mm_set1_epi8(-118))) as u64) << offset
        };
        let mut ends = !(digits_at(0) | digits_at(16));
        let (mut words, mut start) = ([0; 4], 0);
        for (index, word) in words.iter_mut().enumerate().take(N) {
            let end = ends.trailing_zeros() as usize;
            let length = end - start;
            if !(1..=8).contains(&length) {
                return None;
            }
            if bytes[end] != b' ' && (index + 1 < N || !super::is_blank(bytes[end])) {
                return None;
            }
            *word =
                i64::from_le_bytes(bytes[start..start + 8].try_into().ok()?) << (64 - 8 * length);
            ends &= ends - 1;
            start = end + 1;
        }
        // Join digits into pairs, fours and eights, for all the numbers together.
        let fours = |low: i64, high: i64| {
            let ones = _mm_and_si128(_mm_set_epi64x(high, low), _mm_set1_epi8(0x0f));
            let twos = _mm_srli_epi16(_mm_mullo_epi16(ones, _mm_set1_epi16((10 << 8) + 1)), 8);
            _mm_madd_epi16(twos, _mm_set1_epi32((1 << 16) + 100))
        };
        let packed = _mm_packs_epi32(fours(words[0], words[1]), fours(words[2], words[3]));
        let values: [u32; 4] =
            std::mem::transmute(_mm_madd_epi16(packed, _mm_set1_epi32((1 << 16) + 10_000)));
        Some((std::array::from_fn(|index| values[index]), start.checked_sub(1)?))
    }
}
