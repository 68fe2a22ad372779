//! Stores a failing case.

use super::Generated;
use crate::cases::Group;
use crate::project::Problem;
use crate::{cases, files};
use anyhow::Result;
use judgekit::kit::checking::compare::Comparison;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// Writes `failure.in` and `failure.out`, and returns the former.
pub fn as_failure(generated: &Generated, folder: &Path) -> Result<PathBuf> {
    copy(generated, folder.join("failure.in"))
}

/// The result of saving a case as a sample.
pub enum Kept {
    /// The case is the sample at this path.
    In(PathBuf),
    /// The sample at this path has the same input, but another answer or none. No file was changed.
    Contradicts(PathBuf),
}

/// Adds the case under a free name, unless a sample has its input already.
pub fn as_sample(generated: &Generated, problem: Problem) -> Result<Kept> {
    let (input, folder) = (fs::read(generated.input())?, problem.samples_folder());
    let answer = fs::read(generated.answer()).unwrap_or_default();
    // A fault in the other samples is no reason to lose this one.
    let samples = problem.samples().unwrap_or_default();
    let is_like = |comparison: Comparison, file: &Path, text: &[u8]| {
        let compare = |own: Vec<u8>| comparison.first_mismatch(&own[..], text);
        fs::read(file)
            .and_then(compare)
            .is_ok_and(|mismatch| mismatch.is_none())
    };
    for Group { terms, cases } in &samples.groups {
        for twin in cases
            .iter()
            .filter(|case| is_like(Comparison::default(), &case.input, &input))
        {
            let agrees = twin
                .answer
                .as_ref()
                .is_ok_and(|path| is_like(terms.comparison(), path, &answer));
            if !agrees && terms.interactor.is_none() {
                return Ok(Kept::Contradicts(twin.input.clone()));
            } else if fs::read(&twin.input)? == input {
                return Ok(Kept::In(twin.input.clone()));
            }
        }
    }
    let names = (1..).map(|copy| match copy {
        1 => format!("stress-{}", generated.seed),
        _ => format!("stress-{}-{copy}", generated.seed),
    });
    copy(generated, cases::free_input(&folder, names)).map(Kept::In)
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
