//! A stand-in for LeetCode's driver: it calls only what LeetCode calls.

use crate::input::{Game, play_all};
use crate::solution::SnakeGame;
use judgekit::{Output, Result, Scanner};

pub fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
    let start = |game: Game| {
        let food = game.food.into_iter().map(Vec::from).collect();
        let mut snake = SnakeGame::new(game.width, game.height, food);
        move |letter| snake.make_a_move(char::from(letter).to_string())
    };
    play_all(input, output, start)
}
