//! Runs a solution and an interactor, each reading what the other prints.
//!
//! Every byte passes through here. That gives the transcript, and it settles who ended first:
//! a side sees the end of its input only after we have seen the other side end, and no side ever
//! writes to a closed pipe.

mod lane;

use super::capture::Capture;
use super::running::{Ended, Running, TICK};
use super::{Excess, Limits, Program, Runner, os};
use anyhow::{Context, Result, ensure};
use lane::{Lane, Speaker, Transcript};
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
    /// How the solution ended. The wall time leaves out the interactor's turns.
    pub solution: Ended,
    /// How the interactor ended, or `None` if it was stopped because the solution had failed.
    pub interactor: Option<Ended>,
    /// Whether the interactor ended before it could know that the solution had.
    pub interactor_ended_first: bool,
    pub interactor_said_nothing: bool,
    /// Whether time ran out while neither side was at work.
    pub both_waited: bool,
    /// Whether time ran out because the interactor's turns were too many or too long.
    pub dragged_on: bool,
    /// Every line, marked with who said it.
    pub transcript: Capture,
}

/// One program, and what it says.
struct Side<'a> {
    running: Option<Running<'a>>,
    ended: Option<Ended>,
    lane: Lane,
}

/// A dialogue that is going on. Its times are by the runner's clock.
struct Conversation<'a> {
    runner: &'a Runner,
    solution: Side<'a>,
    interactor: Side<'a>,
    limits: Limits,
    transcript: Transcript,
    /// The total time spent waiting for the interactor's replies.
    interactor_turns: Duration,
    last_word: Duration,
    solution_ended_at: Duration,
    interactor_ended_first: bool,
}

impl Runner {
    /// The solution's time limit is on its processor time. As on Kattis, it may wait for as long
    /// again, and the interactor's turns are not held against it, up to a limit. Once the
    /// interactor has ended, the solution goes on only if that ending `accepts`.
    pub fn converse(
        &self,
        solution: &Program,
        interactor: &Program,
        limits: Limits,
        accepts: impl Fn(&Ended) -> bool,
    ) -> Result<Dialogue> {
        let (questions, solution_stdout, interactor_stdin) = Lane::new(Speaker::Solution)?;
        let (replies, interactor_stdout, solution_stdin) = Lane::new(Speaker::Interactor)?;
        let its_limits = Limits::generous(limits.time + INTERACTOR_TIME);
        let interactor = Running::start(
            self,
            interactor,
            interactor_stdin,
            interactor_stdout,
            its_limits,
        );
        let mut interactor = interactor.context("the interactor")?;
        interactor.waiting_allowance = Duration::MAX;
        let solution = Running::start(self, solution, solution_stdin, solution_stdout, limits)?;
        let mut conversation = Conversation {
            runner: self,
            solution: Side {
                running: Some(solution),
                ended: None,
                lane: questions,
            },
            interactor: Side {
                running: Some(interactor),
                ended: None,
                lane: replies,
            },
            limits,
            transcript: Transcript::default(),
            interactor_turns: Duration::ZERO,
            last_word: self.system.now(),
            solution_ended_at: Duration::ZERO,
            interactor_ended_first: false,
        };
        loop {
            let is_lively = conversation.relay_briefly()?;
            if conversation.is_over(&accepts)? {
                return conversation.finish();
            } else if !is_lively {
                conversation.sleep();
            }
        }
    }
}

impl Conversation<'_> {
    /// Passes words on, until a pause or until the processes are due for a look. Says which it was:
    /// true if they are still talking.
    fn relay_briefly(&mut self) -> Result<bool> {
        let start = self.runner.system.now();
        loop {
            let asked = self.solution.lane.relay(&mut self.transcript)?;
            let replied = self.interactor.lane.relay(&mut self.transcript)?;
            let now = self.runner.system.now();
            if replied {
                self.interactor_turns += now - self.last_word;
            }
            if asked || replied {
                self.last_word = now;
            } else if now > self.last_word + SPIN_TIME {
                return Ok(false);
            } else {
                std::thread::yield_now();
            }
            if now > start + TICK {
                return Ok(true);
            }
        }
    }

    /// Looks at both processes, and tells each when the other has ended.
    fn is_over(&mut self, accepts: impl Fn(&Ended) -> bool) -> Result<bool> {
        let Self {
            solution,
            interactor,
            transcript,
            ..
        } = self;
        let now = self.runner.system.now();
        if interactor.look()? {
            self.interactor_ended_first = solution.ended.is_none() || !solution.lane.is_closed();
        }
        if let Some(running) = &mut solution.running {
            let turns = self.interactor_turns.max(interactor.cpu());
            running.waiting_allowance =
                self.limits.time + turns.min(self.limits.interactor_turns());
        }
        if solution.look()? {
            self.solution_ended_at = now;
        }
        match (&solution.ended, &interactor.ended) {
            (None, None) => {}
            (Some(_), Some(_)) => return Ok(true),
            (None, Some(ended)) if !accepts(ended) => return Ok(true),
            (None, Some(_)) => interactor.lane.close_when_empty(transcript)?,
            (Some(ended), None) if ended.excess.is_some() => return Ok(true),
            (Some(ended), None) if now > self.solution_ended_at + INTERACTOR_TIME => {
                ensure!(
                    !ended.succeeded(),
                    "the interactor timed out: it was still running {} s after the solution ended",
                    INTERACTOR_TIME.as_secs()
                );
                return Ok(true);
            }
            (Some(ended), None)
                if !ended.succeeded() && now < self.solution_ended_at + PARTING_TIME => {}
            (Some(_), None) => solution.lane.close_when_empty(transcript)?,
        }
        Ok(false)
    }

    fn sleep(&self) {
        let sides = [&self.solution, &self.interactor];
        let running = sides.iter().filter_map(|side| side.running.as_ref());
        let processes: Vec<_> = running.clone().map(|running| &running.process).collect();
        let sources = sides.iter().filter_map(|side| side.lane.awaited_source());
        let sources: Vec<_> = sources
            .chain(running.map(|running| running.stderr.source()))
            .collect();
        let sinks: Vec<_> = sides
            .iter()
            .filter_map(|side| side.lane.awaited_sink())
            .collect();
        os::wait(&processes, &sources, &sinks, TICK);
    }

    fn finish(mut self) -> Result<Dialogue> {
        let silence = self.runner.system.now() - self.last_word;
        self.solution.stop()?;
        self.solution.lane.relay(&mut self.transcript)?;
        self.interactor.lane.relay(&mut self.transcript)?;
        let (own_cpu, other_cpu) = (self.solution.cpu(), self.interactor.cpu());
        let mut solution = self.solution.ended.expect("it was stopped");
        solution.usage.wall = solution
            .usage
            .wall
            .saturating_sub(self.interactor_turns)
            .max(own_cpu);
        let waited_too_long = solution.excess == Some(Excess::Time) && own_cpu < self.limits.time;
        Ok(Dialogue {
            dragged_on: waited_too_long
                && self.interactor_turns.max(other_cpu) > self.limits.interactor_turns(),
            both_waited: waited_too_long
                && self.interactor.ended.is_none()
                && own_cpu + other_cpu < silence,
            solution,
            interactor_said_nothing: self.interactor.lane.bytes_said == 0,
            interactor: self.interactor.ended,
            interactor_ended_first: self.interactor_ended_first,
            transcript: self.transcript.finish()?,
        })
    }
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
