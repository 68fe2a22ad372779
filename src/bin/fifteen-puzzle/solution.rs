//! Stronger tables make a search shorter but take longer to build. So the solver starts with weak
//! ones, and moves up once it has searched for about as long as the next would take.

use crate::search::{Search, Stage};
use judgekit::puzzle::is_solvable;

pub const STAGES: [Stage; 5] = [
    Stage { groups: "abcd efgh ijkl mno", longest_run: 2, patience: 40_000 },
    Stage { groups: "aabb aabb ccdd ccd", longest_run: 6, patience: 300_000 },
    Stage { groups: "aaaa abcc bbcc bbc", longest_run: 8, patience: 1_500_000 },
    Stage { groups: "ccca bbaa bbaa bba", longest_run: 10, patience: 20_000_000 },
    Stage { groups: "aaac aaaa bbbb bbb", longest_run: 12, patience: i64::MAX },
];

/// `Search::solve`, for a search of any type.
type Solve = Box<dyn FnMut(&[u8], &mut u8) -> Option<u8>>;

#[derive(Default)]
pub struct Solver {
    stage: usize,
    solve: Option<Solve>,
}

impl Solver {
    /// The fewest slides to the goal, or -1.
    pub fn fewest_slides(&mut self, board: [u8; 16]) -> i32 {
        if !is_solvable(board, 4) {
            return -1;
        }
        let mut bound = 0;
        loop {
            // Boards are copied all the time, so they have room only for the groups needed.
            let prepare = if self.stage == 0 { prepare::<16> } else { prepare::<4> };
            let solve = self.solve.get_or_insert_with(|| prepare(STAGES[self.stage]));
            if let Some(slides) = solve(&board, &mut bound) {
                return slides.into();
            }
            (self.stage, self.solve) = (self.stage + 1, None);
        }
    }
}

fn prepare<const GROUPS: usize>(stage: Stage) -> Solve {
    let mut search = Search::<4, GROUPS>::new(stage);
    Box::new(move |board, bound| search.solve(board, bound))
}
