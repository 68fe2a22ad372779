//! What a build costs after an edit, and in each other way after the one that builds the crates.

use crate::meter::{JUDGE, Meter, Run};

/// A first build happens only once in a project, so each round makes new ones.
const ROUNDS: usize = 3;

/// Each other way to build, and its shell command, in which `$0` is `judge`.
const VARIANTS: [(&str, &str); 4] = [
    ("test for AtCoder", r#""$0" test a"#),
    ("--debug", r#""$0" test a --debug"#),
    ("bundle", r#""$0" bundle a"#),
    (
        "test for Codeforces",
        r#"echo 'judge = "codeforces"' >src/bin/a/problem.toml && "$0" test a"#,
    ),
];

pub fn measure(meter: &mut Meter) {
    measure_an_edit(meter);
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
    meter.inform("build: ms for a new project", own);
    meter.inform("build: a new project's first cargo test / its first build", testing / own);
    for ((what, _), time) in VARIANTS.into_iter().zip(variant_times) {
        let what = format!("build: then the first {what} / the own crates' build");
        meter.at_most(&what, time / own, 1.5);
    }
}

/// The same module and solution, in a project from `judge init` and in a plain one.
fn measure_an_edit(meter: &mut Meter) {
    const PLAIN_MAIN: &str = "fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let a: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
        println!(\"{}\", plain::mine::add(a[0], a[1])); }";
    const OUR_MAIN: &str = "use judgekit::{buffered::println, input};
        fn main() { input! { a: i64, b: i64 } println!(\"{}\", judgekit::mine::add(a, b)); }";
    const EDIT: &str = r#"echo "pub fn add(a: i64, b: i64) -> i64 { a + b } pub const N: u32 = $$;" \
        >src/mine.rs && "$0" test a"#;
    // Each round's judge has a `cfg` that no earlier one had.
    const NEW_JUDGE: &str = r#"mkdir -p judges && echo "flags = ['-O', '--cfg j$$']" >judges/j.toml \
        && echo 'judge = "j"' >src/bin/a.toml && "$0" test a && rm src/bin/a.toml"#;
    time_in(meter, ".", r#""$0" init edited && echo 'pub mod mine;' >>edited/src/lib.rs"#);
    meter.write("plain-project/Cargo.toml", "[package]\nname = 'plain'\nedition = '2024'\n");
    meter.write("plain-project/src/lib.rs", "pub mod mine;");
    for (folder, main) in [("edited", OUR_MAIN), ("plain-project", PLAIN_MAIN)] {
        meter.write(&format!("{folder}/src/bin/a.rs"), main);
        meter.write(&format!("{folder}/samples/a/1.in"), "1 2");
        meter.write(&format!("{folder}/samples/a/1.out"), "3");
    }
    let runs = [("plain-project", EDIT), ("edited", EDIT), ("edited", NEW_JUDGE)];
    let mut best_times = [f64::INFINITY; 3];
    for _ in 0..10 {
        for ((folder, command), best) in runs.into_iter().zip(&mut best_times) {
            *best = best.min(time_in(meter, folder, command));
        }
    }
    let [plain, edited, new_judge] = best_times;
    meter.inform("build: ms for a test after an edit, in a plain project", plain);
    meter.at_most("build: a test after an edit / that", edited / plain, 2.0);
    meter.at_most("build: the first test for a second judge / that", new_judge / plain, 2.0);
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
