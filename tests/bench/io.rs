//! The scanner and the writer, beside tuned C++, plain Rust and proconio.

use crate::meter::{JUDGE, Meter, Run, geometric_mean};
use judgekit::kit::Choices;
use std::ops::RangeInclusive;

const ROUNDS: usize = 40;
/// The race with the C++ is close, so both sides need enough rounds to meet a quiet moment.
const CLOSE_ROUNDS: usize = 200;
const PAIRS: usize = 1_000_000;
const PROCONIO: &str = "with-proconio/target/release/with-proconio";
const FASTOUT: &str = "with-proconio/target/release/fastout";
/// The version is the one that AtCoder supplies.
const PROCONIO_MANIFEST: &str = r#"
package = { name = "with-proconio", edition = "2021" }
dependencies = { proconio = { version = "=0.5.0", features = ["derive"] } }
profile = { release = { lto = true } }
workspace = {}
"#;

pub fn measure(meter: &mut Meter) {
    build(meter);
    integers(meter);

    let word = |letters: &[char], lengths: RangeInclusive<usize>, choices: &mut Choices| {
        (0..choices.number(lengths)).map(|_| choices.pick(letters)).collect()
    };
    let grid = lines(4000, |choices| word(&['.', '#'], 4000..=4000, choices));
    against_rust(meter, "words", "words of 4000 bytes", &grid, 4.0);
    let names = lines(2_000_000, |choices| word(&['a', 'b', 'c'], 1..=10, choices));
    against_rust(meter, "words", "words of 1 to 10 bytes", &names, 1.0);

    let float = |choices: &mut Choices| choices.number(-1 << 53..=1i64 << 53) as f64 / 1e12;
    let short = lines(PAIRS / 2, |choices| format!("{:.6} {:.6}", float(choices), float(choices)));
    against_rust(meter, "floats", "floats with six decimals", &short, 1.0);
    let full = lines(PAIRS / 2, |choices| format!("{} {}", float(choices), float(choices)));
    against_rust(meter, "floats", "floats in full", &full, 1.0);
}

/// Ours is bundled, and then built as a judge would build it.
fn build(meter: &Meter) {
    meter.output(Run::of(&[JUDGE, "init", "with-judgekit"]));
    for (name, source) in [
        ("ours", include_str!("programs/with_judgekit.rs")),
        ("short", include_str!("programs/with_short_form.rs")),
    ] {
        meter.write(&format!("with-judgekit/src/bin/{name}.rs"), source);
        let script = r#"cd with-judgekit && exec "$0" bundle "$1""#;
        meter.compile_as_judge(name, &meter.output(Run::of(&["sh", "-c", script, JUDGE, name])));
    }
    meter.compile_as_judge("plain", include_str!("programs/with_std.rs"));
    meter.compile_cpp("tuned", include_str!("programs/pairs_tuned.cpp"));
    meter.write("with-proconio/Cargo.toml", PROCONIO_MANIFEST);
    meter.write("with-proconio/src/main.rs", include_str!("programs/with_proconio.rs"));
    meter.write("with-proconio/src/bin/fastout.rs", include_str!("programs/with_fastout.rs"));
    let script = "cd with-proconio && cargo build --release --target-dir target";
    meter.output(Run::of(&["sh", "-c", script]));
}

fn integers(meter: &mut Meter) {
    let uniform = |range: RangeInclusive<i64>| pairs(|choices| choices.number(range.clone()));
    let billion = 10i64.pow(9);
    let speed_ups = [
        ("integers to 10^6", 0..=1_000_000),
        ("integers to 10^9", 0..=billion),
        ("integers within ±10^9", -billion..=billion),
        ("integers to 10^18", 0..=billion * billion),
    ]
    .map(|(name, range)| {
        let input = uniform(range);
        short_form(meter, name, &input);
        against_cpp(meter, name, &input)
    });
    let what = "io: the geometric mean of those four, speed / tuned C++'s";
    meter.at_least(what, geometric_mean(&speed_ups), 1.15);

    let any_width = pairs(|choices| {
        let limit = 10i64.pow(choices.number(1..=18));
        choices.number(-limit..=limit)
    });
    against_cpp(meter, "integers of mixed widths", &any_width);
    against_cpp(meter, "integers with CRLF", &uniform(0..=billion).replace('\n', "\r\n"));
    against_cpp(meter, "integers on one line", &uniform(0..=billion).replace('\n', " "));
    let memory = meter.memory(Run::of(&["./ours", "pairs"]).on("input"));
    meter.at_most("io: MB for that line of 20 MB", memory, 8.0);
}

/// Returns our speed over that of the C++.
fn against_cpp(meter: &mut Meter, name: &str, input: &str) -> f64 {
    meter.write("input", input);
    let commands = ["./ours", "./tuned", "./plain", PROCONIO].map(|program| [program, "pairs"]);
    let [ours, tuned, plain, proconio] =
        commands.each_ref().map(|words| Run::of(words).on("input"));
    let [our_time, cpp_time] = meter.race(CLOSE_ROUNDS, [ours, tuned]);
    let speed_up = cpp_time / our_time;
    meter.at_least(&format!("io: {name}, speed / tuned C++'s"), speed_up, 1.0);
    let [ours, plain, proconio] = meter.race(ROUNDS, [ours, plain, proconio]);
    meter.inform(&format!("io: {name}, speed / plain Rust's"), plain / ours);
    meter.inform(&format!("io: {name}, speed / proconio's"), proconio / ours);
    speed_up
}

fn short_form(meter: &mut Meter, name: &str, input: &str) {
    meter.write("input", input);
    let commands =
        [["./short", "pairs"], ["./short", "captured"], ["./plain", "pairs"], [FASTOUT, "pairs"]];
    let [short, captured, plain, fastout] =
        meter.race(ROUNDS, commands.each_ref().map(|words| Run::of(words).on("input")));
    meter.inform(&format!("io: {name}, input!'s speed / plain Rust's"), plain / short);
    meter.at_least(&format!("io: {name}, input!'s speed / fastout's"), fastout / short, 3.0);
    meter.inform(&format!("io: {name}, with \"{{sum}}\" / plain Rust's"), plain / captured);
    meter.inform(&format!("io: {name}, with \"{{sum}}\" / fastout's"), fastout / captured);

    // The same numbers, as one array on one line.
    meter.write("input", input.trim_end().replace('\n', " ") + "\n");
    let commands = [["./short", "array"], [FASTOUT, "array"]];
    let [short, fastout] =
        meter.race(ROUNDS, commands.each_ref().map(|words| Run::of(words).on("input")));
    meter.at_least(&format!("io: {name}, as one array / fastout's"), fastout / short, 3.0);
}

fn against_rust(meter: &mut Meter, task: &str, name: &str, input: &str, target: f64) {
    meter.write("input", input);
    let commands = ["./ours", "./plain", PROCONIO].map(|program| [program, task]);
    let [ours, plain, proconio] =
        meter.race(ROUNDS, commands.each_ref().map(|words| Run::of(words).on("input")));
    meter.at_least(&format!("io: {name}, speed / plain Rust's"), plain / ours, target);
    meter.inform(&format!("io: {name}, speed / proconio's"), proconio / ours);
}

fn pairs(value: impl Fn(&mut Choices) -> i64) -> String {
    lines(PAIRS, |choices| format!("{} {}", value(choices), value(choices)))
}

/// The count, and then that many lines.
fn lines(count: usize, line: impl Fn(&mut Choices) -> String) -> String {
    // `Choices` remembers every choice, so each line gets a new one.
    let lines = (0..count as u64).map(|seed| line(&mut Choices::seeded(seed)) + "\n");
    format!("{count}\n{}", lines.collect::<String>())
}
