//! Slides can be undone, so one breadth-first search from the goal finds the distance of all 360
//! solvable boards. It runs once; after that a board costs one lookup.

use judgekit::puzzle::{goal, neighbours};
use std::sync::OnceLock;

const ROWS: usize = 2;
pub const COLUMNS: usize = 3;
const CELLS: usize = ROWS * COLUMNS;

type Board = [u8; CELLS];

#[allow(dead_code)] // Only LeetCode's driver uses it.
pub struct Solution;

#[allow(dead_code)]
impl Solution {
    pub fn sliding_puzzle(board: Vec<Vec<i32>>) -> i32 {
        fewest_slides(std::array::from_fn(|cell| board[cell / COLUMNS][cell % COLUMNS] as u8))
    }
}

/// The fewest slides to the goal, or -1.
pub fn fewest_slides(board: Board) -> i32 {
    static DISTANCES: OnceLock<Vec<i8>> = OnceLock::new();
    DISTANCES.get_or_init(search_from_goal)[index(board)].into()
}

fn search_from_goal() -> Vec<i8> {
    let mut distances = vec![-1; CELLS.pow(CELLS as u32 - 1)];
    distances[index(goal())] = 0;
    let mut queue = std::collections::VecDeque::from([(goal(), CELLS - 1)]);
    while let Some((board, blank)) = queue.pop_front() {
        for tile in neighbours(blank, ROWS, COLUMNS).into_iter().flatten() {
            let mut next = board;
            next.swap(blank, tile);
            if distances[index(next)] < 0 {
                distances[index(next)] = distances[index(board)] + 1;
                queue.push_back((next, tile));
            }
        }
    }
    distances
}

/// The board as a number in base 6. Five tiles decide the sixth.
fn index(board: Board) -> usize {
    board[1..].iter().fold(0, |index, &tile| index * CELLS + usize::from(tile))
}
