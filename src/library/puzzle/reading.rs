//! Every way to write a board.

use crate::{Error, Result, Scanner};

/// Hands each board of `N` cells (at most 64) to `answer`, until the input ends. There must be one.
///
/// A board is its tiles apart by blanks or commas; a list, flat or of rows, after any label;
/// or, up to ten cells, one run of digits.
///
/// ```
/// let mut input = judgekit::Scanner::new("board = [[4,1,2],[5,0,3]] 412503".as_bytes());
/// let mut boards = Vec::new();
/// judgekit::puzzle::read_boards(&mut input, 3, |board| Ok(boards.push(board))).unwrap();
/// assert_eq!(boards, [[4, 1, 2, 5, 0, 3]; 2]);
/// ```
pub fn read_boards<const N: usize>(
    input: &mut Scanner,
    columns: usize,
    mut answer: impl FnMut([u8; N]) -> Result<()>,
) -> Result<()> {
    loop {
        answer(read_board(input, columns)?)?;
        input.accept(",")?;
        if input.peek()?.is_none() {
            return Ok(());
        }
    }
}

fn read_board<const N: usize>(input: &mut Scanner, columns: usize) -> Result<[u8; N]> {
    let mut seen = 0u64;
    let mut check = |tile: u8, input: &Scanner| {
        if usize::from(tile) >= N || (seen >> tile) & 1 == 1 {
            return Err(bad_tile(tile, N, input.line_number()));
        }
        seen |= 1 << tile;
        Ok(tile)
    };

    let bracketed = !matches!(input.peek()?, Some(b'0'..=b'9' | b'-' | b'+'));
    if bracketed {
        input.open_list("a board")?;
    } else if N <= 10 {
        if let Some(board) = digit_run::<N>(input)? {
            return board.iter().try_fold(board, |_, &tile| check(tile, input).and(Ok(board)));
        }
    }
    let nested = bracketed && input.accept("[")?;
    let row_length = if nested { columns } else { N };
    let mut board = [0; N];
    for (index, row) in board.chunks_mut(row_length).enumerate() {
        if index > 0 {
            input.expect(&[",", "["])?;
        }
        for (column, tile) in row.iter_mut().enumerate() {
            if column > 0 && !input.accept(",")? && bracketed && input.peek()? == Some(b']') {
                return Err(input.unexpected(format_args!("a list of {row_length} tiles")));
            }
            *tile = check(input.list_number("a tile", 0..N as u8)?, input)?;
        }
        if bracketed && !input.accept("]")? {
            return Err(input.unexpected(format_args!("`]` after {row_length} tiles")));
        }
    }
    if nested && !input.accept("]")? {
        return Err(input.unexpected(format_args!("`]` after {} rows", N / columns)));
    }
    Ok(board)
}

/// Takes a list item of exactly `N` digits, if one comes next.
#[inline]
fn digit_run<const N: usize>(input: &mut Scanner) -> Result<Option<[u8; N]>> {
    let ends = |byte: u8| byte.is_ascii_whitespace() || b",[]".contains(&byte);
    match <[u8; N]>::try_from(input.token(N + 1, ends)?) {
        Ok(run) if run.iter().all(u8::is_ascii_digit) => {
            input.skip(N);
            Ok(Some(run.map(|digit| digit - b'0')))
        }
        _ => Ok(None),
    }
}

#[cold]
fn bad_tile(tile: u8, cells: usize, line: u64) -> Error {
    if usize::from(tile) < cells {
        return Error::at(line, "each tile once", format_args!("a second \"{tile}\""));
    }
    let expected = format!("a tile from 0 to {}", cells - 1);
    Error::at(line, expected, format_args!("\"{tile}\""))
}
