//! Finds the score in what a program has printed.

use crate::process::Capture;
use crate::process::escape::printable;
use anyhow::{Context, Result, ensure};
use regex_lite::Regex;

/// The line that AtCoder's tools print. It is a whole line, so that a message which quotes a wrong
/// output cannot pass for it.
const USUAL_PATTERN: &str = r"^\s*Score\s*=\s*(\S+)\s*$";
/// The most lines of a scorer that are shown as its reason.
const REASON_LINES: usize = 8;

#[derive(Clone)]
pub struct ScorePattern(Regex);

/// What a program has printed of a score.
pub struct PrintedScore {
    /// From the last line that matches the pattern.
    pub score: Option<f64>,
    /// The first of the other lines, escaped.
    pub reason: String,
}

impl ScorePattern {
    /// `pattern` is the setting `score_pattern`, if there is one.
    pub fn new(pattern: Option<&str>) -> Result<Self> {
        let regex = Regex::new(pattern.unwrap_or(USUAL_PATTERN))
            .context("`score_pattern` is not a regular expression")?;
        ensure!(
            regex.captures_len() > 1,
            "`score_pattern` needs brackets around the score, as in 'cost: (\\d+)'"
        );
        Ok(Self(regex))
    }

    /// Reads the `texts` in turn.
    pub fn read(&self, texts: &[&Capture]) -> Result<PrintedScore> {
        let mut score = None;
        let mut other_lines = Vec::new();
        for text in texts {
            for line in text.lines()? {
                let line = line?;
                let line = String::from_utf8_lossy(line.trim_ascii_end());
                if let Some(found) = self.score_in(&line) {
                    score = Some(found);
                } else if !line.is_empty() && other_lines.len() < REASON_LINES {
                    other_lines.push(printable(format!("{line:.300}")));
                }
            }
        }
        Ok(PrintedScore {
            score,
            reason: other_lines.join("\n"),
        })
    }

    fn score_in(&self, line: &str) -> Option<f64> {
        let found = self.0.captures(line)?;
        let number = found.name("score").or(found.get(1))?;
        number
            .as_str()
            .parse::<f64>()
            .ok()
            .filter(|score| score.is_finite())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(pattern: Option<&str>, text: &str) -> (Option<f64>, String) {
        let text = Capture::of_bytes(text.as_bytes()).unwrap();
        let printed = ScorePattern::new(pattern).unwrap().read(&[&text]).unwrap();
        (printed.score, printed.reason)
    }

    #[test]
    fn the_last_whole_line_counts() {
        assert_eq!(
            read(None, "Score = 5\r\nScore=7.5\r\n"),
            (Some(7.5), "".into())
        );
        let quoted = "cannot read: Score = 9";
        assert_eq!(
            read(None, &format!("Score = 0\n{quoted}")),
            (Some(0.0), quoted.into())
        );
        assert_eq!(read(None, "Score = inf").0, None);
        assert_eq!(
            read(Some(r"(a|b) costs (?<score>\d+)"), "b costs 12 yen").0,
            Some(12.0)
        );
        assert!(ScorePattern::new(Some("cost")).is_err());
    }
}
