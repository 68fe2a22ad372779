//! What every problem binary promises: its errors, its exit statuses, and its manners in a pipe.
#![allow(clippy::incompatible_msrv)]

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin;
use predicates::prelude::*;
use predicates::str::{contains, starts_with};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Duration;

/// Each problem, with the start of an input that earns one answer, and that answer.
const OPENINGS: &[(&str, &str, &str)] = &[
    ("snake-game", "3 2\n0\n2\nR\n", "0"),
    ("colorful-snake", "2 1 3\n1 2 3\nP\nZ 1 2\n", "3"),
    ("sliding-puzzle", "4 1 2\n5 0 3\n", "5"),
    ("eight-puzzle", "1 3 0\n4 2 5\n7 8 6\n", "4"),
    ("fifteen-puzzle", "1 2 3 4\n6 7 8 0\n5 10 11 12\n9 13 14 15\n", "8"),
];

fn run(problem: &str, input: impl Into<Vec<u8>>) -> assert_cmd::assert::Assert {
    Command::new(cargo_bin(problem)).write_stdin(input).timeout(Duration::from_secs(60)).assert()
}

fn spawn(problem: &str, stdout: impl Into<Stdio>) -> std::process::Child {
    let mut command = std::process::Command::new(cargo_bin(problem));
    command.stdin(Stdio::piped()).stdout(stdout).stderr(Stdio::piped()).spawn().unwrap()
}

/// Rows of an input, the answers before the error, and the error.
fn assert_errors(problem: &str, rows: &[(&str, &'static str, &str)]) {
    for &(input, answers, error) in rows {
        run(problem, input).code(1).stdout(answers).stderr(format!("error: line {error}\n"));
    }
}

#[test]
fn snake_game_errors() {
    let game = |rest: &str| format!("[\"SnakeGame\",\"move\"]\n[[2,2,[]]{rest}");
    assert_errors(
        "snake-game",
        &[
            ("32001 1", "", r#"1: expected the width from 1 to 32000, found "32001""#),
            (
                "1 1\n10000001",
                "",
                r#"2: expected the food count from 0 to 10000000, found "10000001""#,
            ),
            (
                "1 1 0 100000001",
                "",
                r#"1: expected the move count from 0 to 100000000, found "100000001""#,
            ),
            ("2 2 0 2\nR\nX", "0\n", r#"3: expected a move (U, D, L or R), found "X""#),
            (
                "2 2 0 100000000 R",
                "0\n",
                "1: expected a move (U, D, L or R), found the end of the input",
            ),
            ("2 2 0 1 RD", "0\n", r#"1: expected the width from 1 to 32000, found "D""#),
            ("[\"Snake\"]", "", r#"1: expected `"SnakeGame"`, found "\"Snake\"""#),
            (
                &game("]"),
                "[null]\n",
                r#"2: expected `,` and an argument for every "move", found "]""#,
            ),
            (
                &game(",[\"R\"],[]"),
                "[null,0]\n",
                r#"2: expected `]` after the last call's arguments, found ",[]""#,
            ),
        ],
    );
}

#[test]
fn colorful_snake_errors() {
    assert_errors(
        "colorful-snake",
        &[
            ("10001 0 0", "", r#"1: expected the board's side from 1 to 10000, found "10001""#),
            ("2 4 0", "", r#"1: expected the snack count from 0 to 3, found "4""#),
            (
                "10000 99999999 100000000\n",
                "",
                "2: expected a row from 1 to 10000, found the end of the input",
            ),
            ("6 0 2\nZ 1 1\nZ 9 1\n", "0\n", r#"3: expected a row from 1 to 6, found "9""#),
            (
                "2 1 0\n1 2 1000000001",
                "",
                r#"2: expected a colour from 0 to 1000000000, found "1000000001""#,
            ),
            (
                "2 1 0\n1 1 0",
                "",
                "2: expected a snack on a free cell, found (1, 1), where the snake starts",
            ),
            (
                "2 3 0\n1 2 0\n1 2 0\nx",
                "",
                "3: expected a snack on a free cell, found a second snack on (1, 2)",
            ),
            (
                "2 0 3\nD\nZ 2 1\nL",
                "0\n",
                r#"4: expected a move within the board, found "L", which leaves the board"#,
            ),
            ("2 0 1\n\x1b[0m", "", r#"2: expected a command (G, D, L, P or Z), found "\u{1b}[0m""#),
            (
                "3 2 5\n1 2 1\n1 3 2\nP\nP\nZ 1 3\nL\nZ 1 1\n",
                "2\n",
                "7: expected a move to a free cell, found a move into the snake's body at (1, 2)",
            ),
        ],
    );
}

/// Far from the ends of the input, lines are read in batches, by other code than those above.
#[test]
fn colorful_snake_errors_within_a_long_input() {
    // The snake eats along the first row, so segment `n` has the colour `n`, and then asks for its
    // head. Every later line of its kind is good.
    let snacks: Vec<_> = (2..=900).map(|column| format!("1 {column} {column}")).collect();
    let commands: Vec<_> =
        (2..=900).flat_map(|column| ["P".to_string(), format!("Z 1 {column}")]).collect();
    let good = [&["900 899 1798".to_string()], &snacks[..], &commands[..]].concat();
    for (line, bad, error) in [
        (700, "1 5 0", "a snack on a free cell, found a second snack on (1, 5)"),
        (701, "1 1 0", "a snack on a free cell, found (1, 1), where the snake starts"),
        (702, "0 5 0", r#"a row from 1 to 900, found "0""#),
        (703, "2 901 0", r#"a column from 1 to 900, found "901""#),
        (704, "2 2 3x", r#"a colour from 0 to 1000000000, found "3x""#),
        (2101, "L", "a move to a free cell, found a move into the snake's body at (1, 600)"),
        (2103, "G", r#"a move within the board, found "G", which leaves the board"#),
        (2105, "X", r#"a command (G, D, L, P or Z), found "X""#),
        (2107, "Z 901 1", r#"a row from 1 to 900, found "901""#),
        (2109, "Z 1 0", r#"a column from 1 to 900, found "0""#),
    ] {
        let mut lines = good.clone();
        lines[line - 1] = bad.to_string();
        let queries_before = line.saturating_sub(901) / 2;
        let answers: String = (0..queries_before).map(|query| format!("{}\n", query + 2)).collect();
        for ending in ["\n", "\r\n", " \n", "\t\n"] {
            run("colorful-snake", lines.join(ending))
                .code(1)
                .stdout(answers.clone())
                .stderr(format!("error: line {line}: expected {error}\n"));
        }
    }
}

#[test]
fn sliding_puzzle_errors() {
    assert_errors(
        "sliding-puzzle",
        &[
            ("123450\n1 2 3\n4 4 0", "0\n", r#"3: expected each tile once, found a second "4""#),
            ("112345", "", r#"1: expected each tile once, found a second "1""#),
            ("1 2 3 4 6 0", "", r#"1: expected a tile from 0 to 5, found "6""#),
            ("123460", "", r#"1: expected a tile from 0 to 5, found "6""#),
            ("1 2 3 4 5", "", "1: expected a tile from 0 to 5, found the end of the input"),
            ("[[1,2],[3,4],[5,0]]", "", r#"1: expected a list of 3 tiles, found "],[3,4],[5,0]]""#),
            ("[[1,2,3,4,5,0]]", "", r#"1: expected `]` after 3 tiles, found ",4,5,0]]""#),
            ("123450\nOutput: 0\n[1,2,3,4,5,0]", "0\n", r#"2: expected a board, found "Output:""#),
        ],
    );
}

#[test]
fn larger_puzzle_errors() {
    assert_errors(
        "eight-puzzle",
        &[("123456789", "", r#"1: expected a tile from 0 to 8, found "9""#)],
    );
    assert_errors(
        "fifteen-puzzle",
        &[
            ("1 2 3 4\n16", "", r#"2: expected a tile from 0 to 15, found "16""#),
            ("123456780", "", r#"1: expected a tile from 0 to 15, found "123456780""#),
            (
                "[[1,2,3],[4,5,6],[7,8,0]]",
                "",
                r#"1: expected a list of 4 tiles, found "],[4,5,6],[7,8,0]]""#,
            ),
        ],
    );
}

#[test]
fn extra_commands_get_one_warning() {
    let warning = "warning: line 3: ignoring all after command 1\n";
    run("colorful-snake", "2 0 1\nZ 1 1\nZ 1 2\nP\n").success().stdout("0\n").stderr(warning);
}

#[test]
fn empty_input_is_bad_input() {
    for (problem, ..) in OPENINGS {
        for input in ["", "\u{feff}", " \n"] {
            run(problem, input)
                .code(1)
                .stderr(starts_with("error: line ").and(contains("the end of the input")));
        }
    }
}

#[test]
fn utf_16_is_named() {
    for (problem, opening, _) in OPENINGS {
        for text in
            [format!("\u{feff}{opening}"), opening.to_string(), "\u{feff}Input [".to_string()]
        {
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
                run(problem, bytes).code(1).stderr(contains("save the input as UTF-8"));
            }
        }
    }
}

#[test]
fn an_answer_arrives_before_the_input_ends() {
    for (problem, opening, answer) in OPENINGS {
        // Trailing blanks must not hold an answer back either.
        for padding in [0, 100] {
            let mut child = spawn(problem, Stdio::piped());
            let typed = format!("{opening}{:padding$}", "");
            child.stdin.as_mut().unwrap().write_all(typed.as_bytes()).unwrap();
            let (sender, receiver) = std::sync::mpsc::channel();
            let stdout = BufReader::new(child.stdout.take().unwrap());
            std::thread::spawn(move || sender.send(stdout.lines().next()));
            let line = receiver.recv_timeout(Duration::from_secs(30));
            child.wait().unwrap();
            assert_eq!(line.unwrap().unwrap().unwrap(), *answer, "{problem}");
        }
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for (problem, opening, _) in OPENINGS {
        let (_, mut pipe) = std::io::pipe().unwrap();
        // A process that another test is starting may hold the reading end for a moment.
        while pipe.write(b"?").is_ok() {
            std::thread::sleep(Duration::from_millis(1));
        }
        let mut child = spawn(problem, pipe);
        child.stdin.as_mut().unwrap().write_all(opening.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &[][..]), "{problem}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    use assert_cmd::assert::OutputAssertExt;
    for (problem, opening, _) in OPENINGS {
        let mut child = spawn(problem, std::fs::File::create("/dev/full").unwrap());
        child.stdin.as_mut().unwrap().write_all(opening.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        output.assert().code(1).stderr(starts_with("error: cannot write the output: No space"));
    }
}
