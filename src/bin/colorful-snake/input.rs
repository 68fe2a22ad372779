//! The judge's format. Cells are numbered row by row, from 0.

use judgekit::{Error, Result, Scanner};

const MAX_SIDE: u32 = 10_000;
const MAX_COMMANDS: usize = 100_000_000;
const MAX_COLOUR: u32 = 1_000_000_000;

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
        let is = |wanted| u32::from(letter == wanted);
        let row = (head.0 + is(b'D')).wrapping_sub(is(b'G'));
        let column = (head.1 + is(b'P')).wrapping_sub(is(b'L'));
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
