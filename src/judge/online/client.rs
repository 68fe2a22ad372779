//! The one HTTP client. Limits the time of every request and the size of every reply. Secrets are
//! never sent unencrypted, and never shown.

use super::secrets::Secrets;
use crate::process::Runner;
use anyhow::{Context, Error, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use std::any::Any;
use std::cell::RefCell;
use std::fs::File;
use std::io::{Read, Seek};
use std::sync::Arc;
use std::time::Duration;
use ureq::http::Response;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::unversioned::multipart::{Form, Part};
use ureq::{Agent, RequestBuilder};
use url::{Host, Url};

/// How long a reply may take, or a download may stand still.
const PATIENCE: Duration = Duration::from_secs(30);
pub const LARGEST_REPLY: u64 = 32 << 20;
/// How much is shown of any one text of a judge's.
const LONGEST_QUOTE: usize = 6000;
const LONGEST_COMPLAINT: usize = 300;
pub(super) const MOST_REDIRECTS: u32 = 5;

pub struct Client<'a> {
    pub(super) runner: &'a Runner,
    agent: Agent,
    patience: Duration,
    secrets: RefCell<Secrets>,
}

pub(super) struct Outgoing {
    url: Url,
    /// A request without one is a GET.
    body: Option<Body>,
    headers: Vec<(&'static str, String)>,
    has_secret: bool,
    patience: Option<Duration>,
}

pub(super) type Fields = Vec<(&'static str, String)>;

pub(super) enum Body {
    Empty,
    Form(Fields),
    Json(serde_json::Value),
    /// A form, with a source file as the part `part`.
    Upload {
        fields: Fields,
        part: &'static str,
        file_name: &'static str,
        source: String,
    },
}

pub(super) struct Reply {
    pub status: u16,
    /// Each is a `name=value`.
    pub cookies: Vec<String>,
    /// Where a redirect that was not followed leads.
    pub location: Option<String>,
    pub body: Vec<u8>,
}

pub(super) struct Download {
    pub file: File,
    pub size: u64,
    /// Whether the server marked where the body ends. If not, a dropped connection looks like the
    /// end, and the file may be cut short.
    pub states_length: bool,
}

impl<'a> Client<'a> {
    /// No reply is awaited for longer than `longest_wait`, if that is given.
    pub fn new(runner: &'a Runner, longest_wait: Option<Duration>) -> Self {
        #[allow(
            deprecated,
            reason = "the other provider's C library takes far longer to build"
        )]
        let cryptography = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(cryptography);
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .http_status_as_error(false)
            .user_agent(concat!("judgekit/", env!("CARGO_PKG_VERSION")))
            // A kept connection may have gone stale, and a submission gets no second try.
            .max_idle_connections(0);
        let patience = longest_wait.map_or(PATIENCE, |wait| wait.min(PATIENCE));
        Self {
            runner,
            agent: config.build().new_agent(),
            patience,
            secrets: RefCell::default(),
        }
    }

    /// Sends the request once. A reply of any status is `Ok`.
    pub(super) fn send(&self, request: Outgoing) -> Result<Reply> {
        let patience = request.patience.unwrap_or(self.patience);
        self.exchange(request, Some(patience), |response| {
            let cookies = response.headers().get_all("set-cookie").iter();
            let cookies = cookies.filter_map(|value| value.to_str().ok()?.split(';').next());
            let cookies = cookies.map(String::from).collect();
            let status = response.status().as_u16();
            let location = response
                .headers()
                .get("location")
                .and_then(|value| value.to_str().ok());
            let location = location
                .filter(|_| response.status().is_redirection())
                .map(String::from);
            let mut body = Vec::new();
            response
                .into_body()
                .into_reader()
                .take(LARGEST_REPLY + 1)
                .read_to_end(&mut body)?;
            let fits = body.len() as u64 <= LARGEST_REPLY;
            ensure!(
                fits,
                "the reply is over the limit of {} MiB",
                LARGEST_REPLY >> 20
            );
            Ok(Reply {
                status,
                cookies,
                location,
                body,
            })
        })
    }

    /// A transfer that ends before its stated length is an error.
    pub(super) fn download(&self, url: Url, most_bytes: u64) -> Result<Download> {
        self.exchange(Outgoing::get(url), None, move |response| {
            ensure!(
                response.status() == 200,
                "status {}",
                response.status().as_u16()
            );
            let mut file = tempfile::tempfile()?;
            let headers = response.headers();
            let states_length =
                headers.contains_key("content-length") || headers.contains_key("transfer-encoding");
            let mut body = response.into_body().into_reader().take(most_bytes + 1);
            let size = std::io::copy(&mut body, &mut file)?;
            ensure!(
                size <= most_bytes,
                "the file is over the limit of {} MiB",
                most_bytes >> 20
            );
            file.rewind()?;
            Ok(Download {
                file,
                size,
                states_length,
            })
        })
    }

    /// Sends `request`, and gives the response to `read`. Ctrl-C ends the wait. `total_time` limits
    /// the whole exchange, and the patience limits each step: resolving, connecting and each read.
    fn exchange<T: Send + 'static>(
        &self,
        request: Outgoing,
        total_time: Option<Duration>,
        read: impl FnOnce(Response<ureq::Body>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.runner.cancel.check()?;
        if request.has_secret {
            ensure_private(&request.url)?;
        }
        let place = format!(
            "{}{}",
            request.url.origin().ascii_serialization(),
            request.url.path()
        );
        let uri = request.url.as_str().parse()?;
        let place = match self.agent.config().proxy() {
            Some(proxy) if !is_loopback(&request.url) && !proxy.is_no_proxy(&uri) => {
                format!("{place}, through the proxy {},", proxy.host())
            }
            _ => place,
        };
        let agent = self.agent.clone();
        let patience = request.patience.unwrap_or(self.patience);
        self.runner.unless_cancelled(move || {
            let response = request
                .run(&agent, patience, total_time)
                .map_err(Error::from);
            response
                .and_then(read)
                .with_context(|| format!("the request to {place} failed"))
        })
    }

    /// From now on, `secret` is left out of all that is shown.
    pub(super) fn hide(&self, secret: &str) {
        self.secrets.borrow_mut().add(secret);
    }

    /// Makes a judge's `text` fit to show: hides the secrets in it, and cuts it if it is long.
    pub(super) fn quote(&self, text: &str) -> String {
        self.shorten(text, LONGEST_QUOTE)
    }

    pub(super) fn quote_error(&self, error: &Error) -> Error {
        anyhow!(self.quote(&format!("{error:#}")))
    }

    /// Turns an unexpected reply into an error of one line.
    pub(super) fn complaint(&self, reply: &Reply) -> Error {
        let json = reply.json::<serde_json::Value>().unwrap_or_default();
        let message = json["message"].as_str().map(String::from);
        // Reading the text as HTML could break a secret apart, so secrets go before that too.
        let message = message
            .unwrap_or_else(|| super::html::words(&self.secrets.borrow().hide_in(&reply.text())));
        let message = self.shorten(&message, LONGEST_COMPLAINT);
        match reply.status {
            200 if !message.is_empty() => anyhow!(message),
            status @ 300..400 => anyhow!("status {status}, a redirect, which we do not follow"),
            status if message.is_empty() => anyhow!("status {status}"),
            status => anyhow!("{message} (status {status})"),
        }
    }

    /// The reply if its status is 200, and otherwise its complaint.
    pub(super) fn successful(&self, reply: Reply) -> Result<Reply> {
        if reply.status == 200 {
            Ok(reply)
        } else {
            Err(self.complaint(&reply))
        }
    }

    pub(super) fn info(&self, text: &str) {
        self.runner.info(self.quote(text));
    }

    pub(super) fn warn(&self, text: &str) {
        self.runner.warn(self.quote(text));
    }

    pub(super) fn activity(&self, what: &str) -> Box<dyn Any> {
        self.runner.activity(self.quote(what))
    }

    /// Hides secrets, and then shortens `text`. In the other order, half of a secret could remain.
    fn shorten(&self, text: &str, longest: usize) -> String {
        let text = self.secrets.borrow().hide_in(text);
        match text.char_indices().nth(longest) {
            Some((end, _)) => format!("{}… (cut)", &text[..end]),
            None => text,
        }
    }
}

impl Outgoing {
    pub fn get(url: Url) -> Self {
        Self {
            url,
            body: None,
            headers: Vec::new(),
            has_secret: false,
            patience: None,
        }
    }

    /// All that we post is a part of a login or a submission, so it counts as a secret.
    pub fn post(url: Url, body: Body) -> Self {
        Self {
            body: Some(body),
            has_secret: true,
            ..Self::get(url)
        }
    }

    pub fn header(mut self, name: &'static str, value: &str) -> Self {
        self.headers.push((name, value.into()));
        self
    }

    pub fn secret_header(self, name: &'static str, value: &str) -> Self {
        Self {
            has_secret: true,
            ..self.header(name, value)
        }
    }

    pub fn within(self, patience: Duration) -> Self {
        Self {
            patience: Some(patience),
            ..self
        }
    }

    fn run(
        mut self,
        agent: &Agent,
        patience: Duration,
        total_time: Option<Duration>,
    ) -> Result<Response<ureq::Body>, ureq::Error> {
        let Some(body) = self.body.take() else {
            return self
                .configure(agent.get(self.url.as_str()), patience, total_time)
                .call();
        };
        let post = self.configure(agent.post(self.url.as_str()), patience, total_time);
        match body {
            Body::Empty => post.send(""),
            Body::Form(fields) => post.send_form(fields),
            Body::Json(value) => post
                .content_type("application/json")
                .send(value.to_string()),
            Body::Upload {
                fields,
                part,
                file_name,
                source,
            } => {
                let form = fields
                    .iter()
                    .fold(Form::new(), |form, (name, value)| form.text(name, value));
                let file = Part::bytes(source.as_bytes()).file_name(file_name);
                post.send(form.part(part, file.mime_str("application/octet-stream")?))
            }
        }
    }

    fn configure<B>(
        &self,
        builder: RequestBuilder<B>,
        patience: Duration,
        total_time: Option<Duration>,
    ) -> RequestBuilder<B> {
        let builder = self.headers.iter().fold(builder, |builder, (name, value)| {
            builder.header(*name, value)
        });
        let config = builder
            .config()
            .max_redirects(if self.has_secret { 0 } else { MOST_REDIRECTS })
            .timeout_global(total_time)
            .timeout_resolve(Some(patience))
            .timeout_connect(Some(patience))
            .timeout_per_read(Some(patience));
        // A proxy would read a secret that is sent to this machine in the open.
        if is_loopback(&self.url) {
            config.proxy(None).build()
        } else {
            config.build()
        }
    }
}

impl Reply {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(&self.body).context("the reply is not the JSON that we expected")
    }

    /// Whether the judge has plainly turned the request down, and so has not acted on it. A proxy
    /// sends 408 or 499 when it stops waiting, perhaps after the judge has got the request.
    pub fn is_refusal(&self) -> bool {
        (400..500).contains(&self.status) && ![408, 499].contains(&self.status)
    }
}

/// Whether a request failed before any of it could reach the judge.
pub(super) fn never_left(error: &Error) -> bool {
    match error.downcast_ref() {
        Some(ureq::Error::HostNotFound | ureq::Error::ConnectProxyFailed(_)) => true,
        Some(ureq::Error::Io(error)) => error.kind() == std::io::ErrorKind::ConnectionRefused,
        _ => false,
    }
}

pub(super) fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

/// Refuses an address that a secret must not go to.
pub(super) fn ensure_private(url: &Url) -> Result<()> {
    let origin = url.origin().ascii_serialization();
    ensure!(
        url.scheme() == "https" || is_loopback(url),
        "a token goes only over HTTPS, not to {origin}; use an https:// address"
    );
    Ok(())
}

/// Appends `parts` to the path of `base`. A `/` or a `?` within a part is percent-encoded.
pub(super) fn below(base: &Url, parts: &[&str]) -> Url {
    let mut url = base.clone();
    url.path_segments_mut()
        .expect("a web address has a path")
        .pop_if_empty()
        .extend(parts);
    url
}

/// The address that the environment's `variable` has, or else the `usual` one.
pub(super) fn base_address(variable: &str, usual: &str) -> Result<Url> {
    let text = std::env::var(variable).ok().filter(|text| !text.is_empty());
    web_address(text.as_deref().unwrap_or(usual)).with_context(|| format!("in {variable}"))
}

/// A page's address. Any other kind of URL could start a program when it is opened.
pub fn web_address(text: &str) -> Result<Url> {
    let url = Url::parse(text)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"));
    url.with_context(|| format!("{text:?} is not a web address; it must start with https://"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_goes_only_over_https_or_to_this_machine() {
        let allows = |url: &str| ensure_private(&url.parse().unwrap()).is_ok();
        for url in [
            "https://a.test/",
            "http://localhost:1/",
            "http://127.0.0.2/",
            "http://[::1]/",
        ] {
            assert!(allows(url), "{url}");
        }
        for url in [
            "http://a.test/",
            "http://localhost.a.test/",
            "http://127.0.0.1@a.test/",
        ] {
            assert!(!allows(url), "{url}");
        }
    }

    #[test]
    fn a_part_of_a_path_stays_one_part() {
        let base = "https://a.test/api/".parse().unwrap();
        assert_eq!(
            below(&base, &["x/../y?z", "1"]).as_str(),
            "https://a.test/api/x%2F..%2Fy%3Fz/1"
        );
    }
}
