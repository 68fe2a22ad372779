//! Generators, brute force and drawing.

use judgekit::kit::tiles::Tiles;
use judgekit::kit::{Kit, Shape};

const TILES: Tiles<9> = Tiles { columns: 3 };

pub const KIT: Kit = Kit::new(
    &[
        Shape::small("any", |choices| TILES.text(TILES.shuffled(choices))),
        Shape::small("near-goal", |choices| TILES.text(TILES.near_goal(choices, 8))),
        Shape::small("unsolvable", |choices| {
            TILES.text(TILES.flipped(TILES.near_goal(choices, 16)))
        }),
        Shape::small("several", |choices| TILES.several(choices, 16)),
        Shape::large("max", |choices| TILES.many(choices, 362_880)),
    ],
    |input| TILES.brute_force(input),
)
.with_drawing(|input, film| TILES.draw(input, film, |board| TILES.shortest_path(board)));

#[test]
fn matches_the_brute_force() {
    KIT.check(40, crate::solve);
}

#[test]
fn the_count_at_every_distance_is_the_published_one() {
    // OEIS A089473, after the boards that cannot be solved.
    let published = [
        181_440, 1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638,
        9529, 10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
    ];
    let (mut solver, mut counts) = (crate::solution::Solver::new(), [0; 33]);
    for mut code in 0..362_880 {
        let mut board = [0, 1, 2, 3, 4, 5, 6, 7, 8];
        for length in 2..=9 {
            board.swap(length - 1, code % length);
            code /= length;
        }
        counts[(solver.fewest_slides(board) + 1) as usize] += 1;
    }
    assert_eq!(counts, published);
}
