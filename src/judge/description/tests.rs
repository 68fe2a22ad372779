use super::*;
use fastrand::Rng;
use std::collections::HashSet;

const PLAIN: [&str; 29] = [
    "n: 2..=10^3, q: 1..=min(n * n, 1e3)\np: permutation(n)\ns: word(\"a-c\", n)\nedges: tree(n)\nasks: [(l: 1..=n, r: l..=n); q]",
    "n: 0..=500; a: [-1e18..=1e18; n]; b: sorted [0..3; n]; c: distinct descending [-400..=400; n]",
    "n: 1..=900, k: 20..=n; increasing [1..=n; k]; permutation(k, from = 0)",
    "n: 1..=99, m: 0..=99; [(u: 1..=n, v: u + 1..=n); m]",
    "h: 1..=900, w: 1..=900 where h * w <= 900; [word('.#', w); h]; [[0 | 1; w]; h]",
    "q: 1..=99, n: 1..=9; [(1, x: 1..=n) | (2, l: 1..=n, r: l + 1..=n) | \"pop\"; q]",
    "n: 1..=99, m: 0..=500; simple connected graph(n, m, w: 1..=1e9)",
    "n: 1..=30, m: 0..=900; simple directed graph(n, m, from = 0)",
    "n: 1..=30, m: 0..=900; simple connected directed graph(n, m)",
    "n: 1..=30, m: 0..=900; directed acyclic graph(n, m); simple ordered graph(n, m); graph(n, m)",
    "n: 1..=99; parents(n); ordered tree(n, from = 0, 1..=9, word('rb', 1))",
    "t: 1..=50\ncases: [{\n  n: 1..=500\n  a: [0..=1e9; n]\n}; t]\nwhere sum(n) <= 500",
    "t: 1..=9; [{ n: 1..=99, m: 1..=99; [word('01', m); n] }; t] where sum(n * m) <= 999 and sum(n) < 50",
    "n: 1..=99; a: [1..=500; n] where sum(a) <= 1000",
    "n: 1..=99; distinct [w: word('ab', 1..=99); n] where sum(len(w)) <= 300",
    "x: -1.5..=2.5, y: x..=1e3, z: float(0..1, 2); [0.0..=1.0; 3]",
    "n: 1..=9; distinct [(1..=4, 1..=n); n * 3]",
    "a: -9..=9 where a != 0, b: 1..=1e9 where b % 1000 == 0 && b > a",
    "let n: 1..=99; s: word('a-z', n); t: word('a-z', n); k: 1..=len(s)",
    "n: 1..=9; [(k: 0..=5, [1..=n; k]); n]; inline [\"yes\" | \"no\"; n]; distinct word('a-e', 0..=9)",
    "kind: 1 | 2 | 5, n: kind..=4; [(u: 1..=n, v: 1..=n); n - 1] where u != v",
    "n: 1..=1e36 / 1e18, m: 0..2^64; [0..=9; 0..=9]; [word('a', 1); 1..=4]",
    "n: 1..=40; [[0..=9; n - i]; i in 1..n]; [1..=i; i in 1..=n]",
    "n: 2..=99; distinct [(u: 1..i, v: i) ; i in 2..=n]; [x: 1..=n where x != i; i in 1..=n]",
    "x: -9..=9, y: -9..=9 where abs(x - y) >= 3, z: 0..=abs(y)",
    "x: -99..=99, y: 0..=9 where x == 0 or x > 50 and y != 3; z: 0..=9 where z < 9 and (z < 2 || (z + 1) * 2 > y)",
    "n: 1..=99; a: [0..=9; n]; k: 1..=sum(a)",
    "n: 1..=9; a: [1..=1e4; n] where sum(a) <= 500; word('ab', sum(a)); k: 1..=999 where sum(a) < k",
    "t: 1..=9; [{ n: 1..=9; p: permutation(n); sum(p) }; t]",
];
const LEETCODE: [&str; 4] = [
    "let n: 1..=99; k: 1..=n; nums: [-9..=9; n]; flag: false | true; s: word(' a\\\"', 0..=9)",
    "root: binary_tree(increasing [-99..=99; 0..=99]); other: binary_tree([0..=1; 0..=99])",
    "n: 2..=99; edges: simple graph(n, 0..=99, from = 0, 1..=9); x: float(-1..=1, 5)",
    "let m: 1..=20; let n: 1..=20; grid: [[word('01', 1); n]; m]; rows: distinct [[1..=2; 0..=3]; 0..=99]",
];

fn plain(text: &str) -> Description {
    Description::new(text, "the test", Notation::Plain).unwrap()
}

fn all() -> impl Iterator<Item = Description> {
    let leetcode =
        LEETCODE.map(|text| Description::new(text, "the test", Notation::LeetCode).unwrap());
    PLAIN.map(plain).into_iter().chain(leetcode)
}

fn assert_legal(description: &Description, input: &str) {
    let checked = description.check(input).map_err(|error| error.to_string());
    assert_eq!(checked, Ok(None), "{}\n{input:.999}", description.text);
}

fn rows(text: &str, shape: &str) -> Vec<Vec<i64>> {
    let input = plain(text)
        .generate(InputShape::named(shape).unwrap(), 1)
        .unwrap();
    input
        .lines()
        .map(|line| line.split(' ').map(|word| word.parse().unwrap()).collect())
        .collect()
}

#[test]
fn every_generated_case_passes_the_check() {
    for description in all() {
        let large = InputShape::LARGE
            .into_iter()
            .chain(InputShape::named("medium"))
            .zip(1..);
        for (shape, seed) in (1..=100)
            .map(|seed| (InputShape::in_turn(seed), seed))
            .chain(large)
        {
            assert_legal(&description, &description.generate(shape, seed).unwrap());
        }
    }
}

#[test]
fn a_record_gives_its_case_again_and_any_edit_of_it_a_legal_one() {
    let mut random = Rng::with_seed(1);
    for description in all() {
        let mut rebuilt = 0;
        for (shape, seed) in (1..=20).map(|seed| (InputShape::in_turn(seed), seed)) {
            let mut choices = description.choices(shape, seed).unwrap();
            let again = description
                .rebuild(shape, seed, &choices, 999)
                .map(|recorded| recorded.input);
            assert_eq!(
                again,
                description.generate(shape, seed).ok(),
                "{}",
                description.text
            );
            while !choices.is_empty() {
                let index = random.usize(..choices.len());
                match choices[index] {
                    choice if choice > 0 && random.bool() => choices[index] /= 2,
                    _ => _ = choices.drain(index..choices.len().min(index + 4)),
                }
                if let Some(recorded) = description.rebuild(shape, seed, &choices, 99) {
                    assert_legal(&description, &recorded.input);
                    rebuilt += 1;
                }
            }
        }
        assert!(rebuilt > 0, "{}", description.text);
    }
}

#[test]
fn a_mangled_description_is_refused_or_gives_legal_cases() {
    let mut random = Rng::with_seed(2);
    let mut accepted = 0;
    let letters: Vec<_> = PLAIN
        .concat()
        .chars()
        .chain("\u{0}é\t\r≤".chars())
        .collect();
    for round in 0..4000 {
        let mut text: Vec<_> = PLAIN[round % PLAIN.len()].chars().collect();
        for _ in 0..random.usize(1..3) {
            let start = random.usize(..text.len());
            let from = random.usize(..letters.len() - 8);
            let end = text.len().min(start + random.usize(..4));
            text.splice(
                start..end,
                letters[from..].iter().copied().take(random.usize(..4)),
            );
        }
        match Description::new(&String::from_iter(text), "the test", Notation::Plain) {
            Ok(description) => {
                if let Ok(input) = description.generate(InputShape::in_turn(3), 3) {
                    assert_legal(&description, &input);
                }
                accepted += 1;
            }
            Err(error) => assert!(error.to_string().starts_with("line "), "{error}"),
        }
    }
    assert!(accepted > 100, "{accepted}");
}

#[test]
fn a_mistake_has_its_line_and_column() {
    let deep = format!("n: {}1", "(".repeat(99));
    for (text, start) in [
        (
            "n: 1..=9\na: [0..=9; m]",
            "line 2, column 12 of it: `m` is unknown",
        ),
        (
            "n: 1..=9\r\na: [0..=9, n]",
            "line 2, column 10 of it: expected `;`, found `,`",
        ),
        ("n 1..=9", "line 1, column 1 of it: `n` is unknown"),
        (
            "n: 1..=200,000",
            "line 1, column 12 of it: a number cannot have a comma",
        ),
        (
            "1 <= n <= 9",
            "line 1, column 3 of it: write `1 <= n <= 100` as",
        ),
        (
            "n: 1..=9, m: n(n - 1)",
            "line 1, column 15 of it: a product needs",
        ),
        (
            "[x: 1..=1e9 where x % 999983 == 5; 1e6]",
            "line 1, column 2 of it: nothing seems to satisfy",
        ),
        ("n = 1..=9", "line 1, column 3 of it: expected `:`"),
        (
            "n: usize",
            "line 1, column 4 of it: `usize` is unknown: write its range",
        ),
        (
            "a: sortd [1; 1]",
            "line 1, column 4 of it: `sortd` does not apply",
        ),
        (
            "s: word(\"z-a\", 1)",
            "line 1, column 9 of it: `z-a` is not a range",
        ),
        (
            "# nothing",
            "line 1, column 10 of it: the description has no values",
        ),
        (&deep, "line 1, column 27 of it: this is nested too deeply"),
        ("n: 9..=1", "line 1, column 1 of it: nothing can satisfy"),
        (
            "n: 0..=9; [5..5; n]",
            "line 1, column 12 of it: nothing can satisfy",
        ),
        (
            "n: 1..=9, k: 10..=n",
            "line 1, column 11 of it: nothing can satisfy",
        ),
        (
            "distinct [1..=3; 4]",
            "line 1, column 1 of it: nothing can satisfy",
        ),
        (
            "simple graph(3, 4)",
            "line 1, column 1 of it: nothing can satisfy",
        ),
        (
            "a: [2..=9; 3] where sum(a) <= 5",
            "line 1, column 1 of it: nothing can satisfy",
        ),
        (
            "n: 1..=9, m: n + 1..=n",
            "line 1, column 1 of it: nothing seems to satisfy",
        ),
        (
            "n: 1e12..=1e13\na: [0..=9; n]",
            "line 2, column 1 of it: even a small input is too large",
        ),
        ("n: 1..=10^99", "line 1, column 1 of it: `n` may be beyond"),
    ] {
        let error = Description::new(text, "it", Notation::Plain)
            .err()
            .expect(text)
            .to_string();
        assert!(error.starts_with(start), "{text}: {error}");
    }
}

#[test]
fn the_check_names_the_value_and_the_bound() {
    for (text, input, words) in [
        (
            "n: 1..=9; a: [0..=1e3; n]",
            "2\n5 1001",
            "line 2, an item of `a` is 1001, but its bound is 0..=1e3, which is 0..=1000",
        ),
        (
            "n: 1..=9, k: 1..n",
            "3 3",
            "`k` is 3, but its bound is 1..n, which is 1..=2",
        ),
        (
            "n: 1..=9; a: [0..=9; n]",
            "2\n5",
            "the input ends before an item of `a`",
        ),
        (
            "n: 1..=9",
            "2\n5",
            "line 2, the input should have ended, but goes on with 5",
        ),
        ("n: 1..=9", "1.5", "`n` is 1.5, which is not an integer"),
        ("x: 0.0..=1.0", "1.01", "`x` is 1.010000, but"),
        ("s: word('a-c', 2)", "ad", "`s` has 'd'"),
        (
            "let n: 1..=3; word('a', n); t: word('a', n)",
            "aa\na",
            "the length of `t` is 1",
        ),
        ("let n: 1..=3; word('a', n)", "aaaa", "`n` is 4"),
        ("p: permutation(3)", "1 3 1", "has 1 twice"),
        ("p: permutation(3)", "0 1 2", "is 0, but"),
        ("a: sorted [0..=9; 3]", "1 3 2", "has 3 before 2"),
        ("a: [0..=9; 2] where sum(a) <= 9", "5 5", "the sum is 10"),
        (
            "u: 1..=2, v: 1..=2 where u != v",
            "2 2",
            "which breaks the rule `u != v`",
        ),
        ("q: (1, 0..=9) | (2, x: 0..=5)", "2 6", "`x` is 6"),
        (
            "q: 'on' | 'off'",
            "up",
            "up fits none of the choices for `q`",
        ),
        ("tree(4)", "1 2\n2 3\n3 1", "is not connected"),
        ("tree(2)", "0 1", "add `from = 0`"),
        ("parents(3)", "1 3", "is 3, but its bound is 1..=2"),
        ("simple graph(3, 2)", "1 2\n2 1", "comes twice"),
        ("simple graph(3, 1)", "2 2", "is a loop"),
        ("ordered graph(3, 1)", "2 1", "higher end first"),
        (
            "directed acyclic graph(3, 3)",
            "1 2\n2 3\n3 2",
            "has a cycle",
        ),
    ] {
        let error = plain(text).check(input).expect_err(text).to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
    let bst = Description::new(
        "binary_tree(increasing [0..=9; 0..=9])",
        "",
        Notation::LeetCode,
    )
    .unwrap();
    assert!(bst.check("root = [2,1,4,null,null,3]\n[]").is_ok());
    assert!(bst.check("[2,1,4,null,3]").is_err() && bst.check("[1,null,null,2]").is_err());
}

#[test]
fn only_other_line_ends_are_worth_a_warning() {
    let description = plain("n: 0..=9, k: 0..=9\na: [0..=9; n]\nb: 0..=9");
    for clean in [
        "\u{feff}2  1 \r\n3\t4\r\n5\r\n\r\n",
        "\n2 1\n\n3 4\n5",
        "0 1\n\n5\n",
        "0 1\n5\n",
    ] {
        assert_eq!(description.check(clean).unwrap(), None, "{clean:?}");
    }
    assert_eq!(description.check("2 1\n3\n4\n5\n").unwrap(), Some(2));
    assert_eq!(description.check("2 1 3 4\n5\n").unwrap(), Some(1));
}

#[test]
fn each_thing_stands_on_its_line() {
    let text = "2, \"go\"\n[7; 2]\n[word('a', 2); 2]\n[(1, [3; 2]); 2]\n[[-1.50; 2]; 1]\n[0; 0]\n[(0, 0); 0]\n-2^2 * (1 + 2)";
    let input = plain(text).generate(InputShape::in_turn(1), 1).unwrap();
    assert_eq!(
        input,
        "2 go\n7 7\naa\naa\n1 3 3\n1 3 3\n-1.50 -1.50\n\n-12\n"
    );
    assert_eq!(
        plain(&on_one_line(text))
            .generate(InputShape::in_turn(1), 1)
            .unwrap(),
        input
    );
}

#[test]
fn small_cases_are_small_and_favour_what_finds_bugs() {
    let description = plain("n: 1..=1e18; a: [-1e9..=1e9; n]");
    let cases = (1..=100).map(|seed| {
        description
            .generate(InputShape::in_turn(seed), seed)
            .unwrap()
    });
    let mut all = HashSet::new();
    let mut with_twins = 0;
    for case in cases {
        let values: Vec<i64> = case
            .split_whitespace()
            .skip(1)
            .map(|word| word.parse().unwrap())
            .collect();
        assert!(values.len() <= 8, "{case}");
        with_twins += usize::from(HashSet::<&i64>::from_iter(&values).len() < values.len());
        all.extend(values);
    }
    assert!(
        with_twins > 25
            && [-1_000_000_000, -1, 0, 1_000_000_000]
                .iter()
                .all(|number| all.contains(number))
    );
    assert!(
        description
            .generate(InputShape::LARGE[0], 1)
            .unwrap_err()
            .to_string()
            .contains("too large")
    );
}

#[test]
fn large_shapes_are_what_their_names_say() {
    let array = "n: 1..=999, k: 1..=1e9; [-5..=1e9; n]";
    assert_eq!(rows(array, "max")[0], [999, 1_000_000_000]);
    assert_eq!(
        [&rows(array, "all-max")[1], &rows(array, "all-min")[1]],
        [&[1_000_000_000; 999], &[-5; 999]]
    );
    assert!(rows(array, "sorted")[1].is_sorted() && !rows(array, "max")[1].is_sorted());
    assert!(rows(array, "reversed")[1].iter().rev().is_sorted());
    assert_eq!(
        rows("n: 1..=4; tree(n)", "path")[1..],
        [[1, 2], [2, 3], [3, 4]]
    );
    assert_eq!(rows("n: 1..=4; parents(n)", "star")[1], [1, 1, 1]);

    let asks = "n: 1..=9; [(l: 1..=n, r: l..=n, x: 1..=5); 1]";
    assert_eq!(rows(asks, "full-ranges"), [vec![9], vec![1, 9, 5]]);
    assert!(rows("n: 2..=1e5; [(1..=n, 1..=n); 1]", "wide")[0][0] <= 9);

    let grid = "h: 1..=1e4, w: 1..=1e4 where h * w <= 1e4; [[0; w]; h]";
    let sides = ["max", "narrow", "even"].map(|shape| rows(grid, shape).remove(0));
    assert_eq!(sides, [[10_000, 1], [1, 10_000], [100, 100]]);
    let cases = "t: 1..=4; [{ n: 1..=100; [0; n] }; t] where sum(n) <= 100";
    let sizes = |shape| {
        Vec::from_iter(
            rows(cases, shape)
                .iter()
                .skip(1)
                .step_by(2)
                .map(|row| row[0]),
        )
    };
    assert_eq!(
        ["max", "narrow", "even"].map(sizes),
        [vec![97, 1, 1, 1], vec![100], vec![50, 50]]
    );
}

#[test]
fn a_dense_array_has_every_legal_row_once() {
    for (rows, count) in [
        ("(1..=40, 1..=50)", 2000),
        ("(l: 1..=60, r: l..=60 where l != r)", 1770),
    ] {
        let text = format!("n: 1..={count}; distinct [{rows}; n]");
        let description = Description::new(&text, "", Notation::Plain).unwrap();
        for shape in InputShape::LARGE
            .into_iter()
            .filter(|shape| ["max", "all-max"].contains(&shape.name))
        {
            let input = description.generate(shape, 1).unwrap();
            assert_eq!(input.lines().count(), count + 1, "{text}");
            description.check(&input).unwrap();
        }
    }
}

#[test]
fn a_cancelled_run_generates_nothing() {
    let cancel = crate::process::Cancel::default();
    let description = Description::new("[1..=9; 5]", "", Notation::Plain)
        .unwrap()
        .cancelled_by(&cancel);
    cancel.raise();
    assert_eq!(
        description
            .generate(InputShape::in_turn(1), 1)
            .unwrap_err()
            .to_string(),
        "interrupted"
    );
}

#[test]
fn an_index_a_sum_and_alternatives_mean_what_they_say() {
    let triangle = rows("n: 4; [[i; n - i]; i in 1..n]", "wide");
    assert_eq!(triangle, [vec![4], vec![1, 1, 1], vec![2, 2], vec![3]]);
    assert_eq!(rows("[1..=i; i in 1..=4]", "all-max"), [[1, 2, 3, 4]]);
    assert_eq!(rows("a: [2..=5; 3]; k: 1..=sum(a)", "all-max")[1], [15]);

    for (condition, wanted) in [
        ("x == -3 or x > 1 and x != 3", &[-3, 2, 4][..]),
        ("(x == -3 or x > 1) and x < 3", &[-3, 2]),
        ("abs(x - 1) <= 1", &[0, 1, 2]),
        ("-4 < x < -2 || abs(x) == 4", &[-4, -3, 4]),
    ] {
        let description = plain(&format!("x: -4..=4 where {condition}"));
        let is_allowed = |x: &i32| description.check(&x.to_string()).is_ok();
        assert_eq!(Vec::from_iter((-4..=4).filter(is_allowed)), wanted);
    }
    assert!(plain("[1..=i; i in 1..=3]").check("1 3 2").is_err());
    assert!(plain("a: [1..=9; 2]; 1..=sum(a)").check("1 2\n4").is_err());
}

#[test]
fn what_an_index_or_a_sum_cannot_do_is_refused() {
    for (text, cause) in [
        ("sorted [1..=i; i in 1..=3]", "cannot be sorted"),
        ("[1..=9; i in 3]", "an index needs a range"),
        ("[1..=9; i in 1..=3]; k: 1..=i", "`i` is unknown"),
        (
            "[1..=9; i in 1..=3] where i < 2",
            "only together with its item",
        ),
        ("a: [1..=9; 3] where 5 <= sum(a)", "can limit its sum only"),
        (
            "a: [x: 1..=9; 3] where sum(a) <= 9 or x == 1",
            "cannot be a part of `or`",
        ),
        ("n: 1..=9; k: 1..=sum(n)", "an earlier array of numbers"),
    ] {
        let error = Description::new(text, "the test", Notation::Plain).err();
        let error = error.expect(text).to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_largest_number_comes_with_the_lowest_letters() {
    let shape = InputShape::named("min-items").unwrap();
    let input = |text: &str| plain(text).generate(shape, 1).unwrap();
    assert_eq!(input("n: 1..=2e4; word('AB', 1..=3)"), "20000\nAAA\n");
    assert_eq!(
        input("t: 1; [{ n: 1..=2e4; word('AB', 3) }; t]"),
        "1\n20000\nAAA\n"
    );
}

#[test]
fn the_tests_of_an_input_are_found_by_their_lines() {
    let description = plain("t: 1..=9, k: 1..=9; [{ n: 1..=9; [(0..=9); n] }; t]");
    let layout = description
        .tests_in("2 7\r\n2\r\n5\r\n6\r\n1\r\n0")
        .unwrap();
    assert_eq!((layout.first_lines, layout.are_blocks), (vec![2, 5], true));
    assert!(description.tests_in("2 7 2 5 6 1 0").is_none());
    assert!(plain("n: 1..=9; [0..=9; n]").tests_in("2\n1 1").is_none());
}

#[test]
fn a_query_is_read_as_the_option_that_fills_its_line() {
    assert_legal(&plain("[(1..=9) | (2, 1..=9); 2]"), "2 5\n2\n");
}
