//! What a bundle leaves out.

use super::*;

#[test]
fn only_the_librarys_inner_comments_are_dropped() {
    let lib = "// By its author.\npub fn f() -> u8 {\n    // Dropped.\n    let a = 1;\n    /*\n    // */\n    a\n}\n";
    let main = "fn main() {\n    // Kept.\n    println!(\"{}\", my_lib::f());\n}\n";
    let bundle = bundled(&package(&[("bin/a.rs", main), ("lib.rs", lib)], "1\n"));
    assert!(bundle.contains("\n\t// Kept.\n") && bundle.contains("// By its author."), "{bundle}");
    assert!(!bundle.contains("Dropped"), "{bundle}");
}

#[test]
fn our_bundles_are_small_and_compile_without_a_warning() {
    let sandbox = Sandbox::with_our_problems();
    for problem in &crate::sandbox::our_problems() {
        let text = stdout(
            &sandbox.judge(&["bundle", problem]).success().stderr(contains("warning").not()),
        );
        let program = stdout(
            &sandbox.judge(&["bundle", problem, "--judge", "cses", "--no-verify"]).success(),
        );
        // That is refused if it is over the tightest limit of any judge.
        sandbox.judge(&["bundle", problem, "--judge", "codeforces", "--no-verify"]).success();
        // Each is about 2% over its size, so that a few needless items show.
        let [most_tested, most_untested] = match problem.as_str() {
            "colorful-snake" => [52_000, 58_200],
            "eight-puzzle" => [40_600, 43_400],
            "fifteen-puzzle" => [78_400, 81_600],
            "sliding-puzzle" => [2_300, 41_000],
            "snake-game" => [7_400, 53_000],
            _ => [50_000, 55_000],
        };
        for (text, most) in [(text, most_tested), (program, most_untested)] {
            assert!(text.len() <= most, "{problem}: {} bytes", text.len());
            assert!(["mod kit", "#[test]"].iter().all(|unwanted| !text.contains(unwanted)));
        }
    }
}

#[test]
fn every_kind_of_unused_item_goes_even_if_its_name_is_used() {
    let library = r#"
        use std::collections::{BTreeMap as UNWANTED, BTreeSet};
        pub struct Kept(pub BTreeSet<u8>);
        pub struct Idle(&'static Kept);
        impl Kept {
            pub fn new() -> Self { Self([1].into()) }
            // UNWANTED, with its comment.
            pub fn len(&self) -> usize { UNWANTED::<u8, u8>::new().len() }
        }
        impl From<Idle> for Kept { fn from(_: Idle) -> Self { panic!("UNWANTED") } }
        pub trait Measure {
            fn size(&self) -> usize;
            fn first(&self) -> &str { "UNWANTED" }
            fn last(&self) -> &str;
        }
        impl Measure for Kept {
            fn size(&self) -> usize { self.0.len() }
            fn last(&self) -> &str { "UNWANTED" }
        }
        pub mod other {
            pub struct Kept;
            impl std::fmt::Debug for Kept {
                fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { f.write_str("UNWANTED") }
            }
            pub trait Sum { fn sum(&self) -> &str { "UNWANTED" } }
            impl Sum for super::Kept {}
            macro_rules! convert { ($from:ty, $to:ty) => { impl From<$from> for $to { fn from(_: $from) -> Self { panic!("UNWANTED") } } } }
            convert!(super::Kept, Kept);
            thread_local! { static CACHE: Option<(super::Kept, &'static str)> = None.or(panic!("UNWANTED")); }
        }
        #[macro_export] macro_rules! value { () => { "UNWANTED" } }
    "#;
    let main = r#"use my_lib::{other::*, *};
        fn idle() -> &'static str { "UNWANTED" }
        pub mod sizes { pub fn value() -> &'static str { "UNWANTED" } }
        fn main() {
            let value = Some(::my_lib::Kept::new());
            let sizes: Vec<usize> = value.iter().map(|it| it.size()).collect();
            print!("{:?}", (sizes.first(), sizes.last(), sizes.iter().sum::<usize>()))
        }"#;
    bundled_both_ways(&package(
        &[("lib.rs", library), ("bin/a.rs", main)],
        "(Some(1), Some(1), 1)",
    ));
}

#[test]
fn the_advanced_parts_of_our_library_stay_out_of_a_plain_solution() {
    let main = "fn main() -> std::process::ExitCode {
        judgekit::run(|input, output| Ok(output.line(input.number::<u32>(\"a number\", ..)?)))
    }";
    let sandbox = Sandbox::with_our_problems();
    sandbox.write("src/bin/a.rs", main).write("samples/a/1.in", "7").write("samples/a/1.out", "7");
    for flags in [&[][..], &["--no-verify"]] {
        let text = stdout(&sandbox.judge(&[&["bundle", "a"], flags].concat()).success());
        for unwanted in ["fn batch", "fn numbers", "fn repeating_line", "mod kit", "mod puzzle"] {
            assert!(!text.contains(unwanted), "{unwanted} is in\n{text}");
        }
    }
}

#[test]
fn a_bundle_over_the_limit_loses_comments_and_then_indentation() {
    let sandbox = package(&[], "  // text\n");
    let bundle = |line: &str| {
        let body = format!("        {line}\n").repeat(2000);
        let main = format!("fn main() {{\n{body}    print!(\"  // text\n\") /* last */\n}}\n");
        sandbox
            .write("src/bin/a.rs", main)
            .judge(&["bundle", "a", "--judge", "codeforces"])
            .success()
    };
    let text = stdout(
        &bundle(&format!("let _ = 1; // {}", "x".repeat(30)))
            .stderr(contains("removed comments to fit")),
    );
    assert!(text.contains("\n\t\tlet _ = 1;\n") && !text.contains("last"), "{text}");
    let line = format!("let _ = {:?};", "x".repeat(18));
    let text = stdout(&bundle(&line).stderr(contains("removed comments and indentation")));
    assert!(text.contains(&format!("\n{line}\n")), "{text}");
}

#[test]
fn a_private_macro_stays_only_within_reach_of_a_call_also_without_rustc() {
    let library = "pub mod a { macro_rules! inner { () => { 1 } } macro_rules! outer { () => { inner!() } } pub const N: u8 = outer!(); }
        pub mod b { macro_rules! inner { () => { UNWANTED } } macro_rules! outer { () => { UNWANTED } } }";
    let main = "fn main() { print!(\"{}\", my_lib::a::N) }";
    let sandbox = package(&[("lib.rs", library), ("bin/a.rs", main)], "1");
    bundled_both_ways(&sandbox);
    sandbox.judge(&["bundle", "a", "--no-verify"]).success().stdout(contains("UNWANTED").not());
}
