//! `judge new NAME --from FILE`. The statements are made up, in the forms that LeetCode uses.

use crate::sandbox::{Sandbox, column, stdout};
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

const TREE: &str = "Option<Rc<RefCell<TreeNode>>>";
const TREE_IMPORTS: &str =
    "// pub struct TreeNode { pub val: i32 }\nuse std::rc::Rc;\nuse std::cell::RefCell;\n";

const PAGE: &str = "7. Short Words\r\nEasy\r\n\r\nuse the words, and return them in any\u{a0}order.\r\n\
    Input is never empty.\r\n\r\nExample 1:\r\n\r\n\
    Input: words = [\"a, x = [\",\r\n\u{a0} \"b\", \"\\\"c\"], limit = 2\r\nOutput: [\"\\\"c\", \"b\"]\r\n\
    Explanation: Input: is no heading here.\r\nExample 2:\r\n\r\nInput: words = [], limit = 0\r\n\r\nOutput: []\r\n\r\n\
    Constraints:\r\n\r\n0 <= limit <= 10^4\r\n\r\n\
    /** The stub's own comment. */\r\nimpl Solution {\r\n    pub fn short_words(words: Vec<String>, limit: i32) -> Vec<String> {\r\n        \r\n    }\r\n}";

fn paste(sandbox: &Sandbox, name: &str, text: &str) -> Assert {
    sandbox.judge_command(&["new", name, "--from", "-"]).write_stdin(text).assert()
}

#[test]
fn a_pasted_page_is_tested_run_stressed_and_bundled() {
    let sandbox = Sandbox::initialised();
    paste(&sandbox, "short", PAGE)
        .success()
        .stdout(contains("samples: 2"))
        .stderr(contains("any_order = \"outer\""));
    let stub = "/** The stub's own comment. */\nimpl Solution {\n    \
        pub fn short_words(words: Vec<String>, limit: i32) -> Vec<String> {\n        todo!()\n    }\n}\n";
    assert_eq!(sandbox.read("src/bin/short/solution.rs"), stub);
    sandbox.judge(&["test"]).code(1).stdout(contains("not yet implemented"));

    let body = "words.into_iter().filter(|word| word.len() <= limit as usize).collect()";
    sandbox.edit("src/bin/short/solution.rs", "todo!()", body).judge(&["test"]).success();
    let run = |input: &str| sandbox.judge_command(&["run", "short"]).write_stdin(input).assert();
    run("[\"a\",\"bb\"]\n1\n[\"c\"]\n0\n").success().stdout("[\"a\"]\n[]\n");
    run("[]\n1\n[\"a\",\n7]\n1")
        .code(1)
        .stdout("[]\n")
        .stderr(contains("line 4: expected a string in quotes for `words`, found 7"));
    run("words = [], limit = 3000000000").code(1).stderr(contains("`limit`, found 3000000000"));
    run("words = [], limit = 1, extra = 2").code(1).stderr(contains("after the last parameter"));

    sandbox
        .judge(&["stress", "short"])
        .code(2)
        .stderr(contains("write a slow, plainly right solution"));
    sandbox.edit(
        "src/bin/short/kit.rs",
        "todo!(\"write a slow, plainly right solution in kit.rs\")",
        body,
    );
    sandbox.judge(&["stress", "short", "-n", "30"]).success();

    let bundle =
        stdout(&sandbox.judge(&["bundle", "short"]).success().stderr(contains("passed 2 of 2")));
    assert_eq!(
        bundle.split_whitespace().collect::<String>(),
        sandbox.read("src/bin/short/solution.rs").split_whitespace().collect::<String>()
    );
}

#[test]
fn every_kind_of_signature_is_called_as_leetcode_calls_it() {
    let function = |signature: &str, body: &str| {
        format!("{TREE_IMPORTS}impl Solution {{\n pub fn {signature} {{ {body} }}\n}}")
    };
    let list = "Option<Box<ListNode>>";
    let problems = [
        ("mean", "Input: a = 1, b = 9007199254740993, c = \"x\"\nOutput: 0.33333", function("f(a: f64, b: i64, c: char) -> f64", "a / if b % 2 == 1 && c == 'x' { 3.0 } else { 1.0 }")),
        ("tail", "Input: lists = [[1,2,3],[]]\nOutput: [2,3]", function(&format!("f(mut lists: Vec<{list}>) -> {list}"), "lists.remove(0)?.next") + "impl ListNode { fn own() {} }"),
        ("right", "Input: root = [1,null,2,3,null,null,4]\nOutput: [2,3,null,null,4]", function(&format!("f(root: {TREE}) -> {TREE}"), "root?.borrow().right.clone()")),
        ("node", "Input: root = [1,2,3,4], p = 2\nOutput: 4", function(&format!("f(root: {TREE}, p: {TREE}) -> {TREE}"), "p?.borrow().left.clone()")),
        ("merge", "Input: a = [1], b = [2]\nOutput: [1,2]", function("f(a: &mut Vec<i32>, b: &mut Vec<i32>)", "a.append(b)")),
        ("unique", "Input: nums = [1,1,2]\nOutput: 2, nums = [1,2,_]", function("f(nums: &mut Vec<i32>) -> i32", "nums.swap(1, 2); 2")),
        ("length", "Input: nums = [1,1,2]\nOutput: 2\nInput: nums = [1,1,2]\nOutput: 2, nums = [1,2,_]", function("f(nums: &mut Vec<i32>) -> i32", "nums.dedup(); 2")),
        ("walker", "**Input**\n[\"Walker\", \"top\"]\n[[[7]], []]\n**Output**\n[null, 7]", format!("struct Walker {{ root: {TREE} }}\nimpl Walker {{\n fn new(root: {TREE}) -> Self {{ Self {{ root }} }}\n fn top(&self) -> i32 {{ self.root.as_ref().unwrap().borrow().val }}\n}}")),
        ("helped", "Input: n = 2\nOutput: true", "mod two {\n use std::u8 as _;\n pub const N: u8 = 2;\n}\nimpl Solution {\n pub fn half(n: u8) -> u8 { n / two::N }\n pub fn f(n: i32) -> bool { Self::half(n as u8) == 1 }\n}".into()),
        (
            "design",
            "Input\n[\"Solution\", \"addUp\", \"move\"]\n[[[1, 2]], [4], []]\nOutput\n[null, null, 7]",
            "struct Solution { total: i32 }\nimpl Solution {\n fn new(nums: Vec<i32>) -> Self { Self { total: nums.iter().sum() } }\n \
             fn add_up(&mut self, n: i32) { self.total += n }\n fn make_a_move(&self) -> i32 { self.total }\n}\n\n/**\n * It will be instantiated and called as such:\n */".into(),
        ),
    ];
    let sandbox = Sandbox::initialised();
    for (name, example, code) in &problems {
        let run = paste(&sandbox, name, &format!("Example 1:\n{example}\n\n{code}")).success();
        match *name {
            "length" => run.stderr(contains("only the length").and(contains("sample-1.out"))),
            _ => run.stderr(""),
        };
    }
    sandbox
        .judge(&["test", "length"])
        .code(2)
        .stdout(contains("N/A").and(contains("write that value")));
    sandbox.edit("samples/length/sample-1.out", "_", "[1,2]");
    assert_eq!(
        column(&sandbox.judge(&["test", "--json"]), "verdict"),
        vec!["AC"; problems.len() + 1].join(" ")
    );
    sandbox.edit("src/bin/length/solution.rs", "nums.dedup();", "");
    sandbox.write("samples/length/sample-1.out", "2, nums = _");
    assert_eq!(column(&sandbox.judge(&["test", "length", "--json"]), "verdict"), "N/A WA");
    sandbox.judge(&["bundle", "walker"]).success().stdout(contains("use std::rc::Rc;"));
    sandbox.judge(&["gen", "design"]).success().stdout(contains("[\"Solution\""));
    sandbox
        .judge(&["bundle", "design"])
        .success()
        .stdout(contains("struct Solution { total: i32 }").and(contains("driver").not()));
    sandbox
        .judge(&["bundle", "tail"])
        .success()
        .stdout(contains("struct ListNode").not().and(contains("fn main").not()));

    let deep: Vec<_> = (0..100_000).map(|value| value.to_string()).collect();
    for (name, input, answer) in [
        ("tail", format!("[[{0}],[{0}]]", deep.join(",")), deep[1..].join(",")),
        ("right", format!("[{}]", deep.join(",null,")), deep[1..].join(",null,")),
    ] {
        let output = sandbox.judge_command(&["run", name]).write_stdin(input).assert().success();
        assert!(stdout(&output) == format!("[{answer}]\n"), "{name}");
    }
}

#[test]
fn text_that_cannot_be_used_is_named_and_writes_nothing() {
    let sandbox = Sandbox::initialised();
    let before = sandbox.files();
    let example = "Input: a = 1\nOutput: 2\n";
    let stub =
        |parameters: &str| format!("impl Solution {{\n pub fn f({parameters}) -> i32 {{\n }}\n}}");
    for (text, cause) in [
        (example.to_string(), "no signature"),
        (stub("a: i32"), "no example"),
        (
            format!("{example}{0}\n{1}", stub("a: i32"), stub("a: i32").replace(" f(", " g(")),
            "`f` or `g`",
        ),
        (format!("Input: a = [1\nOutput: 2\n{}", stub("a: i32")), "the example on line 1"),
        (
            format!("{example}{}", stub("a: Vec<NestedInteger>")),
            "`Vec<NestedInteger>` of the parameter `a`",
        ),
        (format!("{example}{}", stub("a: i32, b: i32")), "2 parameters"),
        (format!("{example}{}", stub("&self, a: i32")), "hidden API"),
        (
            format!(
                "{example}{}",
                stub(&format!("a: {}i32{}", "Vec<".repeat(3000), ">".repeat(3000)))
            ),
            "nested so deeply",
        ),
        (
            format!("{example}{}", stub(&format!("a: {}i32", "&".repeat(90_000)))),
            "nested so deeply",
        ),
        (
            format!("{example}{}", stub(&format!("a: {}i32", "fn() -> ".repeat(90_000)))),
            "nested so deeply",
        ),
        (
            format!("{example}{}", stub(&format!("a: {}i32", "v<a, ".repeat(90_000)))),
            "nested so deeply",
        ),
        (
            format!("{example}{}", stub(&format!("a: [u8; {}1]", "|a, b| ".repeat(90_000)))),
            "nested so deeply",
        ),
        (format!("{}{}", "Input: 1\n".repeat(50_000), stub("a: i32")), "no example"),
        (format!("{example}{}", stub("a: i32 i32")), "line 4: the code is not valid Rust"),
    ] {
        paste(&sandbox, "a", &text).code(2).stderr(contains(cause));
    }
    assert!(sandbox.files() == before);
}

#[test]
fn a_solution_is_judged_as_leetcodes_one_process_would_judge_it() {
    let sandbox = Sandbox::initialised();
    let page = "Input: nums = [3]\nOutput: 3\nInput: nums = [1,5]\nOutput: 5\n\
        Constraints:\n0 <= nums[i] <= 9\n\
        use std::sync::atomic::{AtomicI32, Ordering::Relaxed};\n\
        static BEST: AtomicI32 = AtomicI32::new(0);\n\
        impl Solution {\n    pub fn most(nums: Vec<i32>) -> i32 {\n        // Start.\n        \
        for number in nums { println!(\"saw {number}\"); BEST.fetch_max(number, Relaxed); }\n        \
        BEST.load(Relaxed)\n    }\n}";
    paste(&sandbox, "most", page).success();
    let report = sandbox.judge(&["test", "--json"]).code(1);
    assert_eq!(column(&report, "verdict"), "AC AC WA");
    assert_eq!(column(&report, "name"), "sample-1 sample-2 sample-1 in one process");
    assert!(stdout(&report).contains("saw 5") && stdout(&report).contains("`static`"));
    sandbox.judge(&["bundle"]).code(1).stdout("").stderr(contains("in one process"));

    sandbox.edit("src/bin/most/solution.rs", "// Start.", "BEST.store(0, Relaxed);");
    assert_eq!(column(&sandbox.judge(&["test", "--json"]).success(), "verdict"), "AC AC");
    let advice = contains("Write the statement's own bounds").and(contains("the length of nums"));
    sandbox.judge(&["test", "--max"]).code(2).stderr(advice);
}
