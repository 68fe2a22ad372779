//! `judge gen`

use super::inputs;
use crate::build::Builder;
use crate::description::Shape;
use crate::judging::Status;
use crate::process::{Limits, Runner};
use crate::project::{Features, Project};
use crate::settings::quantities::Seconds;
use crate::ui::console;
use anyhow::Result;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge gen abc348-d --shape max > big.in\n  \
    judge gen --input 'n: 1..=2e5; a: [0..=1e9; n]' --seed 7")]
pub struct Args {
    /// A problem with an `input` or a kit.rs [default: the one you are in, or saved last; none
    /// with --input]
    problem: Option<String>,
    /// Describe the input, as the setting `input` does
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Option<String>,
    /// The same seed always gives the same bytes
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The kind of input [default: the seed picks a small one]
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// Stop a kit that runs for longer than this
    #[arg(short, long, value_name = "SECONDS", default_value = "10")]
    tle: Seconds,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let stands_alone = args.problem.is_none() && args.input.is_some();
    let project = (!stands_alone).then(Project::find).transpose()?;
    let problem =
        project.as_ref().map(|it| super::problem_meant(it, args.problem.as_deref())).transpose()?;
    if let Some(description) =
        inputs::description_unless_kit(runner, args.input.as_deref(), problem)?
    {
        let shape = args.shape.as_deref().map_or(Ok(Shape::in_turn(args.seed)), Shape::named)?;
        console::emit(description.generate(shape, args.seed)?)?;
        return Ok(Status::Passed);
    }
    let builder = Builder::new(runner, project.as_ref(), Features::default());
    let kit = inputs::generating_kit(&builder, problem.expect("only --input stands alone"))?;
    let kit = kit.with_shape(runner, args.shape.as_deref())?;
    let input = kit.generate(runner, args.seed, Limits::generous(args.tle.duration()))?;
    console::emit_from(input.open()?)?;
    Ok(Status::Passed)
}
