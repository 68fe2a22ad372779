//! The binary that is judged is the one that today's sources give.

use crate::sandbox::{Sandbox, column};
use predicates::prelude::*;
use predicates::str::contains;
use std::time::SystemTime;

fn printing(text: &str) -> String {
    format!("fn main() {{ println!(\"{{}}\", {text}) }}")
}

fn verdicts(sandbox: &Sandbox, flags: &[&str]) -> String {
    column(&sandbox.judge(&[&["test", "--json", "-t", "60"], flags].concat()), "verdict")
}

#[test]
fn members_with_a_bin_of_one_name_are_judged_apart() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "Cargo.toml",
        "[workspace]\nresolver = '2'\nmembers = ['x', 'y', 'z']\ndefault-members = ['x']\n",
    );
    for (member, expression) in [("x", "1"), ("y", "2"), ("z", "broken")] {
        sandbox
            .write(
                &format!("{member}/Cargo.toml"),
                format!("[package]\nname = '{member}'\nedition = '2021'\n"),
            )
            .write(&format!("{member}/src/bin/a.rs"), printing(expression))
            .write(&format!("{member}/samples/a/1.in"), "")
            .write(&format!("{member}/samples/a/1.out"), "1\n");
    }
    for _ in 0..2 {
        let run = sandbox.judge(&["test", "--json"]).code(1);
        assert_eq!(
            (&*column(&run, "problem"), &*column(&run, "verdict")),
            ("x/a y/a z/a", "AC WA CE")
        );
    }
    assert_eq!(verdicts(&sandbox, &["y/a"]), "WA");
    sandbox.judge(&["test", "a"]).code(2).stderr(contains("x/a, y/a, z/a"));

    // With a package at its root, that is the nearest one, as it is for Cargo.
    let root = sandbox.read("Cargo.toml") + "[package]\nname = 'top'\nedition = '2021'";
    sandbox.write("Cargo.toml", root).write("src/bin/b.rs", printing("1")).sample("b", "", "1\n");
    sandbox.judge(&["test"]).success().stderr(contains("member y is not tested"));
    assert_eq!([".", "y/a"].map(|word| verdicts(&sandbox, &[word])), ["AC AC WA CE", "WA"]);
}

#[test]
fn projects_that_share_a_target_folder_keep_their_own_code() {
    let [right, wrong] = [(); 2].map(|()| Sandbox::initialised());
    for sandbox in [&right, &wrong] {
        sandbox.judge(&["new", "a", "--kit"]).success();
    }
    wrong.edit("src/bin/a/main.rs", "i64::from(first) +", "i64::from(first) -");
    wrong.edit("src/bin/a/kit.rs", "{first} {second}", "{first}  {second}");
    let judge = |sandbox: &Sandbox, arguments: &[&str]| {
        sandbox.judge_command(arguments).env("CARGO_TARGET_DIR", right.path("shared")).assert()
    };
    judge(&right, &["test"]).success();
    judge(&wrong, &["test"]).code(1).stdout(contains("WA"));
    judge(&right, &["test"]).success();
    judge(&right, &["gen", "a"]).success().stdout(contains("  ").not());
    judge(&wrong, &["gen", "a"]).success().stdout(contains("  "));
}

#[test]
fn an_older_file_moved_over_a_source_is_noticed() {
    let sandbox = Sandbox::with_package("p");
    let main = format!("mod own; {}", printing("p::N + own::N"));
    sandbox.write("src/bin/a/main.rs", main).sample("a", "", "2\n");
    let sources = ["src/bin/a/own.rs", "src/lib.rs"];
    let plant = |path: &str, value: u8| {
        sandbox.write(path, format!("pub const N: u8 = {value};"));
        std::fs::File::open(sandbox.path(path))
            .unwrap()
            .set_modified(SystemTime::UNIX_EPOCH)
            .unwrap();
    };
    sources.iter().for_each(|path| plant(path, 1));
    // A build that `judge` did not see is not believed either.
    sandbox.cargo("build --release").success();
    for path in sources {
        plant(path, 5);
        assert_eq!(verdicts(&sandbox, &[]), "WA", "{path}");
        plant(path, 1);
        assert_eq!(verdicts(&sandbox, &[]), "AC", "{path}");
        assert_eq!(
            sandbox.path(path).metadata().unwrap().modified().unwrap(),
            SystemTime::UNIX_EPOCH
        );
    }
    let built = || sandbox.path("target/release/a").metadata().unwrap().modified().unwrap();
    let before = built();
    assert_eq!(
        (&*verdicts(&sandbox, &[]), built()),
        ("AC", before),
        "it was built again for nothing"
    );
}

#[test]
fn a_run_keeps_its_binary_while_another_is_built() {
    let sandbox = Sandbox::with_package("p");
    let main = r#"fn main() {
        std::fs::write("started", "").unwrap();
        while std::fs::metadata("go").is_err() { std::thread::sleep(std::time::Duration::from_millis(5)) }
        println!("wrong");
    }"#;
    sandbox.write("src/bin/a.rs", main).sample("a", "", "right\n");
    sandbox.write("samples/a/2.in", "").write("samples/a/2.out", "right\n");
    let judge = sandbox.spawn_judge(&["test", "-t", "300"]);
    sandbox.wait_for("started");
    sandbox.edit("src/bin/a.rs", "wrong", "right").cargo("build --release").success();
    sandbox.write("go", "");
    assert!(
        String::from_utf8(judge.wait_with_output().unwrap().stdout).unwrap().contains("0 of 2")
    );
}

#[test]
fn features_and_examples_are_built_as_their_settings_ask() {
    let sandbox = Sandbox::with_package("p");
    let manifest = "[features]\ndefault = ['loud']\nloud = []\nextra = []\n[[bin]]\nname = 'b'\nrequired-features = ['extra']\n";
    sandbox.write("Cargo.toml", sandbox.read("Cargo.toml") + manifest);
    sandbox.write("src/bin/a.rs", printing("cfg!(feature = \"loud\")")).sample("a", "", "false\n");
    sandbox.write("src/bin/b.rs", printing("cfg!(feature = \"extra\")")).sample("b", "", "true\n");
    sandbox
        .write("examples/c.rs", printing("1"))
        .sample("c", "", "1\n")
        .write("examples/demo.rs", "broken");
    assert_eq!(verdicts(&sandbox, &[]), "WA AC AC");
    assert_eq!(verdicts(&sandbox, &["a", "--no-default-features"]), "AC");
    sandbox.write("src/bin/a.toml", "no_default_features = true");
    assert_eq!(verdicts(&sandbox, &["a"]), "AC");
    assert_eq!(verdicts(&sandbox, &["a", "--features", "loud"]), "WA");
}

#[test]
fn the_judges_cfg_is_set_except_for_debugging() {
    let sandbox = Sandbox::with_package("p");
    sandbox
        .write("src/lib.rs", "pub const ONLINE: bool = cfg!(ONLINE_JUDGE);")
        .write("src/bin/a.rs", printing("{ let idle = 0; p::ONLINE && cfg!(ONLINE_JUDGE) }"))
        .write("src/bin/a.toml", "judge = 'codeforces'")
        .sample("a", "", "true\n");
    sandbox.judge(&["test"]).success().stderr("");
    sandbox.judge(&["stress", "a", "--gen", "echo", "--brute", "echo true", "-n", "2"]).success();
    sandbox.judge(&["test", "--debug"]).code(1).stderr(contains("unused variable: `idle`"));

    sandbox.write("src/bin/a.rs", printing("std::hint::black_box(255u8) + 1 == 0"));
    sandbox.judge(&["test"]).success();
    let debug = sandbox.judge_command(&["test", "--debug"]).env("RUST_BACKTRACE", "full").assert();
    debug.code(1).stdout(contains("attempt to add with overflow"));
}

#[test]
fn a_source_file_stands_wherever_a_command_does() {
    let sandbox = Sandbox::with_package("p");
    sandbox
        .write("src/lib.rs", "pub const N: u8 = 7;")
        .write("src/bin/a/main.rs", printing("8"))
        .write("src/bin/a/problem.toml", "checker = 'check.c'")
        .write("src/bin/a/check.c", "#include <stdio.h>\nint main(int n, char **v) { return fgetc(fopen(v[2], \"r\")) != '7'; }")
        .write("slow.rs", printing("p::N"))
        .write("seven.py", "print(7)")
        .sample("a", "", "7\n");
    assert_eq!(verdicts(&sandbox, &[]), "WA");
    for source in ["slow.rs", "seven.py"] {
        assert_eq!(verdicts(&sandbox, &["a", "-c", source]), "AC");
    }
    sandbox.judge(&["test", "a", "-c", "seven.py", "-t", "60"]).success().stderr("");
    sandbox
        .judge(&["stress", "--gen", "seven.py", "--brute", "slow.rs", "-c", "echo 7", "-n", "1"])
        .success();

    sandbox.write("slow.rs", "broken");
    assert_eq!(verdicts(&sandbox, &["a", "-c", "slow.rs"]), "CE");
    sandbox.edit("src/bin/a/check.c", "'7'", "'8'");
    assert_eq!(verdicts(&sandbox, &[]), "AC");
    sandbox
        .write("src/bin/a/check.c", "broken")
        .judge(&["test"])
        .code(2)
        .stderr(contains("the checker does not compile"));
}

#[test]
fn an_older_file_moved_in_during_the_build_is_compiled_next_time() {
    use std::os::unix::fs::PermissionsExt;
    for moving in ["mv old/own.rs src/bin/a", "mv src/bin/a gone && mv old src/bin/a"] {
        let sandbox = Sandbox::with_package("p");
        for (folder, value) in [("old", 5), ("src/bin/a", 1)] {
            sandbox
                .write(&format!("{folder}/main.rs"), format!("mod own; {}", printing("own::N")))
                .write(&format!("{folder}/own.rs"), format!("pub const N: u8 = {value};"));
        }
        let wrapper = format!(
            "#!/bin/sh\n\"$@\" || exit\ncase \"$*\" in *main.rs*) [ -e old/own.rs ] && {moving};; esac\nexit 0"
        );
        sandbox.sample("a", "", "1\n").write("wrapper", wrapper);
        std::fs::set_permissions(sandbox.path("wrapper"), PermissionsExt::from_mode(0o755))
            .unwrap();
        sandbox.write(".cargo/config.toml", "build.rustc-wrapper = './wrapper'");
        assert_eq!([(); 2].map(|()| verdicts(&sandbox, &[])), ["AC", "WA"], "{moving}");
    }
}

#[test]
fn an_edited_header_is_noticed_wherever_it_is() {
    let sandbox = Sandbox::with_case("", "ab");
    let source = "#include <stdio.h>\n#include \"$near.h\"\n#include \"sub/far.h\"\nint main() { printf(NEAR FAR); }";
    let define = |path: &str, name: &str, text: &str| {
        sandbox.write(path, format!("#define {name} \"{text}\"\n"));
    };
    let test = |folder: &str| {
        let mut judge = sandbox.judge_command(&["test", "-d", "cases", "-c", "'c# $1/a.cpp'"]);
        judge.env("CPLUS_INCLUDE_PATH", sandbox.path(folder)).assert()
    };
    sandbox.write("c# $1/a.cpp", source);
    for (path, name, right) in [("c# $1/$near.h", "NEAR", "a"), ("system/sub/far.h", "FAR", "b")] {
        define(path, name, right);
    }
    test("system").success();
    test("system").success().stderr("");
    for (path, name, right) in [
        ("c# $1/$near.h", "NEAR", "a"),
        ("system/sub/far.h", "FAR", "b"),
        ("c# $1/sub/far.h", "FAR", "b"),
    ] {
        define(path, name, "x");
        test("system").code(1);
        define(path, name, right);
        test("system").success();
    }
    std::fs::remove_file(sandbox.path("c# $1/sub/far.h")).unwrap();
    define("other/sub/far.h", "FAR", "x");
    test("system").success();
    test("other").code(1);
}

#[test]
fn a_rust_helper_is_built_as_a_part_of_its_package() {
    let sandbox = Sandbox::with_package("p");
    let script = r#"fn main() { println!("cargo:rustc-env=SEVEN={}", std::fs::read_to_string("data/7").unwrap()) }"#;
    let sum = r#"[env!("SEVEN"), include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/7")), env!("CARGO_PKG_NAME"), p::N].concat()"#;
    sandbox
        .write("build.rs", script)
        .write("data/7", "7")
        .write("src/lib.rs", "pub const N: &str = \"1\";")
        .write("slow.rs", printing(sum))
        .write("cases/1.in", "")
        .write("cases/1.out", "77p1\n");
    // So far the package has only a library.
    let flags = ["-c", "slow.rs", "-d", "cases"];
    assert_eq!(verdicts(&sandbox, &flags), "AC");
    sandbox.edit("src/lib.rs", "1", "2");
    assert_eq!(verdicts(&sandbox, &flags), "WA");

    sandbox.write("src/bin/a.rs", printing("\"77p2\"")).sample("a", "", "77p2\n");
    assert_eq!(verdicts(&sandbox, &["a"]), "AC");
    let own_binary = || std::fs::read(sandbox.path("target/release/a")).unwrap();
    let before = own_binary();
    assert_eq!(verdicts(&sandbox, &["a", "-c", "slow.rs"]), "AC");
    let stress = ["stress", "a", "--gen", "echo", "--brute", "slow.rs", "-n", "1"];
    sandbox.judge(&stress).success();
    assert!(own_binary() == before);

    sandbox
        .write(
            "Cargo.toml",
            sandbox.read("Cargo.toml")
                + "[dev-dependencies]\nextra.path = 'extra'\n[lints.rust]\nunused = 'deny'",
        )
        .write("extra/Cargo.toml", "[package]\nname = 'extra'\nedition = '2021'")
        .write("extra/src/lib.rs", "pub const N: &str = \"77p2\";")
        .write(
            "slow.rs",
            printing("{ let idle = 0; assert!(!cfg!(test) && cfg!(debug_assertions)); extra::N }"),
        );
    sandbox.judge(&stress).success();
}
