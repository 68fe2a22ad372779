//! The problems' binaries.

use crate::meter::{Meter, Run, binary};
use judgekit::kit::Choices;
use judgekit::kit::tiles::Tiles;
use std::fmt::Write;

pub fn measure(meter: &mut Meter) {
    start_up(meter);
    colorful_snake(meter);
    snake_game(meter);
    eight_puzzle(meter);
    fifteen_puzzle(meter);
}

fn start_up(meter: &mut Meter) {
    meter.compile("empty", "fn main() {}");
    for (problem, example) in [
        ("snake-game", "3 2 2 1 2 0 1 6 RDRULU"),
        ("colorful-snake", "6 1 3\n1 2 4\nZ 1 1\nP\nZ 1 2\n"),
        ("sliding-puzzle", "[[4,1,2],[5,0,3]]"),
        ("eight-puzzle", "1 3 0 4 2 5 7 8 6"),
        ("fifteen-puzzle", "1 2 3 4 6 7 8 0 5 10 11 12 9 13 14 15"),
    ] {
        meter.write("example", example);
        let [ours, empty] = meter
            .best_times(201, [Run::of(&[&binary(problem)]).on("example"), Run::of(&["./empty"])]);
        meter.at_most(
            &format!("{problem}: ms over an empty program, on a tiny input"),
            ours - empty,
            1.0,
        );
    }
}

/// The move at `step` of a walk along the rows, to and fro.
fn sweep(step: usize, side: usize, [right, left, down]: [char; 3]) -> char {
    if (step + 1) % side == 0 { down } else { [right, left][step / side % 2] }
}

fn colorful_snake(meter: &mut Meter) {
    let input = |side: usize, count: usize| {
        let (mut choices, mut text) = (Choices::seeded(1), format!("{side} {count} {count}\n"));
        let mut free: Vec<_> = (1..side * side).collect();
        for _ in 0..count {
            let cell = free.swap_remove(choices.number(0..=free.len() - 1));
            writeln!(text, "{} {} {cell}", cell / side + 1, cell % side + 1).unwrap();
        }
        let mut moves = (0..).map(|step| sweep(step, side, ['P', 'L', 'D']));
        for _ in 0..count {
            match choices.chance(50) {
                true => writeln!(text, "{}", moves.next().unwrap()),
                false => {
                    writeln!(text, "Z {} {}", choices.number(1..=side), choices.number(1..=side))
                }
            }
            .unwrap();
        }
        text
    };
    let largest = input(2000, 1_000_000);
    meter.write("crlf", largest.replace('\n', "\r\n"));
    meter.write("largest", largest);
    meter.write("tenth", input(632, 100_000));
    let words = [&*binary("colorful-snake")];
    let on = |input| Run::of(&words).on(input);
    let [largest, crlf, tenth] = meter.best_times(21, ["largest", "crlf", "tenth"].map(on));
    meter.inform("colorful-snake: ms at the judge's limits", largest);
    meter.at_most("colorful-snake: MB at the judge's limits", meter.memory(on("largest")), 24.0);
    meter.at_most("colorful-snake: time with CRLF / with LF", crlf / largest, 1.3);
    meter.at_most("colorful-snake: time at ten times the size / time", largest / tenth, 15.0);
}

fn snake_game(meter: &mut Meter) {
    const MOVES: usize = 3_000_000;
    let moves: String = (0..MOVES).map(|step| sweep(step, 2000, ['R', 'L', 'D'])).collect();
    let game = |length: usize| {
        let column = |step: usize| [step % 2000, 1999 - step % 2000][step / 2000 % 2];
        let food: String =
            (1..=length).map(|step| format!("{} {}\n", step / 2000, column(step))).collect();
        format!("2000 2000\n{length}\n{food}{MOVES}\n{moves}\n")
    };
    meter.write("short", game(100));
    meter.write("long", game(100_000));
    meter.write("tiny", "10000 10000 1 0 1 4 RDRD");
    let words = [&*binary("snake-game")];
    let on = |input| Run::of(&words).on(input);
    let [short, long] = meter.best_times(11, ["short", "long"].map(on));
    meter.at_most("snake-game: time with a snake 1000 times as long / time", long / short, 1.5);
    meter.at_most(
        "snake-game: MB for a tiny game on the largest board",
        meter.memory(on("tiny")),
        8.0,
    );
}

fn eight_puzzle(meter: &mut Meter) {
    let tiles = Tiles::<9> { columns: 3 };
    let board = |mut code: usize| {
        let mut board = [0, 1, 2, 3, 4, 5, 6, 7, 8];
        for length in 2..=9 {
            board.swap(length - 1, code % length);
            code /= length;
        }
        tiles.text(board)
    };
    meter.write("all", (0..362_880).map(board).collect::<String>());
    meter.write("hardest", "8 6 7 2 5 4 3 0 1");
    let words = [&*binary("eight-puzzle")];
    let [hardest, all] =
        meter.best_times(11, ["hardest", "all"].map(|input| Run::of(&words).on(input)));
    meter.at_most("eight-puzzle: ms for a 31-slide board", hardest, 20.0);
    meter.at_most("eight-puzzle: ms for all 362,880 boards", all, 200.0);
}

fn fifteen_puzzle(meter: &mut Meter) {
    let (tiles, words) = (Tiles::<16> { columns: 4 }, [&*binary("fifteen-puzzle")]);
    let run = Run::of(&words).on("boards");
    let mut choices = Choices::seeded(1);
    let boards: Vec<_> = (0..600).map(|_| tiles.text(tiles.walked(&mut choices, 80))).collect();
    meter.write("boards", boards.concat());
    let answers = meter.output(run);
    let far = boards.iter().zip(answers.lines()).filter(|(_, slides)| *slides == "44");
    let times = far.map(|(board, _)| {
        meter.write("boards", board);
        meter.best_times(1, [run])[0]
    });
    let times: Vec<_> = times.collect();
    assert!(times.len() >= 20, "only {} of the boards need 44 slides", times.len());
    let what = format!("fifteen-puzzle: ms for the slowest of {} 44-slide boards", times.len());
    meter.at_most(&what, times.into_iter().fold(0.0, f64::max), 300.0);

    meter.write("boards", tiles.many(&mut choices, 200));
    meter.inform(
        "fifteen-puzzle: ms for 200 shuffled boards, half of them solvable",
        meter.best_times(3, [run])[0],
    );

    // One of the 17 boards that are known to need 80 slides, the most that any does.
    meter.write("boards", "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1");
    let start = std::time::Instant::now();
    assert_eq!(meter.output(run), "80\n");
    meter.inform("fifteen-puzzle: s for an 80-slide board", start.elapsed().as_secs_f64());
    meter.at_most("fifteen-puzzle: MB for that board", meter.memory(run), 128.0);
}

/// Times the boards of a table that has a line for each: its 16 tiles, and then its answer.
pub fn solved_boards(meter: &mut Meter, table: &str) {
    let (mut boards, mut answers) = (String::new(), String::new());
    for line in table.lines().filter(|line| !line.trim().is_empty()) {
        let numbers: Vec<_> = line.split_whitespace().collect();
        assert_eq!(numbers.len(), 17, "expected 16 tiles and an answer, found {line:?}");
        writeln!(boards, "{}", numbers[..16].join(" ")).unwrap();
        writeln!(answers, "{}", numbers[16]).unwrap();
    }
    meter.write("boards", boards);
    let words = [&*binary("fifteen-puzzle")];
    let run = Run::of(&words).on("boards");
    assert_eq!(meter.output(run), answers);
    let what = format!("fifteen-puzzle: s for the {} boards given", answers.lines().count());
    meter.inform(&what, meter.best_times(5, [run])[0] / 1000.0);
}
