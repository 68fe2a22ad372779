//! `judge gen`

use crate::judging::Status;
use crate::process::{Limits, Runner};
use crate::stress::Kit;
use crate::ui::console;
use crate::workspace::building::Builder;
use crate::workspace::settings::quantities::Seconds;
use crate::workspace::{Features, Project};
use anyhow::Result;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge gen abc348-d --shape max > big.in")]
pub struct Args {
    /// A problem with a kit.rs [default: the one you are in, or saved last]
    problem: Option<String>,
    /// The same seed always gives the same bytes
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The kind of input [default: the seed picks a small one]
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// Stop a generator that runs for longer than this
    #[arg(short, long, value_name = "SECONDS", default_value = "10")]
    tle: Seconds,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let project = Project::find()?;
    let builder = Builder::new(runner, Some(&project), Features::default());
    let kit = Kit::build(&builder, super::problem_meant(&project, args.problem.as_deref())?)?;
    let kit = kit.with_shape(runner, args.shape.as_deref())?;
    let input = kit.generate(runner, args.seed, Limits::generous(args.tle.duration()))?;
    console::emit_from(input.open()?)?;
    Ok(Status::Passed)
}
