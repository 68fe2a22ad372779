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
fn whatever_a_problem_uses_is_refused_wherever_it_is() {
    let sandbox = project();
    let main = "#[cfg(windows)] #[path = \"../../../shared/mod.rs\"] mod shared; fn main() {}";
    let checker = "mod rule; fn main() { include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/tools/table\")); }";
    sandbox
        .write("src/bin/b/main.rs", main)
        .write("src/bin/a.toml", "checker = '../../tools/check.rs'")
        .write("src/bin/b/problem.toml", "interactor = 'sh ../../../tools/talk'")
        .write("tools/check.rs", checker)
        .write("shared/mod.rs", "mod inner;");
    for path in ["shared/inner.rs", "tools/rule.rs", "tools/talk", "tools/table", "submit.rs"] {
        sandbox.write(path, "// precious");
    }
    let before = sandbox.files();
    let refuses = |command: &[&str], path: &str| {
        sandbox.judge(&[command, &[path]].concat()).code(2).stderr(contains("will not write over"));
    };
    for path in
        ["shared/mod.rs", "shared/inner.rs", "tools/check.rs", "tools/rule.rs", "tools/talk"]
    {
        refuses(&["bundle", "a", "--no-verify", "-o"], path);
        refuses(&["test", "a", "--junit"], path);
    }
    // Only the build tells that this one is read.
    refuses(&["bundle", "a", "-o"], "tools/table");
    refuses(&["test", "a", "--junit"], "tools/table");
    assert!(before.iter().all(|(path, contents)| sandbox.files()[path] == *contents));
    sandbox.judge(&["bundle", "a", "--no-verify", "-o", "submit.rs"]).success();

    // Nothing names a brute force, and with --no-verify no build tells of the table.
    sandbox.write("slow.rs", "fn main() {}");
    refuses(&["bundle", "a", "--no-verify", "-o"], "slow.rs");
    refuses(&["bundle", "a", "--no-verify", "-o"], "tools/table");
    sandbox.write("src/bin/new.rs", "fn main() {}");
    for problem in ["a", "new"] {
        sandbox.judge(&["bundle", problem, "--no-verify", "-o", "mine.rs"]).success();
    }
}

#[test]
fn saving_a_case_that_contradicts_a_sample_says_so() {
    let sandbox = project();
    let save =
        || sandbox.judge(&["stress", "a", "--gen", "echo", "--brute", "echo 2", "--save"]).code(1);
    sandbox.sample("a", "1\r\n", "3\n");
    save().stderr(contains("samples/a/1.in has the same input, but its answer differs"));
    sandbox.sample("a", "1\n", "2");
    save().stderr("").stdout(contains("sample: samples/a/1.in"));
    assert_eq!(sandbox.path("samples/a").read_dir().unwrap().count(), 2);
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
