//! `judge stress` on programs in any language, with no project.

use crate::actor::actor;
use crate::sandbox::{Sandbox, stdout};
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

const SEED: &str = "arguments:0 echo";
const FAILURE: &str = "target/judge/stress/failure";

/// Takes the steps of the generator, the brute force and the solution.
fn stress(sandbox: &Sandbox, steps: [&str; 3], flags: &[&str]) -> Assert {
    let [generator, brute, solution] = &steps.map(actor);
    let patience = if flags.contains(&"-t") { &[][..] } else { &["-t", "60"] };
    sandbox.judge(
        &[&["stress", "--gen", generator, "--brute", brute, "-c", solution], patience, flags]
            .concat(),
    )
}

#[test]
fn the_first_failing_seed_is_handed_over_whole() {
    let sandbox = Sandbox::new();
    let programs = [SEED, "cat", "drain replace:7 replace:8 echo"];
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
        assert_eq!(sandbox.read(&format!("{FAILURE}.in")), "17\n");
        assert_eq!(sandbox.read(&format!("{FAILURE}.out")), "17\n");
        sandbox.run_printed(&text, "repeat: ").code(1).stdout(contains("actual:\n    1x\n"));
    }
    sandbox.assert_nothing_left();
}

#[test]
fn the_comparison_is_that_of_judge_test() {
    let (sandbox, programs) = (Sandbox::new(), [SEED, "say:0.5", "say:0.501"]);
    stress(&sandbox, programs, &["-n", "2"]).code(1);
    stress(&sandbox, programs, &["-n", "2", "-e", "0.01"]).success();
}

#[test]
fn whoever_breaks_is_named_and_its_input_is_saved() {
    let sandbox = Sandbox::new();
    let broken = |programs, flags: &[&str], message: &str| {
        stress(&sandbox, programs, flags).code(2).stdout("").stderr(contains(message))
    };
    broken(["arguments:0 expect:1:9 echo", "cat", "cat"], &[], "on seed 2, the generator failed");
    assert!(!sandbox.path(format!("{FAILURE}.in")).exists());

    let checker = actor("load-argument:0 expect:1:3");
    broken([SEED, "cat", "cat"], &["--checker", &checker], "on seed 2, the checker failed")
        .stderr(contains("failure.in"));
    assert_eq!(sandbox.read(&format!("{FAILURE}.in")), "2\n");

    broken([SEED, "exit:1", "cat"], &["--seed", "5"], "on seed 5, the brute force failed")
        .stderr(contains("--seed 5"));
    assert_eq!(sandbox.read(&format!("{FAILURE}.in")), "5\n");
    assert!(!sandbox.path(format!("{FAILURE}.out")).exists(), "the earlier answer remains");

    broken([SEED, "sleep:99000", "cat"], &["-t", "1"], "the brute force timed out");
    let missing = sandbox.judge(&["stress", "--gen", "./missing", "--brute", "cat", "-c", "cat"]);
    missing.code(2).stderr(contains("the generator: cannot run `./missing`"));
    sandbox.assert_nothing_left();
}

#[test]
fn a_generator_that_ignores_its_seed_gets_a_warning() {
    stress(&Sandbox::new(), ["say:4", "cat", "cat"], &["-n", "10"])
        .success()
        .stderr(contains("keeps repeating itself"));
}

#[test]
fn a_large_or_hostile_case_is_shown_short_and_escaped() {
    let sandbox = Sandbox::new();
    sandbox.write("large", format!("\x1b[2J{}", "12345\n".repeat(100_000)));
    let text = stdout(&stress(&sandbox, ["load:large echo", "cat", "say:1"], &[]).code(1));
    assert!(text.len() < 2000 && !text.contains('\x1b'), "{text}");
}

#[test]
fn an_interactor_needs_no_brute_force() {
    let sandbox = Sandbox::new();
    let [generator, interactor, solution] =
        &[SEED, "load-argument:0 echo read expect:1:1", "read echo"].map(actor);
    let flags = ["stress", "--gen", generator, "-c", solution, "-t", "60"];
    sandbox.judge(&flags).code(2).stderr(contains("--brute"));
    let failed = sandbox.judge(&[&flags[..], &["--interactor", interactor]].concat()).code(1);
    failed.stdout(starts_with("WA  on seed 2").and(contains("solution:   2")));
}
