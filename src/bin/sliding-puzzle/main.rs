//! LeetCode 773, Sliding Puzzle, as a program that reads standard input.

#[cfg(test)]
mod driver;
#[cfg(test)]
mod kit;
mod solution;

use judgekit::puzzle::read_boards;
use judgekit::{Output, Result, Scanner};

fn main() -> std::process::ExitCode {
    judgekit::run(solve)
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
    read_boards(input, solution::COLUMNS, |board| {
        output.line(solution::fewest_slides(board));
        Ok(())
    })
}
