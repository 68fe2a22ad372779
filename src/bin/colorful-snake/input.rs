//! The judge's format. Cells are numbered row by row, from 0.
//!
//! Each kind of line has two readers. `read` takes any layout, and explains what is wrong.
//! `read_batch` takes the usual layout several times faster, and leaves all else to `read`.

use judgekit::{Error, Result, Scanner};

const MAX_SIDE: u32 = 10_000;
const MAX_COMMANDS: usize = 100_000_000;
/// More than the eight digits that `read_batch` takes, so only `read` checks it.
const MAX_COLOUR: u32 = 1_000_000_000;

/// The rows down and the columns right that a move goes, by its letter. Any other byte leaves the
/// board. Moves are hard to predict, so a table beats a `match`.
const STEPS: [(i16, i16); 256] = {
    let mut steps = [(i16::MIN, 0); 256];
    [steps[b'G' as usize], steps[b'g' as usize]] = [(-1, 0); 2];
    [steps[b'D' as usize], steps[b'd' as usize]] = [(1, 0); 2];
    [steps[b'L' as usize], steps[b'l' as usize]] = [(0, -1); 2];
    [steps[b'P' as usize], steps[b'p' as usize]] = [(0, 1); 2];
    steps
};

pub struct Header {
    pub side: u32,
    pub snacks: usize,
    pub commands: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Snack {
    pub cell: u32,
    pub colour: u32,
}

/// A move of the head onto `cell`, or a query about `cell`.
#[derive(Clone, Copy, Default)]
pub struct Command {
    pub cell: u32,
    /// All ones for a move, and 0 for a query, so that it can mask what only a move does.
    pub if_move: u32,
}

/// At least one item, from lines that follow each other.
#[derive(Clone, Copy)]
pub struct Batch<'a, T> {
    pub items: &'a [T],
    last_line: u64,
}

impl<T> Batch<'_, T> {
    pub fn line_of(&self, index: usize) -> u64 {
        self.last_line - (self.items.len() - 1 - index) as u64
    }
}

impl Header {
    pub fn read(input: &mut Scanner) -> Result<Self> {
        let side = input.number("the board's side", 1..=MAX_SIDE)?;
        let snacks = input.number("the snack count", 0..(side * side) as usize)?;
        let commands = input.number("the command count", 0..=MAX_COMMANDS)?;
        Ok(Self { side, snacks, commands })
    }
}

impl Snack {
    pub fn read(input: &mut Scanner, side: u32) -> Result<Self> {
        let cell = read_cell(input, side)?;
        Ok(Self { cell, colour: input.number("a colour", 0..=MAX_COLOUR)? })
    }

    /// `prefetch` hears of each cell as soon as it is known.
    #[inline(never)]
    pub fn read_batch<'a>(
        input: &mut Scanner,
        side: u32,
        room: &'a mut [Self],
        prefetch: impl Fn(u32),
    ) -> Result<Batch<'a, Self>> {
        let count = input.tidy_lines(
            room,
            #[inline(always)]
            |line| {
                let [row, column, colour] = line.numbers()?;
                line.end()?;
                let cell = cell_at(row.wrapping_sub(1), column.wrapping_sub(1), side)?;
                prefetch(cell);
                Some(Self { cell, colour })
            },
        );
        if count == 0 {
            room[0] = Self::read(input, side)?;
        }
        Ok(Batch { items: &room[..count.max(1)], last_line: input.line_number() })
    }

    /// The error for a snack whose cell is taken.
    #[cold]
    pub fn misplaced(&self, side: u32, line: u64) -> Error {
        let found = match self.cell {
            0 => "(1, 1), where the snake starts".to_string(),
            cell => format!("a second snack on {}", describe(cell, side)),
        };
        Error::at(line, "a snack on a free cell", found)
    }
}

impl Command {
    /// `head` is a row and a column, from 0; a move updates it.
    pub fn read(input: &mut Scanner, side: u32, head: &mut (u32, u32)) -> Result<Self> {
        match input.command("a command (G, D, L, P or Z)", b"GDLPZ")? {
            b'Z' => Ok(Self { cell: read_cell(input, side)?, if_move: 0 }),
            letter => Self::step(letter, side, head).ok_or_else(|| {
                let found = format!("\"{}\", which leaves the board", char::from(letter));
                Error::at(input.line_number(), "a move within the board", found)
            }),
        }
    }

    /// `prefetch` hears of each cell as soon as it is known.
    #[inline(never)]
    pub fn read_batch<'a>(
        input: &mut Scanner,
        side: u32,
        head: &mut (u32, u32),
        room: &'a mut [Self],
        prefetch: impl Fn(u32),
    ) -> Result<Batch<'a, Self>> {
        // A copy can stay in registers.
        let mut moving_head = *head;
        let count = input.tidy_lines(
            room,
            #[inline(always)]
            |line| {
                let command = match line.first_byte() {
                    b'Z' => {
                        let [row, column] = line.numbers()?;
                        line.end()?;
                        let cell = cell_at(row.wrapping_sub(1), column.wrapping_sub(1), side)?;
                        Self { cell, if_move: 0 }
                    }
                    letter => {
                        line.end().and_then(|()| Self::step(letter, side, &mut moving_head))?
                    }
                };
                prefetch(command.cell);
                Some(command)
            },
        );
        *head = moving_head;
        if count == 0 {
            room[0] = Self::read(input, side, head)?;
        }
        Ok(Batch { items: &room[..count.max(1)], last_line: input.line_number() })
    }

    /// Moves `head`, unless that would leave the board.
    #[inline(always)]
    fn step(letter: u8, side: u32, head: &mut (u32, u32)) -> Option<Self> {
        let (down, right) = STEPS[usize::from(letter)];
        let row = head.0.wrapping_add_signed(down.into());
        let column = head.1.wrapping_add_signed(right.into());
        let cell = cell_at(row, column, side)?;
        *head = (row, column);
        Some(Self { cell, if_move: u32::MAX })
    }

    /// The error for a move that runs into the snake.
    #[cold]
    pub fn collision(&self, side: u32, line: u64) -> Error {
        let found = format!("a move into the snake's body at {}", describe(self.cell, side));
        Error::at(line, "a move to a free cell", found)
    }
}

fn read_cell(input: &mut Scanner, side: u32) -> Result<u32> {
    let row = input.number("a row", 1..=side)?;
    Ok((row - 1) * side + input.number("a column", 1..=side)? - 1)
}

/// The cell in a row and a column that count from 0, if it is on the board.
#[inline(always)]
fn cell_at(row: u32, column: u32, side: u32) -> Option<u32> {
    (row < side && column < side).then(|| row * side + column)
}

fn describe(cell: u32, side: u32) -> String {
    format!("({}, {})", cell / side + 1, cell % side + 1)
}
