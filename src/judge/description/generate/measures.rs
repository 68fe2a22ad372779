//! Chooses the measure of a field: the value of a number, or else a length.

use super::InputGenerator;
use super::shapes::{Sizes, ValueChoice};
use crate::description::expression::Interval;
use crate::description::foresight::{End, Lookahead};
use crate::description::survey::FieldRole;

impl InputGenerator<'_> {
    /// Chooses a measure that keeps to the field's range and conditions, and may leave the later
    /// fields possible. Returns `None` at a dead end.
    pub(super) fn measure(&mut self, mut lookahead: Lookahead) -> Option<i128> {
        let field = lookahead.field;
        let role = self.roles[field.slot];
        let mut range = field.bounds(&self.slots.values)?;
        if field.range.is_exact {
            self.slots.values[field.slot] = range;
            let is_legal = field.broken_condition(&self.slots.values).is_none();
            return is_legal.then_some(range.least);
        }
        if !role.is_named {
            lookahead.later = &[];
        }
        let is_free = lookahead.later.is_empty()
            && field.conditions.is_empty()
            && field.children().is_empty();
        if is_free {
            return Some(self.draw_measure(range, role));
        }
        range.least = self.slots.nearest(lookahead, range, End::Low)?;
        range.most = self.slots.nearest(lookahead, range, End::High)?;
        // A condition such as `x != 0` leaves holes in the range, so move up to an allowed value.
        range.least = self.draw_measure(range, role);
        self.slots.nearest(lookahead, range, End::Low)
    }

    /// Draws from `range` as the shape prefers for a field with this `role`.
    fn draw_measure(&mut self, range: Interval, role: FieldRole) -> i128 {
        if role.is_size {
            let wanted = self.wanted_size(range, role);
            self.draws.choose(range, wanted)
        } else if role.is_start && self.shape.has_wide_ranges {
            self.draws.number(range, ValueChoice::Lowest)
        } else {
            self.draws.number(range, self.values())
        }
    }

    /// Returns the size that the shape prefers. After each dead end, a small case may be a little
    /// larger, and a large case is a little smaller.
    fn wanted_size(&mut self, range: Interval, role: FieldRole) -> i128 {
        let is_shared = role.is_rival && !self.is_in_array;
        let ideal = match self.shape.sizes {
            Sizes::Within(_) => {
                let most = range.nearest(range.least + self.reach + i128::from(self.failures / 4));
                return self.draws.any(Interval { most, ..range });
            }
            Sizes::Narrow if is_shared => range.nearest(1),
            Sizes::Even if is_shared => range.nearest(range.most.max(0).isqrt()),
            _ => range.most,
        };
        if self.failures == 0 {
            return ideal;
        }
        let mut span = ideal - range.least;
        for _ in 0..self.failures {
            span = span * 3 / 4;
        }
        let least = range.least + span;
        let most = range.nearest(least + 7);
        self.draws.any(Interval { least, most })
    }
}
