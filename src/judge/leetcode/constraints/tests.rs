//! The pages are made up, in LeetCode's wording.

use crate::leetcode::code::Code;
use crate::leetcode::examples;
use crate::leetcode::interface::Interface;

const TREE: &str = "root: Option<Rc<RefCell<TreeNode>>>";

/// Returns the description for a page. In `constraints`, ` | ` separates the lines.
fn described(parameters: &str, example: &str, prose: &str, constraints: &str) -> String {
    let page = format!(
        "{prose}\nInput: {example}\nOutput: 1\nConstraints:\n{}\nimpl Solution {{\n    pub fn f({parameters}) -> i32 {{}}\n}}",
        constraints.replace(" | ", "\n")
    );
    let (statement, code) = Code::split_off(&page).unwrap();
    let (examples, _) = examples::find(statement);
    let Ok(Interface::Function(function, _)) = Interface::find(&code, &examples) else {
        panic!()
    };
    super::describe(statement, &function.parameters, &examples)
        .unwrap()
        .text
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
fn each_comparison_goes_to_its_last_quantity() {
    assert_eq!(
        described(
            "nums: Vec<i32>, k: i32",
            "nums = [0], k = 1",
            "",
            "1 <= k <= n | 0 <= nums[i] < n | n == nums.length | 1 <= n <= 100"
        ),
        "let n: 1..=100\nnums: [0..=n - 1; n]\nk: 1..=n\n"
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
    assert_eq!(
        tree("root = [2,1,3]"),
        "root: binary_tree(increasing [0..=1000; 0..=10^4])\n"
    );
    assert_eq!(
        tree("root = [1,2,3]"),
        "root: binary_tree([0..=1000; 0..=10^4])\n"
    );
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
fn a_matrix_has_rows_of_one_length() {
    for row in ["grid[0]", "grid[i]"] {
        let constraints =
            format!("1 <= grid.length <= 9 | 1 <= {row}.length <= 7 | 0 <= grid[i][j] <= 1");
        assert_eq!(
            described(
                "grid: Vec<Vec<i32>>",
                "grid = [[1,0],[0,1]]",
                "",
                &constraints
            ),
            "let grid_width: 1..=7\ngrid: [[0..=1; grid_width]; 1..=9]\n"
        );
    }
    let constraints = "1 <= rows.length <= 9 | 1 <= rows[i].length <= 7 | 0 <= rows[i][j] <= 1";
    let ragged = described("rows: Vec<Vec<i32>>", "rows = [[1,0],[0]]", "", constraints);
    assert_eq!(ragged, "rows: [[0..=1; 1..=7]; 1..=9]\n");
}

#[test]
fn a_subscript_of_the_next_row_is_no_sum() {
    let with = |line: &str| {
        let constraints =
            format!("1 <= spans.length <= 9 | 0 <= starti <= 50 | 0 <= endi <= 50 | {line}");
        described(
            "spans: Vec<Vec<i32>>",
            "spans = [[1,2],[3,4]]",
            "spans[i] = [starti, endi]",
            &constraints,
        )
    };
    assert_eq!(
        with("starti <= starti+1"),
        "spans: sorted [(starti: 0..=50, endi: 0..=50); 1..=9]\n"
    );
    for line in [
        "starti < starti+1",
        "endi <= starti+1",
        "endi <= endi+1",
        "starti != starti + 1",
    ] {
        assert!(
            with(line).ends_with(&format!("# not understood: {line}\n")),
            "{line}"
        );
    }
}

#[test]
fn letters_that_are_spelled_out_replace_their_class() {
    for (words, alphabet) in [
        ("letters from the set {'a', 'b', 'c'}", "abc"),
        ("lowercase English letters in {'a', 'b'}", "ab"),
        ("lowercase letters and 'X'", "a-zX"),
        ("digits 0 and 1, and the letter 'a'", "a01"),
    ] {
        let constraints = format!("1 <= s.length <= 9 | s consists of {words}.");
        let expected = format!("s: word(\"{alphabet}\", 1..=9)\n");
        assert_eq!(
            described("s: String", r#"s = "a""#, "", &constraints),
            expected
        );
    }
}

#[test]
fn a_power_of_two_is_restored_only_where_superscripts_were_lost() {
    let with = |constraints| described("a: i32, b: i32", "a = 1, b = 1", "", constraints);
    assert_eq!(
        with("0 <= a < 210 | 1 <= b <= 105"),
        "a: 0..=2^10 - 1\nb: 1..=10^5\n"
    );
    assert_eq!(
        with("0 <= a < 210 | 1 <= b <= 10^5"),
        "a: 0..=210 - 1\nb: 1..=10^5\n"
    );
    assert!(with("0 <= a <= 210 | 1 <= b <= 9").contains("# not understood: 0 <= a <= 210"));
}

#[test]
fn a_tree_and_a_list_keep_their_own_sizes() {
    let constraints = "The number of nodes in the tree will be in the range [1, 2500]. | \
        The number of nodes in the list will be in the range [1, 100]. | \
        1 <= TreeNode.val <= 9 | 1 <= ListNode.val <= 5";
    assert_eq!(
        described(
            &format!("head: Option<Box<ListNode>>, {TREE}"),
            "head = [1], root = [1]",
            "",
            constraints
        ),
        "head: [1..=5; 1..=100]\nroot: binary_tree([1..=9; 1..=2500])\n"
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
            described(
                "s: String, nums: Vec<i32>",
                r#"s = "bc", nums = [3]"#,
                "",
                &constraints
            ),
            expected
        );
    }
}
