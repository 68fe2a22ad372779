//! Remembers which texts were sent for which problem, as sending one again costs penalty time.

use super::{Receipt, Submission, SubmissionStatus};
use crate::files;
use crate::files::digest;
use crate::project::contests::page_identity;
use crate::project::{Problem, Project};
use anyhow::Result;
use std::path::PathBuf;

/// An empty file that stands for one text, sent to one page in one edition.
pub struct SentMark {
    file: PathBuf,
    pub was_sent_before: bool,
}

impl SentMark {
    pub fn of(project: &Project, problem: Problem, submission: &Submission, text: &str) -> Self {
        let page = submission
            .url
            .as_ref()
            .map(|url| page_identity(url.as_str()));
        let key = (
            problem.main_file(),
            &submission.site.name,
            page,
            submission.edition.as_str(),
            text,
        );
        let file = Project::scratch_folder(Some(project), "sent").join(digest(key));
        Self {
            was_sent_before: file.exists(),
            file,
        }
    }

    /// Sets the mark and runs `send`. Removes a new mark again if nothing was sent. The mark is set
    /// first, so that it stays if this program is killed meanwhile.
    pub fn around(&self, send: impl FnOnce() -> Result<Receipt>) -> Result<Receipt> {
        files::write(&self.file, "")?;
        let receipt = send();
        let may_be_sent = receipt
            .as_ref()
            .is_ok_and(|receipt| receipt.result != SubmissionStatus::ToPaste);
        if !may_be_sent && !self.was_sent_before {
            // If this fails, the only harm is that the next submission needs --again.
            let _ = std::fs::remove_file(&self.file);
        }
        receipt
    }
}
