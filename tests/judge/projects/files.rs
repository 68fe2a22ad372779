//! What `judge` writes replaces nothing of the user's, and is whole or absent.

use crate::sandbox::Sandbox;
use predicates::str::contains;

fn project() -> Sandbox {
    let sandbox = Sandbox::with_package("p");
    for path in ["src/bin/a.rs", "src/bin/b/main.rs"] {
        sandbox.write(path, "fn main() {}");
    }
    sandbox.write("src/lib.rs", "\n").write("src/bin/b/problem.toml", "").sample("a", "", "");
    sandbox
}

#[test]
fn sources_manifests_settings_and_cases_are_refused() {
    let sandbox = project();
    std::os::unix::fs::symlink("src/lib.rs", sandbox.path("link.rs")).unwrap();
    let before = sandbox.files();
    for path in [
        "src/bin/b/main.rs",
        "Cargo.toml",
        "samples/a/1.out",
        "src/bin/b/problem.toml",
        "samples/../src/lib.rs",
        "link.rs",
    ] {
        for command in [&["bundle", "a", "--no-verify", "-o"][..], &["test", "a", "--junit"]] {
            sandbox
                .judge(&[command, &[path]].concat())
                .code(2)
                .stderr(contains("will not write over"));
        }
    }
    assert!(before.iter().all(|(path, contents)| sandbox.files()[path] == *contents));
}

#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let sandbox = Sandbox::with_case("", "");
    sandbox.write("old.xml", "old");
    let before = sandbox.files();
    let script = "trap '' XFSZ; ulimit -f 0; exec \"$0\" test -d cases -c true --junit old.xml";
    let mut shell = assert_cmd::Command::from(sandbox.command("sh"));
    shell
        .args(["-c", script, env!("CARGO_BIN_EXE_judge")])
        .assert()
        .code(2)
        .stderr(contains("cannot write old.xml"));
    assert!(sandbox.files() == before);
}
