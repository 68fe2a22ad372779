//! What passes with our compiler on our system, and would not with the judge's.

use super::*;
use assert_cmd::assert::Assert;

/// Bundles a program that has `items` on its first line, and prints `value` on its second.
fn bundle_for(judge: &str, sandbox: &Sandbox, items: &str, value: &str) -> Assert {
    let main = format!("{items}\nfn main() {{ print!(\"{{}}\", {value}) }}");
    sandbox.write("src/bin/a.rs", main).judge(&["bundle", "a", "--judge", judge])
}

#[test]
fn what_an_older_compiler_lacks_is_refused_with_its_line_and_version() {
    let sandbox = package(&[], "3");
    // A compiler of the judge's own version refuses these too, in its own words.
    sandbox.write("judges/cses.toml", "rustc = '1.74'");
    for (value, version) in [
        ("9u64.isqrt()", "1.84"),
        ("3 * u8::from(9u64.is_multiple_of(3))", "1.87"),
        ("const { 1 + 2 }", "1.79"),
        ("match 1 { 0..10 => 3, _ => 0 }", "1.80"),
    ] {
        let cause =
            contains("a.rs:2: ").and(contains(format!("needs Rust {version}, and cses has")));
        bundle_for("cses", &sandbox, "", value).code(1).stdout("").stderr(cause);
    }
    bundle_for("codeforces", &sandbox, "", "9u64.isqrt()")
        .success()
        .stderr(contains("older").not());
}

#[test]
fn a_method_of_ones_own_may_have_a_newer_ones_name() {
    let sandbox = package(&[], "3");
    let on_own_type = "struct N; impl N { fn isqrt(&self) -> u8 { 3 } }";
    bundle_for("cses", &sandbox, on_own_type, "N.isqrt()").success();
    let stand_in = "trait Root { fn isqrt(self) -> u64; } \
        impl Root for u64 { fn isqrt(self) -> u64 { (self as f64).sqrt() as u64 } }";
    bundle_for("cses", &sandbox, stand_in, "9u64.isqrt()").success();
    bundle_for("cses", &sandbox, "#[allow(dead_code)] fn unused() { 9u8.isqrt(); }", "3").success();
}

#[cfg(unix)]
#[test]
fn unix_is_refused_for_a_judge_on_windows_unless_a_condition_guards_it() {
    let sandbox = package(&[], "1");
    let value = "std::os::fd::AsRawFd::as_raw_fd(&std::io::stdout())";
    let cause = "a.rs:2: codeforces runs Windows, which has no `std::os::fd`";
    bundle_for("codeforces", &sandbox, "", value).code(1).stderr(contains(cause));
    bundle_for("cses", &sandbox, "", value).success();
    let guarded = format!(
        "#[cfg(unix)] fn one() -> i32 {{ {value} }} #[cfg(not(unix))] fn one() -> i32 {{ 1 }}"
    );
    bundle_for("codeforces", &sandbox, &guarded, "one()").success();
}

#[test]
fn the_library_bundles_in_the_oldest_editions_too() {
    let sandbox = Sandbox::initialised();
    let main = "use judgekit::{buffered::println, input, marker::*};
        fn main() { input! { a: [Usize1; 2] } println!(\"{}\", a[0] + a[1]); }";
    sandbox.write("src/bin/a.rs", main).sample("a", "2 3", "3");
    for (flags, edition) in [(["--judge", "domjudge"], 2015), (["--edition", "2018"], 2018)] {
        let evidence = format!("passed 1 of 1 samples. Submit it as Rust {edition}");
        sandbox.judge(&["bundle", "a", flags[0], flags[1]]).success().stderr(contains(evidence));
    }
}

#[test]
fn an_exit_flushes_by_itself_only_where_the_system_would_not() {
    let sandbox = Sandbox::initialised();
    let main = "fn main() { judgekit::buffered::println!(\"1\"); std::process::exit(0) }";
    sandbox.write("src/bin/a.rs", main).sample("a", "", "1");
    let bundle = |judge: &str| sandbox.judge(&["bundle", "a", "--judge", judge]).success();
    bundle("codeforces").stdout(contains("flushed(0)"));
    bundle("kattis").stdout(contains("std::process::exit(0)"));
}

#[test]
fn a_compiler_that_does_not_end_is_stopped() {
    let endless = "#![allow(long_running_const_eval)] static N: u8 = loop {};";
    let main = format!("{endless} fn main() {{ print!(\"{{N}}\") }}");
    let sandbox = package(&[("bin/a.rs", &main)], "");
    let run = sandbox.judge_command(&["bundle", "a"]).env("JUDGE_TOOL_SECONDS", "5").assert();
    run.code(2).stderr(contains("was stopped after 5 s"));
    sandbox.assert_nothing_left();
}
