//! Runs the problems' binaries on their samples, for `cargo test`.

use super::Settings;
use super::cases::{self, Pair};
use super::compare::Comparison;
use std::collections::BTreeSet;
use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Only a guard against hangs: a debug build says nothing about a judge's limit.
const PATIENCE: Duration = Duration::from_secs(120);
const MOST_OUTPUT_BYTES: u64 = 256 << 20;
const SHOWN_BYTES: usize = 200;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// One sample of one problem, or the reason why a problem's samples cannot be run.
pub struct Sample {
    /// `PROBLEM::CASE`.
    pub name: String,
    source: PathBuf,
    binary: PathBuf,
    case: std::result::Result<Pair, String>,
}

/// The samples of the package in `root`, for a test that Cargo has built along with its bins.
pub fn find(root: &Path) -> Vec<Sample> {
    let entries = |folder| fs::read_dir(root.join(folder)).into_iter().flatten().flatten();
    // Both folders are listed, so that neither a problem nor its samples go untested alone.
    let names: BTreeSet<String> = (entries("src/bin").chain(entries("samples")))
        .filter(|entry| entry.path().is_dir())
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|name| !name.starts_with('.'))
        .collect();
    names.iter().flat_map(|name| of_problem(root, name)).collect()
}

/// For a `#[test]`: panics unless every sample of the package in `root` passes.
pub fn check_all(root: &str) {
    let samples = find(root.as_ref());
    let failure = |sample: &Sample| Some(format!("{}: {}", sample.name, sample.check(None).err()?));
    let failures: Vec<_> = samples.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{} samples failed\n{}", failures.len(), failures.join("\n"));
}

fn of_problem(root: &Path, name: &str) -> Vec<Sample> {
    let places =
        ["src/bin", "examples"].map(|home| [format!("{home}/{name}"), format!("{home}/{name}.rs")]);
    let source = places.iter().flatten().map(|place| root.join(place)).find(|path| path.exists());
    let source = source.unwrap_or_default();
    // A test is in the folder `deps`, beside the binaries.
    let test = std::env::current_exe().unwrap_or_default();
    let folder = if source.starts_with(root.join("examples")) { "examples/" } else { "" };
    let binary = (test.parent().unwrap_or(root))
        .with_file_name(format!("{folder}{name}{}", std::env::consts::EXE_SUFFIX));
    let sample = |case_name: &str, case| Sample {
        name: format!("{name}::{case_name}"),
        source: source.clone(),
        binary: binary.clone(),
        case,
    };
    let fault = match cases::find(&root.join("samples").join(name)) {
        // Cargo leaves the binary of a deleted problem behind.
        _ if !source.exists() => format!("there is no bin named {name} in src/bin"),
        Ok(found) if found.pairs.is_empty() && !Settings::of(&source).is_interactive => {
            format!("there are no cases in samples/{name}")
        }
        Ok(found) => {
            found.strays.iter().for_each(|stray| eprintln!("warning: {stray}"));
            return found.pairs.into_iter().map(|it| sample(&it.name.clone(), Ok(it))).collect();
        }
        Err(error) => error.to_string(),
    };
    vec![sample("samples", Err(fault))]
}

impl Sample {
    /// A checker or an interactor takes `judge`: the given one, or else the installed one.
    pub fn check(&self, judge: Option<&Path>) -> Result<()> {
        let case = self.case.as_ref().map_err(String::as_str)?;
        let settings = Settings::of(&self.source);
        match settings.comparison {
            Some(comparison) => compare(comparison, case, &self.run(case)?),
            None => {
                let case = format!("--case={}", case.name);
                let patience = format!("--tle={}", PATIENCE.as_secs());
                Ok(settings.ask_judge(judge, &[case.as_ref(), patience.as_ref()])?)
            }
        }
    }

    /// What the binary prints.
    fn run(&self, case: &Pair) -> Result<Vec<u8>> {
        let input = fs::read(&case.input)?;
        let mut command = Command::new(&self.binary);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let mut stdin = child.stdin.take().expect("it is piped");
        std::thread::spawn(move || stdin.write_all(&input));
        let stdout = collect(child.stdout.take().expect("it is piped"));
        let stderr = collect(child.stderr.take().expect("it is piped"));
        let start = Instant::now();
        while child.try_wait()?.is_none() && start.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(2));
        }
        child.kill()?;
        let status = child.wait()?;
        let [stdout, stderr] = [stdout, stderr].map(|reader| reader.join().expect("no panic"));
        if !status.success() {
            return Err(format!("{status}\n{}", String::from_utf8_lossy(&stderr?)).into());
        }
        Ok(stdout?)
    }
}

fn collect(pipe: impl Read + Send + 'static) -> std::thread::JoinHandle<std::io::Result<Vec<u8>>> {
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        match pipe.take(MOST_OUTPUT_BYTES).read_to_end(&mut bytes)? as u64 {
            MOST_OUTPUT_BYTES => Err(std::io::Error::other("it printed too much")),
            _ => Ok(bytes),
        }
    })
}

fn compare(comparison: Comparison, case: &Pair, actual: &[u8]) -> Result<()> {
    if !case.has_answer {
        return Err(format!("it has no answer: expected {}", case.answer.display()).into());
    }
    let expected = fs::read(&case.answer)?;
    let Some(mismatch) = comparison.first_mismatch(&expected[..], actual)? else {
        return Ok(());
    };
    let line_at = |text: &[u8], offset: u64| {
        let (before, after) = text.split_at(offset as usize);
        let is_in_line = |byte: &&u8| **byte != b'\n';
        let back = before.iter().rev().take(SHOWN_BYTES).take_while(is_in_line).count();
        let on = after.iter().take(SHOWN_BYTES).take_while(is_in_line).count();
        String::from_utf8_lossy(&text[before.len() - back..before.len() + on]).into_owned()
    };
    let line = expected[..mismatch.expected as usize].split(|&byte| byte == b'\n').count();
    let (expected, actual) =
        (line_at(&expected, mismatch.expected), line_at(actual, mismatch.actual));
    Err(format!("first difference at line {line}\nexpected: {expected:?}\nactual:   {actual:?}")
        .into())
}
