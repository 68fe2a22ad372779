//! What cannot be bundled is refused by name and place, and only if it is reached.

use super::*;

#[test]
fn what_cannot_be_inlined_is_refused_with_its_place() {
    let sandbox = package(&[("bin/a.rs", "fn main() { my_lib::f() }"), ("lib.rs", "")], "");
    for (line, cause) in [
        ("fn g() { include_str!(\"x\"); }", "`include_str!`"),
        ("fn g() { std::env!(\"HOME\"); }", "`env!`"),
        ("fn g() { mod inner; }", "`mod inner;`"),
        ("mod gone;", "has no file"),
        ("#[path = \"lib.rs\"] mod again;", "includes itself"),
        ("fn broken( {", ""),
    ] {
        sandbox.write("src/lib.rs", format!("pub fn f() {{ g() }}\n{line}\n"));
        sandbox
            .judge(&["bundle", "a", "--no-verify"])
            .code(2)
            .stdout("")
            .stderr(contains("lib.rs:2: ").and(contains(cause)));
    }
}

fn refused(sandbox: &Sandbox, cause: &[&str]) {
    for flags in [&[][..], &["--no-verify"]] {
        let run = sandbox.judge(&[&["bundle", "a"], flags].concat()).code(2).stdout("");
        cause.iter().fold(run, |run, part| run.stderr(contains(*part)));
    }
}

#[test]
fn a_procedural_macro_is_refused_only_if_it_is_reached() {
    let library = "pub use magic::{Empty, same as renamed, seven};
        pub struct Plain;
        impl Plain {
            pub fn one(&self) -> usize { 1 }
            pub fn len(&self) -> u8 { magic::seven!() }
            pub fn is_empty(&self) -> bool { include_str!(\"lib.rs\").is_empty() }
        }
        #[derive(Clone, Empty)] pub struct Derived;";
    let sandbox = package(&[("lib.rs", library)], "1");
    extend_manifest(&sandbox, "[dependencies]\nmagic.path = 'magic'");
    let macros = "use proc_macro::TokenStream as Stream;
        #[proc_macro] pub fn seven(_: Stream) -> Stream { \"7\".parse().unwrap() }
        #[proc_macro_attribute] pub fn same(_: Stream, item: Stream) -> Stream { item }
        #[proc_macro_derive(Empty)] pub fn empty(_: Stream) -> Stream { Stream::new() }";
    add_crate(&sandbox, "magic", "2021", "[lib]\nproc-macro = true", macros);

    // Only rustc can tell that this `len` and this `is_empty` are not the library's.
    let main = "use my_lib::*; fn main() { print!(\"{}\", Plain.one() * \"x\".len() + usize::from(\"x\".is_empty())) }";
    bundled_both_ways(sandbox.write("src/bin/a.rs", main));
    for (main, place, name) in [
        ("fn main() { my_lib::Plain.len(); }", "lib.rs:5: ", "`seven` of the crate `magic`"),
        ("fn main() { let _ = my_lib::Derived; }", "lib.rs:8: ", "`Empty`"),
        ("use my_lib::renamed;\n#[renamed] fn main() {}", "a.rs:2: ", "`same`"),
        ("#[macro_use] extern crate magic;\n\nfn main() { seven!(); }", "a.rs:3: ", "`seven`"),
    ] {
        refused(sandbox.write("src/bin/a.rs", main), &[place, name, "write out the code"]);
    }
}

#[test]
fn a_build_scripts_conditions_count_and_its_output_is_refused_if_reached() {
    let sandbox = package(&[("bin/a.rs", "fn main() { print!(\"{}\", built::mode()) }")], "true");
    extend_manifest(&sandbox, "[dependencies]\nbuilt.path = 'built'");
    let library = "pub fn mode() -> bool { cfg!(all(fast, width = \"8\")) }
        include!(concat!(env!(\"OUT_DIR\"), \"/table.rs\"));";
    add_crate(&sandbox, "built", "2021", "", library);
    let script = r#"fn main() {
        println!("cargo:rustc-cfg=fast\ncargo:rustc-cfg=width=\"8\"");
        std::fs::write(std::env::var("OUT_DIR").unwrap() + "/table.rs", "pub const N: u8 = 1;").unwrap();
    }"#;
    bundled_both_ways(sandbox.write("built/build.rs", script));
    sandbox.write("src/bin/a.rs", "fn main() { print!(\"{}\", built::N) }");
    refused(&sandbox, &["lib.rs:2: ", "build script's output"]);
}

#[test]
fn code_nested_thousands_deep_is_refused() {
    let sandbox = package(&[], "");
    for (open, middle, close) in [
        ("(", "1", ")"),
        ("{", "1", "}"),
        ("-", "1", ""),
        ("None::<Vec<", "u8", ">>"),
        ("1+", "1", ""),
    ] {
        let value = [open.repeat(30_000), middle.into(), close.repeat(30_000)].concat();
        sandbox.write("src/bin/a.rs", format!("fn main() {{\nlet _ = {value};\n}}"));
        refused(&sandbox, &["a.rs:2: ", "nested"]);
    }
    let value = ["(".repeat(900), "1+".repeat(5000), "1".into(), ")".repeat(900)].concat();
    sandbox.write("src/bin/a.rs", format!("fn main() {{ let _ = {value}; }}"));
    sandbox.judge(&["bundle", "a", "--no-verify"]).success().stdout(contains(value));
}
