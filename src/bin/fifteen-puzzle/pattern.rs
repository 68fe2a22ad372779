//! A pattern database: how many of its own slides a group needs to get home. A slide changes
//! that by exactly one, so bit 1 of each distance is all that is stored.

use crate::layouts::Layouts;
use std::rc::Rc;

pub struct Pattern {
    layouts: Rc<Layouts>,
    home: usize,
    /// The 64-bit words of one zone, a bit an order.
    words: usize,
    bits: Vec<u64>,
}

#[derive(Clone, Copy, Default)]
pub struct Position {
    cells: u16,
    order: u16,
    pub distance: u32,
}

impl Pattern {
    /// A breadth-first search that moves all the orders of a zone together.
    pub fn new(layouts: Rc<Layouts>, cells: usize, blank: usize) -> Self {
        let home = layouts.places[cells * 16 + blank] as u16 as usize;
        let (zones, words) = (&layouts.zones, layouts.orders.div_ceil(64));
        let [mut bits, mut seen, mut reached] = [0; 3].map(|_| vec![0u64; zones.len() * words]);
        let (mut fresh, mut orders) = (vec![0; words], Vec::new());
        reached[home * words] = 1;
        let (mut distance, mut goes_on) = (0, true);
        while std::mem::take(&mut goes_on) {
            let parity = (zones[home].parity + distance) % 2;
            for (index, zone) in zones.iter().enumerate().filter(|it| it.1.parity == parity) {
                orders.clear();
                for (word, fresh) in fresh.iter_mut().enumerate() {
                    let at = index * words + word;
                    *fresh = reached[at] & !seen[at];
                    seen[at] |= *fresh;
                    bits[at] |= *fresh * (distance as u64 >> 1 & 1);
                    let mut rest = *fresh;
                    while rest != 0 {
                        orders.push(word * 64 + rest.trailing_zeros() as usize);
                        rest &= rest - 1;
                    }
                }
                for &(next, turn) in zone.slides.iter().filter(|_| !orders.is_empty()) {
                    goes_on = true;
                    let next = &mut reached[next * words..][..words];
                    if turn == 0 {
                        next.iter_mut().zip(&fresh).for_each(|(next, fresh)| *next |= fresh);
                    } else {
                        let turned = &layouts.turns[turn * layouts.orders..];
                        for order in orders.iter().map(|&order| turned[order] as usize) {
                            next[order / 64] |= 1 << (order % 64);
                        }
                    }
                }
            }
            distance += 1;
        }
        Self { layouts, home, words, bits }
    }

    /// Finds the full distance by walking home.
    pub fn locate(&self, cells: u16, blank: usize, mut order: usize) -> Position {
        let Layouts { zones, turns, orders, places } = &*self.layouts;
        let mut at = Position { cells, order: order as u16, distance: 0 };
        let mut zone = places[cells as usize * 16 + blank] as u16 as usize;
        while (zone, order) != (self.home, 0) {
            let is_even = zones[zone].parity == zones[self.home].parity;
            let nearer = self.bit(zone, order) ^ u32::from(is_even);
            (zone, order) = (zones[zone].slides.iter())
                .map(|&(next, turn)| (next, turns[turn * orders + order] as usize))
                .find(|&(next, order)| self.bit(next, order) == nearer)
                .expect("a solvable board");
            at.distance += 1;
        }
        at
    }

    #[inline(always)]
    pub fn slide(&self, at: Position, from: usize, to: usize, is_vertical: bool) -> Position {
        let cells = at.cells ^ 1 << from ^ 1 << to;
        let place = self.layouts.places[cells as usize * 16 + from];
        let mut order = at.order;
        if is_vertical {
            let turn = (place >> if to < from { 16 } else { 24 }) as u8;
            order = self.layouts.turns[turn as usize * self.layouts.orders + order as usize];
        }
        let nearer = self.bit(place as u16 as usize, order as usize) ^ ((at.distance + 1) >> 1 & 1);
        Position { cells, order, distance: at.distance + 1 - 2 * nearer }
    }

    #[inline(always)]
    fn bit(&self, zone: usize, order: usize) -> u32 {
        (self.bits[zone * self.words + order / 64] >> (order % 64)) as u32 & 1
    }
}
