//! The loopback server that both extensions call: Competitive Companion with a problem, and
//! cph-submit to ask for a job.

use super::relay::{self, Submitters};
use super::request::{Incoming, Refusal, reply};
use crate::process::Runner;
use anyhow::{Context, Error, Result, anyhow};
use std::collections::VecDeque;
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

/// Past this many, the oldest connection is dropped. Idle ones then cannot keep the extension out.
const MOST_CONNECTIONS: usize = 100;
/// How long a connection may stay silent.
const PATIENCE: Duration = Duration::from_secs(10);
const ACCEPT_PAUSE: Duration = Duration::from_millis(5);
const CROSS_ORIGIN_HEADERS: &str = "Access-Control-Allow-Origin: *\r\n\
    Access-Control-Allow-Methods: POST\r\nAccess-Control-Allow-Headers: content-type\r\n";
const EXTENSION_ORIGINS: [&str; 2] = ["chrome-extension://", "moz-extension://"];

pub struct Server {
    socket: TcpListener,
    submitters: Submitters,
    /// A lock that lets only one request at a time hold a large body in memory.
    large_body_turn: Mutex<()>,
}

impl Server {
    /// Port 0 is any free one.
    pub fn bind(port: u16) -> Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}; choose another with --port"))?;
        socket.set_nonblocking(true)?;
        Ok(Self {
            socket,
            submitters: Submitters::default(),
            large_body_turn: Mutex::default(),
        })
    }

    pub fn address(&self) -> Result<SocketAddr> {
        Ok(self.socket.local_addr()?)
    }

    /// Serves requests until Ctrl-C. Calls `take` with the body of each POST, and `tell` with the
    /// reason for each refusal. A running call of `take` is allowed to finish.
    pub fn serve(
        &self,
        runner: &Runner,
        take: impl Fn(&[u8]) -> Result<(), Refusal> + Sync,
        tell: impl Fn(Error) + Sync,
    ) {
        let hang_up = |stream: Weak<TcpStream>| {
            stream
                .upgrade()
                .map(|socket| socket.shutdown(Shutdown::Both))
        };
        let mut open = VecDeque::<Weak<TcpStream>>::new();
        std::thread::scope(|scope| {
            while !runner.cancel.is_raised() {
                let Ok((stream, _)) = self.socket.accept() else {
                    std::thread::sleep(ACCEPT_PAUSE);
                    continue;
                };
                open.retain(|stream| stream.strong_count() > 0);
                if open.len() == MOST_CONNECTIONS {
                    open.pop_front().and_then(hang_up);
                }
                let (stream, take, tell) = (Arc::new(stream), &take, &tell);
                open.push_back(Arc::downgrade(&stream));
                // If no thread can be had, that one connection is lost.
                let _ = std::thread::Builder::new()
                    .spawn_scoped(scope, move || self.attend(&stream, take, tell));
            }
            open.into_iter().for_each(|stream| drop(hang_up(stream)));
        });
    }

    fn attend(
        &self,
        stream: &Arc<TcpStream>,
        take: &impl Fn(&[u8]) -> Result<(), Refusal>,
        tell: &impl Fn(Error),
    ) {
        let is_ready = stream
            .set_nonblocking(false)
            .and(stream.set_read_timeout(Some(PATIENCE)))
            .and(stream.set_write_timeout(Some(PATIENCE)));
        let Some(request) = is_ready.ok().and_then(|()| Incoming::read(stream)) else {
            return;
        };
        if let Err(Refusal(status, error)) = self.answer(stream, request, take) {
            tell(error);
            // The other side may have gone, and then there is no one to tell.
            let _ = reply(stream, status, "", "");
        }
    }

    fn answer(
        &self,
        stream: &Arc<TcpStream>,
        request: Incoming,
        take: &impl Fn(&[u8]) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        // Any page may post to localhost. One in a sandbox or a local file has the origin `null`.
        let is_page = |origin: &&str| {
            ["http:", "https:", "null"]
                .iter()
                .any(|scheme| origin.starts_with(scheme))
        };
        if let Some(origin) = request.headers("origin").find(is_page) {
            let error = anyhow!("the request came from the web page {origin:?}");
            return Err(Refusal("403 Forbidden", error));
        }
        let has = |header: &str| request.headers(header).any(|value| value == "true");
        match request.method.as_str() {
            "GET" if has("cph-submit") => {
                ensure_may_handle_jobs(&request)?;
                // With no cross-origin headers, no page can read it.
                let json = "Content-Type: application/json\r\nCache-Control: no-store\r\n";
                self.submitters
                    .answer(|job| reply(stream, "200 OK", json, job));
                return Ok(());
            }
            "GET" if has(relay::HEADER) => {
                ensure_may_handle_jobs(&request)?;
                self.submitters.admit(stream.clone());
                return Ok(());
            }
            "OPTIONS" => {}
            "POST" => take(&request.body(&self.large_body_turn)?.bytes)?,
            other => {
                let error = anyhow!("expected a POST, found {other}");
                return Err(Refusal("405 Method Not Allowed", error));
            }
        }
        let _ = reply(stream, "200 OK", CROSS_ORIGIN_HEADERS, "");
        Ok(())
    }
}

/// Refuses a request that comes from neither an extension nor `judge`. A web page whose domain
/// points at this machine (DNS rebinding) sends no `Origin`, so `Host` is checked too.
fn ensure_may_handle_jobs(request: &Incoming) -> Result<(), Refusal> {
    let is_extension = |origin: &&str| {
        EXTENSION_ORIGINS
            .iter()
            .any(|scheme| origin.starts_with(scheme))
    };
    let is_ours = |host: &&str| {
        format!("http://{host}")
            .parse()
            .is_ok_and(|url| crate::online::client::is_loopback(&url))
    };
    let stranger = request
        .headers("origin")
        .find(|origin| !is_extension(origin));
    match stranger.or(request.headers("host").find(|host| !is_ours(host))) {
        Some(stranger) => Err(Refusal(
            "403 Forbidden",
            anyhow!("{stranger:?} may not ask for a submission"),
        )),
        None => Ok(()),
    }
}
