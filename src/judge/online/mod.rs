//! Talking to online judges: sending a bundle, and fetching a problem or its tests.
//!
//! `route` chooses how a bundle travels. A judge with a protocol has a module of its own, and all
//! of them use the one `client`. The other judges are reached through the person's `browser`, or
//! through a `command` of theirs.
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
mod polling;
mod route;
mod secrets;
mod sent;

pub use client::Client;
pub use command::SubmitCommand;
pub use route::{Route, Submission};
pub use sent::SentMark;

use crate::sites::{Service, Site};
use anyhow::{Context, Result, bail};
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

/// What a judge publishes of a problem.
#[derive(Default)]
pub struct Statement {
    pub title: String,
    pub seconds: Option<f64>,
    pub mebibytes: Option<f64>,
    pub is_interactive: bool,
    pub examples: Vec<Example>,
}

#[derive(Debug, PartialEq, serde::Deserialize)]
pub struct Example {
    pub input: String,
    pub output: String,
}

impl Receipt {
    fn new(fate: Fate, summary: impl Into<String>) -> Self {
        Self { fate, summary: summary.into(), report: None, page: None }
    }

    /// The request that submits went wrong, perhaps after the judge had taken it.
    fn lost(error: &anyhow::Error) -> Self {
        let advice = "look at your submissions there before you send it again";
        Self::new(Fate::Unknown, format!("{error:#}; the judge may have it, so {advice}"))
    }

    /// The judge has the submission, but the wait for its verdict has ended.
    fn unjudged(error: &anyhow::Error) -> Self {
        Self::new(Fate::Unknown, format!("it was submitted, but we saw no verdict: {error:#}"))
    }
}

/// A page's address. Any other kind of URL could start a program when it is opened.
pub fn web_address(text: &str) -> Result<Url> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.with_context(|| format!("{text:?} is no web address; one starts with https://"))
}

pub fn fetch_statement(client: &Client, site: Option<&Site>, url: &Url) -> Result<Statement> {
    let _activity = client.activity(&format!("fetching {url}"));
    let statement = match site.and_then(|site| site.service) {
        Some(Service::Cses) => cses::statement(client, url),
        Some(Service::Kattis) => kattis::statement(client, url),
        Some(Service::Aizu) => aizu::statement(client, url),
        _ => bail!(
            "--fetch knows CSES, Kattis and Aizu. For any other judge, run `judge new --listen`, \
             and press the button of the Competitive Companion extension on the problem's page"
        ),
    };
    let statement = statement.map_err(|error| client.quote_error(&error))?;
    Ok(Statement { title: client.quote(&statement.title), ..statement })
}
