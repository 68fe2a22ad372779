//! What a person sees of a stress run.

use crate::judging::verdict::Verdict;
use crate::process::escape::printable;
use crate::stress::Trial;
use crate::stress::search::Search;
use crate::stress::shrink::{Ending, Shrunk};
use crate::ui::terminal::{indented, verdict};
use anyhow::Result;
use std::fs::File;
use std::io::Read;
use std::path::Path;

const SHOWN_LINES: usize = 20;
const SHOWN_COLUMNS: usize = 200;
const READ_BYTES: u64 = 1 << 16;

pub fn all_passed(search: &Search, first_seed: u64) -> String {
    let last_seed = first_seed.wrapping_add(search.passed - 1);
    let (passed, accepted) = (search.passed, verdict(Verdict::Accepted));
    format!(
        "{accepted} {passed} cases passed, seeds {first_seed} to {last_seed} ({})\n",
        pace(search, passed)
    )
}

pub fn found(search: &Search, failure: &Trial) -> String {
    let (seed, passed) = (failure.generated.seed, search.passed);
    format!(
        "{} on seed {seed}, after {passed} passed ({})\n",
        verdict(failure.outcome.verdict),
        pace(search, passed + 1)
    )
}

pub fn shrinking(failure: &Trial, shrunk: &Shrunk) -> Result<String> {
    let bytes = |trial: &Trial| trial.generated.case.input.metadata().map(|file| file.len());
    let change = match &shrunk.smaller {
        Some(smaller) if bytes(smaller)? == bytes(failure)? => "simplified".to_string(),
        Some(smaller) => format!("shrunk from {} bytes to {}", bytes(failure)?, bytes(smaller)?),
        None => "no smaller case was found".to_string(),
    };
    let ending = match shrunk.ending {
        Ending::Finished => "",
        Ending::OutOfTime => ", when --shrink-time ran out",
        Ending::Interrupted => ", when it was interrupted",
    };
    Ok(format!("{change}{ending}\n"))
}

pub fn case(trial: &Trial) -> Result<String> {
    let case = &trial.generated.case;
    Ok(format!(
        "input:\n{}expected:\n{}actual:\n{}cause:\n{}",
        preview(&case.input)?,
        preview(&case.answer)?,
        preview(&trial.output)?,
        indented(&trial.outcome.detail),
    ))
}

fn pace(search: &Search, cases: u64) -> String {
    let seconds = search.elapsed.as_secs_f64();
    format!("{seconds:.1} s, {:.0} cases a second", cases as f64 / seconds)
}

fn preview(path: &Path) -> Result<String> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    let size = file.metadata()?.len();
    file.take(READ_BYTES).read_to_end(&mut bytes)?;
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let mut text = String::new();
    for line in lines.by_ref().take(SHOWN_LINES) {
        let line = printable(line.strip_suffix(b"\n").unwrap_or(line));
        match line.char_indices().nth(SHOWN_COLUMNS) {
            Some((cut, _)) => text += &format!("{}…\n", &line[..cut]),
            None => text += &format!("{line}\n"),
        }
    }
    if size == 0 {
        text += "(nothing)";
    } else if lines.next().is_some() || size > READ_BYTES {
        text += &format!("… ({size} bytes in all)");
    }
    Ok(indented(&text))
}
