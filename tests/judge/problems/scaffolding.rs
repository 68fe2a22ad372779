//! `judge init` and `judge new NAME`.

use crate::sandbox::{Sandbox, files_below, json};
use assert_cmd::assert::OutputAssertExt;
use predicates::prelude::*;
use predicates::str::contains;
use std::path::Path;

#[test]
fn an_installed_judge_goes_from_nothing_to_a_bundle() {
    let sandbox = Sandbox::new();
    let installed = sandbox.path("installed-judge");
    // By another process, so that no thread of ours holds the file open while it starts.
    sandbox.command("cp").arg(env!("CARGO_BIN_EXE_judge")).arg(&installed).assert().success();
    let judge = |arguments: &str| sandbox.command(&installed).args(arguments.split(' ')).assert();
    judge("new a").code(2).stderr(contains("judge init DIR"));
    judge("init .").success();
    let before = sandbox.files();
    judge("new 1000-A --url https://codeforces.com/problemset/problem/1000/A")
        .success()
        .stdout(contains("new --brute 1000-A"));
    let after = sandbox.files();
    assert!(before.iter().all(|(path, contents)| after[path] == *contents));
    judge("new two_sum --judge LeetCode --kit").success();
    judge("new 1000-A --kit").success();

    sandbox.cargo("fmt --check").success();
    sandbox.cargo("clippy --all-targets -- -D warnings").success();
    sandbox.cargo("test --tests").success();
    judge("test").success().stdout(contains("2 of 2 cases passed"));
    judge("stress 1000-A -n 50").success().stderr("");
    judge("gen two_sum --shape max").success();
    judge("replay 1000-A samples/1000-A/sample-1.in").code(2).stderr(contains("no drawing"));
    judge("bundle 1000-A").success().stderr(
        contains("Submit it as Rust 2024 at https://codeforces").and(contains("warning").not()),
    );
    judge("bundle two_sum")
        .success()
        .stdout(contains("impl Solution").and(contains("fn main").not()));

    let main = "src/bin/1000-A/main.rs";
    sandbox.write(main, sandbox.read(main).replace("from(second)", "from(second.min(7))"));
    judge("stress 1000-A").code(1).stdout(contains(" 8\nexpected:"));
}

#[test]
fn init_writes_the_real_library_and_replaces_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("new/.gitignore", "mine").judge(&["init", "new"]).success();
    let library = files_below(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/library"));
    let written = files_below(&sandbox.path("new/judgekit/src"));
    assert!(written == library);
    assert_eq!(sandbox.read("new/.gitignore"), "mine");

    let before = sandbox.write("other/src/main.rs", "mine").files();
    for folder in ["new", "other"] {
        sandbox.judge(&["init", folder]).code(2).stderr(contains("exists already"));
    }
    assert!(sandbox.files() == before);
}

#[test]
fn a_bad_name_writes_nothing() {
    let sandbox = Sandbox::initialised();
    sandbox.write("src/bin/one-file.rs", "fn main() {}").write("samples/orphan/1.in", "");
    let before = sandbox.files();
    let long = "a".repeat(65);
    for (names, reason) in [
        (&["", "../a", "a/b", "a b", "wąż", "a.rs", "-a", &long][..], "not a valid name"),
        (&["judge", "Build", "deps", "std", "nul", "COM1"], "reserved"),
        (&["one-file", "One_File", "orphan", "judgekit"], "taken"),
    ] {
        for name in names {
            sandbox.judge(&["new", "--", name]).code(2).stderr(contains(reason));
        }
    }
    sandbox.judge(&["new", "a", "--judge", "nowhere"]).code(2).stderr(contains("the judges are"));
    assert!(sandbox.files() == before);
}

#[test]
fn a_failure_half_way_is_undone() {
    let sandbox = Sandbox::initialised();
    let before = sandbox.write("samples", "a file, where a folder should be").files();
    sandbox.judge(&["new", "a"]).code(2).stderr(contains("cannot write samples/a"));
    assert!(sandbox.files() == before);
}

#[test]
fn a_project_without_the_library_gets_a_plain_program() {
    let sandbox = Sandbox::with_package("mine");
    let url = "https://example.com/\"\n[x]";
    sandbox
        .write("src/lib.rs", "\n")
        .judge(&["new", "a", "--url", url])
        .success()
        .stdout(contains("new --brute a"));
    assert_eq!(json(&sandbox.judge(&["list", "--json"]).success())["problems"][0]["url"], url);
    sandbox.cargo("fmt --check").success();
    sandbox.cargo("clippy -- -D warnings").success();
    sandbox.judge(&["test"]).success();
}

#[test]
fn cargo_test_diffs_the_samples_and_follows_the_settings() {
    let sandbox = Sandbox::initialised();
    assert!(sandbox.read(".github/workflows/samples.yml").contains("cargo test"));
    sandbox.judge(&["new", "a"]).success();
    // A kit's test needs a `solve`, so this is the framed form.
    let main = "use judgekit::prelude::*;
        #[cfg(test)] mod kit;
        fn main() -> std::process::ExitCode { run(solve) }
        fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
            read!(input, first: i64, second: i64);
            Ok(output.line(first + second))
        }";
    let kit = concat!(
        include_str!("../../../src/judge/stress/examples/sum.rs"),
        "#[test] fn matches_the_brute_force() { KIT.check(200, crate::solve); }"
    );
    sandbox.write("src/bin/a/main.rs", main).write("src/bin/a/kit.rs", kit);
    sandbox.write("samples/a/sample-1.out", "4\n");
    sandbox
        .cargo("test --tests")
        .failure()
        .stdout(contains("a::sample-1: first difference at line 1"));

    // The kit and the sample now differ from the solution's output, but only a little.
    sandbox.write("samples/a/sample-1.out", "3.001\n").edit(
        "src/bin/a/kit.rs",
        "{sum}\\n",
        "{sum}.001\\n",
    );
    sandbox.edit("src/bin/a/kit.rs", "check(200", "check(2");
    sandbox.cargo("test --bins").failure();
    sandbox.write("src/bin/a/problem.toml", "error = 1e-2 # close enough");
    sandbox.cargo("test --tests").success();
    sandbox
        .write("src/bin/a/problem.toml", "checker = 'sh check.sh'")
        .write("src/bin/a/check.sh", "exit 0");
    sandbox.cargo("test --tests").success();
    sandbox.write("src/bin/a/check.sh", "echo 'partially correct (0)' >&2");
    sandbox.cargo("test --test samples").failure().stdout(contains("partially correct"));
}

#[test]
fn templates_start_new_problems_and_a_kit_can_come_later() {
    let sandbox = Sandbox::initialised();
    sandbox
        .write("templates/default/main.rs", "fn main() {} // mine")
        .write("templates/default/notes/idea.md", "idea")
        .write("templates/floats/problem.toml", "error = 1e-6\ntitle = 'unused'\ntime_limit = 5");
    sandbox.judge(&["new", "a"]).success();
    assert_eq!(
        sandbox.read("src/bin/a/main.rs") + &sandbox.read("src/bin/a/notes/idea.md"),
        "fn main() {} // mineidea"
    );
    assert!(
        !sandbox.path("src/bin/a/kit.rs").exists()
            && files_below(&sandbox.path("samples/a")).is_empty()
    );

    sandbox.judge(&["new", "b", "--template", "floats"]).success();
    let listed = &json(&sandbox.judge(&["list", "b", "--json"]).success())["problems"][0];
    assert_eq!((&listed["title"], &listed["time_limit_s"]), (&"b".into(), &5.0.into()));
    sandbox.judge(&["new", "c", "--template", "../src"]).code(2).stderr(contains("floats"));

    sandbox.judge(&["new", "a", "--kit"]).success();
    sandbox.judge(&["gen", "a"]).success();
    sandbox.judge(&["new", "a", "--kit"]).code(2).stderr(contains("has a kit already"));
}

#[test]
fn the_interactive_example_is_tested_run_stressed_and_bundled() {
    let sandbox = Sandbox::initialised();
    sandbox.judge(&["new", "guess", "--interactive", "--kit"]).success();
    sandbox.cargo("fmt --check").success();
    sandbox.judge(&["test", "-t", "60"]).success();
    sandbox
        .judge(&["run", "guess", "samples/guess/sample-1.in", "-t", "60"])
        .success()
        .stdout(contains("solution:   ! 37"));
    sandbox
        .judge_command(&["run", "guess"])
        .write_stdin("2\nno\n")
        .assert()
        .success()
        .stdout("? 2\n! 1\n");
    sandbox.judge(&["bundle", "guess"]).success().stderr(contains("passed 1 of 1"));

    sandbox.edit("src/bin/guess/main.rs", "\"! {least}\"", "\"! {}\", least.min(5)");
    let failed = sandbox.judge(&["stress", "guess", "--shrink-time", "200", "-t", "60"]).code(1);
    failed.stdout(contains("shrunk from").and(contains("the secret is")));
    assert_eq!(sandbox.read("target/judge/stress/guess/failure.in"), "6 6\n");
}

#[test]
fn cargo_sees_a_new_problem_even_without_autobins() {
    let sandbox = Sandbox::with_package("mine");
    sandbox
        .write("src/lib.rs", "")
        .write("Cargo.toml", sandbox.read("Cargo.toml") + "autobins = false");
    sandbox.judge(&["new", "a"]).success();
    sandbox.judge(&["test", "a"]).success();
}

#[test]
fn a_package_that_is_unpacked_inside_the_project_still_builds() {
    let sandbox = Sandbox::initialised();
    sandbox.write("tools/Cargo.toml", "[package]\nname = 'tools'\nedition = '2021'");
    sandbox.write("tools/src/main.rs", "fn main() { print!(\"ran\") }");
    sandbox.cargo("run -q --manifest-path tools/Cargo.toml").success().stdout("ran");
}

#[test]
fn a_project_for_a_judge_has_its_version_and_starts_with_proconio_only_there() {
    let sandbox = Sandbox::new();
    sandbox.judge(&["init", ".", "--for", "atcoder"]).success();
    assert!(sandbox.read(".clippy.toml").contains("msrv = \"1.89\""));
    sandbox.judge(&["new", "there"]).success();
    sandbox.judge(&["new", "elsewhere", "--judge", "codeforces"]).success();
    assert!(sandbox.read("src/bin/there/main.rs").contains("use proconio::"));
    assert!(sandbox.read("src/bin/elsewhere/main.rs").contains("use judgekit::"));
}

#[test]
fn a_solution_is_built_without_what_only_tests_use() {
    let sandbox = Sandbox::initialised();
    sandbox.judge(&["new", "a"]).success();
    sandbox.write("judgekit/src/kit/mod.rs", "broken").judge(&["test", "a"]).success();
}
