//! `judge`, against what a contestant would write in the shell.

use crate::meter::{JUDGE, Meter, Run};

pub fn measure(meter: &mut Meter) {
    tiny_cases(meter);
    long_mismatch(meter);
    stress(meter);
}

fn tiny_cases(meter: &mut Meter) {
    for number in 0..200 {
        meter.write(&format!("tiny-cases/{number}.in"), format!("{number}\n"));
        meter.write(&format!("tiny-cases/{number}.out"), format!("{number}\n"));
    }
    let script = r#"for f in tiny-cases/*.in; do cat < "$f" > got; cmp -s got "${f%.in}.out" || exit 1; done"#;
    let [ours, shell] = meter.medians(
        9,
        [
            Run::of(&[JUDGE, "test", "-d", "tiny-cases", "-c", "cat"]),
            Run::of(&["sh", "-c", script]),
        ],
    );
    meter.at_most("test: 200 tiny cases, time / a shell loop's", ours / shell, 1.0);
}

fn long_mismatch(meter: &mut Meter) {
    let lines: String = (0..1_000_000).map(|number| format!("{number}\n")).collect();
    meter.write("long-case/1.in", lines.replace("999998\n", "wrong\n"));
    meter.write("long-case/1.out", lines);
    let ours = Run { status: 1, ..Run::of(&[JUDGE, "test", "-d", "long-case", "-c", "cat"]) };
    let cmp = Run { status: 1, ..Run::of(&["cmp", "long-case/1.in", "long-case/1.out"]) };
    let [time, cmp_time] = meter.medians(21, [ours, cmp]);
    meter.at_most("test: one wrong line in a million, time / cmp's", time / cmp_time, 10.0);
    meter.at_most("test: MB for that", meter.memory(ours), 30.0);
}

/// The sum of two numbers. The loop's generator and brute force are compiled Rust too.
fn stress(meter: &mut Meter) {
    meter.output(Run::of(&[JUDGE, "init", "."]));
    meter.output(Run::of(&[JUDGE, "new", "sum"]));
    meter.compile("gen", r#"fn main() { println!("{} 7", std::env::args().last().unwrap()) }"#);
    meter.compile(
        "sum",
        r#"fn main() {
            let input = std::io::read_to_string(std::io::stdin()).unwrap();
            println!("{}", input.split_whitespace().flat_map(str::parse::<i64>).sum::<i64>())
        }"#,
    );
    let script = "for seed in $(seq 1000); do ./gen $seed > in; ./sum < in > want; ./sum < in > got; cmp -s want got || exit 1; done";
    let with_kit = [JUDGE, "stress", "sum", "-c", "./sum"];
    let with_programs = [JUDGE, "stress", "--gen", "./gen", "--brute", "./sum", "-c", "./sum"];
    meter.output(Run::of(&with_kit));
    let [kit, programs, shell] = meter
        .medians(3, [Run::of(&with_kit), Run::of(&with_programs), Run::of(&["sh", "-c", script])]);
    meter.inform("stress: cases a second with a kit", 1e6 / kit);
    meter.at_most("stress: with a kit, time / a shell loop's", kit / shell, 0.5);
    meter.inform("stress: with --gen and --brute, time / a shell loop's", programs / shell);
}
