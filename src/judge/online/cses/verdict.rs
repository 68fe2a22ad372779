//! What CSES says of a submission.

use crate::online::polling::PollResult;
use crate::online::{Receipt, SubmissionStatus};
use serde::Deserialize;

const ACCEPTED: &str = "ACCEPTED";

#[derive(Deserialize)]
pub struct Progress {
    pub id: u64,
    pending: bool,
    status: String,
    result: Option<String>,
    score: Option<f64>,
    /// Errors, or mere warnings.
    compiler: Option<String>,
    test_report: Option<String>,
    test_progress: Option<Tally>,
    tests: Option<Vec<Test>>,
}

#[derive(Deserialize)]
struct Tally {
    finished_tests: u64,
    total_tests: u64,
}

#[derive(Deserialize)]
struct Test {
    number: u64,
    verdict: String,
    /// In milliseconds.
    time: Option<u64>,
}

impl Progress {
    pub fn step(self) -> PollResult<Receipt> {
        if self.pending {
            let tally = |tally: Tally| {
                format!(
                    "; tests done: {} of {}",
                    tally.finished_tests, tally.total_tests
                )
            };
            let tally = self.test_progress.map(tally).unwrap_or_default();
            return PollResult::Waiting(format!("CSES says {}{tally}", self.status));
        }
        let result = match (self.result.as_deref(), self.status.as_str()) {
            (Some(ACCEPTED), _) => SubmissionStatus::Accepted,
            (Some(_), _) | (None, "COMPILE ERROR") => SubmissionStatus::Rejected,
            (None, _) => SubmissionStatus::Unknown,
        };
        let tests = self.tests.unwrap_or_default();
        let failed: Vec<_> = tests
            .iter()
            .filter(|test| test.verdict != ACCEPTED)
            .collect();
        let facts = [
            Some(format!("CSES says {}", self.result.unwrap_or(self.status))),
            self.score.map(|score| format!("score {score}")),
            (!tests.is_empty()).then(|| {
                format!(
                    "{} of {} tests passed",
                    tests.len() - failed.len(),
                    tests.len()
                )
            }),
            failed
                .first()
                .map(|test| format!("test {}: {}", test.number, test.verdict)),
            tests
                .iter()
                .filter_map(|test| test.time)
                .max()
                .map(|time| format!("slowest {time} ms")),
        ];
        let reports: Vec<_> = [self.compiler, self.test_report]
            .into_iter()
            .flatten()
            .collect();
        PollResult::Done(Receipt {
            report: (result != SubmissionStatus::Accepted).then(|| reports.join("\n")),
            ..Receipt::new(
                result,
                facts.into_iter().flatten().collect::<Vec<_>>().join("; "),
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn status_of(fields: &str) -> Option<SubmissionStatus> {
        let progress: Progress =
            serde_json::from_str(&format!(r#"{{"id": 1, {fields}}}"#)).unwrap();
        if let PollResult::Done(outcome) = progress.step() {
            Some(outcome.result)
        } else {
            None
        }
    }

    #[test]
    fn only_a_final_result_of_accepted_is_accepted() {
        let ready = |result: &str| {
            status_of(&format!(
                r#""pending": false, "status": "READY", "result": {result}"#
            ))
        };
        assert_eq!(ready(r#""ACCEPTED""#), Some(SubmissionStatus::Accepted));
        assert_eq!(ready(r#""NOT ACCEPTED""#), Some(SubmissionStatus::Rejected));
        assert_eq!(ready("null"), Some(SubmissionStatus::Unknown));
        assert_eq!(
            status_of(r#""pending": false, "status": "COMPILE ERROR""#),
            Some(SubmissionStatus::Rejected)
        );
        assert_eq!(
            status_of(r#""pending": true, "status": "TESTING", "result": "ACCEPTED""#),
            None
        );
    }
}
