//! Segments follow the head, so the one on a cell is as far from the head as the head's last
//! visit there is old. One grid of visit times therefore answers a query in constant time, and
//! the body is never moved. The same grid holds the snacks, which halves the memory touched.

use crate::input::{Command, Snack};
use judgekit::Result;
use judgekit::memory::Table;

/// Marks a cell that holds a snack's colour. Read as a time, it is older than any snake is long.
const SNACK: u32 = 1 << 31;
const NO_SEGMENT: i32 = -1;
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
}

impl Snake {
    pub fn new(side: u32, snacks: usize, commands: usize) -> Result<Self> {
        let mut grid = Table::zeroed((side * side) as usize, snacks + commands)?;
        grid[0] = 1;
        let colours = vec![NO_SEGMENT, 0];
        Ok(Self { side, grid, colours, length: 1, now: 1 })
    }

    #[inline]
    pub fn prefetch(&self, cell: u32) {
        self.grid.prefetch(cell as usize);
    }

    pub fn place(&mut self, snacks: &[Snack]) -> Result<()> {
        let grid = &mut *self.grid;
        for snack in snacks {
            if std::mem::replace(&mut grid[snack.cell as usize], SNACK | snack.colour) != 0 {
                return Err(snack.misplaced(self.side));
            }
        }
        Ok(())
    }

    /// Moves and queries come in no predictable order, so both take one path with no branch.
    pub fn run(&mut self, commands: &[Command], mut answer: impl FnMut(i32)) -> Result<()> {
        let grid = &mut *self.grid;
        let mut segments = [0; BATCH];
        let mut count = 0;
        let (mut now, mut length) = (self.now, self.length);
        let mut result = Ok(());
        self.colours.resize(length as usize + commands.len() + 2, 0);
        for command in commands {
            let moves = u32::from(command.is_move);
            let cell = &mut grid[command.cell as usize];
            now += moves;
            // The tail has moved on by now, so the head may take its cell.
            let index = length.saturating_sub(now.wrapping_sub(*cell));
            if index * moves != 0 {
                result = Err(command.collision(self.side));
                break;
            }
            segments[count] = index;
            count += 1 - moves as usize;
            self.colours[length as usize + 1] = (*cell & !SNACK) as i32;
            length += moves & (*cell >> 31);
            *cell ^= (*cell ^ now) & moves.wrapping_neg();
        }
        (self.now, self.length) = (now, length);
        // Colours never change, so they can be fetched in a loop whose cache misses overlap.
        for segment in &mut segments[..count] {
            *segment = self.colours[*segment as usize] as u32;
        }
        segments[..count].iter().for_each(|&colour| answer(colour as i32));
        result
    }
}
