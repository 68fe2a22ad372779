//! A token for CSES: one that is saved, or else a new one that the person approves in a browser.

use crate::online::client::{Body, Outgoing, Reply, below, is_loopback};
use crate::online::polling::{PollResult, poll};
use crate::online::{Client, browser, web_address};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;
use url::Url;

const OUR_FILE: &str = "judgekit/cses.json";
const OFFICIAL_CLIENTS_FILE: &str = "cses-cli/filestorage.json";
const LONGEST_APPROVAL: Duration = Duration::from_secs(120);
const LONGEST_POLL: Duration = Duration::from_secs(30);

#[derive(Deserialize, Serialize)]
struct Saved {
    token: Option<String>,
    /// The only server that may get the token. The official client names none, and its token is
    /// for cses.fi, or for a tunnel or a mock on this machine.
    api: Option<String>,
}

#[derive(Deserialize)]
struct Invitation {
    #[serde(rename = "X-Auth-Token")]
    token: String,
    authentication_url: String,
}

/// A token that the server has just confirmed, so that the submission is not spent on finding out.
pub fn token(client: &Client, api: &Url, wait: Duration) -> Result<String> {
    let activity = client.activity("logging in to CSES");
    let login_url = below(api, &["login"]);
    let check = |token: &str| Outgoing::get(login_url.clone()).secret_header(TOKEN_HEADER, token);
    for token in saved_tokens(client, api) {
        let reply = client.send(check(&token))?;
        if reply.status != 401 {
            return client.successful(reply).map(|_| token);
        }
        client.info(&format!(
            "CSES did not accept a saved token: {}",
            client.complaint(&reply)
        ));
    }

    let reply = client.send(Outgoing::post(login_url.clone(), Body::Empty))?;
    let Invitation {
        token,
        authentication_url,
    } = client.successful(reply)?.json()?;
    client.hide(&token);
    let page = web_address(&authentication_url)?;
    drop(activity);
    let opened = browser::open(&page);
    if page.as_str().contains(&token) {
        opened.context(
            "cannot open the login page, and its address is secret, so it is not printed; \
             set BROWSER to your browser's command",
        )?;
        client.info("to log in to CSES, approve the page that has opened in your browser");
    } else {
        client.info(&format!(
            "to log in to CSES, approve this in your browser: {page}"
        ));
    }
    let is_pending = |reply: &Reply| {
        reply
            .json::<serde_json::Value>()
            .is_ok_and(|error| error["code"] == "pending_api_key")
    };
    let answer = poll(client, wait.min(LONGEST_APPROVAL), |left| {
        let reply = client.send(check(&token).within(left.min(LONGEST_POLL)))?;
        Ok(match reply.status {
            401 if is_pending(&reply) => PollResult::Waiting("waiting for your approval".into()),
            401 => PollResult::Done(reply),
            _ => PollResult::Done(client.successful(reply)?),
        })
    });
    answer
        .and_then(|reply| client.successful(reply))
        .context("the login was not approved")?;
    if let Err(error) = save(api, &token) {
        client.warn(&format!("cannot save the token for next time: {error:#}"));
    }
    Ok(token)
}

/// Returns the saved tokens for `api`: first ours, and then the official client's.
pub fn saved_tokens(client: &Client, api: &Url) -> Vec<String> {
    let read = |name: &str| {
        let path = settings_folder()?.join(name);
        let text = std::fs::read_to_string(&path).ok()?;
        let Ok(saved) = serde_json::from_str::<Saved>(text.trim_start_matches('\u{feff}')) else {
            client.warn(&format!("{} is damaged, so it is not used", path.display()));
            return None;
        };
        let is_cses = api.host_str() == Some("cses.fi") || is_loopback(api);
        saved
            .token
            .filter(|_| saved.api.map_or(is_cses, |own| own == api.as_str()))
    };
    let tokens = [OUR_FILE, OFFICIAL_CLIENTS_FILE]
        .into_iter()
        .filter_map(read);
    tokens.inspect(|token| client.hide(token)).collect()
}

fn save(api: &Url, token: &str) -> Result<()> {
    let path = settings_folder()
        .context("there is no home folder")?
        .join(OUR_FILE);
    let folder = path.parent().expect("the file is in a folder");
    std::fs::create_dir_all(folder)?;
    // Only its owner can read a temporary file, and it keeps that permission when it is renamed.
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    let saved = Saved {
        token: Some(token.into()),
        api: Some(api.to_string()),
    };
    file.write_all(&serde_json::to_vec(&saved)?)?;
    file.persist(path)?;
    Ok(())
}

/// Where the official client looks, which on macOS is not the usual place.
fn settings_folder() -> Option<PathBuf> {
    if cfg!(windows) {
        std::env::var_os("APPDATA").map(PathBuf::from)
    } else {
        std::env::home_dir().map(|home| home.join(".config"))
    }
}

pub(super) const TOKEN_HEADER: &str = "X-Auth-Token";
