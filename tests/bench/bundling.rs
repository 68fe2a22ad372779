//! `judge bundle`

use crate::meter::{JUDGE, Meter, Run, checkout};

/// Runs `judge bundle` in the folder `$0`.
const SCRIPT: &str = r#"cd "$0" && exec "$1" bundle $2"#;

pub fn measure(meter: &mut Meter) {
    let checkout = checkout();
    let slowest = |meter: &Meter, rounds: usize, flags: &str| {
        // For Luogu's limit, `colorful-snake` needs rustc's pruning even without its test.
        let arguments = ["fifteen-puzzle", "colorful-snake --judge=aizu", "snake-game"]
            .map(|problem| format!("{problem} {flags}"));
        let words = arguments
            .each_ref()
            .map(|words| ["sh", "-c", SCRIPT, checkout.to_str().unwrap(), JUDGE, words]);
        meter
            .best_times(rounds, words.each_ref().map(|words| Run::of(words)))
            .into_iter()
            .fold(0.0, f64::max)
    };
    meter.at_most(
        "bundle: ms for the slowest, without its test",
        slowest(meter, 61, "--no-verify"),
        200.0,
    );
    meter.at_most("bundle: ms for the slowest, with its test", slowest(meter, 7, ""), 5000.0);

    measure_sizes(meter);
    write_large_library(meter);
    let [time] = meter.best_times(3, [Run::of(&["sh", "-c", SCRIPT, "large", JUDGE, "a"])]);
    meter.at_most("bundle: ms from a library of 30,000 lines, with its test", time, 20_000.0);
}

/// Small solutions in a new project, for Codeforces, and our largest for Luogu.
fn measure_sizes(meter: &mut Meter) {
    meter.best_times(1, [Run::of(&[JUDGE, "init", "adding"])]);
    for (name, source, most) in [
        ("sum", include_str!("programs/sum_short.rs"), 11_000.0),
        ("sum-of-many-kinds", include_str!("programs/sum_of_many_kinds.rs"), 14_000.0),
        ("framed-sum", include_str!("programs/sum_framed.rs"), 28_000.0),
    ] {
        meter.write(&format!("adding/src/bin/{name}.rs"), source);
        let (flags, file) =
            (format!("{name} --judge codeforces -o {name}.rs"), format!("adding/{name}.rs"));
        let bundling = ["sh", "-c", SCRIPT, "adding", JUDGE, &flags];
        let compiling = ["rustc", "-O", "--edition=2024", "--out-dir=adding", &file];
        let [ours, bare] = meter.best_times(7, [Run::of(&bundling), Run::of(&compiling)]);
        meter.inform(&format!("bundle: {name}, time over bare rustc"), ours / bare);
        let bytes = std::fs::metadata(meter.path(&file)).unwrap().len();
        meter.at_most(&format!("bundle: {name}, in bytes"), bytes as f64, most);
    }
    let checkout = checkout();
    let words = ["sh", "-c", SCRIPT, checkout.to_str().unwrap(), JUDGE, "colorful-snake"];
    let bytes = meter.output(Run::of(&words)).len();
    meter.at_most("bundle: colorful-snake, in bytes", bytes as f64, 44_000.0);
}

/// Every type has the same method names and is in every module's scope, as in a contest library.
fn write_large_library(meter: &Meter) {
    const MODULES: usize = 360;
    let (mut root, mut prelude) = (String::new(), String::new());
    for index in 0..MODULES {
        let methods =
            ["len", "get", "push", "adding", "find", "query", "update", "build"].map(|name| {
                let inner = if index == 0 {
                    "0".into()
                } else {
                    format!("S{}::new(1).{name}(x)", index * 9 / 10)
                };
                format!(
                    "pub fn {name}(&self, x: u64) -> u64 {{
                    let mut sums = HashMap::new();
                    for (index, value) in self.0.iter().enumerate() {{
                        *sums.entry(index % 3).or_insert(0) += value + x;
                    }}
                    let inner: u64 = {inner};
                    let size = sums.len() as u64;
                    sums.values().sum::<u64>() + inner + size
                }}\n"
                )
            });
        let module = format!(
            "use crate::prelude::*;
            use std::collections::HashMap;
            #[derive(Clone, Debug)]
            pub struct S{index}(Vec<u64>);
            pub trait T{index} {{ fn get(&self) -> u64; }}
            macro_rules! each {{ ($($t:ty)*) => {{ $(impl T{index} for $t {{ fn get(&self) -> u64 {{ 0 }} }})* }} }}
            each!(u8 u16 u32);
            impl S{index} {{
                pub fn new(size: usize) -> Self {{ Self(vec![1; size]) }}
                {}
            }}\n",
            methods.concat()
        );
        meter.write(&format!("large/src/m{index}.rs"), module);
        root += &format!("pub mod m{index};\n");
        prelude += &format!("pub use crate::m{index}::*;\n");
    }
    meter.write("large/Cargo.toml", "[package]\nname = 'large'\nedition = '2021'\n[workspace]\n");
    meter.write("large/src/lib.rs", format!("{root}pub mod prelude {{\n{prelude}}}\n"));
    let last = MODULES - 1;
    let main = format!(
        "use large::prelude::*; fn main() {{ print!(\"{{}}\", S{last}::new(3).query(2)) }}"
    );
    meter.write("large/src/bin/a.rs", main);
}
