//! The pass by names. In each program, what holds `KEEP` must stay and what holds `DROP` must go.

use super::{ParsedSource, Pruned, Roots, by_names};

fn pruned(program: &str) -> Pruned {
    by_names(&ParsedSource::new(program.into()).unwrap(), &Roots::Main)
}

fn check(programs: &[&str]) {
    for program in programs {
        let text = pruned(program).text.to_string();
        assert_eq!(
            text.matches("KEEP").count(),
            program.matches("KEEP").count(),
            "{text}"
        );
        assert!(!text.contains("DROP"), "{text}");
    }
}

#[test]
fn a_path_leads_to_one_of_several_namesakes() {
    check(&[
        "mod a { pub fn f() { KEEP } } mod b { pub fn f() { DROP } } fn main() { a::f() }",
        "mod a { pub fn f() { DROP } } fn f() { KEEP } use a::*; fn main() { f() }",
        "mod a { pub fn f() { KEEP } pub fn g() { DROP } } mod p { pub use crate::a::{f as h, g}; }
        use p::*; fn main() { let a = 1; h() }",
        "const N: u8 = KEEP; const M: u8 = DROP; fn main() { print!(\"{N} M\") }",
        "mod a { pub fn f() { KEEP } } mod b { pub fn f() {} } fn main() { use a as b; b::f() }",
    ]);
}

#[test]
fn a_method_needs_its_type_and_its_name() {
    check(&[
        "struct A; impl A { fn f() { KEEP; Self::g() } fn g() { KEEP } fn h(self) { DROP } }
        struct B; impl B { fn f() { DROP } fn g() { DROP } fn new() { DROP } }
        struct C; impl C { fn len(self) { DROP } }
        fn main() { A::f(); B; Vec::new().len() }",
        "trait T { fn f(self); fn g(self) { DROP } } impl T for u8 { fn f(self) { KEEP } }
        struct Idle; impl T for Idle { fn f(self) { DROP } } fn main() { 1.f() }",
        "struct A; impl A { fn zero() { KEEP } } fn main() { A; <T as Monoid>::Item::zero() }",
    ]);
}

#[test]
fn a_type_argument_that_rustc_can_infer_need_not_be_named() {
    check(&[
        "struct Heap<T>(T); struct Min(KEEP); struct Max(DROP);
        macro_rules! m { ($t:ty, $f:ident) => { impl Heap<$t> { pub fn $f() {} } } }
        m!(Min, least); m!(Max, most); fn main() { Heap::least() }",
        "struct Heap<T>(T); struct Min(KEEP); impl Default for Heap<Min> {} fn main() { Heap::default() }",
        "struct A; struct B(KEEP); impl Index<B> for A {} fn main() { A[0.into()] }",
        "struct B(DROP); impl From<B> for u8 {} fn main() { 0u8 }",
    ]);
}

#[test]
fn a_macro_is_read_where_it_is_called() {
    check(&[
        "macro_rules! m { () => { f() } } fn f() { DROP }
        mod a { fn f() { KEEP } pub fn g() { m!() } } fn main() { a::g() }",
        "macro_rules! m { () => { DROP } } macro_rules! m { () => { KEEP } } fn main() { m!() }",
        "mod a { pub mod b { pub fn f() { KEEP } } } macro_rules! m { ($x:ident) => { a::$x::f() } }
        fn main() { m!(b) }",
    ]);
}

#[test]
fn a_function_is_cut_out_of_a_macro_unless_some_call_may_need_it() {
    let define = "struct A; macro_rules! m { ($t:ty) => { impl $t { fn f() { KEEP } fn g() { G } } } } m!(A);";
    check(&[
        &format!("{} fn main() {{ A::f() }}", define.replace('G', "DROP")),
        &format!("{} fn main() {{ A::f(); struct B; m!(B); }}", define.replace('G', "KEEP")),
        "struct A; macro_rules! m { ($($f:ident)*) => { struct B; $(impl A { fn $f() { KEEP } })* } }
        m!(f); fn main() { B }",
    ]);
}

#[test]
fn an_obstacle_is_refused_at_once_only_if_no_guess_leads_to_it() {
    let library = "struct A; impl A { fn len(self) { env!(\"X\") } } fn data() { env!(\"Y\") }";
    for (main, is_found, is_sure) in [
        ("A;", false, false),
        ("A; x.len()", true, false),
        ("let data = 1;", true, false),
        ("A::len(A)", true, true),
        ("data()", true, true),
    ] {
        let Pruned {
            obstacles, refusal, ..
        } = pruned(&format!("{library} fn main() {{ {main} }}"));
        assert_eq!(
            (!obstacles.is_empty(), refusal.is_some()),
            (is_found, is_sure),
            "{main}"
        );
    }
    let variable =
        "macro_rules! m { ($name:ident, $mod:expr) => { type $name = N<$mod>; } } m!(A, 7);";
    assert!(
        pruned(&format!("{variable} fn main() {{ A }}"))
            .obstacles
            .is_empty()
    );
}
