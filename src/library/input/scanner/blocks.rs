//! Work on sixteen bytes at once: with SSE2 on x86-64, and in plain code elsewhere.

#[cfg(not(target_arch = "x86_64"))]
use portable as native;
#[cfg(target_arch = "x86_64")]
use sse2 as native;

pub use native::join_digits;

pub const BLOCK: usize = 16;
type Block = [u8; BLOCK];

/// The block at offset `count` keeps only the last `count` bytes of another, and turns '7' into 7.
const MASKS: &[u8] = b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\
        \x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f";

/// Bit `i` is set if byte `i` of the block that starts `bytes` is outside `least..=most`, a range
/// of ASCII.
#[inline(always)]
pub fn outside(bytes: &[u8], least: u8, most: u8) -> u16 {
    native::outside(first_block(bytes), least, most)
}

/// How many ASCII bytes from `least` up start `bytes`. A last, partial block is not counted.
#[inline(always)]
pub fn plain_length(bytes: &[u8], least: u8) -> usize {
    let mut length = 0;
    while let Some(block) = bytes.get(length..length + BLOCK) {
        let plain = outside(block, least, 0x7f).trailing_zeros() as usize;
        if plain < BLOCK {
            return length + plain;
        }
        length += BLOCK;
    }
    length
}

/// The number that the last `count` bytes spell, in the block that starts `bytes`.
#[inline(always)]
pub fn last_digits(bytes: &[u8], count: usize) -> u64 {
    let [high, low] = join_digits(first_block(bytes), first_block(&MASKS[count..]));
    u64::from(high) * 100_000_000 + u64::from(low)
}

/// Like `last_digits`, for a `count` of at most four.
#[inline(always)]
pub fn last_four_digits(bytes: &[u8], count: usize) -> u64 {
    let last_four = |block: &[u8]| u32::from_le_bytes([block[12], block[13], block[14], block[15]]);
    let ones = last_four(bytes) & last_four(&MASKS[count..]);
    let twos = (ones.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff;
    u64::from(twos.wrapping_mul((100 << 16) + 1) >> 16)
}

#[inline(always)]
fn first_block(bytes: &[u8]) -> Block {
    bytes[..BLOCK].try_into().expect("the lengths are equal")
}

// Both forms of `join_digits` mask the text, then join neighbours three times over:
//
//     0 0 1 2 3 4 5 6  ->  00 12 34 56  ->  0012 3456  ->  00123456
//
// In a lane that holds `a` in its low byte and `b` in its high one, a multiplication by
// `(10 << 8) + 1` leaves `10 * a + b` in the high byte. Wider lanes work the same way.

#[cfg(target_arch = "x86_64")]
mod sse2 {
    use super::Block;
    use std::arch::x86_64::*;

    #[inline(always)]
    pub fn outside(text: Block, least: u8, most: u8) -> u16 {
        // SAFETY: every x86-64 has SSE2, and the load reads exactly the block.
        unsafe {
            // The shift puts `least` at -128, so one signed comparison tests both ends.
            let shift = _mm_set1_epi8((0x80 - least) as i8);
            let shifted = _mm_add_epi8(_mm_loadu_si128(text.as_ptr().cast()), shift);
            let limit = _mm_set1_epi8((0x80 + (most - least)) as i8);
            _mm_movemask_epi8(_mm_cmpgt_epi8(shifted, limit)) as u16
        }
    }

    #[inline(always)]
    pub fn join_digits(text: Block, mask: Block) -> [u32; 2] {
        // SAFETY: every x86-64 has SSE2, and each load reads exactly one block.
        let both = unsafe {
            let text = _mm_loadu_si128(text.as_ptr().cast());
            let ones = _mm_and_si128(text, _mm_loadu_si128(mask.as_ptr().cast()));
            let twos = _mm_srli_epi16(_mm_mullo_epi16(ones, _mm_set1_epi16((10 << 8) + 1)), 8);
            let fours = _mm_madd_epi16(twos, _mm_set1_epi32((1 << 16) + 100));
            let packed = _mm_packs_epi32(fours, fours);
            _mm_cvtsi128_si64(_mm_madd_epi16(packed, _mm_set1_epi32((1 << 16) + 10_000)))
        };
        [both as u32, (both >> 32) as u32]
    }
}

#[cfg(any(test, not(target_arch = "x86_64")))]
#[cfg_attr(test, allow(dead_code))]
mod portable {
    use super::Block;

    #[inline(always)]
    pub fn outside(text: Block, least: u8, most: u8) -> u16 {
        let flags = text.iter().map(|byte| u16::from(!(least..=most).contains(byte)));
        flags.rfold(0, |bits, flag| bits << 1 | flag)
    }

    #[inline(always)]
    pub fn join_digits(text: Block, mask: Block) -> [u32; 2] {
        let digits = u128::from_le_bytes(text) & u128::from_le_bytes(mask);
        [digits as u64, (digits >> 64) as u64].map(|ones| {
            let twos = (ones.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
            let fours = (twos.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
            (fours.wrapping_mul((10_000 << 32) + 1) >> 32) as u32
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_forms_find_any_byte_in_any_place() {
        for (least, most) in [(b'0', b'9'), (b'!', 0x7f), (b' ', 0x7f)] {
            for first in 0..=255u8 {
                let text: Block = std::array::from_fn(|at| first.wrapping_add(7 * at as u8));
                let flags = (0..BLOCK).filter(|&at| !(least..=most).contains(&text[at]));
                let expected: u16 = flags.map(|at| 1 << at).sum();
                assert_eq!(native::outside(text, least, most), expected);
                assert_eq!(portable::outside(text, least, most), expected);
            }
        }
    }

    #[test]
    fn both_forms_join_digits() {
        for value in [0, 1_234_567_890_123_456, 9_999_999_999_999_999, 9_000_000_110_000_009u64] {
            let text = first_block(format!("{value:016}").as_bytes());
            let expected = [value / 100_000_000, value % 100_000_000].map(|half| half as u32);
            assert_eq!(native::join_digits(text, [0x0f; BLOCK]), expected);
            assert_eq!(portable::join_digits(text, [0x0f; BLOCK]), expected);
        }
    }
}
