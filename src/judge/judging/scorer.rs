//! Gives an output a score, by a program that runs as `scorer INPUT OUTPUT`.

use super::score_lines::{PrintedScore, ScorePattern};
use super::verdict::Picture;
use super::{Outcome, Verdict};
use crate::process::{Ended, Exit, Limits, Program, Runner, temporary_folder};
use anyhow::{Context, Result};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

const SCORER_TIME: Duration = Duration::from_secs(60);
const PICTURE_EXTENSIONS: [&str; 3] = ["html", "svg", "png"];

/// Runs `scorer` in a scratch folder, as it may write a picture where it stands.
pub fn score(
    runner: &Runner,
    scorer: &Program,
    pattern: &ScorePattern,
    input: &Path,
    output: &Path,
) -> Result<Outcome> {
    let folder = temporary_folder()?;
    let files = [std::path::absolute(input)?, output.into()];
    let command = scorer
        .clone()
        .moved_to(folder.path())?
        .with_arguments(files);
    let finished = runner
        .run(&command, None, Limits::generous(SCORER_TIME))
        .context("the scorer")?;
    let printed = pattern.read(&[&finished.ended.stderr, &finished.stdout])?;
    let mut outcome = outcome_of("scorer", &finished.ended, printed)?;
    let mut written = folder
        .path()
        .read_dir()?
        .flatten()
        .map(|entry| entry.path());
    let picture = written.find(|file| {
        file.extension()
            .is_some_and(|own| PICTURE_EXTENSIONS.iter().any(|known| own == *known))
    });
    outcome.picture = picture.map(|file| {
        Arc::new(Picture {
            file,
            _folder: folder,
        })
    });
    Ok(outcome)
}

/// The verdict of a scorer or a tester, which is called `role`. Such tools often exit with 0 on an
/// illegal output, or panic on it. So only a clean exit with a score above 0 accepts.
pub fn outcome_of(role: &str, ended: &Ended, printed: PrintedScore) -> Result<Outcome> {
    // With these two statuses, a shell says that it cannot run a command.
    if ended.excess.is_some() || matches!(ended.exit, Exit::Status(126 | 127)) {
        return Err(ended.failure(&format!("the {role}")));
    }
    let cause = match printed.score {
        _ if !ended.succeeded() => format!("the {role} did not accept the output: {}", ended.exit),
        Some(score) if score > 0.0 => {
            return Ok(Outcome {
                score: Some(score),
                ..Outcome::new(Verdict::Accepted, "")
            });
        }
        Some(score) => format!("the {role} gave a score of {score}"),
        None => format!("the {role} printed no score"),
    };
    Ok(Outcome::new(
        Verdict::WrongAnswer,
        format!("{cause}\n{}", printed.reason).trim_end(),
    ))
}
