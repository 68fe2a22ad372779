//! In a project for AtCoder, each other way to build after the one that builds the crates.

use crate::meter::{JUDGE, Meter, Run};

/// A first build happens only once in a project, so each round makes new ones.
const ROUNDS: usize = 3;

/// A project's folder, and a shell command in which `$0` is `judge`.
type Step = (&'static str, &'static str);

/// The project `own-crates` has no dependency, and so just the user's own crates.
const STEPS: [Step; 7] = [
    ("round", "cargo build --release"),
    ("first-test", "cargo test"),
    ("own-crates", "cargo build --release"),
    ("round", r#""$0" test a"#),
    ("round", r#""$0" test a --debug"#),
    ("round", r#""$0" bundle a"#),
    ("round", r#"echo 'judge = "codeforces"' >src/bin/a/problem.toml && "$0" test a"#),
];

pub fn measure(meter: &mut Meter) {
    let mut best_times = [f64::INFINITY; STEPS.len()];
    for _ in 0..ROUNDS {
        make_projects(meter);
        for (best, (folder, command)) in best_times.iter_mut().zip(STEPS) {
            *best = best.min(time_in(meter, folder, command));
        }
    }
    let [whole, testing, own, later @ ..] = best_times;
    meter.inform("build: ms for AtCoder's usual crates", whole);
    meter.at_most("build: a new project's first cargo test / its first build", testing / own, 2.0);
    let names = ["test for AtCoder", "--debug", "proof", "test for Codeforces"];
    for (what, time) in names.into_iter().zip(later) {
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
