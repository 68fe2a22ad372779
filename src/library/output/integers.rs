//! Integers, written four digits at a time from a table.

/// Room for one number, which is stored a whole word at a time.
pub const SLACK: usize = 32;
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
    let (high, low) = (magnitude / TEN_TO_8, magnitude % TEN_TO_8);
    let end = if high == 0 {
        return write_digits(room, start, magnitude, true);
    } else if high < TEN_TO_8 {
        write_digits(room, start, high, true)
    } else {
        let end = write_digits(room, start, high / TEN_TO_8, true);
        write_digits(room, end, high % TEN_TO_8, false)
    };
    write_digits(room, end, low, false)
}

/// Writes a value below 10^8 at `start`, and returns where it ends. It takes eight digits, unless
/// it `is_leading`.
#[inline(always)]
pub fn write_digits(room: &mut [u8; SLACK], start: usize, value: u64, is_leading: bool) -> usize {
    let four = |value: u32| u64::from(FOUR_DIGITS[value as usize]);
    let text = four(value as u32 / 10_000) | four(value as u32 % 10_000) << 32;
    // Each '0' becomes a zero byte, except in the last place, so that 0 is written too.
    let bits = if is_leading { (text ^ 0x30_3030_3030_3030).trailing_zeros() & 56 } else { 0 };
    room[start..start + 8].copy_from_slice(&(text >> bits).to_le_bytes());
    start + 8 - bits as usize / 8
}
