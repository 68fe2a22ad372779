//! Segments follow the head, so the one on a cell is as far from the head as the head's last
//! visit there is old. One grid of visit times therefore answers a query in constant time, and
//! the body is never moved. The same grid holds the snacks, which halves the memory touched.
//!
//! For example, at time 9 a snake of length 3 lies on the cells visited at times 7, 8 and 9. Those
//! are 2, 1 and 0 moves old, so they hold segments 1 (the tail), 2 and 3 (the head). In general
//! the segment is the length less the age, and an age of the length or more means none.

use crate::input::{Batch, Command, Snack};
use judgekit::Result;
use judgekit::memory::Table;

/// Marks a cell that holds a snack's colour. Read as a time, it is older than any snake is long.
const SNACK: u32 = 1 << 31;
const NO_SEGMENT: i32 = -1;
/// Snacks that fall this thickly on the grid's pages of memory leave few of them untouched.
const CELLS_PER_SNACK_WHEN_DENSE: usize = 256;
/// The most commands that `Snake::run` takes at once.
pub const BATCH: usize = 512;

pub struct Snake {
    side: u32,
    /// For each cell: 0, a snack, or when the head last came.
    grid: Table<u32>,
    /// `NO_SEGMENT`, then the segments' colours from tail to head.
    colours: Vec<i32>,
    now: u32,
    /// How many more snacks must arrive before the whole grid is asked for, if it ever is.
    snacks_until_populating: Option<usize>,
    /// For each query of a batch: at first its segment, or 0, and then its answer.
    answers: [i32; BATCH],
    /// The snacks that a batch has eaten. Each is at the snake's length before it, modulo `BATCH`.
    meals: [u32; BATCH],
}

impl Snake {
    pub fn new(side: u32, snacks: usize, commands: usize) -> Result<Self> {
        let mut grid = Table::zeroed((side * side) as usize, snacks + commands)?;
        grid[0] = 1;
        // The header's count may be wrong, so trust it only once some snacks arrive.
        let enough = grid.len() / CELLS_PER_SNACK_WHEN_DENSE;
        Ok(Self {
            side,
            grid,
            colours: vec![NO_SEGMENT, 0],
            now: 1,
            snacks_until_populating: (snacks > enough).then_some(enough / 64),
            answers: [0; BATCH],
            meals: [0; BATCH],
        })
    }

    /// Notes that `cell` will soon be needed.
    #[inline(always)]
    pub fn prefetch(&self, cell: u32) {
        self.grid.prefetch(cell as usize);
    }

    pub fn place(&mut self, snacks: Batch<Snack>) -> Result<()> {
        if let Some(left) = self.snacks_until_populating {
            self.snacks_until_populating = left.checked_sub(snacks.items.len());
            if self.snacks_until_populating.is_none() {
                self.grid.populate();
            }
        }
        let grid = &mut *self.grid;
        let clash = snacks.items.iter().position(|snack| {
            std::mem::replace(&mut grid[snack.cell as usize], SNACK | snack.colour) != 0
        });
        clash.map_or(Ok(()), |at| Err(snacks.items[at].misplaced(self.side, snacks.line_of(at))))
    }

    /// Runs the commands up to the first collision, and hands the queries' results to `answer`.
    pub fn run(&mut self, commands: Batch<Command>, answer: impl FnOnce(&[i32])) -> Result<()> {
        let Progress { queries, done } = self.find_segments(commands.items);
        // Colours never change, so they can be fetched in a loop whose cache misses overlap.
        let answers = &mut self.answers[..queries];
        answers.iter_mut().for_each(|answer| *answer = self.colours[*answer as usize]);
        answer(answers);
        let collision = commands.items.get(done);
        collision.map_or(Ok(()), |hit| Err(hit.collision(self.side, commands.line_of(done))))
    }

    /// Makes the moves, and notes the segment that each query asks about.
    ///
    /// Moves and queries come in no predictable order, and a branch guessed wrongly costs more
    /// than a whole command. So each command does the work of both kinds: it writes to the next
    /// free slot of each list, and a slot is kept only if that list's count then grows.
    #[inline(never)]
    fn find_segments(&mut self, commands: &[Command]) -> Progress {
        let grid = &mut *self.grid;
        let old_length = self.colours.len() - 1;
        let (mut now, mut length, mut queries) = (self.now, old_length as u32, 0u32);
        let mut rest = commands;
        while let [Command { cell, if_move }, later @ ..] = rest {
            let cell = &mut grid[*cell as usize];
            let content = *cell;
            // All ones is -1, so a move takes one unit of time.
            now = now.wrapping_sub(*if_move);
            // The tail has moved on by now, so the head may take its cell.
            let age = now.wrapping_sub(content);
            let segment = length.saturating_sub(age);
            // This branch is taken at most once, so it is always guessed right.
            if segment & if_move != 0 {
                break;
            }

            // A query keeps its answer.
            self.answers[queries as usize % BATCH] = segment as i32;
            queries += if_move.wrapping_add(1);

            // A move onto a snack keeps its colour, as the new head.
            self.meals[length as usize % BATCH] = content;
            length += (content & if_move) / SNACK;

            // A move stamps the cell with the time: adding its age brings it up to now.
            *cell = content.wrapping_add(age & if_move);
            rest = later;
        }
        self.now = now;
        let meals = (old_length..length as usize).map(|length| self.meals[length % BATCH]);
        self.colours.extend(meals.map(|snack| (snack & !SNACK) as i32));
        Progress { queries: queries as usize, done: commands.len() - rest.len() }
    }
}

/// How far a batch of commands got.
struct Progress {
    queries: usize,
    /// How many commands were run. The next, if there is one, runs into the body.
    done: usize,
}
