//! What Kattis says of a submission.

use crate::online::polling::PollResult;
use crate::online::{Receipt, SubmissionStatus, html};
use scraper::Html;

#[derive(serde::Deserialize)]
pub struct Standing {
    status_id: u64,
    /// How many cases are done.
    testcase_index: Option<usize>,
    row_html: Option<String>,
    feedback_html: Option<String>,
}

impl Standing {
    pub fn step(&self) -> PollResult<Receipt> {
        let row = self.row_html.as_deref().unwrap_or_default();
        // Outside a table, the tags of a row's cells would be dropped.
        let row = Html::parse_fragment(&format!("<table>{row}</table>"));
        let done = self.testcase_index.unwrap_or_default();
        // There is an icon for each case, and one for the verdict.
        let total = html::select(&row, "i").len().saturating_sub(1);
        let cases = if total < done {
            done.to_string()
        } else {
            format!("{done} of {total}")
        };
        let status = html::first_words(&row, "[data-type=status]");
        let score =
            status.and_then(|words| Some(words.split_once('(')?.1.split_once(')')?.0.to_string()));
        let (result, verdict) = match self.status_id {
            0..=2 | 4 => return PollResult::Waiting("waiting in Kattis's queue".into()),
            3 => return PollResult::Waiting("Kattis is compiling it".into()),
            5 => return PollResult::Waiting(format!("Kattis is running it; cases done: {cases}")),
            6 => (SubmissionStatus::Unknown, "Judge Error".to_string()),
            8 => (SubmissionStatus::Rejected, "Compile Error".into()),
            9 => (SubmissionStatus::Rejected, "Run Time Error".into()),
            10 => (SubmissionStatus::Rejected, "Memory Limit Exceeded".into()),
            11 => (SubmissionStatus::Rejected, "Output Limit Exceeded".into()),
            12 => (SubmissionStatus::Rejected, "Time Limit Exceeded".into()),
            13 => (SubmissionStatus::Rejected, "Illegal Function".into()),
            14 => (SubmissionStatus::Rejected, "Wrong Answer".into()),
            16 if is_partial(&row, score.as_deref()) => (
                SubmissionStatus::Rejected,
                "Accepted, but not with a full score".into(),
            ),
            16 => (SubmissionStatus::Accepted, "Accepted".into()),
            other => (
                SubmissionStatus::Rejected,
                format!("a verdict that we do not know, number {other}"),
            ),
        };
        let facts = [
            Some(format!("Kattis says {verdict}")),
            score.map(|score| format!("score {score}")),
            (done > 0).then(|| format!("cases run: {cases}")),
            html::first_words(&row, "[data-type=cpu]"),
        ];
        let feedback = Html::parse_fragment(self.feedback_html.as_deref().unwrap_or_default());
        PollResult::Done(Receipt {
            report: html::select(&feedback, "pre").first().map(html::text_of),
            ..Receipt::new(
                result,
                facts.into_iter().flatten().collect::<Vec<_>>().join("; "),
            )
        })
    }
}

/// Kattis calls any score above 0 accepted. Unless it shows the most, as in `30/50`, that is 100.
fn is_partial(row: &Html, score: Option<&str>) -> bool {
    let score = score.unwrap_or_default();
    let (points, most) = score.split_once('/').unwrap_or((score, "100"));
    let lacks_points = match (points.trim().parse::<f64>(), most.trim().parse::<f64>()) {
        (Ok(points), Ok(most)) => points < most,
        _ => false,
    };
    lacks_points || !html::select(row, "i.is-rejected, [class*=partial]").is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outcome(status_id: u64) -> Option<Receipt> {
        let row = r#"<tr><td data-type="status"><i></i>Done (30)</td><td data-type="cpu">0.05&nbsp;s</td>
            <td><i class="is-accepted"></i><i class="is-rejected"></i><i class="is-empty"></i></td></tr>"#;
        let feedback_html = Some("<p>x</p><pre>a &lt; b\n  c</pre><pre>d</pre>".into());
        let status = Standing {
            status_id,
            testcase_index: Some(2),
            row_html: Some(row.into()),
            feedback_html,
        };
        if let PollResult::Done(outcome) = status.step() {
            Some(outcome)
        } else {
            None
        }
    }

    #[test]
    fn every_status_above_five_is_final() {
        for id in 0..40 {
            let expected = match id {
                0..=5 => None,
                6 => Some(SubmissionStatus::Unknown),
                _ => Some(SubmissionStatus::Rejected),
            };
            assert_eq!(outcome(id).map(|outcome| outcome.result), expected, "{id}");
        }
    }

    #[test]
    fn only_a_full_score_is_accepted() {
        for (status, last_icon, result) in [
            ("Accepted", "is-accepted", SubmissionStatus::Accepted),
            ("Accepted (100)", "is-accepted", SubmissionStatus::Accepted),
            (
                "Accepted (50/50)",
                "is-accepted",
                SubmissionStatus::Accepted,
            ),
            ("Accepted (99.5)", "is-accepted", SubmissionStatus::Rejected),
            ("Accepted (120)", "is-rejected", SubmissionStatus::Rejected),
        ] {
            let row = format!(
                r#"<tr><td data-type="status">{status}</td><td><i class="{last_icon}"></i></td></tr>"#
            );
            let standing = Standing {
                status_id: 16,
                testcase_index: None,
                row_html: Some(row),
                feedback_html: None,
            };
            assert!(
                matches!(standing.step(), PollResult::Done(receipt) if receipt.result == result),
                "{status}"
            );
        }
    }

    #[test]
    fn the_row_gives_the_score_the_cases_and_the_time() {
        let Receipt {
            summary, report, ..
        } = outcome(14).unwrap();
        assert_eq!(
            summary,
            "Kattis says Wrong Answer; score 30; cases run: 2 of 3; 0.05 s"
        );
        assert_eq!(report.unwrap(), "a < b\n  c");
    }
}
