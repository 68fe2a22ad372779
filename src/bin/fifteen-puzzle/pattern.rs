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

use crate::layouts::{Cells, Layouts, moved};
use crate::orders::{Order, Turn};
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
    covered: Cells,
    order: Order,
    pub distance: u32,
}

impl Pattern {
    /// For the group that covers `home` on the solved board, where the blank is on `blank`.
    pub fn new(layouts: Rc<Layouts>, home: Cells, blank: usize) -> Self {
        let home_zone = layouts.zone(home, blank);
        let marked = mark_states(&layouts, home_zone);
        Self { layouts, home_zone, marked }
    }

    /// Finds a state's full distance, by counting the slides of a walk home.
    pub fn locate(&self, covered: Cells, blank: usize, order: Order) -> Position {
        let Layouts { zones, orders, .. } = &*self.layouts;
        let mut position = Position { covered, order, distance: 0 };
        let (mut zone, mut order) = (self.layouts.zone(covered, blank), order);
        while (zone, order) != (self.home_zone, HOME_ORDER) {
            // The zone's parity gives bit 0 of the distance. Taking one from an even distance
            // flips bit 1, and taking one from an odd distance leaves it.
            let is_even = zones[zone].parity == zones[self.home_zone].parity;
            let nearer_mark = self.marked.contains(zone, order) ^ is_even;
            (zone, order) = (zones[zone].slides.iter())
                .map(|slide| (slide.zone, orders.after(slide.turn, order)))
                .find(|&(zone, order)| self.marked.contains(zone, order) == nearer_mark)
                .expect("a solvable board");
            position.distance += 1;
        }
        position
    }

    /// The position after one of the group's tiles slides.
    #[inline(always)]
    pub fn slide(&self, old: Position, from: usize, to: usize, is_vertical: bool) -> Position {
        let covered = moved(old.covered, from, to);
        let place = self.layouts.place(covered, from);
        let mut order = old.order;
        if is_vertical {
            let turn = if to < from { place.turn_upward } else { place.turn_downward };
            order = self.layouts.orders.after(turn, order);
        }
        let farther = old.distance + 1;
        let is_nearer = self.marked.contains(place.zone.into(), order) != has_mark(farther);
        Position { covered, order, distance: farther - 2 * u32::from(is_nearer) }
    }
}

#[inline(always)]
fn has_mark(distance: u32) -> bool {
    (distance >> 1) & 1 == 1
}

/// A breadth-first search from home. It takes all the orders of a zone together, so a slide that
/// keeps the order moves 64 states in one operation.
fn mark_states(layouts: &Layouts, home_zone: usize) -> StateSet {
    let [mut marked, mut expanded, mut reached] = [(); 3].map(|()| StateSet::empty(layouts));
    insert(reached.row_mut(home_zone), HOME_ORDER);
    // The orders of one zone that are at the present distance, as a row and as a list.
    let (mut fresh, mut fresh_orders) = (vec![0; marked.row_length], Vec::new());
    for distance in 0.. {
        // Slides lead only to zones of the other parity, so nothing that this round reaches is
        // expanded before the next round.
        let parity = (layouts.zones[home_zone].parity + distance as usize) % 2;
        let mut found_any = false;
        for (index, zone) in layouts.zones.iter().enumerate() {
            if zone.parity != parity {
                continue;
            }
            let rows = reached.row(index).iter().zip(expanded.row(index));
            for (fresh, (reached, expanded)) in fresh.iter_mut().zip(rows) {
                *fresh = reached & !expanded;
            }
            list_orders(&fresh, &mut fresh_orders);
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

/// A set of states: a row of whole words for each zone, and in it a bit for each order.
/// With five tiles there are 120 orders:
///
/// ```text
/// word     0         1           2         3           4
/// orders   0 to 63   64 to 119   0 to 63   64 to 119   0 to 63 ...
///          '------ zone 0 -----' '------ zone 1 -----' '-- zone 2
/// ```
struct StateSet {
    row_length: usize,
    words: Vec<u64>,
}

impl StateSet {
    fn empty(layouts: &Layouts) -> Self {
        let row_length = layouts.orders.count.div_ceil(64);
        Self { row_length, words: vec![0; layouts.zones.len() * row_length] }
    }

    #[inline(always)]
    fn contains(&self, zone: usize, order: Order) -> bool {
        (self.words[zone * self.row_length + usize::from(order) / 64] >> (order % 64)) & 1 == 1
    }

    fn row(&self, zone: usize) -> &[u64] {
        &self.words[zone * self.row_length..][..self.row_length]
    }

    fn row_mut(&mut self, zone: usize) -> &mut [u64] {
        &mut self.words[zone * self.row_length..][..self.row_length]
    }
}

fn insert(row: &mut [u64], order: Order) {
    row[usize::from(order) / 64] |= 1 << (order % 64);
}

fn insert_all(row: &mut [u64], others: &[u64]) {
    row.iter_mut().zip(others).for_each(|(word, other)| *word |= other);
}

fn list_orders(row: &[u64], orders: &mut Vec<Order>) {
    orders.clear();
    for (index, &word) in row.iter().enumerate() {
        let mut rest = word;
        while rest != 0 {
            orders.push(index as Order * 64 + rest.trailing_zeros() as Order);
            // Clear the lowest bit.
            rest &= rest - 1;
        }
    }
}
