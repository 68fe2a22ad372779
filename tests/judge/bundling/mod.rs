//! `bundle` on other people's crates. Every success here was also compiled and run on its sample.

mod compilers;
mod crates;
mod dead_code;
mod differential;
mod editions;
mod judges;
mod layouts;
mod leetcode;
mod meaning;
mod reach;
mod refusals;
mod registry;
mod short_form;
mod streams;
mod testing;
mod unused_impls;

use crate::sandbox::{Sandbox, stdout};
use assert_cmd::assert::OutputAssertExt;
use predicates::prelude::*;
use predicates::str::contains;

/// A package `my-lib`, whose bin `a` must print `answer`.
fn package(files: &[(&str, &str)], answer: &str) -> Sandbox {
    let sandbox = Sandbox::with_package("my-lib");
    for (path, text) in files {
        sandbox.write(&format!("src/{path}"), text);
    }
    sandbox.write("samples/a/1.in", "").write("samples/a/1.out", answer);
    sandbox
}

/// Code that must not reach the bundle is marked with the word UNWANTED.
fn bundled(sandbox: &Sandbox) -> String {
    let run = sandbox.judge(&["bundle", "a"]).success();
    let text = stdout(&run.stderr(contains("passed 1 of 1").and(contains("warning").not())));
    assert!(!text.contains("UNWANTED"), "{text}");
    text
}

const UNWANTED: &str = "pub const UNWANTED: u8 = 0; pub fn get() -> u8 { 0 }";

/// Adds lines to the end of the sandbox's manifest.
fn extend_manifest(sandbox: &Sandbox, lines: &str) {
    sandbox.write("Cargo.toml", sandbox.read("Cargo.toml") + lines + "\n");
}

/// Writes a library package into the folder `name`. `rest` goes on from its `[package]` table.
fn add_crate(sandbox: &Sandbox, name: &str, edition: &str, rest: &str, source: &str) {
    let manifest =
        format!("[package]\nname = '{name}'\nversion = '1.2.3'\nedition = '{edition}'\n{rest}\n");
    sandbox
        .write(&format!("{name}/Cargo.toml"), manifest)
        .write(&format!("{name}/src/lib.rs"), source);
}

/// Makes what the bin `a` prints under Cargo the answer to its sample, and returns that.
fn answer_as_cargo(sandbox: &Sandbox) -> String {
    let answer =
        stdout(&sandbox.command("cargo").args(["run", "-q", "--bin", "a"]).assert().success());
    sandbox.write("samples/a/1.out", &answer);
    answer
}

/// Compiles, runs and returns the bundle of `--no-verify`, which is made without rustc's help.
fn assert_quick_bundle_prints(sandbox: &Sandbox, answer: &str) -> String {
    let text = stdout(&sandbox.judge(&["bundle", "a", "--no-verify"]).success());
    sandbox.compile("quick", &text, &["--edition=2021", "-Awarnings", "-Cdebug-assertions=off"]);
    assert_eq!(
        stdout(&sandbox.command(sandbox.path("quick")).assert().success()),
        answer,
        "{text}"
    );
    text
}

/// Both the tested bundle, which is returned, and the quick one print the sample's answer.
fn bundled_both_ways(sandbox: &Sandbox) -> String {
    assert_quick_bundle_prints(sandbox, &sandbox.read("samples/a/1.out"));
    bundled(sandbox)
}
