//! Submits to CSES, and fetches its problems, through its API.
//!
//! A [`Task`] is a problem's address in the API. [`submit`] gets a token from `login`, sends the
//! source, and polls until the `Progress` in `verdict` is final.

mod login;
mod verdict;

use super::client::{Body, Outgoing, Reply, base_address, below, ensure_private, never_left};
use super::polling::{PollResult, poll};
use super::{Client, Example, FetchedProblem, Receipt};
use crate::project::contests::segments;
use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use cargo_metadata::Edition;
use login::TOKEN_HEADER;
use serde::Deserialize;
use std::time::Duration;
use url::Url;
use verdict::Progress;

const REFUSAL_CODES: [&str; 5] = [
    "invalid_api_key",
    "pending_api_key",
    "task_deduction_error",
    "language_deduction_error",
    "client_error",
];
/// The server holds its reply for a while when there is no news.
const LONGEST_POLL: Duration = Duration::from_secs(90);

pub struct Task {
    pub api: Url,
    /// A course's name, such as `problemset`, or a contest's number.
    scope: String,
    pub name: String,
    page: Url,
}

impl Task {
    pub fn in_url(url: &Url) -> Result<Option<Self>> {
        let api = base_address("CSES_API_URL", "https://cses.fi/api")?;
        Ok(match &segments(url)[..] {
            [scope, word, name] if word == "task" => Some(Self {
                api,
                scope: scope.clone(),
                name: name.clone(),
                page: url.clone(),
            }),
            _ => None,
        })
    }

    /// Returns the API's address `courses/SCOPE/PARTS?KEY=VALUE`, or `contests/...` for a contest.
    fn url(&self, parts: &[&str], (key, value): (&str, &str)) -> Url {
        let is_contest = self.scope.bytes().all(|byte| byte.is_ascii_digit());
        let scope = below(
            &self.api,
            &[if is_contest { "contests" } else { "courses" }, &self.scope],
        );
        let mut url = below(&scope, parts);
        url.query_pairs_mut().append_pair(key, value);
        url
    }

    fn own_url(&self, part: &str) -> Url {
        self.url(&[part], ("task", &self.name))
    }

    /// Fetches a `part` of the task, such as `samples`. If CSES refuses, tries the saved tokens,
    /// because a contest's tasks are shown only to those who are logged in.
    fn read(&self, client: &Client, part: &str) -> Result<Reply> {
        let mut reply = client.send(Outgoing::get(self.own_url(part)))?;
        if reply.is_refusal() {
            for token in login::saved_tokens(client, &self.api) {
                let request = Outgoing::get(self.own_url(part)).secret_header(TOKEN_HEADER, &token);
                reply = client.send(request)?;
                if reply.status == 200 {
                    break;
                }
            }
        }
        client
            .successful(reply)
            .with_context(|| format!("cannot fetch the task's {part}"))
    }
}

pub fn submit(
    client: &Client,
    task: &Task,
    source: &str,
    edition: Edition,
    wait: Duration,
) -> Result<Receipt> {
    ensure_private(&task.api)?;
    let token = login::token(client, &task.api, wait).context("cannot log in to CSES")?;
    let body = Body::Json(serde_json::json!({
        "language": {"name": "Rust", "option": edition.as_str()},
        "filename": "main.rs",
        "content": BASE64_STANDARD.encode(source),
    }));
    let request = Outgoing::post(task.own_url("submissions"), body);
    let activity = client.activity("submitting to CSES");
    let first = match client.send(request.secret_header(TOKEN_HEADER, &token)) {
        Ok(reply) if reply.is_refusal() || is_refusal_in_words(&reply) => {
            bail!("CSES refused it: {}", client.complaint(&reply))
        }
        Err(error) if never_left(&error) => return Err(error),
        sent => sent
            .and_then(|reply| client.successful(reply))
            .and_then(|reply| {
                reply
                    .json::<Progress>()
                    .with_context(|| client.complaint(&reply))
            }),
    };
    drop(activity);
    let first = match first {
        Ok(first) => first,
        Err(error) => return Ok(Receipt::lost(&error)),
    };

    let id = first.id.to_string();
    let page = below(&task.page.join("/")?, &[&task.scope, "result", &id, ""]);
    let outcome = match first.step() {
        PollResult::Done(outcome) => Ok(outcome),
        PollResult::Waiting(_) => poll(client, wait, |left| {
            let request = Outgoing::get(task.url(&["submissions", &id], ("poll", "true")));
            let request = request
                .secret_header(TOKEN_HEADER, &token)
                .within(left.min(LONGEST_POLL));
            Ok(client
                .successful(client.send(request)?)?
                .json::<Progress>()?
                .step())
        }),
    };
    Ok(Receipt {
        page: Some(page),
        ..outcome.unwrap_or_else(|error| Receipt::unjudged(&error))
    })
}

/// Whether the reply has the status 200, but its body says that CSES refused the request.
fn is_refusal_in_words(reply: &Reply) -> bool {
    let json = reply.json::<serde_json::Value>().unwrap_or_default();
    let is_known = REFUSAL_CODES.iter().any(|code| json["code"] == *code);
    reply.status == 200 && is_known && json["id"].is_null()
}

pub fn statement(client: &Client, url: &Url) -> Result<FetchedProblem> {
    #[derive(Deserialize)]
    struct StatementHeader {
        name: String,
        #[serde(default)]
        text: String,
        /// In milliseconds.
        time_limit: Option<f64>,
        memory_limit: Option<f64>,
    }
    #[derive(Deserialize)]
    struct Samples {
        test_cases: Vec<Example>,
    }

    let task = Task::in_url(url)?.with_context(|| format!("{url} is not a task page on CSES; expected one such as https://cses.fi/problemset/task/1068"))?;
    let header: StatementHeader = task.read(client, "statement")?.json()?;
    let samples: Samples = task.read(client, "samples")?.json()?;
    let decode = |text: &str| anyhow::Ok(String::from_utf8(BASE64_STANDARD.decode(text)?)?);
    let examples = samples.test_cases.iter().map(|encoded| {
        Ok(Example {
            input: decode(&encoded.input)?,
            output: decode(&encoded.output)?,
        })
    });
    Ok(FetchedProblem {
        title: header.name,
        seconds: header.time_limit.map(|limit| limit / 1000.0),
        mebibytes: header.memory_limit,
        is_interactive: says_interactive(&header.text),
        examples: examples
            .collect::<Result<_>>()
            .context("a sample is not text in base64")?,
    })
}

/// The API has no field for this, but such a statement opens with "This is an interactive problem".
fn says_interactive(statement: &str) -> bool {
    let words = super::html::words(statement)
        .to_lowercase()
        .replace(['*', '_'], "");
    ["an interactive problem", "an interactive task"]
        .iter()
        .any(|phrase| words.contains(phrase))
}
