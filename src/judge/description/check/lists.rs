//! Checks arrays and words.

use super::cursor::Cursor;
use super::tokens::{InputToken, left_to_right};
use super::{Checked, InputChecker};
use crate::description::expression::Interval;
use crate::description::model::{Arrangement, Array, ArrayLayout, Direction, Field, FieldKind};
use crate::description::value::{InputValue, Notation};
use std::collections::HashSet;
use std::hash::Hash;

/// After this many items, an array ends at the first item that takes no token.
const MOST_UNSEEN_ITEMS: usize = 1000;

impl InputChecker<'_> {
    pub(super) fn word(
        &mut self,
        field: &Field,
        alphabet: &[char],
        order: Arrangement,
    ) -> Checked<InputValue> {
        let label = &field.label;
        let is_empty = self.is_at_empty_word(field);
        self.cursor.begin_line();
        let mut text = "";
        if !is_empty {
            let found = self.take(field, label)?;
            let Some(found_text) = self.text_of(found, true) else {
                let message = format!("{label} is {found}, which is not a string");
                return Err(self.violation(field, message));
            };
            text = found_text;
        }
        let letters: Vec<_> = text.chars().collect();
        if let Some(letter) = letters.iter().find(|letter| !alphabet.contains(letter)) {
            let alphabet = String::from_iter(alphabet);
            let message = format!("{label} has {letter:?}, which is not in {alphabet:?}");
            return Err(self.violation(field, message));
        }
        self.check_measure(field, letters.len() as i128)?;
        self.check_order(field, &letters, order, |letter| format!("{letter:?}"))?;
        Ok(InputValue::Text(text.into()))
    }

    /// Whether the next word is empty. In the plain notation, an empty word has no token.
    fn is_at_empty_word(&self, field: &Field) -> bool {
        let Some(lengths) = field.bounds(&self.slots) else {
            return false;
        };
        let must_be_empty = lengths.most == 0 && self.notation == Notation::Plain;
        lengths.least == 0 && (must_be_empty || self.cursor.is_at_line_end())
    }

    pub(super) fn array(&mut self, field: &Field, array: &Array) -> Checked<InputValue> {
        if array.layout == ArrayLayout::BinaryTree {
            self.binary_tree(field, array)
        } else {
            self.array_in_order(field, array)
        }
    }

    /// Reads a tree in level order, and checks its nodes from left to right as an array.
    fn binary_tree(&mut self, field: &Field, array: &Array) -> Checked<InputValue> {
        let written = self.within_list(field, |checker| Ok(checker.cursor.take_flat_items()))?;
        let Some(mut nodes) = left_to_right(written) else {
            let message = format!("{} has a node below a null", field.label);
            return Err(self.violation(field, message));
        };
        let line = self.cursor.line();
        nodes.insert(0, (InputToken::Open, line));
        nodes.push((InputToken::Close, line));

        let mut inner = InputChecker {
            notation: self.notation,
            cursor: Cursor::new(&nodes, self.notation),
            slots: std::mem::take(&mut self.slots),
            hidden: std::mem::take(&mut self.hidden),
            tests_slot: None,
            test_lines: Vec::new(),
        };
        let checked = inner.array_in_order(field, array);
        self.slots = inner.slots;
        self.hidden = inner.hidden;
        checked?;

        // Return the tree as it was written, because two trees with the same values may differ.
        let texts = written
            .iter()
            .map(|(token, _)| InputValue::Text(token.to_string()));
        Ok(InputValue::Row(texts.collect()))
    }

    /// Reads the items as they come, and checks their sums and their order.
    fn array_in_order(&mut self, field: &Field, array: &Array) -> Checked<InputValue> {
        let mut sums = vec![0_i128; array.totals.len()];
        let is_multiline = array.layout == ArrayLayout::ItemPerLine;
        let items = self.items(field, is_multiline, |checker, position| {
            if let Some(index) = &array.index {
                checker.slots[index.slot] = index.at(position, &checker.slots);
            }
            if checker.tests_slot == Some(field.slot) {
                checker.test_lines.truncate(position);
                checker.test_lines.push(checker.cursor.next_line());
            }
            let item = match &array.item.kind {
                FieldKind::Choice(options) => checker.choice(&array.item, options, is_multiline)?,
                _ => checker.field(&array.item)?,
            };
            for (sum, total) in sums.iter_mut().zip(&array.totals) {
                if let Some(term) = total.term.evaluate(&checker.slots) {
                    *sum = sum.saturating_add(term.least);
                }
            }
            Ok(item)
        })?;
        let numbers = items.iter().filter_map(|item| match item {
            InputValue::Number { units, .. } => Some(*units),
            _ => None,
        });
        self.slots[array.sum] = Interval::point(numbers.fold(0, i128::saturating_add));
        for (sum, total) in sums.into_iter().zip(&array.totals) {
            let limit = total.limit.evaluate(&self.slots);
            if limit.is_none_or(|limit| sum > limit.most) {
                let message = format!("the sum is {sum}, which breaks the rule {}", total.text);
                return Err(self.violation(field, message));
            }
        }
        self.check_order(field, &items, array.order, |item| {
            format!("{:.40}", item.shown())
        })?;
        Ok(InputValue::Row(items))
    }

    /// Reads the field's items with `read`, which gets the index of each. Then checks their number.
    pub(super) fn items<T>(
        &mut self,
        field: &Field,
        is_multiline: bool,
        mut read: impl FnMut(&mut Self, usize) -> Checked<T>,
    ) -> Checked<Vec<T>> {
        let bounds = field.bounds(&self.slots);
        self.slots[field.slot] = bounds.unwrap_or(Interval::ANY);
        let length = bounds.and_then(Interval::exactly);
        if is_multiline {
            self.cursor.end_line();
        } else {
            self.cursor.begin_line();
        }
        let items = self.within_list(field, |checker| {
            let mut items = Vec::new();
            while checker.has_more_items(items.len(), length, is_multiline) {
                let before = checker.cursor.next;
                items.push(read(checker, items.len())?);
                if is_multiline {
                    checker.cursor.end_line();
                }
                // An empty item takes no token, so a huge count of them would take for ever.
                if checker.cursor.next == before && items.len() > MOST_UNSEEN_ITEMS {
                    break;
                }
            }
            Ok(items)
        })?;
        self.check_measure(field, items.len() as i128)?;
        Ok(items)
    }

    /// Whether another item follows the first `count`. If the `length` is not known, the end of the
    /// line or of the input ends the items.
    fn has_more_items(&self, count: usize, length: Option<i128>, is_multiline: bool) -> bool {
        if self.notation == Notation::LeetCode {
            !self.cursor.is_at_list_end()
        } else if let Some(length) = length {
            (count as i128) < length
        } else if is_multiline {
            !self.cursor.is_at_end()
        } else {
            !self.cursor.is_at_line_end()
        }
    }

    /// Calls `read`. In LeetCode's notation, also takes the brackets around what it reads.
    pub(super) fn within_list<T>(
        &mut self,
        field: &Field,
        read: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        if self.notation == Notation::Plain {
            return read(self);
        }
        self.expect(field, InputToken::Open)?;
        let items = read(self)?;
        self.expect(field, InputToken::Close)?;
        Ok(items)
    }

    fn expect(&mut self, field: &Field, expected: InputToken) -> Checked<()> {
        let found = self.take(field, &field.label)?;
        if *found == expected {
            return Ok(());
        }
        let message = format!("expected {expected} for {}, found {found}", field.label);
        Err(self.violation(field, message))
    }

    /// Checks that the `items` are sorted and distinct, as far as `order` asks for that.
    fn check_order<T: Ord + Hash>(
        &self,
        field: &Field,
        items: &[T],
        order: Arrangement,
        show: impl Fn(&T) -> String,
    ) -> Checked<()> {
        let label = &field.label;
        for pair in items.windows(2) {
            let is_misplaced = match order.direction {
                Some(Direction::Up) => pair[0] > pair[1],
                Some(Direction::Down) => pair[0] < pair[1],
                None => false,
            };
            if is_misplaced {
                let first = show(&pair[0]);
                let second = show(&pair[1]);
                let message = format!("{label} must be sorted, but has {first} before {second}");
                return Err(self.violation(field, message));
            }
        }
        if order.is_distinct {
            let mut seen = HashSet::new();
            for item in items {
                if !seen.insert(item) {
                    let message = format!("{label} must be distinct, but has {} twice", show(item));
                    return Err(self.violation(field, message));
                }
            }
        }
        Ok(())
    }
}
