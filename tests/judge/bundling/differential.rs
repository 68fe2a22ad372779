//! Seeded workspaces, run through Cargo and as bundles.
//!
//! Every module draws its names from the same few, so that names say little about what is used.
//! Most kinds of module have a fallback that compiles and gives another number, so that dropping the
//! wrong thing changes the output.

use super::*;

const CRATES: usize = 3;
const MODULES: usize = 12;
const NAMES: [&str; 3] = ["get", "len", "value"];

/// Each defines `NAME()`, from `INNER` (a call into an earlier module) and `NUMBER`.
const KINDS: [&str; 10] = [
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
];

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

fn workspace(seed: u64) -> Sandbox {
    let (sandbox, mut random) = (package(&[], ""), Random(seed));
    let (mut calls, mut dependencies) = (vec!["1".to_string()], String::new());
    for krate in (0..CRATES).map(|index| format!("c{index}")) {
        let mut source = String::new();
        for module in (0..MODULES).map(|index| format!("m{index}")) {
            let name = random.below(NAMES.len());
            let inner = calls[random.below(calls.len())].replace(&format!("{krate}::"), "crate::");
            let body = KINDS[random.below(KINDS.len())]
                .replace("NAME", NAMES[name])
                .replace("OTHER", NAMES[(name + 1) % NAMES.len()])
                .replace("NUMBER", &(1 + random.below(999)).to_string())
                .replace("MODULE", &module)
                .replace("INNER", &inner);
            source += &format!("pub mod {module} {{\n{body}\n}}\n");
            calls.push(format!("{krate}::{module}::{}()", NAMES[name]));
        }
        let tables =
            format!("[features]\non = []\n[dependencies]\n{}", dependencies.replace("'c", "'../c"));
        add_crate(&sandbox, &krate, ["2018", "2021", "2024"][random.below(3)], &tables, &source);
        let features = ["", "'on'"][random.below(2)];
        dependencies += &format!("{krate} = {{ path = '{krate}', features = [{features}] }}\n");
    }
    extend_manifest(&sandbox, &format!("[dependencies]\n{dependencies}"));
    let chosen: Vec<_> = (0..6).map(|_| &*calls[1 + random.below(calls.len() - 1)]).collect();
    sandbox.write(
        "src/bin/a.rs",
        format!("fn main() {{ println!(\"{{:?}}\", [{}]) }}", chosen.join(", ")),
    );
    sandbox
}

#[test]
fn generated_workspaces_print_the_same_under_cargo_and_as_bundles() {
    const SEEDS: usize = 6;
    let mut kept_modules = 0;
    for seed in 0..SEEDS as u64 {
        println!("seed {seed}");
        let sandbox = workspace(seed);
        answer_as_cargo(&sandbox);
        kept_modules += bundled_both_ways(&sandbox).matches("pub mod m").count();
    }
    assert!(kept_modules < SEEDS * CRATES * MODULES * 2 / 3, "{kept_modules} modules were kept");
}
