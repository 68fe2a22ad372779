//! `judge`, against what a contestant would write in the shell.

use crate::meter::{JUDGE, Meter, Run};
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Instant;

pub fn measure(meter: &mut Meter) {
    tiny_cases(meter);
    long_mismatch(meter);
    exchanges(meter);
    watch(meter);
    stress(meter);
    generating(meter);
}

fn generating(meter: &mut Meter) {
    meter.compile_cpp("generator", include_str!("programs/generator_plain.cpp"));
    let description = "n: 1..=2e5; a: [0..=1e9; n]";
    meter.write("described/Cargo.toml", "[package]\nname = \"described\"\n[workspace]\n");
    meter.write("described/src/bin/sum/main.rs", "fn main() {}");
    meter.write("described/src/bin/sum/problem.toml", format!("input = '{description}'"));
    let alone = [JUDGE, "gen", "--shape", "max", "--input", description];
    let in_project = ["sh", "-c", "cd described && exec \"$0\" gen sum --shape max", JUDGE];
    let [alone, in_project, plain] =
        meter.best_times(41, [Run::of(&alone), Run::of(&in_project), Run::of(&["./generator"])]);
    meter.at_most("gen: 200,000 numbers, time / a plain C++ generator's", alone / plain, 1.0);
    meter.inform("gen: the same for a problem, which Cargo must find", in_project / plain);
}

fn tiny_cases(meter: &mut Meter) {
    for (folder, count) in [("few", 200), ("many", 20_000)] {
        for number in 0..count {
            meter.write(&format!("{folder}/{number}.in"), format!("{number}\n"));
            meter.write(&format!("{folder}/{number}.out"), format!("{number}\n"));
        }
    }
    let script = r#"cd few; for f in *.in; do cat <"$f" | cmp - "${f%.in}.out"; done"#;
    let [few, many] = ["few", "many"].map(|folder| [JUDGE, "test", "-d", folder, "-c", "cat"]);
    let [ours, shell] = meter.best_times(21, [Run::of(&few), Run::of(&["sh", "-c", script])]);
    meter.at_most("test: 200 tiny cases, time / a shell loop's", ours / shell, 1.0);
    // Only a short run can fall within a quiet moment, so both sides run 20,000 cases.
    let script = r#"for round in $(seq 100); do "$0" test -d few -c cat || exit; done"#;
    let [at_once, by_200] =
        meter.best_times(2, [Run::of(&many), Run::of(&["sh", "-c", script, JUDGE])]);
    meter.at_most("test: time a case among 20,000 / among 200", at_once / by_200, 1.5);
}

/// Two programs that pass a number back and forth.
fn exchanges(meter: &mut Meter) {
    let program = |opening: &str| {
        format!(
            "fn main() {{ {opening} for line in std::io::stdin().lines() {{
                let number: u32 = line.unwrap().parse().unwrap();
                if number < 200_000 {{ println!(\"{{}}\", number + 1) }}
                if number >= 199_999 {{ break }}
            }} }}"
        )
    };
    meter.compile("asker", &program("println!(\"0\");"));
    meter.compile("answerer", &program(""));
    meter.write("talk/1.in", "");
    meter.output(Run::of(&["mkfifo", "back"]));
    let ours = [
        JUDGE,
        "test",
        "-d",
        "talk",
        "-c",
        "./answerer",
        "--interactor",
        "./asker",
        "-t",
        "60",
        "-v",
    ];
    let bare = ["sh", "-c", "./asker <back | ./answerer >back"];
    let [ours, bare] = meter.best_times(15, [Run::of(&ours), Run::of(&bare)]);
    meter.inform("interactive: ms for 100,000 exchanges over bare pipes", bare);
    meter.at_most(
        "interactive: the same through judge, with the transcript, time / that",
        ours / bare,
        1.5,
    );
}

/// From a save to its verdict, in turns with Cargo's own build of that bin in a twin project.
fn watch(meter: &mut Meter) {
    let source = |round: usize| {
        format!("fn main() {{ judgekit::run(|_, output| Ok(output.line({round} * 0))); }}")
    };
    for project in ["watched", "twin"] {
        meter.output(Run::of(&[JUDGE, "init", project]));
        for number in 0..300 {
            meter.write(&format!("{project}/src/bin/p{number}/main.rs"), source(0));
            meter.write(
                &format!("{project}/src/bin/p{number}/problem.toml"),
                "judge = 'codeforces'",
            );
            meter.write(&format!("{project}/samples/p{number}/1.in"), "");
            meter.write(&format!("{project}/samples/p{number}/1.out"), "0");
        }
    }
    let cargo =
        ["cargo", "build", "--release", "--bin", "p7", "--manifest-path", "twin/Cargo.toml"];
    meter.output(Run::of(&cargo));
    let words = ["sh", "-c", "cd watched && exec \"$0\" test p7 --watch", JUDGE];
    let mut judge = meter
        .command(Run::of(&words))
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let lines = BufReader::new(judge.stdout.take().unwrap()).lines();
    let mut verdicts = lines.map(Result::unwrap).filter(|line| line.starts_with("AC"));
    verdicts.next().expect("a first verdict");
    let mut delays = Vec::new();
    for round in 1..=15 {
        meter.write("twin/src/bin/p7/main.rs", source(round));
        let [build] = meter.best_times(1, [Run::of(&cargo)]);
        let start = Instant::now();
        meter.write("watched/src/bin/p7/main.rs", source(round));
        verdicts.next().expect("a verdict");
        delays.push(start.elapsed().as_secs_f64() * 1000.0 - build);
    }
    judge.kill().and_then(|()| judge.wait()).unwrap();
    delays.sort_by(f64::total_cmp);
    meter.at_most(
        "watch: ms from a save to its verdict, over Cargo's build, with 300 problems",
        delays[delays.len() / 2],
        150.0,
    );
}

fn long_mismatch(meter: &mut Meter) {
    let lines: String = (0..1_000_000).map(|number| format!("{number}\n")).collect();
    meter.write("long-case/1.in", lines.replace("999998\n", "wrong\n"));
    meter.write("long-case/1.out", lines);
    let ours = Run { status: 1, ..Run::of(&[JUDGE, "test", "-d", "long-case", "-c", "cat"]) };
    let cmp = Run { status: 1, ..Run::of(&["cmp", "long-case/1.in", "long-case/1.out"]) };
    let [time, cmp_time] = meter.best_times(21, [ours, cmp]);
    meter.at_most("test: one wrong line in a million, time / cmp's", time / cmp_time, 10.0);
    meter.at_most("test: MB for that", meter.memory(ours), 30.0);
}

/// The sum of two numbers. The loop's generator and brute force are compiled Rust too.
fn stress(meter: &mut Meter) {
    meter.output(Run::of(&[JUDGE, "init", "."]));
    meter.output(Run::of(&[JUDGE, "new", "sum", "--kit"]));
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
    let [kit, programs, shell] = meter.best_times(
        3,
        [Run::of(&with_kit), Run::of(&with_programs), Run::of(&["sh", "-c", script])],
    );
    meter.inform("stress: cases a second with a kit", 1e6 / kit);
    meter.at_most("stress: with a kit, time / a shell loop's", kit / shell, 0.5);
    meter.inform("stress: with --gen and --brute, time / a shell loop's", programs / shell);
}
