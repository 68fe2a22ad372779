//! A failure points at the one test that failed, in an input with many.

use super::*;
use crate::sandbox::json;

const DESCRIPTION: &str = "input = 't: 1..=99; [{ n: 1..=9; [(0..=99); n] }; t]'";

/// Thirty tests, each with a count and then so many numbers. Test 23 alone has the number 23.
fn input() -> String {
    let test = |number: usize| {
        format!("{}\n{}", number % 3 + 1, format!("{number}\n").repeat(number % 3 + 1))
    };
    format!("30\n{}", (1..=30).map(test).collect::<String>())
}

/// The problem `a` asks for each test's sum. `fault` is awk, which runs before a sum is printed.
fn with_fault(fault: &str) -> Sandbox {
    let sandbox = with_problems(&["a"]);
    let answer: String =
        (1..=30).map(|number| format!("{}\n", number * (number % 3 + 1))).collect();
    let solution = format!(
        "function number() {{ if ((getline word) <= 0) exit 9; return word + 0 }}
        BEGIN {{ for (tests = number(); tests > 0; tests--) {{
            sum = left_over; for (n = number(); n > 0; n--) sum += (last = number())
            {fault}; print sum
        }} }}"
    );
    sandbox.sample("a", &input(), &answer).write("sums.awk", solution);
    sandbox
}

fn test(sandbox: &Sandbox, flags: &[&str]) -> Assert {
    sandbox.judge(&[&["test", "a", "-c", "awk -f sums.awk"], flags].concat()).code(1)
}

const TEST_23: &str = "input of test 23:\n        3\n        23\n        23\n        23\n    answer of test 23:\n        69\n";

#[test]
fn a_wrong_test_is_shown_with_or_without_a_description_and_can_be_kept() {
    for settings in ["", DESCRIPTION] {
        let sandbox = with_fault("if (last == 23) sum++");
        sandbox.write("src/bin/a/problem.toml", settings);
        sandbox.judge(&["add", "a", "--failed"]).code(2).stderr(contains("no failed test"));
        let shown = format!("{TEST_23}    output of test 23:\n        70\n");
        let text =
            stdout(&test(&sandbox, &[]).stdout(contains("test 23 of 30\n").and(contains(shown))));
        assert_eq!(json(&test(&sandbox, &["--json"]))["cases"][0]["test"]["number"], 23);

        sandbox.run_printed(&text, "keep this test: ").success();
        assert_eq!(sandbox.read("samples/a/own-1.in"), "1\n3\n23\n23\n23\n");
        assert_eq!(sandbox.read("samples/a/own-1.out"), "69\n");
        sandbox.edit("sums.awk", "last == 23", "0");
        sandbox.judge(&["test", "a", "-c", "awk -f sums.awk"]).success();
        sandbox.judge(&["add", "a", "--failed"]).code(2).stderr(contains("no failed test"));
        sandbox.assert_nothing_left();
    }
}

#[test]
fn a_file_saved_on_windows_gives_the_same_test() {
    let sandbox = with_fault("if (last == 23) sum++");
    let answer = sandbox.read("samples/a/1.out").replace('\n', "\r\n");
    sandbox.sample("a", input().replace('\n', "\r\n").trim_end(), &format!("\u{feff}{answer}\r\n"));
    test(&sandbox, &[]).stdout(contains(TEST_23));
}

#[test]
fn a_crash_and_a_timeout_are_found_in_their_test() {
    let sandbox = with_fault("if (last == 23) exit 3");
    test(&sandbox, &[]).stdout(contains("test 23 of 30").and(contains(TEST_23)));
    sandbox.edit("sums.awk", "last == 23", "last >= 23");
    test(&sandbox, &[]).stdout(contains("input from line 68, where the solution began test 23"));
    sandbox.write("src/bin/a/problem.toml", DESCRIPTION);
    test(&sandbox, &[]).stdout(contains("RE").and(contains(TEST_23)));

    sandbox.edit("sums.awk", "exit 3", "system(\"sleep 99\")");
    test(&sandbox, &["-t", "1"]).stdout(contains("TLE").and(contains(TEST_23)));
}

#[test]
fn a_test_that_fails_only_after_another_is_said_to_pass_alone() {
    let sandbox = with_fault("left_over = (last == 22)");
    let text = stdout(&test(&sandbox, &[]).stdout(contains("test 23 of 30; it passes alone")));
    assert!(text.contains(TEST_23) && !text.contains("keep this test"), "{text}");
}

#[test]
fn nothing_is_said_where_the_tests_are_in_doubt() {
    let sandbox = with_problems(&["a"]);
    for (program, input, answer) in [
        // One test with many rows.
        (
            "NR == 1 { n = $1 } NR > 1 && NR <= n + 1 { sum += $1 } END { print sum + 1 }",
            "3\n1\n2\n3\n",
            "6\n",
        ),
        // Each answer depends on the rows before it.
        (
            "NR == 1 { n = $1 } NR > 1 && NR <= n + 1 { print (sum += $1) + (NR == 3) }",
            "3\n1\n2\n3\n",
            "1\n3\n6\n",
        ),
        // The count is ignored.
        ("NR > 1 { print $1 + (NR == 3) }", "3\n1\n2\n3\n", "1\n2\n3\n"),
        // The first test lacks a line, which the second must not be blamed for.
        ("NR == 1 { n = $1 } NR > 1 && NR <= n + 1 { print $1 }", "2\nYES\nNO\n", "YES\n1 2\nNO\n"),
        // The second test lacks a line, which looks like a part of the third one's answer.
        ("NR == 1 { n = $1 } NR > 1 && NR <= n + 1 { print $1 }", "3\n1\n5 5\n6\n", "1\n5\n5\n6\n"),
        // The same line has two answers, so it depends on the lines before it.
        (
            "NR == 1 { n = $1 } NR > 1 && NR <= n + 1 { if (!$1) exit 1; print \"NO\"; seen++ } END { exit seen < n }",
            "3\nab\nab\ncd\n",
            "NO\nYES\nNO\n",
        ),
        // Only a half of each test is read, so the second line is taken for the second test.
        ("NR == 1 { n = $1 } NR > 1 && NR <= n + 1 { print $1 }", "2\n1\n7\n2\n7\n", "1\n2\n"),
    ] {
        sandbox.sample("a", input, answer).write("sums.awk", program);
        let report = json(&test(&sandbox, &["--json"]));
        assert!(report["cases"][0]["test"].is_null(), "{program}: {report}");
    }
}

#[test]
fn a_missing_construction_is_blamed_on_the_test_that_said_no() {
    let sandbox = with_problems(&["a"]);
    let program = "NR == 1 { n = $1 } NR > 1 && NR <= n + 1 { seen++; print ($1 == 1 ? \"YES\\n1 1\" : \"NO\") }
        END { exit seen < n }";
    sandbox.sample("a", "3\n1\n2\n0\n", "YES\n1 1\nYES\n2 2\nNO\n").write("sums.awk", program);
    test(&sandbox, &[]).stdout(contains("answer of test 2:\n        YES\n        2 2\n    output"));
}

#[test]
fn a_small_text_is_shown_whole_and_any_text_with_the_flag_case() {
    let lines = |count: usize| (1..=count).map(|line| format!("x{line}\n")).collect::<String>();
    let sandbox = Sandbox::with_case(lines(30), "right");
    sandbox.write("cases/sample-2.in", lines(400)).write("cases/sample-2.out", "right");
    let text = stdout(&sandbox.test_actor("say:wrong", &[]).code(1));
    assert!(text.contains("x30\n") && !text.contains("x31\n"), "{text}");
    sandbox
        .test_actor("say:wrong", &["--case", "2"])
        .stdout(contains("x400\n").and(contains("0 of 1")));
    sandbox
        .test_actor("cat", &["--case", "3"])
        .code(2)
        .stderr(contains("the cases are: 1, sample-2"));
}

#[test]
fn the_wrong_call_of_a_design_problem_is_named() {
    let sandbox = Sandbox::with_case(
        r#"["Cache","put","get"]"#.to_string() + "\n[[1],[1,2],[2]]",
        "[null,null,-1]",
    );
    let run = sandbox.test_actor("say:[null,null,2]", &["--compare", "values"]);
    run.code(1).stdout(contains("call 3, get(2): expected -1, got 2\n"));
}
