//! Luogu P9804, Kolorowy wąż: the colour on a cell, as a snake moves and eats.
//!
//! The grid is far larger than the cache. So lines are read in batches, and each one's cell is
//! prefetched while the rest of its batch is parsed.

mod input;
#[cfg(test)]
mod kit;
mod solution;

use input::{Command, Header, Snack};
use judgekit::{Output, Result, Scanner};
use solution::{BATCH, Snake};
use std::io::Write;

fn main() -> std::process::ExitCode {
    judgekit::run(solve)
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
    let Header { side, snacks, commands } = Header::read(input)?;
    let mut snake = Snake::new(side, snacks, commands)?;

    let (mut room, mut left) = ([Snack::default(); BATCH], snacks);
    while left > 0 {
        let room = &mut room[..left.min(BATCH)];
        let snacks = Snack::read_batch(input, side, room, |cell| snake.prefetch(cell))?;
        left -= snacks.items.len();
        snake.place(snacks)?;
    }

    let (mut room, mut left) = ([Command::default(); BATCH], commands);
    let mut head = (0, 0);
    while left > 0 {
        let room = &mut room[..left.min(BATCH)];
        let commands =
            Command::read_batch(input, side, &mut head, room, |cell| snake.prefetch(cell))?;
        left -= commands.items.len();
        snake.run(commands, |answers| output.number_lines(answers))?;
    }

    if input.peek()?.is_some() {
        output.flush();
        let line = input.line_number();
        let warning = format!("warning: line {line}: ignoring all after command {commands}");
        let _ = writeln!(std::io::stderr(), "{warning}");
    }
    Ok(())
}
