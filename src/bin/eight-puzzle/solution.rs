//! One breadth-first search from the goal serves every board. It goes only as far as the boards
//! so far have needed, and after that a board costs one lookup.

use judgekit::puzzle::{goal, is_solvable, neighbours};

pub const SIDE: usize = 3;
const CELLS: usize = SIDE * SIDE;
const SOLVABLE_BOARDS: usize = 181_440;
/// A one in the nibble of every tile.
const ONES: u64 = 0x1_1111_1111;

/// A nibble a tile: the cell that it is on. The blank's is the lowest.
type Cells = u64;

pub struct Solver {
    /// By `index`: one more than the distance, or 0 until the search gets there.
    distances: Vec<u8>,
    /// The farthest boards so far, by the blank's cell. Boards that have the same slides are
    /// expanded together, which leaves the processor no branch to guess.
    frontier: [Vec<Cells>; CELLS],
    farthest: u8,
}

impl Solver {
    pub fn new() -> Self {
        let mut solver =
            Self { distances: vec![0; SOLVABLE_BOARDS], frontier: Default::default(), farthest: 0 };
        solver.distances[index(cells_of(goal()))] = 1;
        solver.frontier[CELLS - 1].push(cells_of(goal()));
        solver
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
        self.farthest += 1;
        let (distances, entry) = (&mut self.distances[..], self.farthest + 1);
        for (blank, boards) in std::mem::take(&mut self.frontier).iter().enumerate() {
            for from in neighbours(blank, SIDE, SIDE).into_iter().flatten() {
                // Indices first: a store whose address takes long to compute holds up later loads.
                let slid = boards.iter().map(|&cells| slide(cells, from as u64));
                let slid: Vec<_> = slid.map(|cells| (cells, index(cells))).collect();
                let next = &mut self.frontier[from];
                let mut length = next.len();
                next.resize(length + slid.len(), 0);
                for (cells, index) in slid {
                    let is_new = distances[index] == 0;
                    distances[index] |= entry * u8::from(is_new);
                    next[length] = cells;
                    length += usize::from(is_new);
                }
                next.truncate(length);
            }
        }
    }
}

/// Exchanges the blank and the tile on the cell `from`.
fn slide(cells: Cells, from: u64) -> Cells {
    // That tile's nibble becomes the only zero, and so the lowest that borrows.
    let others = cells ^ (from * ONES);
    let tile = (others.wrapping_sub(ONES) & !others & (8 * ONES)).trailing_zeros() - 3;
    let change = (cells & 15) ^ from;
    cells ^ change ^ (change << tile)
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
        free_before = free_before.wrapping_sub(ONES << 4 << shift);
        index * (CELLS - tile) + place as usize
    })
}
