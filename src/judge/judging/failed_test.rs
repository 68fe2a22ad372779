//! One test of an input that has many.

/// The test that made a case fail.
pub struct FailedTest {
    /// Counts from 1.
    pub number: usize,
    pub count: usize,
    pub input: Excerpt,
    pub expected: Option<Excerpt>,
    /// `None` if the solution was stopped, and its output was lost.
    pub actual: Option<Vec<u8>>,
    /// Whether the solution fails on this test only after the earlier ones.
    pub passes_alone: bool,
    /// An input with only this test, if the test's end is known.
    pub own_input: Option<Vec<u8>>,
    /// The answer for `own_input`, if that is known.
    pub own_answer: Option<Vec<u8>>,
}

/// The lines of one test, in the input or in the answer.
pub struct Excerpt {
    /// Counts from 1.
    pub first_line: usize,
    pub text: Vec<u8>,
    /// Whether `text` ends where the test does. Otherwise it runs to the end of the file.
    pub is_exact: bool,
}
