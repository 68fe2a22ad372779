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
        .success()
        .stderr(contains("skipping abc900-b: it is interactive"));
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
