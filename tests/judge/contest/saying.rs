//! What a result says, and what it leaves out.

use super::*;
use crate::sandbox::json;
use predicates::str::is_match;

#[test]
fn run_ends_with_the_time_and_the_memory() {
    let sandbox = with_problems(&["big"]);
    let main = "fn main() { std::hint::black_box(vec![1u8; 100 << 20]); std::process::exit(3) }";
    let ending =
        r"exit status 3\ntime: [\d.]+ ms \([\d.]+ ms of CPU time\), memory: 10\d\.\d MiB\n$";
    sandbox
        .write("src/bin/big/main.rs", main)
        .judge(&["run"])
        .code(1)
        .stderr(is_match(ending).unwrap());
}

#[test]
fn a_near_miss_names_its_setting_and_a_refused_bundle_its_ways_out() {
    let sandbox = with_problems(&["yes"]);
    sandbox
        .sample("yes", "", "YES")
        .judge(&["test"])
        .code(1)
        .stdout(contains("`ignore_case = true`"));
    let ways = contains("--ignore-case").and(contains("--no-run")).and(contains("--checker"));
    sandbox.judge(&["bundle"]).code(1).stderr(ways);
}

#[test]
fn a_broken_checker_shows_its_case_and_every_case_counts() {
    let sandbox = Sandbox::new();
    for name in ["1", "2", "3"] {
        sandbox
            .write(&format!("cases/{name}.in"), format!("in{name}"))
            .write(&format!("cases/{name}.out"), "");
    }
    sandbox.write("check.sh", "grep -q 2 \"$2\" && exit 9; exit 0");
    let test = |flags: &[&str]| {
        sandbox.test_script("tr i o", &[&["--checker", "sh check.sh"], flags].concat()).code(2)
    };
    let case = contains("could not judge 2\n    input:\n        in2\n")
        .and(contains("actual:\n        on2\n"));
    test(&[]).stdout(case.and(contains("1 of 3 cases passed, 2 not judged")));
    assert_eq!(json(&test(&["--json"]))["errors"][0]["unjudged_cases"], 2);
}

#[test]
fn stress_shows_the_failure_before_it_shrinks_it() {
    let sandbox = Sandbox::with_sum_kit("values.iter().sum::<u32>() + 1");
    let shown = stdout(&sandbox.judge(&["stress", "sum", "-c", "echo 0"]).code(1));
    let (before, after) = shown.split_once("shrunk from").unwrap();
    assert!(
        before.contains("input:\n") && after.contains("input:\n    0\n    0\nexpected"),
        "{shown}"
    );
}

#[test]
fn only_what_needs_a_look_is_shown() {
    let sandbox = Sandbox::with_case("", "");
    let quiet =
        contains("slowest").not().and(contains("largest").not()).and(contains("input:").not());
    sandbox.test_script("true", &["-t", "60", "--debug"]).success().stdout(quiet);
    sandbox
        .test_script("echo hello >&2", &["-t", "60", "--debug"])
        .success()
        .stdout(contains("hello"));
    sandbox.test_script("sleep 9", &["-t", "0.1"]).stdout(contains("slowest: 1 ("));
    sandbox.test_script("true", &["-t", "60", "--mle", "1"]).stdout(contains("largest: 1 ("));
}

#[test]
fn list_has_the_examples_that_test_runs() {
    let sandbox = with_problems(&["first"]);
    sandbox
        .write("examples/with.rs", "fn main() {}")
        .sample("with", "", "")
        .write("examples/without.rs", "fn main() {}");
    for command in ["list", "test"] {
        sandbox.judge(&[command]).success().stdout(contains("with").and(contains("without").not()));
    }
}

#[test]
fn a_problem_that_is_not_started_takes_one_line_among_several() {
    let sandbox = with_problems(&["a"]);
    sandbox.write("templates/default/main.rs", "fn main() {}").judge(&["new", "b"]).success();
    sandbox.sample("b", "secret", "1").write("samples/b/2.in", "").write("samples/b/2.out", "2");
    let text = stdout(&sandbox.judge(&["test"]).code(1));
    let lines: Vec<&str> = text.lines().collect();
    assert!(lines[1].starts_with("WA") && lines[1].ends_with("b is not started yet"), "{text}");
    assert_eq!(lines[2..], ["", "1 of 3 cases passed, 2 WA"]);
    sandbox.judge(&["test", "b"]).code(1).stdout(contains("secret"));
}

#[test]
fn a_test_warns_of_a_bundle_that_will_be_too_long() {
    let sandbox = with_problems(&["a"]);
    sandbox
        .write("src/bin/a/problem.toml", "judge = 'codeforces'")
        .write("src/bin/a/table", "7".repeat(70_000));
    let test = |body: &str| {
        sandbox.write("src/bin/a/main.rs", format!("fn main() {{ print!(\"a\"); {body} }}"));
        sandbox.judge(&["test", "a"]).success()
    };
    test("").stderr("");
    test(&format!("/* {} */", "7".repeat(70_000))).stderr("");
    let warning = || contains("the bundle of a will be too long").and(contains("limit is 64000"));
    test("let _ = include_str!(\"table\");").stderr(warning());
    sandbox.judge(&["test", "a"]).success().stderr(warning());
    sandbox.write("src/bin/a/table", "7");
    sandbox.judge(&["test", "a"]).success().stderr("");
    sandbox.write("src/bin/a/table", "7".repeat(70_000));
    sandbox.judge(&["test", "a"]).success().stderr(warning());
}
