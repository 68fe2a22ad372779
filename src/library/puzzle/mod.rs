//! What sliding puzzles of every size share.
//!
//! A board is its `N` tiles, row by row, with 0 for the blank. The goal counts up from 1 and
//! ends with the blank.

mod moves;
mod parity;
mod reading;

pub use moves::{goal, neighbours};
pub use parity::is_solvable;
pub use reading::read_boards;
