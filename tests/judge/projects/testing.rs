//! `list` and `test` in a Cargo project.

use crate::sandbox::{Sandbox, column, json};
use predicates::prelude::*;
use predicates::str::contains;

/// `half` is a folder with a `problem.toml`; `plain` is one file without.
fn project() -> Sandbox {
    let sandbox = Sandbox::with_package("contest");
    sandbox
        .write("src/bin/half/main.rs", "fn main() { println!(\"0.501\") }")
        .write(
            "src/bin/half/problem.toml",
            "\u{feff}title = \"Half\"\r\ntime_limit = 30\r\nerror = 0.01\r\n",
        )
        .write("src/bin/plain.rs", "fn main() { println!(\"0.5\") }");
    for problem in ["half", "plain"] {
        sandbox
            .write(&format!("samples/{problem}/1.in"), "")
            .write(&format!("samples/{problem}/1.out"), "0.5\n");
    }
    sandbox
}

#[test]
fn list_marks_our_own_limits() {
    let sandbox = project();
    sandbox.judge(&["list"]).success().stdout(contains("30 s  256 MiB*").and(contains("2 s*")));
    let half = &json(&sandbox.judge(&["list", "--json"]))["problems"][0];
    assert_eq!((&half["title"], &half["samples"]), (&"Half".into(), &1.into()));
    assert_eq!(half["our_limits"], serde_json::json!(["memory"]));
}

#[test]
fn test_works_from_a_subfolder_with_another_target_folder() {
    let sandbox = project();
    let mut judge = sandbox.judge_command(&["test", "--json"]);
    judge
        .current_dir(sandbox.path("samples/half"))
        .env("CARGO_TARGET_DIR", sandbox.path("elsewhere"));
    assert_eq!(column(&judge.assert().success(), "problem"), "half plain");
    assert!(sandbox.path("elsewhere/release/half").exists() && !sandbox.path("target").exists());
}

#[test]
fn a_build_failure_is_ce_for_that_problem_and_never_a_stale_pass() {
    let sandbox = project();
    sandbox.judge(&["test"]).success();
    sandbox.write("src/bin/half/main.rs", "fn main() { missing() }");
    assert_eq!(column(&sandbox.judge(&["test", "--json"]).code(1), "verdict"), "CE AC");
    sandbox.judge(&["test", "half"]).code(1).stdout(contains("cannot find function `missing`"));
    sandbox.write("src/lib.rs", "broken");
    assert_eq!(column(&sandbox.judge(&["test", "--json"]).code(1), "verdict"), "CE CE");
}

#[test]
fn a_bad_problem_toml_stops_only_its_problem() {
    let sandbox = project();
    sandbox.write("src/bin/half/problem.toml", "time_limt = 1");
    let complaint = || contains("problem.toml").and(contains("unknown field `time_limt`"));
    sandbox.judge(&["list"]).code(2).stdout(contains("plain")).stderr(complaint());
    sandbox.judge(&["test"]).code(2).stdout(contains("plain/1")).stderr(complaint());
    sandbox.judge(&["test", "plain"]).success();
}

#[test]
fn flags_override_problem_toml() {
    let sandbox = project();
    let test =
        |flags: &[&str]| sandbox.judge(&[&["test", "half", "-c", "echo 0.501"], flags].concat());
    test(&[]).success();
    test(&["-e", "0.0001"]).code(1);
    test(&["--compare", "exact"]).code(1);
    sandbox
        .write("kattis/problem.yaml", "")
        .write("kattis/data/sample/1.in", "")
        .write("kattis/data/sample/1.ans", "0.5");
    test(&["-d", "kattis"]).code(1).stderr(contains("`error` and `any_order` are ignored"));
    test(&["--compare", "exact", "-e", "0.01"]).success();
    sandbox
        .write("src/bin/half/problem.toml", "checker = 'sh check.sh'")
        .write("src/bin/half/check.sh", "exit 0");
    test(&[]).success();
    test(&["--compare", "lines"]).code(1);
}

#[test]
fn unknown_problems_and_missing_projects_are_named() {
    project().judge(&["test", "hlaf"]).code(2).stderr(contains("the problems are: half, plain"));
    Sandbox::new().judge(&["test"]).code(2).stderr(contains("judge init DIR"));
}
