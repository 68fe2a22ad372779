//! Runs a plain problem's binary on its samples, and compares what it prints.

use super::package::TestedProblem;
use super::{FailedSample, MOST_OUTPUT_MIB, PATIENCE};
use crate::kit::checking::cases::Pair;
use crate::kit::checking::compare::{Comparison, OPEN_VALUE};
use crate::kit::checking::one_process;
use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const MOST_OUTPUT_BYTES: u64 = MOST_OUTPUT_MIB << 20;
const SHOWN_BYTES: usize = 200;
/// `std` cannot give a program the deep stack that judges do, but a shell can: 1 GiB if it may.
const WITH_DEEP_STACK: &str =
    r#"{ ulimit -s 1048576 || ulimit -s "$(ulimit -H -s)"; } 2>/dev/null; exec "$0""#;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub fn failures_of(root: &Path, problem: &TestedProblem, binary: &Path) -> Vec<FailedSample> {
    let mut failures = Vec::new();
    let mut line_counts = Vec::new();
    for case in &problem.cases {
        let mut judge_case = || {
            let output = run(root, binary, fs::read(&case.input)?)?;
            line_counts.push(one_process::count_lines(&output));
            compare(problem.settings.comparison, case, &output)
        };
        if let Err(error) = judge_case() {
            let detail = error.to_string();
            failures.push(FailedSample {
                problem: problem.name.clone(),
                case: case.name.clone(),
                detail,
            });
        }
    }
    let source = &problem.settings.source;
    if failures.is_empty() && problem.settings.is_leetcode && one_process::is_needed_at(source) {
        if let Err(error) = run_in_one_process(root, problem, binary, &line_counts) {
            failures.push(FailedSample::of_all(&problem.name, error.to_string()));
        }
    }
    failures
}

fn run_in_one_process(
    root: &Path,
    problem: &TestedProblem,
    binary: &Path,
    line_counts: &[usize],
) -> Result<()> {
    let inputs = problem.cases.iter().map(|case| fs::read(&case.input));
    let inputs = inputs.collect::<std::io::Result<Vec<Vec<u8>>>>()?;
    let explain = |error| format!("{}\n{error}", one_process::EXPLANATION);
    let output = run(root, binary, one_process::join(&inputs)).map_err(explain)?;
    let parts = one_process::split(&output, line_counts).ok_or(one_process::CANNOT_JOIN)?;
    for (case, part) in problem.cases.iter().cycle().zip(parts) {
        compare(problem.settings.comparison, case, &part).map_err(explain)?;
    }
    Ok(())
}

/// What the binary prints.
fn run(root: &Path, binary: &Path, input: Vec<u8>) -> Result<Vec<u8>> {
    let mut command = Command::new(binary);
    if cfg!(unix) {
        command = Command::new("/bin/sh");
        command.args(["-c", WITH_DEEP_STACK]).arg(binary);
    }
    command.current_dir(root).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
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
    let (stdout, stderr) = (stdout?, stderr?);
    if !status.success() {
        return Err(format!("{status}\n{}", String::from_utf8_lossy(&stderr)).into());
    }
    Ok(stdout)
}

fn collect(pipe: impl Read + Send + 'static) -> std::thread::JoinHandle<std::io::Result<Vec<u8>>> {
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        match pipe.take(MOST_OUTPUT_BYTES + 1).read_to_end(&mut bytes)? as u64 {
            length if length > MOST_OUTPUT_BYTES => {
                Err(std::io::Error::other("it printed too much"))
            }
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
        let is_open = comparison.leaves_open(std::io::Cursor::new(expected))?;
        return if is_open { Err(OPEN_VALUE.into()) } else { Ok(()) };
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
