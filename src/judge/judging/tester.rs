//! Runs a solution under a contest's tester, which starts the solution itself and talks to it.
//!
//! The limits apply to the solution and not to the tester. So the tester is told to start `judge`,
//! as a *supervisor*. That starts the solution on its own streams, and leaves a report in a folder.
//!
//! ```text
//! judge score  ->  judge await-tester FOLDER  ->  tester  ->  judge supervise FOLDER  ->  solution
//! ```
//!
//! A tester may end before its solution does, and the solution would then be stopped unjudged. So
//! the tester is started by another `judge`, which waits for the supervisor too.
//!
//! The supervisor also keeps the solution's stderr apart, so that a `Score = ` line there is never
//! taken for the tester's.

use super::score_lines::ScorePattern;
use super::{Outcome, Trial, Verdict, scorer};
use crate::cases::Case;
use crate::files;
use crate::process::{Capture, Limits, Program, Runner, Usage, temporary_folder};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

/// The supervisor removes this file as it starts, and writes the next two as it ends.
const JOB_FILE: &str = "job.json";
const STDERR_FILE: &str = "stderr";
const REPORT_FILE: &str = "report.json";
/// The supervisor has this file locked for as long as it lives.
const LOCK_FILE: &str = "lock";
/// The tester's own time, on top of twice the solution's limit.
const TESTER_TIME: Duration = Duration::from_secs(3);
/// How much longer than its solution a tester may run.
const PARTING_TIME: Duration = Duration::from_secs(10);
const FAILURES: [Verdict; 4] = [
    Verdict::TimeLimit,
    Verdict::MemoryLimit,
    Verdict::OutputLimit,
    Verdict::RuntimeError,
];

#[derive(Serialize, Deserialize)]
struct SupervisorJob {
    words: Vec<OsString>,
    limits: Limits,
}

#[derive(Serialize, Deserialize)]
struct SupervisorReport {
    usage: Usage,
    /// The verdict and the reason, if the solution has failed.
    failure: Option<(String, String)>,
}

pub fn judge(
    runner: &Runner,
    tester: &Program,
    pattern: &ScorePattern,
    solution: &Program,
    case: &Case,
    limits: Limits,
) -> Result<Trial> {
    let scratch = temporary_folder()?;
    let folder = scratch.path();
    let job = SupervisorJob {
        words: solution.clone().moved_to(folder)?.words(),
        limits,
    };
    files::write(&folder.join(JOB_FILE), serde_json::to_vec(&job)?)?;
    let judge = Program::at(std::env::current_exe()?).in_folder(folder);
    let supervisor = judge.with_arguments(["supervise".as_ref(), folder]);
    let command = judge
        .with_arguments(["await-tester".as_ref(), folder, "--".as_ref()])
        .with_arguments(tester.clone().moved_to(folder)?.words())
        .with_arguments(supervisor.words());
    let testers_limits = Limits::generous(limits.time + waiting_allowance(limits) + PARTING_TIME);
    let finished = runner
        .run(&command, Some(&case.input), testers_limits)
        .context("the tester")?;
    let printed = pattern.read(&[&finished.ended.stderr])?;
    ensure!(
        !folder.join(JOB_FILE).exists(),
        "the tester did not start the solution. If the problem is not interactive, set `scorer = \"vis\"`. \
         If the tester takes an input file first, set `tester = \"tester /dev/stdin\"`\n{}",
        printed.reason
    );

    let together = finished.ended.usage;
    let report: Option<SupervisorReport> =
        serde_json::from_slice(&std::fs::read(folder.join(REPORT_FILE)).unwrap_or_default()).ok();
    // Without a report, the tester has killed the solution, and only their sum is known.
    let usage = report.as_ref().map_or(together, |report| {
        without_testers_turns(report.usage, together)
    });
    let failure = report
        .and_then(|report| report.failure)
        .and_then(|(verdict, detail)| {
            let verdict = FAILURES
                .into_iter()
                .find(|failure| failure.to_string() == verdict)?;
            Some(Outcome {
                quotes_stderr: true,
                ..Outcome::new(verdict, detail)
            })
        });
    let mut outcome = match failure {
        Some(mut failure) => {
            if !printed.reason.is_empty() {
                failure.detail += &format!("\nthe tester says: {}", printed.reason);
            }
            failure
        }
        None if usage.wall > limits.time && finished.ended.excess.is_none() => Outcome::new(
            Verdict::TimeLimit,
            format!("ran for more than {} s", limits.time.as_secs_f64()),
        ),
        None => scorer::outcome_of("tester", &finished.ended, printed)?,
    };
    outcome.usage = Some(usage);
    outcome.limits = Some(limits);
    let stderr = Capture::of_file(&folder.join(STDERR_FILE)).unwrap_or_default();
    Ok(Trial {
        outcome,
        output: finished.stdout,
        stderr,
        dialogue: None,
    })
}

/// Runs the tester's command, and then waits for the supervisor. Returns the tester's exit status.
pub fn await_tester(folder: &Path, words: &[OsString]) -> Result<i32> {
    let (tester, arguments) = words.split_first().context("there is no tester to run")?;
    let status = Command::new(tester).args(arguments).status();
    let status = status.with_context(|| format!("cannot run `{}`", tester.display()))?;
    File::create(folder.join(LOCK_FILE))?.lock()?;
    Ok(status.code().unwrap_or(1))
}

/// The supervisor's work. Returns whether the solution has ended well.
pub fn supervise(runner: &Runner, folder: &Path) -> Result<bool> {
    let SupervisorJob { words, limits } =
        serde_json::from_slice(&std::fs::read(folder.join(JOB_FILE))?)?;
    let lock = File::create(folder.join(LOCK_FILE))?;
    lock.lock()?;
    std::fs::remove_file(folder.join(JOB_FILE))?;
    let (program, arguments) = words.split_first().context("there is no solution to run")?;
    let solution = Program::at(program).with_arguments(arguments);
    let ended = runner.run_on_own_streams(&solution, limits, waiting_allowance(limits))?;
    ended.stderr.copy_to(&folder.join(STDERR_FILE))?;
    let failure = Outcome::of_failure(&ended, limits)?;
    let report = SupervisorReport {
        usage: ended.usage,
        failure: failure.map(|failure| (failure.verdict.to_string(), failure.detail)),
    };
    files::write(&folder.join(REPORT_FILE), serde_json::to_vec(&report)?)?;
    Ok(ended.succeeded())
}

/// How long a solution may wait for the tester, before it is stopped.
fn waiting_allowance(limits: Limits) -> Duration {
    limits.time.saturating_mul(2) + TESTER_TIME
}

/// Takes the tester's processor time off the `solution`'s wall time.
fn without_testers_turns(solution: Usage, together: Usage) -> Usage {
    let own_cpu = solution.cpu.unwrap_or_default();
    let testers_cpu = together.cpu.unwrap_or_default().saturating_sub(own_cpu);
    Usage {
        wall: solution.wall.saturating_sub(testers_cpu).max(own_cpu),
        ..solution
    }
}
