//! Talks to online judges: sends a bundle, and fetches a problem or its tests.
//!
//! A [`Submission`] says where a bundle is to go. A [`Route`] is the way there: the judge's own
//! protocol (`kattis`, `cses`), the user's `browser`, or the user's own [`SubmitCommand`]. Sending
//! returns a [`Receipt`], whose [`SubmissionStatus`] says how it ended. A [`SentMark`] remembers
//! what was sent. [`fetch_statement`] returns a [`FetchedProblem`] from `kattis`, `cses` or `aizu`.
//! [`LibraryChecker`] makes that judge's tests from its repository. All HTTP requests go through one [`Client`].
//!
//! A submission costs penalty time, so the request that submits is never repeated. An error from
//! this layer means that nothing was sent. From that request on, whatever happens is a [`Receipt`].

pub mod aizu;
pub mod browser;
mod client;
mod command;
mod cses;
mod html;
mod kattis;
mod library_checker;
mod polling;
mod receipt;
mod route;
mod secrets;
mod sent;
mod statement;
mod submission;

pub use client::{Client, web_address};
pub use command::SubmitCommand;
pub use library_checker::LibraryChecker;
pub use route::Route;
pub use sent::SentMark;
pub use submission::Submission;

use crate::cases::fetched::library_checker_name;
use crate::sites::{Service, Site};
use anyhow::{Result, bail};
pub use receipt::{Receipt, SubmissionStatus};
pub use statement::{Example, FetchedProblem};
use url::Url;

/// Fetches the title, the limits and the examples of the problem at `url`.
pub fn fetch_statement(client: &Client, site: Option<&Site>, url: &Url) -> Result<FetchedProblem> {
    let _activity = client.activity(&format!("fetching {url}"));
    let service = site.and_then(|site| site.service);
    let statement = match (service, library_checker_name(url.as_str())) {
        (Some(Service::Cses), _) => cses::statement(client, url),
        (Some(Service::Kattis), _) => kattis::statement(client, url),
        (Some(Service::Aizu), _) => aizu::statement(client, url),
        (_, Some(name)) => LibraryChecker::new(client.runner).statement(&name),
        _ => bail!(
            "--fetch works only for CSES, Kattis, Aizu and Library Checker. For any other judge, run `judge new --listen`, \
             and press the button of the Competitive Companion extension on the problem's page"
        ),
    };
    let statement = statement.map_err(|error| client.quote_error(&error))?;
    Ok(FetchedProblem {
        title: client.quote(&statement.title),
        ..statement
    })
}
