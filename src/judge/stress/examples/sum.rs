//! The generator and the brute force for `judge stress` and `judge gen`. It is never submitted.

use judgekit::kit::{Choices, Kit, Shape};

pub const KIT: Kit = Kit::new(
    &[
        Shape::small("tiny", |choices| generate(choices, 0, 9)),
        Shape::small("signed", |choices| generate(choices, -1000, 1000)),
        Shape::large("max", |choices| generate(choices, i32::MIN, i32::MAX)),
    ],
    brute_force,
);

/// Take all randomness from `choices`: that is what lets a failing case be shrunk.
fn generate(choices: &mut Choices, least: i32, most: i32) -> String {
    let first = choices.number(least..=most);
    let second = choices.number(least..=most);
    format!("{first} {second}\n")
}

/// Slow and plainly right, sharing no logic with the solution.
fn brute_force(input: &str) -> String {
    let words = input.split_whitespace();
    let sum: i128 = words.map(|word| word.parse::<i128>().unwrap()).sum();
    format!("{sum}\n")
}
