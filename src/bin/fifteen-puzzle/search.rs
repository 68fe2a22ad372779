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

use crate::layouts::{Cells, Layouts, MOST_CELLS, Step};
use crate::orders::order_of;
use crate::pattern::{Pattern, Position};
use crate::round::{Board, EDGES, Round, View};
use crate::sequences::Automaton;
use judgekit::puzzle::neighbours;
use std::rc::Rc;

/// The two views: the board itself, and its mirror image.
const VIEWS: [usize; 2] = [DIRECT, 1];
const DIRECT: usize = 0;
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

/// Here a tile is named by the cell where it belongs, so the blank is the last. `GROUPS` is at least
/// the number of groups.
pub struct Search<const SIDE: usize, const GROUPS: usize> {
    views: [View; 2],
    /// One for each group.
    patterns: Vec<Pattern>,
    automaton: Automaton,
    patience: i64,
}

impl<const SIDE: usize, const GROUPS: usize> Search<SIDE, GROUPS> {
    const BLANK: usize = SIDE * SIDE - 1;

    pub fn new(stage: Stage) -> Self {
        let letters = stage.groups.bytes().filter(u8::is_ascii_alphabetic);
        let group_of_tile: Vec<_> = letters.map(|letter| letter - b'a').collect();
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
        assert!(patterns.len() <= GROUPS);
        let views = VIEWS.map(|view| Self::view(view, &group_of_tile));
        Self { views, patterns, automaton, patience: stage.patience }
    }

    fn view(view: usize, group_of_tile: &[u8]) -> View {
        let seen = |cell: usize| Self::seen(view, cell);
        let mut made = View { group_of_tile: [0; MOST_CELLS], steps: [Step::default(); EDGES] };
        for tile in 0..Self::BLANK {
            made.group_of_tile[tile] = group_of_tile[seen(tile)];
        }
        for edge in 0..4 * SIDE * SIDE {
            if let Some(from) = neighbours(edge / 4, SIDE, SIDE)[edge % 4] {
                made.steps[edge] = Step::new(seen(from), seen(edge / 4));
            }
        }
        made
    }

    /// Raises a solvable board's lower `bound` until it is exact, unless patience runs out.
    pub fn solve(&mut self, tiles: &[u8], bound: &mut u8) -> Option<u8> {
        let board = self.set_up(tiles);
        *bound = board.estimates.into_iter().fold(*bound, u8::max);
        // Those past the last group are never used.
        let patterns = std::array::from_fn(|group| &self.patterns[group % self.patterns.len()]);
        let round = Round { views: &self.views, patterns, automaton: &self.automaton };
        loop {
            let before = self.patience;
            if round.can_finish(Board { left: *bound, ..board }, &mut self.patience) {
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

    /// Takes a board as the input writes it.
    pub fn set_up(&self, tiles: &[u8]) -> Board<GROUPS> {
        let blank = tiles.iter().position(|&tile| tile == 0).expect("a board has a blank");
        let mut board = Board {
            tiles: std::array::from_fn(|cell| {
                tiles.get(cell).map_or(0, |tile| tile.saturating_sub(1))
            }),
            positions: [[Position::default(); GROUPS]; 2],
            distances: [[0; GROUPS]; 2],
            estimates: [0; 2],
            state: Automaton::start(blank),
            blank: blank as u8,
            left: 0,
        };
        for view in VIEWS {
            let blank = Self::seen(view, blank);
            for (group, pattern) in self.patterns.iter().enumerate() {
                let position = self.locate(&board, view, group);
                board.positions[view][group] = position;
                board.distances[view][group] = pattern.distance(position, blank);
            }
            board.estimates[view] = board.distances[view].iter().sum();
        }
        board
    }

    fn locate(&self, board: &Board<GROUPS>, view: usize, group: usize) -> Position {
        let (mut covered, mut members) = (0, Vec::new());
        for cell in 0..SIDE * SIDE {
            let real_cell = Self::seen(view, cell);
            let tile = usize::from(board.tiles[real_cell]);
            if real_cell != board.blank.into()
                && group == self.views[view].group_of_tile[tile].into()
            {
                covered |= 1 << cell;
                members.push(Self::seen(view, tile));
            }
        }
        Position { covered, order: order_of(&members) }
    }

    /// A cell or a tile, as a view sees it. The mirror exchanges rows and columns.
    fn seen(view: usize, cell: usize) -> usize {
        if view == DIRECT { cell } else { cell % SIDE * SIDE + cell / SIDE }
    }
}
