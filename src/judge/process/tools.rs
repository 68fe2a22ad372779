//! Runs the programs that we start for our own purposes, such as Cargo and compilers. Each has a
//! limit on its time, so that none can hang a command.

use super::{Excess, Finished, Limits, Program, Runner};
use anyhow::{Context, Result, bail, ensure};
use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::Duration;

/// Replaces every limit below, for a very slow machine.
const VARIABLE: &str = "JUDGE_TOOL_SECONDS";

#[derive(Clone, Copy)]
pub enum Tool {
    /// A tool that compiles one program, or answers one question.
    Compiler,
    /// A tool that may download and build many crates.
    Build,
    /// A generator of tests, which may need a deep stack.
    Generator,
}

impl Tool {
    fn time(self) -> Result<Duration> {
        let usual = match self {
            Self::Compiler => 90,
            Self::Build | Self::Generator => 30 * 60,
        };
        let seconds = std::env::var(VARIABLE).map_or(Ok(usual), |text| text.parse());
        Ok(Duration::from_secs(seconds.with_context(|| {
            format!("{VARIABLE} must be a whole number of seconds, such as 600")
        })?))
    }
}

impl Runner {
    /// Runs a tool. Fails if the tool exceeds its time limit; any other failure is in the result.
    pub fn run_tool(&self, program: &Program, tool: Tool) -> Result<Finished> {
        let time = tool.time()?;
        let limits = match tool {
            Tool::Generator => Limits::generous(time),
            Tool::Compiler | Tool::Build => Limits {
                time,
                ..Limits::NONE
            },
        };
        let finished = self.run(program, None, limits)?;
        ensure!(
            finished.ended.excess != Some(Excess::Time),
            too_slow(program.text(), time)
        );
        Ok(finished)
    }
}

/// What `command` prints, for a quick question that comes before there is a [`Runner`].
pub fn ask_without_runner(name: &str, mut command: Command) -> Result<String> {
    let time = Tool::Compiler.time()?;
    let mut stderr = tempfile::tempfile()?;
    command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(stderr.try_clone()?);
    let mut child = command
        .spawn()
        .with_context(|| format!("cannot run `{name}`"))?;
    let stdout = child.stdout.take().expect("it is piped");
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(std::io::read_to_string(stdout)));
    let Ok(answer) = receiver.recv_timeout(time) else {
        child.kill()?;
        bail!(too_slow(name, time));
    };
    if !child.wait()?.success() {
        let mut messages = String::new();
        stderr
            .rewind()
            .and_then(|()| stderr.read_to_string(&mut messages))?;
        bail!("`{name}` failed: {}", messages.trim_end());
    }
    Ok(answer?)
}

fn too_slow(name: &str, time: Duration) -> String {
    format!(
        "`{name}` was stopped after {} s; to allow more, set {VARIABLE}",
        time.as_secs()
    )
}
