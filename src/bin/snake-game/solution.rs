//! The body is a ring, and the occupied cells are one bit each, so a move takes constant time
//! with no hashing. The bits are kept in square tiles that are made when the head first enters
//! them: a short game on a huge board stays small. A new tile's cells beyond the walls are marked
//! as occupied, so one test finds both kinds of collision.

/// A row of a tile is one `u128`.
const TILE_SIDE: u32 = 128;
const GAME_OVER: i32 = -1;

/// `row * ROW + column`, so that a move is one addition. A step off the top or the left wraps
/// round to a row or a column of 65,535, which is off the board too.
type Cell = u32;
const ROW: u32 = 1 << 16;
/// The bits of a cell that say which tile it is in.
const TILE_BITS: u32 = !((TILE_SIDE - 1) * ROW + TILE_SIDE - 1);
/// Far from any board.
const NOWHERE: Cell = 50_000 * ROW;

/// What a move adds to a cell and to its bit's number, by its letter's place in the alphabet. Moves
/// are hard to predict, so a table beats a `match`.
const STEPS: [[i32; 2]; 32] = {
    let mut steps = [[0; 2]; 32];
    steps[b'U' as usize % 32] = [-(ROW as i32), -(TILE_SIDE as i32)];
    steps[b'D' as usize % 32] = [ROW as i32, TILE_SIDE as i32];
    steps[b'L' as usize % 32] = [-1, -1];
    steps[b'R' as usize % 32] = [1, 1];
    steps
};

pub struct SnakeGame {
    width: u32,
    height: u32,
    food: Vec<[i32; 2]>,
    head: Cell,
    /// The head's bit in `occupied`.
    head_bit: u32,
    score: i32,
    moves: usize,
    /// The head's bit after each recent move. The index is the move's number modulo the length,
    /// which is a power of two.
    trail: Vec<u32>,
    occupied: Vec<u64>,
    /// For each tile, the bit number where it ends in `occupied`, or 0 until it is made.
    tiles: Vec<u32>,
}

// The program around this file skips the two allocating wrappers that LeetCode calls.
#[allow(dead_code)]
impl SnakeGame {
    pub fn new(width: i32, height: i32, food: Vec<Vec<i32>>) -> Self {
        let food = food.iter().map(|cell| [cell[0], cell[1]]).collect();
        Self::with_food(width, height, food)
    }

    pub fn make_a_move(&mut self, direction: String) -> i32 {
        self.play(&direction.as_bytes()[..1], |_, _| {});
        self.score
    }
}

impl SnakeGame {
    pub fn with_food(width: i32, height: i32, food: Vec<[i32; 2]>) -> Self {
        let (width, height) = (width as u32, height as u32);
        let tiles = vec![0; (width.div_ceil(TILE_SIDE) * height.div_ceil(TILE_SIDE)) as usize];
        let (trail, occupied) = (vec![0], Vec::new());
        let mut game = Self {
            width,
            height,
            food,
            head: 0,
            head_bit: 0,
            score: 0,
            moves: 0,
            trail,
            occupied,
            tiles,
        };
        game.bit_of(0);
        game.occupied[0] |= 1;
        game
    }

    /// Makes the moves `U`, `D`, `L` and `R`. `report` gets the score after them, or -1 once the
    /// game is over, and for how many moves in a row that is the result.
    #[inline(always)]
    pub fn play(&mut self, mut directions: &[u8], mut report: impl FnMut(i32, usize)) {
        // The move that has changed the score counts toward the new one.
        let mut count = 0;
        while self.score != GAME_OVER {
            let food = self.next_food();
            let plain = self.glide(directions, food);
            count += plain;
            let [direction, ref rest @ ..] = directions[plain..] else {
                return report(self.score, count);
            };
            let score = self.step(direction, food).unwrap_or(GAME_OVER);
            if score != self.score {
                report(self.score, count);
                (self.score, count) = (score, 0);
            }
            (directions, count) = (rest, count + 1);
        }
        report(GAME_OVER, count + directions.len());
    }

    /// Makes moves for as long as they stay within the tile, and neither eat nor collide. Returns
    /// how many it made. Most moves are such, and this loop keeps all that they need in registers.
    #[inline(always)]
    fn glide(&mut self, directions: &[u8], food: Cell) -> usize {
        let (occupied, trail) = (&mut self.occupied[..], &mut self.trail[..]);
        let (mut head, mut bit, mut moves) = (self.head, self.head_bit, self.moves);
        let (ring, score) = (trail.len() - 1, self.score as usize);
        let trail = &mut trail[..=ring];
        for &direction in directions {
            let [cell_step, bit_step] = STEPS[usize::from(direction % 32)];
            let (next, next_bit) =
                (head.wrapping_add_signed(cell_step), bit.wrapping_add_signed(bit_step));
            if (next ^ head) & TILE_BITS != 0 || next == food || !occupy(occupied, next_bit) {
                break;
            }
            vacate(occupied, trail[(moves - score) & ring]);
            (head, bit, moves) = (next, next_bit, moves + 1);
            trail[moves & ring] = bit;
        }
        (self.head, self.head_bit) = (head, bit);
        moves - std::mem::replace(&mut self.moves, moves)
    }

    /// Makes any one move, and returns the new score unless it ends the game.
    #[inline(always)]
    fn step(&mut self, direction: u8, food: Cell) -> Option<i32> {
        let [cell_step, bit_step] = STEPS[usize::from(direction % 32)];
        let (neck, mut score) = (self.head, self.score as usize);
        self.head = neck.wrapping_add_signed(cell_step);
        self.head_bit = match (self.head ^ neck) & TILE_BITS {
            0 => self.head_bit.wrapping_add_signed(bit_step),
            _ => self.bit_of(self.head)?,
        };
        if self.head == food {
            score += 1;
            if score == self.trail.len() {
                // With two copies of the ring, each entry is also where the doubled length looks.
                self.trail.extend_from_within(..);
            }
        } else {
            // The tail leaves first, so the head may take its cell.
            vacate(&mut self.occupied, self.trail[(self.moves - score) & (self.trail.len() - 1)]);
        }
        self.moves += 1;
        let slot = self.moves & (self.trail.len() - 1);
        self.trail[slot] = self.head_bit;
        occupy(&mut self.occupied, self.head_bit).then_some(score as i32)
    }

    #[inline(always)]
    fn next_food(&self) -> Cell {
        // A negative coordinate becomes huge, so one comparison covers both walls.
        match self.food.get(self.score as usize).map(|food| food.map(|value| value as u32)) {
            Some([row, column]) if row < self.height && column < self.width => row * ROW + column,
            _ => NOWHERE,
        }
    }

    /// The number of a cell's bit, if it is on the board. Its tile is made if need be.
    #[cold]
    fn bit_of(&mut self, cell: Cell) -> Option<u32> {
        let (row, column) = (cell / ROW, cell % ROW);
        if row >= self.height || column >= self.width {
            return None;
        }
        let tile = row / TILE_SIDE * self.width.div_ceil(TILE_SIDE) + column / TILE_SIDE;
        let end = &mut self.tiles[tile as usize];
        if *end == 0 {
            let (top, left) = (row - row % TILE_SIDE, column - column % TILE_SIDE);
            let wall = u128::MAX.checked_shl(self.width - left).unwrap_or(0);
            for row in top..top + TILE_SIDE {
                let bits = if row < self.height { wall } else { u128::MAX };
                self.occupied.extend([bits as u64, (bits >> 64) as u64]);
            }
            *end = (self.occupied.len() * 64) as u32;
        }
        Some(*end - TILE_SIDE * TILE_SIDE + row % TILE_SIDE * TILE_SIDE + column % TILE_SIDE)
    }
}

/// Marks a cell, and says whether it was free.
#[inline(always)]
fn occupy(occupied: &mut [u64], bit: u32) -> bool {
    let (word, mask) = (&mut occupied[bit as usize / 64], 1 << (bit % 64));
    let was_free = *word & mask == 0;
    *word |= mask;
    was_free
}

#[inline(always)]
fn vacate(occupied: &mut [u64], bit: u32) {
    occupied[bit as usize / 64] &= !(1 << (bit % 64));
}
