//! `tidy_lines`, against splitting each line with the standard library.

use crate::streams::chopped;
use judgekit::kit::Choices;

/// What the fast path should make of a line, if it is `#` or nothing, and then three numbers.
fn parsed(line: &str, is_marked: bool) -> Option<[u32; 3]> {
    let tokens = line.strip_suffix([' ', '\r']).unwrap_or(line);
    let tokens = if is_marked { tokens.strip_prefix("# ")? } else { tokens };
    let number = |token: &str| {
        let is_short = token.len() <= 8 && token.bytes().all(|byte| byte.is_ascii_digit());
        token.parse().ok().filter(|_| is_short)
    };
    let numbers: Vec<u32> = tokens.split(' ').map(number).collect::<Option<_>>()?;
    numbers.try_into().ok().filter(|_| line.len() < 25)
}

fn random_line(is_marked: bool, choices: &mut Choices) -> String {
    let numbers = [(); 3].map(|()| {
        let digits = choices.number(1..=9);
        choices.number(0..=10u32.pow(digits) - 1).to_string()
    });
    let mut line = format!("{}{}", if is_marked { "# " } else { "" }, numbers.join(" "));
    if choices.chance(20) {
        line.insert(choices.number(1..=line.len()), choices.pick(&[' ', '\t', '-', 'x', '/', ':']));
    }
    line + choices.pick(&["", "", "\r", " "])
}

#[test]
fn a_line_is_taken_whole_and_right_or_is_left() {
    for seed in 0..20 {
        let (mut choices, is_marked) = (Choices::seeded(seed), seed % 2 == 0);
        let lines: Vec<_> = (0..4000).map(|_| random_line(is_marked, &mut choices)).collect();
        let text = lines.join("\n");
        let mut input = chopped(&text, [300, 1 << 16][seed as usize / 10], seed);
        let (mut done, mut taken) = (0, 0);
        while done < lines.len() {
            let mut items = [[0; 3]; 7];
            let count = input.tidy_lines(&mut items, |line| {
                (!is_marked || line.first_byte() == b'#').then_some(())?;
                let numbers = line.numbers()?;
                line.end().and(Some(numbers))
            });
            for (item, line) in items[..count].iter().zip(&lines[done..]) {
                assert_eq!(Some(*item), parsed(line, is_marked), "{line:?}");
            }
            if count == 0 {
                assert_eq!(input.whole_line("it").unwrap(), lines[done].trim_end_matches('\r'));
            }
            (done, taken) = (done + count.max(1), taken + count);
            assert_eq!(input.line_number(), done as u64);
        }
        // Long reads leave only a few lines near the ends of the buffer.
        let tidy = lines.iter().filter(|line| parsed(line, is_marked).is_some()).count();
        assert!(seed < 10 || taken + 50 > tidy, "{taken} of {tidy}");
    }
}

#[test]
fn a_line_whose_end_was_not_checked_is_left() {
    let text = "1 2\n".repeat(100);
    let mut input = judgekit::Scanner::new(text.as_bytes());
    (0..20).for_each(|_| assert_eq!(input.whole_line("it"), Ok("1 2")));
    assert_eq!(input.tidy_lines(&mut [[0]; 9], |line| line.numbers()), 0);
    assert_eq!(
        input.tidy_lines(&mut [[0; 2]; 9], |line| line
            .numbers()
            .zip(line.end())
            .map(|(numbers, _)| numbers)),
        9
    );
}
