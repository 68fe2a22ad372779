//! Generates an input, field by field.
//!
//! An [`InputGenerator`] first chooses a field's measure (`measures`), and then fills in its contents
//! (`arrays`, `dense` and `graphs`). The [`InputShape`] says which values to prefer. Every choice goes
//! through [`Draws`], which can record it, or replay an edited record.
//!
//! ```text
//! n: 1..=5            the shape `all-max` takes the largest size:   5
//! a: [0..=9; n]       the length is n, and each item the highest:   9 9 9 9 9
//! ```
//!
//! An attempt may meet a *dead end*: a field that the earlier values leave no value for. Then the
//! generator starts again. The size of an input is limited by its *room*, which each value uses up.

mod arrays;
mod dense;
mod draws;
mod graphs;
mod measures;
mod shapes;

pub use draws::Draws;
pub use shapes::InputShape;

use super::expression::Interval;
use super::foresight::{Lookahead, Slots};
use super::model::{Field, FieldKind, Mistake};
use super::survey::{FieldRole, dependencies};
use super::value::{InputValue, Notation};
use crate::process::Cancel;
use shapes::{Sizes, Trees, ValueChoice};

/// Room is counted in letters, and a number takes this many.
pub const NUMBER_ROOM: i128 = 5;
pub const MOST_NUMBERS: i128 = 10_000_000;
/// How often the generator starts again after a dead end.
const MOST_ATTEMPTS: u32 = 200;
/// The room that failed attempts may use together, so that a hopeless description is refused soon.
const MOST_WASTED_ROOM: i128 = 2 * MOST_NUMBERS * NUMBER_ROOM;

/// Why an attempt ended early, and in which field.
enum Halt<'a> {
    DeadEnd(&'a Field),
    TooLarge(&'a Field),
}

type Made<'a, T> = Result<T, Halt<'a>>;

pub struct InputGenerator<'a> {
    roles: &'a [FieldRole],
    cancel: &'a Cancel,
    slots: Slots,
    pub draws: Draws,
    shape: InputShape,
    trees: Trees,
    /// How far a small case's sizes may go above their lower bounds.
    reach: i128,
    /// How many attempts have failed.
    failures: u32,
    /// The room that is left.
    room: i128,
    is_in_array: bool,
    /// `None` within an item that will be compared with others, and so cannot be written yet.
    notation: Option<Notation>,
}

impl<'a> InputGenerator<'a> {
    pub fn new(
        roles: &'a [FieldRole],
        notation: Notation,
        shape: InputShape,
        mut draws: Draws,
        cancel: &'a Cancel,
    ) -> Self {
        let any_trees = [Trees::Any, Trees::Any, Trees::Path, Trees::Star][draws.random.usize(..4)];
        let reach = match shape.sizes {
            Sizes::Within(most) => draws.random.u32(most / 3..=most).into(),
            _ => 0,
        };
        Self {
            roles,
            cancel,
            slots: Slots::new(roles.len()),
            draws,
            shape,
            trees: shape.trees.unwrap_or(any_trees),
            reach,
            failures: 0,
            room: 0,
            is_in_array: false,
            notation: Some(notation),
        }
    }

    /// Generates a whole input within `room`, and starts again after each dead end.
    pub fn input(&mut self, root: &'a Field, room: i128) -> Result<InputValue, Mistake> {
        let shape = self.shape;
        let mut wasted_room = 0;
        loop {
            self.room = room;
            self.draws.take_back(0);
            let field = match self.field(root, &[]) {
                Ok(value) => return Ok(value),
                Err(Halt::TooLarge(field)) => return Err(field.mistake(too_large(field, shape))),
                Err(Halt::DeadEnd(field)) => field,
            };
            // With only the lowest values, an array may leave nothing for `1..=sum(a)`.
            if self.shape.values != ValueChoice::Any && self.depends_on_a_sum(field) {
                self.shape.values = ValueChoice::Any;
            } else {
                self.failures += 1;
            }
            wasted_room += room - self.room;
            if self.draws.follows_record()
                || self.slots.has_given_up()
                || self.failures == MOST_ATTEMPTS
                || wasted_room > MOST_WASTED_ROOM
            {
                let cause = format!("no value was found for {}", field.label);
                return Err(field.mistake(format!("nothing seems to satisfy this: {cause}")));
            }
        }
    }

    fn depends_on_a_sum(&self, field: &Field) -> bool {
        dependencies(field)
            .iter()
            .any(|&slot| self.roles[slot].is_sum)
    }

    /// Generates `field`. `later` are the fields after it that can use its name.
    fn field(&mut self, field: &'a Field, later: &'a [Field]) -> Made<'a, InputValue> {
        if let FieldKind::Choice(options) = &field.kind {
            return self.choice(field, options, later);
        }
        let measure = self
            .measure(Lookahead { field, later })
            .ok_or(Halt::DeadEnd(field))?;
        self.slots.values[field.slot] = Interval::point(measure);
        if field.has_length() && measure > self.room {
            return Err(Halt::TooLarge(field));
        }
        let length = measure as usize;
        match &field.kind {
            &FieldKind::Number { decimals } => {
                self.spend(field, NUMBER_ROOM)?;
                Ok(InputValue::Number {
                    units: measure,
                    decimals,
                })
            }
            FieldKind::Fixed { text, is_quoted } => {
                self.spend(field, NUMBER_ROOM + text.len() as i128)?;
                Ok(if *is_quoted {
                    InputValue::Text(text.clone())
                } else {
                    InputValue::Keyword(text.clone())
                })
            }
            FieldKind::Word { alphabet, order } => self.word(field, alphabet, *order, length),
            FieldKind::Group {
                fields,
                is_multiline: false,
            } => self.row(fields).map(InputValue::Row),
            FieldKind::Group {
                fields,
                is_multiline: true,
            } => self.lines(fields),
            FieldKind::Array(array) => {
                self.within_array(|generator| generator.array(field, array, length))
            }
            FieldKind::Graph(graph) => {
                self.within_array(|generator| generator.graph(field, graph, length))
            }
            FieldKind::Parents { first } => self.parents(field, first, length),
            FieldKind::Choice(_) => unreachable!("a choice has no measure of its own"),
        }
    }

    fn row(&mut self, fields: &'a [Field]) -> Made<'a, Vec<InputValue>> {
        (0..fields.len())
            .map(|index| self.field(&fields[index], &fields[index + 1..]))
            .collect()
    }

    /// Generates a block of lines. The value of a `let` is left out.
    fn lines(&mut self, fields: &'a [Field]) -> Made<'a, InputValue> {
        let was_in_array = self.is_in_array;
        self.is_in_array &= !self.shape.has_lone_values_in_blocks;
        let values = self.row(fields);
        self.is_in_array = was_in_array;
        let values = values?;
        let mut lines: Vec<Vec<InputValue>> = Vec::new();
        for (field, value) in fields.iter().zip(values) {
            if field.is_hidden {
                continue;
            }
            match lines.last_mut() {
                Some(line) if !field.starts_line => line.push(value),
                _ => lines.push(vec![value]),
            }
        }
        let rows = lines.into_iter().map(InputValue::Row);
        Ok(InputValue::Lines(rows.collect()))
    }

    /// Generates one of the `options` that leave the `later` fields possible.
    fn choice(
        &mut self,
        field: &'a Field,
        options: &'a [Field],
        later: &'a [Field],
    ) -> Made<'a, InputValue> {
        let dependents = if self.roles[field.slot].is_named {
            later
        } else {
            &[]
        };
        let mut possible = Vec::new();
        for option in options {
            if self.slots.is_possible(option)
                && dependents.iter().all(|field| self.slots.is_possible(field))
            {
                possible.push(option);
            }
        }
        if possible.is_empty() {
            return Err(Halt::DeadEnd(field));
        }
        // An extreme shape applies only to simple options, because every kind of query should come up.
        let is_extreme = matches!(self.values(), ValueChoice::Highest | ValueChoice::Lowest);
        let values = if is_extreme && possible[0].children().is_empty() {
            self.values()
        } else {
            ValueChoice::Any
        };
        let index = self.draws.index(possible.len(), values);
        self.field(possible[index], later)
    }

    /// Returns the values that the shape prefers at this place in the input.
    fn values(&self) -> ValueChoice {
        if self.is_in_array {
            self.shape.values
        } else {
            self.shape.lone_values
        }
    }

    /// Calls `make` for an array or a graph, and then restores the settings that it may change.
    fn within_array(
        &mut self,
        make: impl FnOnce(&mut Self) -> Made<'a, InputValue>,
    ) -> Made<'a, InputValue> {
        let was_in_array = self.is_in_array;
        let notation = self.notation;
        let shape = self.shape;
        self.is_in_array = true;
        let made = make(self);
        self.is_in_array = was_in_array;
        self.notation = notation;
        self.shape = shape;
        made
    }

    /// Uses up `room` for `field`, and fails if there is not enough.
    fn spend(&mut self, field: &'a Field, room: i128) -> Made<'a, ()> {
        self.room -= room;
        // Running out of room ends all attempts at once, which a cancelled run needs too.
        if self.room < 0 || self.cancel.is_raised() {
            Err(Halt::TooLarge(field))
        } else {
            Ok(())
        }
    }
}

fn too_large(field: &Field, shape: InputShape) -> String {
    let cause = format!(
        "at {} it exceeds the limit of {MOST_NUMBERS} numbers, or {NUMBER_ROOM} times as many letters",
        field.label
    );
    if shape.is_large() {
        format!(
            "the largest input is too large: {cause}; does the statement bound a sum or a product?"
        )
    } else {
        format!("even a small input is too large: {cause}")
    }
}
