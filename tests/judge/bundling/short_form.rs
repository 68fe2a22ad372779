//! Programs that use `input!` and buffered printing.

use super::*;

/// A project from `judge init`, whose bin `a` must print `answer` for the input `2 3 4 true`.
fn project(main: &str, answer: &str) -> Sandbox {
    let sandbox = Sandbox::initialised();
    sandbox.write("src/bin/a.rs", main);
    sandbox.write("samples/a/1.in", "2 3 4 true").write("samples/a/1.out", answer);
    sandbox
}

#[test]
fn the_short_form_bundles_in_either_edition_from_either_edition() {
    let main = r#"
        use judgekit::{buffered::{print, println}, marker::*, show::spaced, *};
        fn main() {
            input! { n: usize, a: [Usize1; n] }
            print!("{} ", spaced(&a));
            println!("{}", read_value_interactive!(bool) && is_stdin_empty());
            std::process::exit(0);
        }"#;
    let sandbox = project(main, "2 3 true\n");
    let bundle = |edition| {
        let run = sandbox.judge(&["bundle", "a", "--judge", "codeforces", "--edition", edition]);
        run.success().stderr(contains("passed 1 of 1").and(contains("warning").not()));
    };
    bundle("2021");
    bundle("2024");
    sandbox.edit("Cargo.toml", "edition = \"2024\"", "edition = \"2021\"");
    bundle("2024");
}

#[test]
fn macro_use_brings_input_and_leaves_println_to_std() {
    let main = r#"
        #[macro_use]
        extern crate judgekit;
        fn main() {
            input! { a: i64, b: i64, unused: u8 }
            println!("{}", a + b);
        }"#;
    let bundle = bundled(&project(main, "5\n"));
    assert!(!bundle.contains("mod buffered"), "{bundle}");
}

#[test]
fn a_variable_named_input_does_not_bring_the_macro() {
    let main = "
        use judgekit::prelude::*;
        fn main() -> std::process::ExitCode {
            run(|input, output| { read!(input, a: [i64]); Ok(output.line(a)) })
        }";
    let bundle = stdout(&project(main, "3 4\n").judge(&["bundle", "a", "--no-verify"]).success());
    assert!(bundle.contains("struct Scanner") && !bundle.contains("Statement"), "{bundle}");
}

#[test]
fn a_macro_that_is_passed_by_name_stays() {
    let seven = "#[macro_export] macro_rules! seven { () => { 7 } }";
    for (rule, arguments) in [
        ("($name:ident) => { $name!() }", "seven"),
        ("($($path:ident)::+) => { $($path)::+!() }", "my_lib::seven"),
        ("($name:tt $bang:tt) => { $name $bang () }", "seven !"),
        ("($name:ident) => {{ use my_lib::$name as it; it!() }}", "seven"),
    ] {
        let main = format!(
            "use my_lib::*; macro_rules! call {{ {rule} }}
            fn main() {{ print!(\"{{}}\", call!({arguments})) }}"
        );
        assert_quick_bundle_prints(&package(&[("lib.rs", seven), ("bin/a.rs", &main)], "7"), "7");
    }
}

#[test]
fn a_project_may_keep_its_own_input_macro() {
    let sandbox = project("fn main() { println!(\"{}\", judgekit::input!()) }", "7\n");
    let own = "#[macro_export] macro_rules! input { () => { 7 } }\n";
    sandbox.write("src/lib.rs", sandbox.read("src/lib.rs") + own);
    assert_eq!(answer_as_cargo(&sandbox), "7\n");
    bundled(&sandbox);
}

#[test]
fn debug_output_under_a_condition_brings_no_more_of_the_library() {
    let main = r#"
        use judgekit::{buffered::println, input};
        macro_rules! debug { ($($all:tt)*) => { #[cfg(debug_assertions)] eprintln!($($all)*); } }
        fn main() { input! { a: i64, b: i64 } debug!("{a}"); println!("{}", a + b); }"#;
    let sandbox = project(main, "5\n");
    let size = bundled(&sandbox).len();
    assert!(size < 12_000, "{size} bytes");

    // What the hidden code itself reads must stay.
    sandbox.edit("src/bin/a.rs", "(\"{a}\")", "(\"{:?}\", judgekit::read_value!((u8, bool)))");
    sandbox.compile("checked", &bundled(&sandbox), &["--edition=2024", "-Cdebug-assertions=on"]);
}
