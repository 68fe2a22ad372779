//! Gets a job from `judge submit` to the extension, through whichever `judge` holds the port.
//!
//! Only one process can listen on the extension's port. That process is the *holder*: a
//! `judge new --listen`, or else a `judge submit`. Each `judge submit` is a *submitter*.
//!
//! The job stays with its submitter, who waits on an open connection. When the extension asks:
//!
//! 1. the holder sends the submitter the line `asked`;
//! 2. the submitter sends the job as one line, which it does only once;
//! 3. the holder gives that to the extension, and sends the line `taken`.
//!
//! So a submitter that gives up or is killed before step 2 leaves nothing to be submitted later.

use crate::process::Runner;
use anyhow::Result;
use std::collections::VecDeque;
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// A submitter's request has this header.
pub const HEADER: &str = "judgekit-relay";
const WELCOME: &str = "HTTP/1.1 101 Switching Protocols\r\n\r\n";
const ASKED: &str = "asked\n";
const TAKEN: &str = "taken\n";
const NO_JOB: &str = r#"{"empty":true}"#;
const LARGEST_JOB: u64 = 8 << 20;
/// Submitters that have gone are noticed only when the extension asks, so their number is bounded.
const MOST_WAITING: usize = 32;
const READ_TICK: Duration = Duration::from_millis(20);
/// How long a holder may take over a step.
const STEP_TIME: Duration = Duration::from_secs(5);

/// How an offer of a job ended.
pub enum Offer {
    Taken,
    /// The job has left, and no receipt has come.
    Lost,
    NotAsked,
    HolderGone,
    /// What holds the port is no `judge` that relays.
    ForeignHolder,
}

/// The holder's side.
#[derive(Default)]
pub struct Submitters(Mutex<VecDeque<Arc<TcpStream>>>);

impl Submitters {
    pub fn admit(&self, submitter: Arc<TcpStream>) {
        let mut waiting = self.0.lock().expect("no thread panics with the lock");
        if (&*submitter).write_all(WELCOME.as_bytes()).is_ok() {
            waiting.push_back(submitter);
        }
        if waiting.len() > MOST_WAITING {
            waiting.pop_front();
        }
    }

    /// Answers the extension through `reply`, with the job that has waited longest or with none.
    pub fn answer(&self, reply: impl FnOnce(&str) -> std::io::Result<()>) {
        let next = || {
            self.0
                .lock()
                .expect("no thread panics with the lock")
                .pop_front()
        };
        while let Some(submitter) = next() {
            let (mut submitter, mut job) = (&*submitter, String::new());
            let _ = submitter
                .write_all(ASKED.as_bytes())
                .and_then(|()| BufReader::new(submitter.take(LARGEST_JOB)).read_line(&mut job));
            if let Some(job) = job.strip_suffix('\n') {
                let _ = reply(job).and_then(|()| submitter.write_all(TAKEN.as_bytes()));
                return;
            }
        }
        let _ = reply(NO_JOB);
    }
}

enum Heard {
    Expected,
    Other,
    End,
    Silence,
}

/// The submitter's side: offers `job`, which must have no line break, to the holder of `port`. An
/// error means that the job was not sent.
pub fn offer(runner: &Runner, job: &str, port: u16, deadline: Instant) -> Result<Offer> {
    let Ok(mut holder) = TcpStream::connect((Ipv4Addr::LOCALHOST, port)) else {
        return Ok(Offer::HolderGone);
    };
    holder.set_read_timeout(Some(READ_TICK))?;
    holder.set_write_timeout(Some(STEP_TIME))?;
    // A GET without a body does nothing to another program that may hold the port.
    let request = format!("GET / HTTP/1.1\r\nHost: localhost:{port}\r\n{HEADER}: true\r\n\r\n");
    let _ = holder.write_all(request.as_bytes());
    match hear(runner, &holder, WELCOME, Instant::now() + STEP_TIME)? {
        Heard::Expected => {}
        Heard::End => return Ok(Offer::HolderGone),
        Heard::Other | Heard::Silence => return Ok(Offer::ForeignHolder),
    }
    match hear(runner, &holder, ASKED, deadline)? {
        Heard::Expected => {}
        Heard::End | Heard::Other => return Ok(Offer::HolderGone),
        Heard::Silence => return Ok(Offer::NotAsked),
    }
    let _ = holder.write_all(format!("{job}\n").as_bytes());
    Ok(
        match hear(runner, &holder, TAKEN, Instant::now() + STEP_TIME) {
            Ok(Heard::Expected) => Offer::Taken,
            _ => Offer::Lost,
        },
    )
}

/// Reads the text `expected` from the holder, byte by byte, so that no later message is consumed.
fn hear(
    runner: &Runner,
    mut holder: &TcpStream,
    expected: &str,
    deadline: Instant,
) -> Result<Heard> {
    let (mut rest, mut byte) = (expected.as_bytes(), [0]);
    while let [next, later @ ..] = rest {
        runner.cancel.check()?;
        match holder.read(&mut byte).map_err(|error| error.kind()) {
            Ok(1) if byte[0] == *next => rest = later,
            Ok(1) => return Ok(Heard::Other),
            Err(ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted) => {
                if Instant::now() > deadline {
                    return Ok(Heard::Silence);
                }
            }
            _ => return Ok(Heard::End),
        }
    }
    Ok(Heard::Expected)
}
