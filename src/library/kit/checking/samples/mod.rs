//! Judges a package's problems on their samples, for `cargo test`.
//!
//! The verdicts must be those of `judge test`, limits aside. So where `judge` is at hand, `asking`
//! lets it decide. Otherwise `building` and `running` do as it would for a plain problem, and any
//! other problem fails, with the name of what they cannot follow.

mod asking;
mod building;
mod freshness;
mod package;
mod running;

pub use asking::ask_judge_about;

use super::symbols::Symbols;
use package::TestedProblem;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// Only guards against runaway programs: a shared machine says nothing about a judge's limits.
const PATIENCE: Duration = Duration::from_secs(120);
const MOST_MEMORY_MIB: u64 = 4096;
const MOST_OUTPUT_MIB: u64 = 256;
/// Stands for a case's name where a problem fails as a whole.
const ALL_CASES: &str = "samples";

/// A case that did not pass, or that could not be judged.
#[derive(Clone)]
struct FailedSample {
    problem: String,
    case: String,
    detail: String,
}

/// One sample of one problem, or the reason why a problem's samples cannot be run.
pub struct Sample {
    /// `PROBLEM::CASE`.
    pub name: String,
    case: String,
    /// The samples of a problem are all judged at once, when the first is asked for.
    shared: Arc<Shared>,
}

struct Shared {
    root: PathBuf,
    problem: Option<TestedProblem>,
    failures: OnceLock<Vec<FailedSample>>,
}

/// For a `#[test]`: panics unless every sample of the package in `root` passes.
pub fn check_all(root: &str) {
    let (problems, mut failures) = package::survey(root.as_ref());
    failures.extend(judge_all(root.as_ref(), &problems.iter().collect::<Vec<_>>(), None));
    let report: Vec<String> = failures.iter().map(FailedSample::to_string).collect();
    assert!(report.is_empty(), "{} samples failed\n{}", report.len(), report.join("\n"));
}

/// The samples of the package in `root`, for a harness that has a test for each.
pub fn find(root: &Path) -> Vec<Sample> {
    let (problems, faults) = package::survey(root);
    let mut samples = Vec::new();
    let mut add = |name: &str, cases: Vec<String>, problem, failures| {
        let shared = Arc::new(Shared { root: root.into(), problem, failures });
        let sample =
            |case| Sample { name: format!("{name}::{case}"), case, shared: shared.clone() };
        samples.extend(cases.into_iter().map(sample));
    };
    for fault in faults {
        add(&fault.problem.clone(), vec![ALL_CASES.into()], None, vec![fault].into());
    }
    for problem in problems {
        let mut cases: Vec<String> = problem.cases.iter().map(|case| case.name.clone()).collect();
        cases.extend(cases.is_empty().then(|| ALL_CASES.into()));
        add(&problem.name.clone(), cases, Some(problem), OnceLock::new());
    }
    samples
}

impl Sample {
    /// With no `judge`, that is the one that the variable `JUDGE` names, or else the installed one.
    pub fn check(&self, judge: Option<&Path>) -> Result<(), Box<dyn std::error::Error>> {
        let Shared { root, problem, failures } = &*self.shared;
        let failures = failures.get_or_init(|| judge_all(root, &Vec::from_iter(problem), judge));
        let cases = || problem.iter().flat_map(|problem| &problem.cases);
        // A failure that belongs to none of the samples belongs to them all.
        let is_own = |sample: &&FailedSample| {
            sample.case == self.case || cases().all(|case| case.name != sample.case)
        };
        failures.iter().find(is_own).map_or(Ok(()), |failure| Err(failure.to_string().into()))
    }
}

fn judge_all(root: &Path, problems: &[&TestedProblem], judge: Option<&Path>) -> Vec<FailedSample> {
    let absence = match asking::ask_judge(root, problems, judge) {
        Ok(failures) => return failures,
        Err(absence) => absence,
    };
    let (mut failures, mut plain) = (Vec::new(), Vec::new());
    for &problem in problems {
        match &problem.settings.needs_judge {
            Some(what) => {
                failures.push(FailedSample::of_all(&problem.name, absence.keeps_from(what)))
            }
            None if !problem.strays.is_empty() => {
                let strays: Vec<String> = problem.strays.iter().map(ToString::to_string).collect();
                failures.push(FailedSample::of_all(&problem.name, strays.join("\n")));
            }
            None if problem.cases.is_empty() => {
                let detail = format!("there are no cases in samples/{}", problem.name);
                failures.push(FailedSample::of_all(&problem.name, detail));
            }
            None => plain.push(problem),
        }
    }
    building::for_each_built(root, plain, |problem, binary| match binary {
        Ok(binary) if mixes_printing(problem, binary) => {
            failures.push(FailedSample::of_all(&problem.name, MIXED_PRINTING.into()))
        }
        Ok(binary) => failures.extend(running::failures_of(root, problem, binary)),
        Err(errors) => failures.push(FailedSample::of_all(&problem.name, errors)),
    });
    failures
}

const MIXED_PRINTING: &str = "it prints both through std and through judgekit's buffer, so its \
    lines can come out in the wrong order; `judge test` shows where";

fn mixes_printing(problem: &TestedProblem, binary: &Path) -> bool {
    let symbols = std::fs::read(binary).ok().and_then(|bytes| Symbols::of(&bytes));
    let mixes =
        symbols.is_some_and(|symbols| symbols.has_std_print() && symbols.fills_our_buffer());
    mixes && !problem.settings.is_leetcode
}

/// Unlike `eprintln!`, this is seen even if the test passes.
pub fn say(line: &str) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

impl FailedSample {
    fn of_all(problem: &str, detail: String) -> Self {
        Self { problem: problem.into(), case: ALL_CASES.into(), detail }
    }
}

impl std::fmt::Display for FailedSample {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}::{}: {}", self.problem, self.case, self.detail)
    }
}
