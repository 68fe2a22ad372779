//! The goal, and where the blank can go.

/// The solved board.
///
/// ```
/// assert_eq!(judgekit::puzzle::goal(), [1, 2, 3, 4, 5, 0]);
/// ```
pub fn goal<const N: usize>() -> [u8; N] {
    std::array::from_fn(|cell| ((cell + 1) % N) as u8)
}

/// The cells above, left of, right of and below `cell`, where the board has them.
///
/// ```
/// assert_eq!(judgekit::puzzle::neighbours(3, 2, 3), [Some(0), None, Some(4), None]);
/// ```
#[inline]
pub fn neighbours(cell: usize, rows: usize, columns: usize) -> [Option<usize>; 4] {
    let (row, column) = (cell / columns, cell % columns);
    [
        (row > 0).then(|| cell - columns),
        (column > 0).then(|| cell - 1),
        (column + 1 < columns).then_some(cell + 1),
        (row + 1 < rows).then_some(cell + columns),
    ]
}
