//! What a person, a program and a CI service are told.

use crate::sandbox::{Sandbox, column, json, stdout};
use predicates::prelude::*;
use predicates::str::{contains, is_match};

fn one_right_one_wrong() -> Sandbox {
    let sandbox = Sandbox::with_case("a", "a");
    let name = if cfg!(windows) { "-it's &" } else { "-<it's> &\x1b\u{fffe}\u{202e}" };
    sandbox.write(&format!("cases/{name}.in"), "]]>\0").write(&format!("cases/{name}.out"), "b");
    sandbox
}

#[test]
fn a_person_sees_a_line_a_case_and_a_summary() {
    let line = is_match(r"(?m)^AC +[\d.]+ ms +[\d.]+ MiB  1$").unwrap();
    let summary = contains("1 of 2 cases passed, 1 WA\n");
    one_right_one_wrong()
        .test_actor("cat", &[])
        .code(1)
        .stdout(line.and(summary).and(is_match("[\x1b\u{202e}]").unwrap().not()));
}

#[test]
fn the_printed_command_repeats_that_failure_alone() {
    let sandbox = one_right_one_wrong();
    let first = stdout(&sandbox.test_actor("cat", &["-t", "30", "--compare", "exact"]));
    assert!(first.contains("-t 30 --compare exact"), "{first}");
    sandbox.run_printed(&first, "repeat: ").code(1).stdout(contains("0 of 1 cases passed, 1 WA"));
}

#[test]
fn json_is_alone_on_stdout_even_when_judging_fails() {
    let sandbox = one_right_one_wrong();
    let run = sandbox.test_actor("cat", &["--json"]).code(1);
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
    sandbox.test_actor("cat", &["--junit", "reports/junit.xml"]).code(1);
    let xml = sandbox.read("reports/junit.xml");
    assert!(xml.contains(r#"tests="2""#) && xml.contains(r#"failures="1""#), "{xml}");
    assert!(
        xml.contains("it&apos;s")
            && xml.contains(" &amp;")
            && !xml.contains("<it")
            && xml.contains(r#"<failure message="WA""#),
        "{xml}"
    );
    assert!(!xml.contains(['\0', '\x1b', '\u{fffe}']) && !xml.contains("]]>"), "{xml}");
}

#[test]
fn completions_name_the_flags() {
    Sandbox::new().judge(&["completions", "bash"]).success().stdout(contains("--checker"));
}

#[test]
fn a_failure_shows_what_went_in_and_out_within_fifty_lines() {
    let lines: String = (1..=1000).map(|line| format!("row {line}\n")).collect();
    let sandbox = Sandbox::with_case(lines.replace("row 500\n", "odd\n"), &lines);
    let text = stdout(&sandbox.test_actor("count:300 cat", &[]).code(1));
    for part in [
        "input:\n        row 1\n",
        "row 499\n        row 500\n",
        "row 499\n        odd\n",
        "line 300\n",
    ] {
        assert!(text.contains(part), "{part}: {text}");
    }
    assert!(text.lines().count() <= 50, "{text}");

    let crash = "warn:thread_main_panicked_at_a.rs warn:it_broke count:300 cat exit:101";
    let text = stdout(&sandbox.test_actor(crash, &[]).code(1));
    assert!(text.contains("a.rs\n    it broke") && text.lines().count() <= 50, "{text}");
}

#[test]
fn a_pass_shows_its_stderr_only_on_request() {
    let sandbox = Sandbox::with_case("a", "a");
    for name in ["2", "3"] {
        sandbox.write(&format!("cases/{name}.in"), "").write(&format!("cases/{name}.out"), "");
    }
    let run = |flags: &[&str]| sandbox.test_actor("warn:a_hint cat", flags).success();
    run(&[]).stdout(contains("a hint").not());
    run(&["-v"]).stdout(contains("a hint").count(3));
    run(&["--case", "1", "--case", "3"]).stdout(contains("a hint").count(2));
    assert_eq!(column(&run(&["--json", "--case", "2"]), "stderr"), "a hint");
    sandbox
        .test_actor("cat", &["--case", "1", "--case", "4"])
        .code(2)
        .stderr(contains("no case \"4\""));
}

#[test]
fn a_report_never_replaces_a_case() {
    let sandbox = Sandbox::with_case("a", "a");
    sandbox
        .test_actor("cat", &["--junit", "cases/1.out"])
        .code(2)
        .stderr(contains("will not write over"));
    assert_eq!(sandbox.read("cases/1.out"), "a");
    for _ in 0..2 {
        sandbox.test_actor("cat", &["--junit", "cases/report.xml"]).success();
    }
}

#[test]
fn invisible_characters_in_a_name_are_escaped_everywhere() {
    let sandbox = Sandbox::new();
    sandbox.write("cases/a\u{202e}\u{fffe}.in", "a").write("cases/a\u{202e}\u{fffe}.out", "b");
    let shown = stdout(&sandbox.test_actor("cat", &["--junit", "report.xml"]).code(1));
    for text in [shown, sandbox.read("report.xml")] {
        assert!(!text.contains(['\u{202e}', '\u{fffe}']), "{text}");
    }
}
