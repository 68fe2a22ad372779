//! Code keeps its meaning in the bundle's edition, or is refused.

use super::*;

const OLD: &str = "pub fn width() -> usize { [0u16].into_iter().map(|x| std::mem::size_of_val(&x)).sum() }
    #[macro_export] macro_rules! width { () => { [0u16].into_iter().map(|x| std::mem::size_of_val(&x)).sum::<usize>() } }";

fn with_old_crate(main: &str) -> Sandbox {
    let sandbox = package(&[("bin/a.rs", main)], "");
    extend_manifest(&sandbox, "[dependencies]\nold.path = 'old'");
    add_crate(&sandbox, "old", "2018", "", OLD);
    assert_eq!(answer_as_cargo(&sandbox), size_of::<&u16>().to_string());
    sandbox
}

#[test]
fn the_fixes_are_made_although_the_solution_needs_its_newer_edition() {
    for main in [
        "fn main() { print!(\"{}\", u64::try_from(old::width()).unwrap()) }",
        "mod m { pub fn f() -> u64 { old::width!().try_into().unwrap() } } fn main() { print!(\"{}\", m::f()) }",
        "struct W(usize); impl FromIterator<usize> for W { fn from_iter<I: IntoIterator<Item = usize>>(all: I) -> W { W(all.into_iter().sum()) } }
        fn main() { let all: Vec<usize> = [old::width()].into_iter().collect(); print!(\"{}\", W::from_iter(all).0) }",
    ] {
        bundled(&with_old_crate(main));
    }
}

#[test]
fn code_whose_fixes_cannot_be_worked_out_is_refused() {
    let main = "fn main() { let all: Vec<usize> = [old::width!()].into_iter().collect(); print!(\"{}\", all[0]) }";
    let run = with_old_crate(main).judge(&["bundle", "a", "--no-run"]);
    run.code(2).stderr(contains("lib.rs:2: cannot bundle this code of edition 2018 as 2021"));
}

#[test]
fn the_result_says_what_to_choose_on_the_form() {
    let sandbox = package(&[("bin/a.rs", "fn main() {}")], "");
    for (judge, choice) in
        [("luogu", "Rust 2024 with \"O2\" ticked"), ("codeforces", "Rust 2021 at")]
    {
        sandbox
            .judge(&["bundle", "a", "--judge", judge, "--no-verify"])
            .success()
            .stderr(contains(choice));
    }
}

/// A package of edition 2024, whose bin `a` prints 1 for its sample.
fn of_edition_2024(main: &str) -> Sandbox {
    let sandbox = package(&[("bin/a.rs", main)], "1");
    sandbox.edit("Cargo.toml", "2021", "2024");
    sandbox
}

#[test]
fn a_guard_that_the_judges_edition_would_hold_longer_is_refused_until_it_has_a_let() {
    let sandbox = of_edition_2024(
        "use std::{cell::RefCell, collections::HashMap};
        fn steps(n: usize, memo: &RefCell<HashMap<usize, usize>>) -> usize {
            if let Some(&known) = memo.borrow().get(&n) { known } else { memo.borrow_mut().insert(n, n); n }
        }
        fn main() { print!(\"{}\", steps(std::env::args().count(), &RefCell::new([(1, 1)].into()))) }",
    );
    let bundle = |judge: &str| sandbox.judge(&["bundle", "a", "--judge", judge]);
    bundle("luogu").success();
    bundle("cses")
        .code(1)
        .stdout("")
        .stderr(contains("a.rs:3: this does something else in edition 2021"));
    let old = "if let Some(&known) = memo.borrow().get(&n)";
    sandbox.edit(
        "src/bin/a.rs",
        old,
        "let found = memo.borrow().get(&n).copied(); if let Some(known) = found",
    );
    bundle("cses").success().stderr(contains("warning").not());
}

#[test]
fn temporaries_that_only_hold_memory_make_no_difference() {
    let sandbox = of_edition_2024(
        "fn first(text: &str) -> usize {
            if let Some(word) = text.to_lowercase().split(' ').next() { word.len() } else { vec![0; 2].len() }
        }
        fn main() { print!(\"{}\", first(\"A b\")) }",
    );
    sandbox.judge(&["bundle", "a", "--judge", "cses"]).success().stderr(contains("warning").not());
}

#[test]
fn an_iterator_whose_items_differ_in_the_judges_edition_is_refused() {
    let sandbox = of_edition_2024(
        "fn main() { let all: Box<[u8]> = Box::new([7]);
            print!(\"{}\", all.into_iter().map(|item| std::mem::size_of_val(&item)).sum::<usize>()) }",
    );
    let run = sandbox.judge(&["bundle", "a", "--judge", "kattis", "--no-run"]);
    run.code(1).stderr(contains("a.rs:2: this does something else in edition 2021"));
}
