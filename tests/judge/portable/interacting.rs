//! Interactors, under every ending.

use crate::actor::actor;
use crate::sandbox::{Sandbox, json, stdout};
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

/// It says its case, and wants to hear `7`.
const ASKS: &str = "load-argument:0 echo read expect:7:1";

fn converse(solution: &str, interactor: &str, flags: &[&str]) -> (Sandbox, Assert) {
    let sandbox = Sandbox::new();
    sandbox.write("cases/1.in", "7\n");
    let run =
        sandbox.test_actor(solution, &[&["--interactor", &actor(interactor)], flags].concat());
    sandbox.assert_nothing_left();
    (sandbox, run)
}

fn verdict(solution: &str, interactor: &str, flags: &[&str]) -> String {
    let report = json(&converse(solution, interactor, &[flags, &["--json"]].concat()).1);
    report["cases"][0]["verdict"].as_str().unwrap_or("broken").to_string()
}

#[test]
fn each_ending_gets_its_verdict() {
    for (solution, interactor, expected) in [
        ("read echo", ASKS, "AC"),
        ("read say:8", ASKS, "WA"),
        // It is rejected, and then crashes on the end of its input.
        ("read say:8 read expect:more:101", ASKS, "WA"),
        ("read say:8 spin", ASKS, "WA"),
        ("flood", ASKS, "WA"),
        ("", ASKS, "WA"),
        ("read exit:3", ASKS, "RE"),
        ("read echo drain exit:3", ASKS, "RE"),
        ("read hog:200 sleep:200 echo", ASKS, "MLE"),
        // The interactor writes to a solution that has gone.
        ("say:7", "read sleep:300 say:late say:later", "AC"),
        ("read echo", "hog:200 load-argument:0 echo read", "AC"),
        ("read echo", "exit:3", "broken"),
        ("read exit:3", "say:7 read segfault", "broken"),
    ] {
        assert_eq!(
            verdict(solution, interactor, &["--mle", "100"]),
            expected,
            "{solution} / {interactor}"
        );
    }
    assert_eq!(verdict("read echo spin", ASKS, &["-t", "1"]), "TLE");
}

#[test]
fn kattis_has_its_own_statuses() {
    for (interactor, expected) in
        [("read exit:42", "AC"), ("read exit:43", "WA"), ("read", "broken")]
    {
        assert_eq!(verdict("say:7", interactor, &["--protocol", "kattis"]), expected);
    }
}

#[test]
fn the_interactors_time_is_not_the_solutions() {
    let slow = "sleep:1500 say:1 read sleep:1500 say:2 read sleep:1500 say:3 read";
    assert_eq!(verdict("read echo read echo read echo", slow, &["-t", "2"]), "AC");
}

#[test]
fn when_both_wait_it_asks_about_flushing() {
    let (_, run) = converse("read mumble:7 read", ASKS, &["-t", "1"]);
    run.code(1).stdout(contains("TLE").and(contains("both waiting")).and(contains("flush")));
}

#[test]
fn the_checker_judges_what_the_interactor_wrote() {
    let (interactor, checker) = ("read save-argument:1", actor("load-argument:1 expect:7:1"));
    assert_eq!(verdict("say:7", interactor, &["--checker", &checker]), "AC");
    assert_eq!(verdict("say:8", interactor, &["--checker", &checker]), "WA");
    converse("say:8", interactor, &[]).1.success().stderr(contains("a result that nothing checks"));
}

#[test]
fn a_failure_shows_the_end_of_the_dialogue_and_saves_it_all() {
    let interactor = format!("say:first read {}{ASKS}", "say:again read ".repeat(30));
    let (sandbox, run) =
        converse(&format!("{}read say:8", "read echo ".repeat(31)), &interactor, &[]);
    let text = stdout(&run.code(1).stdout(contains("interactor: 7\n        solution:   8\n")));
    assert!(!text.contains("solution:   first") && text.lines().count() <= 50, "{text}");
    let path = text.lines().find_map(|line| line.trim().strip_prefix("dialogue saved: ")).unwrap();
    let saved = sandbox.read(path);
    assert!(
        saved.starts_with("interactor: first\nsolution:   first\n") && saved.lines().count() == 64,
        "{saved}"
    );

    converse("read echo", ASKS, &[]).1.success().stdout(contains("solution:").not());
    converse("read echo", ASKS, &["-v"]).1.success().stdout(contains("solution:   7"));
}

#[test]
fn endless_questions_to_a_slow_interactor_are_tle() {
    let (solution, interactor) = ("say:1 read ".repeat(200), "read sleep:50 say:1 ".repeat(200));
    converse(&solution, &interactor, &["-t", "0.2"])
        .1
        .code(1)
        .stdout(contains("TLE").and(contains("the interactor's turns took over 3.2 s")));
}
