//! One breadth-first search from the goal serves every board. It goes only as far as the boards
//! so far have needed, and after that a board costs one lookup.

use judgekit::puzzle::{goal, is_solvable, neighbours};
use std::collections::VecDeque;

pub const SIDE: usize = 3;
const CELLS: usize = SIDE * SIDE;
const SOLVABLE_BOARDS: usize = 181_440;

/// A nibble a tile: the cell that it is on. The blank's is the lowest.
type Cells = u64;

pub struct Solver {
    /// By `index`: one more than the distance, or 0 until the search gets there.
    distances: Vec<u8>,
    /// Each board both ways round, as a nibble a cell and as `Cells`, and its entry in `distances`.
    queue: VecDeque<(u64, Cells, u8)>,
}

impl Solver {
    pub fn new() -> Self {
        let cells = cells_of(goal());
        let tiles =
            goal::<CELLS>().iter().rev().fold(0, |tiles, &tile| tiles << 4 | u64::from(tile));
        let mut distances = vec![0; SOLVABLE_BOARDS];
        distances[index(cells)] = 1;
        Self { distances, queue: VecDeque::from([(tiles, cells, 1)]) }
    }

    /// The fewest slides to the goal, or -1.
    pub fn fewest_slides(&mut self, board: [u8; CELLS]) -> i32 {
        if !is_solvable(board, SIDE) {
            return -1;
        }
        let wanted = index(cells_of(board));
        while self.distances[wanted] == 0 {
            self.expand();
        }
        i32::from(self.distances[wanted]) - 1
    }

    fn expand(&mut self) {
        let (tiles, cells, distance) = self.queue.pop_front().expect("a solvable board is reached");
        let blank = cells & 15;
        for from in neighbours(blank as usize, SIDE, SIDE).into_iter().flatten() {
            let (tile, change) = (tiles >> (4 * from) & 15, blank ^ from as u64);
            let cells = cells ^ change ^ change << (4 * tile);
            let entry = &mut self.distances[index(cells)];
            if *entry == 0 {
                *entry = distance + 1;
                let tiles = tiles ^ tile << (4 * from) ^ tile << (4 * blank);
                self.queue.push_back((tiles, cells, distance + 1));
            }
        }
    }
}

fn cells_of(board: [u8; CELLS]) -> Cells {
    (0..).zip(board).map(|(cell, tile)| cell << (4 * tile)).sum()
}

/// Numbers the solvable boards with no gaps. Parity decides the cells of the last two tiles.
fn index(cells: Cells) -> usize {
    // A nibble a cell: how many free cells come before it.
    let mut free_before: u64 = 0x8_7654_3210;
    (0..CELLS - 2).fold(0, |index, tile| {
        let shift = 4 * (cells >> (4 * tile) & 15);
        let place = free_before >> shift & 15;
        free_before = free_before.wrapping_sub(0x1_1111_1110 << shift);
        index * (CELLS - tile) + place as usize
    })
}
