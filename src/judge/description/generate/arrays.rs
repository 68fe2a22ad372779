//! Arrays and words.

use super::draws::{Deck, value_at};
use super::shapes::{Sizes, Trees, ValueChoice};
use super::{Halt, InputWriter, Made, NUMBER_ROOM};
use crate::description::expression::Interval;
use crate::description::model::{
    Arrangement, Array, ArrayLayout, Direction, Field, FieldKind, Total,
};
use crate::description::value::{InputValue, ItemCollector};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};

/// A distinct array may draw again this often for each of its items, and for so many more.
const REDRAWS: usize = 20;

/// What is left of the bound on a sum.
struct SumBudget<'a> {
    total: &'a Total,
    left: i128,
    /// The least that any item adds.
    least: i128,
}

impl<'a> InputWriter<'a> {
    pub(super) fn word(
        &mut self,
        field: &'a Field,
        alphabet: &[char],
        order: Arrangement,
        length: usize,
    ) -> Made<'a, InputValue> {
        self.spend(field, NUMBER_ROOM + length as i128)?;
        let (mut deck, values) = (Deck::new(alphabet.len() as i128, 0), self.shape.values);
        let letter = |_| match order.is_distinct {
            true => Some(alphabet[deck.draw(&mut self.draws, values)? as usize]),
            false => Some(alphabet[self.draws.index(alphabet.len(), values)]),
        };
        let letters: Vec<_> = (0..length)
            .map(letter)
            .collect::<Option<_>>()
            .ok_or(Halt::DeadEnd(field))?;
        let mut word = String::with_capacity(length);
        in_order(
            letters.into_iter(),
            order.direction.or(self.shape.direction),
            |letter| word.push(letter),
        );
        Ok(InputValue::Text(word))
    }

    pub(super) fn array(
        &mut self,
        field: &'a Field,
        array: &'a Array,
        length: usize,
    ) -> Made<'a, InputValue> {
        self.spend(field, NUMBER_ROOM)?;
        if length as i128 * NUMBER_ROOM > self.room {
            return Err(Halt::TooLarge(field));
        }
        if array.layout == ArrayLayout::BinaryTree {
            self.form = None;
        }
        let mut listing = ItemCollector::new(array.layout == ArrayLayout::ItemALine, self.form);
        let direction = array.order.direction.or(self.shape.direction);
        match array.item.kind {
            _ if length == 0 => {}
            FieldKind::Number { decimals } if array.item.conditions.is_empty() => {
                self.spend(field, length as i128 * NUMBER_ROOM)?;
                let numbers = self.numbers(array, length).ok_or(Halt::DeadEnd(field))?;
                in_order(numbers, direction, |units| {
                    listing.push(InputValue::Number { units, decimals })
                });
            }
            _ if direction.is_none() => {
                self.items(field, array, length, |item| listing.push(item))?
            }
            _ => {
                let mut items = Vec::new();
                self.form = None;
                self.items(field, array, length, |item| items.push(item))?;
                in_order(items.into_iter(), direction, |item| listing.push(item));
            }
        }
        Ok(match listing.finish() {
            InputValue::Row(nodes) if array.layout == ArrayLayout::BinaryTree => {
                InputValue::Row(self.level_order(&nodes))
            }
            items => items,
        })
    }

    /// The usual array, whose items all have the same range. It needs no foresight and no redraws.
    fn numbers(&mut self, array: &Array, length: usize) -> Option<impl Iterator<Item = i128>> {
        let (range, span) = (array.item.bounds(&self.slots.values)?, length as i128 - 1);
        let is_distinct = array.order.is_distinct;
        let (range, values) = match self.shape.values {
            _ if is_distinct && span > range.span() => return None,
            ValueChoice::Highest if is_distinct => (
                Interval {
                    least: range.most - span,
                    ..range
                },
                ValueChoice::Any,
            ),
            ValueChoice::Lowest if is_distinct => (
                Interval {
                    most: range.least + span,
                    ..range
                },
                ValueChoice::Any,
            ),
            values => (range, values),
        };
        let mut deck = is_distinct.then(|| Deck::new(range.span() + 1, length));
        Some((0..length).map(move |_| match &mut deck {
            Some(deck) => value_at(
                range,
                deck.draw(&mut self.draws, values).expect("it has enough"),
            ),
            None => self.draws.number(range, values),
        }))
    }

    fn items(
        &mut self,
        field: &'a Field,
        array: &'a Array,
        length: usize,
        mut add: impl FnMut(InputValue),
    ) -> Made<'a, ()> {
        if let Some(columns) = self.dense_columns(array, length) {
            return self.deal_rows(field, columns, length, add);
        }
        let mut accounts = self.accounts(array, length).ok_or(Halt::DeadEnd(field))?;
        let (mut count, mut seen) = (0, FxHashSet::default());
        let mut redraws_left = REDRAWS * (length + REDRAWS);
        // Too few items would differ if each were sorted within.
        self.shape.direction = self.shape.direction.filter(|_| !array.order.is_distinct);
        let shape = self.shape;
        while count < length {
            let later_items = (length - count - 1) as i128;
            for SumBudget { total, left, least } in &accounts {
                let allowance = match shape.sizes {
                    Sizes::Even => (left / (later_items + 1)).max(*least),
                    _ => left.saturating_sub(least.saturating_mul(later_items)),
                };
                self.slots.values[total.allowance] = Interval::point(allowance);
            }
            let (choices, room) = (self.draws.count(), self.room);
            match self.field(&array.item, &[]) {
                Ok(item) if !array.order.is_distinct || seen.insert(fingerprint(&item)) => {
                    add(item)
                }
                Err(too_large @ Halt::TooLarge(_)) => return Err(too_large),
                failed
                    if redraws_left == 0
                        || self.slots.has_given_up()
                        || self.draws.follows_record() =>
                {
                    return Err(failed.err().unwrap_or(Halt::DeadEnd(field)));
                }
                // Only the draw that counts is recorded. The shape's favourites may all be taken.
                _ => {
                    self.draws.take_back(choices);
                    redraws_left =
                        redraws_left.saturating_sub(1 + (room - self.room) as usize / 100);
                    (self.room, self.shape.values) = (room, ValueChoice::Any);
                    continue;
                }
            }
            (self.shape, count) = (shape, count + 1);
            for account in &mut accounts {
                let term = account
                    .total
                    .term
                    .evaluate(&self.slots.values)
                    .ok_or(Halt::DeadEnd(field))?;
                account.left = account.left.saturating_sub(term.most);
            }
        }
        if accounts.iter().all(|budget| budget.left >= 0) {
            Ok(())
        } else {
            Err(Halt::DeadEnd(field))
        }
    }

    fn accounts(&mut self, array: &'a Array, length: usize) -> Option<Vec<SumBudget<'a>>> {
        self.slots.can_fill(array, length as i128).then_some(())?;
        let account = |total: &'a Total| {
            let left = total.limit.evaluate(&self.slots.values)?.most;
            Some(SumBudget {
                total,
                left,
                least: total.term.evaluate(&self.slots.values)?.least,
            })
        };
        array.totals.iter().map(account).collect()
    }

    /// Each run of the `nodes` is a subtree, whose root splits it into the two below.
    fn level_order(&mut self, nodes: &[InputValue]) -> Vec<InputValue> {
        let (mut written, mut subtrees) = (Vec::new(), VecDeque::from([nodes]));
        let mut nodes_left = nodes.len();
        while let Some(subtree) = subtrees.pop_front().filter(|_| nodes_left > 0) {
            let Some(places) = Interval::new(0, subtree.len() as i128 - 1) else {
                written.push(InputValue::Keyword("null".into()));
                continue;
            };
            let wanted = match self.trees {
                Trees::Any => self.draws.any(places),
                Trees::Path => 0,
                Trees::Star => subtree.len() as i128 / 2,
            };
            let root = self.draws.choose(places, wanted) as usize;
            written.push(subtree[root].clone());
            subtrees.extend([&subtree[..root], &subtree[root + 1..]]);
            nodes_left -= 1;
        }
        written
    }
}

/// Stands for an item among those seen. If two items share one, the later is only drawn again.
fn fingerprint(item: &InputValue) -> u64 {
    let mut hasher = DefaultHasher::new();
    item.hash(&mut hasher);
    hasher.finish()
}

/// Hands the `items` to `take`, sorted if there is a `direction`.
fn in_order<T: Ord>(
    items: impl Iterator<Item = T>,
    direction: Option<Direction>,
    take: impl FnMut(T),
) {
    let Some(direction) = direction else {
        return items.for_each(take);
    };
    let mut items: Vec<_> = items.collect();
    items.sort_unstable();
    if direction == Direction::Down {
        items.reverse();
    }
    items.into_iter().for_each(take);
}
