//! In a project for AtCoder, each other way to build after the one that builds the crates.

use crate::meter::{JUDGE, Meter, Run};

pub fn measure(meter: &mut Meter) {
    let time_in = |meter: &Meter, folder: &str, command: &str| {
        let script = format!(
            "cd {folder} && JUDGE=\"$0\" && export JUDGE && unset CARGO_TARGET_DIR && {command}"
        );
        meter.best_times(1, [Run::of(&["sh", "-c", &script, JUDGE])])[0]
    };
    for (folder, flags) in [("round", "--for atcoder"), ("first-test", ""), ("own-crates", "")] {
        time_in(
            meter,
            ".",
            &format!("\"$0\" init {folder} {flags} && cd {folder} && \"$0\" new a && cargo fetch"),
        );
    }
    let main = "use itertools::Itertools;
        fn main() { proconio::input! { a: [i64; 2] } println!(\"{}\", [a[0] + a[1]].iter().join(\"\")); }";
    meter.write("round/src/bin/a/main.rs", main);
    let whole = time_in(meter, "round", "cargo build --release");
    meter.inform("build: ms for AtCoder's usual crates", whole);
    // A project with no dependency has just the user's own crates.
    let [testing, own] = [("first-test", "cargo test"), ("own-crates", "cargo build --release")]
        .map(|it| time_in(meter, it.0, it.1));
    meter.at_most("build: a new project's first cargo test / its first build", testing / own, 2.0);
    for (what, command) in [
        ("test for AtCoder", "\"$0\" test a"),
        ("--debug", "\"$0\" test a --debug"),
        ("proof", "\"$0\" bundle a"),
        (
            "test for Codeforces",
            "echo judge = \\\"codeforces\\\" >src/bin/a/problem.toml && \"$0\" test a",
        ),
    ] {
        let time = time_in(meter, "round", command);
        meter.at_most(
            &format!("build: then the first {what} / the own crates' build"),
            time / own,
            1.5,
        );
    }
}
