//! The lines of `judge verify`, and its table in Markdown.

use super::terminal::verdict;
use crate::judging::Verdict;
use crate::process::escape::printable;
use crate::project::Problem;
use crate::verification::{Pass, Standing};
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::path::Path;

const HEADING: &str = "| Library code | Program | Problem | Result | Tests | Slowest test |";

/// The line for a problem that has just passed. A failure has had its own lines.
pub fn passed(problem: Problem, pass: Pass) -> String {
    let label = printable(problem.label());
    format!(
        "{} {:>7.1} ms  {label}: {} tests\n",
        verdict(Verdict::Accepted),
        pass.slowest_ms,
        pass.tests
    )
}

/// The last line. `ignored` counts the problems that the user has marked to be skipped.
pub fn summary(standings: &[(Problem, Standing)], ignored: usize) -> String {
    let count = |is_counted: fn(&Standing) -> bool| {
        standings
            .iter()
            .filter(|(_, standing)| is_counted(standing))
            .count()
    };
    let unchanged = count(|standing| matches!(standing, Standing::Unchanged(_)));
    let verified = unchanged + count(|standing| matches!(standing, Standing::Passed(_)));
    let mut text = format!("{verified} of {} problems are verified", standings.len());
    for (number, what) in [
        (unchanged, "unchanged, and not run again"),
        (
            count(|standing| matches!(standing, Standing::Failed)),
            "failed",
        ),
        (
            count(|standing| matches!(standing, Standing::NotJudged)),
            "not judged",
        ),
        (ignored, "marked to be skipped"),
    ] {
        if number > 0 {
            text += &format!("; {number} {what}");
        }
    }
    text + "\n"
}

/// Refuses to replace a file that has anything but such a table, as a README has.
pub fn ensure_is_our_table(path: &Path) -> Result<()> {
    let old = if path.is_file() {
        std::fs::read_to_string(path)?
    } else {
        String::new()
    };
    let is_table = old.starts_with(HEADING) && old.lines().all(|line| line.starts_with('|'));
    ensure!(
        is_table || old.trim().is_empty(),
        "will not write over {}: it has other text than this table. Choose another name",
        path.display()
    );
    Ok(())
}

/// A row for each problem: what it uses of the user's library, its page, its result and its time.
pub fn markdown(standings: &[(Problem, Standing)]) -> String {
    let mut text = format!("{HEADING}\n|---|---|---|---|--:|--:|\n");
    for (problem, standing) in standings {
        let result = match standing {
            Standing::Passed(pass) | Standing::Unchanged(pass) => {
                format!("verified | {} | {:.0} ms", pass.tests, pass.slowest_ms)
            }
            Standing::Failed => "**failed** | |".into(),
            Standing::NotJudged => "**not judged** | |".into(),
        };
        let url = problem.settings().ok().and_then(|settings| settings.url);
        let uses = Vec::from_iter(library_paths(*problem)).join(", ");
        text += &format!(
            "| {} | {} | {} | {result} |\n",
            escaped(&uses),
            escaped(&problem.label()),
            url.as_deref().map(link).unwrap_or_default()
        );
    }
    text
}

/// The crates and the top modules of the user's that the solution names, such as `algo::graph`.
fn library_paths(problem: Problem) -> BTreeSet<String> {
    let local = problem
        .package
        .dependencies
        .iter()
        .filter(|dependency| dependency.path.is_some());
    let crates: Vec<String> = local
        .map(|dependency| dependency.rename.as_ref().unwrap_or(&dependency.name))
        .chain(problem.library().map(|library| &library.name))
        .map(|name| name.replace('-', "_"))
        .collect();
    let source = std::fs::read_to_string(problem.main_file()).unwrap_or_default();
    let mut paths = BTreeSet::new();
    for path in source.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter)) {
        let mut parts = path.split("::");
        if let (Some(krate), Some(module)) = (parts.next(), parts.next())
            && crates.iter().any(|known| known == krate)
        {
            paths.insert(if module.is_empty() {
                krate.into()
            } else {
                format!("{krate}::{module}")
            });
        }
    }
    paths
}

fn link(address: &str) -> String {
    let Some(url) = url::Url::parse(address)
        .ok()
        .filter(|url| url.scheme().starts_with("http"))
    else {
        return escaped(address);
    };
    let label = url
        .query()
        .or(url.path().rsplit('/').find(|part| !part.is_empty()))
        .unwrap_or(address);
    let target = url
        .as_str()
        .replace('(', "%28")
        .replace(')', "%29")
        .replace('|', "%7C")
        .replace('\\', "%5C");
    format!("[{}]({target})", escaped(label))
}

/// Keeps `text` plain within a table's cell.
fn escaped(text: &str) -> String {
    let mut plain = String::new();
    for letter in printable(text).chars() {
        // An underscore within a word is no emphasis, and names have many.
        let is_in_word = letter == '_' && plain.ends_with(char::is_alphanumeric);
        if "\\`*_[]<>|~&$!".contains(letter) && !is_in_word {
            plain.push('\\');
        }
        plain.push(letter);
    }
    plain
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_link_stays_in_its_cell() {
        let link = super::link("https://a.example/problem/_a_b|c(1)");
        assert_eq!(
            link,
            r"[\_a_b\|c(1)](https://a.example/problem/_a_b%7Cc%281%29)"
        );
        assert_eq!(super::link("javascript:<b>"), r"javascript:\<b\>");
    }
}
