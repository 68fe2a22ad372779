//! Which way a bundle takes to its judge.

use super::browser::{self, extension};
use super::submission::Submission;
use super::{Client, Receipt, SubmissionStatus, SubmitCommand, cses, kattis};
use crate::files;
use crate::process::Runner;
use crate::sites::Service;
use anyhow::Result;
use std::time::Duration;

const VERDICT_WAIT: Duration = Duration::from_secs(300);
/// How long to wait for the cph-submit extension, which asks for a job every 3 s.
const EXTENSION_WAIT: Duration = Duration::from_secs(10);

pub enum Route {
    Command(SubmitCommand),
    Kattis(Box<kattis::Account>, kattis::ProblemId),
    Cses(Box<cses::Task>),
    Extension(extension::ExtensionJob),
    ByHand,
}

impl Route {
    /// Chooses the first route that applies. Makes no request.
    pub fn choose(
        runner: &Runner,
        submission: &Submission,
        command: Option<SubmitCommand>,
    ) -> Result<Self> {
        if let Some(command) = command {
            return Ok(Self::Command(command));
        }
        // Fail now if the page is unknown, because any other route may end in pasting by hand.
        submission.page()?;
        let Submission {
            site, url, edition, ..
        } = submission;
        let by_hand = |reason: String| {
            runner.note(format!("you must submit by hand, because {reason}"));
            Self::ByHand
        };
        let route = match (site.service, url) {
            (Some(Service::Kattis), Some(url)) => {
                match (kattis::ProblemId::in_url(url), kattis::Account::find()?) {
                    (Ok(problem), Some(account)) if account.is_for(url) => {
                        Self::Kattis(Box::new(account), problem)
                    }
                    (Ok(_), Some(account)) => by_hand(format!(
                        "your .kattisrc is for {}; download the right one from {}",
                        account.site.host_str().unwrap_or_default(),
                        url.join("/download/kattisrc")?
                    )),
                    (Ok(_), None) => by_hand(format!(
                        "your home folder has no .kattisrc; download it from {}",
                        url.join("/download/kattisrc")?
                    )),
                    (Err(error), _) => by_hand(error.to_string()),
                }
            }
            (Some(Service::Cses), Some(url)) => match cses::Task::in_url(url)? {
                Some(task) => Self::Cses(Box::new(task)),
                None => by_hand(format!("{url} is not a task page on CSES")),
            },
            (Some(Service::Codeforces), Some(url)) => {
                match extension::ExtensionJob::for_page(url, *edition) {
                    Some(job) => Self::Extension(job),
                    None => by_hand(format!("the cph-submit extension does not support {url}")),
                }
            }
            (Some(Service::Kattis | Service::Cses | Service::Codeforces), None) => by_hand(
                format!("the problem's settings have no `url` on {}", site.name),
            ),
            _ => Self::ByHand,
        };
        // The same text can be a different program in another edition.
        site.ensure_offers(*edition)?;
        Ok(route)
    }

    /// Whether this route submits with no further step by the user.
    pub fn is_automatic(&self) -> bool {
        !matches!(self, Self::ByHand)
    }

    /// Describes what sending would do, in words that can follow "It would".
    pub fn describe(&self, submission: &Submission) -> Result<String> {
        let (file, edition) = (files::shown(&submission.file), submission.edition);
        let by_hand = || {
            anyhow::Ok(format!(
                "put {file} on the clipboard, and open {}",
                submission.page()?
            ))
        };
        Ok(match self {
            Self::Command(command) => format!("run: {}", command.text()),
            Self::Kattis(account, problem) => format!(
                "send {file} to Kattis at {}, for the problem {problem}, as the user {} of {}",
                account.submit_url,
                account.user,
                account.file.display()
            ),
            Self::Cses(task) => {
                format!(
                    "send {file} to CSES at {}, for the task {}, as Rust {edition}",
                    task.api, task.name
                )
            }
            Self::Extension(job) => format!(
                "offer {file} to the cph-submit extension on port {}, for {}, as Rust {edition}; \
                 without the extension it would {}",
                submission.port,
                job.url,
                by_hand()?
            ),
            Self::ByHand => by_hand()?,
        })
    }

    /// Sends `source` by this route. An error means that nothing was sent.
    pub fn send(&self, runner: &Runner, submission: &Submission, source: &str) -> Result<Receipt> {
        let client = &Client::new(runner, submission.wait);
        let wait = submission.wait.unwrap_or(VERDICT_WAIT);
        let outcome = match self {
            Self::Command(command) => command.run(runner),
            Self::Kattis(account, problem) => {
                kattis::submit(client, account, problem, source, wait)
            }
            Self::Cses(task) => cses::submit(client, task, source, submission.edition, wait),
            Self::Extension(job) => {
                let wait = submission.wait.unwrap_or(EXTENSION_WAIT);
                let taken = job.offer(runner, source, submission.port, wait)?;
                taken.map_or_else(|| by_hand(runner, submission, source), Ok)
            }
            Self::ByHand => by_hand(runner, submission, source),
        };
        let outcome = outcome.map_err(|error| client.quote_error(&error))?;
        let report = outcome.report.as_deref().map(|report| client.quote(report));
        Ok(Receipt {
            summary: client.quote(&outcome.summary),
            report,
            ..outcome
        })
    }
}

fn by_hand(runner: &Runner, submission: &Submission, source: &str) -> Result<Receipt> {
    let (page, file) = (submission.page()?, files::shown(&submission.file));
    let what = match browser::copy(runner, source) {
        Ok(()) => format!("{file} (on the clipboard)"),
        Err(error) => {
            runner.cancel.check()?;
            runner.note(format!("cannot use the clipboard: {error:#}"));
            file
        }
    };
    if let Err(error) = browser::open(&page) {
        runner.note(format!("cannot open a browser: {error:#}"));
    }
    let summary = format!(
        "Paste {what} as {} at {page}",
        submission.site.choices(submission.edition)
    );
    Ok(Receipt::new(SubmissionStatus::ToPaste, summary))
}
