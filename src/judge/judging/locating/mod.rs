//! Finds which test failed, in an input that starts with a number of tests.
//!
//! A [`Locator`] runs the solution again on parts of the input, and returns a [`FailedTest`]. With
//! the count lowered to `k`, a solution answers only the first `k` tests. So a binary search over
//! the count finds the first test that fails, and the two last runs give that test's output.
//!
//! ```text
//! input   answer   count 1 gives   count 2 gives
//! 3
//! 1 2     3        3               3
//! 5 5     10                       11      <- test 2 of 3
//! 0 4     4
//! ```
//!
//! A description tells which lines belong to a test. Without one, a second search cuts the input
//! short, to see how far the solution must read before it gives the same output.
//!
//! Many inputs start with a number and are only one test. So unless a description has blocks, the
//! test must also do the same when it is run alone. When in doubt, the result is `None`.

mod answer;
mod input;
mod search;

use super::{FailedTest, Rules, Trial, Verdict};
use crate::cases::Case;
use crate::description::{Description, Notation};
use crate::process::{Program, Runner};
use search::{MOST_BYTES, TestSearch};
use std::time::{Duration, Instant};

/// Once the searches for one problem have taken this long, no new one starts.
const TIME_FOR_A_PROBLEM: Duration = Duration::from_secs(2);

/// Finds the failed tests in the cases of one problem.
pub struct Locator<'a> {
    runner: &'a Runner,
    solution: &'a Program,
    /// The text of the problem's input description.
    description: Option<String>,
    time_spent: Duration,
}

impl<'a> Locator<'a> {
    pub fn new(runner: &'a Runner, solution: &'a Program, description: Option<String>) -> Self {
        Self {
            runner,
            solution,
            description,
            time_spent: Duration::ZERO,
        }
    }

    /// Finds the test that a failed `trial` failed on.
    pub fn locate(&mut self, rules: &Rules, case: &Case, trial: &Trial) -> Option<FailedTest> {
        // A checker's verdict does not tell which part of the output is wrong.
        let is_opaque =
            trial.outcome.verdict == Verdict::WrongAnswer && trial.outcome.difference.is_none();
        if is_opaque || !rules.needs_answer() || self.time_spent > TIME_FOR_A_PROBLEM {
            return None;
        }
        let start = Instant::now();
        let found = self.search(rules, case, trial);
        self.time_spent += start.elapsed();
        found
    }

    fn search(&self, rules: &Rules, case: &Case, trial: &Trial) -> Option<FailedTest> {
        let input_bytes = read_if_short(&case.input)?;
        let mut input = input::CountedInput::new(&input_bytes)?;
        if let Some(text) = &self.description
            && let Ok(description) = Description::new(text, "", Notation::Plain)
        {
            input.layout = description.tests_in(str::from_utf8(&input_bytes).ok()?);
        }
        let answer_bytes = case.answer.as_deref().ok().and_then(read_if_short);
        let answer = rules.comparison().zip(answer_bytes.as_deref());
        let answer = answer.map(|(comparison, text)| answer::AnswerLines::new(text, comparison));
        let _activity = self.runner.activity("finding the test that failed");
        TestSearch::new(
            self.runner,
            self.solution,
            rules,
            case,
            trial,
            input,
            answer,
        )?
        .run()
    }
}

fn read_if_short(path: &std::path::Path) -> Option<Vec<u8>> {
    let is_short = path.metadata().ok()?.len() <= MOST_BYTES;
    is_short.then(|| std::fs::read(path).ok())?
}
