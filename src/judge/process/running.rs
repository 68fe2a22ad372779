//! One process, from its start to its end.
//!
//! Its output comes through pipes. A file would be erased by a program that opens `/dev/stdout`,
//! and a full disk would be the program's trouble instead of ours.

use super::capture::Capture;
use super::limits::{Excess, Limits, Usage};
use super::os::{self, Exit, Source, Streams};
use super::{Program, Runner};
use anyhow::{Context, Result};
use std::fs::File;
use std::time::Duration;

/// How often a running process is checked against its limits.
pub(super) const TICK: Duration = Duration::from_millis(5);
const STDERR_LINES: usize = 20;
/// How much is taken from a pipe at once, before the limits get their turn again.
const MOST_AT_ONCE: usize = 1 << 20;

/// Collects what comes through a pipe.
pub(super) struct Tap {
    source: Source,
    capture: Capture,
}

impl Tap {
    /// The tap, and the end of its pipe that the program gets.
    pub fn new() -> Result<(Self, File)> {
        let (source, writer) = Source::new().context("cannot make a pipe")?;
        Ok((
            Self {
                source,
                capture: Capture::default(),
            },
            writer,
        ))
    }

    /// Takes what has arrived.
    pub fn drain(&mut self) -> Result<()> {
        let mut taken = 0;
        while taken < MOST_AT_ONCE
            && let bytes @ [_, ..] = self.source.read()?
        {
            taken += bytes.len();
            self.capture.push(bytes)?;
        }
        Ok(())
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn size(&self) -> u64 {
        self.capture.size()
    }

    /// Call this once the program has been stopped.
    pub fn finish(mut self) -> Result<Capture> {
        self.drain()?;
        self.capture.complete()
    }
}

pub(super) struct Running<'a> {
    runner: &'a Runner,
    pub process: os::Process,
    pub stderr: Tap,
    limits: Limits,
    /// How much longer than its time limit it may take, as long as it does not use the processor.
    pub waiting_allowance: Duration,
    started: Duration,
    last_measured: Duration,
    usage: Usage,
}

/// How a process ended.
pub struct Ended {
    pub exit: Exit,
    pub excess: Option<Excess>,
    pub usage: Usage,
    pub stderr: Capture,
}

impl<'a> Running<'a> {
    pub fn start(
        runner: &'a Runner,
        program: &Program,
        stdin: File,
        stdout: File,
        limits: Limits,
    ) -> Result<Self> {
        runner.cancel.check()?;
        let (tap, stderr) = Tap::new()?;
        let started = runner.system.now();
        let process = runner.system.start(
            program,
            Streams {
                stdin,
                stdout,
                stderr,
            },
            limits,
        );
        Ok(Self {
            runner,
            process: process.with_context(|| program.cannot_run())?,
            stderr: tap,
            limits,
            waiting_allowance: Duration::ZERO,
            started,
            last_measured: Duration::ZERO,
            usage: Usage::default(),
        })
    }

    /// Says whether the process has ended or passed a limit, having `printed` so many bytes.
    pub fn is_over(&mut self, printed: u64) -> Result<bool> {
        let has_ended = self.process.has_ended()?;
        self.usage.wall = self.runner.system.now() - self.started;
        self.runner.cancel.check()?;
        if has_ended {
            return Ok(true);
        }
        self.stderr.drain()?;
        if self.usage.wall >= self.last_measured + TICK {
            self.last_measured = self.usage.wall;
            self.include(self.process.measure());
        }
        Ok(self.excess(printed.max(self.stderr.size())).is_some())
    }

    pub fn usage(&self) -> Usage {
        self.usage
    }

    /// Stops the process and all that it started. `printed` is asked after that.
    pub fn finish(mut self, printed: impl FnOnce() -> Result<u64>) -> Result<Ended> {
        let (exit, totals) = self.process.finish()?;
        self.include(totals);
        self.stderr.drain()?;
        let excess = self.excess(printed()?.max(self.stderr.size()));
        Ok(Ended {
            exit,
            excess,
            usage: self.usage,
            stderr: self.stderr.finish()?,
        })
    }

    fn include(&mut self, measured: Usage) {
        self.usage.cpu = self.usage.cpu.max(measured.cpu);
        self.usage.memory_bytes = self.usage.memory_bytes.max(measured.memory_bytes);
    }

    fn excess(&self, printed: u64) -> Option<Excess> {
        let Usage {
            wall,
            cpu,
            memory_bytes,
        } = self.usage;
        let time = wall
            .saturating_sub(self.waiting_allowance)
            .max(cpu.unwrap_or_default());
        if memory_bytes > Some(self.limits.memory_bytes) {
            Some(Excess::Memory)
        } else if printed > self.limits.output_bytes {
            Some(Excess::Output)
        } else {
            (time > self.limits.time).then_some(Excess::Time)
        }
    }
}

impl Ended {
    pub fn succeeded(&self) -> bool {
        self.excess.is_none() && self.exit == Exit::Status(0)
    }

    /// The last lines of stderr, escaped.
    pub fn stderr_tail(&self) -> Result<String> {
        self.stderr.tail_with_panic(STDERR_LINES)
    }

    /// The error for a program that should not have ended like this, which names it as `role`.
    pub fn failure(&self, role: &str) -> anyhow::Error {
        let fault = match self.excess {
            Some(Excess::Time) => format!("timed out after {:.1} s", self.usage.wall.as_secs_f64()),
            Some(Excess::Memory) => "used too much memory".to_string(),
            Some(Excess::Output) => "printed too much".to_string(),
            None => format!("failed: {}", self.exit),
        };
        let stderr = self.stderr_tail().unwrap_or_default();
        anyhow::anyhow!("{}", format!("{role} {fault}\n{stderr}").trim_end())
    }
}
