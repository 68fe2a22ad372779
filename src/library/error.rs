//! The one-line error that a problem gives for bad input.

use std::fmt::{self, Display};

/// The result of reading input. With two types, it is the same as std's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a program stopped early.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(Box<str>);

impl Error {
    /// An error that belongs to no line of the input.
    #[cold]
    pub fn new(message: impl Display) -> Self {
        Self(message.to_string().into())
    }

    /// Bad input on a line.
    ///
    /// ```
    /// let error = judgekit::Error::at(7, "an even number", 3);
    /// assert_eq!(error.to_string(), "line 7: expected an even number, found 3");
    /// ```
    #[cold]
    pub fn at(line: u64, expected: impl Display, found: impl Display) -> Self {
        Self::new(format!("line {line}: expected {expected}, found {found}"))
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
