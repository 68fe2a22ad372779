//! `judge gen`

use crate::Status;
use crate::process::interrupt;
use crate::process::{self, Limits};
use crate::stress::kit::Kit;
use crate::ui::console;
use crate::workspace::project::Project;
use anyhow::Result;
use std::time::Duration;

const GENERATOR_TIME: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Args {
    /// A problem with a kit.rs
    problem: String,
    /// The same seed always gives the same bytes
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The kind of input [default: the seed picks a small one]
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    interrupt::catch()?;
    let project = Project::find()?;
    let kit = Kit::build(&project, project.problem(&args.problem)?)?;
    let generator = kit.with_shape(args.shape.as_deref())?.request("gen", args.seed);
    let finished = process::run(&generator, None, Limits::generous(GENERATOR_TIME))?;
    console::emit(std::fs::read(finished.require_success("the generator")?.stdout.path())?)?;
    Ok(Status::Passed)
}
