//! An automaton that refuses any run of slides whose effect a shorter or earlier run has too.

use judgekit::puzzle::neighbours;
use std::collections::HashSet;

pub const REFUSED: u32 = u32::MAX;
const NONE: usize = usize::MAX;

/// For each state, where each direction leads. A search starts in the state of its blank's cell.
pub fn automaton(side: usize, longest: usize) -> Vec<[u32; 4]> {
    // A run is its effect, the blank's cell, its length, and the run without its first slide.
    let start = |blank| (0xfedc_ba98_7654_3210u64, blank, 0, blank);
    let mut runs: Vec<_> = (0..side * side).map(start).collect();
    let mut seen: HashSet<_> = runs.iter().map(|run| (run.0, run.1)).collect();
    // A run matters if it starts one that is refused.
    let (mut next, mut matters) = (Vec::<[usize; 4]>::new(), Vec::new());
    while let Some(&(board, blank, length, suffix)) = runs.get(next.len()) {
        let (cells, mut refuses) = (neighbours(blank, side, side), length == 0);
        next.push(std::array::from_fn(|direction| {
            let Some(cell) = cells[direction] else { return NONE };
            let suffix = if length == 0 { cell } else { next[suffix][direction] };
            if suffix == NONE || length == longest {
                return suffix;
            }
            let change = (board >> (4 * cell) ^ board >> (4 * blank)) & 15;
            let board = board ^ change << (4 * cell) ^ change << (4 * blank);
            if !seen.insert((board, cell)) {
                refuses = true;
                return NONE;
            }
            runs.push((board, cell, length + 1, suffix));
            runs.len() - 1
        }));
        matters.push(refuses);
    }
    for run in (0..runs.len()).rev() {
        matters[run] |= next[run].iter().any(|&to| to > run && to != NONE && matters[to]);
    }
    // The others act as their suffixes do. Without them the table fits the cache.
    let (mut numbers, mut kept) = (Vec::new(), Vec::new());
    for run in 0..runs.len() {
        numbers.push(if matters[run] { kept.len() as u32 } else { numbers[runs[run].3] });
        kept.extend(matters[run].then_some(next[run]));
    }
    kept.iter().map(|next| next.map(|to| *numbers.get(to).unwrap_or(&REFUSED))).collect()
}
