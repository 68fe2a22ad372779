//! Aizu ALDS1_13_C, 15 Puzzle: the fewest slides that solve a 4 by 4 board.
//!
//! Read `search` first, then `pattern`, which rests on `layouts`, `orders` and `states`. `round` is
//! the inner loop, `sequences` stands alone, and `solution` chooses how large the tables should be.

#[cfg(test)]
mod kit;
mod layouts;
mod orders;
mod pattern;
mod round;
mod search;
mod sequences;
mod solution;
mod states;

use judgekit::puzzle::read_boards;
use judgekit::{Output, Result, Scanner};

fn main() -> std::process::ExitCode {
    judgekit::run(solve)
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
    let mut solver = solution::Solver::default();
    read_boards(input, 4, |board| {
        output.line(solver.fewest_slides(board));
        Ok(())
    })
}
