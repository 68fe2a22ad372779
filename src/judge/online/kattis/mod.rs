//! Submits to Kattis by the protocol of its own client, and fetches its problems.
//!
//! An [`Account`] is the user's `.kattisrc`, and a [`ProblemId`] names the problem. [`submit`] logs
//! in, which gives a `Session`, sends the source, and polls until the `Standing` in `verdict` is
//! final.

mod account;
mod problem_id;
mod session;
mod statement;
mod verdict;

pub use account::Account;
pub use statement::statement;

use super::client::{Body, Fields, Outgoing, below, never_left};
use super::polling::poll;
use super::{Client, Receipt};
use anyhow::{Context, Result, bail};
pub use problem_id::ProblemId;
use session::Session;
use std::time::Duration;

/// What Kattis is known to say, under the status 200, when it has not taken a submission.
const REFUSALS: [&str; 3] = [
    "Problem not found",
    "out of submission tokens",
    "Request validation failed",
];
const LONGEST_POLL: Duration = Duration::from_secs(30);

pub fn submit(
    client: &Client,
    account: &Account,
    problem: &ProblemId,
    source: &str,
    wait: Duration,
) -> Result<Receipt> {
    let mut session = Session::log_in(client, account).context("cannot log in to Kattis")?;
    let fixed = [
        ("submit", "true"),
        ("submit_ctr", "2"),
        ("language", "Rust"),
        ("script", "true"),
    ];
    let mut fields: Fields = fixed.map(|(name, value)| (name, value.to_string())).into();
    fields.push(("problem", problem.name.clone()));
    fields.extend(problem.occasion.clone());
    let body = Body::Upload {
        fields,
        part: "sub_file[]",
        file_name: "main.rs",
        source: source.into(),
    };

    let activity = client.activity("submitting to Kattis");
    let reply = match session.send(Outgoing::post(account.submit_url.clone(), body)) {
        Ok(reply) => reply,
        Err(error) if never_left(&error) => return Err(error),
        Err(error) => return Ok(Receipt::lost(&error)),
    };
    drop(activity);
    let text = reply.text();
    let has_refusal = REFUSALS.iter().any(|refusal| text.contains(refusal));
    let id = match submission_id(&text).filter(|_| reply.status == 200) {
        Some(id) => id,
        None if reply.is_refusal() || reply.status == 200 && has_refusal => {
            bail!("Kattis refused it: {}", client.complaint(&reply))
        }
        None => return Ok(Receipt::lost(&client.complaint(&reply))),
    };

    let page = below(&account.submissions_url, &[id]);
    let mut status_url = page.clone();
    status_url.set_query(Some("json"));
    let outcome = poll(client, wait, |left| {
        let reply = session.get(&status_url, left.min(LONGEST_POLL))?;
        Ok(client
            .successful(reply)?
            .json::<verdict::Standing>()?
            .step())
    });
    Ok(Receipt {
        page: Some(page),
        ..outcome.unwrap_or_else(|error| Receipt::unjudged(&error))
    })
}

fn submission_id(reply: &str) -> Option<&str> {
    let (_, rest) = reply.split_once("Submission ID: ")?;
    rest.split(|letter: char| !letter.is_ascii_digit())
        .next()
        .filter(|id| !id.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_names_the_problem_and_its_contest_or_assignment() {
        let read = |path: &str| {
            let id = ProblemId::in_url(&format!("https://itu.kattis.com{path}").parse().unwrap());
            id.ok().map(|id| format!("{} {:?}", id.name, id.occasion))
        };
        assert_eq!(
            read("/problems/itu.seats/en?tab=1").unwrap(),
            "itu.seats None"
        );
        assert_eq!(
            read("/contests/c9/problems/a").unwrap(),
            r#"a Some(("contest", "c9"))"#
        );
        let course = read("/courses/X/Y/assignments/w2/problems/a/");
        assert_eq!(course.unwrap(), r#"a Some(("assignment", "w2"))"#);
        assert_eq!(read("/contests/c9/problems"), None);
    }
}
