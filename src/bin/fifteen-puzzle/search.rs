//! Iterative deepening A* (IDA*): try every run of slides up to some length, and if none solves
//! the board, allow a longer one. A run is dropped as soon as an *estimate*, a lower bound on the
//! slides still needed, shows that it cannot finish in time. Better estimates mean less search.
//!
//! The tiles are split into groups, and a table (see `pattern`) knows how many slides of its own
//! tiles each group needs. A slide moves a tile of just one group, so those numbers add up to an
//! estimate. With these groups, needing 12, 9 and 15 slides, the board needs at least 36:
//!
//! ```text
//! a a a a
//! a b c c      each letter stands where its tile belongs
//! b b c c
//! b b c _
//! ```
//!
//! The board mirrored in its main diagonal needs just as many slides, but its tiles fall into
//! other groups. So the same tables give a second estimate, and the larger one counts.

use crate::layouts::{Cells, Layouts, MOST_CELLS};
use crate::orders::order_of;
use crate::pattern::{Pattern, Position};
use crate::sequences::{Automaton, REFUSED, State};
use std::rc::Rc;

/// The two views: the board itself, and its mirror image.
const VIEWS: [usize; 2] = [DIRECT, 1];
const DIRECT: usize = 0;
/// An estimate for each view.
type Estimates = [u32; 2];
/// About how many times as many boards a round visits as the one before it.
const GROWTH: i64 = 8;

/// How strong a search is.
#[derive(Clone, Copy)]
pub struct Stage {
    /// Each tile's group, as a letter from `a` on.
    pub groups: &'static str,
    /// The longest run of slides that is checked for being needless; see `sequences`.
    pub longest_run: usize,
    /// How many boards it may visit, over all its searches, before it gives up.
    pub patience: i64,
}

/// Here a tile is named by the cell where it belongs, so the blank is the last.
pub struct Search<const SIDE: usize> {
    group_of_tile: Vec<usize>,
    /// One for each group.
    patterns: Vec<Pattern>,
    automaton: Automaton,
    patience: i64,
    /// The tile on each cell. The entry for the blank's cell is not kept up to date.
    board: [u8; MOST_CELLS],
    /// For each view, the position of each group.
    positions: [[Position; MOST_CELLS - 1]; 2],
}

/// What a slide does in one view.
#[derive(Clone, Copy, Default)]
struct Change {
    group: usize,
    position: Position,
}

impl<const SIDE: usize> Search<SIDE> {
    const BLANK: usize = SIDE * SIDE - 1;

    pub fn new(stage: Stage) -> Self {
        let letters = stage.groups.bytes().filter(u8::is_ascii_alphabetic);
        let group_of_tile: Vec<_> = letters.map(|letter| usize::from(letter - b'a')).collect();
        let automaton = Automaton::new(SIDE, stage.longest_run);

        let mut layouts_by_size: [Option<Rc<Layouts>>; MOST_CELLS] = Default::default();
        let mut patterns = Vec::new();
        for group in (0..).take_while(|group| group_of_tile.contains(group)) {
            let tiles = (0..Self::BLANK).filter(|&tile| group_of_tile[tile] == group);
            let home: Cells = tiles.map(|tile| 1 << tile).sum();
            let size = home.count_ones() as usize;
            let layouts =
                layouts_by_size[size].get_or_insert_with(|| Rc::new(Layouts::new(SIDE, size)));
            patterns.push(Pattern::new(layouts.clone(), home, Self::BLANK));
        }
        Self {
            group_of_tile,
            patterns,
            automaton,
            patience: stage.patience,
            board: Default::default(),
            positions: Default::default(),
        }
    }

    /// Raises a solvable board's lower `bound` until it is exact, unless patience runs out.
    pub fn solve(&mut self, tiles: &[u8], bound: &mut u32) -> Option<u32> {
        let estimates = self.set_up(tiles);
        let blank = tiles.iter().position(|&tile| tile == 0)?;
        *bound = estimates.into_iter().fold(*bound, u32::max);
        loop {
            let before = self.patience;
            if self.can_finish(blank, Automaton::start(blank), estimates, *bound) {
                return Some(*bound);
            } else if self.patience < 0 {
                return None;
            }
            // Every slide changes an estimate by one, so all solutions have its parity.
            *bound += 2;
            // A round that would be given up half-way is better not begun.
            if (before - self.patience) * GROWTH > self.patience {
                return None;
            }
        }
    }

    /// Takes a board as the input writes it, and returns its estimates.
    pub fn set_up(&mut self, tiles: &[u8]) -> Estimates {
        for (cell, &tile) in tiles.iter().enumerate() {
            self.board[cell] = tile.checked_sub(1).unwrap_or(Self::BLANK as u8);
        }
        VIEWS.map(|view| {
            for group in 0..self.patterns.len() {
                self.positions[view][group] = self.locate(view, group);
            }
            self.positions[view].iter().map(|position| position.distance).sum()
        })
    }

    fn locate(&self, view: usize, group: usize) -> Position {
        let (mut covered, mut blank, mut members) = (0, 0, Vec::new());
        for cell in 0..SIDE * SIDE {
            let tile = Self::seen(view, self.board[Self::seen(view, cell)].into());
            if tile == Self::BLANK {
                blank = cell;
            } else if self.group_of_tile[tile] == group {
                covered |= 1 << cell;
                members.push(tile);
            }
        }
        self.patterns[group].locate(covered, blank, order_of(&members))
    }

    /// A cell or a tile, as a view sees it. The mirror exchanges rows and columns.
    #[inline(always)]
    fn seen(view: usize, cell: usize) -> usize {
        if view == DIRECT { cell } else { cell % SIDE * SIDE + cell / SIDE }
    }

    /// Whether the `left` slides that remain can solve the board. No estimate is above `left`.
    fn can_finish(&mut self, blank: usize, state: State, estimates: Estimates, left: u32) -> bool {
        self.patience -= 1;
        if left == 0 || self.patience < 0 {
            // Estimates of zero mean that every tile is home.
            return left == 0;
        }
        let [up, west, east, down] = self.automaton.next(state);
        up != REFUSED && self.try_slide::<true>(blank - SIDE, blank, up, estimates, left)
            || west != REFUSED && self.try_slide::<false>(blank - 1, blank, west, estimates, left)
            || east != REFUSED && self.try_slide::<false>(blank + 1, blank, east, estimates, left)
            || down != REFUSED && self.try_slide::<true>(blank + SIDE, blank, down, estimates, left)
    }

    /// Slides the tile on `from` into the blank on `to`, searches on, and slides it back.
    #[inline(always)]
    fn try_slide<const VERTICAL: bool>(
        &mut self,
        from: usize,
        to: usize,
        state: State,
        mut estimates: Estimates,
        left: u32,
    ) -> bool {
        let tile = self.board[from];
        let mut changes = [Change::default(); 2];
        for view in 0..VIEWS.len() {
            let [tile, from, to] = [tile.into(), from, to].map(|cell| Self::seen(view, cell));
            let is_vertical = if view == DIRECT { VERTICAL } else { !VERTICAL };
            let group = self.group_of_tile[tile];
            let old = self.positions[view][group];
            let position = self.patterns[group].slide(old, from, to, is_vertical);
            estimates[view] = estimates[view] + position.distance - old.distance;
            // This slide uses one of those that are left.
            if estimates[view] >= left {
                return false;
            }
            changes[view] = Change { group, position };
        }
        self.exchange(&mut changes);
        self.board[to] = tile;
        let solved = self.can_finish(from, state, estimates, left - 1);
        self.board[from] = tile;
        self.exchange(&mut changes);
        solved
    }

    /// Makes the changes, and leaves in their place the ones that undo them.
    #[inline(always)]
    fn exchange(&mut self, changes: &mut [Change; 2]) {
        for (positions, change) in self.positions.iter_mut().zip(changes) {
            std::mem::swap(&mut positions[change.group], &mut change.position);
        }
    }
}
