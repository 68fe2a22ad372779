//! `judge replay`

use crate::Status;
use crate::process;
use crate::process::interrupt;
use crate::stress::kit::Kit;
use crate::workspace::project::Project;
use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{IsTerminal, stdout};
use std::num::NonZeroU64;
use std::path::PathBuf;

/// More would scroll the first ones out of reach.
const FRAMES_ON_A_TERMINAL: u64 = 100;

#[derive(clap::Args)]
pub struct Args {
    /// A problem whose kit.rs has a drawing
    problem: String,
    /// An input of that problem
    file: PathBuf,
    /// Start at this step; step 0 is the opening position
    #[arg(long, value_name = "N", default_value_t = 0)]
    step: u64,
    /// Draw at most N steps [default: 100 on a terminal, all in a pipe]
    #[arg(long, value_name = "N")]
    frames: Option<NonZeroU64>,
}

pub fn run(args: &Args) -> Result<Status> {
    interrupt::catch()?;
    let project = Project::find()?;
    let problem = project.problem(&args.problem)?;
    let input =
        File::open(&args.file).with_context(|| format!("cannot read {}", args.file.display()))?;
    ensure!(!args.file.is_dir(), "{} is a folder; name one input", args.file.display());
    let frames = match args.frames {
        Some(frames) => frames.get(),
        None if stdout().is_terminal() => FRAMES_ON_A_TERMINAL,
        None => u64::MAX,
    };
    let coloured = AutoStream::choice(&stdout()) != ColorChoice::Never;
    let drawing = Kit::build(&project, problem)?.replay(args.step, frames, coloured);
    // The kit has already said what went wrong.
    Ok(if process::pass_through(&drawing, input)? { Status::Passed } else { Status::Broken })
}
