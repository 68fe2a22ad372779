//! A pattern database: for every state of one group of tiles, its *distance*, which is the fewest
//! slides of those tiles that bring them all home. Slides of other tiles are not counted.
//!
//! Only one bit of each distance is stored, so that the tables stay small. A slide changes the
//! distance by exactly one, and the two candidates always differ in bit 1:
//!
//! ```text
//! distance   0 1 2 3 4 5 6 7 8
//! bit 1      0 0 1 1 0 0 1 1 0
//! ```
//!
//! For example, if a slide from distance 5 reaches a state whose bit is 0, the new distance is 4
//! and not 6. So whoever knows one distance in full can follow it through any slides.

use crate::layouts::{Cells, Layouts, Step};
use crate::orders::{Order, Turn};
use crate::states::{StateSet, insert, insert_all, list_orders};
use std::rc::Rc;

/// At home, the tiles are read in sorted order.
const HOME_ORDER: Order = 0;

pub struct Pattern {
    layouts: Rc<Layouts>,
    home_zone: usize,
    /// The states whose distance has bit 1 set.
    marked: StateSet,
}

/// Where a group is, as the search keeps track of it.
#[derive(Clone, Copy, Default)]
pub struct Position {
    pub covered: Cells,
    pub order: Order,
}

impl Pattern {
    /// For the group that covers `home` on the solved board, where the blank is on `blank`.
    pub fn new(layouts: Rc<Layouts>, home: Cells, blank: usize) -> Self {
        let home_zone = layouts.zone(home, blank);
        let marked = mark_states(&layouts, home_zone);
        Self { layouts, home_zone, marked }
    }

    /// Finds a state's full distance, by counting the slides of a walk home.
    pub fn distance(&self, position: Position, blank: usize) -> u8 {
        let Layouts { zones, orders, .. } = &*self.layouts;
        let (mut zone, mut order) = (self.layouts.zone(position.covered, blank), position.order);
        let mut distance = 0;
        while (zone, order) != (self.home_zone, HOME_ORDER) {
            // The zone's parity gives bit 0 of the distance. Taking one from an even distance
            // flips bit 1, and taking one from an odd distance leaves it.
            let is_even = zones[zone].parity == zones[self.home_zone].parity;
            let nearer_mark = self.marked.contains(zone, order) ^ is_even;
            (zone, order) = (zones[zone].slides.iter())
                .map(|slide| (slide.zone, orders.after(slide.turn, order)))
                .find(|&(zone, order)| self.marked.contains(zone, order) == nearer_mark)
                .expect("a solvable board");
            distance += 1;
        }
        distance
    }

    /// Says that `slide` will soon be called.
    #[inline(always)]
    pub fn prefetch(&self, old: Position, step: Step) {
        self.layouts.prefetch(old.covered, step);
    }

    /// The position after one of the group's tiles slides, and its bit, for `is_nearer`.
    #[inline(always)]
    pub fn slide(&self, old: Position, step: Step) -> (Position, u32) {
        let (covered, slide) = self.layouts.slide(old.covered, step);
        let order = self.layouts.orders.after(slide.turn, old.order);
        let bit = self.marked.bit(slide.zone, order);
        self.marked.prefetch(bit);
        (Position { covered, order }, bit as u32)
    }

    /// Whether the state with this bit is nearer to home than its neighbour at `distance`.
    #[inline(always)]
    pub fn is_nearer(&self, bit: u32, distance: u8) -> bool {
        self.marked.has(bit as usize) != has_mark(distance + 1)
    }
}

#[inline(always)]
fn has_mark(distance: u8) -> bool {
    (distance >> 1) & 1 == 1
}

/// A breadth-first search from home. It takes all the orders of a zone together, so a slide that
/// keeps the order moves 64 states in one operation.
fn mark_states(layouts: &Layouts, home_zone: usize) -> StateSet {
    let [mut marked, mut expanded, mut reached] = [(); 3].map(|()| StateSet::empty(layouts));
    insert(reached.row_mut(home_zone), HOME_ORDER);
    // The orders of one zone that are at the present distance, as a row and as a list.
    let (mut fresh, mut room) = (vec![0; marked.row_length], vec![0; 64 * marked.row_length]);
    for distance in 0.. {
        // Slides lead only to zones of the other parity, so nothing that this round reaches is
        // expanded before the next round.
        let parity = (layouts.zones[home_zone].parity + usize::from(distance)) % 2;
        let mut found_any = false;
        for (index, zone) in layouts.zones.iter().enumerate() {
            if zone.parity != parity {
                continue;
            }
            let rows = reached.row(index).iter().zip(expanded.row(index));
            for (fresh, (reached, expanded)) in fresh.iter_mut().zip(rows) {
                *fresh = reached & !expanded;
            }
            let fresh_orders = list_orders(&fresh, &mut room);
            if fresh_orders.is_empty() {
                continue;
            }
            found_any = true;
            insert_all(expanded.row_mut(index), &fresh);
            if has_mark(distance) {
                insert_all(marked.row_mut(index), &fresh);
            }
            for slide in &zone.slides {
                let next = reached.row_mut(slide.zone);
                if slide.turn == Turn::NONE {
                    insert_all(next, &fresh);
                } else {
                    let turned = layouts.orders.row(slide.turn);
                    // Neighbours in the list tend to share a word, and would wait for each other.
                    let (front, back) = fresh_orders.split_at(fresh_orders.len() / 2);
                    for (&first, &second) in front.iter().zip(back) {
                        insert(next, turned[usize::from(first)]);
                        insert(next, turned[usize::from(second)]);
                    }
                    insert(next, turned[usize::from(back[back.len() - 1])]);
                }
            }
        }
        if !found_any {
            break;
        }
    }
    marked
}
