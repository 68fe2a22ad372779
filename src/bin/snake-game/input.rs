//! The two formats: plain numbers, and LeetCode's test-case text.

use judgekit::{Error, Output, Result, Scanner};

const MAX_SIDE: i32 = 32_000;
const MAX_FOODS: usize = 10_000_000;
const MAX_MOVES: usize = 100_000_000;
const BATCH: usize = 512;
const A_MOVE: &str = "a move (U, D, L or R)";
const DIRECTIONS: &[u8; 4] = b"UDLR";

/// A game that has begun.
pub trait Player {
    /// Makes a move, and returns its result.
    fn step(&mut self, direction: u8) -> i32;

    /// Makes the moves, and writes a line for each.
    fn write_results(&mut self, directions: &[u8], output: &mut Output) {
        directions.iter().for_each(|&direction| output.line(self.step(direction)));
    }
}

impl<F: FnMut(u8) -> i32> Player for F {
    fn step(&mut self, direction: u8) -> i32 {
        self(direction)
    }
}

/// A game up to its moves, which are read as they are made.
pub struct Game {
    pub width: i32,
    pub height: i32,
    /// Rows and columns. LeetCode's own tests put food off the board, so any value is accepted.
    pub food: Vec<[i32; 2]>,
}

/// Plays every game in the input, and writes the results in the same form.
pub fn play_all<State: Player>(
    input: &mut Scanner,
    output: &mut Output,
    mut start: impl FnMut(Game) -> State,
) -> Result<()> {
    let plain = matches!(input.peek()?, Some(b'0'..=b'9' | b'-' | b'+'));
    loop {
        if plain {
            let mut state = start(plain_game(input)?);
            play_plain_moves(input, output, &mut state)?;
        } else {
            let moves = count_calls(input)?;
            let mut state = start(listed_game(input)?);
            output.text("[null");
            let played = (0..moves).try_for_each(|_| {
                let result = state.step(listed_direction(input)?);
                output.text(",");
                output.number(result);
                Ok(())
            });
            output.text("]\n");
            played?;
            if !input.accept("]")? {
                return Err(input.unexpected("`]` after the last call's arguments"));
            }
        }
        if input.peek()?.is_none() {
            return Ok(());
        }
    }
}

/// The hot loop. In a function of its own, it has the registers to itself.
#[inline(never)]
fn play_plain_moves(
    input: &mut Scanner,
    output: &mut Output,
    state: &mut impl Player,
) -> Result<()> {
    let (mut batch, mut left) = ([0; BATCH], input.number("the move count", 0..=MAX_MOVES)?);
    while left > 0 {
        let directions = input.commands(A_MOVE, DIRECTIONS, &mut batch[..left.min(BATCH)])?;
        left -= directions.len();
        state.write_results(directions, output);
    }
    Ok(())
}

fn plain_game(input: &mut Scanner) -> Result<Game> {
    let width = input.number("the width", 1..=MAX_SIDE)?;
    let height = input.number("the height", 1..=MAX_SIDE)?;
    let mut food = Vec::new();
    for _ in 0..input.number("the food count", 0..=MAX_FOODS)? {
        food.push([input.number("a food's row", ..)?, input.number("a food's column", ..)?]);
    }
    Ok(Game { width, height, food })
}

/// Reads `["SnakeGame","move",...]`, and returns the number of moves.
fn count_calls(input: &mut Scanner) -> Result<usize> {
    input.open_list("the width, or LeetCode's list of calls")?;
    input.expect(&["\"SnakeGame\""])?;
    let mut moves = 0;
    while input.accept(",")? {
        input.expect(&["\"move\""])?;
        moves += 1;
        if moves > MAX_MOVES {
            return Err(too_many(input, MAX_MOVES, "moves"));
        }
    }
    input.expect(&["]"])?;
    Ok(moves)
}

/// Reads `[[3,2,[[1,2],[0,1]]]`.
fn listed_game(input: &mut Scanner) -> Result<Game> {
    input.expect(&["[", "["])?;
    let width = input.list_number("the width", 1..=MAX_SIDE)?;
    input.expect(&[","])?;
    let height = input.list_number("the height", 1..=MAX_SIDE)?;
    input.expect(&[",", "["])?;
    let mut food = Vec::new();
    while !input.accept("]")? {
        if food.len() == MAX_FOODS {
            return Err(too_many(input, MAX_FOODS, "foods"));
        }
        input.expect(if food.is_empty() { &["["] } else { &[",", "["] })?;
        let row = input.list_number("a food's row", ..)?;
        input.expect(&[","])?;
        food.push([row, input.list_number("a food's column", ..)?]);
        input.expect(&["]"])?;
    }
    input.expect(&["]"])?;
    Ok(Game { width, height, food })
}

/// Reads `,["R"]`.
fn listed_direction(input: &mut Scanner) -> Result<u8> {
    if !input.accept(",")? {
        return Err(input.unexpected("`,` and an argument for every \"move\""));
    }
    input.expect(&["[", "\""])?;
    let letter = input.command(A_MOVE, DIRECTIONS)?;
    input.expect(&["\"", "]"])?;
    Ok(letter)
}

fn too_many(input: &Scanner, limit: usize, things: &str) -> Error {
    Error::at(input.line_number(), format!("at most {limit} {things}"), "more")
}
