//! What a person, a program and a CI service are told.

use crate::sandbox::{Sandbox, column, json, stdout};
use predicates::prelude::*;
use predicates::str::{contains, is_match};

fn one_right_one_wrong() -> Sandbox {
    let sandbox = Sandbox::with_case("a", "a");
    sandbox.write("cases/-<it's> &\x1b.in", "]]>\0").write("cases/-<it's> &\x1b.out", "b");
    sandbox
}

#[test]
fn a_person_sees_a_line_a_case_and_a_summary() {
    let line = is_match(r"(?m)^AC +[\d.]+ ms +[\d.]+ MiB  1$").unwrap();
    let summary = contains("1 of 2 cases passed, 1 WA\nslowest: ").and(contains("\nlargest: "));
    one_right_one_wrong()
        .test_script("cat", &[])
        .code(1)
        .stdout(line.and(summary).and(contains("\x1b").not()));
}

#[test]
fn the_printed_command_repeats_that_failure_alone() {
    let sandbox = one_right_one_wrong();
    let first = stdout(&sandbox.test_script("cat", &["-t", "30", "--compare", "exact"]));
    assert!(first.contains("-t 30 --compare exact"), "{first}");
    sandbox.run_printed(&first, "repeat: ").code(1).stdout(contains("0 of 1 cases passed, 1 WA"));
}

#[test]
fn json_is_alone_on_stdout_even_when_judging_fails() {
    let sandbox = one_right_one_wrong();
    let run = sandbox.test_script("cat", &["--json"]).code(1);
    assert_eq!(column(&run, "verdict"), "WA AC");
    let case = &json(&run)["cases"][1];
    assert!(
        case["cpu_ms"].is_number() && case["wall_ms"].is_number() && case["memory_kib"].is_u64()
    );

    let run = sandbox.judge(&["test", "--json", "-d", "nowhere", "-c", "cat"]).code(2);
    assert!(json(&run)["errors"][0]["message"].as_str().unwrap().contains("no cases"));
}

#[test]
fn junit_keeps_text_as_text() {
    let sandbox = one_right_one_wrong();
    sandbox.test_script("cat", &["--junit", "reports/junit.xml"]).code(1);
    let xml = sandbox.read("reports/junit.xml");
    assert!(xml.contains(r#"tests="2""#) && xml.contains(r#"failures="1""#), "{xml}");
    assert!(
        xml.contains("-&lt;it&apos;s&gt; &amp;") && xml.contains(r#"<failure message="WA""#),
        "{xml}"
    );
    assert!(!xml.contains(['\0', '\x1b']) && !xml.contains("]]>"), "{xml}");
}

#[test]
fn completions_name_the_flags() {
    Sandbox::new().judge(&["completions", "bash"]).success().stdout(contains("--checker"));
}
