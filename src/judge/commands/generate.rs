//! `judge gen`

use crate::build::Builder;
use crate::commands::naming::problem_meant;
use crate::description::InputShape;
use crate::judging::Status;
use crate::process::{Limits, Runner};
use crate::project::{Features, Project};
use crate::settings::quantities::Seconds;
use crate::stress::Inputs;
use crate::ui::console;
use anyhow::Result;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge gen abc348-d --shape max > big.in\n  \
    judge gen --input 'n: 1..=2e5; a: [0..=1e9; n]' --seed 7"
)]
pub struct Args {
    /// A problem with `input` in its problem.toml, or with a kit.rs [default: the problem in this
    /// folder, or the one saved last; none with --input]
    problem: Option<String>,
    /// Describe the input, such as 'n: 1..=2e5; a: [0..=1e9; n]' [default: `input` in problem.toml]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Option<String>,
    /// The random seed; the same seed always gives the same input
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The kind of input, such as tiny or max [default: a small kind, chosen by the seed]
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// Time limit for the generator in kit.rs
    #[arg(short, long, value_name = "SECONDS", default_value = "10")]
    tle: Seconds,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let stands_alone = args.problem.is_none() && args.input.is_some();
    let project = (!stands_alone).then(Project::find).transpose()?;
    let problem = project
        .as_ref()
        .map(|project| problem_meant(project, args.problem.as_deref()))
        .transpose()?;
    let builder = Builder::new(runner, project.as_ref(), Features::default());
    match Inputs::choose(&builder, args.input.as_deref(), problem)? {
        Inputs::Described(description) => {
            let shape = args
                .shape
                .as_deref()
                .map_or(Ok(InputShape::in_turn(args.seed)), InputShape::named)?;
            console::emit(description.generate(shape, args.seed)?)?;
        }
        Inputs::Kit(kit) => {
            let kit = kit.with_shape(runner, args.shape.as_deref())?;
            let input = kit.generate(runner, args.seed, Limits::generous(args.tle.duration()))?;
            console::emit_from(input.open()?)?;
        }
    }
    Ok(Status::Passed)
}
