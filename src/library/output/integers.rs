//! Integers, written four digits at a time from a table.

use super::buffer::SLACK;

const TEN_TO_8: u64 = 100_000_000;

/// The text of each number from 0000 to 9999, with its first digit in the lowest byte.
static FOUR_DIGITS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut value = 0;
    while value < 10_000 {
        let digits = (value / 1000) | (value / 100 % 10) << 8 | (value / 10 % 10) << 16;
        table[value as usize] = digits | (value % 10) << 24 | 0x3030_3030;
        value += 1;
    }
    table
};

/// Writes an integer at the start of `room`, and returns its length.
#[inline(always)]
pub fn write_integer(room: &mut [u8; SLACK], negative: bool, magnitude: u64) -> usize {
    // Signs are hard to predict, so a minus is always written, and the digits may cover it.
    room[0] = b'-';
    let start = usize::from(negative);
    if magnitude < TEN_TO_8 {
        return write_leading::<8>(room, start, magnitude);
    }
    let (high, low) = (magnitude / TEN_TO_8, magnitude % TEN_TO_8);
    let end = if high < 10_000 {
        write_leading::<4>(room, start, high)
    } else if high < TEN_TO_8 {
        write_leading::<8>(room, start, high)
    } else {
        let highest = magnitude / (TEN_TO_8 * TEN_TO_8);
        let end = write_leading::<4>(room, start, highest);
        write_eight(room, end, high - highest * TEN_TO_8)
    };
    write_eight(room, end, low)
}

/// Writes a value of up to `WIDTH` digits, 4 or 8, at `start`, and returns where it ends.
#[inline(always)]
fn write_leading<const WIDTH: usize>(room: &mut [u8; SLACK], start: usize, value: u64) -> usize {
    let (text, length) = leading_digits::<WIDTH>(value);
    room[start..start + 8].copy_from_slice(&text.to_le_bytes());
    start + length
}

/// The text of such a value, with its first digit in the lowest byte, and its length.
#[inline(always)]
pub fn leading_digits<const WIDTH: usize>(value: u64) -> (u64, usize) {
    let text = match WIDTH {
        4 => u64::from(FOUR_DIGITS[value as usize]),
        _ => halves(value).map(u64::from).into_iter().rfold(0, |text, half| text << 32 | half),
    };
    // Each '0' becomes a zero byte, except in the last place, so that 0 is written too.
    let zero_bits = (text ^ 0x0030_3030_3030_3030 >> (64 - 8 * WIDTH)).trailing_zeros() & 0x38;
    (text >> zero_bits, WIDTH - zero_bits as usize / 8)
}

/// Writes a value below 10^8 at `start`, as exactly eight digits, and returns where it ends.
#[inline(always)]
fn write_eight(room: &mut [u8; SLACK], start: usize, value: u64) -> usize {
    let [first, second] = halves(value);
    room[start..start + 4].copy_from_slice(&first.to_le_bytes());
    room[start + 4..start + 8].copy_from_slice(&second.to_le_bytes());
    start + 8
}

/// The text of the first four and of the last four digits of a value below 10^8.
#[inline(always)]
fn halves(value: u64) -> [u32; 2] {
    [FOUR_DIGITS[(value as u32 / 10_000) as usize], FOUR_DIGITS[(value as u32 % 10_000) as usize]]
}
