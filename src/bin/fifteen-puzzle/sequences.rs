//! An automaton that keeps the search from reaching one board by several runs of slides.
//!
//! Two runs may have the same effect, whatever the tiles. Moving the blank left and then right
//! does nothing. Six moves round a square of four cells do the same clockwise as anticlockwise.
//! Of the runs with one effect, the search needs only the shortest, or the first of several such.
//! The others are *needless*, and so is any run that contains one of them.
//!
//! The needless runs up to some length are found by a breadth-first search. The automaton then
//! spots them as Aho and Corasick's spots words in a text: its state is the longest recent run
//! that could still grow into a needless one, and it refuses the move that would complete one.

use judgekit::puzzle::neighbours;
use std::collections::HashSet;

pub type State = u32;
/// Where a move leads if it would leave the board or complete a needless run.
pub const REFUSED: State = State::MAX;

pub struct Automaton(Vec<[State; 4]>);

impl Automaton {
    /// For a board of `side` by `side`, and needless runs of up to `longest` slides.
    pub fn new(side: usize, longest: usize) -> Self {
        Self::without_idle_runs(&explore(side, longest))
    }

    /// The state before any slide. The empty runs come first, one for each cell of the blank.
    pub fn start(blank: usize) -> State {
        blank as State
    }

    /// The states after the blank moves up, left, right and down.
    #[inline(always)]
    pub fn next(&self, state: State) -> [State; 4] {
        self.0[state as usize]
    }

    #[inline(always)]
    pub fn after(&self, state: State, direction: usize) -> State {
        self.0[state as usize][direction]
    }

    /// Most runs start no needless run, and so act just as their suffixes do. Without those the
    /// table fits in the cache.
    fn without_idle_runs(runs: &[Run]) -> Self {
        let mut matters = vec![false; runs.len()];
        // Longer runs come later, so going backward settles a run's extensions before the run.
        for (index, run) in runs.iter().enumerate().rev() {
            let extension_matters = |&next: &State| next != REFUSED && matters[next as usize];
            matters[index] = run.length == 0
                || run.has_needless_extension
                || run.next.iter().any(extension_matters);
        }

        let (mut state_of_run, mut kept) = (Vec::new(), Vec::new());
        for (run, matters) in runs.iter().zip(matters) {
            if matters {
                state_of_run.push(kept.len() as State);
                kept.push(run.next);
            } else {
                state_of_run.push(state_of_run[run.suffix as usize]);
            }
        }
        let renumber = |run: State| if run == REFUSED { run } else { state_of_run[run as usize] };
        Self(kept.iter().map(|next| next.map(renumber)).collect())
    }
}

/// A run of slides that is not needless.
#[derive(Clone, Copy)]
struct Run {
    effect: Effect,
    length: usize,
    /// The index of this run without its first slide.
    suffix: State,
    /// The index of the run after each move of the blank, or `REFUSED`.
    next: [State; 4],
    /// Whether one more slide can make it needless, though its suffix allows that slide.
    has_needless_extension: bool,
}

impl Run {
    fn new(effect: Effect, length: usize, suffix: State) -> Self {
        Self { effect, length, suffix, next: [REFUSED; 4], has_needless_extension: false }
    }
}

/// Every run of up to `longest` slides that is not needless, shortest first.
fn explore(side: usize, longest: usize) -> Vec<Run> {
    let empty_run = |blank| Run::new(Effect::none(blank), 0, Automaton::start(blank));
    let mut runs: Vec<_> = (0..side * side).map(empty_run).collect();
    let mut seen: HashSet<_> = runs.iter().map(|run| run.effect).collect();
    let mut index = 0;
    while let Some(&run) = runs.get(index) {
        for (direction, cell) in neighbours(run.effect.blank, side, side).into_iter().enumerate() {
            let Some(cell) = cell else { continue };
            let suffix = match run.length {
                0 => Automaton::start(cell),
                _ => runs[run.suffix as usize].next[direction],
            };
            let effect = run.effect.after_move_to(cell);
            runs[index].next[direction] = if suffix == REFUSED || run.length == longest {
                // Either the run ends with a needless one, or it forgets its first slide.
                suffix
            } else if seen.insert(effect) {
                runs.push(Run::new(effect, run.length + 1, suffix));
                (runs.len() - 1) as State
            } else {
                runs[index].has_needless_extension = true;
                REFUSED
            };
        }
        index += 1;
    }
    runs
}

/// What a run does to the board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Effect {
    /// For each cell, four bits that say on which cell its content began. Here cells 0 and 1 have
    /// been exchanged:
    ///
    /// ```text
    /// cell      15 14 13 ... 3 2 1 0
    /// origins    f  e  d ... 3 2 0 1
    /// ```
    origins: u64,
    /// Where the blank is now.
    blank: usize,
}

impl Effect {
    fn none(blank: usize) -> Self {
        Self { origins: 0xfedc_ba98_7654_3210, blank }
    }

    fn after_move_to(self, cell: usize) -> Self {
        let origin = |cell: usize| (self.origins >> (4 * cell)) & 0xf;
        // Flipping the bits in which two fields differ exchanges them.
        let difference = origin(cell) ^ origin(self.blank);
        let flips = (difference << (4 * cell)) | (difference << (4 * self.blank));
        Self { origins: self.origins ^ flips, blank: cell }
    }
}
