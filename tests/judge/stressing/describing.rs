//! Input descriptions, under `stress`, `gen` and `test --max`.

use crate::sandbox::{Sandbox, column, stdout};
use predicates::prelude::*;
use predicates::str::contains;

const ARRAY: &str = "n: 1..=2e5\na: [0..=1e9; n]\n";
const COUNTS_ALL: &str = "read n; read a; echo $n";
const COUNTS_DISTINCT: &str = "read n; read a; printf '%s\\n' $a | sort -u | wc -l | tr -d ' '";

/// A package with the problem `sum`, whose `main` has its numbers as `a` and then runs `body`.
fn summing(settings: &str, body: &str) -> Sandbox {
    let sandbox = Sandbox::with_package("contest");
    let main = format!(
        "fn main() {{ let text = std::io::read_to_string(std::io::stdin()).unwrap();\n\
         let a: Vec<i32> = text.split_whitespace().skip(1).map(|it| it.parse().unwrap()).collect();\n{body} }}"
    );
    sandbox.write("src/bin/sum/main.rs", main).sample("sum", "2\n3 4\n", "7\n");
    sandbox
        .write("src/bin/sum/problem.toml", format!("{settings}\ninput = \"\"\"\n{ARRAY}\"\"\"\n"));
    sandbox
}

#[test]
fn a_bug_on_duplicates_shrinks_to_two_zeros_with_no_project() {
    let sandbox = Sandbox::new();
    sandbox.write("wrong.sh", COUNTS_ALL).write("right.sh", COUNTS_DISTINCT);
    let stress = |flags: &[&str]| {
        let programs = ["stress", "-c", "sh wrong.sh", "--brute", "sh right.sh", "--out", "out"];
        sandbox.judge(&[&programs, &["--input", ARRAY, "--shrink-time", "200"][..], flags].concat())
    };
    for shape in ["tiny", "equal", "ends"] {
        let found = stress(&["--shape", shape]).code(1);
        assert_eq!(sandbox.read("out/failure.in"), "2\n0 0\n", "{shape}");
        sandbox.run_printed(&stdout(&found), "repeat: ").code(1).stdout(contains("after 0 passed"));
    }
    stress(&["--shape", "huge"]).code(2).stderr(contains("the shapes are: tiny,"));
    sandbox
        .judge(&["stress", "-c", "sh wrong.sh", "--input", ARRAY])
        .code(2)
        .stderr(contains("needs a brute force"));
}

#[test]
fn a_run_whose_answer_never_changes_is_warned_of() {
    let sandbox = Sandbox::new();
    let stress = |program: &str, inputs: [&str; 2]| {
        sandbox
            .judge(
                &[&["stress", "-n", "20", "-c", program, "--brute", program][..], &inputs].concat(),
            )
            .success()
    };
    let warning = || contains("the answer was the same in all 20 cases");
    stress("echo NO", ["--input", ARRAY]).stderr(warning());
    stress("echo NO", ["--gen", "echo"]).stderr(warning());
    stress("cat", ["--input", ARRAY]).stderr("");
}

#[test]
fn gen_follows_the_seed_and_the_shape_and_refuses_a_mistake() {
    let sandbox = Sandbox::new();
    let generate =
        |text: &str, flags: &[&str]| sandbox.judge(&[&["gen", "--input", text], flags].concat());
    let of_seed = |seed| stdout(&generate(ARRAY, &["--seed", seed]).success());
    assert!(of_seed("4") == of_seed("4") && of_seed("4") != of_seed("8"));
    let largest = stdout(&generate(ARRAY, &["--shape", "max"]).success());
    assert_eq!(Vec::from_iter(largest.lines().map(|line| line.split(' ').count())), [1, 200_000]);

    let marked = "line 2, column 12 of --input: `m` is unknown: a bound may use only an earlier name\n    \
        a: [0..=9; m]\n               ^\n";
    generate("n: 1..=9\na: [0..=9; m]", &[]).code(2).stderr(contains(marked)).stdout("");
    generate("n: 1e12..=1e13; a: [0..=9; n]", &[]).code(2).stderr(contains("too large"));
}

#[test]
fn a_sample_that_the_description_forbids_ends_each_run() {
    let sandbox = summing("", "half written");
    sandbox.judge(&["gen", "sum"]).success().stderr("");
    sandbox.write("samples/sum/2.in", "2\n5 1000000001\n");
    for command in
        [&["gen", "sum"][..], &["stress", "sum", "--brute", "cat"], &["test", "sum", "--max"]]
    {
        let words =
            "samples/sum/2.in: on line 2, an item of `a` is 1000000001, but its bound is 0..=1e9";
        sandbox.judge(command).code(2).stderr(contains(words));
    }
    sandbox.write("samples/sum/2.in", "2 5 6\n");
    sandbox
        .judge(&["gen", "sum"])
        .success()
        .stderr(contains("line 1 of samples/sum/2.in does not end"));
}

#[test]
fn max_catches_an_overflow_and_calls_nothing_accepted() {
    let sandbox =
        summing("time_limit = 60", "println!(\"{}\", a.iter().fold(0, |sum, it| sum + it));");
    sandbox.judge(&["test", "sum"]).success();
    let failed = sandbox
        .judge(&["test", "sum", "--max"])
        .code(1)
        .stdout(contains("attempt to add with overflow"));
    assert_eq!(
        sandbox.read("target/judge/max/sum/all-max.in"),
        format!("200000\n{}\n", ["1000000000"; 200_000].join(" "))
    );
    sandbox
        .run_printed(&stdout(&failed), "repeat: ")
        .code(1)
        .stdout(contains("1 of 2 cases passed"));

    sandbox.edit("src/bin/sum/main.rs", "Vec<i32>", "Vec<i64>");
    sandbox.judge(&["test", "--max"]).success().stdout(contains("the answers were not checked"));
    let report = sandbox.judge(&["test", "sum", "--max", "--json"]).success();
    let shapes = ["max", "all-max", "all-min", "sorted", "reversed"];
    assert_eq!(
        column(&report, "name"),
        shapes.map(|shape| format!("{shape} {shape}+checks")).join(" ")
    );
    assert_eq!(column(&report, "verdict"), ["OK"; 10].join(" "));
}

#[test]
fn max_catches_a_quadratic_loop() {
    let body = "let mut pairs = 0_u64; for x in &a { for y in &a { pairs += std::hint::black_box(x < y) as u64; } } println!(\"{pairs}\");";
    let sandbox = summing("time_limit = 0.2", body);
    let report = sandbox.judge(&["test", "sum", "--max", "--case", "max", "--json"]).code(1);
    assert_eq!(column(&report, "verdict"), "TLE");
    assert!(column(&report, "detail").contains("input saved: target/judge/max/sum/max.in"));
}

#[test]
fn a_kit_of_ones_own_comes_first_and_lends_its_brute_force() {
    let sandbox = Sandbox::initialised();
    sandbox.judge(&["new", "sum", "--kit"]).success();
    sandbox.edit("src/bin/sum/kit.rs", "    ", "\t");
    sandbox
        .judge(&["test", "--max", "-c", "cat"])
        .code(2)
        .stderr(contains("the largest input is unknown"));
    sandbox.edit("src/bin/sum/problem.toml", "title", "input = 'a: 1, b: 2'\ntitle");
    sandbox.judge(&["gen", "sum"]).success().stdout("1 2\n");

    sandbox.edit("src/bin/sum/kit.rs", "i32::MIN, i32::MAX", "7, 7");
    sandbox
        .judge(&["gen", "sum", "--shape", "max"])
        .success()
        .stdout("7 7\n")
        .stderr(contains("from kit.rs"));
    sandbox.write("first.sh", "read a b; echo $a");
    let flags = ["-c", "sh first.sh", "--out", "out"];
    sandbox
        .judge(&[&["stress", "sum", "--input", "a: 1..=9, b: 2..=9"][..], &flags].concat())
        .code(1);
    assert_eq!(
        ["in", "out"].map(|extension| sandbox.read(&format!("out/failure.{extension}"))),
        ["1 2\n", "3\n"]
    );
    let report = sandbox.judge(&["test", "sum", "--max", "-c", "cat", "--json"]).success();
    assert_eq!(column(&report, "name"), "max kit-max");
}

#[test]
fn a_leetcode_page_needs_nothing_more_and_says_what_it_lacks() {
    let page = "1. Pick\nExample 1:\nInput: nums = [4,2], k = 2\nOutput: 2\nConstraints:\n\
        1 <= k <= nums.length <= 105\n-109 <= nums[i] <= 109\nThe answer is a lucky number.\n\n\
        impl Solution {\n    pub fn pick(nums: Vec<i32>, k: i32) -> i32 {\n    }\n}\n";
    let (sandbox, doubt) =
        (Sandbox::initialised(), || contains("not understood: The answer is a lucky number."));
    sandbox
        .judge_command(&["new", "--from", "-"])
        .write_stdin(page)
        .assert()
        .success()
        .stderr(doubt());
    let lowest = format!("[{}]\n1\n", ["-1000000000"; 100_000].join(","));
    sandbox.judge(&["gen", "pick", "--shape", "all-min"]).success().stdout(lowest);

    let slow = "todo!(\"write a slow, plainly right solution in kit.rs\")";
    sandbox.edit("src/bin/pick/kit.rs", slow, "nums[k as usize - 1]");
    sandbox.edit("src/bin/pick/solution.rs", "todo!()", "nums[k as usize - 1].max(0)");
    let stress = ["stress", "pick", "--out", "out", "--shrink-time", "200"];
    sandbox.judge(&stress).code(1).stderr(doubt().and(contains("may break a constraint")));
    assert_eq!(sandbox.read("out/failure.in"), "[-1]\n1\n");
}
