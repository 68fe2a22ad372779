//! What need not be typed.

use super::*;
use std::time::{Duration, SystemTime};

fn save_last(sandbox: &Sandbox, problem: &str) {
    let file = std::fs::File::open(sandbox.path(format!("src/bin/{problem}/main.rs"))).unwrap();
    file.set_modified(SystemTime::now() + Duration::from_secs(1)).unwrap();
}

#[test]
fn with_no_problem_named_it_is_the_one_you_are_in_or_saved_last() {
    let sandbox = with_problems(&["abc1-a", "abc1-b", "abc2-a"]);
    save_last(&sandbox, "abc1-b");
    let last = || contains("using abc1-b, which you saved last");
    sandbox.write("big.in", "").write("gen.sh", "").write("slow.sh", "echo abc1-b");
    sandbox.judge(&["run"]).success().stdout("abc1-b\n").stderr(last());
    sandbox.judge(&["run", "big.in"]).success().stdout("abc1-b\n").stderr(last());
    sandbox.judge(&["run", "samples/abc2-a/1.in"]).success().stdout("abc2-a\n");
    sandbox.judge(&["bundle", "--no-verify"]).success().stdout(contains("abc1-b")).stderr(last());
    sandbox
        .judge(&["stress", "--gen", "sh gen.sh", "--brute", "sh slow.sh", "-n", "2"])
        .success()
        .stderr(last());
    sandbox.judge(&["gen"]).code(2).stderr(last().and(contains("is not described")));
    sandbox.judge(&["test"]).success().stdout(contains("3 of 3"));
    for folder in ["src/bin/abc2-a", "samples/abc2-a"] {
        let run = sandbox.judge_command(&["run"]).current_dir(sandbox.path(folder)).assert();
        run.success()
            .stdout("abc2-a\n")
            .stderr(contains("using abc2-a, because you are in its folder"));
    }
}

#[test]
fn a_letter_that_one_problem_has_names_it_in_any_contest() {
    let sandbox = with_problems(&["abc1-a", "abc1-g", "abc1-h", "abc2-h", "abc3-a"]);
    save_last(&sandbox, "abc3-a");
    sandbox
        .judge(&["list", "g"])
        .success()
        .stdout(contains("abc1-g"))
        .stderr(contains("the only problem"));
    sandbox
        .judge(&["list", "a"])
        .success()
        .stdout(contains("abc3-a").and(contains("abc1-a").not()));
    sandbox.judge(&["list", "h"]).code(2).stderr(contains("abc1-h, abc2-h"));
    sandbox.judge(&["new", "h", "--checker"]).code(2).stderr(contains("abc1-h, abc2-h"));
}

#[test]
fn a_case_of_your_own_is_added_and_needs_no_answer_for_a_bundle() {
    let sandbox = with_problems(&["first"]);
    judge_with_input(&sandbox, &["add"], " \n").code(2).stderr(contains("empty"));
    judge_with_input(&sandbox, &["add", "--answer", "-1"], "1 2").success();
    assert_eq!(
        ["in", "out"].map(|extension| sandbox.read(&format!("samples/first/own-1.{extension}"))),
        ["1 2\n", "-1\n"]
    );
    sandbox.judge(&["test", "first"]).code(1);
    sandbox.write("samples/first/own-1.out", "first");
    judge_with_input(&sandbox, &["add", "first"], "crash\n")
        .success()
        .stdout(contains("own-2.in, with no answer"));
    sandbox.judge(&["test", "first"]).code(2);
    let result = "passed 2 of 3 samples (no answer to compare with: own-2)";
    sandbox.judge(&["bundle"]).success().stderr(contains(result));
    let main = "fn main() { assert!(!std::io::read_to_string(std::io::stdin()).unwrap().contains('c')); print!(\"first\") }";
    sandbox
        .write("src/bin/first/main.rs", main)
        .judge(&["bundle"])
        .code(1)
        .stderr(contains("RE on the sample own-2"));
    judge_with_input(&sandbox, &["add", "-a", "1"], "crash")
        .success()
        .stdout(contains("own-2.in. To"));
    judge_with_input(&sandbox, &["add", "-a", "2"], "crash")
        .code(2)
        .stderr(contains("has this input already"));
    assert_eq!(sandbox.read("samples/first/own-2.out"), "1\n");
}

#[test]
fn a_checker_is_added_to_a_new_or_an_old_problem_and_rejects_until_it_is_rewritten() {
    let sandbox = with_problems(&["old"]);
    sandbox.write("src/bin/old/problem.toml", "# Mine.\r\ntime_limit = 5");
    sandbox.write("src/bin/flat.rs", "fn main() { println!(\"x\") }").sample("flat", "", "x");
    for name in ["fresh", "old", "flat"] {
        sandbox.judge(&["new", name, "--checker"]).success().stdout(contains("checker.rs"));
        sandbox.judge(&["test", name]).success();
        sandbox
            .judge(&["test", name, "-c", "echo no"])
            .code(1)
            .stdout(contains("checker: the output differs"));
    }
    assert_eq!(
        sandbox.read("src/bin/old/problem.toml"),
        "# Mine.\r\ntime_limit = 5\r\nchecker = \"checker.rs\"\r\n"
    );
    sandbox.judge(&["new", "old", "--checker"]).code(2).stderr(contains("has a checker already"));
}

#[test]
fn a_contest_may_have_a_folder_and_a_template_its_problems_details() {
    let sandbox = with_problems(&["other"]);
    let main = "// {{url}}\nfn main() { print!(\"{{name}} {{judge}} {} {{}}\", {{time_limit}}) }";
    sandbox.write("templates/default/main.rs", main);
    sandbox.judge(&["new", "abc348/a"]).code(2).stderr(contains("names = "));
    sandbox.write(
        "Cargo.toml",
        sandbox.read("Cargo.toml") + "[package.metadata.judge]\nnames = '{contest}/{index}'\n",
    );
    let url = "https://atcoder.jp/contests/abc348/tasks/abc348_a";
    sandbox.judge(&["new", "abc348/a", "--url", url]).success();
    sandbox.judge(&["new", "abc348/b"]).success();
    assert!(sandbox.read("src/bin/abc348/a/main.rs").starts_with(&format!("// {url}\n")));
    for word in ["abc348/a", "abc348-a", "a", "src/bin/abc348/a"] {
        sandbox.judge(&["run", word]).success().stdout("abc348-a atcoder 2 {}");
    }
    sandbox
        .judge(&["list", "abc348"])
        .success()
        .stdout(contains("abc348-b").and(contains("other").not()));
    for place in ["abc348/a", "other/a", "../a", "abc348//c", "con/a"] {
        sandbox.judge(&["new", place]).code(2);
    }
}

#[test]
fn a_pasted_page_names_its_problem() {
    let page = "Example 1:\nInput: x = 2\nOutput: 4\n\nimpl Solution {\n    pub fn square(x: i32) -> i32 { x * x }\n}\n";
    let sandbox = Sandbox::initialised();
    judge_with_input(&sandbox, &["new", "--from", "-"], page)
        .code(2)
        .stderr(contains("give the problem a name"));
    judge_with_input(&sandbox, &["new", "--from", "-"], &format!("50. Pow(x, n)\n{page}"))
        .success();
    assert!(
        sandbox
            .read("src/bin/powx-n/problem.toml")
            .contains("url = \"https://leetcode.com/problems/powx-n/\"")
    );
}

#[test]
fn a_generator_with_a_checker_needs_no_brute_force() {
    let sandbox = Sandbox::new();
    sandbox.write("check.sh", "test \"$(cat \"$1\")\" = \"$(cat \"$2\")\" && test -f \"$3\"");
    let stress = |solution| {
        sandbox.judge(&[
            "stress",
            "--gen",
            "echo",
            "--checker",
            "sh check.sh",
            "-c",
            solution,
            "-n",
            "9",
        ])
    };
    stress("cat").success().stdout(contains("9 cases passed"));
    stress("tr 7 8").code(1).stdout(contains("on seed 7").and(contains("may be broken").not()));
    sandbox.judge(&["stress", "--gen", "echo", "-c", "cat"]).code(2).stderr(contains("--brute"));
}

#[test]
fn a_contests_number_and_a_letter_name_a_problem() {
    let sandbox = with_problems(&["cf1702-c", "cf1702-d", "abc7-a", "arc7-a"]);
    for word in ["1702c", "1702C", "cf1702c", "1702-c"] {
        sandbox.judge(&["r", word]).success().stdout("cf1702-c\n");
    }
    sandbox.judge(&["r", "7a"]).code(2).stderr(contains("abc7-a, arc7-a"));
}
