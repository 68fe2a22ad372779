//! Runs a solution and an interactor, each reading what the other prints.
//!
//! Every byte passes through here. That gives the transcript, and it settles who ended first:
//! a side sees the end of its input only after we have seen the other side end, and no side ever
//! writes to a closed pipe.

use super::capture::Capture;
use super::os::{self, Sink, Source};
use super::running::{Ended, Running, TICK};
use super::{Excess, Limits, Program, Runner};
use anyhow::{Context, Result};
use std::collections::VecDeque;
use std::fs::File;
use std::time::Duration;

/// How long the relay keeps looking before it sleeps. Being woken takes longer than most replies.
const SPIN_TIME: Duration = Duration::from_micros(300);
/// The processor time that an interactor gets on top of the solution's limit, and the time that
/// it gets to finish after the solution has.
const INTERACTOR_TIME: Duration = Duration::from_secs(10);
/// An interactor that has told the solution "wrong" may take this long to exit, while the
/// solution crashes on the news.
const PARTING_TIME: Duration = Duration::from_millis(50);

pub struct Dialogue {
    /// Its wall time leaves out the interactor's turns.
    pub solution: Ended,
    /// Nothing if it was stopped, because the solution had failed already.
    pub interactor: Option<Ended>,
    /// Whether the interactor ended before it could know that the solution had.
    pub interactor_ended_first: bool,
    /// Whether time ran out while neither side was at work.
    pub both_waited: bool,
    /// Every line, marked with who said it.
    pub transcript: Capture,
}

#[derive(Clone, Copy, PartialEq)]
enum Speaker {
    Solution,
    Interactor,
}

/// Carries what one side says to the other.
struct Lane {
    speaker: Speaker,
    source: Source,
    /// Nothing once the listener has been told of the end, or has gone.
    sink: Option<Sink>,
    undelivered: VecDeque<u8>,
    bytes_said: u64,
}

/// One program, and what it says.
struct Side<'a> {
    running: Option<Running<'a>>,
    ended: Option<Ended>,
    lane: Lane,
}

#[derive(Default)]
struct Transcript {
    text: Capture,
    /// Who has begun a line and not finished it.
    in_line: Option<Speaker>,
}

impl Runner {
    /// The solution's `limits` are on its processor time. As on Kattis, it may wait for as long
    /// again, and the interactor's turns are not held against it.
    pub fn converse(
        &self,
        solution: &Program,
        interactor: &Program,
        limits: Limits,
        goes_on_after: impl Fn(&Ended) -> bool,
    ) -> Result<Dialogue> {
        let (questions, solution_stdout, interactor_stdin) = Lane::new(Speaker::Solution)?;
        let (replies, interactor_stdout, solution_stdin) = Lane::new(Speaker::Interactor)?;
        let its_limits = Limits::generous(limits.time + INTERACTOR_TIME);
        let mut running =
            Running::start(self, interactor, interactor_stdin, interactor_stdout, its_limits)
                .context("the interactor")?;
        running.waiting_allowance = Duration::MAX;
        let mut interactor = Side { running: Some(running), ended: None, lane: replies };
        let running = Running::start(self, solution, solution_stdin, solution_stdout, limits)?;
        let mut solution = Side { running: Some(running), ended: None, lane: questions };

        let mut transcript = Transcript::default();
        let mut interactor_turns = Duration::ZERO;
        let mut last_word = self.system.now();
        let mut last_look = last_word;
        let mut solution_ended_at = None;
        let (mut interactor_ended_first, mut both_waited) = (false, false);
        loop {
            let asked = solution.lane.relay(&mut transcript)?;
            let replied = interactor.lane.relay(&mut transcript)?;
            let now = self.system.now();
            if asked || replied {
                interactor_turns += if replied { now - last_word } else { Duration::ZERO };
                last_word = now;
            }
            let is_lively = now < last_word + SPIN_TIME;
            if is_lively && now < last_look + SPIN_TIME {
                if !asked && !replied {
                    std::thread::yield_now();
                }
                continue;
            }
            last_look = now;

            let interactor_cpu = interactor.cpu();
            if interactor.look()? {
                interactor_ended_first = solution.ended.is_none() || !solution.lane.is_closed();
            }
            if let Some(running) = &mut solution.running {
                running.waiting_allowance = limits.time + interactor_turns.max(interactor_cpu);
            }
            if solution.look()? {
                solution_ended_at = Some(now);
            }
            match (&solution.ended, &interactor.ended) {
                (Some(_), Some(_)) => break,
                (None, Some(ended)) if !goes_on_after(ended) => break,
                (None, Some(_)) => interactor.lane.close_when_empty(&mut transcript)?,
                (Some(ended), None) if ended.excess.is_some() => {
                    let worked = ended.usage.cpu.unwrap_or_default() + interactor_cpu;
                    both_waited = ended.excess == Some(Excess::Time)
                        && ended.usage.cpu < Some(limits.time)
                        && worked < now - last_word;
                    break;
                }
                (Some(ended), None) => {
                    let since = now - solution_ended_at.unwrap_or(now);
                    if since > INTERACTOR_TIME {
                        anyhow::ensure!(
                            !ended.succeeded(),
                            "the interactor timed out: it still ran {} s after the solution ended",
                            INTERACTOR_TIME.as_secs()
                        );
                        break;
                    } else if ended.succeeded() || since > PARTING_TIME {
                        solution.lane.close_when_empty(&mut transcript)?;
                    }
                }
                (None, None) => {}
            }
            if !is_lively {
                wait_for_either([&solution, &interactor]);
            }
        }

        solution.stop()?;
        solution.lane.relay(&mut transcript)?;
        interactor.lane.relay(&mut transcript)?;
        let mut ended = solution.ended.expect("it was stopped");
        let own_time = ended.usage.wall.saturating_sub(interactor_turns);
        ended.usage.wall = own_time.max(ended.usage.cpu.unwrap_or_default());
        Ok(Dialogue {
            solution: ended,
            interactor: interactor.ended,
            interactor_ended_first,
            both_waited,
            transcript: transcript.finish()?,
        })
    }
}

fn wait_for_either(sides: [&Side; 2]) {
    let running = sides.iter().filter_map(|side| side.running.as_ref());
    let processes: Vec<_> = running.clone().map(|running| &running.process).collect();
    let lanes = sides.iter().map(|side| &side.lane);
    let sources = lanes.clone().filter(|lane| lane.listens()).map(|lane| &lane.source);
    let sources: Vec<_> = sources.chain(running.map(|running| running.stderr.source())).collect();
    let blocked = lanes.filter(|lane| !lane.undelivered.is_empty());
    let sinks: Vec<_> = blocked.filter_map(|lane| lane.sink.as_ref()).collect();
    os::wait(&processes, &sources, &sinks, TICK);
}

impl Side<'_> {
    /// Stops it if it is over, and says whether that happened just now.
    fn look(&mut self) -> Result<bool> {
        let Some(running) = &mut self.running else {
            return Ok(false);
        };
        let is_over = running.is_over(self.lane.bytes_said)?;
        if is_over {
            self.stop()?;
        }
        Ok(is_over)
    }

    fn stop(&mut self) -> Result<()> {
        if let Some(running) = self.running.take() {
            self.ended = Some(running.finish(|| Ok(self.lane.bytes_said))?);
        }
        Ok(())
    }

    fn cpu(&self) -> Duration {
        let running = self.running.as_ref().map(Running::usage);
        let usage = running.or(self.ended.as_ref().map(|ended| ended.usage));
        usage.and_then(|usage| usage.cpu).unwrap_or_default()
    }
}

impl Lane {
    /// The lane, the speaker's stdout and the listener's stdin.
    fn new(speaker: Speaker) -> Result<(Self, File, File)> {
        let (source, stdout) = Source::new().context("cannot make a pipe")?;
        let (sink, stdin) = Sink::new().context("cannot make a pipe")?;
        let undelivered = VecDeque::new();
        Ok((Self { speaker, source, sink: Some(sink), undelivered, bytes_said: 0 }, stdout, stdin))
    }

    /// A solution that floods is held up until the interactor has read, and can reject, what it
    /// said. The interactor is never held up, so that it can always get to its verdict.
    fn listens(&self) -> bool {
        self.undelivered.is_empty() || self.speaker == Speaker::Interactor
    }

    /// Passes on what it can without waiting. Says whether the speaker said anything.
    fn relay(&mut self, transcript: &mut Transcript) -> Result<bool> {
        let said = if self.listens() { self.source.read()? } else { &[] };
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
    fn close_when_empty(&mut self, transcript: &mut Transcript) -> Result<()> {
        if self.undelivered.is_empty() && !self.relay(transcript)? {
            self.sink = None;
        }
        Ok(())
    }

    fn is_closed(&self) -> bool {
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
        self.in_line.take().map_or(Ok(()), |_| self.text.push(b"\n"))
    }

    fn finish(mut self) -> Result<Capture> {
        self.end_line()?;
        self.text.complete()
    }
}
