//! Stores a failing case.

use super::Generated;
use crate::workspace::cases;
use crate::workspace::files;
use anyhow::Result;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// Writes `failure.in` and `failure.out`, and returns the former.
pub fn as_failure(generated: &Generated, folder: &Path) -> Result<PathBuf> {
    copy(generated, folder.join("failure.in"))
}

/// Adds the case under a free name, unless a sample has its input already. Returns that input.
pub fn as_sample(generated: &Generated, folder: &Path) -> Result<PathBuf> {
    let input = fs::read(generated.input())?;
    // A fault in the other samples is no reason to lose this one.
    let samples = cases::read(folder).unwrap_or_default();
    if let Some(twin) =
        samples.cases().find(|sample| fs::read(&sample.input).is_ok_and(|it| it == input))
    {
        return Ok(twin.input.clone());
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
    // The answer goes first, as an input without one would keep the whole folder from passing.
    let answer = input.with_extension("out");
    match File::open(generated.answer()) {
        Ok(file) => files::write_from(&answer, file)?,
        // An earlier failure's answer must not be taken for this one's.
        Err(_) if answer.exists() => fs::remove_file(answer)?,
        Err(_) => {}
    }
    files::write_from(&input, File::open(generated.input())?)?;
    Ok(input)
}
