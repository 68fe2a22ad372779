//! Nothing is built twice.

use super::*;
use std::os::unix::fs::PermissionsExt;

#[test]
fn a_dependency_is_built_once_for_every_judge_the_checks_and_the_bundle() {
    let sandbox = Sandbox::with_package("round");
    let main = "fn main() {
        let value = either::Either::<u8, u8>::Left(1).left().unwrap();
        print!(\"{value} {} {:?} {}\", cfg!(atcoder), round::seen(), outside::is_checked())
    }";
    let library = "pub fn seen() -> [bool; 2] { [cfg!(ONLINE_JUDGE), cfg!(debug_assertions)] }";
    let tables = "[workspace]\nexclude = ['outside']\n[dependencies]\neither = '1'\noutside.path = 'outside'\n";
    sandbox
        .write("Cargo.toml", sandbox.read("Cargo.toml") + tables)
        .write("src/lib.rs", library)
        .write("src/bin/a.rs", main)
        .write("check.rs", "fn main() { let _ = either::Either::<u8, u8>::Left(1); }")
        .write("outside/Cargo.toml", "[package]\nname = 'outside'\nedition = '2021'")
        .write("outside/src/lib.rs", "pub fn is_checked() -> bool { cfg!(debug_assertions) }")
        .write("spy", "#!/bin/sh\necho \"$@\" >>\"$(dirname \"$0\")/calls\"\nexec \"$@\"\n");
    std::fs::set_permissions(sandbox.path("spy"), PermissionsExt::from_mode(0o755)).unwrap();
    let judge = |site: &str, arguments: &[&str], answer: &str| {
        sandbox.write("src/bin/a.toml", format!("judge = '{site}'")).sample("a", "", answer);
        sandbox
            .judge_command(arguments)
            .env("RUSTC_WRAPPER", sandbox.path("spy"))
            .assert()
            .success();
    };
    let builds_of =
        |name: &str| sandbox.read("calls").matches(&format!("--crate-name {name} ")).count();
    let each_variant = || {
        judge("cses", &["test", "a"], "1 false [false, false] false");
        judge("atcoder", &["test", "a"], "1 true [false, false] false");
        judge("codeforces", &["test", "a"], "1 false [true, false] false");
        judge("atcoder", &["test", "a", "--debug"], "1 false [false, true] true");
    };
    each_variant();
    let own_builds = builds_of("round");
    each_variant();
    assert_eq!(builds_of("round"), own_builds, "the variants stay cached side by side");
    judge("atcoder", &["bundle", "a"], "1 true [false, false] false");
    judge("atcoder", &["test", "a", "--checker", "check.rs"], "");
    assert_eq!(builds_of("either"), 1);
    // Neither the checked build nor the checker has taken the place of the user's own.
    sandbox
        .command(sandbox.path("target/release/a"))
        .assert()
        .stdout("1 true [false, false] false");

    sandbox.write("outside/src/lib.rs", "include!(\"../../shared.in\");");
    sandbox.write("shared.in", "pub fn is_checked() -> bool { cfg!(atcoder) }");
    judge("atcoder", &["test", "a"], "1 true [false, false] true");
}

#[test]
fn a_patched_crate_is_the_users_own_and_a_profile_of_theirs_is_no_obstacle() {
    let sandbox = Sandbox::with_package("round");
    let tables = "[dependencies]\neither = '1'\n[patch.crates-io]\neither.path = 'own'\n[profile.release.package.round]\nopt-level = 3\n";
    sandbox
        .write("Cargo.toml", sandbox.read("Cargo.toml") + tables)
        .write(
            "own/Cargo.toml",
            "[package]\nname = 'either'\nversion = '1.999.0'\nedition = '2021'",
        )
        .write(
            "own/src/lib.rs",
            "pub const SEEN: [bool; 2] = [cfg!(ONLINE_JUDGE), cfg!(debug_assertions)];",
        )
        .write("src/bin/a.rs", "fn main() { print!(\"{:?}\", either::SEEN) }")
        .write("src/bin/a.toml", "judge = 'codeforces'");
    sandbox.judge(&["run", "a"]).success().stdout("[true, false]");
    sandbox.judge(&["run", "a", "--debug"]).success().stdout("[false, true]");
}

#[test]
fn a_project_for_a_judge_starts_with_its_crates() {
    let sandbox = Sandbox::new();
    sandbox.judge(&["init", "none", "--for", "nowhere"]).code(2).stderr(contains("the judges are"));
    assert!(!sandbox.path("none").exists());
    sandbox
        .judge(&["init", "bare", "--for", "cses"])
        .success()
        .stdout(contains("supplies no crates"));
    for (site, used, spare) in [
        ("atcoder", "=0.14.0", "petgraph"),
        ("codingame", "=0.14.0", "regex"),
        ("leetcode", "=0.14", "regex"),
    ] {
        sandbox.judge(&["init", site, "--for", site]).success().stdout(contains("judge prepare"));
        let text = sandbox.read(&format!("{site}/Cargo.toml"));
        let dependencies =
            |text: &str| text.parse::<toml::Table>().unwrap()["dependencies"].clone();
        assert_eq!(dependencies(&text)["itertools"].as_str(), Some(used));
        assert!(dependencies(&text).get(spare).is_none());
        assert!(dependencies(&text.replace(&format!("# {spare}"), spare)).get(spare).is_some());
    }
    sandbox.judge_command(&["new", "first"]).current_dir(sandbox.path("bare")).assert().success();
    assert!(sandbox.read("bare/src/bin/first/problem.toml").contains("judge = \"cses\""));
}

#[test]
fn cargo_test_runs_the_users_own_tests_and_none_of_ours() {
    let sandbox = Sandbox::initialised();
    sandbox.judge(&["new", "first"]).success();
    let own = "/// ```\n/// assert_eq!(judgekit::ONE, 1);\n/// ```\npub const ONE: u8 = 1;\n#[test] fn own() {}\n";
    sandbox.write("src/lib.rs", sandbox.read("src/lib.rs") + own);
    let report = stdout(&sandbox.cargo("test").success().stderr(contains("warning").not()));
    let tests = Vec::from_iter(
        report.lines().filter_map(|line| line.strip_prefix("test ")?.strip_suffix(" ... ok")),
    );
    assert!(
        matches!(tests[..], ["own", "samples", example] if example.starts_with("src/lib.rs - ONE")),
        "{report}"
    );
    assert!(!report.contains("... ignored"), "{report}");
}

#[test]
fn after_prepare_a_round_builds_no_dependency() {
    let sandbox = Sandbox::initialised();
    sandbox.write("spy", "#!/bin/sh\necho \"$@\" >>\"$(dirname \"$0\")/calls\"\nexec \"$@\"\n");
    std::fs::set_permissions(sandbox.path("spy"), PermissionsExt::from_mode(0o755)).unwrap();
    let judge = |arguments: &[&str]| {
        sandbox
            .judge_command(arguments)
            .env("RUSTC_WRAPPER", sandbox.path("spy"))
            .assert()
            .success()
    };
    sandbox.write("judges/cses.toml", "rustc = '1.74'");
    judge(&["prepare", "--judge", "cses,codeforces"])
        .stdout(contains("ready for codeforces, cses"))
        .stderr(contains("rustup toolchain install 1.74"));
    assert!(sandbox.read("calls").contains("judgekit/src/lib.rs"));

    sandbox.write("calls", "");
    judge(&["new", "a", "--judge", "codeforces"]);
    sandbox.write("src/bin/a/slow.rs", sandbox.read("src/bin/a/main.rs"));
    let input = "--input=1..=9, 1..=9";
    for command in [
        &["test"][..],
        &["test", "--debug"],
        &["test", "--max", input],
        &["test", "-c", "slow.rs"],
        &["stress", "-n", "1", input],
    ] {
        judge(command);
    }
    assert!(!sandbox.read("calls").contains("judgekit/src/lib.rs"), "{}", sandbox.read("calls"));
}
