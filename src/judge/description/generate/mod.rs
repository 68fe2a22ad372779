//! Makes an input, field by field. `arrays` and `graphs` fill in those kinds.

mod arrays;
mod dense;
mod draws;
mod graphs;
mod shapes;

pub use draws::Draws;
pub use shapes::InputShape;

use super::expression::Interval;
use super::foresight::{End, Outlook, Slots};
use super::model::{Field, FieldKind, Mistake};
use super::survey::Purpose;
use super::value::{InputValue, Notation};
use crate::process::Cancel;
use shapes::{Sizes, Trees, ValueChoice};

/// Room is counted in letters, and a number takes this many.
pub const NUMBER_ROOM: i128 = 5;
pub const MOST_NUMBERS: i128 = 10_000_000;
/// How often a case is begun again after a dead end.
const MOST_ATTEMPTS: u32 = 200;
/// What those attempts may use together, so that a hopeless description is refused soon.
const MOST_WASTED_ROOM: i128 = 2 * MOST_NUMBERS * NUMBER_ROOM;

/// Why an attempt ended early, and in which field.
enum Halt<'a> {
    DeadEnd(&'a Field),
    TooLarge(&'a Field),
}

type Made<'a, T> = Result<T, Halt<'a>>;

pub struct InputWriter<'a> {
    roles: &'a [Purpose],
    cancel: &'a Cancel,
    slots: Slots,
    pub draws: Draws,
    shape: InputShape,
    trees: Trees,
    /// How far a small case's sizes go beyond their least.
    reach: i128,
    /// How many attempts have failed.
    failures: u32,
    room: i128,
    is_in_array: bool,
    /// Nothing within an item that will be compared with others, and so is not written yet.
    form: Option<Notation>,
}

impl<'a> InputWriter<'a> {
    pub fn new(
        roles: &'a [Purpose],
        form: Notation,
        shape: InputShape,
        mut draws: Draws,
        cancel: &'a Cancel,
    ) -> Self {
        let any_trees = [Trees::Any, Trees::Any, Trees::Path, Trees::Star][draws.random.usize(..4)];
        let reach = match shape.sizes {
            Sizes::Within(most) => draws.random.u32(most / 3..=most).into(),
            _ => 0,
        };
        let (slots, trees) = (Slots::new(roles.len()), shape.trees.unwrap_or(any_trees));
        Self {
            roles,
            cancel,
            slots,
            draws,
            shape,
            trees,
            reach,
            failures: 0,
            room: 0,
            is_in_array: false,
            form: Some(form),
        }
    }

    pub fn input(&mut self, root: &'a Field, room: i128) -> Result<InputValue, Mistake> {
        let (shape, mut wasted_room) = (self.shape, 0);
        loop {
            self.room = room;
            self.draws.take_back(0);
            let field = match self.field(root, &[]) {
                Ok(value) => return Ok(value),
                Err(Halt::TooLarge(field)) => return Err(field.mistake(too_large(field, shape))),
                Err(Halt::DeadEnd(field)) => field,
            };
            (self.failures, wasted_room) = (self.failures + 1, wasted_room + room - self.room);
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

    /// `later` are the fields after it that can see its name.
    fn field(&mut self, field: &'a Field, later: &'a [Field]) -> Made<'a, InputValue> {
        if let FieldKind::Choice(options) = &field.kind {
            return self.choice(field, options, later);
        }
        let measure = self
            .measure(Outlook { field, later })
            .ok_or(Halt::DeadEnd(field))?;
        self.slots.values[field.slot] = Interval::point(measure);
        if field.has_length() && measure > self.room {
            return Err(Halt::TooLarge(field));
        }
        let length = measure as usize;
        match &field.kind {
            &FieldKind::Number { decimals } => {
                self.spend(field, NUMBER_ROOM).map(|()| InputValue::Number {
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
                is_tall: false,
            } => self.row(fields).map(InputValue::Row),
            FieldKind::Group {
                fields,
                is_tall: true,
            } => self.lines(fields),
            FieldKind::Array(array) => self.repeating(|this| this.array(field, array, length)),
            FieldKind::Graph(graph) => self.repeating(|this| this.graph(field, graph, length)),
            FieldKind::Parents { first } => self.parents(field, first, length),
            FieldKind::Choice(_) => unreachable!("a choice has no measure of its own"),
        }
    }

    fn row(&mut self, fields: &'a [Field]) -> Made<'a, Vec<InputValue>> {
        (0..fields.len())
            .map(|index| self.field(&fields[index], &fields[index + 1..]))
            .collect()
    }

    fn lines(&mut self, fields: &'a [Field]) -> Made<'a, InputValue> {
        let mut lines: Vec<Vec<InputValue>> = Vec::new();
        for (field, value) in fields
            .iter()
            .zip(self.row(fields)?)
            .filter(|(field, _)| !field.is_hidden)
        {
            match lines.last_mut().filter(|_| !field.starts_line) {
                Some(line) => line.push(value),
                None => lines.push(vec![value]),
            }
        }
        Ok(InputValue::Lines(
            lines.into_iter().map(InputValue::Row).collect(),
        ))
    }

    fn choice(
        &mut self,
        field: &'a Field,
        options: &'a [Field],
        later: &'a [Field],
    ) -> Made<'a, InputValue> {
        let seeing = if self.roles[field.slot].is_named {
            later
        } else {
            &[]
        };
        let mut is_possible = |option: &&Field| {
            self.slots.is_possible(option)
                && seeing.iter().all(|field| self.slots.is_possible(field))
        };
        let possible: Vec<_> = options.iter().filter(&mut is_possible).collect();
        if possible.is_empty() {
            return Err(Halt::DeadEnd(field));
        }
        // All kinds of query should come up, whatever their values are.
        let values = match self.values() {
            values @ (ValueChoice::Highest | ValueChoice::Lowest)
                if possible[0].children().is_empty() =>
            {
                values
            }
            _ => ValueChoice::Any,
        };
        let index = self.draws.index(possible.len(), values);
        self.field(possible[index], later)
    }

    /// One that keeps to the field's range and conditions, and may leave the later fields possible.
    fn measure(&mut self, mut outlook: Outlook) -> Option<i128> {
        let (field, role) = (outlook.field, self.roles[outlook.field.slot]);
        let mut range = field.bounds(&self.slots.values)?;
        if field.range.is_exact {
            self.slots.values[field.slot] = range;
            return field
                .conditions
                .iter()
                .all(|condition| condition.may_hold(&self.slots.values))
                .then_some(range.least);
        }
        if !role.is_named {
            outlook.later = &[];
        }
        let is_free =
            outlook.later.is_empty() && field.conditions.is_empty() && field.children().is_empty();
        if !is_free {
            range.least = self.slots.nearest(outlook, range, End::Low)?;
            range.most = self.slots.nearest(outlook, range, End::High)?;
        }
        let drawn = match role.is_size {
            true => {
                let wanted = self.wanted_size(range, role);
                self.draws.choose(range, wanted)
            }
            false if role.is_start && self.shape.has_wide_ranges => {
                self.draws.number(range, ValueChoice::Lowest)
            }
            false => self.draws.number(range, self.values()),
        };
        // A condition such as `x != 0` leaves holes in the range.
        match is_free {
            true => Some(drawn),
            false => self.slots.nearest(
                outlook,
                Interval {
                    least: drawn,
                    ..range
                },
                End::Low,
            ),
        }
    }

    /// After a dead end, a small case may be a little larger, and a large one a little smaller.
    fn wanted_size(&mut self, range: Interval, role: Purpose) -> i128 {
        let is_shared = role.is_rival && !self.is_in_array;
        let most = match self.shape.sizes {
            Sizes::Within(_) => {
                let most = range.nearest(range.least + self.reach + i128::from(self.failures / 4));
                return self.draws.any(Interval { most, ..range });
            }
            Sizes::Narrow if is_shared => range.nearest(1),
            Sizes::Even if is_shared => range.nearest(range.most.max(0).isqrt()),
            _ => range.most,
        };
        let least =
            (0..self.failures).fold(most - range.least, |span, _| span * 3 / 4) + range.least;
        match self.failures {
            0 => most,
            _ => self.draws.any(Interval {
                least,
                most: range.nearest(least + 7),
            }),
        }
    }

    fn values(&self) -> ValueChoice {
        if self.is_in_array {
            self.shape.values
        } else {
            self.shape.lone_values
        }
    }

    fn repeating(
        &mut self,
        make: impl FnOnce(&mut Self) -> Made<'a, InputValue>,
    ) -> Made<'a, InputValue> {
        let outside = (
            std::mem::replace(&mut self.is_in_array, true),
            self.form,
            self.shape,
        );
        let made = make(self);
        (self.is_in_array, self.form, self.shape) = outside;
        made
    }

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
    let (which, advice) = match shape.is_large() {
        true => (
            "the largest input",
            "; does the statement bound a sum or a product?",
        ),
        false => ("even a small input", ""),
    };
    format!(
        "{which} is too large: at {} it passes the limit of {MOST_NUMBERS} numbers, or {NUMBER_ROOM} times as many letters{advice}",
        field.label
    )
}
