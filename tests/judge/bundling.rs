//! `bundle` on other people's crates. Every success here was also compiled and run by the proof.

use crate::sandbox::{Sandbox, stdout};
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
    assert!(bundled(&sandbox).starts_with("// The idea."));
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
    bundled(&sandbox);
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
        bundled(sandbox.write("src/bin/a.rs", main));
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
    bundled(&sandbox);
}

#[test]
fn modules_that_hold_only_impls_are_kept() {
    let sandbox = package(&[
        ("bin/a.rs", "use my_lib::point::{Point, Size};
            fn main() { println!(\"{} {} {} {} {}\", Point, Point.norm(), 0u8.size(), 0i8.size(), u64::from(-Point)) }"),
        ("lib.rs", "pub mod point; mod show; mod norm; mod sizes; mod by_macro; mod convert; mod alias; mod idle; pub mod other;"),
        ("point.rs", "pub struct Point; pub trait Size { fn size(&self) -> u8; } impl Point { pub fn idle() -> &'static str { \"UNWANTED\" } }"),
        ("show.rs", "use std::fmt::*; impl Display for crate::point::Point { fn fmt(&self, f: &mut Formatter) -> Result { write!(f, \"p\") } }"),
        ("norm.rs", "use crate::point::*; impl Point { pub fn norm(&self) -> u8 { 1 } }"),
        ("sizes.rs", "trait Local {} impl Local for u8 {} impl<T: Local> crate::point::Size for T { fn size(&self) -> u8 { 2 } }"),
        ("by_macro.rs", "macro_rules! sized { ($($t:ty)*) => { $(impl crate::point::Size for $t { fn size(&self) -> u8 { 3 } })* } } sized!(i8);"),
        ("convert.rs", "impl From<super::point::Point> for u64 { fn from(_: super::point::Point) -> u64 { 4 } }"),
        ("alias.rs", "type P = crate::point::Point; impl std::ops::Neg for P { type Output = P; fn neg(self) -> P { self } }"),
        ("idle.rs", "const UNWANTED: u8 = 0; impl crate::point::Point { pub fn never(&self) {} }"),
        ("other.rs", "pub struct UNWANTED; impl crate::point::Size for UNWANTED { fn size(&self) -> u8 { 0 } }"),
    ], "p 1 2 3 4\n");
    bundled(&sandbox);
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
    bundled(&sandbox);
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
fn the_library_behaves_as_it_did_in_its_own_crate() {
    // Each row is a library and a `main.rs` that prints 1.
    for (library, main) in [
        (
            "pub struct S(pub Vec<u8>); impl S { pub(crate) fn len(&self) -> usize { 9 } }
            impl std::ops::Deref for S { type Target = [u8]; fn deref(&self) -> &[u8] { &self.0 } }",
            "fn main() { print!(\"{}\", my_lib::S(vec![0]).len()) }",
        ),
        (
            "pub mod a { pub(in crate) const N: u8 = 9; } pub mod b { pub const N: u8 = 1; }",
            "#[allow(unused)] use my_lib::{a::*, b::*}; fn main() { print!(\"{N}\") }",
        ),
        (
            "#[cfg(all(debug_assertions, not(feature = \"x\")))] #[macro_export] macro_rules! a { () => {} }
            #[cfg(debug_assertions)] mod local { #[macro_export] macro_rules! b { () => {} } }
            #[cfg(debug_assertions)] #[macro_export] macro_rules! n { () => { 9 } }
            #[cfg(not(debug_assertions))] #[macro_export] macro_rules! n { () => { 1 } }",
            "fn main() { #[cfg(debug_assertions)] my_lib::b!(); print!(\"{}\", my_lib::n!()) }",
        ),
        (
            "#[macro_export] macro_rules! read { ($v:ident) => { let mut $v = 1; } }",
            "use my_lib::read; fn main() { read!(n); print!(\"{n}\") }",
        ),
        (
            "#[macro_export] macro_rules! start { () => { fn main() { crate::solve($crate::solve()) } } } pub fn solve() -> u8 { 1 }",
            "fn solve(n: u8) { print!(\"{n}\") } my_lib::start!();",
        ),
        (
            "mod d { pub enum D { U } } mod inner { pub use crate::d::D::*; } mod maps { pub use std::collections::*; }
            pub mod prelude { pub use crate::{inner::*, maps::*}; }",
            "use my_lib::prelude::*; fn main() { print!(\"{}\", BTreeSet::from([U as u8]).len()) }",
        ),
        (
            "#![no_std] extern crate alloc; mod tests; pub mod m { pub fn f() -> usize { alloc::vec![0].len() } }",
            "fn main() { print!(\"{}\", my_lib::m::f()) }",
        ),
    ] {
        let tests = format!("#![cfg(test)]\n{UNWANTED}");
        bundled(&package(&[("lib.rs", library), ("bin/a.rs", main), ("tests.rs", &tests)], "1"));
    }
}

#[test]
fn leetcodes_node_types_are_the_drivers() {
    let node = "pub struct TreeNode { pub val: i32 }";
    let main =
        "mod solution; fn main() { print!(\"{}\", solution::Solution::top(TreeNode { val: 1 })) }";
    let solution =
        "pub struct Solution; impl Solution { pub fn top(root: TreeNode) -> i32 { root.val } }";
    let sandbox = package(&[("bin/a/problem.toml", "judge = 'leetcode'")], "1");
    sandbox
        .write("src/bin/a/main.rs", format!("{node} {main}"))
        .write("src/bin/a/solution.rs", format!("use crate::TreeNode; {solution}"));
    assert!(!bundled(&sandbox).contains("struct"));

    sandbox
        .write("src/bin/a/main.rs", format!("use solution::TreeNode; {main}"))
        .write("src/bin/a/solution.rs", format!("{node} {solution}"));
    sandbox
        .judge(&["bundle", "a"])
        .code(2)
        .stderr(contains("solution.rs:1: LeetCode declares `TreeNode`"));
}

#[test]
fn only_the_librarys_inner_comments_are_dropped() {
    let lib = "// By its author.\npub fn f() -> u8 {\n    // Dropped.\n    let a = 1;\n    /*\n    // */\n    a\n}\n";
    let main = "fn main() {\n    // Kept.\n    println!(\"{}\", my_lib::f());\n}\n";
    let bundle = bundled(&package(&[("bin/a.rs", main), ("lib.rs", lib)], "1\n"));
    assert!(bundle.contains("\n\t// Kept.\n") && bundle.contains("// By its author."), "{bundle}");
    assert!(!bundle.contains("Dropped"), "{bundle}");
}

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

#[test]
fn a_failed_proof_gives_no_bundle_and_keeps_the_old_file() {
    let sandbox = package(&[], "right\n");
    sandbox.write("old.rs", "old");
    let long = format!("fn main() {{ println!(\"right\"); let _ = {:?}; }}", "x".repeat(70_000));
    for (main, cause) in [
        ("fn main() { missing() }", "does not compile"),
        (
            "fn main() { println!(\"{}\", if cfg!(ONLINE_JUDGE) { \"wrong\" } else { \"right\" }) }",
            "WA on the sample 1",
        ),
        (&long, "codeforces's limit is 64000"),
    ] {
        sandbox.write("src/bin/a.rs", main);
        sandbox
            .judge(&["bundle", "a", "--judge", "codeforces", "-o", "old.rs"])
            .code(1)
            .stdout("")
            .stderr(contains(cause));
        assert_eq!(sandbox.read("old.rs"), "old");
    }
    sandbox
        .judge(&["bundle", "a", "--judge", "nowhere"])
        .code(2)
        .stderr(contains("the judges are: luogu"));
    sandbox.judge(&["bundle", "a", "--rustc", "./missing"]).code(2).stderr(contains("cannot run"));
    sandbox.judge(&["bundle", "a", "-o", "src/bin/a.rs"]).code(2).stderr(contains("own sources"));
    std::fs::remove_dir_all(sandbox.path("samples")).unwrap();
    sandbox.judge(&["bundle", "a"]).success().stderr(contains("only compiled"));
    sandbox.assert_nothing_left();
}

#[test]
fn the_leetcode_proof_runs_leetcodes_own_methods() {
    let sandbox = Sandbox::with_our_problems();
    let text = stdout(
        &sandbox
            .judge(&["bundle", "snake-game"])
            .success()
            .stderr(contains("leetcode.com/problems/")),
    );
    assert!(text.contains("fn make_a_move(&mut self, direction: String) -> i32"));
    assert!(
        ["fn main", "struct Solution", "Scanner"].iter().all(|unwanted| !text.contains(unwanted)),
        "{text}"
    );

    // The stdin program never calls this wrapper.
    let solution = "src/bin/snake-game/solution.rs";
    sandbox.write(
        solution,
        sandbox.read(solution).replace("[cell[0], cell[1]]", "[cell[1], cell[0]]"),
    );
    sandbox.judge(&["bundle", "snake-game"]).code(1).stderr(contains("WA on the sample"));
    sandbox
        .judge(&["bundle", "snake-game", "--judge", "luogu"])
        .success()
        .stdout(contains("fn main"));
    sandbox
        .judge(&["bundle", "colorful-snake", "--judge", "leetcode"])
        .code(2)
        .stderr(contains("not a LeetCode problem"));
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
        for text in [text, program] {
            assert!(text.len() <= 64_000, "{problem}: {} bytes", text.len());
            assert!(["mod kit", "#[test]"].iter().all(|unwanted| !text.contains(unwanted)));
        }
    }
}
