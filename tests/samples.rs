//! One test a sample: runs the problem's real binary, and compares as `judge test` does.

use judgekit::kit::checking::samples;
use libtest_mimic::{Arguments, Trial};

fn main() -> std::process::ExitCode {
    let trial = |sample: samples::Sample| {
        let judge = env!("CARGO_BIN_EXE_judge").as_ref();
        Trial::test(sample.name.clone(), move || Ok(sample.check(Some(judge))?))
    };
    let trials = samples::find(env!("CARGO_MANIFEST_DIR").as_ref()).into_iter().map(trial);
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}
