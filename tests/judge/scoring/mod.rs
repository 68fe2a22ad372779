//! `judge score`, on a contest of our own: the input is a number `n`, and a legal output is a number
//! from 1 to `n`, which is also its score.

mod history;
mod scorers;

use crate::sandbox::{Sandbox, column, json, stdout};
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

/// It does as the variable `PLAY` says, so that one build serves many runs.
const SOLUTION: &str = r#"fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let n: u64 = line.trim().parse().unwrap();
    eprintln!("Score = 999");
    match std::env::var("PLAY").unwrap_or_default().as_str() {
        "half" => println!("{}", n / 2),
        "cheat" if n == 20 => println!("{}", n + 1),
        "crash" => { println!("{n}"); std::thread::sleep(std::time::Duration::from_millis(30)); std::process::exit(3) }
        "stall" => { std::fs::write(std::env::var("SIGN").unwrap_or("/dev/null".into()), "").unwrap(); std::thread::park() }
        "hog" => println!("{}", std::hint::black_box(vec![1u8; 64 << 20]).len()),
        _ => println!("{n}"),
    }
}"#;

/// Like a contest's own, it exits with 0 whatever happens.
const VIS: &str = r#"fn main() {
    let files: Vec<String> = std::env::args().skip(1).collect();
    if files.len() != 2 {
        return eprintln!("Usage: vis <input> <output>");
    }
    let [n, chosen] = [0, 1].map(|file| std::fs::read_to_string(&files[file]).unwrap().trim().parse::<u64>().unwrap());
    if chosen > n {
        println!("{chosen} is too large\nScore = 0");
    } else {
        println!("Score = {chosen}");
    }
    std::fs::write("vis.html", format!("<p>{chosen}")).unwrap();
}"#;

const GEN: &str = r#"fn main() {
    let seeds = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    for (position, seed) in seeds.lines().enumerate() {
        let n = 10 * (seed.parse::<u64>().unwrap() + 1);
        std::fs::write(format!("in/{position:04}.txt"), format!("{n}\n")).unwrap();
    }
}"#;

/// The problem `h` with these `settings`, and nothing that scores it.
fn problem(settings: &str) -> Sandbox {
    let sandbox = Sandbox::with_package("contest");
    sandbox.write("src/bin/h/main.rs", SOLUTION).write("src/bin/h/problem.toml", settings);
    sandbox
}

/// The same with `tools/`, which has these `bins` and the inputs 10 and 20.
fn with_tools(settings: &str, bins: &[(&str, &str)]) -> Sandbox {
    let sandbox = problem(settings);
    // Cargo itself would refuse the tools below a workspace.
    sandbox.write("Cargo.toml", sandbox.read("Cargo.toml") + "[workspace]\n");
    sandbox.write("tools/Cargo.toml", "[package]\nname = 'tools'\nedition = '2021'\n");
    for (name, source) in bins {
        sandbox.write(&format!("tools/src/bin/{name}.rs"), source);
    }
    sandbox.write("tools/in/0000.txt", "10\n").write("tools/in/0001.txt", "20\n");
    sandbox
}

/// The same with a scorer in the shell, and the inputs 10 to 60. That needs no second build.
fn with_script(objective: &str) -> Sandbox {
    let sandbox =
        problem(&format!("objective = '{objective}'\nscorer = 'sh score.sh'\ncases = 'inputs'"));
    let script = r#"read n <"$1"; read chosen <"$2"; echo picture >vis.svg; echo "Score = $((chosen > n ? 0 : chosen))""#;
    sandbox.write("src/bin/h/score.sh", script);
    for number in 1..=6 {
        sandbox.write(&format!("src/bin/h/inputs/{number}.txt"), format!("{number}0\n"));
    }
    sandbox
}

fn score(sandbox: &Sandbox, play: &str, flags: &[&str]) -> Assert {
    sandbox.judge_command(&[&["score", "h"], flags].concat()).env("PLAY", play).assert()
}

/// One number of every case in the JSON. A `null` is -1.
fn numbers(assert: &Assert, field: &str) -> Vec<f64> {
    json(assert)["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| case[field].as_f64().unwrap_or(-1.0))
        .collect()
}
