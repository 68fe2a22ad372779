//! Where a group of tiles can be, and which slides lead from there.
//!
//! A group sees only its own tiles and the blank. Other tiles slide for nothing, so all that
//! matters about the blank is which region of free cells it is in. A *zone* is a set of covered
//! cells together with one such region. These covered cells (`#`) give two zones, `x` and `y`:
//!
//! ```text
//! x # y y      bit  0  1  2  3
//! # y y y           4  5  6  7      as `Cells`: 0b0000_0100_0001_0010
//! y y # y           8  9 10 11
//! y y y y          12 13 14 15
//! ```
//!
//! A zone does not say which tile is on which cell. The *order* does (see `orders`), so a zone and
//! an order are a group's whole state. Groups of one size have the same zones, and share them.

use crate::orders::{Orders, Turn};
use judgekit::memory::Table;
use judgekit::puzzle::neighbours;

/// A set of cells, with a bit for each.
pub type Cells = u16;
/// The cells of the largest board.
pub const MOST_CELLS: usize = 16;

pub struct Layouts {
    pub orders: Orders,
    pub zones: Vec<Zone>,
    /// A row for each set of covered cells, and in it a *place* for each cell of the blank. That is
    /// all that the search needs to know just after a slide: the zone, and the slide's turn if it
    /// took a tile up or down from the blank's cell.
    ///
    /// ```text
    /// 31            24 23          16 15                       0
    /// | turn downward | turn upward  |           zone           |
    /// ```
    places: Table<u32>,
}

pub struct Zone {
    /// The sum of the covered cells' rows and columns, modulo 2. Every slide flips it.
    pub parity: usize,
    pub slides: Vec<Slide>,
}

/// A slide of one of the group's tiles, and the zone that it leads to.
#[derive(Clone, Copy)]
pub struct Slide {
    pub zone: usize,
    pub turn: Turn,
}

/// Where a place has each turn. Past its end are only zeros, which is `Turn::NONE`.
const UPWARD: u8 = 16;
const DOWNWARD: u8 = 24;
const SIDEWAYS: u8 = 32;

/// The way from one cell to a neighbour, for whichever tile takes it.
#[derive(Clone, Copy, Default)]
pub struct Step {
    both_cells: Cells,
    from: u8,
    turn_shift: u8,
}

impl Step {
    pub fn new(from: usize, to: usize) -> Self {
        let vertical = if to < from { UPWARD } else { DOWNWARD };
        let turn_shift = if from.abs_diff(to) == 1 { SIDEWAYS } else { vertical };
        Self { both_cells: moved(0, from, to), from: from as u8, turn_shift }
    }

    #[inline(always)]
    pub fn from(self) -> usize {
        usize::from(self.from) % MOST_CELLS
    }
}

impl Layouts {
    /// For groups of `size` tiles, on a board of `side` by `side`.
    pub fn new(side: usize, size: usize) -> Self {
        let every_set = (0..1usize << (side * side)).map(|cells| cells as Cells);
        let sets: Vec<_> = every_set.filter(|cells| cells.count_ones() as usize == size).collect();
        let mut layouts = Self {
            orders: Orders::new(side, size),
            zones: Vec::new(),
            places: Table::zeroed(MOST_CELLS << (side * side), sets.len())
                .expect("memory for a table"),
        };
        // A slide names the zone that it leads to, so the zones come first.
        sets.iter().for_each(|&cells| layouts.add_zones(side, cells));
        sets.iter().for_each(|&cells| layouts.add_slides(side, cells));
        layouts
    }

    /// Says that `slide` will soon be called.
    #[inline(always)]
    pub fn prefetch(&self, covered: Cells, step: Step) {
        self.places.prefetch(place_index(covered ^ step.both_cells, step.from.into()));
    }

    /// The cells that are covered after one of the tiles takes `step`, and that slide.
    #[inline(always)]
    pub fn slide(&self, covered: Cells, step: Step) -> (Cells, Slide) {
        let covered = covered ^ step.both_cells;
        let place = u64::from(self.places[place_index(covered, step.from.into())]);
        (
            covered,
            Slide { zone: (place as u16).into(), turn: Turn((place >> step.turn_shift) as u8) },
        )
    }

    pub fn zone(&self, covered: Cells, blank: usize) -> usize {
        (self.places[place_index(covered, blank)] as u16).into()
    }

    /// Floods each free region in turn, and makes it a zone.
    fn add_zones(&mut self, side: usize, covered: Cells) {
        let parity = members(covered).map(|cell| cell / side + cell % side).sum::<usize>() % 2;
        let mut done = covered;
        for first in 0..side * side {
            if has(done, first) {
                continue;
            }
            let zone = self.zones.len() as u32;
            self.zones.push(Zone { parity, slides: Vec::new() });
            let mut waiting = vec![first];
            while let Some(blank) = waiting.pop() {
                done |= 1 << blank;
                waiting.extend(free_neighbours(side, done, blank));
                let turn_to = |to: Option<usize>| match to {
                    Some(to) if has(covered, to) => u32::from(turn_of_slide(covered, blank, to).0),
                    _ => 0,
                };
                let [above, _, _, below] = neighbours(blank, side, side);
                self.places[place_index(covered, blank)] =
                    turn_to(below) << DOWNWARD | turn_to(above) << UPWARD | zone;
            }
        }
    }

    fn add_slides(&mut self, side: usize, covered: Cells) {
        for from in members(covered) {
            for to in free_neighbours(side, covered, from) {
                // The blank is on `to` before the slide, and on `from` after it.
                let after = moved(covered, from, to);
                let (zone_before, zone) = (self.zone(covered, to), self.zone(after, from));
                let turn = turn_of_slide(after, from, to);
                self.zones[zone_before].slides.push(Slide { zone, turn });
            }
        }
    }
}

/// The covered cells after a tile has slid.
fn moved(covered: Cells, from: usize, to: usize) -> Cells {
    covered ^ (1 << from) ^ (1 << to)
}

/// The turn of the slide that has left these cells covered.
fn turn_of_slide(covered: Cells, from: usize, to: usize) -> Turn {
    let others = covered ^ (1 << to);
    // A tile's index in the order is the number of the group's tiles on earlier cells.
    let index_on = |cell: usize| (others & ((1 << cell) - 1)).count_ones() as usize;
    Turn::new(covered.count_ones() as usize, index_on(from), index_on(to))
}

#[inline(always)]
fn place_index(covered: Cells, blank: usize) -> usize {
    usize::from(covered) * MOST_CELLS + blank
}

fn free_neighbours(side: usize, taken: Cells, cell: usize) -> impl Iterator<Item = usize> {
    neighbours(cell, side, side).into_iter().flatten().filter(move |&next| !has(taken, next))
}

fn members(cells: Cells) -> impl Iterator<Item = usize> {
    (0..MOST_CELLS).filter(move |&cell| has(cells, cell))
}

fn has(cells: Cells, cell: usize) -> bool {
    (cells >> cell) & 1 == 1
}
