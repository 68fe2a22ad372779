//! How kits are built and asked.

use crate::sandbox::{Sandbox, stdout};
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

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

#[test]
fn a_later_panic_hides_no_earlier_failure_and_keeps_its_input() {
    let sandbox = Sandbox::with_sum_kit("{ assert!(values.len() % 7 != 0); values.len() }");
    let length = |seed: u64| {
        stdout(&sandbox.judge(&["gen", "sum", "--seed", &seed.to_string()])).lines().count()
    };
    let fatal = (1..).find(|&seed| length(seed) % 7 == 0).unwrap();
    assert!((2..64).contains(&fatal), "it must be within the first batch");
    let stress = |command| {
        sandbox.judge(&["stress", "sum", "-c", command, "--out=found", "--shrink-time=0.1"])
    };
    stress("echo 0").code(1).stdout(starts_with("WA  on seed 1"));
    stress("wc -l").code(2).stderr(
        contains(format!("on seed {fatal}, the brute force failed"))
            .and(contains("found/failure.in")),
    );
    assert_eq!(sandbox.read("found/failure.in").lines().count(), length(fatal));
}

#[test]
fn a_brute_force_alone_pairs_with_the_kit_and_still_shrinks() {
    let sandbox = Sandbox::with_sum_kit("values.iter().map(|_| -> u8 { todo!() }).count()");
    sandbox
        .write("slow.py", "import sys\nprint(max(map(int, sys.stdin)))\n")
        .write("wrong.awk", "END { print $1 }");
    let flags = [
        "stress",
        "sum",
        "--brute",
        "slow.py",
        "-c",
        "awk -f wrong.awk",
        "--shrink-time=200",
        "-t",
        "20",
    ];
    sandbox.judge(&flags).code(1).stdout(contains("input:\n    1\n    0\nexpected:\n    1\n"));
}

#[test]
fn a_kit_can_use_the_packages_dependencies_and_is_asked_whether_it_draws() {
    let sandbox = Sandbox::initialised();
    sandbox.judge(&["new", "a", "--kit"]).success();
    sandbox
        .write(
            "Cargo.toml",
            sandbox.read("Cargo.toml") + "nine = { package = \"digits\", path = \"digits\" }\n",
        )
        .write("digits/Cargo.toml", "[package]\nname = \"digits\"\nedition = \"2021\"\n")
        .write("digits/src/lib.rs", "pub const NINE: i32 = 9;")
        .write("src/lib.rs", sandbox.read("src/lib.rs") + "pub use nine::NINE;\n")
        .edit("src/bin/a/kit.rs", "0, 9)", "judgekit::NINE, nine::NINE)");
    sandbox.judge(&["gen", "a", "--shape", "tiny"]).success().stdout("9 9\n");

    let stress = || sandbox.judge(&["stress", "a", "-c", "echo x"]).code(1);
    sandbox.edit(
        "src/bin/a/kit.rs",
        "brute_force,\n);",
        "brute_force,\n); // .with_drawing(|_, _| Ok(()));",
    );
    stress().stdout(contains("replay:").not());
    sandbox.edit("src/bin/a/kit.rs", "; // .with_drawing", ".with_drawing");
    stress().stdout(contains("replay:"));

    sandbox.edit(
        "src/bin/a/kit.rs",
        "    let first = choices",
        "    while least <= most {}\n    let first = choices",
    );
    sandbox.judge(&["gen", "a", "-t", "0.2"]).code(2).stderr(contains("the generator timed out"));
}
