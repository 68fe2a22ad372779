//! The pages are made up, in LeetCode's wording.

use super::super::code::Code;
use super::super::examples;
use super::super::interface::Interface;

const TREE: &str = "root: Option<Rc<RefCell<TreeNode>>>";

/// The lines of `constraints` stand between bars.
fn described(parameters: &str, example: &str, prose: &str, constraints: &str) -> String {
    let page = format!(
        "{prose}\nInput: {example}\nOutput: 1\nConstraints:\n{}\nimpl Solution {{\n    pub fn f({parameters}) -> i32 {{}}\n}}",
        constraints.replace(" | ", "\n")
    );
    let (statement, code) = Code::split_off(&page).unwrap();
    let (examples, _) = examples::find(statement);
    let Ok(Interface::Function(function, _)) = Interface::find(&code, &examples) else { panic!() };
    super::describe(statement, &function.parameters, &examples).unwrap().text
}

#[test]
fn bounds_are_put_in_the_order_that_they_need() {
    assert_eq!(
        described(
            "max_gap: i32, nums: Vec<i32>",
            "maxGap = 1, nums = [5]",
            "",
            "1 <= maxGap <= nums.length <= 2 * 104 | -231 <= nums[i] <= 231 - 1"
        ),
        "let nums_length: 1..=2 * 10^4\nmax_gap: 1..=nums_length\nnums: [-2^31..=2^31 - 1; nums_length]\n"
    );
    assert_eq!(
        described(
            "grid: Vec<Vec<char>>",
            r##"grid = [["#"]]"##,
            "",
            "m == grid.length | n == grid[i].length | 1 <= m, n <= 100 | m * n <= 103 | grid[i][j] is either '#' or '.'."
        ),
        "let m: 1..=100\nlet n: 1..=100 where m * n <= 10^3\ngrid: [[word(\"#.\", 1); n]; m]\n"
    );
    assert_eq!(
        described(
            "n: i32, asks: Vec<Vec<i32>>",
            "n = 2, asks = [[0,1]]",
            "",
            "1 <= n, asks.length <= 216 | asks[i].length == 2 | 0 <= li <= ri < n"
        ),
        "n: 1..=216\nasks: [(li: 0..=n - 1, ri: li..=n - 1); 1..=216]\n"
    );
}

#[test]
fn the_stock_sentences_are_understood() {
    assert_eq!(
        described(
            "words: Vec<String>",
            r#"words = ["a1"]"#,
            "",
            "1 <= words.length, words[i].length <= 50 | 1 <= sum(words[i].length) <= 99 | words[i] consists of lowercase English letters, '-' and digits 1-3. | All the strings of words are unique."
        ),
        "words: distinct [words_item: word(\"a-z123-\", 1..=50); 1..=50] where sum(len(words_item)) <= 99\n"
    );
    assert_eq!(
        described(
            "a: Vec<i32>",
            "a = [-1,0]",
            "",
            "2 <= a.length <= 9 | a.length is even. | a[i] is -1, 0, or 1. | a is sorted in non-decreasing order."
        ),
        "a: sorted [-1 | 0 | 1; 2..=9] where len(a) % 2 == 0\n"
    );
    assert_eq!(
        described(
            "edges: Vec<Vec<i32>>, n: i32",
            "edges = [[1,2,7]], n = 2",
            "Here edges[i] = [ui, vi, wi].",
            "1 <= wi <= 109 | 2 <= n <= 50 | 1 <= edges.length <= 99 | 1 <= ui < vi <= n | There are no repeated edges. | The graph is connected."
        ),
        "let n: 2..=50\nedges: simple connected ordered graph(n, 1..=99, wi: 1..=10^9)\nn: n\n"
    );
}

#[test]
fn what_only_the_prose_says_is_taken_if_the_examples_agree() {
    let nodes = "The number of nodes in the tree is in the range [0, 104]. | 0 <= Node.val <= 1000";
    assert_eq!(
        described(
            "a: Vec<i32>, n: i32",
            "a = [1,2], n = 1",
            "Given a sorted array.",
            "1 <= n <= 9 | a.length == 2n | 1 <= a[i] <= 9"
        ),
        "let n: 1..=9\na: sorted [1..=9; 2 * n]\nn: n\n"
    );
    let tree = |example| described(TREE, example, "Is it a binary search tree?", nodes);
    assert_eq!(tree("root = [2,1,3]"), "root: binary_tree(increasing [0..=1000; 0..=10^4])\n");
    assert_eq!(tree("root = [1,2,3]"), "root: binary_tree([0..=1000; 0..=10^4])\n");
    assert_eq!(
        described(
            "n: i32, roads: Vec<Vec<i32>>",
            "n = 2, roads = [[1,0]]",
            "",
            "1 <= n <= 9 | roads.length == n - 1 | 0 <= roads[i][0], roads[i][1] < n"
        ),
        "n: 1..=9\nroads: tree(n, from = 0)\n"
    );
}

#[test]
fn no_line_is_passed_over_in_silence() {
    let unknown = [
        "s does not contain 'a'.",
        "s contains at least one 'b'.",
        "s[0] is 'b'.",
        "nums[i] != nums[j]",
        "nums[i] <= nums[i + 1]",
        "nums[i] != i",
        "nums is not sorted.",
        "1 <= q <= 5",
        "sum(nums[i]) == 3",
        // The example has a 3.
        "nums[i] <= 2",
    ];
    for line in unknown {
        let constraints = format!("{line} | 1 <= s.length, nums.length, nums[i] <= 9");
        let expected = format!(
            "s: word(\"bc\", 1..=9)\nnums: [1..=9; 1..=9]\n# not understood: {line}\n# guessed: the letters of s, from the examples\n"
        );
        assert_eq!(
            described("s: String, nums: Vec<i32>", r#"s = "bc", nums = [3]"#, "", &constraints),
            expected
        );
    }
}
