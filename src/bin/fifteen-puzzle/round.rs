//! One round of the search: whether any run of slides, up to some length, solves a board.
//!
//! A plain depth-first search spends its time waiting. Each slide needs two loads from tables that
//! are larger than the cache, one after the other, and then a branch that cannot be guessed. So this
//! one takes a whole batch of boards from its stack, and does each step for all their slides before
//! the next step:
//!
//! ```text
//! boards  ->  their slides  ->  those that the first view allows  ->  and the second  ->  boards
//! ```
//!
//! The loads of one step then overlap. A list is filtered with no branch: each item is written to
//! the next free slot, and the count grows only if the item stays.

use crate::layouts::{MOST_CELLS, Step};
use crate::pattern::{Pattern, Position};
use crate::sequences::{Automaton, REFUSED, State};

/// How many boards are visited together.
const BATCH: usize = 64;
/// A board has at most four slides.
const MOST_SLIDES: usize = 4 * BATCH;
/// The blank's cell and the direction of its move make an *edge*, `4 * cell + direction`.
pub const EDGES: usize = 4 * MOST_CELLS;

/// A board that the search has reached. `GROUPS` is at least the number of groups.
#[derive(Clone, Copy)]
pub struct Board<const GROUPS: usize> {
    /// The tile on each cell. The entry for the blank's cell is not kept up to date.
    pub tiles: [u8; MOST_CELLS],
    /// For each view, each group's position and distance, and the sum of those distances.
    pub positions: [[Position; GROUPS]; 2],
    pub distances: [[u8; GROUPS]; 2],
    pub estimates: [u8; 2],
    pub state: State,
    pub blank: u8,
    /// How many more slides the round allows. No estimate is above it.
    pub left: u8,
}

/// How a view sees the board. The first sees it as it is.
pub struct View {
    pub group_of_tile: [u8; MOST_CELLS],
    pub steps: [Step; EDGES],
}

pub struct Round<'a, const GROUPS: usize> {
    pub views: &'a [View; 2],
    pub patterns: [&'a Pattern; GROUPS],
    pub automaton: &'a Automaton,
}

#[derive(Clone, Copy, Default)]
struct Slide {
    /// Its board's place in the batch.
    board: u8,
    edge: u8,
}

/// What a slide does to its tile's group, in one view. `Round::sift` fills it in step by step.
#[derive(Clone, Copy, Default)]
struct Change {
    position: Position,
    step: Step,
    /// The new state's place in the group's table.
    bit: u32,
    group: u8,
    distance: u8,
    /// Whether the estimate is as high as the round allows.
    is_tight: bool,
    is_nearer: bool,
}

// Each `%` below changes no index. It only spares the compiler a check.
impl<const GROUPS: usize> Round<'_, GROUPS> {
    /// Each board visited takes one from `patience`, and it gives up when that is negative.
    pub fn can_finish(&self, start: Board<GROUPS>, patience: &mut i64) -> bool {
        let (mut stack, mut boards) = (vec![start], [start; BATCH]);
        let mut slides = [Slide::default(); MOST_SLIDES];
        let mut changes = [[Change::default(); MOST_SLIDES]; 2];
        let mut kept = [[0; MOST_SLIDES]; 2];
        let all: [u16; MOST_SLIDES] = std::array::from_fn(|index| index as u16);
        while start.left > 0 && !stack.is_empty() && *patience >= 0 {
            let count = stack.len().min(BATCH);
            boards[..count].copy_from_slice(&stack[stack.len() - count..]);
            stack.truncate(stack.len() - count);
            *patience -= count as i64;

            let mut places = &all[..self.list(&boards[..count], &mut slides)];
            for (view, (changes, kept)) in changes.iter_mut().zip(&mut kept).enumerate() {
                places = self.sift(view, &boards, &slides, places, changes, kept);
            }
            for place in places.iter().map(|&place| usize::from(place) % MOST_SLIDES) {
                let board = &boards[usize::from(slides[place].board) % BATCH];
                if board.left == 1 {
                    // The estimates are now zero, so every tile is home.
                    return true;
                }
                stack.push(*board);
                let next = stack.last_mut().expect("it was just pushed");
                self.make(slides[place], [&changes[0][place], &changes[1][place]], board, next);
            }
        }
        start.left == 0
    }

    /// Lists the slides that the automaton allows, and returns how many there are.
    #[inline(never)]
    fn list(&self, boards: &[Board<GROUPS>], slides: &mut [Slide; MOST_SLIDES]) -> usize {
        let mut count = 0;
        for (index, board) in boards.iter().enumerate() {
            for (direction, state) in (0..).zip(self.automaton.next(board.state)) {
                slides[count % MOST_SLIDES] =
                    Slide { board: index as u8, edge: 4 * board.blank + direction };
                count += usize::from(state != REFUSED);
            }
        }
        count
    }

    /// Works out the changes of the slides at `places`, and keeps the places of those that do not
    /// take this view's estimate above the slides left.
    #[inline(never)]
    fn sift<'k>(
        &self,
        view: usize,
        boards: &[Board<GROUPS>; BATCH],
        slides: &[Slide; MOST_SLIDES],
        places: &[u16],
        changes: &mut [Change; MOST_SLIDES],
        kept: &'k mut [u16; MOST_SLIDES],
    ) -> &'k [u16] {
        let each_place = || places.iter().map(|&place| usize::from(place) % MOST_SLIDES);
        let View { group_of_tile, steps } = &self.views[view];
        for place in each_place() {
            let (Slide { board, edge }, change) = (slides[place], &mut changes[place]);
            let (board, edge) = (&boards[usize::from(board) % BATCH], usize::from(edge) % EDGES);
            let tile = board.tiles[self.views[0].steps[edge].from()];
            let group = usize::from(group_of_tile[usize::from(tile) % MOST_CELLS]) % GROUPS;
            (change.group, change.step) = (group as u8, steps[edge]);
            (change.position, change.distance) =
                (board.positions[view][group], board.distances[view][group]);
            change.is_tight = board.estimates[view] == board.left;
            self.patterns[group].prefetch(change.position, change.step);
        }
        for place in each_place() {
            let change = &mut changes[place];
            let pattern = self.patterns[usize::from(change.group) % GROUPS];
            (change.position, change.bit) = pattern.slide(change.position, change.step);
        }
        let mut count = 0;
        for place in each_place() {
            let change = &mut changes[place];
            let pattern = self.patterns[usize::from(change.group) % GROUPS];
            change.is_nearer = pattern.is_nearer(change.bit, change.distance);
            kept[count % MOST_SLIDES] = place as u16;
            // An estimate has the parity of the slides left, so one that is not tight can rise.
            count += usize::from(change.is_nearer | !change.is_tight);
        }
        &kept[..count]
    }

    /// Makes a slide on `next`, which is a copy of `board`.
    #[inline(always)]
    fn make(
        &self,
        slide: Slide,
        changes: [&Change; 2],
        board: &Board<GROUPS>,
        next: &mut Board<GROUPS>,
    ) {
        let edge = usize::from(slide.edge) % EDGES;
        let from = self.views[0].steps[edge].from();
        next.tiles[edge / 4] = board.tiles[from];
        (next.blank, next.left) = (from as u8, board.left - 1);
        next.state = self.automaton.after(board.state, edge % 4);
        for (view, change) in changes.into_iter().enumerate() {
            let (group, fall) =
                (usize::from(change.group) % GROUPS, 2 * u8::from(change.is_nearer));
            next.positions[view][group] = change.position;
            next.distances[view][group] = change.distance + 1 - fall;
            next.estimates[view] = board.estimates[view] + 1 - fall;
        }
    }
}
