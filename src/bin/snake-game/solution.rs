//! The body is a ring, and the occupied cells are one bit each, so a move takes constant time
//! with no hashing. The bits are kept in square tiles that are made when the head first enters
//! them: a short game on a huge board stays small.

const TILE_SIDE: u32 = 128;
const TILE_WORDS: usize = (TILE_SIDE * TILE_SIDE / 64) as usize;
const GAME_OVER: i32 = -1;

/// `row * ROW + column`, so that a move is one addition. A step off the top or the left wraps
/// round to a row or a column of 65,535, which is off the board too.
type Cell = u32;
const ROW: u32 = 1 << 16;
/// The bits of a cell that say which tile it is in.
const TILE_BITS: u32 = !((TILE_SIDE - 1) * ROW + TILE_SIDE - 1);
/// Far from any board.
const NOWHERE: Cell = 50_000 * ROW;

/// What a move adds to a cell, by its letter's place in the alphabet. Moves are hard to predict,
/// so a table beats a `match`.
const STEPS: [i32; 32] = {
    let mut steps = [0; 32];
    steps[b'U' as usize % 32] = -(ROW as i32);
    steps[b'D' as usize % 32] = ROW as i32;
    steps[b'L' as usize % 32] = -1;
    steps[b'R' as usize % 32] = 1;
    steps
};

pub struct SnakeGame {
    width: u32,
    height: u32,
    food: Vec<[i32; 2]>,
    next_food: Cell,
    head: Cell,
    score: i32,
    moves: usize,
    /// Where the head was after each recent move, as a bit number in `occupied`. The index is the
    /// move's number modulo the length, which is a power of two.
    trail: Vec<u32>,
    occupied: Vec<u64>,
    /// For each tile, the bit number where it ends in `occupied`, or 0 until it is made.
    tiles: Vec<u32>,
    head_tile_start: u32,
}

// The program around this file skips the two allocating wrappers that LeetCode calls.
#[allow(dead_code)]
impl SnakeGame {
    pub fn new(width: i32, height: i32, food: Vec<Vec<i32>>) -> Self {
        let food = food.iter().map(|cell| [cell[0], cell[1]]).collect();
        Self::with_food(width, height, food)
    }

    pub fn make_a_move(&mut self, direction: String) -> i32 {
        self.step(direction.as_bytes()[0])
    }
}

impl SnakeGame {
    pub fn with_food(width: i32, height: i32, food: Vec<[i32; 2]>) -> Self {
        let (width, height) = (width as u32, height as u32);
        let mut game = Self {
            width,
            height,
            food,
            next_food: NOWHERE,
            head: 0,
            score: 0,
            moves: 0,
            trail: vec![0],
            occupied: Vec::new(),
            tiles: vec![0; (width.div_ceil(TILE_SIDE) * height.div_ceil(TILE_SIDE)) as usize],
            head_tile_start: 0,
        };
        game.serve_food();
        game.enter_tile();
        game.occupy();
        game
    }

    /// Moves `U`, `D`, `L` or `R`, and returns the score, or -1 once the game is over.
    #[inline(always)]
    pub fn step(&mut self, direction: u8) -> i32 {
        let neck = self.head;
        self.head = neck.wrapping_add_signed(STEPS[usize::from(direction % 32)]);
        if self.head / ROW >= self.height || self.head % ROW >= self.width {
            return self.end();
        }
        if self.head == self.next_food {
            self.grow();
        } else {
            // The tail leaves first, so the head may take its cell.
            let tail = self.trail[(self.moves - self.score as usize) & (self.trail.len() - 1)];
            self.occupied[tail as usize / 64] &= !(1 << (tail % 64));
        }
        self.moves += 1;
        if (self.head ^ neck) & TILE_BITS != 0 {
            self.enter_tile();
        }
        if self.occupy() { self.score } else { self.end() }
    }

    /// With no board left, every later move hits a wall.
    #[cold]
    fn end(&mut self) -> i32 {
        self.height = 0;
        GAME_OVER
    }

    #[inline(always)]
    fn grow(&mut self) {
        self.score += 1;
        if self.score as usize == self.trail.len() {
            // With two copies of the ring, each entry is also where the doubled length looks.
            self.trail.extend_from_within(..);
        }
        self.serve_food();
    }

    #[inline(always)]
    fn serve_food(&mut self) {
        // A negative coordinate becomes huge, so one comparison covers both walls.
        self.next_food =
            match self.food.get(self.score as usize).map(|food| food.map(|it| it as u32)) {
                Some([row, column]) if row < self.height && column < self.width => {
                    row * ROW + column
                }
                _ => NOWHERE,
            };
    }

    /// Marks the head's cell, and says whether it was free.
    #[inline(always)]
    fn occupy(&mut self) -> bool {
        let within = self.head / ROW % TILE_SIDE * TILE_SIDE + self.head % TILE_SIDE;
        let bit = self.head_tile_start + within;
        let slot = self.moves & (self.trail.len() - 1);
        self.trail[slot] = bit;
        let (word, mask) = (&mut self.occupied[bit as usize / 64], 1 << (bit % 64));
        let was_free = *word & mask == 0;
        *word |= mask;
        was_free
    }

    #[cold]
    fn enter_tile(&mut self) {
        let (row, column) = (self.head / ROW / TILE_SIDE, self.head % ROW / TILE_SIDE);
        let end = &mut self.tiles[(row * self.width.div_ceil(TILE_SIDE) + column) as usize];
        if *end == 0 {
            self.occupied.resize(self.occupied.len() + TILE_WORDS, 0);
            *end = (self.occupied.len() * 64) as u32;
        }
        self.head_tile_start = *end - TILE_SIDE * TILE_SIDE;
    }
}
