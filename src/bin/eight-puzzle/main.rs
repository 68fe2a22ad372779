//! Aizu ALDS1_13_B, 8 Puzzle: the fewest slides that solve a 3 by 3 board.

#[cfg(test)]
mod kit;
mod solution;

use judgekit::puzzle::read_boards;
use judgekit::{Output, Result, Scanner};

fn main() -> std::process::ExitCode {
    judgekit::run(solve)
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
    let mut solver = solution::Solver::new();
    read_boards(input, solution::SIDE, |board| {
        output.line(solver.fewest_slides(board));
        Ok(())
    })
}
