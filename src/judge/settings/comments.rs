//! Reads the comments of verification-helper and competitive-verifier, such as
//! `// verification-helper: PROBLEM https://judge.yosupo.jp/problem/aplusb`.

use super::quantities::{Epsilon, Mebibytes, Seconds};
use std::path::PathBuf;

const TOOLS: [&str; 3] = [
    "verification-helper:",
    "competitive-verifier:",
    "verify-helper:",
];
/// These keys are only about the other tools' documentation, or about C++ compilers.
const HARMLESS_KEYS: [&str; 5] = [
    "TITLE",
    "DISPLAY",
    "document_title",
    "IGNORE_IF_CLANG",
    "IGNORE_IF_GCC",
];

/// What a source file's comments say.
#[derive(Default)]
pub struct VerifierComments {
    /// The lines as they are written, from their keys on.
    pub lines: Vec<String>,
    pub url: Option<String>,
    pub error: Option<Epsilon>,
    pub time_limit: Option<Seconds>,
    pub memory_limit: Option<Mebibytes>,
    /// A folder of cases. With `//` before it, the path starts at the project's top.
    pub local_cases: Option<PathBuf>,
    pub is_ignored: bool,
    /// The lines that we cannot follow, which `judge verify` refuses.
    pub unknown_lines: Vec<String>,
}

impl VerifierComments {
    pub fn of(source: &str) -> Self {
        let mut comments = Self::default();
        if !TOOLS.iter().any(|tool| source.contains(tool)) {
            return comments;
        }
        for line in source.lines() {
            let Some(text) = instruction_in(line) else {
                continue;
            };
            let (key, value) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
            if comments
                .follow(key, value.trim().trim_matches(['"', '\'', '`']))
                .is_none()
            {
                comments.unknown_lines.push(text.into());
            }
            comments.lines.push(text.into());
        }
        comments
    }

    /// Whether the comments ask for the file to be verified, in some way.
    pub fn asks_for_verification(&self) -> bool {
        self.url.is_some() || self.local_cases.is_some() || !self.unknown_lines.is_empty()
    }

    /// Returns `None` for a key that we do not know, or a value that does not suit its key.
    fn follow(&mut self, key: &str, value: &str) -> Option<()> {
        match key {
            "PROBLEM" if !value.is_empty() => self.url = Some(value.into()),
            "ERROR" => self.error = Some(value.parse().ok()?),
            "TLE" => self.time_limit = Some(value.parse().ok()?),
            "MLE" => self.memory_limit = Some(value.parse().ok()?),
            "LOCALCASE" if !value.is_empty() => self.local_cases = Some(value.into()),
            "IGNORE" => self.is_ignored = true,
            _ if HARMLESS_KEYS.contains(&key) => {}
            _ => return None,
        }
        Some(())
    }
}

/// Returns what follows a tool's name in a comment.
fn instruction_in(line: &str) -> Option<&str> {
    let (before, text) = TOOLS.iter().find_map(|tool| line.split_once(tool))?;
    let is_comment = before.contains("//") || before.contains('*');
    is_comment.then(|| text.trim().trim_end_matches("*/").trim_end())
}

#[cfg(test)]
mod tests {
    use super::VerifierComments;

    #[test]
    fn keys_are_followed_or_listed() {
        let comments = VerifierComments::of(
            "\u{feff}//! verification-helper: PROBLEM \"https://a.example/b\"\r\n\
             /* competitive-verifier: TLE 1.5 */\n\
             // competitive-verifier: TITLE Sums\n\
             // competitive-verifier: STANDALONE\n\
             // verification-helper: ERROR tiny\n\
             const TEXT: &str = \"verification-helper: IGNORE\";",
        );
        assert_eq!(comments.url.as_deref(), Some("https://a.example/b"));
        assert_eq!(comments.time_limit.unwrap().duration().as_millis(), 1500);
        assert_eq!(comments.unknown_lines, ["STANDALONE", "ERROR tiny"]);
        assert!(!comments.is_ignored);
    }
}
