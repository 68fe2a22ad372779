//! The loopback HTTP server that the extension posts to.

use super::import::{Payload, import};
use crate::process::Runner;
use crate::ui::console;
use anyhow::{Context, Error, Result, anyhow};
use oxhttp::model::header::{self, HeaderValue};
use oxhttp::model::{Body, Method, Request, Response, StatusCode};
use std::io::Read;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Mutex;
use std::time::Duration;

const BODY_LIMIT: u64 = 64_000_000;

/// Held during an import, so that two cannot take one name and Ctrl-C cannot cut one short.
static IMPORTING: Mutex<()> = Mutex::new(());

struct Refusal(StatusCode, Error);

/// Serves until interrupted. Port 0 is any free one.
pub fn listen(runner: &Runner, port: u16) -> Result<()> {
    let start = || {
        // The server cannot tell which port it was given, so a free one is found first.
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?.local_addr()?;
        oxhttp::Server::new(respond).bind(address).spawn().map(|_| address)
    };
    let address = start()
        .with_context(|| format!("cannot listen on port {port}; choose another with --port"))?;
    console::show(&format!("listening on {address} for Competitive Companion; Ctrl-C stops\n"))?;
    while !runner.cancel.is_raised() {
        std::thread::sleep(Duration::from_millis(20));
    }
    std::mem::forget(IMPORTING.lock());
    Ok(())
}

fn respond(request: &mut Request<Body>) -> Response<Body> {
    // Taken out, or the server would read a refused body to its end before it answers.
    let body = std::mem::replace(request.body_mut(), Body::empty());
    request.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
    let response = Response::builder().header(header::CONNECTION, "close");
    let response = match accept(request, body) {
        Ok(()) => response
            .header(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")
            .header(header::ACCESS_CONTROL_ALLOW_METHODS, "POST")
            .header(header::ACCESS_CONTROL_ALLOW_HEADERS, "content-type")
            .body(Body::empty()),
        Err(Refusal(status, error)) => {
            console::note(format!("error: nothing imported: {error:#}"));
            response.status(status).body(Body::empty())
        }
    };
    response.expect("the headers are valid")
}

fn accept(request: &Request<Body>, body: Body) -> Result<(), Refusal> {
    // Any page may post to localhost. One in a sandbox or a local file has the origin `null`.
    let is_page = |origin: &&HeaderValue| {
        let origin = origin.as_bytes().to_ascii_lowercase();
        ["http:", "https:", "null"].iter().any(|start| origin.starts_with(start.as_bytes()))
    };
    if let Some(origin) = request.headers().get_all(header::ORIGIN).iter().find(is_page) {
        return Err(Refusal(
            StatusCode::FORBIDDEN,
            anyhow!("the request came from the web page {origin:?}"),
        ));
    }
    match *request.method() {
        Method::OPTIONS => Ok(()),
        Method::POST => {
            let payload = read(body)?;
            let _importing = IMPORTING.lock();
            import(payload).map_err(|error| Refusal(StatusCode::INTERNAL_SERVER_ERROR, error))
        }
        ref other => {
            Err(Refusal(StatusCode::METHOD_NOT_ALLOWED, anyhow!("expected a POST, found {other}")))
        }
    }
}

fn read(body: Body) -> Result<Payload, Refusal> {
    let too_large = || {
        Refusal(
            StatusCode::PAYLOAD_TOO_LARGE,
            anyhow!("the request is over the limit of {} MB", BODY_LIMIT / 1_000_000),
        )
    };
    let bad = |error| Refusal(StatusCode::BAD_REQUEST, error);
    if body.len() > Some(BODY_LIMIT) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    body.take(BODY_LIMIT + 1)
        .read_to_end(&mut bytes)
        .context("the request was cut short")
        .map_err(bad)?;
    if bytes.len() as u64 > BODY_LIMIT {
        return Err(too_large());
    }
    serde_json::from_slice(&bytes)
        .context("the request is not a Competitive Companion problem")
        .map_err(bad)
}
