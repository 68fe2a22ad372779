//! Input descriptions: a statement's constraints in a few lines. From a [`Description`] we generate
//! random inputs, and check given ones.
//!
//! - A description is a tree of [`Field`]s. A field is one thing in the input, such as a number, a
//!   word, an array or a graph.
//! - Each field has a *measure*: the value of a number, or else a length. A later bound can use only
//!   the measure, which it finds in the field's *slot*.
//! - An [`InputShape`] says what kind of input to generate, such as `tiny` or `max`.
//! - A [`Recorded`] input comes with the *choices* that made it. Shrinking edits those choices, and
//!   [`Description::rebuild`] makes a legal input from them again.
//!
//! ```text
//! text              field                      slot   measure      input
//!
//! n: 1..=2e5        the number `n`             1      3            3
//! a: [0..=1e9; n]   the array `a`              2      3            7 0 7
//!                     its item, a number       3      7, 0, 7
//! ```
//!
//! 1. `parse` makes the tree from the text. `model` and `expression` have its types.
//! 2. `survey` refuses a description that no input can satisfy, and finds the role of each field.
//! 3. `generate` walks the tree to make an input, and `value` writes it. `foresight` says which
//!    values leave the later fields possible.
//! 4. `check` walks the tree to read an input. It shares no logic with `generate`, so each of the
//!    two is a test of the other.

mod check;
mod expression;
mod foresight;
mod generate;
mod model;
mod parse;
mod survey;
#[cfg(test)]
mod tests;
mod value;

pub use generate::InputShape;
pub use parse::{GRAPH_WORDS, on_one_line};
pub use value::Notation;

use crate::process::Cancel;
use crate::process::escape::printable;
use anyhow::{Error, Result, anyhow};
use check::Violation;
use expression::Expression;
use foresight::Slots;
use generate::{Draws, InputGenerator, MOST_NUMBERS, NUMBER_ROOM};
use model::{Field, FieldKind, Mistake, Position};
use survey::FieldRole;

/// How a comment starts if it says what a description leaves out, or has only guessed.
pub const DOUBTS: [&str; 2] = ["# not understood:", "# guessed:"];
/// How a guess about a word's letters starts. Such a guess does not affect the size of an input.
pub const GUESSED_LETTERS: &str = "the letters of";
/// How much larger a rebuilt case may be than the case that is being shrunk.
const SPARE_ROOM: i128 = 10_000;

/// A parsed description, which is known to have at least one input.
pub struct Description {
    text: String,
    /// Where the description was written, such as `--input`.
    origin: String,
    notation: Notation,
    root: Field,
    /// The role of each slot.
    roles: Vec<FieldRole>,
    cancel: Cancel,
}

/// An input, with the choices that lead to it.
pub struct Recorded {
    pub input: String,
    pub choices: Vec<u64>,
}

/// Where the tests are, in an input that starts with their number.
pub struct TestLayout {
    /// The first line of each test. Lines count from 1.
    pub first_lines: Vec<u64>,
    /// Whether each is a block in `{...}`. Other items, such as points, may be parts of one test.
    pub are_blocks: bool,
}

impl Description {
    /// Parses `text`. Fails if the text has a mistake, or if no small input can be generated from it.
    pub fn new(text: &str, origin: &str, notation: Notation) -> Result<Self> {
        let explain = |mistake| explain_mistake(text, origin, mistake);
        let (root, slot_count) = parse::parse(text, notation).map_err(explain)?;
        let mut slots = Slots::new(slot_count);
        survey::ensure_possible(&root, &mut slots).map_err(explain)?;
        let roles = survey::roles(&root, &slots.values);
        let description = Self {
            text: text.into(),
            origin: origin.into(),
            notation,
            root,
            roles,
            cancel: Cancel::default(),
        };
        description.generate(InputShape::in_turn(1), 1)?;
        Ok(description)
    }

    /// Lets `cancel` stop the generator, which takes a while on a large input.
    pub fn cancelled_by(self, cancel: &Cancel) -> Self {
        Self {
            cancel: cancel.clone(),
            ..self
        }
    }

    /// Generates an input. The same shape and seed always give the same input.
    pub fn generate(&self, shape: InputShape, seed: u64) -> Result<String> {
        let draws = Draws::new(seed, None, false);
        Ok(self.make(shape, draws, MOST_NUMBERS * NUMBER_ROOM)?.input)
    }

    /// Returns the choices that [`Self::generate`] makes for this shape and seed.
    pub fn choices(&self, shape: InputShape, seed: u64) -> Result<Vec<u64>> {
        let draws = Draws::new(seed, None, true);
        Ok(self.make(shape, draws, MOST_NUMBERS * NUMBER_ROOM)?.choices)
    }

    /// Makes an input from edited `choices`. Returns `None` if they lead to no legal input, or to
    /// one far over `most_bytes`.
    pub fn rebuild(
        &self,
        shape: InputShape,
        seed: u64,
        choices: &[u64],
        most_bytes: u64,
    ) -> Option<Recorded> {
        let room = i128::from(most_bytes) * NUMBER_ROOM + SPARE_ROOM;
        let draws = Draws::new(seed, Some(choices.to_vec()), true);
        self.make(shape, draws, room).ok()
    }

    /// Checks `input`, and fails if it has a value that the description forbids. Otherwise returns
    /// the first line, if any, that ends sooner or later than described.
    pub fn check(&self, input: &str) -> Result<Option<u64>> {
        check::check(&self.root, self.roles.len(), self.notation, input)
            .map_err(|violation| self.explain_violation(violation))
    }

    /// Finds the tests in `input`. They are the items of the last array, if its length is the
    /// input's first number.
    pub fn tests_in(&self, input: &str) -> Option<TestLayout> {
        let mut fields = self.root.children().iter().filter(|field| !field.is_hidden);
        let count = fields.next()?;
        let tests = fields.next_back()?;
        let FieldKind::Array(array) = &tests.kind else {
            return None;
        };
        let is_counted = matches!(tests.range.least, Expression::Name(slot) if slot == count.slot);
        if !is_counted || !tests.range.is_exact || array.layout != model::ArrayLayout::ItemPerLine {
            return None;
        }
        Some(TestLayout {
            first_lines: check::lines_of_items(&self.root, self.roles.len(), tests, input)?,
            are_blocks: matches!(
                array.item.kind,
                FieldKind::Group {
                    is_multiline: true,
                    ..
                }
            ),
        })
    }

    /// Makes an error that quotes the line of the description which the input breaks.
    fn explain_violation(&self, violation: Violation) -> Error {
        let message = printable(violation.message);
        let mut text = format!("on line {}, {message}", violation.line);
        if let Some(number) = violation.rule_line {
            let rule = self.text.lines().nth(number - 1).unwrap_or_default();
            let rule = printable(rule.trim());
            text += &format!("\nline {number} of {} says: {rule}", self.origin);
        }
        anyhow!(text)
    }

    /// Returns a warning to show with a failed case, if the description may have made it illegal.
    pub fn warning(&self) -> Option<String> {
        let doubts = self.doubts();
        if doubts.is_empty() {
            return None;
        }
        let doubts = doubts.join("\n    ");
        Some(format!(
            "this case may break a constraint that the description lacks:\n    {doubts}"
        ))
    }

    /// Returns the comments that say why a generated case may be illegal.
    fn doubts(&self) -> Vec<&str> {
        let lines = self.text.lines().map(str::trim);
        lines
            .filter(|line| DOUBTS.iter().any(|start| line.starts_with(start)))
            .collect()
    }

    /// Returns the comments that say that a length or a range was taken from the examples.
    pub fn guessed_bounds(&self) -> Vec<&str> {
        let mut doubts = self.doubts();
        doubts.retain(|line| line.starts_with(DOUBTS[1]) && !line.contains(GUESSED_LETTERS));
        doubts
    }

    /// Runs the generator. `room` limits the size of the input.
    fn make(&self, shape: InputShape, draws: Draws, room: i128) -> Result<Recorded> {
        let mut generator =
            InputGenerator::new(&self.roles, self.notation, shape, draws, &self.cancel);
        let value = generator.input(&self.root, room);
        self.cancel.check()?;
        let value = value.map_err(|mistake| explain_mistake(&self.text, &self.origin, mistake))?;
        Ok(Recorded {
            input: value.into_text(self.notation),
            choices: generator.draws.made.unwrap_or_default(),
        })
    }
}

/// Makes an error that shows the line with the mistake, and a `^` below its place.
fn explain_mistake(text: &str, origin: &str, mistake: Mistake) -> Error {
    const SHOWN_BEFORE: usize = 70;
    let Position { line, column } = mistake.position;
    let source = text.lines().nth(line - 1).unwrap_or_default();
    let letters: Vec<_> = source.replace('\t', " ").chars().collect();
    let place = letters.len().min(column - 1);
    let first_shown = place.saturating_sub(SHOWN_BEFORE);
    let before = printable(String::from_iter(&letters[first_shown..place]));
    let after = printable(String::from_iter(&letters[place..]));
    let indent = " ".repeat(before.chars().count());
    anyhow!(
        "line {line}, column {column} of {origin}: {}\n    {before}{after:.40}\n    {indent}^",
        printable(mistake.message)
    )
}
