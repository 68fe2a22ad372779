//! Stronger tables make a search shorter but take longer to build. So the solver starts with weak
//! ones, and moves up once it has searched for about as long as the next would take.

use crate::search::Search;
use judgekit::puzzle::is_solvable;

/// The groups of tiles, the longest run of slides checked for repeats, and the boards to visit.
pub const STAGES: [(&str, usize, i64); 5] = [
    ("abcd efgh ijkl mno", 2, 40_000),
    ("aabb aabb ccdd ccd", 6, 300_000),
    ("aaaa abcc bbcc bbc", 8, 1_500_000),
    ("ccca bbaa bbaa bba", 10, 30_000_000),
    ("aaac aaaa bbbb bbb", 12, i64::MAX),
];

#[derive(Default)]
pub struct Solver {
    stage: usize,
    search: Option<Search<4>>,
}

impl Solver {
    /// The fewest slides to the goal, or -1.
    pub fn fewest_slides(&mut self, board: [u8; 16]) -> i32 {
        if !is_solvable(board, 4) {
            return -1;
        }
        let mut bound = 0;
        loop {
            let (groups, run, patience) = STAGES[self.stage];
            let search = self.search.get_or_insert_with(|| Search::new(groups, run, patience));
            if let Some(slides) = search.solve(&board, &mut bound) {
                return slides as i32;
            }
            (self.stage, self.search) = (self.stage + 1, None);
        }
    }
}
