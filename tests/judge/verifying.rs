//! `judge verify` and the setting `cases`, with a small repository in the form of Library Checker's.

use crate::sandbox::{Sandbox, column, json, stdout};
use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;

const URL: &str = "https://judge.yosupo.jp/problem";
/// Each test is a number, and its answer is that number times the problem's factor.
const GENERATOR: &str = r#"import os, pathlib, sys
folder = pathlib.Path("math", sys.argv[2])
for part in "in", "out":
    (folder / part).mkdir(exist_ok=True)
for name, number in ("example_00", 1), ("random_00", 50):
    (folder / "in" / f"{name}.in").write_text(f"{number}\n")
    (folder / "out" / f"{name}.out").write_text(f"{number * int((folder / 'factor').read_text())}\n")
    if "BREAK" in os.environ:
        sys.exit("out of disk")
"#;

/// A package with a repository beside it, which has the problems `double` and `triple`.
fn with_repository() -> Sandbox {
    let sandbox = Sandbox::with_package("algo");
    sandbox.write("../repository/generate.py", GENERATOR);
    for (name, factor) in [("double", "2"), ("triple", "3")] {
        sandbox
            .write(
                &format!("../repository/math/{name}/info.toml"),
                "title = 'Times $k$'\ntimelimit = 50.0",
            )
            .write(&format!("../repository/math/{name}/gen/example_00.in"), "1")
            .write(&format!("../repository/math/{name}/factor"), factor);
    }
    let script = "git init -q && git add . && git -c user.name=a -c user.email=a@example.org commit -qm first";
    sandbox
        .command("sh")
        .args(["-c", script])
        .current_dir(sandbox.path("../repository"))
        .assert()
        .success();
    sandbox
}

/// The same with a library of two modules, and an example that verifies each.
fn with_library() -> Sandbox {
    let sandbox = with_repository();
    sandbox.write("src/lib.rs", "pub mod double; pub mod triple;");
    for (name, factor, tool) in
        [("double", 2, "verification-helper"), ("triple", 3, "competitive-verifier")]
    {
        let main = format!(
            "// {tool}: PROBLEM {URL}/{name}
            fn main() {{ print!(\"{{}}\", algo::{name}::of(std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap())) }}"
        );
        sandbox.write(&format!("examples/{name}.rs"), main);
        sandbox.write(
            &format!("src/{name}.rs"),
            format!("pub fn of(n: u64) -> u64 {{ n * {factor} }}"),
        );
    }
    sandbox
}

/// The problems that a run with this `status` has judged, and those that it has skipped.
fn verify(sandbox: &Sandbox, flags: &[&str], status: i32) -> [String; 2] {
    let report = json(&sandbox.judge(&[&["verify", "--json"], flags].concat()).code(status));
    ["cases", "skipped"].map(|list| {
        let mut names: Vec<&str> = report[list]
            .as_array()
            .unwrap()
            .iter()
            .map(|entry| entry["problem"].as_str().unwrap())
            .collect();
        names.dedup();
        names.join(" ")
    })
}

#[test]
fn only_what_an_edit_reaches_is_run_again_and_no_failure_is_remembered() {
    let sandbox = with_library();
    assert_eq!(verify(&sandbox, &[], 0), ["double triple", ""]);
    assert_eq!(verify(&sandbox, &[], 0), ["", "double triple"]);
    assert_eq!(verify(&sandbox, &["--all", "double"], 0), ["double", ""]);

    sandbox.edit("src/triple.rs", "n * 3", "if n < 9 { n * 3 } else { 0 }");
    for _ in 0..2 {
        assert_eq!(verify(&sandbox, &["--markdown", "table.md"], 1), ["triple", "double"]);
    }
    let table = sandbox.read("table.md");
    assert!(
        table.contains(&format!(
            "| algo::double | double | [double]({URL}/double) | verified | 2 |"
        )),
        "{table}"
    );
    assert!(table.contains("| **failed** |"), "{table}");
    sandbox.write("README.md", "Mine.").judge(&["verify", "--markdown", "README.md"]).code(2);
    let text = stdout(
        &sandbox.judge(&["verify"]).code(1).stdout(contains("1 of 2 problems are verified")),
    );
    sandbox.run_printed(&text, "repeat: ").code(1).stdout(contains("random_00"));

    // Other rules, and other tests, are no repeat.
    assert_eq!(verify(&sandbox, &["double", "-t", "49"], 0), ["double", ""]);
    sandbox.write("samples/double/own.in", "4").write("samples/double/own.out", "8");
    assert_eq!(verify(&sandbox, &["double", "-t", "49"], 0), ["double", ""]);
    sandbox.write("samples/double/own.out", "9");
    assert_eq!(verify(&sandbox, &["double", "-t", "49"], 1), ["double", ""]);
}

#[test]
fn shards_share_out_the_problems_and_a_comment_is_followed_or_refused() {
    let sandbox = with_library();
    let mut shares =
        ["1/3", "2/3", "3/3"].map(|shard| verify(&sandbox, &["--shard", shard], 0)[0].clone());
    shares.sort();
    assert_eq!(shares.join(" ").trim(), "double triple");
    sandbox.judge(&["verify", "--shard", "0/2"]).code(2).stderr(contains("such as 2/4"));

    let with_comments = |comments: &str| {
        sandbox
            .write("examples/triple.rs", format!("{comments}\nfn main() {{ print!(\"1.001\") }}"));
        sandbox.judge(&["verify"])
    };
    let elsewhere = "// verification-helper: PROBLEM https://yukicoder.me/problems/no/1";
    with_comments(elsewhere).code(2).stderr(contains("it is from https://yukicoder.me"));
    with_comments(&format!("{elsewhere}\n// verification-helper: IGNORE"))
        .success()
        .stdout(contains("1 marked to be skipped"));
    with_comments("// competitive-verifier: STANDALONE").code(2).stderr(contains("`STANDALONE`"));
    with_comments(&format!("// verification-helper: PROBLEM {URL}/missing"))
        .code(2)
        .stderr(contains("no problem missing"));
    sandbox.write("examples/local/1.in", "").write("examples/local/1.out", "1.0");
    let local = "// competitive-verifier: LOCALCASE ./local";
    with_comments(local).code(1);
    with_comments(&format!("{local}\n// competitive-verifier: ERROR 0.01")).success();
    with_comments(local).code(1);
}

#[test]
fn a_generation_that_was_cut_short_is_never_the_tests() {
    let sandbox = with_library();
    let missing =
        sandbox.judge_command(&["fetch", "double"]).env("CXX", "no-such-compiler").assert();
    missing.code(2).stderr(contains("install a C++ compiler"));
    assert!(!sandbox.path("../cache/judgekit/library-checker-problems").exists());

    sandbox
        .judge_command(&["verify", "double"])
        .env("BREAK", "")
        .assert()
        .code(2)
        .stderr(contains("out of disk"));
    sandbox.judge(&["test", "double"]).code(2).stderr(contains("no cases"));
    sandbox.judge(&["fetch", "double"]).success().stdout(contains("2 tests are in"));
    sandbox.judge(&["test", "double"]).success().stdout(contains("2 of 2"));
    std::fs::remove_file(
        sandbox.path("../cache/judgekit/library-checker-problems/math/double/in/random_00.in"),
    )
    .unwrap();
    sandbox.sample("double", "1", "2");
    sandbox.judge(&["test", "double"]).stderr(contains("the full tests are incomplete"));
    sandbox.judge(&["verify", "double"]).success().stdout(contains("double: 3 tests"));

    // The user's own clone is used where it is, and its list of hashes is checked.
    sandbox.write("../repository/math/triple/hash.json", r#"{"random_00.out": "0123"}"#);
    let mut own_clone = sandbox.judge_command(&["verify", "triple"]);
    own_clone
        .env("LIBRARY_CHECKER_PROBLEMS", "../repository")
        .assert()
        .code(2)
        .stderr(contains("not the file that hash.json lists"));
}

#[test]
fn an_import_keeps_the_problems_own_name() {
    let sandbox = with_repository();
    sandbox.write("src/lib.rs", "");
    sandbox.judge(&["new", "--fetch", "--url", &format!("{URL}/triple")]).success();
    let settings = sandbox.read("src/bin/triple/problem.toml");
    assert!(settings.contains("Times $k$") && settings.contains("time_limit = 50"), "{settings}");
    assert_eq!(sandbox.read("samples/triple/sample-1.out"), "3\n");
}

#[test]
fn a_second_solution_shares_the_first_ones_cases() {
    let sandbox = Sandbox::initialised();
    sandbox.write("src/bin/a.rs", "fn main() { print!(\"1\") }").sample("a", "", "1");
    sandbox.write("src/bin/b.rs", "fn main() { print!(\"2\") }").sample("b", "", "2");
    sandbox.write("src/bin/b.toml", "cases = '../../samples/a'");
    let run = sandbox.judge(&["test", "b", "--json"]).code(1);
    assert_eq!([column(&run, "name"), column(&run, "verdict")], ["1 cases/1", "AC WA"]);
    sandbox.judge(&["bundle", "b"]).code(1).stderr(contains("cases/1"));
    let mut without_judge = sandbox.command("cargo");
    without_judge.args(["test", "--test", "samples"]).env("JUDGE", "no-such-judge");
    without_judge.assert().failure().stdout(contains("1 samples failed\nb::cases/1"));

    sandbox.write("src/bin/b.toml", "cases = 'samples/a'");
    sandbox.judge(&["test", "b"]).code(2).stderr(contains("is not a folder"));
}

#[test]
fn a_changed_group_rule_or_checker_module_ends_a_pass() {
    let sandbox = Sandbox::initialised();
    let rules = "package/data/secret/testdata.yaml";
    sandbox
        .write("src/bin/a.rs", "fn main() { print!(\"3\") }")
        .write("src/bin/a.toml", "cases = '../../package'")
        .write("package/problem.yaml", "name: a")
        .write("package/data/secret/1.in", "")
        .write("package/data/secret/1.ans", "3.0")
        .write(rules, "output_validator_flags: float_tolerance 1e-6");
    sandbox.judge(&["verify", "a", "a"]).success().stdout(contains("1 of 1 problems"));
    sandbox.write(rules, "output_validator_flags: case_sensitive");
    sandbox.judge(&["verify", "a"]).code(1);

    sandbox
        .write("src/bin/a.toml", "cases = '../../plain'\nchecker = 'check.py'")
        .write("plain/1.in", "")
        .write("plain/1.out", "3")
        .write("src/bin/check.py", "import sys, rules.status; sys.exit(rules.status.CODE)")
        .write("src/bin/rules/status.py", "CODE = 0");
    sandbox.judge(&["verify", "a"]).success();
    sandbox.write("src/bin/rules/status.py", "CODE = 1");
    sandbox.judge(&["verify", "a"]).code(1);
}

#[test]
fn a_link_to_a_package_finds_its_shared_header() {
    let sandbox = Sandbox::new();
    sandbox
        .write("clone/common/testlib.h", "const int WRONG = 1;")
        .write("clone/math/a/checker.cpp", "#include \"testlib.h\"\nint main() { return WRONG; }")
        .write("clone/math/a/in/1.in", "")
        .write("clone/math/a/out/1.out", "");
    std::os::unix::fs::symlink(sandbox.path("clone/math/a"), sandbox.path("cases")).unwrap();
    assert_eq!(sandbox.actor_verdicts("cat", &[]), "WA");
}
