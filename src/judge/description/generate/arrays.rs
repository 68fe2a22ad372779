//! Generates arrays, words and binary trees.

use super::draws::{Deck, value_at};
use super::shapes::{Sizes, Trees, ValueChoice};
use super::{Halt, InputGenerator, Made, NUMBER_ROOM};
use crate::description::expression::Interval;
use crate::description::model::{
    Arrangement, Array, ArrayLayout, Direction, Field, FieldKind, Total,
};
use crate::description::value::{InputValue, ItemCollector};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};

/// An array may draw items again `REDRAWS * (length + REDRAWS)` times in all.
const REDRAWS: usize = 20;

/// What is left of the bound on a sum.
struct SumBudget<'a> {
    total: &'a Total,
    left: i128,
    /// The least that any item adds.
    least: i128,
}

impl<'a> InputGenerator<'a> {
    pub(super) fn word(
        &mut self,
        field: &'a Field,
        alphabet: &[char],
        order: Arrangement,
        length: usize,
    ) -> Made<'a, InputValue> {
        self.spend(field, NUMBER_ROOM + length as i128)?;
        let mut deck = Deck::new(alphabet.len() as i128, 0);
        let mut letters = Vec::with_capacity(length);
        for _ in 0..length {
            let index = if order.is_distinct {
                let card = deck.draw(&mut self.draws, self.shape.values);
                card.ok_or(Halt::DeadEnd(field))? as usize
            } else {
                self.draws.index(alphabet.len(), self.shape.values)
            };
            letters.push(alphabet[index]);
        }
        let direction = order.direction.or(self.shape.direction);
        let mut word = String::with_capacity(length);
        in_order(letters.into_iter(), direction, |letter| word.push(letter));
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
            self.notation = None;
        }
        let mut collector =
            ItemCollector::new(array.layout == ArrayLayout::ItemPerLine, self.notation);
        let mut sum: i128 = 0;
        let mut add = |item: InputValue| {
            if let InputValue::Number { units, .. } = item {
                sum = sum.saturating_add(units);
            }
            collector.push(item);
        };
        let shapes_direction = self.shape.direction.filter(|_| array.index.is_none());
        let direction = array.order.direction.or(shapes_direction);
        let has_plain_items = array.item.conditions.is_empty()
            && array.index.is_none()
            && !self.roles[array.item.slot].is_size;
        match array.item.kind {
            _ if length == 0 => {}
            FieldKind::Number { decimals } if has_plain_items => {
                self.spend(field, length as i128 * NUMBER_ROOM)?;
                let numbers = self.numbers(array, length).ok_or(Halt::DeadEnd(field))?;
                in_order(numbers, direction, |units| {
                    add(InputValue::Number { units, decimals })
                });
            }
            _ if direction.is_none() => self.items(field, array, length, add)?,
            _ => {
                // Items that will be sorted must stay values until then.
                let mut items = Vec::new();
                self.notation = None;
                self.items(field, array, length, |item| items.push(item))?;
                in_order(items.into_iter(), direction, add);
            }
        }
        self.slots.values[array.sum] = Interval::point(sum);
        Ok(match collector.finish() {
            InputValue::Row(nodes) if array.layout == ArrayLayout::BinaryTree => {
                InputValue::Row(self.level_order(&nodes))
            }
            items => items,
        })
    }

    /// Draws the usual array: numbers that all have the same range. This needs no foresight and no
    /// redraws. Returns `None` if the range has too few values.
    fn numbers(&mut self, array: &Array, length: usize) -> Option<impl Iterator<Item = i128>> {
        let mut range = array.item.bounds(&self.slots.values)?;
        let mut values = self.shape.values;
        let mut deck = None;
        if array.order.is_distinct {
            let span = length as i128 - 1;
            if span > range.span() {
                return None;
            }
            // Distinct numbers cannot all be the extreme one, so shuffle those nearest to it.
            if values == ValueChoice::Highest {
                range.least = range.most - span;
                values = ValueChoice::Any;
            } else if values == ValueChoice::Lowest {
                range.most = range.least + span;
                values = ValueChoice::Any;
            }
            deck = Some(Deck::new(range.span() + 1, length));
        }
        Some((0..length).map(move |_| match &mut deck {
            Some(deck) => {
                let card = deck.draw(&mut self.draws, values);
                value_at(range, card.expect("the deck has enough cards"))
            }
            None => self.draws.number(range, values),
        }))
    }

    /// Draws items of any kind, and passes each to `add`. An item is drawn again if it meets a dead
    /// end, or repeats an earlier item of a distinct array.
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
        let mut budgets = self.budgets(array, length).ok_or(Halt::DeadEnd(field))?;
        if array.order.is_distinct {
            // Too few items would differ if the shape sorted the contents of each.
            self.shape.direction = None;
        }
        let shape = self.shape;
        let mut seen = FxHashSet::default();
        let mut redraws_left = REDRAWS * (length + REDRAWS);
        let mut count = 0;
        while count < length {
            self.set_allowances(&budgets, length - count - 1);
            if let Some(index) = &array.index {
                self.slots.values[index.slot] = index.at(count, &self.slots.values);
            }
            let choices_before = self.draws.count();
            let room_before = self.room;
            let dead_end = match self.field(&array.item, &[]) {
                Ok(item) if !array.order.is_distinct || seen.insert(fingerprint(&item)) => {
                    add(item);
                    count += 1;
                    self.shape = shape;
                    self.charge(&mut budgets).ok_or(Halt::DeadEnd(field))?;
                    continue;
                }
                Ok(_repeated) => Halt::DeadEnd(field),
                Err(dead_end @ Halt::DeadEnd(_)) => dead_end,
                Err(too_large) => return Err(too_large),
            };
            if redraws_left == 0 || self.slots.has_given_up() || self.draws.follows_record() {
                return Err(dead_end);
            }
            // Undo the draw. A large item counts as several redraws.
            let wasted_room = (room_before - self.room) as usize;
            redraws_left = redraws_left.saturating_sub(1 + wasted_room / 100);
            self.draws.take_back(choices_before);
            self.room = room_before;
            // The values that the shape prefers may all be taken.
            self.shape.values = ValueChoice::Any;
        }
        if budgets.iter().any(|budget| budget.left < 0) {
            return Err(Halt::DeadEnd(field));
        }
        Ok(())
    }

    /// Returns a budget for each sum of `array`, or `None` if it cannot have `length` items.
    fn budgets(&mut self, array: &'a Array, length: usize) -> Option<Vec<SumBudget<'a>>> {
        if !self.slots.can_fill(array, length as i128) {
            return None;
        }
        let mut budgets = Vec::new();
        for total in &array.totals {
            budgets.push(SumBudget {
                total,
                left: total.limit.evaluate(&self.slots.values)?.most,
                least: total.term.evaluate(&self.slots.values)?.least,
            });
        }
        Some(budgets)
    }

    /// Sets how much the next item may add to each sum, so that enough is left for the later items.
    fn set_allowances(&mut self, budgets: &[SumBudget], later_items: usize) {
        let later_items = later_items as i128;
        for SumBudget { total, left, least } in budgets {
            let allowance = match self.shape.sizes {
                Sizes::Even => (left / (later_items + 1)).max(*least),
                _ => left.saturating_sub(least.saturating_mul(later_items)),
            };
            self.slots.values[total.allowance] = Interval::point(allowance);
        }
    }

    /// Subtracts from each budget what the newest item adds to that sum.
    fn charge(&self, budgets: &mut [SumBudget]) -> Option<()> {
        for budget in budgets {
            let term = budget.total.term.evaluate(&self.slots.values)?;
            budget.left = budget.left.saturating_sub(term.most);
        }
        Some(())
    }

    /// Makes a binary tree of `nodes`, which are in order from left to right, and returns it in level
    /// order. Each subtree is a slice of `nodes`, which its root splits into the two subtrees below.
    fn level_order(&mut self, nodes: &[InputValue]) -> Vec<InputValue> {
        let mut written = Vec::new();
        let mut subtrees = VecDeque::from([nodes]);
        let mut nodes_left = nodes.len();
        while nodes_left > 0
            && let Some(subtree) = subtrees.pop_front()
        {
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

/// Hashes an item, to find repeats. A collision only makes the later item be drawn again.
fn fingerprint(item: &InputValue) -> u64 {
    let mut hasher = DefaultHasher::new();
    item.hash(&mut hasher);
    hasher.finish()
}

/// Passes the `items` to `take`, sorted if there is a `direction`.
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
