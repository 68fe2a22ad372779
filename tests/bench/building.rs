//! In a project for AtCoder, each other way to build after the one that builds the crates.

use crate::meter::{JUDGE, Meter, Run};

/// A first build happens only once in a project, so each round makes new ones.
const ROUNDS: usize = 3;

/// Each other way to build, and its shell command, in which `$0` is `judge`.
const VARIANTS: [(&str, &str); 4] = [
    ("test for AtCoder", r#""$0" test a"#),
    ("--debug", r#""$0" test a --debug"#),
    ("proof", r#""$0" bundle a"#),
    (
        "test for Codeforces",
        r#"echo 'judge = "codeforces"' >src/bin/a/problem.toml && "$0" test a"#,
    ),
];

pub fn measure(meter: &mut Meter) {
    let [mut whole, mut testing, mut own] = [f64::INFINITY; 3];
    let mut variant_times = [f64::INFINITY; VARIANTS.len()];
    for _ in 0..ROUNDS {
        make_projects(meter);
        whole = whole.min(time_in(meter, "round", "cargo build --release"));
        testing = testing.min(time_in(meter, "first-test", "cargo test"));
        // A project with no dependency has just the user's own crates.
        own = own.min(time_in(meter, "own-crates", "cargo build --release"));
        for ((_, command), best) in VARIANTS.into_iter().zip(&mut variant_times) {
            *best = best.min(time_in(meter, "round", command));
        }
    }
    meter.inform("build: ms for AtCoder's usual crates", whole);
    meter.at_most("build: a new project's first cargo test / its first build", testing / own, 2.0);
    for ((what, _), time) in VARIANTS.into_iter().zip(variant_times) {
        let what = format!("build: then the first {what} / the own crates' build");
        meter.at_most(&what, time / own, 1.5);
    }
}

fn make_projects(meter: &Meter) {
    for (folder, flags) in [("round", "--for atcoder"), ("first-test", ""), ("own-crates", "")] {
        let init = format!(r#"rm -rf {folder} && "$0" init {folder} {flags}"#);
        time_in(meter, ".", &init);
        time_in(meter, folder, r#""$0" new a && cargo fetch"#);
    }
    let main = "use itertools::Itertools;
        fn main() { proconio::input! { a: [i64; 2] } println!(\"{}\", [a[0] + a[1]].iter().join(\"\")); }";
    meter.write("round/src/bin/a/main.rs", main);
}

fn time_in(meter: &Meter, folder: &str, command: &str) -> f64 {
    let script =
        format!(r#"cd {folder} && export JUDGE="$0" && unset CARGO_TARGET_DIR && {command}"#);
    meter.best_times(1, [Run::of(&["sh", "-c", &script, JUDGE])])[0]
}
