//! A stand-in for LeetCode's driver: it calls only what LeetCode calls.

use crate::solution::Solution;
use judgekit::puzzle::read_boards;
use judgekit::{Output, Result, Scanner};

pub fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
    read_boards(input, 3, |board: [u8; 6]| {
        let rows = board.map(i32::from).chunks(3).map(Vec::from).collect();
        output.line(Solution::sliding_puzzle(rows));
        Ok(())
    })
}
