//! Each way in which an output gets its score.

use super::*;

/// It passes `n` on, and takes longer than the solution may.
const TESTER: &str = r#"use std::io::{BufRead, Write};
use std::process::{Command, Stdio};
fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let mut child = Command::new(&words[0]).args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let n: u64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    let ballast = std::hint::black_box(vec![1u8; 48 << 20]);
    writeln!(child.stdin.as_ref().unwrap(), "{n}").unwrap();
    let line = std::io::BufReader::new(child.stdout.take().unwrap()).lines().next();
    child.wait().unwrap();
    match line.map(|line| line.unwrap().parse::<u64>().unwrap()) {
        Some(chosen) if chosen <= n => { println!("{chosen}"); eprintln!("Score = {chosen}") }
        _ => eprintln!("no legal move after {} bytes", ballast.len()),
    }
}"#;

#[test]
fn a_contests_tools_need_only_the_objective() {
    let sandbox = with_tools("", &[("vis", VIS), ("gen", GEN)]);
    score(&sandbox, "", &[]).code(2).stderr(contains("objective = \"max\""));
    sandbox.write("src/bin/h/problem.toml", "objective = 'max'");
    let summary = "mean           15.00\nmean log10     1.15051\nmean relative  100.000\nfailures       0 of 2\n";
    score(&sandbox, "", &[]).success().stdout(contains(summary).and(contains("kept as run 1")));
    assert_eq!(sandbox.read("scores/h/1/outputs/0001.html"), "<p>20");

    let before = sandbox.files();
    let failed =
        score(&sandbox, "cheat", &["--no-save"]).code(1).stdout(contains("21 is too large"));
    assert!(stdout(&failed).contains("mean           5.00\n") && sandbox.files() == before);
    sandbox.run_printed(&stdout(&failed), "repeat: ").success().stdout(contains("score 20"));

    sandbox.write("tools/in/0001.txt", "24\n");
    let more = score(&sandbox, "half", &["-n", "3", "--json"]).success();
    assert_eq!(numbers(&more, "score"), [5.0, 12.0, 15.0]);
    assert_eq!(numbers(&more, "relative"), [50.0, 100.0, 100.0]);
    assert_eq!(json(&more)["run"], 2);

    // The sample of `judge new` gives way to the first input.
    sandbox
        .sample("h", "1 2\n", "3\n")
        .judge(&["test", "h"])
        .success()
        .stdout(contains("score 10"));
    // Other samples are scored too, and are not compared with their answers.
    sandbox.sample("h", "7", "1").judge(&["test", "h"]).success().stdout(contains("score 7"));
    sandbox.assert_nothing_left();
}

#[test]
fn under_a_tester_the_limits_and_the_crashes_are_the_solutions_own() {
    let sandbox = with_tools(
        "objective = 'max'\nmemory_limit = 32",
        &[("tester", TESTER), ("vis", "fn main() {}")],
    );
    let run =
        |play: &str, seconds: &str| score(&sandbox, play, &["--json", "--no-save", "-t", seconds]);
    assert_eq!(numbers(&run("half", "60").success(), "score"), [5.0, 10.0]);
    // The solution's own line must not stand in for the score that the tester leaves out.
    for (play, verdicts) in [("cheat", "AC WA"), ("crash", "RE RE"), ("hog", "MLE MLE")] {
        assert_eq!(column(&run(play, "60").code(1), "verdict"), verdicts);
    }
    assert_eq!(column(&run("stall", "0.05").code(1), "verdict"), "TLE TLE");
    sandbox.assert_nothing_left();

    // This tester is content with the first line, and does not wait for the solution's end.
    let hasty =
        r#"cat >in; mkfifo out; "$@" <in >out & read chosen <out; echo "Score = $chosen" >&2"#;
    sandbox.write("src/bin/h/hasty.sh", hasty).edit(
        "src/bin/h/problem.toml",
        "memory_limit = 32",
        "tester = 'sh hasty.sh'",
    );
    assert_eq!(column(&run("", "60"), "verdict"), "AC AC");
    assert_eq!(column(&run("crash", "60"), "verdict"), "RE RE");

    sandbox.edit("src/bin/h/problem.toml", "sh hasty.sh", "true");
    score(&sandbox, "", &[]).code(2).stderr(contains("did not start the solution"));
    assert!(!sandbox.path("scores/h/1").exists());
}

#[test]
fn a_pattern_a_checker_or_the_solution_itself_gives_the_score() {
    let sandbox = problem("");
    sandbox.write("src/bin/h/inputs/a.in", "10\n");
    sandbox
        .write("src/bin/h/cost.sh", "echo cost: $(cat \"$2\").5 yen")
        .write("src/bin/h/testlib.sh", "echo points 4 fine >&2; exit 7")
        .write("src/bin/h/kattis.sh", "echo 6 >\"$3/score.txt\"; exit 42");
    for (settings, wanted) in [
        ("", 999.0),
        ("scorer = 'sh cost.sh'\nscore_pattern = 'cost: (\\S+)'", 10.5),
        ("scorer = 'sh cost.sh'", -1.0),
        ("scorer = 'sh -c \"echo Score = 5; exit 1\"'", -1.0),
        ("checker = 'sh testlib.sh'", 4.0),
        ("checker = 'sh kattis.sh'\nprotocol = 'kattis'", 6.0),
        ("checker = 'false'", -1.0),
    ] {
        sandbox.write(
            "src/bin/h/problem.toml",
            format!("objective = 'min'\ncases = 'inputs'\n{settings}"),
        );
        let run = score(&sandbox, "", &["--json", "--no-save"]).code(i32::from(wanted < 0.0));
        assert_eq!(numbers(&run, "score"), [wanted], "{settings}");
        assert_eq!(json(&run)["mean"].is_null(), wanted < 0.0);
    }
    sandbox.edit("src/bin/h/problem.toml", "checker = 'false'", "scorer = 'sh -c no-such-scorer'");
    score(&sandbox, "", &[]).code(2).stderr(contains("the scorer failed"));
}

#[test]
fn a_scorer_that_is_given_as_a_checker_rejects_by_its_score() {
    let sandbox = Sandbox::with_case("10", "");
    sandbox.compile("vis", VIS, &["--edition=2021"]);
    for checker in ["./vis", "sh -c './vis \"$1\" \"$2\"' -"] {
        assert_eq!(sandbox.actor_verdicts("say:10", &["--checker", checker]), "AC");
        assert_eq!(sandbox.actor_verdicts("say:11", &["--checker", checker]), "WA");
    }
}
