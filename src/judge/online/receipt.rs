//! What became of a submission.

use url::Url;

/// What became of a submission.
pub struct Receipt {
    pub result: SubmissionStatus,
    /// One line, such as the verdict in the judge's words.
    pub summary: String,
    /// What the judge's compiler or its tests reported.
    pub report: Option<String>,
    /// Where the judge shows the submission.
    pub page: Option<Url>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SubmissionStatus {
    Accepted,
    Rejected,
    /// The extension or the user's own command has the bundle, so we will see no verdict.
    Forwarded,
    /// The bundle is not submitted until the user pastes it.
    ToPaste,
    /// The judge may have the bundle, but gave us no verdict.
    Unknown,
}

impl Receipt {
    pub(super) fn new(result: SubmissionStatus, summary: impl Into<String>) -> Self {
        Self {
            result,
            summary: summary.into(),
            report: None,
            page: None,
        }
    }

    /// The request that submits went wrong, perhaps after the judge had taken it.
    pub(super) fn lost(error: &anyhow::Error) -> Self {
        let advice = "look at your submissions there before you send it again";
        Self::new(
            SubmissionStatus::Unknown,
            format!("{error:#}; the judge may have it, so {advice}"),
        )
    }

    /// The judge has the submission, but the wait for its verdict has ended.
    pub(super) fn unjudged(error: &anyhow::Error) -> Self {
        Self::new(
            SubmissionStatus::Unknown,
            format!("it was submitted, but no verdict arrived: {error:#}"),
        )
    }
}
