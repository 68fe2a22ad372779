//! `judge stress` with a kit: what it finds, and how small it makes it.
//! Shrinking gets ample time, so that no result depends on the speed of the machine.

use crate::sandbox::{Sandbox, signal, stdout};
use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

const SUM: &str = "values.iter().sum::<u32>()";

/// Stresses the sandbox's `wrong.awk` as a solution of `sum`.
fn stress_wrong_awk(sandbox: &Sandbox, flags: &[&str]) -> Assert {
    sandbox
        .judge(&[&["stress", "sum", "-c", "awk -f wrong.awk", "--shrink-time=200"], flags].concat())
}

/// Each mistake of `mistakes.rs` must get its verdict, on a legal input of a dozen lines at most.
fn assert_found(problem: &str, mistakes: &[(&str, &str)]) {
    let sandbox = Sandbox::with_our_problems();
    sandbox.compile("mistakes", include_str!("mistakes.rs"), &["--edition=2021", "-Copt-level=1"]);
    let stress = |mistake: &str, flags: &[&str]| {
        let command = format!("./mistakes {problem} {mistake}");
        sandbox.judge(
            &[&["stress", problem, "-c", &command, "--out=found", "--shrink-time=200"], flags]
                .concat(),
        )
    };
    stress("none", &["-n", "100"]).success().stdout(contains("100 cases passed")).stderr("");
    for &(mistake, verdict) in mistakes {
        let flags: &[_] = if verdict == "TLE" { &["-t", "0.5"] } else { &[] };
        stress(mistake, flags).code(1).stdout(starts_with(verdict));
        let input = sandbox.read("found/failure.in");
        assert!(input.lines().count() <= 12 && input.len() <= 100, "{mistake}: {input}");

        let real = assert_cmd::cargo::cargo_bin(problem);
        let test = |command: &str| {
            sandbox.judge(&[&["test", "-d", "found", "-c", command], flags].concat())
        };
        test(&shlex::try_quote(real.to_str().unwrap()).unwrap()).success();
        test(&format!("./mistakes {problem} {mistake}")).code(1).stdout(starts_with(verdict));
    }
}

#[test]
fn snake_game_mistakes_are_found() {
    assert_found(
        "snake-game",
        &[
            ("collides-before-the-tail-moves", "WA"),
            ("drops-the-tail-on-food", "WA"),
            ("wraps-left", "WA"),
            ("cells-stay-occupied", "WA"),
            ("reads-past-the-last-food", "RE"),
            ("eats-twice", "WA"),
            ("eats-later-food", "WA"),
            ("sides-swapped", "WA"),
        ],
    );
}

#[test]
fn colorful_snake_mistakes_are_found() {
    assert_found(
        "colorful-snake",
        &[
            ("sees-snacks", "WA"),
            ("fears-its-tail", "RE"),
            ("snacks-stay", "WA"),
            ("grows-at-the-tail", "WA"),
        ],
    );
}

const PUZZLE_MISTAKES: &[(&str, &str)] = &[
    ("reads-one-board", "WA"),
    ("assumes-solvable", "TLE"),
    ("trusts-manhattan", "WA"),
    ("always-slides", "WA"),
];

#[test]
fn sliding_puzzle_mistakes_are_found() {
    assert_found("sliding-puzzle", PUZZLE_MISTAKES);
}

#[test]
fn eight_puzzle_mistakes_are_found() {
    assert_found("eight-puzzle", PUZZLE_MISTAKES);
}

#[test]
fn fifteen_puzzle_mistakes_are_found() {
    assert_found("fifteen-puzzle", PUZZLE_MISTAKES);
}

#[test]
fn a_bug_that_needs_two_numbers_gets_two_and_can_be_saved() {
    let sandbox = Sandbox::with_sum_kit(SUM);
    sandbox.write("wrong.awk", "$1 >= 990 { big++ } { sum += $1; last = $1 } END { print sum + (big >= 2 && last >= 990) }");
    let stress = || stress_wrong_awk(&sandbox, &["--seed", "9", "--save"]).code(1);
    let shown = "input:\n    990\n    990\nexpected:\n    1980\nactual:\n    1981\n";
    let text = stdout(&stress().stdout(contains(shown).and(contains("replay:").not())));
    assert_eq!(sandbox.read("target/judge/stress/sum/failure.out"), "1980\n");
    sandbox
        .run_printed(&text, "repeat: ")
        .code(1)
        .stdout(contains("after 0 passed").and(contains(shown)));

    let sample = text.lines().find_map(|line| line.strip_prefix("sample: ")).unwrap();
    assert_eq!(sandbox.read(sample), "990\n990\n");
    stress().stdout(contains(format!("sample: {sample}\n")));
    sandbox.write(sample, "mine");
    stress();
    assert_eq!(sandbox.read(sample), "mine");
    assert_eq!(sandbox.read(&sample.replace(".in", "-2.out")), "1980\n");
    sandbox.assert_nothing_left();
}

#[test]
fn an_index_into_a_list_follows_its_item() {
    let sandbox = Sandbox::with_sum_kit("values[values[values.len() - 1] as usize]");
    let list =
        "(0..=count).map(|at| if at < count { 0..=1000 } else { 0..=count - 1 }).map(|range|";
    let kit = sandbox.read("src/bin/sum/kit.rs").replace("0..=1000", "range");
    sandbox.write("src/bin/sum/kit.rs", kit.replace("(0..=count).map(|_|", list));
    sandbox.write("wrong.awk", "{ item[NR - 1] = $1; at = $1 } END { print item[at] % 900 }");
    stress_wrong_awk(&sandbox, &[]).code(1).stdout(contains("input:\n    900\n    0\nexpected"));
}

#[test]
fn shrinking_keeps_the_verdict() {
    let sandbox = Sandbox::with_sum_kit(SUM);
    // Shorter lists fail too, but differently.
    for (fault, verdict) in
        [("exit 3", "RE"), ("system(\"sleep 999\")", "TLE"), ("for (s = \"x\";;) s = s s", "MLE")]
    {
        sandbox.write("wrong.awk", format!("END {{ if (NR >= 3) {fault}; print -1 }}"));
        let limit = if verdict == "TLE" { "3" } else { "60" };
        stress_wrong_awk(&sandbox, &["--mle", "16", "-t", limit])
            .code(1)
            .stdout(starts_with(verdict).and(contains("input:\n    0\n    0\n    0\nexpected")));
    }
    // On three numbers or more it is slow, but within the limit; on five it is stuck.
    sandbox.write(
        "slow.sh",
        "n=$(wc -l); [ $n -ge 5 ] && sleep 999; [ $n -ge 3 ] && sleep 0.15; echo -1",
    );
    sandbox
        .judge(&[
            "stress",
            "sum",
            "-c",
            "sh slow.sh",
            "-t",
            "3",
            "--shrink-time",
            "3",
            "--out",
            "found",
        ])
        .code(1);
    assert!(sandbox.read("found/failure.in").lines().count() >= 5);
}

#[test]
fn an_interrupt_or_the_budget_keeps_the_best_case_so_far() {
    let sandbox = Sandbox::with_sum_kit(SUM);
    // It crashes on the first two cases that it sees, and stalls on the third.
    let script = "[ -e second ] && { touch stalled; sleep 60; }; [ -e first ] && cat > second || cat > first; exit 3";
    sandbox.write("wrong.sh", script);
    let flags = ["stress", "sum", "-c", "sh wrong.sh", "--out", "found"];
    let judge = sandbox.spawn_judge(&flags);
    sandbox.wait_for("stalled");
    signal(&judge, "INT");
    judge
        .wait_with_output()
        .unwrap()
        .assert()
        .code(1)
        .stdout(contains("shrinking was interrupted"));
    assert_eq!(sandbox.read("found/failure.in"), sandbox.read("second"));
    assert!(sandbox.read("second").len() < sandbox.read("first").len());
    sandbox.assert_nothing_left();

    sandbox
        .judge(&["stress", "sum", "-c", "sh -c 'sleep 0.1; exit 3'", "--shrink-time", "0.05"])
        .code(1)
        .stdout(contains("because --shrink-time ran out"));
}

#[test]
fn a_kits_faults_are_its_own() {
    let sandbox = Sandbox::with_sum_kit("values.iter().product::<u32>()");
    let stress = |flags: &[&str]| {
        sandbox.judge(&[&["stress", "sum", "-c", "false"], flags].concat()).code(2).stdout("")
    };
    stress(&[]).stderr(contains("on seed 1, the brute force failed").and(contains("overflow")));
    stress(&["--shape", "broken"])
        .stderr(contains("on seed 1, the generator failed").and(contains("no such luck")));
    sandbox
        .judge(&["gen", "sum", "--shape", "broken"])
        .code(2)
        .stdout("")
        .stderr(contains("the generator failed"));
    sandbox
        .judge(&["stress", "sum"])
        .code(1)
        .stdout(starts_with("CE").and(contains("half_written")));

    let kit = sandbox.read("src/bin/sum/kit.rs");
    sandbox.write(
        "src/bin/sum/kit.rs",
        kit.replace("values.iter().product::<u32>()", "{ while !values.is_empty() {} 0 }"),
    );
    stress(&["-t", "0.1"]).stderr(contains("the brute force timed out"));
    sandbox.write(
        "src/bin/sum/kit.rs",
        kit.replace("product::<u32>()", "map(|_| std::process::exit(0)).count()"),
    );
    stress(&[]).stderr(contains("on seed 1, the brute force ended the program"));
    sandbox.write("src/bin/sum/kit.rs", kit.replace("product", "missing"));
    stress(&[]).stderr(contains("kit.rs does not compile").and(contains("kit.rs:")));
    std::fs::remove_file(sandbox.path("src/bin/sum/kit.rs")).unwrap();
    stress(&[]).stderr(contains("the input of sum is not described"));
}
