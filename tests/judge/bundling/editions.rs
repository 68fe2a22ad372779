//! Newer code must not keep older code from its edition's fixes.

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
fn fixes_that_cannot_be_worked_out_get_a_warning() {
    let main = "fn main() { let all: Vec<usize> = [old::width!()].into_iter().collect(); print!(\"{}\", all[0]) }";
    let run = with_old_crate(main).judge(&["bundle", "a", "--no-run"]);
    run.stderr(contains("warning: code of edition 2018 may behave differently as 2021"));
}

#[test]
fn the_result_says_what_to_choose_on_the_form() {
    let sandbox = package(&[("bin/a.rs", "fn main() {}")], "");
    for (judge, choice) in
        [("luogu", "Rust 2024, and tick \"O2\"\n"), ("codeforces", "Rust 2021\n")]
    {
        sandbox
            .judge(&["bundle", "a", "--judge", judge, "--no-verify"])
            .success()
            .stderr(contains(choice));
    }
}
