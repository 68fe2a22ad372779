//! Which values of a field leave the rest of the input possible.
//!
//! Take `l: 1..=n, r: l+1..=n`. Its range lets `l` be `n`, but then no `r` is left. To see that, we
//! put an interval into the slot of `l`, and work out an interval for each later field in turn. If
//! one is empty, no value of that first interval will do, and halving finds the nearest that may.
//!
//! Intervals forget how names are tied to each other, so "may" is all that this can say. It never
//! rules out a legal value, and the generator starts again when it meets a dead end.

use super::expression::Interval;
use super::model::{Array, Field, FieldKind};

/// Enough to halve any range. Only a condition that few values meet makes a search longer.
const USUAL_TRIES: u32 = 300;
const SPARE_TRIES: u32 = 2_000_000;

pub struct Slots {
    /// What each name is, or can still be.
    pub values: Vec<Interval>,
    /// What all the long searches for one input may still try.
    spare_tries: u32,
}

/// A field that is about to get its measure, and those after it that can see its name.
#[derive(Clone, Copy)]
pub struct Outlook<'a> {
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

    /// Leaves what its measure can be in its slot.
    pub fn is_possible(&mut self, field: &Field) -> bool {
        if let FieldKind::Choice(options) = &field.kind {
            let measure = |option| self.is_possible(option).then(|| self.values[field.slot]);
            let measures = options.iter().filter_map(measure).reduce(Interval::join);
            return measures
                .inspect(|measures| self.values[field.slot] = *measures)
                .is_some();
        }
        field
            .bounds(&self.values)
            .is_some_and(|all| self.allows(Outlook { field, later: &[] }, all))
    }

    pub fn allows(&mut self, Outlook { field, later }: Outlook, measure: Interval) -> bool {
        self.values[field.slot] = measure;
        let mut has_possible_contents = || match &field.kind {
            FieldKind::Array(array) => measure.least == 0 || self.can_fill(array, measure.least),
            FieldKind::Graph(_) if measure.least == 0 => true,
            _ => field.children().iter().all(|child| self.is_possible(child)),
        };
        has_possible_contents()
            && field
                .conditions
                .iter()
                .all(|condition| condition.may_hold(&self.values))
            && later.iter().all(|field| self.is_possible(field))
    }

    /// The allowed measure in `among` that is nearest to its `end`.
    pub fn nearest(&mut self, outlook: Outlook, among: Interval, end: End) -> Option<i128> {
        let mut tries_left = USUAL_TRIES + self.spare_tries;
        let found = self.search(outlook, among, end, &mut tries_left);
        self.spare_tries = self.spare_tries.min(tries_left);
        found
    }

    fn search(
        &mut self,
        outlook: Outlook,
        among: Interval,
        end: End,
        tries_left: &mut u32,
    ) -> Option<i128> {
        *tries_left = tries_left.checked_sub(1)?;
        // Most often the end itself will do, or else its neighbour.
        let (edge, step) = if end == End::Low {
            (among.least, 1)
        } else {
            (among.most, -1)
        };
        for measure in [edge, among.nearest(edge + step)] {
            if self.allows(outlook, Interval::point(measure)) {
                return Some(measure);
            }
        }
        if among.span() < 2 || !self.allows(outlook, among) {
            return None;
        }
        let middle = among.least + among.span() / 2;
        let [low, high] = [
            Interval {
                most: middle,
                ..among
            },
            Interval {
                least: middle + 1,
                ..among
            },
        ];
        let halves = if end == End::Low {
            [low, high]
        } else {
            [high, low]
        };
        halves
            .into_iter()
            .find_map(|half| self.search(outlook, half, end, tries_left))
    }

    /// Leaves what the item's names can be in their slots.
    pub fn can_fill(&mut self, array: &Array, length: i128) -> bool {
        array
            .totals
            .iter()
            .for_each(|total| self.values[total.allowance] = Interval::ANY);
        self.is_possible(&array.item)
            && (!array.order.is_distinct || length <= self.variety(&array.item))
            && array.totals.iter().all(|total| {
                let ends = total
                    .term
                    .evaluate(&self.values)
                    .zip(total.limit.evaluate(&self.values));
                ends.is_some_and(|(term, limit)| {
                    term.least < 0 || term.least.saturating_mul(length) <= limit.most
                })
            })
    }

    /// The most different values that a possible field can have.
    fn variety(&self, field: &Field) -> i128 {
        let Some(measure) = field.bounds(&self.values) else {
            return 0;
        };
        let sequences = |items: i128| {
            // Far sooner than this, a count stops mattering.
            const LONG: i128 = 64;
            let lengths = measure.least.min(LONG)..=measure.most.min(LONG);
            let short = lengths.map(|length| items.saturating_pow(length as u32));
            short
                .fold(0, i128::saturating_add)
                .max(measure.span().saturating_add(1))
        };
        let parts = field.children().iter().map(|child| self.variety(child));
        match &field.kind {
            FieldKind::Number { .. } | FieldKind::Fixed { .. } => measure.span().saturating_add(1),
            FieldKind::Word { alphabet, .. } => sequences(alphabet.len() as i128),
            FieldKind::Array(array) => sequences(self.variety(&array.item).max(1)),
            FieldKind::Group { .. } => parts.fold(1, i128::saturating_mul),
            FieldKind::Choice(_) => parts.fold(0, i128::saturating_add),
            FieldKind::Graph(_) | FieldKind::Parents { .. } => i128::MAX,
        }
    }
}
