//! What only rustc can tell is unused.

use super::*;

const OPERATORS: &str = "use std::ops::*;
    #[derive(Clone, Copy)] pub struct N(pub u8);
    impl Add for N { type Output = N; fn add(self, o: N) -> N { N(self.0 + o.0) } }
    impl Sub for N { type Output = N; fn sub(self, o: N) -> N { N(self.0 - o.0) } }
    impl Mul for N { type Output = N; fn mul(self, o: N) -> N { N(self.0 * o.0) } }
    impl Div for N { type Output = N; fn div(self, o: N) -> N { N(self.0 / o.0) } }";

fn operators_in(bundle: &str) -> Vec<&'static str> {
    ["add", "sub", "mul", "div"]
        .into_iter()
        .filter(|name| {
            bundle.contains(&format!("fn {name}(")) || bundle.contains(&format!(", {name}, "))
        })
        .collect()
}

#[test]
fn only_the_operator_that_is_used_stays_however_it_is_written() {
    let (imports, impls) = OPERATORS.split_at(OPERATORS.find("impl").unwrap());
    let in_one_call = format!("{imports} macro_rules! all {{ () => {{ {impls} }} }} all!();");
    let a_call_each = format!(
        "{imports} macro_rules! one {{ ($t:ident, $f:ident, $op:tt) => {{
            impl $t for N {{ type Output = N; fn $f(self, o: N) -> N {{ N(self.0 $op o.0) }} }}
        }} }} one!(Add, add, +); one!(Sub, sub, -); one!(Mul, mul, *); one!(Div, div, /);"
    );
    let main = "use my_lib::N; fn main() { print!(\"{}\", (N(2) * N(3)).0) }";
    for library in [OPERATORS, &in_one_call, &a_call_each] {
        let bundle = bundled(&package(&[("lib.rs", library), ("bin/a.rs", main)], "6"));
        assert_eq!(operators_in(&bundle), ["mul"], "{bundle}");
    }
}

#[test]
fn an_impl_that_only_a_bound_or_a_dead_branch_needs_stays_alone() {
    for (main, expected) in [
        (
            "fn square<T: Copy + std::ops::Add + std::ops::Mul<Output = T>>(x: T) -> T { x * x }
            fn main() { print!(\"{}\", square(my_lib::N(3)).0) }",
            ["add", "mul"],
        ),
        (
            "const TRACE: bool = false;
            fn main() { let x = my_lib::N(3); if TRACE { let _ = x - x; } print!(\"{}\", (x * x).0) }",
            ["sub", "mul"],
        ),
    ] {
        let bundle = bundled(&package(&[("lib.rs", OPERATORS), ("bin/a.rs", main)], "9"));
        assert_eq!(operators_in(&bundle), expected, "{bundle}");
    }
}

#[test]
fn an_operator_that_only_another_cfg_uses_stays() {
    for rest in [
        "fn f(x: N) -> N { #[cfg(elsewhere)] let x = x + x; x }",
        "#[cfg(elsewhere)] fn f(x: N) -> N { x + x } #[cfg(not(elsewhere))] fn f(x: N) -> N { x }",
        "macro_rules! there { ($s:stmt) => { #[cfg(elsewhere)] { $s } } } fn f(mut x: N) -> N { there!(x = x + x); x }",
    ] {
        let start = "fn main() { print!(\"{}\", f(N(3)).0) }";
        let in_library =
            (format!("{OPERATORS} {}", rest.replace("fn f", "pub fn f")), start.to_string());
        for (library, main) in [(OPERATORS.into(), format!("{rest} {start}")), in_library] {
            let main = format!("#![allow(warnings)] use my_lib::*; {main}");
            let sandbox = package(&[("lib.rs", &library), ("bin/a.rs", &main)], "3");
            sandbox.compile(
                "elsewhere",
                &bundled(&sandbox),
                &["--edition=2021", "--cfg=elsewhere"],
            );
            sandbox.command(sandbox.path("elsewhere")).assert().stdout("6");
        }
    }
}

#[test]
fn an_impl_that_never_runs_stays_if_it_decides_which_method_does() {
    // Both `pick`s run, so only counting the calls shows that one of them has moved.
    let library = "pub trait Fast { fn never(&self); } pub struct A; pub struct B; pub struct C;
        impl Fast for A { fn never(&self) {} } impl Fast for B { fn never(&self) { print!(\"b\") } }
        pub struct Slow; impl Slow { pub fn pick(&self) -> u8 { 0 } }
        pub struct Kind<T>(pub T); impl<T: Fast> Kind<T> { pub fn pick(&self) -> u8 { 1 } }
        impl<T> std::ops::Deref for Kind<T> { type Target = Slow; fn deref(&self) -> &Slow { &Slow } }";
    let main = "use my_lib::*; fn main() { B.never(); print!(\"{}{}{}\", Kind(A).pick(), Kind(B).pick(), Kind(C).pick()) }";
    bundled(&package(&[("lib.rs", library), ("bin/a.rs", main)], "b110"));
}

#[test]
fn an_impl_that_never_runs_stays_if_it_decides_a_type_or_a_constant() {
    let library = "pub trait Int { fn zero() -> Self; } pub struct Point<T: Int>(pub T);
        impl Int for i32 { fn zero() -> i32 { 0 } } impl Int for u64 { fn zero() -> u64 { 0 } }
        pub trait Plain { const SHOWS: bool = false; } impl<T> Plain for T {}
        pub struct Wrap<T>(T); impl<T: std::fmt::Display> Wrap<T> { pub const SHOWS: bool = true; }
        pub struct P; impl std::fmt::Display for P { fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result { Ok(()) } }";
    for body in [
        "let mut p = Point(1); for _ in 0..2 { p.0 -= 1 } let it = p.0 < 0 && u64::zero() == 0;",
        "let it = <Wrap<P>>::SHOWS || <Wrap<()>>::SHOWS;",
    ] {
        let main =
            format!("#![allow(unused)] use my_lib::*; fn main() {{ {body} print!(\"{{it}}\") }}");
        bundled(&package(&[("lib.rs", library), ("bin/a.rs", &main)], "true"));
    }
}
