//! The body is a queue, and the occupied cells are one bit each, so a move takes constant time
//! with no hashing. The bits are kept in square tiles that are made when the head first enters
//! them: a short game on a huge board stays small.

use std::collections::VecDeque;

const TILE_SIDE: usize = 128;
const TILE_WORDS: usize = TILE_SIDE * TILE_SIDE / 64;
const GAME_OVER: i32 = -1;

pub struct SnakeGame {
    width: usize,
    height: usize,
    food: Vec<[i32; 2]>,
    head: (i32, i32),
    score: i32,
    /// The body's cells from tail to head, as bit numbers in `occupied`.
    body: VecDeque<u32>,
    occupied: Vec<u64>,
    /// For each tile, the bit number where it ends in `occupied`, or 0 until it is made.
    tiles: Vec<u32>,
    head_tile: (usize, usize),
    head_tile_end: u32,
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
        let (width, height) = (width as usize, height as usize);
        let mut game = Self {
            width,
            height,
            food,
            head: (0, 0),
            score: 0,
            body: VecDeque::new(),
            occupied: Vec::new(),
            tiles: vec![0; width.div_ceil(TILE_SIDE) * height.div_ceil(TILE_SIDE)],
            head_tile: (0, 0),
            head_tile_end: 0,
        };
        game.enter_tile(0, 0);
        game.occupy(0, 0);
        game
    }

    /// Moves `U`, `D`, `L` or `R`, and returns the score, or -1 once the game is over.
    #[inline(always)]
    pub fn step(&mut self, direction: u8) -> i32 {
        if self.score == GAME_OVER {
            return GAME_OVER;
        }
        let is = |letter| i32::from(direction == letter);
        let row = self.head.0 + is(b'D') - is(b'U');
        let column = self.head.1 + is(b'R') - is(b'L');
        self.head = (row, column);

        let food = self.food.get(self.score as usize);
        if food.is_some_and(|food| (food[0], food[1]) == self.head) {
            self.score += 1;
        } else if let Some(tail) = self.body.pop_front() {
            // The tail leaves first, so the head may take its cell.
            self.occupied[tail as usize / 64] &= !(1 << (tail % 64));
        }
        // A coordinate of -1 becomes huge, so one comparison covers both walls.
        let (row, column) = (row as usize, column as usize);
        if row >= self.height || column >= self.width || !self.occupy(row, column) {
            self.score = GAME_OVER;
        }
        self.score
    }

    /// Puts the head on a cell, and says whether it was free.
    #[inline(always)]
    fn occupy(&mut self, row: usize, column: usize) -> bool {
        if self.head_tile != (row / TILE_SIDE, column / TILE_SIDE) {
            self.enter_tile(row / TILE_SIDE, column / TILE_SIDE);
        }
        let within = row % TILE_SIDE * TILE_SIDE + column % TILE_SIDE;
        let bit = self.head_tile_end - 1 - within as u32;
        self.body.push_back(bit);
        let (word, mask) = (&mut self.occupied[bit as usize / 64], 1 << (bit % 64));
        let was_free = *word & mask == 0;
        *word |= mask;
        was_free
    }

    #[cold]
    fn enter_tile(&mut self, row: usize, column: usize) {
        let end = &mut self.tiles[row * self.width.div_ceil(TILE_SIDE) + column];
        if *end == 0 {
            self.occupied.resize(self.occupied.len() + TILE_WORDS, 0);
            *end = (self.occupied.len() * 64) as u32;
        }
        (self.head_tile, self.head_tile_end) = ((row, column), *end);
    }
}
