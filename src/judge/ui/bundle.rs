//! The lines of `judge bundle` and `judge submit`.

use super::preview::indented;
use crate::bundle::{BundleRequest, Evidence};
use crate::online::{Receipt, SubmissionStatus};
use crate::process::escape::{printable, printable_lines};

pub fn refusal(request: &BundleRequest, cause: &str) -> String {
    format!("no bundle for {}: {cause}", request.problem.label())
}

/// One line: the bundle's size, how it was tested, and how to submit it.
pub fn summary(request: &BundleRequest, text: &str, evidence: &Evidence) -> String {
    let destination = &request.destination;
    let page = destination.url.clone().or(destination.site.home_page());
    format!(
        "{}: {} bytes, {}. Submit it as {}{}",
        request.problem.label(),
        text.len(),
        tests(evidence),
        destination.site.choices(destination.edition),
        page.map(|page| format!(" at {page}")).unwrap_or_default()
    )
}

pub fn tests(evidence: &Evidence) -> String {
    match evidence {
        Evidence::Untested => "not compiled or run".into(),
        Evidence::OnlyCompiled(reason) => format!("only compiled ({reason})"),
        Evidence::Ran { passed, unjudged } if unjudged.is_empty() => {
            format!("passed {passed} of {passed} samples")
        }
        Evidence::Ran { passed, unjudged } => format!(
            "passed {passed} of {} samples (no answer to compare with: {})",
            passed + unjudged.len(),
            printable(unjudged.join(", "))
        ),
    }
}

/// The judge's report, and a last line that starts with our own word for what happened.
pub fn receipt(receipt: &Receipt) -> String {
    let report = receipt
        .report
        .as_deref()
        .map(str::trim_end)
        .filter(|report| !report.is_empty());
    let report = report
        .map(|report| indented(&printable_lines(report)))
        .unwrap_or_default();
    let start = match receipt.result {
        SubmissionStatus::Accepted => "accepted: ",
        SubmissionStatus::Forwarded => "sent, but no verdict yet: ",
        SubmissionStatus::ToPaste => "Not submitted yet. ",
        SubmissionStatus::Rejected => "rejected: ",
        SubmissionStatus::Unknown => "unknown: ",
    };
    let page = receipt
        .page
        .as_ref()
        .map(|page| format!("; see {page}"))
        .unwrap_or_default();
    format!(
        "{report}{}\n",
        printable(format!("{start}{}{page}", receipt.summary))
    )
}
