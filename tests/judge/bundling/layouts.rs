//! A bin with its own package's library, however the two are laid out.

use super::*;

#[test]
fn modules_are_found_in_every_layout_and_by_every_kind_of_path() {
    let main = "// The idea.
        use my_lib::{
            a::{self, deep::get as first},
            b::*,
        };
        mod local { pub fn get() -> u8 { ::my_lib::r#type::get() + crate::ONE } }
        const ONE: u8 = 1;
        fn main() {
            let (my_lib, unused) = (\"my_lib::unused::get()\", 0..my_lib::inline::file::get());
            println!(\"{} {} {} {} {LIMIT} {my_lib} {unused:?}\", first(), a::get(), inner::get(), local::get());
            println!(\"{}\", my_lib::in_macro::get() + my_lib::moved::get());
        }";
    let sandbox = package(&[
        ("bin/a.rs", main),
        ("lib.rs", "#![deny(dead_code)] pub mod a; pub mod b; pub mod r#type; pub mod unused; pub mod in_macro;
            pub mod inline { pub mod file; } mod base; #[path = \"else/where.rs\"] pub mod moved;"),
        ("a.rs", "pub mod deep; pub mod unused; pub(in crate::a) const N: u8 = 1; pub fn get() -> u8 { crate::base::get() }"),
        ("a/deep.rs", "pub fn get() -> u8 { super::N }"),
        ("a/unused.rs", UNWANTED),
        ("b/mod.rs", "pub mod inner; pub mod unused; mod limit; pub use self::limit::LIMIT;"),
        ("b/inner.rs", "pub fn get() -> u8 { super::super::base::get() + 1 }"),
        ("b/limit.rs", "pub const LIMIT: u8 = 5;"),
        ("b/unused.rs", UNWANTED),
        ("base.rs", "pub fn get() -> u8 { 2 } // no final newline"),
        ("type.rs", "pub fn get() -> u8 { 3 }"),
        ("inline/file.rs", "pub fn get() -> u8 { 6 }"),
        ("in_macro.rs", "pub fn get() -> u8 { 3 }"),
        ("else/where.rs", "mod beside; pub use beside::get;"),
        ("else/beside.rs", "pub fn get() -> u8 { 4 }"),
        ("unused.rs", UNWANTED),
    ], "1 2 3 4 5 my_lib::unused::get() 0..6\n7\n");
    assert!(bundled_both_ways(&sandbox).starts_with("// The idea."));
}

#[test]
fn re_exports_bring_only_what_is_used() {
    let sandbox = package(
        &[
            (
                "bin/a.rs",
                "use my_lib::prelude::*; fn main() { println!(\"{} {} {} {}\", gcd(), Renamed.0, 2u8.double(), Made::N); }",
            ),
            (
                "lib.rs",
                "mod gcd; mod kinds; mod double; mod idle; mod made; mod maker;
            pub use self::{gcd::*, idle::{get, UNWANTED}, kinds::ITEM as Renamed, made::*};
            pub mod prelude { pub use crate::*; pub use crate::double::Double as _; }",
            ),
            ("gcd.rs", "pub fn gcd() -> u8 { 1 }"),
            ("kinds.rs", "pub const ITEM: (u8,) = (2,);"),
            (
                "double.rs",
                "pub trait Double { fn double(self) -> u8; } impl Double for u8 { fn double(self) -> u8 { self * 2 } }",
            ),
            (
                "maker.rs",
                "macro_rules! make { () => { pub struct Made; impl Made { pub const N: u8 = 9; } } } pub(crate) use make;",
            ),
            ("made.rs", "crate::maker::make!();"),
            ("idle.rs", UNWANTED),
        ],
        "1 2 4 9\n",
    );
    bundled_both_ways(&sandbox);
}

#[test]
fn macros_work_however_they_are_imported() {
    let sandbox = package(&[
        ("lib.rs", "#[macro_use] mod private; pub mod twice; pub mod base; pub mod ops { pub mod seven; } pub mod unused;"),
        ("private.rs", "macro_rules! three { () => { 3 } }"),
        ("twice.rs", "#[macro_export] macro_rules! twice { ($x:expr) => { $crate::base::times($x, $crate::two!()) } }
            #[macro_export] macro_rules! two { () => { 2 } }
            #[macro_export] macro_rules! call { ($m:ident) => { $crate::ops::$m::get() } }
            pub fn four() -> u8 { two!() + 2 }"),
        ("base.rs", "pub fn times(a: u8, b: u8) -> u8 { a * b + three!() }"),
        ("ops/seven.rs", "pub fn get() -> u8 { 7 }"),
        ("unused.rs", UNWANTED),
    ], "11 7\n");
    for main in [
        "use my_lib::{call, twice}; fn main() { println!(\"{} {}\", twice!(twice::four()), call!(seven)) }",
        "use my_lib::*; fn main() { println!(\"{} {}\", twice!(4), call!(seven)) }",
        "#[macro_use] extern crate my_lib; mod m { pub fn f() -> u8 { twice!(4) } } fn main() { println!(\"{} {}\", m::f(), call!(seven)) }",
        "extern crate my_lib as k; fn main() { println!(\"{} {}\", k::twice!(4), k::call!(seven)) }",
        "use my_lib::{self, call}; fn main() { println!(\"{} {}\", my_lib::twice!(4), call!(seven)) }",
    ] {
        bundled_both_ways(sandbox.write("src/bin/a.rs", main));
    }
}

#[test]
fn a_bins_modules_may_share_the_librarys_names() {
    let sandbox = package(
        &[
            (
                "bin/a/main.rs",
                "mod util; mod my_lib { pub const N: u8 = 2; }
            fn main() { println!(\"{} {} {}\", util::get(), my_lib::N, ::my_lib::N) }",
            ),
            ("bin/a/util.rs", "pub fn get() -> u8 { my_lib::N - crate::my_lib::N }"),
            ("lib.rs", "pub mod util; pub const N: u8 = 3;"),
            ("util.rs", UNWANTED),
        ],
        "1 2 3\n",
    );
    bundled_both_ways(&sandbox);
}

#[test]
fn tests_go_and_other_conditions_keep_their_meaning() {
    let sandbox = package(
        &[
            (
                "bin/a.rs",
                "#[cfg(test)] mod missing_UNWANTED; #[test] fn UNWANTED() {}
            fn main() { println!(\"{} {}\", my_lib::MODE, my_lib::fast()) }",
            ),
            (
                "lib.rs",
                "#![doc = include_str!(\"UNWANTED.md\")]
            #[cfg(not(test))] pub const MODE: &str = \"real\";
            #[cfg(all(test, unix))] pub const MODE: &str = \"UNWANTED\";
            #[cfg(feature = \"local\")] use UNWANTED::debug;
            #[cfg(feature = \"fast\")] pub fn fast() -> bool { cfg!(feature = \"fast\") }",
            ),
        ],
        "real true\n",
    );
    sandbox.write(
        "Cargo.toml",
        sandbox.read("Cargo.toml") + "[features]\ndefault = [\"fast\"]\nfast = []\nlocal = []\n",
    );
    bundled_both_ways(&sandbox);
}

#[test]
fn text_survives_byte_for_byte_from_any_editor() {
    let literal = "r#\"wąż 蛇\n    crate::x \"mod y;\"\n\n\t/// #[cfg(test)]\n\"#";
    let windows = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let main = windows("// 蛇 é\nfn main() {\n    print!(\"{}\", my_lib::text::TEXT);\n}\n".into());
    let text =
        windows(format!("/// żółć\npub const TEXT: &str = {literal};\nconst _: u8 = crate::N;\n"));
    let lib = windows("//! 蛇\npub mod text;\nconst N: u8 = 0;\n".into());
    let sandbox = package(
        &[("bin/a.rs", &main), ("lib.rs", &lib), ("text.rs", &text)],
        &literal[3..literal.len() - 2],
    );
    let bundle = bundled(&sandbox);
    assert!(bundle.starts_with("// 蛇 é\n") && bundle.contains(literal), "{bundle}");

    sandbox.judge(&["bundle", "a", "-o", "a.v1.2 final.rs"]).success().stdout("");
    assert_eq!(sandbox.read("a.v1.2 final.rs"), bundle);
}

#[test]
fn a_script_line_a_recursion_limit_and_disabled_fields_are_no_obstacle() {
    let library = format!(
        "#![recursion_limit = \"256\"]
        macro_rules! count {{ () => {{ 0 }}; ($first:tt $($rest:tt)*) => {{ 1 + count!($($rest)*) }} }}
        pub struct S {{ #[cfg(test)] name: UNWANTED, pub count: u8 }}
        pub const IT: S = S {{ #[cfg(test)] name: env!(\"UNWANTED\"), count: count!({}) }};",
        "x ".repeat(200)
    );
    let main = "#!/usr/bin/env run\nfn main() { print!(\"{}\", my_lib::IT.count) }";
    bundled_both_ways(&package(&[("lib.rs", &library), ("bin/a.rs", main)], "200"));
}

#[test]
fn a_data_file_is_inlined_only_from_within_the_project() {
    let data = "\u{feff}a \"quoted\" \\ {x}\r\n    // line\n";
    let main = r#"fn main() {
        let (text, bytes) = (std::include_str!("../../data"), include_bytes!("../../data"));
        print!("{:?}", (text, bytes.len(), my_lib::DATA == text))
    }"#;
    let library =
        r#"pub const DATA: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data"));"#;
    let sandbox = package(
        &[("bin/a.rs", main), ("lib.rs", library)],
        &format!("{:?}", (data, data.len(), true)),
    );
    sandbox.write("data", data);
    assert!(!bundled_both_ways(&sandbox).contains("include_"));
    sandbox.judge(&["bundle", "a", "-o", "data"]).code(2);

    sandbox.write("../secret", "").edit("src/lib.rs", "/data", "/../secret");
    sandbox.judge(&["bundle", "a"]).code(2).stderr(contains("only a file in the project"));
}
