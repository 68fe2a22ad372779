//! `judge replay`

use crate::sandbox::{Sandbox, stdout};
use predicates::prelude::*;
use predicates::str::{contains, ends_with, starts_with};

#[test]
fn snake_game_is_drawn_move_by_move() {
    let sandbox = Sandbox::with_our_problems();
    sandbox.write("case", "3 2\n2\n1 2\n0 1\n6\nRDRULU\n");
    let replay =
        |flags: &[&str]| sandbox.judge(&[&["replay", "snake-game", "case"], flags].concat());
    replay(&[]).success().stdout(
        starts_with("step 0: start").and(contains("step 6: U -> -1")).and(contains("\x1b").not()),
    );
    replay(&["--step", "3", "--frames", "1"])
        .success()
        .stdout("step 3: R -> 1; next food at (0, 1)\n  .  *  .\n  .  o  @\n\n")
        .stderr(contains("--step 4"));
    replay(&["--step", "7"]).code(2).stderr(contains("the last is 6"));
    sandbox
        .judge_command(&["replay", "snake-game", "case"])
        .env("CLICOLOR_FORCE", "1")
        .assert()
        .stdout(contains("\x1b["));

    let failed = sandbox.judge(&["stress", "snake-game", "-c", "echo 9"]).code(1);
    sandbox
        .run_printed(&stdout(&failed), "replay: ")
        .success()
        .stdout(starts_with("step 0: start"));
    sandbox
        .judge(&["replay", "snake-game", "missing"])
        .code(2)
        .stderr(contains("cannot read missing"));
}

#[test]
fn a_large_board_is_cropped_around_the_head() {
    let sandbox = Sandbox::with_our_problems();
    sandbox.write("case", format!("2000 1 502\n1 500 7\n{}Z 1 500\nG\n", "P\n".repeat(500)));
    let replayed = sandbox.judge(&["replay", "colorful-snake", "case", "--step", "501"]);
    // The frames before a bad command are still drawn.
    let text =
        stdout(&replayed.code(2).stderr(contains("line 504").and(contains("leaves the board"))));
    let top =
        "step 501: Z 1 500 -> 0\n(rows 1 to 12, columns 495 to 506)\n  .  .  .  .  .  0 @7  .";
    assert!(text.starts_with(top) && text.lines().count() == 15, "{text}");
}

#[test]
fn a_puzzle_shows_one_shortest_solution() {
    let sandbox = Sandbox::with_our_problems();
    sandbox.write("case", "[[4,1,2],[5,0,3]]").write("stuck", "123540");
    let end = "step 5: slide 3 up, 0 to go\n  1  2  3\n  4  5  .\n\n";
    sandbox
        .judge(&["replay", "sliding-puzzle", "case"])
        .success()
        .stdout(starts_with("step 0: start -> 5\n").and(ends_with(end)));
    sandbox
        .judge(&["replay", "sliding-puzzle", "stuck"])
        .success()
        .stdout(contains("cannot be solved"));
}

#[test]
fn a_far_fifteen_puzzle_is_drawn_to_the_goal() {
    let sandbox = Sandbox::with_our_problems();
    let sample = "samples/fifteen-puzzle/far-boards";
    let answers = sandbox.read(&format!("{sample}.out"));
    let frames: usize = answers.lines().map(|slides| slides.parse::<usize>().unwrap() + 1).sum();
    sandbox
        .judge(&["replay", "fifteen-puzzle", &format!("{sample}.in")])
        .success()
        .stdout(contains("step ").count(frames).and(ends_with(" 13 14 15  .\n\n")));
}
