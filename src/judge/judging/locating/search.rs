//! The runs that find one case's failed test, and that confirm it.

use super::answer::{AnswerLines, as_first_test, without_blank_start};
use super::input::{CountedInput, lines_of};
use crate::cases::Case;
use crate::judging::{Excerpt, FailedTest, Rules, Trial, Verdict};
use crate::process::{Program, Runner, temporary_folder};
use std::collections::HashMap;
use std::ops::Range;
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// A longer input, answer or output is not searched.
pub const MOST_BYTES: u64 = 8 << 20;
/// The longest test whose length is found by trying each in turn.
const MOST_GUESSED_LINES: usize = 20;
/// A search gives up after this time. It may then still wait for one run under the real limit.
const SEARCH_TIME: Duration = Duration::from_secs(4);
/// The runs of a search are stopped early, but never sooner than this.
const SHORTEST_LIMIT: Duration = Duration::from_millis(250);

pub struct TestSearch<'a> {
    runner: &'a Runner,
    solution: &'a Program,
    rules: &'a Rules,
    /// The rules with a shorter time limit.
    quick_rules: Rules,
    case: &'a Case,
    /// The trial of the whole input, and its output.
    failure: &'a Trial,
    output: Vec<u8>,
    input: CountedInput<'a>,
    /// `None` if outputs are not compared with an answer.
    answer: Option<AnswerLines<'a>>,
    folder: TempDir,
    deadline: Instant,
}

/// The result of the solution on a part of the input.
struct PartialRun {
    trial: Trial,
    output: Vec<u8>,
}

/// What the search has found, before it is confirmed.
struct Suspect {
    number: usize,
    /// The output for the earlier tests.
    earlier_output: Vec<u8>,
    /// The output for this test alone, unless that output was lost.
    output: Option<Vec<u8>>,
    /// The indices of its first line in the input, and of the line after its last.
    start: usize,
    end: Option<usize>,
}

impl<'a> TestSearch<'a> {
    /// Returns `None` if the case cannot be one of many tests.
    pub fn new(
        runner: &'a Runner,
        solution: &'a Program,
        rules: &'a Rules,
        case: &'a Case,
        failure: &'a Trial,
        input: CountedInput<'a>,
        answer: Option<AnswerLines<'a>>,
    ) -> Option<Self> {
        let answers_each_test = answer
            .as_ref()
            .is_some_and(|answer| answer.len() >= input.count);
        if !input.may_have_tests() || !(answers_each_test || input.has_blocks()) {
            return None;
        }
        let mut quick_rules = rules.clone();
        let enough = match failure.outcome.verdict {
            Verdict::TimeLimit => rules.limits.time / 8,
            _ => failure.outcome.usage?.wall * 4,
        };
        quick_rules.limits.time = rules.limits.time.min(enough.max(SHORTEST_LIMIT));
        Some(Self {
            runner,
            solution,
            rules,
            quick_rules,
            case,
            failure,
            output: short_output(failure)?,
            input,
            answer,
            folder: temporary_folder().ok()?,
            deadline: Instant::now() + SEARCH_TIME,
        })
    }

    pub fn run(&self) -> Option<FailedTest> {
        if self.has_dependent_lines() {
            return None;
        }
        let suspect = self.suspect()?;
        let expected = self.expected(&suspect);
        let Suspect {
            number, start, end, ..
        } = suspect;
        let lines = start..end.unwrap_or(self.input.body().end);
        let own_input = self.input.with_only(1, lines.clone());
        let exact_answer = expected.as_ref().filter(|expected| expected.is_exact);
        let own_answer = exact_answer.map(|expected| as_first_test(&expected.text, number));

        let alone = self.run_under(self.rules, &own_input)?;
        let does_the_same = if self.is_wrong_answer() {
            let output = as_first_test(suspect.output.as_deref()?, number);
            alone.has_ended_well() && alone.output.trim_ascii() == output.trim_ascii()
        } else {
            manner_of_failure(&alone.trial) == manner_of_failure(self.failure)
        };
        let passes_alone = match (&self.answer, &own_answer) {
            (Some(answer), Some(own)) => {
                alone.has_ended_well() && answer.are_same(own, &alone.output)
            }
            _ => false,
        };
        // The tests may be too slow only all together.
        let is_confirmed = if self.failure.outcome.verdict == Verdict::TimeLimit {
            does_the_same
        } else {
            does_the_same != passes_alone || self.input.has_blocks() && !passes_alone
        };
        is_confirmed.then(|| FailedTest {
            number,
            count: self.input.count,
            input: Excerpt {
                first_line: start + 1,
                text: self.input.text_of(lines),
                is_exact: end.is_some(),
            },
            expected,
            actual: suspect.output,
            passes_alone,
            own_input: end.map(|_| own_input),
            own_answer,
        })
    }

    fn is_wrong_answer(&self) -> bool {
        self.failure.outcome.verdict == Verdict::WrongAnswer
    }

    /// Whether two equal lines have different answers. They are then queries, and no tests.
    fn has_dependent_lines(&self) -> bool {
        let Some(answer) = &self.answer else {
            return false;
        };
        if self.input.even_length() != Some(1) || !answer.has_one_line_each(self.input.count) {
            return false;
        }
        let mut answers_by_line = HashMap::new();
        self.input.body().enumerate().any(|(test, line)| {
            let own = as_first_test(answer.line(test), test + 1);
            let question = self.input.text_of(line..line + 1);
            *answers_by_line.entry(question).or_insert(own.clone()) != own
        })
    }

    /// Finds the first test that fails, with its output and its lines.
    fn suspect(&self) -> Option<Suspect> {
        let count = self.input.count;
        let number = first_true(1..count, |tests| {
            Some(!self.is_sound(tests, &self.run_first(tests)?))
        })?;
        let mut earlier_output = Vec::new();
        if number > 1 {
            earlier_output = self.run_first(number - 1)?.output;
        }
        let failed = self.run_first(number)?;
        let output = failed.output.strip_prefix(earlier_output.trim_ascii_end());
        let output = output.map(|output| without_blank_start(output).to_vec());
        let is_same_failure = if self.is_wrong_answer() {
            failed.has_ended_well() && self.output.starts_with(failed.output.trim_ascii_end())
        } else {
            // How much a program has printed when it is stopped is a matter of chance.
            let has_crashed = self.failure.outcome.verdict == Verdict::RuntimeError;
            manner_of_failure(&failed.trial) == manner_of_failure(self.failure)
                && (!has_crashed || failed.output == self.output)
        };
        if !is_same_failure {
            return None;
        }

        let start = self.end_of(number - 1, &earlier_output)?;
        let end = if number == count || self.input.layout.is_some() {
            Some(
                self.input
                    .described_end(number)
                    .unwrap_or(self.input.body().end),
            )
        } else if self.is_wrong_answer() {
            Some(self.end_of(number, &failed.output)?)
        } else {
            self.start_of_later_tests(number, start)
        };
        let suspect = Suspect {
            number,
            earlier_output,
            output,
            start,
            end,
        };
        self.is_plausible(&suspect, &failed.output)?
            .then_some(suspect)
    }

    /// Finds the end of a test that the solution has not read all of. The later tests must give
    /// their answers from that line on, and need every line to do so.
    fn start_of_later_tests(&self, number: usize, start: usize) -> Option<usize> {
        let answer = self.answer.as_ref()?;
        let tests = self.input.count - number;
        let last = self.input.body().end;
        let lengths = self
            .input
            .even_length()
            .into_iter()
            .chain(1..=MOST_GUESSED_LINES);
        for end in lengths
            .map(|length| start + length)
            .filter(|&end| end < last)
        {
            let later = self.run_on(tests, end..last)?;
            let is_right = answer
                .start_of_ending(&later.output)
                .is_some_and(|line| line + tests <= answer.len());
            if later.has_ended_well()
                && is_right
                && !self.gives(tests, end..last - 1, &later.output)?
            {
                return Some(end);
            } else if later.trial.outcome.verdict == Verdict::TimeLimit {
                return None;
            }
        }
        None
    }

    /// Whether a run on the first `tests` tests shows no sign of the failure.
    fn is_sound(&self, tests: usize, run: &PartialRun) -> bool {
        let Some(answer) = self.answer.as_ref().filter(|_| self.is_wrong_answer()) else {
            return run.has_ended_well();
        };
        let lines = answer
            .lines_begun_by(&run.output)
            .filter(|_| run.has_ended_well());
        lines.is_some_and(|lines| lines == tests || !answer.has_one_line_each(self.input.count))
    }

    /// Checks for the ways in which the search can be misled. `output` ends with the suspect's.
    fn is_plausible(&self, suspect: &Suspect, output: &[u8]) -> Option<bool> {
        let count = self.input.count;
        let body = self.input.body();
        let is_last = suspect.number == count;
        if suspect.start >= suspect.end.unwrap_or(body.end)
            || !is_last && suspect.end == Some(body.end)
        {
            return Some(false);
        }
        if self.is_wrong_answer() {
            // A solution that skips a part of a test has its own idea of where the next one starts.
            if self.input.layout.is_none()
                && self.gives(count, body.start..body.end - 1, &self.output)?
            {
                return Some(false);
            }
            let answer = self.answer.as_ref()?;
            let start = answer.lines_begun_by(&suspect.earlier_output)?;
            let is_in_step = suspect.number == 1
                || answer.has_one_line_each(count)
                || lines_of(&self.output).len() == answer.len()
                || answer.has_heading_at(start, suspect.output.as_deref()?);
            let ignores_the_count = !is_last && output == self.output;
            return Some(is_in_step && (self.input.has_blocks() || !ignores_the_count));
        }
        // Some other test must be right, or else the input may be only one test.
        Some(
            self.input.has_blocks() || {
                let answer = self.answer.as_ref()?;
                let right_lines = if suspect.number == 1 {
                    answer.len() - answer.start_of_ending(&self.later_output(suspect)?)?
                } else {
                    answer.lines_begun_by(&suspect.earlier_output)?
                };
                0 < right_lines && right_lines < answer.len()
            },
        )
    }

    /// The suspect's lines of the answer, if it is known where they start.
    fn expected(&self, suspect: &Suspect) -> Option<Excerpt> {
        let answer = self.answer.as_ref()?;
        let count = self.input.count;
        if answer.has_one_line_each(count) {
            return Some(answer.excerpt(suspect.number - 1, Some(suspect.number)));
        }
        let start = answer.lines_begun_by(&suspect.earlier_output)?;
        let own_lines = suspect
            .output
            .as_deref()
            .map_or(0, |output| lines_of(output).len());
        let has_even_lines = self.is_wrong_answer()
            && answer.len() == count * own_lines
            && start == (suspect.number - 1) * own_lines
            && lines_of(&self.output).len() == answer.len();
        let end = if has_even_lines {
            Some(start + own_lines)
        } else {
            self.later_output(suspect)
                .and_then(|output| answer.start_of_ending(&output))
        };
        Some(answer.excerpt(start, end.filter(|&end| end > start)))
    }

    /// The output for the tests after the suspect, when they are run without it.
    fn later_output(&self, suspect: &Suspect) -> Option<Vec<u8>> {
        let tests = self.input.count - suspect.number;
        if tests == 0 {
            return Some(Vec::new());
        }
        let later = self.run_on(tests, suspect.end?..self.input.body().end)?;
        later.has_ended_well().then_some(later.output)
    }

    /// The index of the line after the first `tests` tests, for which the solution prints `output`.
    fn end_of(&self, tests: usize, output: &[u8]) -> Option<usize> {
        let body = self.input.body();
        if let Some(end) = self.input.described_end(tests) {
            return Some(end);
        } else if tests == 0 {
            return Some(body.start);
        }
        first_true(body.start + tests..body.end, |end| {
            self.gives(tests, body.start..end, output)
        })
    }

    /// Whether the solution prints `output` for these `lines` with this count of `tests`.
    fn gives(&self, tests: usize, lines: Range<usize>, output: &[u8]) -> Option<bool> {
        let run = self.run_on(tests, lines)?;
        Some(run.has_ended_well() && run.output == output)
    }

    fn run_first(&self, tests: usize) -> Option<PartialRun> {
        let body = self.input.body();
        self.run_on(
            tests,
            body.start..self.input.described_end(tests).unwrap_or(body.end),
        )
    }

    /// Returns `None` if the search must end, as its time is up.
    fn run_on(&self, tests: usize, lines: Range<usize>) -> Option<PartialRun> {
        if Instant::now() > self.deadline {
            return None;
        }
        self.run_under(&self.quick_rules, &self.input.with_only(tests, lines))
    }

    fn run_under(&self, rules: &Rules, input: &[u8]) -> Option<PartialRun> {
        let path = self.folder.path().join("part.in");
        std::fs::write(&path, input).ok()?;
        let case = Case {
            input: path,
            answer: Err(String::new()),
            ..self.case.clone()
        };
        let trial = rules.apply(self.runner, self.solution, &case).ok()?;
        let output = short_output(&trial)?;
        Some(PartialRun { trial, output })
    }
}

impl PartialRun {
    fn has_ended_well(&self) -> bool {
        !self.trial.outcome.has_failed()
    }
}

/// The output of a `trial`. That of a program which was stopped for printing too much is left out.
fn short_output(trial: &Trial) -> Option<Vec<u8>> {
    if trial.output.size() <= MOST_BYTES {
        trial.output.bytes().ok()
    } else {
        (trial.outcome.verdict != Verdict::WrongAnswer).then(Vec::new)
    }
}

/// The verdict of a `trial`, and the place of its panic if it had one.
fn manner_of_failure(trial: &Trial) -> (Verdict, Option<String>) {
    let panic = trial.stderr.panic_report().ok().flatten();
    (trial.outcome.verdict, panic.map(|panic| panic.place))
}

/// A binary search for the first number that passes `test`. If none in `range` does, gives its end.
fn first_true(
    mut range: Range<usize>,
    mut test: impl FnMut(usize) -> Option<bool>,
) -> Option<usize> {
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        if test(middle)? {
            range.end = middle;
        } else {
            range.start = middle + 1;
        }
    }
    Some(range.end)
}
