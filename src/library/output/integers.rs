//! Integers, written eight digits at a time.

use super::{Output, SLACK};

const TEN_TO_8: u64 = 100_000_000;
const ZEROS: u64 = 0x3030_3030_3030_3030;

impl Output {
    /// Writes an integer of up to 64 bits, and then the byte `end` if there is one.
    #[inline(always)]
    pub(super) fn integer(&mut self, value: i128, end: Option<u8>) {
        self.0.borrow_mut().append(
            #[inline(always)]
            |room| {
                let length = write_integer(room, value < 0, value.unsigned_abs() as u64);
                room[length] = end.unwrap_or(0);
                length + usize::from(end.is_some())
            },
        );
    }
}

/// Writes an integer at the start of `room`, and returns its length.
#[inline(always)]
pub fn write_integer(room: &mut [u8; SLACK], negative: bool, magnitude: u64) -> usize {
    // Signs are hard to predict, so a minus is always written, and the digits may cover it.
    room[0] = b'-';
    let start = usize::from(negative);
    if magnitude < TEN_TO_8 {
        return write_leading(room, start, magnitude);
    }
    let (high, low) = (magnitude / TEN_TO_8, magnitude % TEN_TO_8);
    let end = if high < TEN_TO_8 {
        write_leading(room, start, high)
    } else {
        let end = write_leading(room, start, high / TEN_TO_8);
        write_eight(room, end, high % TEN_TO_8)
    };
    write_eight(room, end, low)
}

/// Writes a value below 10^8 at `start`, without leading zeros, and returns where it ends.
#[inline(always)]
fn write_leading(room: &mut [u8; SLACK], start: usize, value: u64) -> usize {
    let digits = eight_digits(value);
    // The added bit keeps the last digit, so that 0 is written too.
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    room[start..start + 8].copy_from_slice(&((digits | ZEROS) >> (8 * zeros)).to_le_bytes());
    start + 8 - zeros
}

/// Writes a value below 10^8 at `start`, as exactly eight digits, and returns where it ends.
#[inline(always)]
fn write_eight(room: &mut [u8; SLACK], start: usize, value: u64) -> usize {
    room[start..start + 8].copy_from_slice(&(eight_digits(value) | ZEROS).to_le_bytes());
    start + 8
}

/// The digits of a value below 10^8, one a byte, the most significant in the lowest.
#[inline(always)]
fn eight_digits(value: u64) -> u64 {
    // Each step halves every lane: 12345678 -> 1234 5678 -> 12 34 56 78 -> 1 2 3 4 5 6 7 8.
    // A multiplication and a shift give each lane's quotient. The remainder goes above it:
    // `quotient + ((lane - quotient * divisor) << width)`, rearranged to multiply only once.
    let split = |lanes: u64, quotients: u64, divisor: u64, width: u32| {
        (lanes << width).wrapping_sub(quotients.wrapping_mul((divisor << width) - 1))
    };
    let fours = split(value, (value * 109_951_163) >> 40, 10_000, 32);
    let twos = split(fours, ((fours * 10_486) >> 20) & 0x7f_0000_007f, 100, 16);
    split(twos, ((twos * 103) >> 10) & 0x000f_000f_000f_000f, 10, 8)
}
