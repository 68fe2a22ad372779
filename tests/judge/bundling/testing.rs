//! The test of a bundle, and the flags that steer it.

use super::*;

#[test]
fn a_failed_test_gives_no_bundle_and_keeps_the_old_file() {
    let sandbox = package(&[], "right\n");
    sandbox.write("old.rs", "old");
    let long = format!("fn main() {{ println!(\"right\"); let _ = {:?}; }}", "x".repeat(70_000));
    for (main, cause) in [
        ("fn main() { missing() }", "does not compile"),
        (
            "fn main() { println!(\"{}\", if cfg!(ONLINE_JUDGE) { \"wrong\" } else { \"right\" }) }",
            "WA on the sample 1",
        ),
        (&long, "codeforces's limit is 64000"),
    ] {
        sandbox.write("src/bin/a.rs", main);
        sandbox
            .judge(&["bundle", "a", "--judge", "codeforces", "-o", "old.rs"])
            .code(1)
            .stdout("")
            .stderr(contains(cause));
        assert_eq!(sandbox.read("old.rs"), "old");
    }
    sandbox
        .judge(&["bundle", "a", "--judge", "nowhere"])
        .code(2)
        .stderr(contains("the judges are: aizu"));
    sandbox.judge(&["bundle", "a", "--rustc", "./missing"]).code(2).stderr(contains("cannot run"));
    sandbox.judge(&["bundle", "a", "-o", "src/bin/a.rs"]).code(2).stderr(contains("own sources"));
    std::fs::remove_dir_all(sandbox.path("samples")).unwrap();
    sandbox.judge(&["bundle", "a"]).success().stderr(contains("only compiled"));
    sandbox.assert_nothing_left();
}

#[test]
fn the_test_takes_other_cases_and_comparisons_or_runs_nothing() {
    let sandbox = package(&[("bin/a.rs", "fn main() { println!(\"1.0001\") }")], "1.0");
    sandbox.write("more/1.in", "").write("more/1.out", "1.0001").write("none/notes.txt", "");
    sandbox.judge(&["bundle", "a"]).code(1);
    sandbox.judge(&["bundle", "a", "-e", "0.01"]).success().stderr(contains("passed 1 of 1"));
    sandbox.judge(&["bundle", "a", "-d", "more"]).success().stderr(contains("passed 1 of 1"));
    sandbox.judge(&["bundle", "a", "-d", "none"]).code(2).stderr(contains("no cases in none"));
    sandbox.judge(&["bundle", "a", "--no-run"]).success().stderr(contains("only compiled"));
    sandbox.write("src/bin/a.rs", "fn main() { missing() }");
    sandbox.judge(&["bundle", "a", "--no-run"]).code(1).stderr(contains("does not compile"));
}

#[test]
fn features_choose_the_code_and_are_mentioned_when_they_do() {
    let main = "#[cfg(feature = \"idle\")] fn idle() {}
        fn main() { #[cfg(feature = \"loud\")] print!(\"harness \"); print!(\"{}\", cfg!(feature = \"extra\")) }";
    let sandbox = package(&[("bin/a.rs", main)], "harness false");
    extend_manifest(
        &sandbox,
        "[features]\ndefault = ['loud', 'idle']\nloud = []\nidle = []\nextra = []",
    );
    let says = |name: &str| contains(format!("the feature `{name}`"));
    sandbox.judge(&["bundle", "a"]).success().stderr(says("loud").and(says("idle").not()));
    sandbox.write("samples/a/1.out", "true");
    let run = sandbox.judge(&["bundle", "a", "--no-default-features", "--features", "extra"]);
    run.success().stdout(contains("harness").not()).stderr(says("extra").and(says("loud").not()));
    sandbox.write("src/bin/a.toml", "no_default_features = true\nfeatures = ['extra']");
    sandbox.judge(&["bundle", "a"]).success().stderr(says("extra"));
    sandbox
        .judge(&["bundle", "a", "--features", "typo"])
        .code(2)
        .stderr(contains("no feature \"typo\""));
}

#[cfg(unix)]
#[test]
fn the_test_uses_the_judges_rustc_if_rustup_has_it() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = package(&[("bin/a.rs", "fn main() {}")], "");
    let script = |name: &str, text: &str| {
        sandbox.write(name, format!("#!/bin/sh\n{text}\n"));
        std::fs::set_permissions(sandbox.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    };
    script(
        "tools/rustup",
        r#"if [ "$1" = which ]; then echo "$PWD/tools/$3"; else cat toolchains; fi"#,
    );
    script("tools/1.75.0-host", "echo 'error: too old for this' >&2; exit 1");
    let path = format!("{}:{}", sandbox.path("tools").display(), std::env::var("PATH").unwrap());
    let bundle =
        || sandbox.judge_command(&["bundle", "a", "--judge", "cses"]).env("PATH", &path).assert();

    sandbox.write("toolchains", "stable-host (default)\n1.7.0-host\n");
    bundle().success();
    sandbox.write("toolchains", "stable-host (default)\n1.75.0-host\n");
    bundle().code(1).stderr(contains("too old for this"));
}

#[cfg(unix)]
#[test]
fn rustc_runs_where_rustup_finds_the_toolchain_file() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = package(&[("bin/a.rs", "fn main() {}")], "");
    sandbox.write("proxy", "#!/bin/sh\ntest -f Cargo.toml && exec rustc \"$@\"\n");
    std::fs::set_permissions(sandbox.path("proxy"), PermissionsExt::from_mode(0o755)).unwrap();
    sandbox.judge(&["bundle", "a", "--rustc", "./proxy"]).success();
}
