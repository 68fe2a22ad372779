//! One test a sample: runs the problem's real binary, and compares as `judge test` does.

// The workbench's own sample finder and comparer, of which this harness uses a part.
#[allow(dead_code, unused_imports, clippy::incompatible_msrv)]
#[path = "../src/judge"]
mod judge {
    pub mod judging {
        pub mod compare;
    }
    pub mod process {
        pub mod escape;
    }
    pub mod workspace {
        pub mod cases;
        pub mod config;
    }
}
use judge::workspace::{cases, config};
use judge::{judging, process};
use judging::compare;

use anyhow::{Context, Result, bail, ensure};
use assert_cmd::Command;
use cases::Case;
use libtest_mimic::{Arguments, Trial};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Only a guard against hangs: a debug build says nothing about a judge's limit.
const PATIENCE: Duration = Duration::from_secs(120);

fn main() -> std::process::ExitCode {
    let mut trials = Vec::new();
    for problem in problems() {
        let config = config::Config::load(&root().join("src/bin").join(&problem));
        let interactive = config.is_ok_and(|config| config.interactive);
        match cases::find(&root().join("samples").join(&problem)) {
            Ok(cases) => trials.extend(cases.into_iter().map(|case| {
                let problem = problem.clone();
                trial(format!("{problem}::{}", case.name), move || run(&problem, &case))
                    .with_ignored_flag(interactive)
            })),
            Err(error) => trials.push(
                trial(format!("{problem}::samples"), || Err(error)).with_ignored_flag(interactive),
            ),
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn trial(name: String, test: impl FnOnce() -> Result<()> + Send + 'static) -> Trial {
    Trial::test(name, || test().map_err(|error| format!("{error:#}").into()))
}

fn root() -> PathBuf {
    env!("CARGO_MANIFEST_DIR").into()
}

/// Every bin but `judge`, and every samples folder, so that neither goes untested without the other.
fn problems() -> BTreeSet<String> {
    let paths = |folder| {
        fs::read_dir(root().join(folder)).into_iter().flatten().flatten().map(|entry| entry.path())
    };
    let bins =
        paths("src/bin").filter(|path| path.is_dir() || path.extension() == Some("rs".as_ref()));
    let names = bins.chain(paths("samples").filter(|path| path.is_dir()));
    let names = names.filter_map(|path| Some(path.file_stem()?.to_str()?.to_string()));
    names.filter(|name| name != "judge" && !name.starts_with('.')).collect()
}

fn run(problem: &str, case: &Case) -> Result<()> {
    let folder = root().join("src/bin").join(problem);
    // Cargo leaves the binary of a deleted problem behind.
    ensure!(
        folder.is_dir() || folder.with_extension("rs").is_file(),
        "there is no bin named {problem}"
    );
    let config = config::Config::load(&folder)?;
    let judge = Path::new(env!("CARGO_BIN_EXE_judge"));
    let binary = judge.with_file_name(format!("{problem}{}", std::env::consts::EXE_SUFFIX));
    let output = Command::new(binary).pipe_stdin(&case.input)?.timeout(PATIENCE).output()?;
    ensure!(
        output.status.success(),
        "{}\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );

    let actual = tempfile::NamedTempFile::new()?;
    fs::write(&actual, output.stdout)?;
    if let Some(checker) = config.checker {
        let words = shlex::split(&checker).unwrap_or_default();
        let (program, arguments) = words.split_first().context("the checker is not a command")?;
        let mut checker = Command::new(program);
        checker.args(arguments).args([&case.input, actual.path(), &case.answer]);
        checker.current_dir(folder).timeout(PATIENCE).assert().try_success()?;
        return Ok(());
    }
    let mode = config.compare.unwrap_or_default();
    match compare::compare(File::open(&case.answer)?, actual, mode, config.error)? {
        Some(difference) => bail!("{difference}"),
        None => Ok(()),
    }
}
