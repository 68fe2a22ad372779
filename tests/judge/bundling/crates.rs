//! Dependencies from paths and from git, which are inlined.

use super::*;

#[test]
fn a_workspace_of_small_crates_is_inlined_once_each_with_its_features() {
    let main = "#[macro_use] extern crate left;
        use starboard::Counter;
        mod inner { pub fn get() -> u8 { twice!(starboard::next()) } }
        fn main() { print!(\"{} {} {} {:?} {}\", left::next(), inner::get(), starboard::MODE, Counter, left::length()) }";
    let sandbox = package(&[("bin/a.rs", main)], "");
    extend_manifest(
        &sandbox,
        "[dependencies]\nleft.path = 'left'\nstarboard = { package = 'right-side', path = 'right-side' }
        [dev-dependencies]\nbase = { path = 'base', features = ['testing'] }
        [workspace]\nmembers = ['bystander']",
    );
    let base = "#![no_std]
        use core::sync::atomic::{AtomicU8, Ordering};
        static COUNT: AtomicU8 = AtomicU8::new(0);
        #[derive(Debug)] pub struct Counter;
        pub fn next() -> u8 { COUNT.fetch_add(1, Ordering::SeqCst) + 1 }
        pub const MODE: u8 = cfg!(feature = \"wide\") as u8 + 2 * cfg!(feature = \"testing\") as u8;
        #[cfg(feature = \"testing\")] pub const UNWANTED: u8 = 0;
        #[macro_export] macro_rules! twice { ($value:expr) => { $value + $crate::next() } }";
    add_crate(&sandbox, "base", "2021", "[features]\nwide = []\ntesting = []", base);
    let left = "#![no_std] extern crate alloc; pub use shared::{next, twice};
        mod deep { pub fn length() -> usize { ::alloc::vec![0; 3].len() + alloc::vec![0].len() } } pub use deep::*;";
    add_crate(
        &sandbox,
        "left",
        "2018",
        "[dependencies]\nshared = { package = 'base', path = '../base', features = ['wide'] }",
        left,
    );
    let right =
        "macro_rules! pass_on { ($($name:ident)*) => { $(pub use $name::*;)* } } pass_on!(base);";
    add_crate(&sandbox, "right-side", "2024", "[dependencies]\nbase.path = '../base'", right);
    add_crate(
        &sandbox,
        "bystander",
        "2021",
        "[dependencies]\nbase = { path = '../base', features = ['testing'] }",
        "",
    );

    assert_eq!(answer_as_cargo(&sandbox), "1 5 1 Counter 4");
    assert_eq!(bundled_both_ways(&sandbox).matches("static COUNT").count(), 1);
}

#[test]
fn a_crate_may_pass_another_on_under_a_new_name() {
    let main = "fn main() { print!(\"{}\", all::a::N + all::b::N + all::c::N + all::N) }";
    let sandbox = package(&[("bin/a.rs", main)], "");
    extend_manifest(&sandbox, "[dependencies]\nall.path = 'all'");
    add_crate(&sandbox, "base", "2021", "", "pub const N: u8 = 2;");
    let all = "pub use base as a; pub use base::{self as b, N}; pub use {base as c};";
    add_crate(&sandbox, "all", "2021", "[dependencies]\nbase.path = '../base'", all);

    assert_eq!(answer_as_cargo(&sandbox), "8");
    bundled_both_ways(&sandbox);
}

#[test]
fn a_crate_from_git_is_credited_even_when_comments_must_go() {
    let upstream = Sandbox::new();
    add_crate(
        &upstream,
        "itertools",
        "2021",
        "license = 'MIT'\n[lib]\nname = 'tools'",
        "pub fn one() -> u8 { 1 }",
    );
    upstream.write(
        "itertools/LICENSE",
        "MIT License\n\nCopyright (c) 2020 A. N. Author\n\nPermission...",
    );
    let identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
    for arguments in [&["init", "-q"][..], &["add", "."], &["commit", "-qm", "First"]] {
        upstream.command("git").args(identity).args(arguments).assert().success();
    }
    let padding = "// padding\n".repeat(60_000);
    let main = padding + "fn main() { print!(\"{}\", tools::one()) }";
    let sandbox = package(&[("bin/a.rs", &main)], "1");
    let url = url::Url::from_directory_path(upstream.path("")).unwrap();
    extend_manifest(&sandbox, &format!("[dependencies]\nitertools.git = {:?}", url.as_str()));

    // AtCoder has a crate of this name, but not this one.
    let mut command = sandbox.judge_command(&["bundle", "a", "--judge", "atcoder"]);
    let text = stdout(&command.env("CARGO_HOME", sandbox.path("home")).assert().success());
    assert!(
        text.contains("// itertools 1.2.3, licence: MIT\n// Copyright (c) 2020 A. N. Author\n"),
        "{text}"
    );
    assert!(!text.contains("padding"));
}

#[test]
fn an_example_may_use_the_development_dependencies() {
    let sandbox = package(&[("lib.rs", "pub const N: u8 = 1;")], "3");
    sandbox.write("examples/a.rs", "fn main() { print!(\"{}\", my_lib::N + helper::N) }");
    extend_manifest(&sandbox, "[dev-dependencies]\nhelper.path = 'helper'");
    add_crate(&sandbox, "helper", "2021", "", "pub const N: u8 = 2;");
    bundled(&sandbox);
}
