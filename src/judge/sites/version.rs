//! A version of Rust, such as 1.75.

use std::fmt;
use std::str::FromStr;

/// The minor version: 75 for Rust 1.75.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct RustVersion(pub u32);

impl FromStr for RustVersion {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let minor = text
            .strip_prefix("1.")
            .and_then(|rest| rest.split('.').next()?.parse().ok());
        minor.map(Self).ok_or(format!(
            "expected a version such as \"1.90\", found {text:?}"
        ))
    }
}

impl TryFrom<String> for RustVersion {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for RustVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "1.{}", self.0)
    }
}
