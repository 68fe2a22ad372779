//! A judge on loopback, which answers as a test tells it to and remembers what it was asked.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Asked {
    /// The method and the target, such as `GET /login`.
    pub line: String,
    /// Their names are in lower case.
    headers: Vec<(String, String)>,
    pub body: String,
}

#[derive(Clone)]
pub enum Answer {
    Reply {
        status: u16,
        headers: String,
        body: Vec<u8>,
    },
    /// Sends this body, which is shorter than the length that it states.
    Cut(String),
    /// Says nothing until the client gives up.
    Stall,
    HangUp,
}

#[derive(Default)]
struct Log {
    asked: Mutex<Vec<Asked>>,
    grown: Condvar,
}

pub struct Mock {
    pub url: String,
    log: Arc<Log>,
}

pub fn reply(status: u16, body: impl AsRef<[u8]>) -> Answer {
    Answer::Reply { status, headers: String::new(), body: body.as_ref().into() }
}

pub fn ok(body: impl ToString) -> Answer {
    reply(200, body.to_string())
}

pub fn redirect(status: u16, to: &str) -> Answer {
    Answer::Reply { status, headers: format!("Location: {to}\r\n"), body: Vec::new() }
}

impl Mock {
    /// Each route has a request's line, and its answers in turn, of which the last one repeats.
    /// The first route that fits counts, and with none the status is 404.
    pub fn serving(routes: Vec<(&str, Vec<Answer>)>) -> Self {
        let routes: Vec<_> =
            routes.into_iter().map(|(line, answers)| (line.to_string(), answers)).collect();
        let (socket, log) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<Log>::default());
        let mock =
            Self { url: format!("http://{}", socket.local_addr().unwrap()), log: log.clone() };
        std::thread::spawn(move || {
            for stream in socket.incoming().flatten() {
                let Some(asked) = Asked::read(&stream) else { continue };
                let mut earlier = log.asked.lock().unwrap();
                let turn = earlier.iter().filter(|request| request.line == asked.line).count();
                let answers =
                    routes.iter().find(|route| route.0 == asked.line).map(|(_, answers)| answers);
                let answer = answers
                    .map_or(reply(404, ""), |answers| answers[turn.min(answers.len() - 1)].clone());
                earlier.push(asked);
                log.grown.notify_all();
                std::thread::spawn(move || answer.give(stream));
            }
        });
        mock
    }

    /// The requests whose line starts so.
    pub fn asked(&self, start: &str) -> Vec<Asked> {
        let asked = self.log.asked.lock().unwrap();
        asked.iter().filter(|request| request.line.starts_with(start)).cloned().collect()
    }

    pub fn wait_for(&self, start: &str) {
        let is_missing =
            |asked: &mut Vec<Asked>| !asked.iter().any(|request| request.line.starts_with(start));
        let (asked, patience) = (self.log.asked.lock().unwrap(), Duration::from_secs(300));
        let waited = self.log.grown.wait_timeout_while(asked, patience, is_missing).unwrap();
        assert!(!waited.1.timed_out(), "{start} was never asked");
    }
}

impl Asked {
    fn read(stream: &TcpStream) -> Option<Self> {
        let mut reader = BufReader::new(stream);
        let mut head =
            reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        let line = head.next()?.strip_suffix(" HTTP/1.1")?.to_string();
        let header = |line: String| {
            line.split_once(": ").map(|(name, value)| (name.to_lowercase(), value.into()))
        };
        let mut asked =
            Self { line, headers: head.filter_map(header).collect(), body: String::new() };
        let length = asked.header("content-length").parse().unwrap_or(0);
        reader.take(length).read_to_string(&mut asked.body).ok()?;
        Some(asked)
    }

    /// All its values, apart by commas.
    pub fn header(&self, name: &str) -> String {
        let values =
            self.headers.iter().filter(|(key, _)| key == name).map(|(_, value)| value.as_str());
        values.collect::<Vec<_>>().join(",")
    }
}

impl Answer {
    fn give(self, mut stream: TcpStream) {
        match self {
            Self::Reply { status, headers, body } => {
                let head = format!(
                    "HTTP/1.1 {status} X\r\nContent-Length: {}\r\n{headers}\r\n",
                    body.len()
                );
                let _ = stream.write_all(&[head.as_bytes(), &body].concat());
            }
            Self::Cut(body) => {
                let _ = write!(
                    stream,
                    "HTTP/1.1 200 X\r\nContent-Length: {}\r\n\r\n{body}",
                    body.len() + 1
                );
            }
            Self::Stall => drop(stream.read(&mut [0])),
            Self::HangUp => {}
        }
    }
}
