//! A cargo-compete repository, as it is.

use crate::sandbox::{Sandbox, column, json};
use predicates::prelude::*;
use predicates::str::contains;

const MANIFEST: &str = r#"
[package]
name = "abc900"
edition = "2021"

[package.metadata.cargo-compete.bin]
abc900-a = { alias = "a", problem = "https://atcoder.jp/contests/abc900/tasks/abc900_a" }
abc900-b = { alias = "b", problem = "https://atcoder.jp/contests/abc900/tasks/abc900_b" }

[[bin]]
name = "abc900-a"
path = "src/bin/a.rs"

[[bin]]
name = "abc900-b"
path = "src/bin/b.rs"
"#;

const SUITE: &str = "---
type: Batch
timelimit: 20s 500ms
match:
  Float:
    relative_error: ~
    absolute_error: 1e-3
cases:
  - name: sample1
    in: |
      1
    out: |
      0.5
extend:
  - type: Text
    path: \"./a\"
    in: /in/*.txt
    out: /out/*.txt
";

#[test]
fn its_aliases_limits_tolerances_and_cases_are_used() {
    let sandbox = Sandbox::new();
    sandbox
        .write("Cargo.toml", "[workspace]\nresolver = '2'\nmembers = ['abc900']\n")
        .write("abc900/Cargo.toml", MANIFEST)
        .write("abc900/src/bin/a.rs", "fn main() { println!(\"0.5004\") }")
        .write("abc900/src/bin/b.rs", "fn main() {}")
        .write("abc900/testcases/a.yml", SUITE)
        .write("abc900/testcases/b.yml", "type: Interactive\ntimelimit: ~\n");
    let first = &json(&sandbox.judge(&["list", "a", "--json"]).success())["problems"][0];
    assert_eq!(
        serde_json::json!([first["name"], first["judge"], first["time_limit_s"], first["samples"]]),
        serde_json::json!(["abc900-a", "atcoder", 20.5, 1])
    );
    sandbox
        .judge(&["test", "abc900"])
        .code(2)
        .stdout(contains("AC "))
        .stderr(contains("abc900-b: the problem is interactive"));
    sandbox.judge(&["run", "a"]).success().stdout("0.5004\n");
    sandbox
        .judge(&["bundle", "a"])
        .success()
        .stderr(contains("passed 1 of 1").and(contains("tasks/abc900_a")));

    sandbox
        .write("abc900/testcases/a/in/big.txt", "")
        .write("abc900/testcases/a/out/big.txt", "0.51");
    assert_eq!(column(&sandbox.judge(&["test", "a", "--json"]).code(1), "verdict"), "AC WA");
    sandbox.edit("abc900/testcases/a.yml", "Float:", "Checker:");
    sandbox.judge(&["test", "a"]).code(2).stderr(contains("name a `checker`"));
}

/// With no manifest at its top. Both packages print `0.504`, and have only the problem `a`.
fn repository() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "compete.toml",
        "test-suite = './suites/{{ contest }}/{{ bin_alias | upcase }}.yml'",
    );
    for contest in ["abc900", "abc901"] {
        sandbox
            .write(&format!("atcoder/{contest}/Cargo.toml"), MANIFEST.replace("abc900", contest))
            .write(&format!("atcoder/{contest}/src/bin/a.rs"), "fn main() { println!(\"0.504\") }")
            .write(&format!("atcoder/{contest}/src/bin/b.rs"), "fn main() {}")
            .write(
                &format!("suites/{contest}/A.yml"),
                "type: Batch\ncases: [{in: '', out: '0.504'}]",
            );
    }
    sandbox
}

#[test]
fn from_its_top_the_packages_and_their_suites_are_found() {
    let sandbox = repository();
    let run = sandbox.judge(&["test", "--json"]).success();
    assert_eq!(column(&run, "problem"), "abc900-a abc901-a");
    sandbox.judge(&["bundle", "abc901-a"]).success().stderr(contains("passed 1 of 1"));

    sandbox.write("atcoder/abc901/Cargo.toml", "[package.metadata.cargo-compete");
    sandbox.judge(&["test", "abc900"]).success();
    sandbox.judge(&["test"]).code(2).stdout(contains("AC")).stderr(contains("abc901/Cargo.toml"));
    sandbox.judge(&["test", "atcoder"]).code(2).stderr(contains("abc901/Cargo.toml"));
    sandbox.edit("compete.toml", "upcase", "reverse");
    sandbox
        .judge(&["test", "abc900"])
        .code(2)
        .stderr(contains("`test-suite`").and(contains("`reverse`")));
}

#[test]
fn each_case_keeps_its_own_name_and_terms() {
    let sandbox = repository();
    let suite = "type: Batch\ntimelimit: 60s\nmatch: {Float: {absolute_error: 0.01}}\ncases:
        - {name: near, in: '', out: '0.5'}
        - {name: strict, in: '', out: '0.5', match: Lines}
        - {name: free, in: '', out: ~}
        - {name: hurried, in: slow, out: '0.5', timelimit: 100ms}
extend:
        - {type: Text, path: ./a, in: /in/**/*, out: /out/**/*, match: Exact}";
    sandbox
        .write("suites/abc900/A.yml", suite)
        .write("slow.sh", "grep -q slow && sleep 1; echo 0.504");
    for (name, answer) in
        [("p/x.txt", "0.5\n"), ("q/x.txt", "0.504\n"), ("y.1", "0.5\n"), ("y.2", "0.504\n")]
    {
        sandbox
            .write(&format!("suites/abc900/a/in/{name}"), "")
            .write(&format!("suites/abc900/a/out/{name}"), answer);
    }
    let test = || sandbox.judge(&["test", "abc900-a", "--json", "-c", "sh slow.sh"]);
    let run = test().code(1);
    assert_eq!(column(&run, "name"), "near strict free hurried p/x q/x y.1 y.2");
    assert_eq!(column(&run, "verdict"), "AC WA AC TLE WA AC WA AC");
    sandbox.edit("suites/abc900/A.yml", "timelimit: 100ms", "memorylimit: 1");
    test().code(2).stderr(contains("memorylimit"));
}
