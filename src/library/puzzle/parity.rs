//! Which boards can be solved.

/// Whether slides can reach the goal, on a board of at least two rows and two columns.
///
/// A slide swaps two cells and moves the blank one step. So the swaps that sort the board and the
/// blank's steps to its corner must be both even or both odd, and that is also enough.
///
/// ```
/// assert!(judgekit::puzzle::is_solvable([1, 2, 0, 4, 5, 3], 3));
/// assert!(!judgekit::puzzle::is_solvable([2, 1, 3, 4, 5, 0], 3));
/// ```
pub fn is_solvable<const N: usize>(board: [u8; N], columns: usize) -> bool {
    let blank = board.iter().position(|&tile| tile == 0).unwrap_or(N - 1);
    let mut total = (N - 1 - blank) / columns + (N - 1 - blank) % columns;
    // The blank sorts last.
    let ranks = board.map(|tile| tile.wrapping_sub(1));
    for (cell, rank) in ranks.iter().enumerate() {
        total += ranks[..cell].iter().filter(|&earlier| earlier > rank).count();
    }
    total % 2 == 0
}
