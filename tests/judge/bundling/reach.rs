//! A crate costs nothing unless the solution reaches it.

use super::*;

/// `all` passes on `used` and `idle`. Building `idle` leaves the file `idle/built`.
fn with_facade(facade: &str, main: &str) -> Sandbox {
    let sandbox = package(&[("bin/a.rs", main)], "7");
    extend_manifest(&sandbox, "[dependencies]\nall.path = 'all'\nidle.path = 'idle'");
    add_crate(
        &sandbox,
        "all",
        "2021",
        "[dependencies]\nused.path = '../used'\nidle.path = '../idle'",
        facade,
    );
    add_crate(
        &sandbox,
        "used",
        "2021",
        "",
        "pub fn seven() -> u8 { 7 } pub fn home() -> &'static str { env!(\"PATH\") }",
    );
    let idle = "include!(concat!(env!(\"OUT_DIR\"), \"/UNWANTED.rs\")); pub fn other() {}";
    add_crate(&sandbox, "idle", "2021", "", idle);
    let script = r#"fn main() {
        std::fs::write("built", "").unwrap();
        std::fs::write(std::env::var("OUT_DIR").unwrap() + "/UNWANTED.rs", "").unwrap();
    }"#;
    sandbox.write("idle/build.rs", script);
    sandbox
}

#[test]
fn a_facade_may_pass_crates_on_through_a_macro() {
    for rule in [
        "$(pub use $c::{self, *};)*",
        "$(pub extern crate $c; pub use $c::*;)*",
        "pub mod all { $(pub use $c::{self, *};)* } pub use all::*;",
    ] {
        let facade =
            format!("macro_rules! pass {{ ($($c:ident),*) => {{ {rule} }} }} pass!(used, idle);");
        let sandbox = with_facade(
            &facade,
            "fn main() { print!(\"{}\", all::seven().min(all::used::seven())) }",
        );
        bundled_both_ways(&sandbox);
    }
}

#[test]
fn a_crate_that_is_not_reached_is_not_built() {
    let main = "use all::*; fn main() { let idle = seven(); print!(\"{}\", idle) }";
    let sandbox = with_facade("pub use used::*; pub use idle::*;", main);
    assert!(!bundled_both_ways(&sandbox).contains("mod idle"));
    assert!(!sandbox.path("idle/built").exists());
}

#[test]
fn a_refusal_comes_before_anything_is_built() {
    let sandbox = with_facade("pub use used::*;", "fn main() { idle::other(); all::home(); }");
    sandbox
        .judge(&["bundle", "a", "--rustc", "./missing"])
        .code(2)
        .stderr(contains("cannot bundle `env!`"));
    assert!(!sandbox.path("idle/built").exists());
}
