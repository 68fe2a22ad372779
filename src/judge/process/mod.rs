//! The one runner: starts a process, holds it to its limits, and leaves nothing behind.
//!
//! Output goes to files, never through this process. That avoids pipe deadlocks, and keeps this
//! process small, which matters because a child's memory peak starts from its parent's size.

pub mod escape;
pub mod interrupt;
mod os;
pub mod parallel;
mod program;

pub use os::Exit;
pub use program::Program;

use anyhow::{Context, Result};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};
use tempfile::NamedTempFile;

pub const MIB: u64 = 1 << 20;
/// How often a running process is held against its limits.
const TICK: Duration = Duration::from_millis(5);
const TAIL_BYTES: u64 = 2000;
const TAIL_LINES: usize = 20;

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory_bytes: u64,
    /// For each of stdout and stderr.
    pub output_bytes: u64,
}

impl Limits {
    /// For compilers, which use the runner only so that an interrupt stops them cleanly.
    pub const NONE: Self =
        Self { time: Duration::MAX, memory_bytes: u64::MAX, output_bytes: u64::MAX };

    /// For checkers, generators and brute forces, which need only be stopped if they run away.
    pub fn generous(time: Duration) -> Self {
        Self { time, memory_bytes: 4096 * MIB, output_bytes: 1024 * MIB }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Excess {
    Time,
    Memory,
    Output,
}

/// What a process used; `None` where this platform cannot tell.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub wall: Duration,
    pub cpu: Option<Duration>,
    pub memory_bytes: Option<u64>,
}

pub struct Finished {
    pub exit: Exit,
    pub excess: Option<Excess>,
    pub usage: Usage,
    pub stdout: NamedTempFile,
    stderr: File,
}

pub fn run(program: &Program, input: Option<&Path>, limits: Limits) -> Result<Finished> {
    interrupt::check()?;
    let stdin = match input {
        Some(path) => {
            File::open(path).with_context(|| format!("cannot read {}", path.display()))?.into()
        }
        None => Stdio::null(),
    };
    let stdout = NamedTempFile::with_prefix("judge-").context("cannot make a temporary file")?;
    let stderr = tempfile::tempfile().context("cannot make a temporary file")?;
    let mut command = program.command();
    command.stdin(stdin).stdout(stdout.as_file().try_clone()?).stderr(stderr.try_clone()?);
    let mut process = os::Process::start(command, limits.memory_bytes)
        .with_context(|| format!("cannot run {}", program.name()))?;

    let start = Instant::now();
    let excess_of = |usage: Usage| -> Result<_> {
        let printed = stdout.as_file().metadata()?.len().max(stderr.metadata()?.len());
        Ok(if usage.memory_bytes > Some(limits.memory_bytes) {
            Some(Excess::Memory)
        } else if printed > limits.output_bytes {
            Some(Excess::Output)
        } else {
            (usage.wall.max(usage.cpu.unwrap_or_default()) > limits.time).then_some(Excess::Time)
        })
    };
    let mut usage = Usage::default();
    loop {
        let ended = process.wait(TICK)?;
        usage.wall = start.elapsed();
        interrupt::check()?;
        if ended {
            break;
        }
        usage.memory_bytes = usage.memory_bytes.max(process.peak_memory());
        if excess_of(usage)?.is_some() {
            break;
        }
    }
    let (exit, totals) = process.finish()?;
    usage.cpu = totals.cpu;
    usage.memory_bytes = usage.memory_bytes.max(totals.memory_bytes);
    Ok(Finished { exit, excess: excess_of(usage)?, usage, stdout, stderr })
}

/// Runs a program of ours whose output is for the person, as it comes. Says whether it succeeded.
pub fn pass_through(program: &Program, input: File) -> Result<bool> {
    let child = program.command().stdin(input).spawn();
    let mut child = child.with_context(|| format!("cannot run {}", program.name()))?;
    loop {
        if interrupt::raised() {
            child.kill()?;
        }
        if let Some(status) = child.try_wait()? {
            interrupt::check()?;
            return Ok(status.success());
        }
        std::thread::sleep(TICK);
    }
}

impl Finished {
    /// The start of stderr, where a compiler's first errors are.
    pub fn stderr_head(&self) -> Result<String> {
        let (mut file, mut bytes) = (&self.stderr, Vec::new());
        file.rewind()?;
        file.take(MIB).read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// The last lines of stderr, escaped.
    pub fn stderr_tail(&self) -> Result<String> {
        let mut file = &self.stderr;
        let start =
            file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(TAIL_BYTES)))?;
        let mut bytes = Vec::new();
        file.take(TAIL_BYTES).read_to_end(&mut bytes)?;
        let cut =
            bytes.iter().take(3).take_while(|&&byte| start > 0 && byte & 0xc0 == 0x80).count();
        let lines: Vec<_> = bytes[cut..].trim_ascii_end().split(|&byte| byte == b'\n').collect();
        let shown = lines[lines.len().saturating_sub(TAIL_LINES)..].iter();
        let shown: Vec<_> =
            shown.map(|line| crate::process::escape::printable(line.trim_ascii_end())).collect();
        Ok(shown.join("\n"))
    }

    /// For a program that must not fail: an error that names it as `role`, if it did.
    pub fn require_success(self, role: &str) -> Result<Self> {
        let fault = match self.excess {
            Some(Excess::Time) => format!("timed out after {:.1} s", self.usage.wall.as_secs_f64()),
            Some(Excess::Memory) => "used too much memory".to_string(),
            Some(Excess::Output) => "printed too much".to_string(),
            None if self.exit == Exit::Status(0) => return Ok(self),
            None => format!("failed: {}", self.exit),
        };
        anyhow::bail!("{}", format!("{role} {fault}\n{}", self.stderr_tail()?).trim_end())
    }
}
