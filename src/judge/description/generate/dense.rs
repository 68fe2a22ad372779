//! Long `distinct` arrays that use up most of the possible rows, such as every cell of a grid.
//!
//! Drawing a row again until it is new would take many more tries. So all the legal rows are listed
//! first, and then dealt like cards.

use super::draws::Deck;
use super::{Halt, InputGenerator, Made, NUMBER_ROOM};
use crate::description::expression::Interval;
use crate::description::model::{Array, Field, FieldKind};
use crate::description::value::InputValue;

/// A shorter array is drawn row by row, which shrinks better.
const SHORTEST: usize = 1000;
/// With more possible rows than this for each item, drawing again is quick enough.
const MOST_ROWS_FOR_EACH_ITEM: i128 = 4;

impl<'a> InputGenerator<'a> {
    /// Returns the fields of the array's rows, if they are all numbers and the array is dense.
    pub(super) fn dense_columns(&mut self, array: &'a Array, length: usize) -> Option<&'a [Field]> {
        let FieldKind::Group {
            fields,
            is_multiline: false,
        } = &array.item.kind
        else {
            return None;
        };
        let has_other_rules =
            !array.totals.is_empty() || array.index.is_some() || !array.item.conditions.is_empty();
        if !array.order.is_distinct || length < SHORTEST || has_other_rules {
            return None;
        }
        let mut possible_rows: i128 = 1;
        for field in fields {
            if field.is_hidden || !matches!(field.kind, FieldKind::Number { .. }) {
                return None;
            }
            let range = field.bounds(&self.slots.values)?;
            self.slots.values[field.slot] = range;
            possible_rows = possible_rows.checked_mul(range.span().checked_add(1)?)?;
        }
        (possible_rows <= MOST_ROWS_FOR_EACH_ITEM * length as i128).then_some(fields)
    }

    /// Passes `length` different rows of these `columns` to `add`.
    pub(super) fn deal_rows(
        &mut self,
        field: &'a Field,
        columns: &'a [Field],
        length: usize,
        mut add: impl FnMut(InputValue),
    ) -> Made<'a, ()> {
        let mut numbers = Vec::new();
        self.list_rows(columns, &mut Vec::new(), &mut numbers);
        let count = numbers.len() / columns.len();
        if count < length {
            return Err(Halt::DeadEnd(field));
        }
        let mut deck = Deck::new(count as i128, count);
        for _ in 0..length {
            self.spend(field, NUMBER_ROOM * columns.len() as i128)?;
            let card = deck
                .draw(&mut self.draws, self.shape.values)
                .expect("the deck has enough cards");
            let start = card as usize * columns.len();
            let mut row = Vec::with_capacity(columns.len());
            for (column, &units) in columns.iter().zip(&numbers[start..]) {
                if let FieldKind::Number { decimals } = column.kind {
                    row.push(InputValue::Number { units, decimals });
                }
            }
            add(InputValue::Row(row));
        }
        Ok(())
    }

    /// Appends to `numbers` each legal row that begins with `start` and goes on with `columns`.
    fn list_rows(&mut self, columns: &[Field], start: &mut Vec<i128>, numbers: &mut Vec<i128>) {
        let [column, later_columns @ ..] = columns else {
            return numbers.extend_from_slice(start);
        };
        let Some(range) = column.bounds(&self.slots.values) else {
            return;
        };
        for number in range.least..=range.most {
            self.slots.values[column.slot] = Interval::point(number);
            if column.broken_condition(&self.slots.values).is_none() {
                start.push(number);
                self.list_rows(later_columns, start, numbers);
                start.pop();
            }
        }
    }
}
