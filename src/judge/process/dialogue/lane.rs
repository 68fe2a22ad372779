//! One direction of a dialogue, and the transcript that both directions write.

use crate::process::capture::Capture;
use crate::process::os::{Sink, Source};
use anyhow::{Context, Result};
use std::collections::VecDeque;
use std::fs::File;

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

/// Carries what one side says to the other.
pub struct Lane {
    speaker: Speaker,
    source: Source,
    /// The listener's stdin, or `None` once it is closed or the listener has gone.
    sink: Option<Sink>,
    undelivered: VecDeque<u8>,
    pub bytes_said: u64,
}

#[derive(Default)]
pub struct Transcript {
    text: Capture,
    /// Who has begun a line and not finished it.
    in_line: Option<Speaker>,
}

impl Lane {
    /// The lane, the speaker's stdout and the listener's stdin.
    pub fn new(speaker: Speaker) -> Result<(Self, File, File)> {
        let (source, stdout) = Source::new().context("cannot make a pipe")?;
        let (sink, stdin) = Sink::new().context("cannot make a pipe")?;
        let undelivered = VecDeque::new();
        Ok((
            Self {
                speaker,
                source,
                sink: Some(sink),
                undelivered,
                bytes_said: 0,
            },
            stdout,
            stdin,
        ))
    }

    /// A solution that floods is held up until the interactor has read, and can reject, what it
    /// said. The interactor is never held up, so that it can always get to its verdict.
    fn listens(&self) -> bool {
        self.undelivered.is_empty() || self.speaker == Speaker::Interactor
    }

    /// Passes on what it can without waiting. Says whether the speaker said anything.
    pub fn relay(&mut self, transcript: &mut Transcript) -> Result<bool> {
        let said = if self.listens() {
            self.source.read()?
        } else {
            &[]
        };
        self.undelivered.extend(said);
        // Delivered before it is written down, as the listener is waiting.
        if let (Some(sink), false) = (&mut self.sink, self.undelivered.is_empty()) {
            match sink.write(self.undelivered.as_slices().0) {
                Ok(count) => drop(self.undelivered.drain(..count)),
                Err(_) => self.sink = None,
            }
        }
        if self.sink.is_none() {
            self.undelivered.clear();
        }
        self.bytes_said += said.len() as u64;
        transcript.record(self.speaker, said)?;
        Ok(!said.is_empty())
    }

    /// For a speaker that has ended: once all it said is delivered, the listener sees the end.
    pub fn close_when_empty(&mut self, transcript: &mut Transcript) -> Result<()> {
        if self.undelivered.is_empty() && !self.relay(transcript)? {
            self.sink = None;
        }
        Ok(())
    }

    /// The pipe to wait on for more to pass on, if there is room for more.
    pub fn awaited_source(&self) -> Option<&Source> {
        self.listens().then_some(&self.source)
    }

    /// The pipe to wait on for room, if something is held up.
    pub fn awaited_sink(&self) -> Option<&Sink> {
        self.sink.as_ref().filter(|_| !self.undelivered.is_empty())
    }

    pub fn is_closed(&self) -> bool {
        self.sink.is_none()
    }
}

impl Transcript {
    fn record(&mut self, speaker: Speaker, said: &[u8]) -> Result<()> {
        for piece in said.split_inclusive(|&byte| byte == b'\n') {
            if self.in_line != Some(speaker) {
                self.end_line()?;
                self.text.push(match speaker {
                    Speaker::Solution => b"solution:   ",
                    Speaker::Interactor => b"interactor: ",
                })?;
            }
            self.text.push(piece)?;
            self.in_line = (!piece.ends_with(b"\n")).then_some(speaker);
        }
        Ok(())
    }

    fn end_line(&mut self) -> Result<()> {
        self.in_line
            .take()
            .map_or(Ok(()), |_| self.text.push(b"\n"))
    }

    pub fn finish(mut self) -> Result<Capture> {
        self.end_line()?;
        self.text.complete()
    }
}
