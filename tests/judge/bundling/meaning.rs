//! A bundle must do what Cargo's build does, also where the difference would compile.

use super::*;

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
    bundled_both_ways(&sandbox);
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
        bundled_both_ways(&package(&[("lib.rs", library), ("bin/a.rs", main), ("tests.rs", &tests)], "1"));
    }
}

#[test]
fn what_acts_without_being_named_is_kept() {
    const TRAIT: &str = "pub struct M<const N: usize>;
        pub trait Tag { fn t() -> u8 { 0 } } impl<const N: usize> Tag for M<N> {}";
    let main = "#[allow(unused)] use my_lib::{M, Tag}; fn main() { print!(\"{}\", M::<2>::t()) }";
    // Without any of these, the trait's default runs instead.
    for hidden in [
        "mod a { impl crate::M<{ 1 + 1 }> { pub fn t() -> u8 { 1 } } }",
        "mod a { type Two = crate::M<2>; type Again = Two; impl Again { pub fn t() -> u8 { 1 } } }",
        "mod a { pub trait P { type Is; } pub struct K; impl P for K { type Is = u8; } use crate::M as Other; impl Other<2> { pub fn t() -> <K as P>::Is { 1 } } }",
        "mod a { const _: () = { impl crate::M<2> { pub fn t() -> u8 { 1 } } }; }",
        "mod a { fn idle() { impl crate::M<2> { pub fn t() -> u8 { 1 } } } }",
        "mod a { macro_rules! add { ($to:ty, $($name:ident)*) => { impl $to { $(pub fn $name() -> u8 { 1 })* } } } add!(crate::M<2>, s t); }",
        "mod a { macro_rules! method { () => { pub fn t() -> u8 { 1 } } } impl crate::M<2> { method!(); } }",
    ] {
        let library = format!("{TRAIT} {hidden}");
        bundled_both_ways(&package(&[("lib.rs", &library), ("bin/a.rs", main)], "1"));
    }

    let library = "pub static USED: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);
        mod heap {
            use std::alloc::*;
            struct Counting;
            unsafe impl GlobalAlloc for Counting {
                unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
                    crate::USED.store(true, std::sync::atomic::Ordering::SeqCst);
                    System.alloc(layout)
                }
                unsafe fn dealloc(&self, block: *mut u8, layout: Layout) { System.dealloc(block, layout) }
            }
            #[global_allocator] static HEAP: Counting = Counting;
        }";
    let main = "fn main() { std::hint::black_box(vec![0]); print!(\"{:?}\", my_lib::USED) }";
    bundled_both_ways(&package(&[("lib.rs", library), ("bin/a.rs", main)], "true"));
}

#[test]
fn names_keep_their_meaning() {
    // Each row is a library and a `main.rs` that prints 1.
    for (library, main) in [
        (
            "macro_rules! define { ($name:ident, $value:expr) => { #[macro_export] macro_rules! $name { () => { $value * $crate::ONE } } } }
            mod inner { define!(one, 3 - 2); } pub const ONE: u8 = 1;",
            "use my_lib::one; fn main() { print!(\"{}\", one!() * my_lib::one!()) }",
        ),
        (
            "pub const N: u8 = 9; pub mod inner { pub const N: u8 = 1; }",
            "fn main() { let _ = my_lib::N; { use ::my_lib::inner as my_lib; print!(\"{}\", my_lib::N) } }",
        ),
        (
            "pub const N: u8 = 9; pub mod names { pub mod my_lib { pub const N: u8 = 1; } }",
            "use ::my_lib::names::*; fn main() { print!(\"{}\", my_lib::N) }",
        ),
        (
            "pub mod my_lib { pub const N: u8 = 1; }",
            "use my_lib::my_lib; fn main() { print!(\"{}\", my_lib::N) }",
        ),
        (
            "#[macro_export] macro_rules! one { () => { unsafe { $crate::get() } } } pub unsafe fn get() -> u8 { let idle = 1; 1 }",
            "#![forbid(unused_imports, unused_variables, unsafe_code)]\nuse my_lib::{self, one}; fn main() { print!(\"{}\", one!()) }",
        ),
        (
            "pub trait Size { fn size(&self) -> u8; } mod own { pub struct Vec<T>(T); }
            mod foreign { impl<T> crate::Size for Vec<T> { fn size(&self) -> u8 { 1 } } }",
            "use my_lib::Size; fn main() { print!(\"{}\", Some(0).into_iter().collect::<Vec<u8>>().size()) }",
        ),
    ] {
        let sandbox = package(&[("lib.rs", library), ("bin/a.rs", main)], "1");
        assert_quick_bundle_prints(&sandbox, "1");
        sandbox.judge(&["bundle", "a"]).success().stderr(contains("passed 1 of 1"));
    }
}

#[test]
fn the_solutions_macros_do_not_reach_into_its_libraries() {
    let library = "pub fn f() -> u8 { dbg!(1) } pub fn g() -> usize { vec![0].len() }
        #[macro_export] macro_rules! quiet { () => { macro_rules! vec { ($x:expr) => { [0, 0] } } } }
        #[macro_export] macro_rules! theirs { () => { dbg!(1) } }";
    for main in [
        "//! About it.\n#![allow(unused)]\n/// Nine.\nmacro_rules! dbg { ($x:expr) => { 9 } }
        fn main() { print!(\"{}\", my_lib::f() + my_lib::theirs!() - dbg!(0)) }",
        "#[macro_use] mod local { macro_rules! dbg { ($x:expr) => { 9 } } } fn main() { print!(\"{}\", my_lib::f() + dbg!(0) - 9) }",
        "my_lib::quiet!(); fn main() { print!(\"{}\", my_lib::g()) }",
    ] {
        let sandbox = package(&[("lib.rs", library), ("bin/a.rs", main)], "");
        assert_eq!(answer_as_cargo(&sandbox), "1");
        bundled_both_ways(&sandbox);
    }
}

#[test]
fn a_librarys_macros_give_way_as_they_do_under_cargo() {
    let library = "#[macro_export] macro_rules! one { () => { 1 } } #[macro_export] macro_rules! dbg { ($x:expr) => { 0 } }
        #[macro_export] macro_rules! two { () => { one!() + one!() } } pub mod m { pub fn two() -> u8 { two!() } }";
    for (main, answer) in [
        (
            "#[macro_use(one)] extern crate my_lib; fn main() { print!(\"{} {}\", one!(), dbg!(7)) }",
            "1 7",
        ),
        (
            "#[macro_use] extern crate my_lib; macro_rules! one { () => { 5 } } fn main() { print!(\"{} {}\", two!(), my_lib::m::two()) }",
            "10 2",
        ),
    ] {
        let sandbox = package(&[("lib.rs", library), ("bin/a.rs", main)], "");
        assert_eq!(answer_as_cargo(&sandbox), answer);
        bundled_both_ways(&sandbox);
    }
}

#[test]
fn what_only_another_cfg_uses_is_kept() {
    let library = "pub struct S;
        impl S { pub fn name(&self) -> u8 { helper() } }
        pub trait Named { fn name(&self) -> u8 { 0 } } impl Named for S {}
        mod more { pub trait Twice { fn twice(&self) -> u8; } impl Twice for u8 { fn twice(&self) -> u8 { self * 2 } } }
        enum Count { One = 1 } use {Count::*, more::Twice};
        fn helper() -> u8 { (One as u8).twice() }
        #[macro_export] macro_rules! show { ($out:expr) => { $out.write_all(&[b'0' + $crate::S.name()]).unwrap() } }";
    let main = "#![allow(unused)] use my_lib::*; use std::io::Write;
        fn main() { #[cfg(elsewhere)] show!(std::io::stdout()); print!(\"1\") }";
    let sandbox = package(&[("lib.rs", library), ("bin/a.rs", main)], "1");
    sandbox.compile("elsewhere", &bundled(&sandbox), &["--edition=2021", "--cfg=elsewhere"]);
    sandbox.command(sandbox.path("elsewhere")).assert().stdout("21");
}

#[test]
fn older_editions_keep_their_meaning() {
    let main = "fn main() { print!(\"{} \", old::width()); old::order(); ancient::gen() }";
    let sandbox = package(&[("bin/a.rs", main)], "");
    extend_manifest(&sandbox, "[dependencies]\nold.path = 'old'\nancient.path = 'ancient'");
    let old = "struct D; impl Drop for D { fn drop(&mut self) { print!(\"dropped \") } }
        impl D { fn none(&self) -> Option<u8> { None } }
        pub fn width() -> usize { [0u8].into_iter().map(|item| std::mem::size_of_val(&item)).sum() }
        pub fn order() { if let Some(_) = D.none() {} else { print!(\"else \") }; }
        pub fn tail() -> Option<u8> { let _first = D; D.none() }";
    add_crate(&sandbox, "old", "2018", "", old);
    let ancient = "mod a { pub fn async() -> &'static ToString { &1 } }
        mod b { use a::async; pub fn f() { print!(\"{}\", async().to_string() + &::a::async().to_string()) } }
        pub fn gen() { b::f() }";
    add_crate(&sandbox, "ancient", "2015", "", ancient);
    assert_eq!(answer_as_cargo(&sandbox), format!("{} else dropped 11", size_of::<&u8>()));
    let for_2024 = ["bundle", "a", "--judge", "luogu"];
    sandbox
        .judge(&for_2024)
        .success()
        .stderr(contains("passed 1 of 1").and(contains("warning").not()));

    sandbox
        .write("src/bin/a.rs", "fn main() { old::tail(); }")
        .write("samples/a/1.out", "dropped dropped");
    sandbox
        .judge(&for_2024)
        .success()
        .stderr(contains("passed 1 of 1").and(contains("warning").not()));
    sandbox
        .judge(&["bundle", "a", "--no-verify"])
        .success()
        .stderr(contains("some code is of edition 2018"));
}
