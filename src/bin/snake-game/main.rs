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
    // LeetCode's own methods allocate for every food and move, then call `with_food` and `play`.
    input::play_all(input, output, |game| SnakeGame::with_food(game.width, game.height, game.food))
}

impl input::Player for SnakeGame {
    fn step(&mut self, direction: u8) -> i32 {
        let mut result = 0;
        self.play(&[direction], |score, _| result = score);
        result
    }

    #[inline(always)]
    fn write_results(&mut self, directions: &[u8], output: &mut Output) {
        self.play(
            directions,
            #[inline(always)]
            |score, count| output.equal_lines(score, count),
        );
    }
}
