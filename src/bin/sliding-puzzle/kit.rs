//! Generators, brute force and drawing.

use judgekit::kit::tiles::Tiles;
use judgekit::kit::{Kit, Shape};

const TILES: Tiles<6> = Tiles { columns: 3 };

pub const KIT: Kit = Kit::new(
    &[
        Shape::small("any", |choices| TILES.text(TILES.shuffled(choices))),
        Shape::small("near-goal", |choices| TILES.text(TILES.near_goal(choices, 6))),
        Shape::small("unsolvable", |choices| {
            TILES.text(TILES.flipped(TILES.near_goal(choices, 30)))
        }),
        Shape::small("several", |choices| TILES.several(choices, 30)),
        Shape::large("max", |choices| TILES.many(choices, 20_000)),
    ],
    |input| TILES.brute_force(input),
)
.with_drawing(|input, film| TILES.draw(input, film, |board| TILES.shortest_path(board)));

#[test]
fn matches_the_brute_force() {
    KIT.check(100, crate::solve);
}

#[test]
fn all_720_boards_match_the_brute_force_and_the_published_totals() {
    let digits = |code: u32| std::array::from_fn(|place| (code / 6u32.pow(place as u32) % 6) as u8);
    let boards = (0..6u32.pow(6))
        .map(digits)
        .filter(|board: &[u8; 6]| (0..6).all(|tile| board.contains(&tile)));
    let input: String = boards.clone().map(|board| TILES.text(board)).collect();
    KIT.check_input(&input, crate::solve);
    KIT.check_input(&input, crate::driver::solve);

    let solved: Vec<i32> =
        boards.map(crate::solution::fewest_slides).filter(|&slides| slides >= 0).collect();
    assert_eq!((solved.len(), solved.iter().sum(), solved.iter().max()), (360, 4544, Some(&21)));
}
