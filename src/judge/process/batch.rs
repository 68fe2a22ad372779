//! Runs one program from start to end.

use super::capture::{Capture, no_room};
use super::os::{self, Exit};
use super::running::{Ended, Running, TICK, Tap};
use super::{Limits, Program, Runner, Usage};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{IsTerminal, Read, Seek};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How long a program that prints a line at a time is left to fill its pipe.
const GATHERING_TIME: Duration = Duration::from_micros(500);
const SMALL_WRITE_BYTES: u64 = 4096;
const SHORT_INPUT_BYTES: u64 = 1 << 20;

pub struct Finished {
    pub ended: Ended,
    pub stdout: Capture,
}

impl Finished {
    /// The output of a program that must not fail. If it did, the error names it as `role`.
    pub fn require_success(self, role: &str) -> Result<Capture> {
        if self.ended.succeeded() {
            Ok(self.stdout)
        } else {
            Err(self.ended.failure(role))
        }
    }
}

impl Runner {
    pub fn run(&self, program: &Program, input: Option<&Path>, limits: Limits) -> Result<Finished> {
        self.run_writing(program, input, None, limits)
    }

    /// Like [`Runner::run`], for a program whose `output_file` is held to the limit on output too.
    pub fn run_writing(
        &self,
        program: &Program,
        input: Option<&Path>,
        output_file: Option<PathBuf>,
        limits: Limits,
    ) -> Result<Finished> {
        let written = || {
            output_file
                .iter()
                .flat_map(|path| path.metadata())
                .map(|metadata| metadata.len())
                .sum()
        };
        let stdin = match input {
            Some(path) => private_copy(path)?,
            None => File::open(os::NULL_DEVICE)?,
        };
        let (mut stdout, writer) = Tap::new()?;
        let mut running = Running::start(self, program, stdin, writer, limits)?;
        let mut trickles = false;
        loop {
            // Waking for each line would make every one of the program's writes slower.
            if trickles {
                os::wait(&[&running.process], &[], &[], GATHERING_TIME);
            } else {
                let sources = [stdout.source(), running.stderr.source()];
                os::wait(&[&running.process], &sources, &[], TICK);
            }
            let before = stdout.size() + running.stderr.size();
            if running.is_over(stdout.size().max(written()))? {
                break;
            }
            stdout.drain()?;
            let arrived = stdout.size() + running.stderr.size() - before;
            trickles = (1..SMALL_WRITE_BYTES).contains(&arrived);
        }
        let ended = running.finish(|| stdout.drain().map(|()| stdout.size().max(written())))?;
        Ok(Finished {
            ended,
            stdout: stdout.finish()?,
        })
    }

    /// Runs a program on this one's own streams, for a person to see or to type at. Of the
    /// `limits`, only the size of the stack applies.
    pub fn attach(
        &self,
        program: &Program,
        input: Option<&Path>,
        limits: Limits,
    ) -> Result<(Exit, Usage)> {
        let mut streams = os::own_streams()?;
        if let Some(path) = input {
            streams.stdin = private_copy(path)?;
        } else if streams.stdin.is_terminal() {
            // The program has a process group of its own, which the terminal does not let read.
            let (reader, mut writer) = std::io::pipe()?;
            streams.stdin = os::file_of(reader);
            std::thread::spawn(move || std::io::copy(&mut std::io::stdin(), &mut writer));
        }
        let started = self.system.now();
        let mut process = self
            .system
            .start_free(program, streams, limits)
            .with_context(|| program.cannot_run())?;
        while !process.has_ended()? {
            self.cancel.check()?;
            os::wait(&[&process], &[], &[], TICK);
        }
        let wall = self.system.now() - started;
        self.cancel.check()?;
        let (exit, usage) = process.finish()?;
        Ok((exit, Usage { wall, ..usage }))
    }

    /// Runs a program under `limits` on this one's own stdin and stdout. It may also wait for the
    /// time of `waiting_allowance`, as some other program answers it.
    pub fn run_on_own_streams(
        &self,
        program: &Program,
        limits: Limits,
        waiting_allowance: Duration,
    ) -> Result<Ended> {
        let streams = os::own_streams()?;
        let mut running = Running::start(self, program, streams.stdin, streams.stdout, limits)?;
        running.waiting_allowance = waiting_allowance;
        while !running.is_over(0)? {
            os::wait(&[&running.process], &[running.stderr.source()], &[], TICK);
        }
        running.finish(|| Ok(0))
    }

    /// Runs another tool as a shell would. The tool has the terminal, so it can ask for a password,
    /// and what it starts, such as a browser, keeps running. Returns `None` if it was interrupted.
    pub fn hand_over(&self, program: &Program) -> Result<Option<Exit>> {
        self.cancel.check()?;
        let mut child = program
            .command()
            .spawn()
            .with_context(|| program.cannot_run())?;
        loop {
            if let Some(status) = child.try_wait()? {
                return Ok(Some(status.into()));
            } else if self.cancel.sleep(TICK).is_err() {
                let _ = child.kill().and_then(|()| child.wait());
                return Ok(None);
            }
        }
    }

    /// All that the person types or pipes in. Ctrl-C ends the wait.
    pub fn read_stdin(&self) -> Result<Vec<u8>> {
        self.unless_cancelled(|| {
            let mut bytes = Vec::new();
            std::io::stdin()
                .read_to_end(&mut bytes)
                .context("cannot read the standard input")?;
            Ok(bytes)
        })
    }

    /// Runs `work` until it ends or the user presses Ctrl-C. After Ctrl-C, `work` is left running,
    /// so it must change nothing.
    pub fn unless_cancelled<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let worker = std::thread::spawn(work);
        while !worker.is_finished() {
            self.cancel.check()?;
            std::thread::sleep(TICK);
        }
        worker
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

/// A program can reopen its stdin for writing, so it never gets the user's own file. A copy,
/// unlike a pipe, can still be mapped and rewound as on a judge.
fn private_copy(path: &Path) -> Result<File> {
    let mut file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    let metadata = file.metadata()?;
    anyhow::ensure!(
        !metadata.is_dir(),
        "{} is a folder; name one input file",
        path.display()
    );
    let is_short = metadata.is_file() && metadata.len() <= SHORT_INPUT_BYTES;
    let mut copy = if is_short {
        os::short_file()
    } else {
        tempfile::tempfile()
    }
    .with_context(no_room)?;
    std::io::copy(&mut file, &mut copy)
        .and_then(|_| copy.rewind())
        .with_context(no_room)?;
    Ok(copy)
}
