//! How a problem's judge is found, and a project's own files in `judges/`.

use super::*;

const MAIN: &str = "fn main() { print!(\"{}\", cfg!(ONLINE_JUDGE)) }";

#[test]
fn an_address_alone_names_the_judge_for_every_command() {
    let settings = "url = 'https://codeforces.com/problemset/problem/4/A'";
    let sandbox = package(&[("bin/a.rs", MAIN), ("bin/a.toml", settings)], "true");
    sandbox.judge(&["test", "a"]).success();
    sandbox
        .judge(&["bundle", "a"])
        .success()
        .stderr(contains("at https://codeforces.com/problemset"));
}

#[test]
fn a_judge_that_nothing_defines_is_tested_but_not_bundled_until_its_file_is_written() {
    for (settings, file) in [
        ("judge = 'Club'", "judges/club.toml"),
        ("url = 'https://judge.example.org/1'", "judges/judge-example-org.toml"),
    ] {
        let sandbox = package(&[("bin/a.rs", MAIN), ("bin/a.toml", settings)], "false");
        sandbox.judge(&["test", "a"]).success();
        for command in ["bundle", "submit"] {
            sandbox.judge(&[command, "a"]).code(2).stdout("").stderr(contains(file));
        }
        let definition = "rustc = '1.90'\neditions = [2024]\nflags = ['-O', '--cfg ONLINE_JUDGE']";
        sandbox
            .write(file, format!("{definition}\nhosts = ['example.org']"))
            .sample("a", "", "true");
        sandbox.judge(&["test", "a"]).success();
        sandbox
            .judge(&["bundle", "a"])
            .success()
            .stderr(contains("samples. Submit it as Rust 2024"));
    }
}

#[test]
fn a_file_overrides_only_its_own_keys_and_an_unknown_key_is_an_error() {
    let sandbox = package(&[("bin/a.rs", MAIN), ("bin/a.toml", "judge = 'codeforces'")], "true");
    sandbox.write("judges/codeforces.toml", "\u{feff}editions = [2018]\r\n");
    sandbox.judge(&["bundle", "a"]).success().stderr(contains("samples. Submit it as Rust 2018"));
    sandbox.write("judges/codeforces.toml", "sizelimit = 5");
    let cause = contains("codeforces.toml").and(contains("unknown field `sizelimit`"));
    sandbox.judge(&["bundle", "a"]).code(2).stderr(cause);
}

#[test]
fn a_bundle_that_is_too_long_shows_the_bytes_of_each_crate() {
    let table = format!("pub const TEXT: &str = {:?};", "x".repeat(900));
    let main = "fn main() { print!(\"{}\", my_lib::TEXT.len()) }";
    let sandbox = package(&[("lib.rs", &table), ("bin/a.rs", main)], "900");
    let run = sandbox.write("judges/tiny.toml", "size_limit = 500").judge(&[
        "bundle",
        "a",
        "--judge=tiny",
    ]);
    let parts = r"limit is 500\n +\d{3,4} bytes  your library\n +\d{2,3} bytes  the solution\n.*Make the largest part smaller";
    run.code(1).stdout("").stderr(predicates::str::is_match(parts).unwrap());
}

#[test]
fn a_judges_name_may_have_capitals() {
    let sandbox = Sandbox::initialised();
    sandbox.judge(&["new", "a", "--judge", "leetcode", "--kit"]).success();
    let generated = stdout(&sandbox.judge(&["gen", "a", "--seed", "1"]).success());
    sandbox.edit("src/bin/a/problem.toml", "\"leetcode\"", "\"LeetCode\"");
    sandbox.judge(&["gen", "a", "--seed", "1"]).success().stdout(generated);
    sandbox.judge(&["bundle", "a"]).success().stdout(contains("fn main").not());
}
