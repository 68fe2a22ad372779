//! Stores a failing case.

use super::Generated;
use crate::workspace::cases;
use crate::workspace::files;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

/// Writes `failure.in` and `failure.out`, and returns the former.
pub fn as_failure(generated: &Generated, folder: &Path) -> Result<PathBuf> {
    copy(generated, folder.join("failure.in"))
}

/// Adds the case under a free name, unless a sample has its input already. Returns that input.
pub fn as_sample(generated: &Generated, folder: &Path) -> Result<PathBuf> {
    let input = fs::read(&generated.case.input)?;
    // A fault in the other samples is no reason to lose this one.
    let samples = cases::find_any(folder).unwrap_or_default();
    if let Some(twin) =
        samples.into_iter().find(|sample| fs::read(&sample.input).is_ok_and(|it| it == input))
    {
        return Ok(twin.input);
    }
    let mut paths = (1..).map(|copy| match copy {
        1 => folder.join(format!("stress-{}.in", generated.seed)),
        _ => folder.join(format!("stress-{}-{copy}.in", generated.seed)),
    });
    let is_free = |path: &PathBuf| {
        ["in", "out", "ans"]
            .iter()
            .all(|extension| path.with_extension(extension).symlink_metadata().is_err())
    };
    copy(generated, paths.find(is_free).expect("the names never run out"))
}

fn copy(generated: &Generated, input: PathBuf) -> Result<PathBuf> {
    // The answer goes first, as an input without one would break the whole folder.
    files::write(&input.with_extension("out"), fs::read(&generated.case.answer)?)?;
    files::write(&input, fs::read(&generated.case.input)?)?;
    Ok(input)
}
