//! A login at Kattis, with its cookies.

use super::Account;
use crate::online::Client;
use crate::online::client::{Body, Fields, MOST_REDIRECTS, Outgoing, Reply};
use anyhow::{Result, bail};
use std::time::Duration;
use url::Url;

/// Kattis takes scripted requests under this name.
const USER_AGENT: &str = "kattis-cli-submit";
/// A shorter cookie is a preference, and hiding it would only garble messages.
const SHORTEST_SECRET_COOKIE: usize = 8;

pub struct Session<'a> {
    client: &'a Client<'a>,
    /// Each name with the last value that Kattis gave it.
    cookies: Vec<(String, String)>,
}

impl<'a> Session<'a> {
    pub fn log_in(client: &'a Client<'a>, account: &Account) -> Result<Self> {
        let _activity = client.activity("logging in to Kattis");
        account
            .secrets
            .iter()
            .for_each(|(_, secret)| client.hide(secret));
        let mut fields: Fields = vec![("user", account.user.clone()), ("script", "true".into())];
        fields.extend(account.secrets.clone());
        let mut session = Self {
            client,
            cookies: Vec::new(),
        };
        let reply = session.send(Outgoing::post(
            account.login_url.clone(),
            Body::Form(fields),
        ))?;
        let file = account.file.display();
        match reply.status {
            200 if !session.cookies.is_empty() => Ok(session),
            403 => bail!(
                "the user name or the token in {file} is wrong (status 403); download the file from Kattis again"
            ),
            404 => bail!(
                "the `loginurl` in {file} is wrong (status 404); download the file from Kattis again"
            ),
            _ => Err(client.complaint(&reply)),
        }
    }

    /// Sends the request once, and follows no redirect.
    pub(in crate::online) fn send(&mut self, request: Outgoing) -> Result<Reply> {
        let mut request = request.header("User-Agent", USER_AGENT);
        if !self.cookies.is_empty() {
            let cookies = self
                .cookies
                .iter()
                .map(|(name, value)| format!("{name}={value}"));
            request = request.secret_header("Cookie", &cookies.collect::<Vec<String>>().join("; "));
        }
        let reply = self.client.send(request)?;
        for (name, value) in reply
            .cookies
            .iter()
            .filter_map(|cookie| cookie.split_once('='))
        {
            if value.len() >= SHORTEST_SECRET_COOKIE {
                self.client.hide(value);
            }
            self.cookies.retain(|(known, _)| known != name);
            self.cookies.push((name.into(), value.into()));
        }
        Ok(reply)
    }

    /// Follows a redirect only on the same host, so that no other gets the cookies.
    pub(in crate::online) fn get(&mut self, url: &Url, patience: Duration) -> Result<Reply> {
        let mut page = url.clone();
        for _ in 0..=MOST_REDIRECTS {
            let reply = self.send(Outgoing::get(page.clone()).within(patience))?;
            match reply
                .location
                .as_ref()
                .and_then(|location| page.join(location).ok())
            {
                Some(next) if next.origin() == url.origin() => page = next,
                _ => return Ok(reply),
            }
        }
        bail!("Kattis redirects the request more than {MOST_REDIRECTS} times")
    }
}
