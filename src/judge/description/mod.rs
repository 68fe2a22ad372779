//! Input descriptions: a statement's constraints in a few lines, such as
//!
//! ```text
//! n: 1..=2e5
//! a: [0..=1e9; n]
//! ```
//!
//! `parse` makes a tree of fields from the text, and `survey` refuses what cannot be met. `generate`
//! walks that tree to make an input, and asks `foresight` which values leave the rest possible.
//! `check` walks it to read an input. Those two share no logic, so each is a test of the other.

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
use check::Breach;
use foresight::Slots;
use generate::{Draws, InputWriter, MOST_NUMBERS, NUMBER_ROOM};
use model::{Field, Mistake, Position};
use survey::Purpose;

/// Comments that start so hold what a description leaves out, or has only guessed.
pub const DOUBTS: [&str; 2] = ["# not understood:", "# guessed:"];
/// How a guess starts that leaves the size of an input alone.
pub const GUESSED_LETTERS: &str = "the letters of";
/// What a rebuilt case may take beyond the size of the one that is being shrunk.
const SPARE_ROOM: i128 = 10_000;

pub struct Description {
    text: String,
    /// Where it was written, such as `--input`.
    origin: String,
    form: Notation,
    root: Field,
    roles: Vec<Purpose>,
    cancel: Cancel,
}

/// An input, with the choices that lead to it.
pub struct Recorded {
    pub input: String,
    pub choices: Vec<u64>,
}

impl Description {
    /// Refuses one that gives no small input.
    pub fn new(text: &str, origin: &str, form: Notation) -> Result<Self> {
        let explain = |mistake| explained(text, origin, mistake);
        let (root, slot_count) = parse::parse(text, form).map_err(explain)?;
        let mut slots = Slots::new(slot_count);
        survey::ensure_possible(&root, &mut slots).map_err(explain)?;
        let roles = survey::roles(&root, &slots.values);
        let description = Self {
            text: text.into(),
            origin: origin.into(),
            form,
            root,
            roles,
            cancel: Cancel::default(),
        };
        description.generate(InputShape::in_turn(1), 1)?;
        Ok(description)
    }

    /// A large input takes a while to generate, and `cancel` stops that.
    pub fn cancelled_by(self, cancel: &Cancel) -> Self {
        Self {
            cancel: cancel.clone(),
            ..self
        }
    }

    pub fn generate(&self, shape: InputShape, seed: u64) -> Result<String> {
        let draws = Draws::new(seed, None, false);
        Ok(self.make(shape, draws, MOST_NUMBERS * NUMBER_ROOM)?.input)
    }

    pub fn choices(&self, shape: InputShape, seed: u64) -> Result<Vec<u64>> {
        Ok(self
            .make(
                shape,
                Draws::new(seed, None, true),
                MOST_NUMBERS * NUMBER_ROOM,
            )?
            .choices)
    }

    /// Nothing if the `choices` lead to no legal input, or to one far over `most_bytes`.
    pub fn rebuild(
        &self,
        shape: InputShape,
        seed: u64,
        choices: &[u64],
        most_bytes: u64,
    ) -> Option<Recorded> {
        let room = i128::from(most_bytes) * NUMBER_ROOM + SPARE_ROOM;
        self.make(shape, Draws::new(seed, Some(choices.to_vec()), true), room)
            .ok()
    }

    /// Refuses an input with a value that it forbids. Returns the first line, if any, that breaks
    /// elsewhere than described.
    pub fn check(&self, input: &str) -> Result<Option<u64>> {
        check::check(&self.root, self.roles.len(), self.form, input).map_err(|breach| {
            let Breach {
                line,
                message,
                rule_line,
            } = breach;
            let rule = rule_line.map(|number| {
                let text = self.text.lines().nth(number - 1).unwrap_or_default().trim();
                format!(
                    "\nline {number} of {} says: {}",
                    self.origin,
                    printable(text)
                )
            });
            anyhow!(
                "on line {line}, {}{}",
                printable(message),
                rule.unwrap_or_default()
            )
        })
    }

    /// A warning for a case that has failed, if the description may have made it illegal.
    pub fn warning(&self) -> Option<String> {
        let doubts: String = self
            .doubts()
            .iter()
            .map(|doubt| format!("\n    {doubt}"))
            .collect();
        (!doubts.is_empty()).then(|| {
            format!("this case may break a constraint that the description lacks:{doubts}")
        })
    }

    /// The comments that say why a case may be illegal after all.
    fn doubts(&self) -> Vec<&str> {
        let lines = self.text.lines().map(str::trim);
        lines
            .filter(|line| DOUBTS.iter().any(|start| line.starts_with(start)))
            .collect()
    }

    /// The comments that say that a length or a range was taken from the examples.
    pub fn guessed_bounds(&self) -> Vec<&str> {
        let mut doubts = self.doubts();
        doubts.retain(|line| line.starts_with(DOUBTS[1]) && !line.contains(GUESSED_LETTERS));
        doubts
    }

    fn make(&self, shape: InputShape, draws: Draws, room: i128) -> Result<Recorded> {
        let mut generator = InputWriter::new(&self.roles, self.form, shape, draws, &self.cancel);
        let value = generator.input(&self.root, room);
        self.cancel.check()?;
        let value = value.map_err(|mistake| explained(&self.text, &self.origin, mistake))?;
        Ok(Recorded {
            input: value.into_text(self.form),
            choices: generator.draws.made.unwrap_or_default(),
        })
    }
}

/// With the line that has the mistake, and a mark below its place.
fn explained(text: &str, origin: &str, Mistake { position, message }: Mistake) -> Error {
    const SHOWN_BEFORE: usize = 70;
    let Position { line, column } = position;
    let letters: Vec<_> = text
        .lines()
        .nth(line - 1)
        .unwrap_or_default()
        .replace('\t', " ")
        .chars()
        .collect();
    let (before, after) = letters.split_at(letters.len().min(column - 1));
    let before = printable(String::from_iter(
        &before[before.len().saturating_sub(SHOWN_BEFORE)..],
    ));
    let (after, indent) = (
        printable(String::from_iter(after)),
        " ".repeat(before.chars().count()),
    );
    anyhow!(
        "line {line}, column {column} of {origin}: {}\n    {before}{after:.40}\n    {indent}^",
        printable(message)
    )
}
