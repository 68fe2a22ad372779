//! The verdict on a dialogue between a solution and an interactor.
//!
//! When both sides fail, Kattis's order decides, for either protocol:
//!
//! 1. The interactor itself failed: judging failed.
//! 2. The interactor rejected before it knew that the solution had ended: WA, whatever the
//!    solution did next.
//! 3. The solution exceeded a limit or crashed.
//! 4. Otherwise the interactor's ruling stands, and then the checker's.

use super::validator::{Ruling, Validator, ValidatorFolder};
use super::{Outcome, Trial, Verdict};
use crate::cases::Case;
use crate::files;
use crate::process::{Capture, Dialogue, Ended, Limits, Program, Runner};
use anyhow::{Result, anyhow};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

const SHOWN_LINES: usize = 8;

/// Whether the warning about a missing checker was shown. Every case would repeat it.
static HAS_WARNED: AtomicBool = AtomicBool::new(false);

/// Runs `solution` against `interactor` on one case, and decides the verdict.
pub fn judge(
    runner: &Runner,
    solution: &Program,
    case: &Case,
    interactor: &Validator,
    checker: Option<&Validator>,
    limits: Limits,
) -> Result<Trial> {
    let folder = ValidatorFolder::new()?;
    files::write(&folder.output(), "")?;
    let accepts = |ended: &Ended| {
        interactor
            .ruling(ended, &folder)
            .is_ok_and(|ruling| ruling.accepts())
    };
    let dialogue = runner.converse(
        solution,
        &interactor.command(case, &folder)?,
        limits,
        accepts,
    )?;
    let ruling = match &dialogue.interactor {
        Some(ended) => {
            let ruling = interactor.ruling(ended, &folder);
            Some(ruling.map_err(|error| with_last_lines(error, &dialogue))?)
        }
        None => None,
    };
    let failure = Outcome::of_failure(&dialogue.solution, limits)?;

    let mut outcome = match (ruling, failure, checker) {
        (Some(ruling), ..) if !ruling.accepts() && dialogue.interactor_ended_first => ruling.into(),
        (_, Some(failure), _) => explain_failure(failure, &dialogue, limits),
        (Some(Ruling::Accepted(_)), None, Some(checker)) => {
            let answer = folder.answer(case)?;
            let case = Case {
                answer: Ok(answer.clone()),
                ..case.clone()
            };
            checker
                .check_against_answer(runner, &case, &answer, &folder)?
                .into()
        }
        (Some(ruling @ Ruling::Accepted(_)), None, None) => {
            if folder.output().metadata()?.len() > 0 && !HAS_WARNED.swap(true, Relaxed) {
                runner.warn(
                    "the interactor wrote a result that nothing checks; to check it, add --checker",
                );
            }
            ruling.into()
        }
        (ruling, None, _) => ruling
            .expect("the interactor is stopped only if the solution has failed")
            .into(),
    };
    // A script that cannot even start may well exit as if it rejected.
    if outcome.verdict == Verdict::WrongAnswer
        && dialogue.interactor_said_nothing
        && dialogue.interactor_ended_first
    {
        outcome.detail += "\nthe interactor ended without printing anything; if it should print, it may be broken";
    }
    outcome.usage = Some(dialogue.solution.usage);
    outcome.limits = Some(limits);
    Ok(Trial {
        outcome,
        output: Capture::default(),
        stderr: dialogue.solution.stderr,
        dialogue: Some(dialogue.transcript),
    })
}

/// Replaces the detail of a solution's `failure`, if the dialogue shows a likely cause.
fn explain_failure(failure: Outcome, dialogue: &Dialogue, limits: Limits) -> Outcome {
    if dialogue.dragged_on {
        let detail = format!(
            "the dialogue was stopped: the interactor's turns took over {} s in total\n\
             does the solution ask too many questions? For a slow interactor, raise the time limit",
            limits.interactor_turns().as_secs_f64()
        );
        Outcome::new(failure.verdict, detail)
    } else if dialogue.both_waited {
        let detail = "time ran out while the solution and the interactor were both waiting\n\
            did the solution flush its output, and end its line?";
        Outcome::new(failure.verdict, detail)
    } else {
        failure
    }
}

fn with_last_lines(error: anyhow::Error, dialogue: &Dialogue) -> anyhow::Error {
    match dialogue.transcript.tail(SHOWN_LINES) {
        Ok(end) if !end.is_empty() => anyhow!("{error:#}\nthe dialogue ends with:\n{end}"),
        _ => error,
    }
}
