//! What each release wrote keeps working, and can be upgraded.
//!
//! `first-release.tar.gz` is what commit aef130c's `judge init` made, followed by its
//! `judge new sum --judge codeforces` and `judge new two-sum --judge leetcode`.
//!
//! `second-release.tar.gz` is what commit 23e29b2's made, followed by `new sum --judge codeforces`,
//! `new guess --interactive`, `new same --from` a pasted page, and `stress sum --save --out saved`
//! on a wrong program. `error` and `ignore_case` were then added to the settings of `sum`.
//!
//! `third-release.tar.gz` is what commit 94a756f's made with those commands and
//! `new two-sum --judge leetcode`. `input` and `error` were then added to the settings of `sum`.

use crate::sandbox::{Sandbox, files_below};
use predicates::prelude::*;
use predicates::str::contains;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

fn first_release() -> Sandbox {
    unpacked("first")
}

fn unpacked(release: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let archive = format!("{FIXTURES}/{release}-release.tar.gz");
    assert!(sandbox.command("tar").args(["-xzf", &archive]).status().unwrap().success());
    sandbox
}

/// A program that calls every public item of that release's library.
fn add_its_program(sandbox: &Sandbox) {
    let program = std::fs::read(format!("{FIXTURES}/first_release.rs")).unwrap();
    sandbox.write("src/bin/caller.rs", program).sample("caller", "", "ok 7\n-1\n-1\n0.5\n");
}

#[test]
#[ignore = "builds an earlier release; .ci/run runs it"]
fn the_first_releases_project_is_tested_bundled_and_added_to_before_an_upgrade() {
    let sandbox = first_release();
    sandbox.judge(&["new", "later"]).success();
    add_its_program(&sandbox);
    sandbox.judge(&["test", "-t", "60"]).success().stdout(contains("4 of 4"));
    sandbox.judge(&["bundle", "sum"]).success().stderr(contains("passed 1 of 1"));
    sandbox.judge(&["bundle", "two-sum"]).success().stdout(contains("fn main").not());
    for command in [&["stress", "sum"][..], &["new", "x", "--from", "-"]] {
        sandbox.judge(command).code(2).stderr(contains("judge upgrade"));
    }
    sandbox.judge(&["upgrade"]).success();
    sandbox.judge(&["stress", "sum", "-n", "20"]).success();
    sandbox.judge(&["stress", "two-sum", "-n", "20"]).success();
    sandbox.judge(&["stress", "sum", "--brute", "echo 0"]).code(1).stdout(contains("replay:"));
}

#[test]
#[ignore = "builds an earlier release; .ci/run runs it"]
fn an_upgrade_keeps_the_users_modules_and_programs() {
    let sandbox = first_release();
    add_its_program(&sandbox);
    sandbox
        .edit("src/lib.rs", "mod output;", "mod output;\npub mod mine; // Mine.")
        .write("src/mine.rs", "pub use crate::Scanner;");
    sandbox.write("src/error.rs", sandbox.read("src/error.rs").replace('\n', "\r\n"));
    sandbox.judge(&["upgrade"]).success();
    assert!(
        sandbox.read("src/lib.rs").contains("pub mod mine; // Mine.")
            && !sandbox.path("src/scanner").exists()
    );
    sandbox.judge(&["new", "later"]).success();
    assert!(sandbox.read("src/bin/later/main.rs").contains("input!"));
    sandbox.judge(&["test", "-t", "60"]).success().stdout(contains("4 of 4"));

    // An edit stands in the way only when there is something new for its file.
    let before = sandbox
        .write("judgekit/src/error.rs", sandbox.read("judgekit/src/error.rs") + "// Mine.\n")
        .files();
    sandbox.judge(&["upgrade"]).success().stdout(contains("up to date"));
    assert!(sandbox.files() == before);
}

#[test]
#[ignore = "builds an earlier release; .ci/run runs it"]
fn an_upgrade_never_loses_an_edit() {
    let sandbox = first_release();
    let edited = sandbox.read("src/memory.rs") + "pub fn mine() {}\n";
    sandbox.write("src/memory.rs", &edited).cargo("generate-lockfile").success();
    let before = sandbox.files();
    sandbox.judge(&["upgrade"]).code(2).stderr(contains("src/memory.rs").and(contains("--force")));
    assert!(sandbox.files() == before);

    let root = sandbox.read("src/lib.rs");
    let before = sandbox.write("src/lib.rs", root.clone() + "pub use memory::mine;\n").files();
    sandbox.judge(&["upgrade", "--force"]).code(2).stderr(contains("would no longer build"));
    assert!(sandbox.files() == before);

    sandbox
        .write("src/lib.rs", root)
        .judge(&["upgrade", "--force"])
        .success()
        .stdout(contains("before-upgrade-1/src/memory.rs"));
    assert_eq!(sandbox.read("before-upgrade-1/src/memory.rs"), edited);
}

#[test]
#[ignore = "builds an earlier release; .ci/run runs it"]
fn the_second_releases_project_opens_whole_before_and_after_an_upgrade() {
    assert_opens_whole(&unpacked("second"));
}

#[test]
#[ignore = "builds an earlier release; .ci/run runs it"]
fn the_third_releases_project_opens_whole_before_and_after_an_upgrade() {
    assert_opens_whole(&unpacked("third"));
}

fn assert_opens_whole(sandbox: &Sandbox) {
    let use_it = |later: &str| {
        sandbox.judge(&["new", later]).success();
        let run = sandbox.judge(&["test", "-t", "60", "guess", "same", later]);
        run.success().stdout(contains("3 of 3"));
        sandbox.judge(&["test", "sum"]).success().stdout(contains("2 of 2"));
        sandbox.judge(&["test", "sum", "-d", "saved"]).success();
        sandbox.judge(&["bundle", "sum"]).success();
        sandbox.judge(&["bundle", "same"]).success();
    };
    use_it("before");
    let programs = files_below(&sandbox.path("src/bin"));
    sandbox.judge(&["upgrade"]).success().stdout(contains("upgraded"));
    assert!(
        files_below(&sandbox.path("src/bin")) == programs && !sandbox.path("src/library").exists()
    );
    use_it("after");
    sandbox.judge(&["gen", "sum"]).success();
    // Without its description, a problem is stressed by its kit.
    let settings = sandbox.read("src/bin/sum/problem.toml").replace("input =", "# input =");
    sandbox.write("src/bin/sum/problem.toml", &settings);
    sandbox.judge(&["stress", "sum", "-n", "5"]).success();
    let settings = settings + "unsolved = true";
    sandbox.write("src/bin/sum/problem.toml", settings).sample("sum", "1 1", "wrong");
    sandbox.cargo("test --tests").success().stderr(contains("marked as unsolved"));
}

#[test]
#[ignore = "builds an earlier release; .ci/run runs it"]
fn an_upgrade_that_would_break_a_bin_is_undone() {
    let sandbox = first_release();
    sandbox
        .write("src/memory.rs", sandbox.read("src/memory.rs") + "pub fn mine() {}\n")
        .write("src/bin/user.rs", "fn main() { #[cfg(atcoder)] judgekit::memory::mine() }")
        .write("src/bin/user.toml", "judge = 'atcoder'\nchecker = '../../check.rs'")
        .write("check.rs", "fn main() { judgekit::memory::mine() }")
        .write("src/bin/unfinished.rs", "broken")
        .cargo("generate-lockfile")
        .success();
    let before = sandbox.files();
    sandbox
        .judge(&["upgrade", "--force"])
        .code(2)
        .stderr(contains("no longer build (the checker or interactor of user, user)"));
    assert!(sandbox.files() == before);
    sandbox.write("check.rs", "fn main() {}");
    sandbox.write("src/bin/user.rs", "fn main() {}").judge(&["upgrade", "--force"]).success();
}

#[test]
#[ignore = "builds an earlier release; .ci/run runs it"]
fn an_upgrade_that_was_killed_is_completed_by_the_next() {
    let [whole, killed] = [(); 2].map(|()| first_release());
    for sandbox in [&whole, &killed] {
        sandbox.write("src/memory.rs", sandbox.read("src/memory.rs") + "// Mine.\n");
    }
    whole.judge(&["upgrade", "--force"]).success();

    let original = killed.files();
    let mut judge = killed.spawn_judge(&["upgrade", "--force"]);
    killed.wait_for("judgekit/src");
    judge.kill().unwrap();
    judge.wait().unwrap();
    // As if it had died sooner: some files are not written yet, and some not removed.
    let _ = std::fs::remove_dir_all(killed.path("judgekit/src/input"));
    killed.write("src/error.rs", &original[std::path::Path::new("src/error.rs")]);
    killed.write("judgekit/src/.judge-half", "");
    killed.judge(&["upgrade"]).success().stderr(contains("did not finish"));
    assert!(killed.files() == whole.files());
}
