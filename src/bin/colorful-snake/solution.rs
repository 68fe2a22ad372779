//! Segments follow the head, so the one on a cell is as far from the head as the head's last
//! visit there is old. One grid of visit times therefore answers a query in constant time, and
//! the body is never moved. The same grid holds the snacks, which halves the memory touched.
//!
//! For example, at time 9 a snake of length 3 lies on the cells visited at times 7, 8 and 9. Those
//! are 2, 1 and 0 moves old, so they hold segments 1 (the tail), 2 and 3 (the head). In general
//! the segment is the length less the age, and an age of the length or more means none.

use crate::input::{Command, Snack};
use judgekit::Result;
use judgekit::memory::Table;

/// Marks a cell that holds a snack's colour. Read as a time, it is older than any snake is long.
const SNACK: u32 = 1 << 31;
const NO_SEGMENT: i32 = -1;
/// Snacks that fall this thickly on the grid's pages of memory leave few of them untouched.
const CELLS_PER_SNACK_WHEN_DENSE: usize = 256;
const PREFETCHED_TOGETHER: usize = 8;
/// The most commands that `Snake::run` takes at once.
pub const BATCH: usize = 256;

pub struct Snake {
    side: u32,
    /// For each cell: 0, a snack, or when the head last came.
    grid: Table<u32>,
    /// `NO_SEGMENT`, then the segments' colours from tail to head, then spare slots.
    colours: Vec<i32>,
    length: u32,
    now: u32,
    /// How many more snacks must arrive before the whole grid is asked for, if it ever is.
    snacks_until_populating: Option<usize>,
    /// The last few cells given to `prefetch`, and how many it has been given.
    upcoming: [u32; PREFETCHED_TOGETHER],
    noted: usize,
}

impl Snake {
    pub fn new(side: u32, snacks: usize, commands: usize) -> Result<Self> {
        let mut grid = Table::zeroed((side * side) as usize, snacks + commands)?;
        grid[0] = 1;
        let colours = vec![NO_SEGMENT, 0];
        // The header's count may be a lie, so the first snacks have to arrive before it is trusted.
        let enough = grid.len() / CELLS_PER_SNACK_WHEN_DENSE;
        let snacks_until_populating = (snacks > enough).then_some(enough / 64);
        Ok(Self {
            side,
            grid,
            colours,
            length: 1,
            now: 1,
            snacks_until_populating,
            upcoming: Default::default(),
            noted: 0,
        })
    }

    /// Notes that `cell` will soon be needed. Each prefetch stalls the processor while it looks up
    /// the cell's page, but several in a row share one stall.
    #[inline(always)]
    pub fn prefetch(&mut self, cell: u32) {
        let slot = self.noted % PREFETCHED_TOGETHER;
        self.upcoming[slot] = cell;
        self.noted += 1;
        if slot == PREFETCHED_TOGETHER - 1 {
            self.upcoming.iter().for_each(|&cell| self.grid.prefetch(cell as usize));
        }
    }

    pub fn place(&mut self, snacks: &[Snack]) -> Result<()> {
        if let Some(left) = self.snacks_until_populating {
            self.snacks_until_populating = left.checked_sub(snacks.len());
            if self.snacks_until_populating.is_none() {
                self.grid.populate();
            }
        }
        let grid = &mut *self.grid;
        for snack in snacks {
            if std::mem::replace(&mut grid[snack.cell as usize], SNACK | snack.colour) != 0 {
                return Err(snack.misplaced(self.side));
            }
        }
        Ok(())
    }

    /// Runs the commands up to the first collision, and hands each query's result to `answer`.
    pub fn run(&mut self, commands: &[Command], mut answer: impl FnMut(i32)) -> Result<()> {
        let mut segments = [0; BATCH];
        let Progress { queries, collision } = self.find_segments(commands, &mut segments);
        // Colours never change, so they can be fetched in a loop whose cache misses overlap.
        let mut colours = [0; BATCH];
        for (colour, &segment) in colours.iter_mut().zip(&segments[..queries]) {
            *colour = self.colours[segment as usize];
        }
        colours[..queries].iter().for_each(|&colour| answer(colour));
        collision.map_or(Ok(()), |command| Err(command.collision(self.side)))
    }

    /// Makes the moves, and lists in `segments` the segment that each query asks about, or 0.
    ///
    /// Moves and queries come in no predictable order, and a branch guessed wrongly costs more
    /// than a whole command. So each command does the work of both kinds: it writes to the next
    /// free slot of each list, and a slot is kept only if that list's count then grows.
    #[inline(never)]
    fn find_segments(&mut self, commands: &[Command], segments: &mut [u32; BATCH]) -> Progress {
        // Every command may eat, and the last still needs a free slot.
        self.colours.resize(self.length as usize + commands.len() + 2, 0);
        let (grid, colours) = (&mut *self.grid, &mut *self.colours);
        let (mut now, mut length) = (self.now, self.length);
        let mut progress = Progress { queries: 0, collision: None };
        for command in commands {
            // 1 for a move, and 0 for a query.
            let moves = u32::from(command.is_move);
            let cell = &mut grid[command.cell as usize];
            let content = *cell;
            now += moves;
            // The tail has moved on by now, so the head may take its cell.
            let age = now.wrapping_sub(content);
            let segment = length.saturating_sub(age);
            // This branch is taken at most once, so it is always guessed right.
            if segment * moves != 0 {
                progress.collision = Some(*command);
                break;
            }

            // A query keeps its answer.
            segments[progress.queries] = segment;
            progress.queries += 1 - moves as usize;

            // A move onto a snack keeps its colour, as the new head.
            colours[length as usize + 1] = (content & !SNACK) as i32;
            length += moves & u32::from(content >= SNACK);

            // A move stamps the cell with the time: adding its age brings it up to now.
            *cell = content.wrapping_add(age * moves);
        }
        (self.now, self.length) = (now, length);
        progress
    }
}

/// How far a batch of commands got.
struct Progress {
    queries: usize,
    /// The move that ended it early, by running into the body.
    collision: Option<Command>,
}
