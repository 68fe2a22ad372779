//! Arrays and words.

use super::cursor::Cursor;
use super::tokens::{InputToken, left_to_right};
use super::{Checked, Checker};
use crate::description::expression::Interval;
use crate::description::model::{Arrangement, Array, ArrayLayout, Direction, Field};
use crate::description::value::{InputValue, Notation};
use std::collections::HashSet;
use std::hash::Hash;

const MOST_UNSEEN_ITEMS: usize = 1000;

impl Checker<'_> {
    pub(super) fn word(
        &mut self,
        field: &Field,
        alphabet: &[char],
        order: Arrangement,
    ) -> Checked<InputValue> {
        let (label, bounds) = (&field.label, field.bounds(&self.slots));
        // In the plain form, an empty word shows only by what is missing.
        let is_empty = bounds.is_some_and(|interval| {
            interval.least == 0
                && (interval.most == 0 && self.form == Notation::Plain
                    || self.cursor.is_at_line_end())
        });
        self.cursor.begin_line();
        let mut text = "";
        if !is_empty {
            let found = self.take(field, label)?;
            let no_text = || self.breach(field, format!("{label} is {found}, which is no string"));
            text = self.text_of(found, true).ok_or_else(no_text)?;
        }
        let letters: Vec<_> = text.chars().collect();
        if let Some(stranger) = letters.iter().find(|letter| !alphabet.contains(letter)) {
            let alphabet = String::from_iter(alphabet);
            return Err(self.breach(
                field,
                format!("{label} has {stranger:?}, which is none of {alphabet:?}"),
            ));
        }
        self.hold_measure(field, letters.len() as i128)?;
        self.hold_order(field, &letters, order, |letter| format!("{letter:?}"))?;
        Ok(InputValue::Text(text.into()))
    }

    pub(super) fn array(&mut self, field: &Field, array: &Array) -> Checked<InputValue> {
        if array.layout != ArrayLayout::BinaryTree {
            return self.array_in_order(field, array);
        }
        let written = self.within_list(field, |this| Ok(this.cursor.take_flat_items()))?;
        let no_tree = || self.breach(field, format!("{} has a node below a null", field.label));
        let line = self.cursor.line();
        let nodes = [
            vec![(InputToken::Open, line)],
            left_to_right(written).ok_or_else(no_tree)?,
            vec![(InputToken::Close, line)],
        ]
        .concat();
        let (slots, hidden) = (
            std::mem::take(&mut self.slots),
            std::mem::take(&mut self.hidden),
        );
        let mut inner = Checker {
            form: self.form,
            cursor: Cursor::new(&nodes, self.form),
            slots,
            hidden,
        };
        let checked = inner.array_in_order(field, array);
        (self.slots, self.hidden) = (inner.slots, inner.hidden);
        // Two trees with the same values may still differ.
        checked.map(|_| {
            InputValue::Row(
                written
                    .iter()
                    .map(|(text, _)| InputValue::Text(text.to_string()))
                    .collect(),
            )
        })
    }

    fn array_in_order(&mut self, field: &Field, array: &Array) -> Checked<InputValue> {
        let mut sums = vec![0_i128; array.totals.len()];
        let items = self.items(field, array.layout == ArrayLayout::ItemALine, |this, _| {
            let item = this.field(&array.item)?;
            for (sum, total) in sums.iter_mut().zip(&array.totals) {
                *sum = sum.saturating_add(
                    total
                        .term
                        .evaluate(&this.slots)
                        .map_or(0, |interval| interval.least),
                );
            }
            Ok(item)
        })?;
        for (sum, total) in sums.into_iter().zip(&array.totals) {
            if total
                .limit
                .evaluate(&self.slots)
                .is_none_or(|limit| sum > limit.most)
            {
                return Err(self.breach(
                    field,
                    format!("the sum is {sum}, against the rule {}", total.text),
                ));
            }
        }
        self.hold_order(field, &items, array.order, |item| {
            format!("{:.40}", item.shown())
        })?;
        Ok(InputValue::Row(items))
    }

    /// Reads as many items as the field has, and holds it to that length. `read` gets their indices.
    pub(super) fn items<T>(
        &mut self,
        field: &Field,
        is_tall: bool,
        mut read: impl FnMut(&mut Self, usize) -> Checked<T>,
    ) -> Checked<Vec<T>> {
        let bounds = field.bounds(&self.slots);
        self.slots[field.slot] = bounds.unwrap_or(Interval::ANY);
        if is_tall {
            self.cursor.end_line()
        } else {
            self.cursor.begin_line()
        }
        let items = self.within_list(field, |this| {
            let mut items = Vec::new();
            // Where the description leaves the length open, the line or the input must end it.
            while match (this.form, bounds.and_then(Interval::exactly)) {
                (Notation::LeetCode, _) => !this.cursor.is_at_list_end(),
                (_, Some(length)) => (items.len() as i128) < length,
                _ if is_tall => !this.cursor.is_at_end(),
                _ => !this.cursor.is_at_line_end(),
            } {
                let before = this.cursor.next;
                items.push(read(this, items.len())?);
                if is_tall {
                    this.cursor.end_line();
                }
                // Empty items could go on for ever, where one blank line after another is missing.
                if this.cursor.next == before && items.len() > MOST_UNSEEN_ITEMS {
                    break;
                }
            }
            Ok(items)
        })?;
        self.hold_measure(field, items.len() as i128)
            .map(|()| items)
    }

    /// In LeetCode's form, what `read` takes stands between brackets.
    pub(super) fn within_list<T>(
        &mut self,
        field: &Field,
        read: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        if self.form == Notation::Plain {
            return read(self);
        }
        let expect = |this: &mut Self, expected: InputToken| match this.take(field, &field.label)? {
            found if *found == expected => Ok(()),
            found => Err(this.breach(
                field,
                format!("expected {expected} for {}, found {found}", field.label),
            )),
        };
        expect(self, InputToken::Open)?;
        let items = read(self)?;
        expect(self, InputToken::Close).map(|()| items)
    }

    fn hold_order<T: Ord + Hash>(
        &self,
        field: &Field,
        items: &[T],
        order: Arrangement,
        show: impl Fn(&T) -> String,
    ) -> Checked<()> {
        let (label, mut seen) = (&field.label, HashSet::new());
        let is_misplaced = |pair: &&[T]| match order.direction {
            Some(Direction::Up) => pair[0] > pair[1],
            Some(Direction::Down) => pair[0] < pair[1],
            None => false,
        };
        let message = if let Some([first, second]) = items.windows(2).find(is_misplaced) {
            format!(
                "{label} must be sorted, but has {} before {}",
                show(first),
                show(second)
            )
        } else if let Some(twin) = items
            .iter()
            .find(|&item| order.is_distinct && !seen.insert(item))
        {
            format!("{label} must be distinct, but has {} twice", show(twin))
        } else {
            return Ok(());
        };
        Err(self.breach(field, message))
    }
}
