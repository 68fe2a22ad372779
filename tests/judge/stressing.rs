//! `judge stress` on programs in any language, with no project, and `judge gen`.

use crate::sandbox::{Sandbox, stdout};
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

fn stress(sandbox: &Sandbox, [generator, brute, solution]: [&str; 3], flags: &[&str]) -> Assert {
    sandbox
        .judge(&[&["stress", "--gen", generator, "--brute", brute, "-c", solution], flags].concat())
}

#[test]
fn the_first_failing_seed_is_handed_over_whole() {
    let sandbox = Sandbox::new();
    let programs = ["echo 'a b'", "cat", "sed 's/[78]$/x/'"];
    stress(&sandbox, programs, &["-n", "6"])
        .success()
        .stdout(contains("6 cases passed, seeds 1 to 6"))
        .stderr("");
    for jobs in ["1", "2"] {
        let failed = stress(&sandbox, programs, &["--seed", "10", "-j", jobs]).code(1);
        let text = stdout(
            &failed
                .stdout(starts_with("WA  on seed 17, after 7 passed").and(contains("not shrunk"))),
        );
        assert_eq!(sandbox.read("target/judge/stress/failure.in"), "a b 17\n");
        assert_eq!(sandbox.read("target/judge/stress/failure.out"), "a b 17\n");
        sandbox.run_printed(&text, "repeat: ").code(1).stdout(contains("actual:\n    a b 1x\n"));
    }
    sandbox.assert_nothing_left();
}

#[test]
fn the_comparison_is_that_of_judge_test() {
    let (sandbox, programs) = (Sandbox::new(), ["echo", "echo 0.5", "echo 0.501"]);
    stress(&sandbox, programs, &["-n", "2"]).code(1);
    stress(&sandbox, programs, &["-n", "2", "-e", "0.01"]).success();
}

#[test]
fn a_broken_generator_or_brute_force_is_named() {
    let sandbox = Sandbox::new();
    for (generator, brute, message) in [
        ("test 3 -ne", "cat", "on seed 3, the generator failed"),
        ("./missing", "cat", "the generator: cannot run `./missing`"),
        ("echo", "grep -v 2", "on seed 2, the brute force failed"),
        ("echo", "sleep 60", "the brute force timed out"),
    ] {
        stress(&sandbox, [generator, brute, "cat"], &["-t", "0.4"])
            .code(2)
            .stdout("")
            .stderr(contains(message));
    }
    sandbox.assert_nothing_left();
}

#[test]
fn a_generator_that_ignores_its_seed_gets_a_warning() {
    stress(&Sandbox::new(), ["sh -c 'echo 4'", "cat", "cat"], &["-n", "10"])
        .success()
        .stderr(contains("keeps repeating itself"));
}

#[test]
fn a_large_or_hostile_case_is_shown_short_and_escaped() {
    let generator = r"sh -c 'printf \\033[2J; seq 100000'";
    let text = stdout(&stress(&Sandbox::new(), [generator, "cat", "tr -d '\\n'"], &[]).code(1));
    assert!(text.len() < 2000 && !text.contains('\x1b'), "{text}");
}

#[test]
fn a_seed_always_gives_the_same_input() {
    let sandbox = Sandbox::with_our_problems();
    let generate = |flags: &[&str]| {
        stdout(&sandbox.judge(&[&["gen", "colorful-snake"], flags].concat()).success())
    };
    assert_eq!(generate(&["--seed", "7"]), generate(&["--seed", "7"]));
    assert_ne!(generate(&["--seed", "7"]), generate(&["--seed", "11"]));

    let largest = generate(&["--shape", "max"]);
    assert!(largest.starts_with("2000 1000000 1000000\n"));
    assert_cmd::Command::new(assert_cmd::cargo::cargo_bin("colorful-snake"))
        .write_stdin(largest)
        .assert()
        .success()
        .stderr("");
    sandbox
        .judge(&["gen", "colorful-snake", "--shape", "huge"])
        .code(2)
        .stdout("")
        .stderr(contains("the shapes are: tail-chase, revisit, crowded, roomy, max"));
}
