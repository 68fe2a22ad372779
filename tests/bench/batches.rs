//! `judge score` and `judge verify`, on two hundred inputs or problems.

use crate::meter::{Meter, Run};

const JUDGE: &str = env!("CARGO_BIN_EXE_judge");
const COUNT: usize = 200;

pub fn measure(meter: &mut Meter) {
    scoring(meter);
    verifying(meter);
}

/// The solution works for so many milliseconds as its input says.
fn scoring(meter: &mut Meter) {
    meter.write("scored/Cargo.toml", "[package]\nname = 'scored'\nedition = '2021'\n[workspace]\n");
    meter.write(
        "scored/src/bin/h.toml",
        "objective = 'max'\nscorer = '../../../vis'\ncases = '../../in'",
    );
    meter.write(
        "scored/src/bin/h.rs",
        r#"fn main() {
            let start = std::time::Instant::now();
            let input = std::io::read_to_string(std::io::stdin()).unwrap();
            while start.elapsed().as_millis() < input.trim().parse().unwrap() {}
            println!("7")
        }"#,
    );
    meter.compile(
        "vis",
        r#"fn main() {
            print!("Score = {}", std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap())
        }"#,
    );
    let ours = ["sh", "-c", r#"cd scored && "$0" score h"#, JUDGE];
    let script = r#"cd scored && mkdir -p out && ls in |
        xargs -P "$(getconf _NPROCESSORS_ONLN)" -I{} sh -c 'target/release/h <in/{} >out/{} && ../vis in/{} out/{}'"#;
    for milliseconds in [0, 20] {
        for number in 0..COUNT {
            meter.write(&format!("scored/in/{number:04}.txt"), format!("{milliseconds}\n"));
        }
        meter.output(Run::of(&ours));
        let [time, shell] = meter.best_times(5, [Run::of(&ours), Run::of(&["sh", "-c", script])]);
        let what = format!("score: 200 inputs of {milliseconds} ms, time / that of xargs -P");
        meter.at_most(&what, time / shell, 1.1);
    }
}

/// Each problem has twenty tests of its own.
fn verifying(meter: &mut Meter) {
    meter.write(
        "verified/Cargo.toml",
        "[package]\nname = 'verified'\nedition = '2021'\n[workspace]\n",
    );
    meter.write("verified/src/lib.rs", "pub fn show(number: usize) { print!(\"{number}\") }");
    for number in 0..COUNT {
        let main = format!(
            "// competitive-verifier: LOCALCASE ../cases/{number}\nfn main() {{ verified::show({number}) }}"
        );
        meter.write(&format!("verified/examples/p{number}.rs"), main);
        for test in 0..20 {
            meter.write(&format!("verified/cases/{number}/{test}.in"), "");
            meter.write(&format!("verified/cases/{number}/{test}.out"), number.to_string());
        }
    }
    let ours = ["sh", "-c", r#"cd verified && "$0" verify"#, JUDGE];
    let cargo = ["sh", "-c", "cd verified && cargo build -q --release --examples"];
    meter.output(Run::of(&ours));
    let [time, cargos_time] = meter.best_times(5, [Run::of(&ours), Run::of(&cargo)]);
    meter.at_most(
        "verify: ms for 200 unchanged problems, less Cargo's check",
        time - cargos_time,
        1000.0,
    );
}
