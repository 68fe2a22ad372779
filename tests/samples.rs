//! One test a sample, with the verdict that `judge test` gives it.

use assert_cmd::cargo::cargo_bin;
use judgekit::kit::checking::samples;
use libtest_mimic::{Arguments, Trial};
use std::path::Path;
use std::process::{Command, ExitCode};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

fn main() -> ExitCode {
    let trial = |sample: samples::Sample| {
        Trial::test(sample.name.clone(), move || Ok(sample.check(Some(JUDGE.as_ref()))?))
    };
    let version = Command::new(env!("CARGO")).arg("--version").output();
    let trials = match version.is_ok_and(|output| !output.stdout.is_empty()) {
        true => samples::find(ROOT.as_ref()).into_iter().map(trial).collect(),
        false => of_prebuilt_binaries(),
    };
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// Under Wine there is no Cargo to build with, so the binaries beside this test are judged.
fn of_prebuilt_binaries() -> Vec<Trial> {
    let trial = |folder: std::fs::DirEntry| {
        let name = folder.file_name().into_string().unwrap();
        let binary = format!("\"{}\"", cargo_bin(&name).display());
        Trial::test(format!("{name}::samples"), move || {
            let mut judge = assert_cmd::Command::new(JUDGE);
            judge.args(["test", "-t", "120", "-c", &binary, "-d"]).arg(folder.path());
            Ok(judge.assert().try_success().map(drop)?)
        })
    };
    Path::new(ROOT).join("samples").read_dir().unwrap().map(Result::unwrap).map(trial).collect()
}
