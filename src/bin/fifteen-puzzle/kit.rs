//! Generators, brute force and drawing.

use crate::solution::Solver;
use judgekit::kit::tiles::Tiles;
use judgekit::kit::{Film, Kit, Shape};
use judgekit::{Result, Scanner};

const TILES: Tiles<16> = Tiles { columns: 4 };

/// The brute force is a breadth-first search, so the small shapes stay near the goal.
pub const KIT: Kit = Kit::new(
    &[
        Shape::small("near-goal", |choices| TILES.text(TILES.near_goal(choices, 8))),
        Shape::small("farther", |choices| TILES.text(TILES.near_goal(choices, 22))),
        Shape::small("unsolvable", |choices| {
            TILES.text(TILES.flipped(TILES.near_goal(choices, 14)))
        }),
        Shape::small("several", |choices| TILES.several(choices, 12)),
        Shape::large("max", |choices| TILES.text(TILES.walked(choices, 45))),
        Shape::large("any", |choices| TILES.many(choices, 1)),
    ],
    |input| TILES.brute_force(input),
)
.with_drawing(draw);

/// The brute force cannot reach most boards, so this follows the solution's distances downhill.
fn draw(input: &mut Scanner, film: &mut Film) -> Result<()> {
    let mut solver = Solver::default();
    TILES.draw(input, film, |mut board| {
        let mut path = vec![board];
        let slides = solver.fewest_slides(board);
        for left in (0..slides).rev() {
            let mut onward = TILES.slides(board).into_iter().filter(|next| !path.contains(next));
            board = onward.find(|&next| solver.fewest_slides(next) == left).expect("a way on");
            path.push(board);
        }
        (slides >= 0).then_some(path)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{Search, Stage};
    use crate::solution::STAGES;
    use judgekit::kit::Choices;
    use judgekit::puzzle::is_solvable;

    /// Holds the estimates and the answer against breadth-first search.
    fn check<const SIDE: usize, const N: usize>(search: &mut Search<SIDE, 16>, board: [u8; N]) {
        let shortest = Tiles { columns: SIDE }.shortest_path(board);
        assert_eq!(is_solvable(board, SIDE), shortest.is_some(), "{board:?}");
        let Some(shortest) = shortest else { return };
        let slides = shortest.len() - 1;
        assert!(
            search.set_up(&board).estimates.iter().all(|&estimate| estimate as usize <= slides),
            "{board:?}"
        );
        assert_eq!(search.solve(&board, &mut 0), Some(slides as u8), "{board:?}");
    }

    #[test]
    fn matches_the_brute_force() {
        KIT.check(40, crate::solve);
    }

    #[test]
    fn each_stage_is_exact_near_the_goal() {
        // The last one takes too long to build without optimisation; the benchmark reaches it.
        for &stage in &STAGES[..4] {
            let mut search = Search::<4, 16>::new(Stage { patience: i64::MAX, ..stage });
            for seed in 0..30 {
                check(&mut search, TILES.near_goal(&mut Choices::seeded(seed), 22));
            }
        }
        for Stage { groups, .. } in STAGES {
            assert_eq!(groups.matches(char::is_alphabetic).count(), 15);
        }
    }

    #[test]
    fn any_smaller_board_is_exact() {
        for (groups, longest_run) in [("abc def gh", 12), ("aab aab bb", 6), ("aaa aaa ab", 10)] {
            let mut search =
                Search::<3, 16>::new(Stage { groups, longest_run, patience: i64::MAX });
            for seed in 0..20 {
                check(&mut search, Tiles::<9> { columns: 3 }.shuffled(&mut Choices::seeded(seed)));
            }
        }
        let mut search =
            Search::<2, 16>::new(Stage { groups: "aa b", longest_run: 8, patience: i64::MAX });
        for seed in 0..100 {
            check(&mut search, Tiles::<4> { columns: 2 }.shuffled(&mut Choices::seeded(seed)));
        }
    }
}
