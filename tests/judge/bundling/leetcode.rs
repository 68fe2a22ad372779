//! LeetCode's form.

use super::*;

#[test]
fn leetcodes_node_types_are_the_drivers() {
    let node = "pub struct TreeNode { pub val: i32 }";
    let main =
        "mod solution; fn main() { print!(\"{}\", solution::Solution::top(TreeNode { val: 1 })) }";
    let solution =
        "pub struct Solution; impl Solution { pub fn top(root: TreeNode) -> i32 { root.val } }";
    let sandbox = package(&[("bin/a/problem.toml", "judge = 'leetcode'")], "1");
    sandbox
        .write("src/bin/a/main.rs", format!("{node} {main}"))
        .write("src/bin/a/solution.rs", format!("use crate::TreeNode; {solution}"));
    assert!(!bundled(&sandbox).contains("struct"));

    sandbox
        .write("src/bin/a/main.rs", format!("use solution::TreeNode; {main}"))
        .write("src/bin/a/solution.rs", format!("{node} {solution}"));
    sandbox
        .judge(&["bundle", "a"])
        .code(2)
        .stderr(contains("solution.rs:1: LeetCode declares `TreeNode`"));
}

#[test]
fn the_test_of_a_leetcode_bundle_runs_leetcodes_own_methods() {
    let sandbox = Sandbox::with_our_problems();
    let text = stdout(
        &sandbox
            .judge(&["bundle", "snake-game"])
            .success()
            .stderr(contains("leetcode.com/problems/")),
    );
    assert!(text.contains("fn make_a_move(&mut self, direction: String) -> i32"));
    assert!(
        ["fn main", "struct Solution", "Scanner"].iter().all(|unwanted| !text.contains(unwanted)),
        "{text}"
    );

    // The stdin program never calls this wrapper.
    let solution = "src/bin/snake-game/solution.rs";
    sandbox.write(
        solution,
        sandbox.read(solution).replace("[cell[0], cell[1]]", "[cell[1], cell[0]]"),
    );
    sandbox.judge(&["bundle", "snake-game"]).code(1).stderr(contains("WA on the sample"));
    sandbox
        .judge(&["bundle", "snake-game", "--judge", "luogu"])
        .success()
        .stdout(contains("fn main"));
    sandbox
        .judge(&["bundle", "colorful-snake", "--judge", "leetcode"])
        .code(2)
        .stderr(contains("not a LeetCode problem"));
}

#[test]
fn a_design_class_named_solution_keeps_its_fields_and_needs_no_pub() {
    let solution = "struct Solution { values: Vec<i32> }
        impl Solution {
            fn new(values: Vec<i32>) -> Self { Self { values } }
            fn first(&self) -> i32 { self.values[0] }
            fn never_sampled(&self) -> u8 { my_lib::one!() * also_one!() }
        }";
    let main = "#[macro_use] mod macros { macro_rules! also_one { () => { 1 } } }
        mod solution { include!(\"solution.rs\"); pub fn run() -> i32 { Solution::new(vec![7]).first() } }
        fn main() { print!(\"{}\", solution::run()) }";
    let library = format!("#[macro_export] macro_rules! one {{ () => {{ 1 }} }} {UNWANTED}");
    let sandbox = package(
        &[
            ("bin/a/problem.toml", "judge = 'leetcode'"),
            ("bin/a/main.rs", main),
            ("bin/a/solution.rs", solution),
            ("lib.rs", &library),
        ],
        "7",
    );
    let driver = "fn main() { print!(\"{}\", Solution::new(vec![2]).never_sampled()) }";
    sandbox.compile("theirs", &[driver, &bundled(&sandbox)].join("\n"), &["--edition=2024"]);
    sandbox.command(sandbox.path("theirs")).assert().stdout("1");
}
