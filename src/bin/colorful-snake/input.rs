//! The judge's format. Cells are numbered row by row, from 0.

use judgekit::{Error, Result, Scanner};

const MAX_SIDE: u32 = 10_000;
const MAX_COMMANDS: usize = 100_000_000;
const MAX_COLOUR: u32 = 1_000_000_000;

/// The rows down and the columns right that a move goes, by its letter's place in the alphabet.
/// Moves are hard to predict, so a table beats a `match`.
const STEPS: [(i8, i8); 32] = {
    let mut steps = [(0, 0); 32];
    steps[b'G' as usize % 32] = (-1, 0);
    steps[b'D' as usize % 32] = (1, 0);
    steps[b'L' as usize % 32] = (0, -1);
    steps[b'P' as usize % 32] = (0, 1);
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
    pub line: u64,
}

/// A move of the head onto `cell`, or a query about `cell`.
#[derive(Clone, Copy, Default)]
pub struct Command {
    pub cell: u32,
    pub is_move: bool,
    pub line: u64,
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
    #[inline(always)]
    pub fn read(input: &mut Scanner, side: u32) -> Result<Self> {
        let [row, column, colour] = input.numbers([
            ("a row", 1..=side),
            ("a column", 1..=side),
            ("a colour", 0..=MAX_COLOUR),
        ])?;
        let cell = (row - 1) * side + column - 1;
        Ok(Self { cell, colour, line: input.line_number() })
    }

    /// The error for a snack whose cell is taken.
    #[cold]
    pub fn misplaced(&self, side: u32) -> Error {
        let found = match self.cell {
            0 => "(1, 1), where the snake starts".to_string(),
            cell => format!("a second snack on {}", describe(cell, side)),
        };
        Error::at(self.line, "a snack on a free cell", found)
    }
}

impl Command {
    /// `head` is a row and a column, from 0; a move updates it.
    #[inline(always)]
    pub fn read(input: &mut Scanner, side: u32, head: &mut (u32, u32)) -> Result<Self> {
        let letter = input.command("a command (G, D, L, P or Z)", b"GDLPZ")?;
        let line = input.line_number();
        if letter == b'Z' {
            let [row, column] = input.numbers([("a row", 1..=side), ("a column", 1..=side)])?;
            return Ok(Self { cell: (row - 1) * side + column - 1, is_move: false, line });
        }
        let (down, right) = STEPS[usize::from(letter % 32)];
        let row = head.0.wrapping_add_signed(down.into());
        let column = head.1.wrapping_add_signed(right.into());
        if row.max(column) >= side {
            let found = format!("\"{}\", which leaves the board", char::from(letter));
            return Err(Error::at(line, "a move within the board", found));
        }
        *head = (row, column);
        Ok(Self { cell: row * side + column, is_move: true, line })
    }

    /// The error for a move that runs into the snake.
    #[cold]
    pub fn collision(&self, side: u32) -> Error {
        let found = format!("a move into the snake's body at {}", describe(self.cell, side));
        Error::at(self.line, "a move to a free cell", found)
    }
}

fn describe(cell: u32, side: u32) -> String {
    format!("({}, {})", cell / side + 1, cell % side + 1)
}
