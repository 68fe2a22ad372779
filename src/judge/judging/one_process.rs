//! Runs a LeetCode solution on all its samples in one process, where a `static` keeps its value.

use super::{Outcome, Rules, Suite, Trial, Verdict};
use crate::cases::Case;
use crate::files;
use crate::process::{Capture, Program, Runner, temporary_folder};
use anyhow::{Context, Result};
use judgekit::kit::checking::one_process::{EXPLANATION, ROUNDS, count_lines, join, split};

/// The result of running all cases in one process.
pub enum JoinedRun {
    Passed,
    /// The case is the first that failed, if that is known.
    Failed(Option<Box<Case>>, Box<Trial>),
    /// The program does not answer one case after another.
    CannotJoin,
}

/// How many lines each case printed when it ran alone.
#[derive(Default)]
pub struct SoloRuns {
    line_counts: Vec<usize>,
}

impl SoloRuns {
    /// Call this for each case of the suite in turn, as long as none has failed.
    pub fn add(&mut self, trial: &Trial) -> Result<()> {
        self.line_counts.push(count_lines(&trial.output.bytes()?));
        Ok(())
    }

    /// Runs all the cases in one process. If a case failed alone, runs nothing and returns `Passed`.
    pub fn run_together(
        &self,
        runner: &Runner,
        solution: &Program,
        suite: &Suite,
    ) -> Result<JoinedRun> {
        let cases: Vec<(&Case, &Rules)> = suite.cases().collect();
        let uses_stdin = cases.iter().all(|(_, rules)| rules.uses_standard_streams());
        if cases.is_empty() || cases.len() != self.line_counts.len() || !uses_stdin {
            return Ok(JoinedRun::Passed);
        }
        let folder = temporary_folder()?;
        let input = folder.path().join("joined.in");
        let mut inputs = Vec::new();
        for (case, _) in &cases {
            let text = std::fs::read(&case.input);
            inputs.push(text.with_context(|| format!("cannot read {}", case.input.display()))?);
        }
        files::write(&input, join(&inputs))?;

        // Each case has kept to its limits alone, so these limits only have to stop an endless run.
        let runs = cases.len() * ROUNDS;
        let mut limits = cases[0].1.limits;
        limits.time = limits.time.saturating_mul(runs.try_into()?);
        limits.output_bytes = limits.output_bytes.saturating_mul(runs as u64);
        let finished = runner.run(solution, Some(&input), limits)?;
        if let Some(outcome) = Outcome::of_failure(&finished.ended, limits)? {
            return Ok(failed(
                None,
                outcome,
                finished.stdout,
                finished.ended.stderr,
            ));
        }
        let Some(parts) = split(&finished.stdout.bytes()?, &self.line_counts) else {
            return Ok(JoinedRun::CannotJoin);
        };
        for ((case, rules), part) in cases.iter().cycle().zip(parts) {
            let output = Capture::of_bytes(&part)?;
            let outcome = rules.validate(runner, case, &output)?;
            if outcome.verdict == Verdict::WrongAnswer {
                return Ok(failed(Some(case), outcome, output, finished.ended.stderr));
            }
        }
        Ok(JoinedRun::Passed)
    }
}

fn failed(
    case: Option<&Case>,
    mut outcome: Outcome,
    output: Capture,
    stderr: Capture,
) -> JoinedRun {
    outcome.detail = format!("{EXPLANATION}\n{}", outcome.detail);
    let trial = Trial {
        outcome,
        output,
        stderr,
        dialogue: None,
    };
    JoinedRun::Failed(case.cloned().map(Box::new), Box::new(trial))
}
