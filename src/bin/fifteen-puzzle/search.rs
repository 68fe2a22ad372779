//! IDA*. The tiles are split into groups, whose distances add up to a lower bound. The board
//! mirrored in its diagonal needs as many slides, so it gives a second bound from the same tables.

use crate::layouts::{Layouts, rank};
use crate::pattern::{Pattern, Position};
use crate::sequences::{REFUSED, automaton};
use std::rc::Rc;

/// Here a tile goes by its goal cell.
#[derive(Default)]
pub struct Search<const SIDE: usize> {
    patterns: Vec<Pattern>,
    groups: Vec<usize>,
    sequences: Vec<[u32; 4]>,
    board: [u8; 16],
    /// By view and group.
    positions: [[Position; 15]; 2],
    /// How many more boards it may visit.
    patience: i64,
}

impl<const SIDE: usize> Search<SIDE> {
    /// `partition` gives each tile's group, as a letter from `a` on.
    pub fn new(partition: &str, longest_run: usize, patience: i64) -> Self {
        let letters = partition.bytes().filter(u8::is_ascii_alphabetic);
        let groups: Vec<_> = letters.map(|letter| (letter - b'a') as usize).collect();
        let sequences = automaton(SIDE, longest_run);
        let (mut patterns, mut layouts) = (Vec::new(), [(); 8].map(|()| None));
        while groups.contains(&patterns.len()) {
            let tiles = (0..groups.len()).filter(|&tile| groups[tile] == patterns.len());
            let (size, cells) = (tiles.clone().count(), tiles.map(|tile| 1 << tile).sum());
            let layouts = layouts[size].get_or_insert_with(|| Rc::new(Layouts::new(SIDE, size)));
            patterns.push(Pattern::new(layouts.clone(), cells, groups.len()));
        }
        Self { patterns, groups, sequences, patience, ..Self::default() }
    }

    /// Raises a solvable board's lower `bound` until it is exact, unless patience runs out.
    pub fn solve(&mut self, tiles: &[u8], bound: &mut u32) -> Option<u32> {
        let estimates = self.set_up(tiles);
        let blank = tiles.iter().position(|&tile| tile == 0)?;
        *bound = estimates.into_iter().fold(*bound, u32::max);
        while !self.descend(blank, blank as u32, estimates, *bound) {
            if self.patience < 0 {
                return None;
            }
            // All solutions have the parity of the estimates.
            *bound += 2;
        }
        Some(*bound)
    }

    /// Returns the two lower bounds.
    pub fn set_up(&mut self, tiles: &[u8]) -> [u32; 2] {
        for (cell, &tile) in tiles.iter().enumerate() {
            self.board[cell] = tile.wrapping_sub(1).min(self.groups.len() as u8);
        }
        [0, 1].map(|view| {
            let tile_on = |cell| Self::seen(view, self.board[Self::seen(view, cell)] as usize);
            for (group, pattern) in self.patterns.iter().enumerate() {
                let (mut cells, mut blank, mut members) = (0, 0, Vec::new());
                for cell in 0..tiles.len() {
                    match self.groups.get(tile_on(cell)) {
                        None => blank = cell,
                        Some(&other) if other != group => {}
                        _ => {
                            cells |= 1 << cell;
                            members.push(tile_on(cell));
                        }
                    }
                }
                self.positions[view][group] = pattern.locate(cells, blank, rank(&members));
            }
            self.positions[view].iter().map(|at| at.distance).sum()
        })
    }

    /// A cell or a tile, as it is on the board (view 0) or in the mirror (view 1).
    #[inline(always)]
    fn seen(view: usize, cell: usize) -> usize {
        if view == 0 { cell } else { cell % SIDE * SIDE + cell / SIDE }
    }

    fn descend(&mut self, blank: usize, state: u32, estimates: [u32; 2], left: u32) -> bool {
        self.patience -= 1;
        if left == 0 || self.patience < 0 {
            return left == 0;
        }
        let [up, west, east, down] = self.sequences[state as usize];
        up != REFUSED && self.slide::<true>(blank - SIDE, blank, up, estimates, left)
            || west != REFUSED && self.slide::<false>(blank - 1, blank, west, estimates, left)
            || east != REFUSED && self.slide::<false>(blank + 1, blank, east, estimates, left)
            || down != REFUSED && self.slide::<true>(blank + SIDE, blank, down, estimates, left)
    }

    #[inline(always)]
    fn slide<const VERTICAL: bool>(
        &mut self,
        from: usize,
        to: usize,
        state: u32,
        mut estimates: [u32; 2],
        left: u32,
    ) -> bool {
        let tile = self.board[from];
        let mut changes = [(0, Position::default()); 2];
        for view in 0..2 {
            let [tile, from, to] = [tile as usize, from, to].map(|it| Self::seen(view, it));
            let group = self.groups[tile];
            let old = self.positions[view][group];
            let new = self.patterns[group].slide(old, from, to, VERTICAL == (view == 0));
            estimates[view] = estimates[view] + new.distance - old.distance;
            if estimates[view] >= left {
                return false;
            }
            changes[view] = (group, new);
        }
        let mut swap = |search: &mut Self| {
            for (positions, (group, other)) in search.positions.iter_mut().zip(&mut changes) {
                std::mem::swap(&mut positions[*group], other);
            }
        };
        swap(self);
        self.board[to] = tile;
        let solved = self.descend(from, state, estimates, left - 1);
        self.board[from] = tile;
        swap(self);
        solved
    }
}
