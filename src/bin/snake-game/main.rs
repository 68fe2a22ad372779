//! LeetCode 353, Design Snake Game, as a program that reads standard input.

#[cfg(test)]
mod driver;
mod input;
#[cfg(test)]
mod kit;
mod solution;

use judgekit::{Output, Result, Scanner};
use solution::SnakeGame;

fn main() -> std::process::ExitCode {
    judgekit::run(solve)
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
    // LeetCode's own methods allocate for every food and move, then call these two.
    let start = |game: input::Game| SnakeGame::with_food(game.width, game.height, game.food);
    input::play_all(
        input,
        output,
        start,
        #[inline(always)]
        |game, letter| game.step(letter),
    )
}
