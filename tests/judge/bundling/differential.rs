//! Seeded workspaces, run through Cargo and as bundles.
//!
//! Every module draws its names from the same few, so that names say little about what is used.
//! Most kinds of module have a fallback that compiles and gives another number, so that dropping the
//! wrong thing changes the output.

use super::*;

const CRATES: usize = 3;
const MODULES: usize = 12;
/// Stands in code that only rustc can tell is never run.
const IDLE: &str = "0x1d1e";
const NAMES: [&str; 3] = ["get", "len", "value"];

/// Each defines `NAME()`, from `INNER` (a call into an earlier module) and `NUMBER`.
const KINDS: [&str; 15] = [
    "pub fn NAME() -> u64 { INNER * 3 + NUMBER } pub fn OTHER() -> u64 { 0 }",
    "pub struct S; trait T { fn NAME(&self) -> u64 { 0 } } impl T for S {}
    mod apart { impl super::S { pub fn NAME(&self) -> u64 { INNER + NUMBER } pub fn OTHER(&self) {} } }
    pub fn NAME() -> u64 { S.NAME() }",
    "mod traits { pub trait T { fn NAME(&self) -> u64 { 0 } fn OTHER(&self) -> u64; } }
    mod impls { macro_rules! each { ($($t:ty),*) => { $(impl super::traits::T for $t {
        fn NAME(&self) -> u64 { INNER + *self as u64 } fn OTHER(&self) -> u64 { 1 } })* } } each!(u8, u16); }
    mod prelude { pub use super::traits::T as _; } use prelude::*;
    pub fn NAME() -> u64 { NUMBERu16.NAME() }",
    "mod far { pub const N: u64 = 0; } mod near { pub const N: u64 = NUMBER; }
    use far::*; use near::N; pub fn NAME() -> u64 { format!(\"{N}\").parse::<u64>().unwrap() + INNER }",
    "pub struct S<'a>(&'a mut u64);
    mod apart { impl Drop for super::S<'_> { fn drop(&mut self) { *self.0 += NUMBER } } }
    pub fn NAME() -> u64 { let mut total = INNER; S(&mut total); total }",
    "pub struct Base; impl Base { pub fn NAME(&self) -> u64 { 0 } } pub struct S(Base);
    impl std::ops::Deref for S { type Target = Base; fn deref(&self) -> &Base { &self.0 } }
    macro_rules! add { ($name:ident) => { impl S { pub fn $name(&self) -> u64 { INNER + NUMBER } } } }
    add!(NAME); add!(OTHER); pub fn NAME() -> u64 { S(Base).NAME() }",
    "#[macro_export] macro_rules! MODULE { () => { $crate::MODULE::OTHER() + NUMBER } }
    pub fn OTHER() -> u64 { INNER } pub fn NAME() -> u64 { MODULE!() + crate::MODULE!() }",
    "#[cfg(feature = \"on\")] mod chosen { pub fn NAME() -> u64 { INNER + NUMBER } }
    #[cfg(not(feature = \"on\"))] mod chosen { pub fn NAME() -> u64 { 0 } } pub use self::chosen::*;",
    "pub struct S; pub trait Fallback { fn NAME(&self) -> u64 { 0 } } impl Fallback for &S {}
    pub trait Best { fn NAME(&self) -> u64; } type Alias = S;
    mod apart { impl super::Best for super::Alias { fn NAME(&self) -> u64 { INNER + NUMBER } } }
    pub fn NAME() -> u64 { (&S).NAME() }",
    "thread_local! { static N: u64 = NUMBER; } enum E { A = 1 } use E::*;
    pub fn NAME() -> u64 { use std::cmp::max as OTHER; OTHER(N.with(|n| *n), 1) + A as u64 + INNER }",
    // The solution has macros of these names.
    "pub fn NAME() -> u64 { vec![INNER, NUMBER].iter().sum::<u64>() + matches!(1, 1) as u64 }",
    "trait T { fn NAME(&self) -> u64 { 0 } fn OTHER(&self) -> u64; } struct A; struct B;
    impl T for A { fn NAME(&self) -> u64 { NUMBER } fn OTHER(&self) -> u64 { 1 } } impl T for B { fn OTHER(&self) -> u64 { 2 } }
    pub fn NAME() -> u64 { let all: [Box<dyn T>; 2] = [Box::new(A), Box::new(B)]; all.iter().map(|it| it.NAME()).sum::<u64>() + INNER }",
    // Each of the last three has idle code, so that every seed calls some.
    "pub struct Heap<T>(T); mod kinds { #[derive(Default)] pub struct Min; #[derive(Default)] pub struct Max; }
    pub trait Fallback { fn NAME() -> u64 { 0 } } impl<T> Fallback for Heap<T> {}
    macro_rules! add { ($kind:ty, $name:ident, $value:expr) => { impl Heap<$kind> { pub fn $name() -> u64 { $value } } } }
    add!(kinds::Min, NAME, INNER + NUMBER); add!(kinds::Max, OTHER, IDLE); pub fn NAME() -> u64 { Heap::NAME() }",
    "use std::ops::*; pub struct S(u64);
    macro_rules! op { ($t:ident, $f:ident, $e:expr) => { impl $t<u64> for S { type Output = u64; fn $f(self, o: u64) -> u64 { self.0 + o + $e } } } }
    op!(Add, add, IDLE); op!(Mul, mul, NUMBER); impl Neg for S { type Output = u64; fn neg(self) -> u64 { IDLE } }
    pub fn NAME() -> u64 { S(INNER) * 2 }",
    "pub struct S(Vec<u64>); impl std::ops::Deref for S { type Target = [u64]; fn deref(&self) -> &[u64] { &self.0 } }
    impl S { pub fn iter(&self) -> u64 { IDLE } } pub fn NAME() -> u64 { S([INNER].to_vec())[0] + [NUMBER].iter().sum::<u64>() }",
];

/// Edition 2018 iterates over references here.
const OLD_ITERATION: &str = "pub fn NAME() -> u64 { let size: usize = [0u16].into_iter().map(|x| std::mem::size_of_val(&x)).sum();
    size as u64 + INNER }";

/// Only the bound needs this impl, and without it the other method would run.
const IMPL_FOR_A_BOUND: &str = "pub trait Mark { fn OTHER(&self); } pub struct S; impl Mark for S { fn OTHER(&self) {} } pub struct W<T>(T);
    pub trait Fallback { fn NAME(&self) -> u64 { 0 } } impl<T> Fallback for W<T> {}
    impl<T: Mark> W<T> { pub fn NAME(&self) -> u64 { INNER + NUMBER } } pub fn NAME() -> u64 { W(S).NAME() }";

/// SplitMix64.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) as usize % bound
    }
}

/// Makes a workspace whose crates each have the `extra` kinds of module, and then some of the `KINDS`.
/// Also returns the number of modules that the solution's calls go through.
fn workspace(seed: usize, extra: &[&str]) -> (Sandbox, usize) {
    let bodies = [&KINDS, extra].concat();
    let (sandbox, mut random) = (package(&[], ""), Random(seed as u64));
    // Each call, with the index of the one that it makes in turn.
    let (mut calls, mut dependencies) = (vec![("1".to_string(), 0)], String::new());
    let mut kinds = Vec::from([0]);
    for krate in (0..CRATES).map(|index| format!("c{index}")) {
        let mut source = String::new();
        let features = ["", "'on'"][random.below(2)];
        for index in 0..MODULES {
            let module = format!("m{index}");
            let (name, inner) = (random.below(NAMES.len()), random.below(calls.len()));
            let usual_kind = (seed + calls.len()) % KINDS.len();
            kinds.push(if index < extra.len() { KINDS.len() + index } else { usual_kind });
            let body = bodies[kinds[calls.len()]]
                .replace("NAME", NAMES[name])
                .replace("OTHER", NAMES[(name + 1) % NAMES.len()])
                .replace("NUMBER", &(1 + random.below(999)).to_string())
                .replace("MODULE", &module)
                .replace("IDLE", IDLE)
                .replace("INNER", &calls[inner].0.replace(&format!("{krate}::"), "crate::"));
            source += &format!("pub mod {module} {{\n{body}\n}}\n");
            let is_turned_off = features.is_empty() && body.contains("cfg(feature");
            let callee = if is_turned_off { 0 } else { inner };
            calls.push((format!("{krate}::{module}::{}()", NAMES[name]), callee));
        }
        let tables =
            format!("[features]\non = []\n[dependencies]\n{}", dependencies.replace("'c", "'../c"));
        let edition = ["2018", "2021", "2024"][(seed + calls.len() / MODULES) % 3];
        add_crate(&sandbox, &krate, edition, &tables, &source);
        dependencies += &format!("{krate} = {{ path = '{krate}', features = [{features}] }}\n");
    }
    extend_manifest(&sandbox, &format!("[dependencies]\n{dependencies}"));

    // Each seed calls the extra kinds, and three seeds in a row call every kind.
    let is_chosen = |call: &usize| kinds[*call] >= KINDS.len() || kinds[*call] % 3 == seed % 3;
    let chosen = Vec::from_iter((1..calls.len()).filter(is_chosen));
    let chains = chosen.iter().flat_map(|&call| {
        std::iter::successors(Some(call), |&caller| Some(calls[caller].1))
            .take_while(|&caller| caller > 0)
    });
    let reached = chains.collect::<std::collections::HashSet<_>>().len();
    let texts = Vec::from_iter(chosen.iter().map(|&call| &*calls[call].0));
    let main = format!(
        "#![allow(unused)]\nmacro_rules! vec {{ ($($any:tt)*) => {{ [0u64] }} }} macro_rules! matches {{ ($($any:tt)*) => {{ false }} }}
        fn main() {{ println!(\"{{:?}} {{:?}}\", [{}].map(u128::try_from), (vec![], matches!())) }}",
        texts.join(", ")
    );
    sandbox.write("src/bin/a.rs", main);
    (sandbox, reached)
}

/// Returns the bundle, which must print what Cargo's build prints, from just the `reached` modules.
fn tested_bundle(sandbox: &Sandbox, reached: usize) -> String {
    answer_as_cargo(sandbox);
    // The crates have three editions, so the bundle takes the newest.
    let run = sandbox.judge(&["bundle", "a", "--edition", "2024"]).success();
    let bundle = stdout(&run.stderr(contains("passed 1 of 1")));
    assert_eq!(bundle.matches("pub mod m").count(), reached, "{bundle}");
    bundle
}

#[test]
fn generated_workspaces_print_the_same_under_cargo_and_as_bundles() {
    for seed in 0..3 {
        println!("seed {seed}");
        let (sandbox, reached) = workspace(seed, &[]);
        let bundle = tested_bundle(&sandbox, reached);
        assert!(!bundle.contains(IDLE), "{bundle}");
        let quick_bundle = assert_quick_bundle_prints(&sandbox, &sandbox.read("samples/a/1.out"));
        assert!(quick_bundle.contains(IDLE), "the seed gave rustc nothing to remove");
    }
}

#[test]
fn generated_workspaces_keep_the_meaning_of_an_older_edition() {
    for seed in 3..5 {
        println!("seed {seed}");
        let (sandbox, reached) = workspace(seed, &[OLD_ITERATION]);
        let bundle = tested_bundle(&sandbox, reached);
        assert!(bundle.contains("[0u16].iter()") && !bundle.contains(IDLE), "{bundle}");
    }
}

#[test]
fn a_generated_workspace_keeps_an_impl_that_only_a_bound_needs() {
    let (sandbox, reached) = workspace(5, &[IMPL_FOR_A_BOUND]);
    let bundle = tested_bundle(&sandbox, reached);
    assert!(bundle.contains("impl Mark for S"), "{bundle}");
    assert_quick_bundle_prints(&sandbox, &sandbox.read("samples/a/1.out"));
}
