//! Builds problems as `judge` does: in release, with their features and their judge's flags.
//! The binaries that `cargo test` builds have none of that, and may not include the examples.

use super::package::TestedProblem;
use crate::kit::checking::data::Data;
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;

/// Cargo puts every build of a bin in one place, so it must stay there until it has been run.
static TURN: Mutex<()> = Mutex::new(());

pub fn cargo_in(root: &Path) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root);
    cargo
}

/// Hands `take` each problem with its binary, or with the errors that kept it from being built.
pub fn for_each_built(
    root: &Path,
    mut problems: Vec<&TestedProblem>,
    mut take: impl FnMut(&TestedProblem, Result<&Path, String>),
) {
    let _turn = TURN.lock();
    while let Some(&first) = problems.first() {
        let is_alike = |problem: &&TestedProblem| {
            problem.cargo_flags == first.cargo_flags
                && problem.settings.flags == first.settings.flags
        };
        let batch: Vec<&TestedProblem>;
        (batch, problems) = problems.into_iter().partition(is_alike);
        let built = build(root, &batch);
        for problem in batch {
            take(
                problem,
                built.as_ref().map_err(String::clone).and_then(|output| output.binary(problem)),
            );
        }
    }
}

/// What Cargo said.
struct CargoOutput {
    lines: Vec<Data>,
    stderr: String,
}

fn build(root: &Path, batch: &[&TestedProblem]) -> Result<CargoOutput, String> {
    let mut cargo = cargo_in(root);
    cargo.args(["build", "--release", "--keep-going", "--quiet", "--message-format=json"]);
    cargo.args(&batch[0].cargo_flags);
    for problem in batch {
        cargo.arg(format!(
            "--{}={}",
            if problem.is_example { "example" } else { "bin" },
            problem.name
        ));
    }
    // This replaces the project's own `rustflags`, which the judge does not have.
    cargo.env("CARGO_ENCODED_RUSTFLAGS", batch[0].settings.flags.join("\x1f"));
    let output = cargo.output().map_err(|error| format!("cannot run cargo: {error}"))?;
    let lines = String::from_utf8_lossy(&output.stdout).lines().filter_map(Data::of_json).collect();
    Ok(CargoOutput { lines, stderr: String::from_utf8_lossy(&output.stderr).into_owned() })
}

impl CargoOutput {
    fn binary(&self, problem: &TestedProblem) -> Result<&Path, String> {
        let is_own = |line: &&Data| line["target"]["name"].text() == Some(&problem.name);
        let binary = self.lines.iter().filter(is_own).find_map(|line| line["executable"].text());
        binary.map(Path::new).ok_or_else(|| {
            let errors =
                self.lines.iter().filter(|entry| entry["message"]["level"].text() == Some("error"));
            let errors: String =
                errors.filter_map(|entry| entry["message"]["rendered"].text()).collect();
            format!("it does not build as its judge builds it\n{errors}{}", self.stderr)
        })
    }
}
