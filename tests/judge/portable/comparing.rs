//! Finding cases, and comparing outputs.

use crate::actor::actor;
use crate::sandbox::{Sandbox, column, json, stdout};
use judgekit::kit::Choices;
use predicates::prelude::*;
use predicates::str::contains;

/// One case a pair of an answer and an output. The output is the input, for `cat` to print.
fn pairs(pairs: impl IntoIterator<Item = (impl AsRef<[u8]>, impl AsRef<[u8]>)>) -> Sandbox {
    let sandbox = Sandbox::new();
    for (index, (answer, output)) in pairs.into_iter().enumerate() {
        sandbox
            .write(&format!("cases/{index}.out"), answer)
            .write(&format!("cases/{index}.in"), output);
    }
    sandbox
}

#[test]
fn modes_agree_with_luogu_and_testlib() {
    let groups = [
        (&["1 2\nab\n"][..], ["AC", "AC", "AC"]),
        (&["1 2\nab", "1 2\nab\n\n\n", "1 2  \nab \n", "1 2\r\nab\r\n"], ["AC", "AC", "WA"]),
        (
            &["1 2\t\nab\n", " 1 2\nab\n", "1  2\nab\n", "1\n2\nab\n", "1 2\n\nab\n"],
            ["WA", "AC", "WA"],
        ),
        (
            &[
                "1 2\nAB\n",
                "01 2\nab\n",
                "1 2\nab c\n",
                "1 2\n",
                "",
                "1 2\na b\n",
                "\u{feff}1 2\nab\n",
            ],
            ["WA", "WA", "WA"],
        ),
    ];
    for (outputs, verdicts) in groups {
        let sandbox = pairs(outputs.iter().map(|output| ("\u{feff}1 2\nab\n", output)));
        for (mode, verdict) in ["lines", "tokens", "exact"].into_iter().zip(verdicts) {
            assert_eq!(
                sandbox.actor_verdicts("cat", &["--compare", mode]),
                vec![verdict; outputs.len()].join(" "),
                "{outputs:?}"
            );
        }
    }
}

#[test]
fn streaming_agrees_with_comparing_whole_texts() {
    let mut choices = Choices::seeded(1);
    let mut texts = Vec::new();
    for _ in 0..if cfg!(windows) { 30 } else { 200 } {
        let (mut answer, mut output) = (String::new(), String::new());
        while choices.more(5) {
            let pieces = ["a", "1", "", " ", "  ", "\n", "\r\n", "\t"];
            let piece = choices.pick(&pieces);
            answer += piece;
            output += if choices.chance(30) { choices.pick(&pieces[2..]) } else { piece };
        }
        texts.push((answer, output));
    }
    let lines = |text: &str| {
        let lines = text.trim_end_matches([' ', '\r', '\n']).split('\n');
        lines.map(|line| line.trim_end_matches([' ', '\r']).to_string()).collect::<Vec<_>>()
    };
    let tokens_by_line = |text: &str| -> Vec<Vec<String>> {
        let lines = text.trim_end().split('\n');
        lines.map(|line| line.split_whitespace().map(str::to_string).collect()).collect()
    };
    let (sandbox, cat) = (pairs(texts.clone()), actor("cat"));
    for mode in ["lines", "tokens"] {
        for tolerance in [&[][..], &["-e", "0.1"]] {
            let flags = [
                &["test", "-d", "cases", "-c", &cat, "-t", "60", "--json", "--compare", mode],
                tolerance,
            ]
            .concat();
            let report = json(&sandbox.judge(&flags));
            for (index, (answer, output)) in texts.iter().enumerate() {
                let same_tokens = answer.split_whitespace().eq(output.split_whitespace());
                let same = match (mode, tolerance) {
                    ("lines", []) => lines(answer) == lines(output),
                    ("lines", _) => tokens_by_line(answer) == tokens_by_line(output),
                    _ => same_tokens,
                };
                let case = &report["cases"][index];
                assert_eq!(case["verdict"] == "AC", same, "{flags:?} {answer:?} {output:?}");
                assert!(
                    same || case["difference"]["whitespace_only"] == same_tokens,
                    "{flags:?} {answer:?} {output:?}"
                );
            }
        }
    }
}

#[test]
fn floats_may_differ_absolutely_or_relatively() {
    let close = [
        ("0.0", "0.001"),
        ("1000.0", "1001"),
        ("x 1.0 2", "x 1.0005 2"),
        ("1e3", "1000.5"),
        ("inf", "inf"),
        ("1000", "1000.0000000"),
        ("1000.0", "1000"),
        ("1.0 2\n", "  1.0 \t  2\n"),
    ];
    assert_eq!(pairs(close).actor_verdicts("cat", &["-e", "1e-3"]), ["AC"; 8].join(" "));
    let far = [
        ("0.0", "0.0011"),
        ("1.0", "NaN"),
        ("nan", "nan"),
        ("1.0", "inf"),
        ("10000", "10001"),
        ("2", "2.01"),
        ("1e-400", "1"),
        ("x", "y"),
        ("1.0", "1.0 1.0"),
    ];
    assert_eq!(pairs(far).actor_verdicts("cat", &["-e", "1e-3"]), ["WA"; 9].join(" "));
}

#[test]
fn a_difference_is_shown_briefly_and_safely() {
    let shown = |answer: &[u8], output: &[u8]| {
        let text = stdout(&pairs([(answer, output)]).test_actor("cat", &["-t", "60"]).code(1));
        assert!(text.len() < 1500 && text.lines().count() <= 50, "{text}");
        text.split("repeat:").next().unwrap().to_string()
    };
    let lines: String = (1..=100_000).map(|line| format!("{line}\n")).collect();
    let text = shown(lines.as_bytes(), lines.replace("\n77777\n", "\n7x\n").as_bytes());
    assert!(text.contains("at line 77777\n    expected: 77777↵\n    actual:   7x↵\n"), "{text}");

    assert!(
        shown(b"1 2\n", b"1 \t2\n")
            .contains("only whitespace differs\n    expected: 1·2↵\n    actual:   1·\\t2↵")
    );
    assert!(shown(b"1\n2\n", b"1").contains("line 2\n    expected: 2↵\n"));
    assert!(shown(b"ok\n", b"\xff\x1b[2J\0").contains(r"actual:   \xff\u{1b}[2J\0"));

    // In one of the three, each cut falls inside a character.
    for shift in ["", "a", "aa"] {
        let line = |middle| format!("{0}{shift}{middle}{shift}{0}", "蛇".repeat(850_000));
        let text = shown(line('1').as_bytes(), line('2').as_bytes());
        assert!(
            text.contains("…蛇")
                && text.contains("蛇…")
                && text.contains(&format!("蛇{shift}2"))
                && !text.contains("\\x"),
            "{text}"
        );
    }
}

#[test]
fn case_is_ignored_only_on_request() {
    let sandbox = pairs([("YES\nNo\n", "Yes\nno\n"), ("YES\n", "YEP\n")]);
    assert_eq!(sandbox.actor_verdicts("cat", &[]), "WA WA");
    assert_eq!(sandbox.actor_verdicts("cat", &["--ignore-case"]), "AC WA");
}

#[test]
fn values_are_compared_rather_than_their_text() {
    let rows = [
        ("[1, 2]", "[1,2]", ["AC", "AC", "AC"]),
        ("[\n \"a b\",\u{a0}null\n]", "[\"a b\",null]", ["AC", "AC", "AC"]),
        ("2.00000", "2.000009", ["AC", "AC", "AC"]),
        ("2.00000", "2.0001", ["WA", "WA", "WA"]),
        ("9007199254740993", "9007199254740992", ["WA", "WA", "WA"]),
        ("998244353", "998244999.0", ["WA", "WA", "WA"]),
        ("[998244353,2]", "[998244353.0,2.000001]", ["AC", "AC", "AC"]),
        ("[998244353,2]", "[998244354.0,2]", ["WA", "WA", "WA"]),
        ("9007199254740992", "9007199254740993.0", ["WA", "WA", "WA"]),
        ("[0.5,2.5]", "[2.500001,0.5]", ["WA", "AC", "AC"]),
        ("2, nums = [1,2,_]", "2 [1,1]", ["WA", "WA", "WA"]),
        ("2, nums = _", "2 [1,1]", ["N/A", "N/A", "N/A"]),
        ("my_list = [\"_\"]", "[\"_\"]", ["AC", "AC", "AC"]),
        ("1000000.00000", "1000009.0", ["WA", "WA", "WA"]),
        ("2, nums = _", "3 [1,1]", ["WA", "WA", "WA"]),
        ("[[1],2]", "[1,[2]]", ["WA", "WA", "WA"]),
        (
            &format!("[{}]", ["\"\\\",\""; 30_000].join(",")),
            &format!("[{}]", ["'\",'"; 30_000].join(", ")),
            ["AC", "AC", "AC"],
        ),
        ("[\"a b\"]", "[\"a  b\"]", ["WA", "WA", "WA"]),
        ("\"1.0\"", "\"1.00\"", ["WA", "WA", "WA"]),
        ("[[1,2],[3]]", "[[3],[1,2]]", ["WA", "AC", "AC"]),
        ("[[1,2],[3]]", "[[3],[2,1]]", ["WA", "WA", "AC"]),
        ("[1,1,2]", "[1,2,2]", ["WA", "WA", "WA"]),
        ("[1]\n[2]", "[2]\n[1]", ["WA", "WA", "WA"]),
        ("[1]", "[1] 2", ["WA", "WA", "WA"]),
        ("[1]", "[1", ["WA", "WA", "WA"]),
        ("[]", "", ["WA", "WA", "WA"]),
    ];
    let sandbox = pairs(rows.map(|(answer, output, _)| (answer, output)));
    for (index, flag) in
        ["--compare=values", "--any-order=outer", "--any-order=both"].iter().enumerate()
    {
        assert_eq!(
            sandbox.actor_verdicts("cat", &[flag]),
            rows.map(|row| row.2[index]).join(" "),
            "{flag}"
        );
    }
    pairs([("[1", "[1")])
        .test_actor("cat", &["--compare=values"])
        .code(2)
        .stderr(contains("cannot read the answer"));
}

#[test]
fn checkers_follow_testlib() {
    let sandbox = Sandbox::with_case("question", "answer");
    let check = |steps: &str| sandbox.test_actor("say:output", &["--checker", &actor(steps)]);
    check("load-argument:0 expect:question:3 load-argument:1 expect:output:3 load-argument:2 expect:answer:3").success();
    let is_wrong = |text: &'static str| contains("WA ").and(contains(text));
    check("load-argument:1 warn:not_optimal expect:answer:1")
        .code(1)
        .stdout(is_wrong("not optimal").and(contains("broken").not()));
    check("exit:2").code(1).stdout(is_wrong("may be broken"));
    check("warn:unexpected_eof exit:8").code(1).stdout(is_wrong("unexpected eof"));
    check("load-argument:1 warn:points_0.5_close expect:answer:7")
        .code(1)
        .stdout(is_wrong("points 0.5 close"));
    for status in [0, 1, 3, 16, 50] {
        let partial = check(&format!("warn:partially_correct_(part) exit:{status}"));
        partial.code(1).stdout(is_wrong("partially correct ("));
    }
    check("warn:bad_jury exit:3")
        .code(2)
        .stderr(contains("the checker failed").and(contains("bad jury")));
    check("segfault").code(2);
    sandbox.test_actor("", &["--checker", "./missing"]).code(2);
}

#[test]
fn checkers_can_follow_kattis() {
    let sandbox = Sandbox::with_case("question", "answer");
    let check = |steps: &str| {
        sandbox.test_actor("say:output", &["--checker", &actor(steps), "--protocol=kattis"])
    };
    check("drain expect:output:43 load-argument:1 expect:answer:43 exit:42").success();
    check("feedback:too_long exit:43").code(1).stdout(contains("WA ").and(contains("too long")));
    check("").code(2).stderr(contains("42 accepts"));
}

#[test]
fn every_layout_is_found_in_natural_order() {
    let sandbox = Sandbox::new();
    let cases = [
        ("data/secret/group/1.in", "data/secret/group/1.ans"),
        ("oi/in/kol1a.in", "oi/out/kol1a.out"),
        ("in/1.txt", "out/1.txt"),
        ("tests/01", "tests/01.a"),
        ("test/s-10.in", "test/s-10.out"),
        ("test/s-2.in", "test/s-2.out"),
        ("test/v1.2 'é'.in", "test/v1.2 'é'.out"),
    ];
    for (input, answer) in cases {
        sandbox.write(&format!("cases/{input}"), input).write(&format!("cases/{answer}"), input);
    }
    for stray in
        ["README.txt", "test/._s-2.in", "test/a.out", "test/s-2.in~", "in/notes.md", ".git/x.in"]
    {
        sandbox.write(&format!("cases/{stray}"), "stray");
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(".", sandbox.path("cases/loop")).unwrap();
    let run = sandbox.test_actor("cat", &["--json", "-j", "3"]).success();
    assert_eq!(
        column(&run, "name"),
        "1 data/secret/group/1 oi/kol1a test/s-2 test/s-10 test/v1.2 'é' tests/01"
    );
}

#[test]
fn a_case_with_no_answer_is_run_and_shown_but_is_no_pass() {
    let sandbox = Sandbox::new();
    sandbox.test_actor("cat", &[]).code(2).stderr(contains("no cases in cases"));
    sandbox.write("cases/1.in", "mine").write("cases/2.in", "").write("cases/2.out", "");
    let run = sandbox.test_actor("cat", &[]).code(2).stderr(contains("1.in has no answer"));
    run.stdout(contains("actual:\n        mine").and(contains("1 of 2 cases passed")));
}

#[test]
fn what_looks_like_a_case_but_is_none_is_an_error() {
    let sandbox = Sandbox::with_case("", "");
    sandbox.write("cases/lost.ans", "").write("cases/out/7.txt", "").write("cases/folder.in/x", "");
    let mut names = vec![
        "lost.ans is an answer with no input",
        "7.txt is an answer",
        "folder.in is not a regular",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("nowhere", sandbox.path("cases/dangling.in")).unwrap();
        assert!(sandbox.command("mkfifo").arg("cases/pipe.in").status().unwrap().success());
    }
    names.extend(
        ["dangling.in is a link", "pipe.in is not a regular"].iter().filter(|_| cfg!(unix)),
    );
    names
        .into_iter()
        .fold(sandbox.test_actor("cat", &[]).code(2), |run, name| run.stderr(contains(name)));
}
