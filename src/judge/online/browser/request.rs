//! One HTTP request and its reply, on a connection that is then closed.

use anyhow::{Context, Error, Result, anyhow};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::sync::{Mutex, MutexGuard};

const HEAD_LIMIT: u64 = 64 << 10;
const BODY_LIMIT: u64 = 64_000_000;
/// Only one body that is larger than this is held at a time.
const SMALL_BODY: u64 = 1 << 20;
const MOST_HEADERS: usize = 100;

/// The status that a request is refused with, and why.
pub struct Refusal(pub &'static str, pub Error);

pub struct Incoming<'a> {
    pub method: String,
    /// Both parts are in lower case.
    headers: Vec<(String, String)>,
    rest: BufReader<&'a TcpStream>,
}

pub struct IncomingBody<'a> {
    pub bytes: Vec<u8>,
    _turn: Option<MutexGuard<'a, ()>>,
}

fn bad_request(error: Error) -> Refusal {
    Refusal("400 Bad Request", error)
}

impl<'a> Incoming<'a> {
    /// Reads the request's head, up to the body. Returns `None` if the head is incomplete.
    pub fn read(stream: &'a TcpStream) -> Option<Self> {
        let (mut rest, mut head) = (BufReader::new(stream), Vec::new());
        let mut limited = rest.by_ref().take(HEAD_LIMIT);
        while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
            limited
                .read_until(b'\n', &mut head)
                .ok()
                .filter(|&length| length > 0)?;
        }
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut parsed = httparse::Request::new(&mut headers);
        parsed.parse(&head).ok()?;
        let lower = |text: &[u8]| String::from_utf8_lossy(text).to_lowercase();
        let headers = parsed
            .headers
            .iter()
            .map(|header| (lower(header.name.as_bytes()), lower(header.value)));
        Some(Self {
            method: parsed.method?.to_string(),
            headers: headers.collect(),
            rest,
        })
    }

    pub fn headers(&self, name: &str) -> impl Iterator<Item = &str> {
        self.headers
            .iter()
            .filter(move |(key, _)| key == name)
            .map(|(_, value)| value.as_str())
    }

    /// A large body waits until it has `large_turn` to itself.
    pub fn body(self, large_turn: &Mutex<()>) -> Result<IncomingBody<'_>, Refusal> {
        let too_large = || {
            let error = anyhow!(
                "the request is over the limit of {} MB",
                BODY_LIMIT / 1_000_000
            );
            Refusal("413 Content Too Large", error)
        };
        let is_chunked = self
            .headers("transfer-encoding")
            .any(|encoding| encoding == "chunked");
        let length = self
            .headers("content-length")
            .next()
            .map_or(Ok(0), str::parse::<u64>);
        let length = length
            .context("the request's length is not a number")
            .map_err(bad_request)?;
        if length > BODY_LIMIT {
            return Err(too_large());
        } else if self.headers("expect").any(|value| value == "100-continue") {
            let mut stream = *self.rest.get_ref();
            let _ = stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
        }
        let mut source: Box<dyn Read> = if is_chunked {
            Box::new(chunked_transfer::Decoder::new(self.rest))
        } else {
            Box::new(self.rest.take(length))
        };
        let mut body = IncomingBody {
            bytes: Vec::new(),
            _turn: None,
        };
        let mut read = source
            .by_ref()
            .take(SMALL_BODY)
            .read_to_end(&mut body.bytes);
        if read.as_ref().is_ok_and(|&count| count as u64 == SMALL_BODY) {
            body._turn = large_turn.lock().ok();
            read = source
                .take(BODY_LIMIT + 1 - SMALL_BODY)
                .read_to_end(&mut body.bytes);
        }
        match body.bytes.len() as u64 {
            size if size > BODY_LIMIT => Err(too_large()),
            size if read.is_err() || !is_chunked && size < length => {
                Err(bad_request(anyhow!("the request is incomplete")))
            }
            _ => Ok(body),
        }
    }
}

pub fn reply(
    mut stream: &TcpStream,
    status: &str,
    headers: &str,
    body: &str,
) -> std::io::Result<()> {
    let length = body.len();
    let head =
        format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {length}\r\n{headers}");
    stream.write_all(format!("{head}\r\n{body}").as_bytes())
}
