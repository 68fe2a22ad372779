//! What the first release wrote keeps working, and can be upgraded.
//!
//! `first-release.tar.gz` is what commit aef130c's `judge init` made, followed by its
//! `judge new sum --judge codeforces` and `judge new two-sum --judge leetcode`.

use crate::sandbox::Sandbox;
use predicates::prelude::*;
use predicates::str::contains;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

fn first_release() -> Sandbox {
    let sandbox = Sandbox::new();
    let archive = format!("{FIXTURES}/first-release.tar.gz");
    assert!(sandbox.command("tar").args(["-xzf", &archive]).status().unwrap().success());
    sandbox
}

/// A program that calls every public item of that release's library.
fn add_its_program(sandbox: &Sandbox) {
    let program = std::fs::read(format!("{FIXTURES}/first_release.rs")).unwrap();
    sandbox.write("src/bin/caller.rs", program).sample("caller", "", "ok 7\n-1\n-1\n0.5\n");
}

#[test]
fn its_project_is_still_tested_stressed_bundled_and_added_to() {
    let sandbox = first_release();
    sandbox.judge(&["new", "later"]).success();
    sandbox.judge(&["new", "guess", "--interactive"]).success();
    sandbox
        .write("templates/bare/notes.md", "")
        .judge(&["new", "bare", "--template", "bare"])
        .success();
    sandbox.sample("bare", "", "");
    add_its_program(&sandbox);
    sandbox.judge(&["test", "-t", "60"]).success().stdout(contains("6 of 6"));
    sandbox.judge(&["stress", "sum", "-n", "20"]).success();
    sandbox.judge(&["stress", "sum", "--brute", "echo 0"]).code(1).stdout(contains("replay:"));
    sandbox.judge(&["bundle", "sum"]).success().stderr(contains("passed 1 of 1"));
    sandbox.judge(&["bundle", "two-sum"]).success().stdout(contains("fn main").not());
    sandbox
        .judge_command(&["new", "x", "--from", "-"])
        .assert()
        .code(2)
        .stderr(contains("judge upgrade"));
}

#[test]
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
    assert!(sandbox.read("src/bin/later/main.rs").contains("read!"));
    sandbox.judge(&["test", "-t", "60"]).success().stdout(contains("4 of 4"));

    // An edit stands in the way only when there is something new for its file.
    let before = sandbox
        .write("src/library/error.rs", sandbox.read("src/library/error.rs") + "// Mine.\n")
        .files();
    sandbox.judge(&["upgrade"]).success().stdout(contains("up to date"));
    assert!(sandbox.files() == before);
}

#[test]
fn an_upgrade_never_loses_an_edit() {
    let sandbox = first_release();
    let (original, edited) =
        (sandbox.read("src/memory.rs"), sandbox.read("src/memory.rs") + "pub fn mine() {}\n");
    sandbox.write("src/memory.rs", &edited).cargo("generate-lockfile").success();
    let before = sandbox.files();
    sandbox.judge(&["upgrade"]).code(2).stderr(contains("src/memory.rs").and(contains("--force")));
    assert!(sandbox.files() == before);

    let root = sandbox.read("src/lib.rs");
    let before = sandbox.write("src/lib.rs", root.clone() + "pub use memory::mine;\n").files();
    sandbox.judge(&["upgrade", "--force"]).code(2).stderr(contains("would no longer build"));
    assert!(sandbox.files() == before && edited != original);

    sandbox
        .write("src/lib.rs", root)
        .judge(&["upgrade", "--force"])
        .success()
        .stdout(contains("before-upgrade-1/src/memory.rs"));
    assert_eq!(sandbox.read("before-upgrade-1/src/memory.rs"), edited);
}
