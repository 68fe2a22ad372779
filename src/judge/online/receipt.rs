//! What became of a submission.

use url::Url;

/// What became of a submission.
pub struct Receipt {
    pub fate: Fate,
    /// One line, such as the verdict in the judge's words.
    pub summary: String,
    /// What the judge's compiler or its tests reported.
    pub report: Option<String>,
    /// Where the judge shows the submission.
    pub page: Option<Url>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Accepted,
    Rejected,
    /// Someone else has the bundle now, and only they will see a verdict.
    HandedOver,
    /// It is not submitted until the person pastes it.
    ToPaste,
    /// The judge may have it, but gave us no verdict.
    Unknown,
}

impl Receipt {
    pub(super) fn new(fate: Fate, summary: impl Into<String>) -> Self {
        Self {
            fate,
            summary: summary.into(),
            report: None,
            page: None,
        }
    }

    /// The request that submits went wrong, perhaps after the judge had taken it.
    pub(super) fn lost(error: &anyhow::Error) -> Self {
        let advice = "look at your submissions there before you send it again";
        Self::new(
            Fate::Unknown,
            format!("{error:#}; the judge may have it, so {advice}"),
        )
    }

    /// The judge has the submission, but the wait for its verdict has ended.
    pub(super) fn unjudged(error: &anyhow::Error) -> Self {
        Self::new(
            Fate::Unknown,
            format!("it was submitted, but no verdict arrived: {error:#}"),
        )
    }
}
