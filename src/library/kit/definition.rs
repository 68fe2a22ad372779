//! A kit: its shapes, its brute force and its drawing.

use super::capture::output_of;
use super::checking::PlainSettings;
use super::checking::compare::{Comparison, Spacing};
use super::checking::samples::{ask_judge_about, say};
use super::{Choices, Film};
use crate::{Output, Result, Scanner};
use std::panic::Location;

/// A named kind of input.
pub struct Shape {
    pub(super) name: &'static str,
    pub(super) generate: fn(&mut Choices) -> String,
    pub(super) small: bool,
}

impl Shape {
    /// Inputs that the brute force answers at once. Stress runs take these shapes in turn.
    pub const fn small(name: &'static str, generate: fn(&mut Choices) -> String) -> Self {
        Self { name, generate, small: true }
    }

    /// Inputs for timing, made only when asked for by name.
    pub const fn large(name: &'static str, generate: fn(&mut Choices) -> String) -> Self {
        Self { name, generate, small: false }
    }
}

/// A problem's kit, declared in its `kit.rs` as `pub const KIT: Kit`.
///
/// ```
/// use judgekit::kit::{Kit, Shape};
///
/// const KIT: Kit = Kit::new(
///     &[Shape::small("digit", |choices| choices.number(0..=9).to_string())],
///     |input| format!("{}\n", "x".repeat(input.parse().unwrap()).repeat(2).len()),
/// );
/// KIT.check(20, |input, output| Ok(output.line(2 * input.number("a digit", 0..=9)?)));
/// ```
pub struct Kit {
    pub(super) shapes: &'static [Shape],
    pub(super) brute_force: fn(&str) -> String,
    pub(super) draw: Option<fn(&mut Scanner, &mut Film) -> Result<()>>,
}

impl Kit {
    /// `brute_force` turns a generated input into the right output.
    pub const fn new(shapes: &'static [Shape], brute_force: fn(&str) -> String) -> Self {
        Self { shapes, brute_force, draw: None }
    }

    /// Adds the drawing that `judge replay` shows.
    pub const fn with_drawing(self, draw: fn(&mut Scanner, &mut Film) -> Result<()>) -> Self {
        Self { draw: Some(draw), ..self }
    }

    /// For a `#[test]`: panics unless `solve` prints the brute force's tokens for each of the
    /// first `seeds` seeds. The problem's settings apply, such as its tolerance or its checker.
    #[track_caller]
    pub fn check(&self, seeds: u64, solve: impl Fn(&mut Scanner, &mut Output) -> Result<()>) {
        let Some(settings) = settings_if_solved() else { return };
        for seed in 0..seeds {
            let shape = self.shape_for(seed).expect("a small shape");
            self.check_under(&settings, &(shape.generate)(&mut Choices::seeded(seed)), &solve);
        }
    }

    /// Like [`Kit::check`], for one given input.
    #[track_caller]
    pub fn check_input(
        &self,
        input: &str,
        solve: impl Fn(&mut Scanner, &mut Output) -> Result<()>,
    ) {
        let Some(settings) = settings_if_solved() else { return };
        self.check_under(&settings, input, solve);
    }

    #[track_caller]
    fn check_under(
        &self,
        settings: &PlainSettings,
        input: &str,
        solve: impl Fn(&mut Scanner, &mut Output) -> Result<()>,
    ) {
        let actual = match output_of(solve, input) {
            Ok(actual) => actual,
            Err(error) => panic!("{error}, on the input\n{input}"),
        };
        let expected = (self.brute_force)(input);
        let comparison = Comparison { spacing: Spacing::Tokens, ..settings.comparison };
        let mismatch = comparison.first_mismatch(expected.as_bytes(), actual.as_bytes());
        let report = match (mismatch, &settings.needs_judge) {
            (Ok(None), _) => return,
            (_, None) => String::new(),
            // Another answer may be right too, and only `judge` can tell.
            (_, Some(_)) => match ask_judge_about(settings, input, &expected) {
                Ok(()) => return,
                Err(report) => report,
            },
        };
        panic!("on the input\n{input}\nexpected\n{expected}\nbut got\n{actual}\n{report}");
    }

    pub(super) fn shape_for(&self, seed: u64) -> Option<&Shape> {
        let mut small = self.shapes.iter().filter(|shape| shape.small);
        let index = seed.checked_rem(small.clone().count() as u64)?;
        small.nth(index as usize)
    }
}

/// Those of the caller's problem. If that is marked as unsolved, this says so instead.
#[track_caller]
fn settings_if_solved() -> Option<PlainSettings> {
    let file = Location::caller().file();
    let settings = PlainSettings::around(file);
    if settings.is_unsolved {
        say(&format!("warning: skipping the check in {file}: its problem is marked as unsolved"));
    }
    (!settings.is_unsolved).then_some(settings)
}
