//! How Kattis names a problem.

use crate::project::contests::segments;
use anyhow::{Context, Result};
use url::Url;

#[derive(Debug, PartialEq)]
pub struct ProblemId {
    pub(super) name: String,
    /// The field that names its contest or its assignment, and that name.
    pub(super) occasion: Option<(&'static str, String)>,
}

impl ProblemId {
    pub fn in_url(url: &Url) -> Result<Self> {
        let segments = segments(url);
        let after = |word: &str| {
            segments
                .windows(2)
                .find(|pair| pair[0] == word)
                .map(|pair| pair[1].clone())
        };
        let occasion = |word: &str, field: &'static str| Some((field, after(word)?));
        Ok(Self {
            name: after("problems")
                .with_context(|| format!("{url} is not a problem page on Kattis"))?,
            occasion: occasion("assignments", "assignment").or(occasion("contests", "contest")),
        })
    }
}

impl std::fmt::Display for ProblemId {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.occasion {
            Some((kind, name)) => write!(f, "{} of the {kind} {name}", self.name),
            None => f.write_str(&self.name),
        }
    }
}
