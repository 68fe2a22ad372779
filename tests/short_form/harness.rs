//! Builds programs against the library, and runs scenarios.

use std::env::var_os;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

/// How a process ended.
#[derive(Debug)]
pub struct Ending {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ending {
    pub fn of(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let (stdout, stderr) = (text(output.stdout), text(output.stderr));
        Self { status: output.status.code(), stdout, stderr }
    }
}

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Builds into a folder of its own, and then renames, because other test processes may do so too.
fn build(mut rustc: Command, name: &str) -> PathBuf {
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("short-form");
    std::fs::create_dir_all(&home).unwrap();
    let folder = tempfile::tempdir_in(&home).unwrap();
    let built = folder.path().join(name);
    let ending = Ending::of(rustc.arg("-Dwarnings").arg("-o").arg(&built).output().unwrap());
    assert_eq!(ending.status, Some(0), "{}", ending.stderr);
    std::fs::rename(built, home.join(name)).unwrap();
    home.join(name)
}

/// The compiler, for a program that may use the library.
pub fn rustc() -> Command {
    static LIBRARY: OnceLock<PathBuf> = OnceLock::new();
    let library = LIBRARY.get_or_init(|| {
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2024", "--crate-type=rlib", "--crate-name=judgekit"]);
        rustc.arg("-Aunexpected_cfgs").arg(source("src/library/lib.rs"));
        build(rustc, "libjudgekit.rlib")
    });
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--extern"]).arg(format!("judgekit={}", library.display()));
    rustc
}

/// A scenario's command, with pipes for all its streams.
pub fn scenario(name: &str) -> Command {
    static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
    let program = PROGRAM.get_or_init(|| {
        var_os("SCENARIOS").map(PathBuf::from).unwrap_or_else(|| {
            let mut rustc = rustc();
            rustc.arg(source("tests/short_form/program/main.rs"));
            build(rustc, &format!("scenarios{}", std::env::consts::EXE_SUFFIX))
        })
    });
    let mut words = var_os("SCENARIO_RUNNER").into_iter().chain([program.into(), name.into()]);
    let mut command = Command::new(words.next().unwrap());
    command.args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run(name: &str, input: &str) -> Ending {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).and_then(|()| file.rewind()).unwrap();
    Ending::of(scenario(name).stdin(file).output().unwrap())
}

/// What a scenario prints. It must succeed.
#[track_caller]
pub fn printed(name: &str, input: &str) -> String {
    let ending = run(name, input);
    assert_eq!((ending.status, &*ending.stderr), (Some(0), ""), "{name}");
    ending.stdout
}
