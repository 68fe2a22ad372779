//! `judge replay`

use crate::build::Builder;
use crate::commands::naming::problem_named;
use crate::judging::Status;
use crate::process::{Exit, Limits, Runner};
use crate::project::{Features, Project};
use crate::stress::KitProgram;
use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};
use std::io::{IsTerminal, stdout};
use std::num::NonZeroU64;
use std::path::PathBuf;

/// The default number of frames on a terminal. More would scroll the first ones out of view.
const FRAMES_ON_A_TERMINAL: u64 = 100;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  judge replay snake-game target/judge/stress/snake-game/failure.in --step 3"
)]
pub struct Args {
    /// A problem whose kit.rs has drawing code
    problem: String,
    /// An input file for that problem
    file: PathBuf,
    /// Start at this step; step 0 is the starting position
    #[arg(long, value_name = "N", default_value_t = 0)]
    step: u64,
    /// Draw at most N steps [default: 100 on a terminal, all in a pipe]
    #[arg(long, value_name = "N")]
    frames: Option<NonZeroU64>,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let project = Project::find()?;
    let problem = problem_named(&project, &args.problem)?;
    args.file
        .metadata()
        .with_context(|| format!("cannot read {}", args.file.display()))?;
    let frames = match args.frames {
        Some(frames) => frames.get(),
        None if stdout().is_terminal() => FRAMES_ON_A_TERMINAL,
        None => u64::MAX,
    };
    let coloured = AutoStream::choice(&stdout()) != ColorChoice::Never;
    let builder = Builder::new(runner, Some(&project), Features::default());
    let drawing = KitProgram::build(&builder, problem)?.replay(args.step, frames, coloured);
    // The kit has already said what went wrong.
    Ok(
        match runner.attach(&drawing, Some(&args.file), Limits::NONE)?.0 {
            Exit::Status(0) => Status::Passed,
            _ => Status::Broken,
        },
    )
}
