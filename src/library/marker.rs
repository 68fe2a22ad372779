//! Types that say how to read a value, and are not its type.

/// In `input!` or `read!`, a word as a `Vec<u8>`.
pub enum Bytes {}
/// In `input!` or `read!`, a word as a `Vec<char>`.
pub enum Chars {}
/// In `input!` or `read!`, a `usize` that counts from 1, lowered to count from 0.
pub enum Usize1 {}
/// In `input!` or `read!`, an `isize` that counts from 1, lowered to count from 0.
pub enum Isize1 {}
