//! Converts four digits at a time, in one 32-bit word.

/// The integer that starts `text`, and the text after it. Nothing unless it has 1 to 18 digits, a
/// blank follows it, and the end of `text` is not near.
#[inline(always)]
pub fn leading_integer(text: &[u8]) -> Option<(i64, &[u8])> {
    let is_negative = text.get(..20)?[0] == b'-';
    let digits = &text[usize::from(is_negative)..];
    let (mut value, mut count) = (0, 0);
    while count < 16 {
        // The digit '7' becomes the byte 7, and any other character a byte above 9.
        let ones = u32::from_le_bytes(digits[count..][..4].try_into().ok()?) ^ 0x3030_3030;
        if (ones | ones.wrapping_add(0x0606_0606)) & 0xf0f0_f0f0 != 0 {
            break;
        }
        // Neighbours are joined twice over: 1 2 3 4, then 12 34, then 1234.
        let twos = (ones * 10 + (ones >> 8)) & 0x00ff_00ff;
        value = value * 10_000 + i64::from(twos.wrapping_mul(100 << 16 | 1) >> 16);
        count += 4;
    }
    while count < 18 && digits[count].is_ascii_digit() {
        value = value * 10 + i64::from(digits[count] - b'0');
        count += 1;
    }
    let is_whole = count > 0 && digits[count].is_ascii_whitespace();
    is_whole.then_some((if is_negative { -value } else { value }, &digits[count..]))
}

#[cfg(test)]
mod tests {
    use super::leading_integer;

    #[test]
    fn any_length_and_any_following_byte_agree_with_parse() {
        for digits in ["1234567890987654321012345", "9999999999999999999999999"] {
            for (length, sign) in (0..=25).flat_map(|length| [(length, ""), (length, "-")]) {
                for next in (0..=255u8).filter(|byte| !byte.is_ascii_digit()) {
                    let word = format!("{sign}{}", &digits[..length]);
                    let text = [word.as_bytes(), &[next], &[b' '; 32]].concat();
                    let is_plain = length <= 18 && next.is_ascii_whitespace();
                    let expected = word.parse().ok().filter(|_| is_plain);
                    assert_eq!(leading_integer(&text), expected.zip(Some(&text[word.len()..])));
                }
            }
        }
    }
}
