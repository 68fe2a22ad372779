//! Runs are kept, compared, drawn and submitted.

use super::*;
use crate::sandbox::signal;

#[test]
fn two_runs_are_compared_input_by_input() {
    let sandbox = with_script("min");
    score(&sandbox, "", &["--history"]).code(2).stderr(contains("no runs yet"));
    score(&sandbox, "", &["-m", "<script>\x1b[2J & more"]).success();
    score(&sandbox, "half", &[]).success();
    score(&sandbox, "cheat", &[]).code(1).stdout(contains("mean           none"));

    let history = json(&score(&sandbox, "", &["--history", "--json"]).success());
    assert_eq!(
        [0, 1].map(|run| history["runs"][run]["mean_relative"].as_f64()),
        [Some(50.0), Some(100.0)]
    );
    score(&sandbox, "", &["--history"]).stdout(contains("<script>").and(contains("\x1b").not()));

    let gain = "run 2 against run 1: 6 better, 0 worse, 0 the same";
    score(&sandbox, "", &["--diff", "1", "2"])
        .success()
        .stdout(contains(gain).and(contains("run 2 is better")));
    let loss = contains("2  -50.000  from 20 to WA").and(contains("could be noise"));
    score(&sandbox, "", &["--diff", "1", "3"]).success().stdout(loss);
    let report = json(&score(
        &sandbox,
        "",
        &["--diff", "1", "3", "--by", "1", "--json", "--html", "pages/h.html"],
    ));
    assert_eq!(["better", "worse", "same"].map(|count| report[count].as_u64().unwrap()), [0, 1, 5]);
    // The changes are -50 and five zeros, and t is 2.571.
    assert!((report["interval"][1].as_f64().unwrap() - 13.09).abs() < 0.03, "{report}");
    assert_eq!(
        (&report["groups"][1]["values"], &report["groups"][1]["worse"]),
        (&"20".into(), &1.into())
    );
    score(&sandbox, "", &["--diff", "1", "9"]).code(2).stderr(contains("no run 9"));

    let page = sandbox.read("pages/h.html");
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script"), "{page}");
    assert!(
        page.contains("href=\"../scores/h/3/outputs/2.svg\"") && page.contains("<svg"),
        "{page}"
    );
    score(&sandbox, "", &["--history", "--html", "src/bin/h/main.rs"]).code(2);
}

#[test]
fn a_run_that_is_stopped_leaves_the_history_whole() {
    let sandbox = with_script("max");
    score(&sandbox, "", &[]).success();
    let before = sandbox.files();
    for name in ["INT", "KILL"] {
        let mut command = sandbox.command(env!("CARGO_BIN_EXE_judge"));
        command
            .args(["score", "h", "-j", "1", "-t", "60"])
            .env("PLAY", "stall")
            .env("SIGN", sandbox.path("../sign"));
        let mut judge = command
            .stdout(std::process::Stdio::null())
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap();
        sandbox.wait_for("../sign");
        // Another run meanwhile takes the next number, and spares the first one's files.
        score(&sandbox, "half", &[]).success();
        signal(&judge, name);
        assert!(!judge.wait().unwrap().success());
        std::fs::remove_file(sandbox.path("../sign")).unwrap();
    }
    score(&sandbox, "", &[]).success().stdout(contains("kept as run 4"));
    let after = sandbox.files();
    assert!(before.iter().all(|(path, contents)| after[path] == *contents));
    assert!(after.keys().all(|path| !path.to_string_lossy().contains("unfinished")));
}

#[test]
fn the_very_source_of_a_run_is_bundled_later() {
    let sandbox = with_script("max");
    score(&sandbox, "", &[]).success();
    sandbox.write("src/bin/h/main.rs", "half written");
    let bundle = stdout(
        &sandbox.judge(&["bundle", "h", "--run", "1"]).success().stderr(contains("passed 1 of 1")),
    );
    assert!(bundle.contains("PLAY") && bundle == sandbox.read("scores/h/1/bundle.rs"));
    sandbox.edit(
        "src/bin/h/problem.toml",
        "cases",
        "url = 'https://atcoder.jp/contests/ahc1/tasks/ahc1_a'\ncases",
    );
    sandbox
        .judge(&["submit", "h", "--run", "1", "--dry-run"])
        .code(2)
        .stderr(contains("another judge"));

    sandbox.write(
        "src/bin/h/main.rs",
        "fn main() { println!(\"{}\", env!(\"CARGO_PKG_NAME\").len()) }",
    );
    score(&sandbox, "", &[]).success().stderr(contains("cannot be submitted"));
    assert!(sandbox.read("scores/h/2/sources/src/bin/h/main.rs").contains("CARGO_PKG_NAME"));
    sandbox.judge(&["bundle", "h", "--run", "2"]).code(2).stderr(contains("could not be bundled"));
}

#[test]
fn a_run_of_the_first_format_is_read_and_a_later_format_is_named() {
    let sandbox = with_script("max");
    let record = include_str!("../../fixtures/run-format-1.json");
    sandbox.write("scores/h/1/run.json", record).write("scores/h/2/run.json", "{\"version\": 99}");
    let run = score(&sandbox, "half", &["-n", "1", "--json"])
        .success()
        .stderr(contains("a newer judge wrote it"));
    assert_eq!((numbers(&run, "relative"), &json(&run)["run"]), (vec![50.0], &3.into()));
}

#[test]
fn a_bundle_that_is_not_the_scored_program_is_refused() {
    let sandbox = with_script("max");
    sandbox.write(
        "src/bin/h/main.rs",
        "fn main() { println!(\"{}\", option_env!(\"PLAY\").unwrap_or(\"1\")) }",
    );
    score(&sandbox, "5", &[]).success().stderr(contains("the variable PLAY"));
    sandbox.judge(&["bundle", "h", "--run", "1"]).code(1).stderr(contains("the variable PLAY"));
    sandbox.edit("scores/h/1/bundle.rs", "\"1\"", "\"2\"");
    sandbox.judge(&["bundle", "h", "--run", "1"]).code(2).stderr(contains("was edited"));
}
