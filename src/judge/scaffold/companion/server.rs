//! The loopback server that the extension posts to.

use super::http::{Refusal, Request, bad_request, reply};
use super::import::{Imported, import};
use super::payload::Payload;
use crate::process::Runner;
use anyhow::{Context, Result, anyhow};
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

pub struct Listener {
    socket: TcpListener,
    template: Option<String>,
    /// Held during an import, so that two cannot take one name.
    importing: Mutex<()>,
    large_body_turn: Mutex<()>,
}

impl Listener {
    /// Port 0 is any free one.
    pub fn bind(port: u16, template: Option<String>) -> Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}; choose another with --port"))?;
        socket.set_nonblocking(true)?;
        Ok(Self {
            socket,
            template,
            importing: Mutex::default(),
            large_body_turn: Mutex::default(),
        })
    }

    pub fn address(&self) -> Result<SocketAddr> {
        Ok(self.socket.local_addr()?)
    }

    /// Serves until Ctrl-C, which leaves an import whole or not at all. `tell` hears of each one.
    pub fn serve(&self, runner: &Runner, tell: impl Fn(Result<Imported>) + Sync) {
        let hang_up =
            |stream: Weak<TcpStream>| stream.upgrade().map(|it| it.shutdown(Shutdown::Both));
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
                let (stream, tell) = (Arc::new(stream), &tell);
                open.push_back(Arc::downgrade(&stream));
                // If no thread can be had, that one connection is lost.
                let _ = std::thread::Builder::new()
                    .spawn_scoped(scope, move || self.answer(runner, &stream, tell));
            }
            open.into_iter().for_each(|stream| drop(hang_up(stream)));
        });
    }

    fn answer(&self, runner: &Runner, stream: &TcpStream, tell: &impl Fn(Result<Imported>)) {
        let is_ready = stream.set_nonblocking(false).and(stream.set_read_timeout(Some(PATIENCE)));
        let Some(request) = is_ready.ok().and_then(|()| Request::read(stream)) else {
            return;
        };
        match self.accept(runner, request) {
            Ok(imported) => {
                imported.into_iter().for_each(|imported| tell(Ok(imported)));
                reply(stream, "200 OK", CROSS_ORIGIN_HEADERS);
            }
            Err(Refusal(status, error)) => {
                tell(Err(error));
                reply(stream, status, "");
            }
        }
    }

    fn accept(&self, runner: &Runner, request: Request) -> Result<Option<Imported>, Refusal> {
        // Any page may post to localhost. One in a sandbox or a local file has the origin `null`.
        let is_page =
            |origin: &&str| ["http:", "https:", "null"].iter().any(|it| origin.starts_with(it));
        if let Some(origin) = request.headers("origin").find(is_page) {
            let error = anyhow!("the request came from the web page {origin:?}");
            return Err(Refusal("403 Forbidden", error));
        }
        match request.method.as_str() {
            "OPTIONS" => Ok(None),
            "POST" => {
                let body = request.body(&self.large_body_turn)?;
                let payload = Payload::parse(&body.bytes).map_err(bad_request)?;
                let _importing = self.importing.lock();
                let imported = import(runner, payload, self.template.as_deref());
                imported.map(Some).map_err(|error| Refusal("500 Internal Server Error", error))
            }
            other => {
                Err(Refusal("405 Method Not Allowed", anyhow!("expected a POST, found {other}")))
            }
        }
    }
}
