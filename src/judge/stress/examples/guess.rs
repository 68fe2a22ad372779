//! The interactor's cases for `judge stress` and `gen`. Never submitted.

use judgekit::kit::{Choices, Kit, Shape};

/// The interactor judges, so there is no brute force and every answer is empty.
pub const KIT: Kit = Kit::new(&[Shape::small("small", generate)], |_input| String::new());

/// Take all randomness from `choices`: that is what lets a failing case be shrunk.
fn generate(choices: &mut Choices) -> String {
    let largest = choices.number(1..=1000);
    let secret = choices.number(1..=largest);
    format!("{largest} {secret}\n")
}
