//! Finds the values of a field that leave the rest of the input possible.
//!
//! Take `l: 1..=n, r: l+1..=n`. Its range lets `l` be `n`, but then no `r` is left. To see that, we
//! put an interval into the slot of `l`, and work out an interval for each later field in turn. If
//! one of those is empty, no value in the interval of `l` can work. A binary search over such
//! intervals finds the nearest value that may work.
//!
//! ```text
//! n is 5.   l in 5..=5   gives r in 6..=5, which is empty
//!           l in 4..=4   gives r in 5..=5, so the largest l is 4
//! ```
//!
//! Intervals forget how names depend on each other, so the answer is only "may work". A legal value
//! is never ruled out, and the generator starts again when it meets a dead end.

use super::expression::{Interval, Slot};
use super::model::{Array, Field, FieldKind, Total};

/// The steps that any search may take, which are enough for a binary search over any range.
const USUAL_TRIES: u32 = 300;
/// The further steps that all searches for one input share. They are needed only for a condition
/// that few values meet.
const SPARE_TRIES: u32 = 2_000_000;

/// The measures of all fields, as far as they are known.
pub struct Slots {
    /// What each name is, or can still be.
    pub values: Vec<Interval>,
    /// What is left of [`SPARE_TRIES`].
    spare_tries: u32,
}

/// A field that is about to get its measure, and the later fields that can use its name.
#[derive(Clone, Copy)]
pub struct Lookahead<'a> {
    pub field: &'a Field,
    pub later: &'a [Field],
}

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Low,
    High,
}

impl Slots {
    pub fn new(count: usize) -> Self {
        Self {
            values: vec![Interval::ANY; count],
            spare_tries: SPARE_TRIES,
        }
    }

    pub fn has_given_up(&self) -> bool {
        self.spare_tries == 0
    }

    /// Whether `field` may have some value. Leaves its possible measures in its slot.
    pub fn is_possible(&mut self, field: &Field) -> bool {
        if let FieldKind::Choice(options) = &field.kind {
            return self.is_any_option_possible(field.slot, options);
        }
        match field.bounds(&self.values) {
            Some(bounds) => self.allows(Lookahead { field, later: &[] }, bounds),
            None => false,
        }
    }

    /// Whether some option of a choice is possible. Leaves the measures of all such options in `slot`.
    fn is_any_option_possible(&mut self, slot: Slot, options: &[Field]) -> bool {
        let mut measures: Option<Interval> = None;
        for option in options {
            if self.is_possible(option) {
                let measure = self.values[slot];
                measures = Some(measures.unwrap_or(measure).join(measure));
            }
        }
        if let Some(measures) = measures {
            self.values[slot] = measures;
        }
        measures.is_some()
    }

    /// Whether some value in `measure` may leave the field's contents, its conditions and the later
    /// fields all possible.
    pub fn allows(&mut self, Lookahead { field, later }: Lookahead, measure: Interval) -> bool {
        self.values[field.slot] = measure;
        let has_possible_contents = match &field.kind {
            FieldKind::Array(_) | FieldKind::Graph(_) if measure.least == 0 => true,
            FieldKind::Array(array) => self.can_fill(array, measure.least),
            _ => field.children().iter().all(|child| self.is_possible(child)),
        };
        if let FieldKind::Array(array) = &field.kind {
            self.estimate_sum(array, measure);
        }
        has_possible_contents
            && field.broken_condition(&self.values).is_none()
            && later.iter().all(|field| self.is_possible(field))
    }

    /// Puts the possible sums of an array of numbers in their slot.
    fn estimate_sum(&mut self, array: &Array, lengths: Interval) {
        if array.item.decimals().is_none() {
            return;
        }
        self.values[array.sum] = if self.can_fill(array, lengths.least) {
            lengths.times(self.values[array.item.slot])
        } else {
            Interval::point(0)
        };
    }

    /// Leaves the possible indices of the items of `array` in their slot. Returns `false` if it has
    /// an index and can have no item.
    pub fn open_index(&mut self, array: &Array) -> bool {
        let Some(index) = &array.index else {
            return true;
        };
        let bounds = index.bounds(&self.values);
        self.values[index.slot] = bounds.unwrap_or(Interval::ANY);
        bounds.is_some()
    }

    /// Returns the allowed measure in `among` that is nearest to its `end`.
    pub fn nearest(&mut self, lookahead: Lookahead, among: Interval, end: End) -> Option<i128> {
        let mut tries_left = USUAL_TRIES + self.spare_tries;
        let found = self.search(lookahead, among, end, &mut tries_left);
        self.spare_tries = self.spare_tries.min(tries_left);
        found
    }

    fn search(
        &mut self,
        lookahead: Lookahead,
        among: Interval,
        end: End,
        tries_left: &mut u32,
    ) -> Option<i128> {
        *tries_left = tries_left.checked_sub(1)?;
        // Usually the end itself is allowed, or else its neighbour.
        let (edge, step) = if end == End::Low {
            (among.least, 1)
        } else {
            (among.most, -1)
        };
        for measure in [edge, among.nearest(edge + step)] {
            if self.allows(lookahead, Interval::point(measure)) {
                return Some(measure);
            }
        }
        if among.span() < 2 || !self.allows(lookahead, among) {
            return None;
        }
        let middle = among.least + among.span() / 2;
        let low = Interval {
            most: middle,
            ..among
        };
        let high = Interval {
            least: middle + 1,
            ..among
        };
        let halves = if end == End::Low {
            [low, high]
        } else {
            [high, low]
        };
        halves
            .into_iter()
            .find_map(|half| self.search(lookahead, half, end, tries_left))
    }

    /// Whether `array` may have `length` items. Leaves the item's possible measures in their slots.
    pub fn can_fill(&mut self, array: &Array, length: i128) -> bool {
        for total in &array.totals {
            self.values[total.allowance] = Interval::ANY;
        }
        if !self.open_index(array) || !self.is_possible(&array.item) {
            return false;
        }
        if array.order.is_distinct && length > self.variety(&array.item) {
            return false;
        }
        array.totals.iter().all(|total| self.may_fit(total, length))
    }

    /// Whether the sum over `length` items may stay within its limit.
    fn may_fit(&self, total: &Total, length: i128) -> bool {
        let Some(term) = total.term.evaluate(&self.values) else {
            return false;
        };
        let Some(limit) = total.limit.evaluate(&self.values) else {
            return false;
        };
        term.least < 0 || term.least.saturating_mul(length) <= limit.most
    }

    /// Returns an upper bound on the number of different values that a possible field can have.
    fn variety(&self, field: &Field) -> i128 {
        let Some(measure) = field.bounds(&self.values) else {
            return 0;
        };
        let parts = field.children().iter().map(|child| self.variety(child));
        match &field.kind {
            FieldKind::Number { .. } | FieldKind::Fixed { .. } => measure.span().saturating_add(1),
            FieldKind::Word { alphabet, .. } => count_sequences(alphabet.len() as i128, measure),
            FieldKind::Array(array) => count_sequences(self.variety(&array.item).max(1), measure),
            FieldKind::Group { .. } => parts.fold(1, i128::saturating_mul),
            FieldKind::Choice(_) => parts.fold(0, i128::saturating_add),
            FieldKind::Graph(_) | FieldKind::Parents { .. } => i128::MAX,
        }
    }
}

/// Counts the sequences that have one of these `lengths`, if each item has `item_variety` values.
fn count_sequences(item_variety: i128, lengths: Interval) -> i128 {
    // With two or more values, this length already gives more sequences than any input has items.
    const LONG: i128 = 64;
    let mut count: i128 = 0;
    for length in lengths.least.min(LONG)..=lengths.most.min(LONG) {
        count = count.saturating_add(item_variety.saturating_pow(length as u32));
    }
    // Each length gives at least one sequence.
    count.max(lengths.span().saturating_add(1))
}
