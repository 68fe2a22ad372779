//! `judge bundle`

use super::flags::{FeatureFlags, TermFlags};
use crate::bundle::{BundleRequest, Bundled, Destination, Testing};
use crate::commands::naming::problem_meant;
use crate::judging::{Request, Status};
use crate::process::Runner;
use crate::project::{Problem, Project};
use crate::scoring::RunStore;
use crate::ui::{bundle as view, console};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge bundle abc348-d -o submit.rs\n  \
    judge bundle abc348-d --judge codeforces --no-default-features --no-run")]
pub struct Args {
    /// A problem, or any other bin or example of the package [default: the problem in this folder,
    /// or the one saved last]
    pub problem: Option<String>,
    /// Write the bundle to FILE
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The online judge, such as codeforces [default: from problem.toml]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// The Rust edition [default: the project's if the judge has it, or else the judge's newest]
    #[arg(long, value_name = "YEAR", value_parser = ["2018", "2021", "2024"])]
    edition: Option<String>,
    /// Take the source that `judge score` kept for this run, and not today's
    #[arg(long, value_name = "N", conflicts_with_all = ["judge", "edition", "features", "no_default_features"])]
    pub run: Option<u32>,
    #[command(flatten)]
    features: FeatureFlags,
    #[command(flatten)]
    test: TestFlags,
    #[command(flatten)]
    terms: TermFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Testing the bundle (it is compiled, and run on the samples)")]
struct TestFlags {
    /// Take the cases from DIR instead of the samples
    #[arg(short, long, value_name = "DIR")]
    directory: Option<PathBuf>,
    /// The compiler [default: the judge's version if rustup has it, or else the project's]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// Compile the bundle, but do not run it
    #[arg(long)]
    no_run: bool,
    /// Do not compile or run the bundle; this is fast, but unused code may stay in it
    #[arg(long)]
    no_verify: bool,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let project = Project::find()?;
    let problem = problem_meant(&project, args.problem.as_deref())?;
    let request = args.request(&project, problem)?;
    let (text, evidence) = match request.make(runner, args.output.as_deref())? {
        Bundled::Ready { text, evidence } => (text, evidence),
        Bundled::Refused(cause) => {
            console::error(view::refusal(&request, &cause));
            return Ok(Status::Failed);
        }
    };
    if args.output.is_none() {
        console::emit(&text)?;
    }
    console::info(view::summary(&request, &text, &evidence));
    Ok(Status::Passed)
}

impl Args {
    pub fn request<'a>(
        &self,
        project: &'a Project,
        problem: Problem<'a>,
    ) -> Result<BundleRequest<'a>> {
        let testing = if self.test.no_verify {
            Testing::Skip
        } else if self.test.no_run {
            Testing::Compile
        } else {
            Testing::RunSamples
        };
        let mut destination =
            Destination::of(problem, self.judge.as_deref(), self.edition.as_deref())?;
        let saved = self
            .run
            .map(|number| RunStore::of(problem).bundle(number))
            .transpose()?;
        if let Some(saved) = &saved {
            destination = saved.aim_at(destination)?;
        }
        Ok(BundleRequest {
            saved,
            project,
            problem,
            destination,
            features: self.features.features(),
            testing,
            rustc: self.test.rustc.clone(),
            cases: Request {
                folder: self.test.directory.clone(),
                terms: self.terms.terms(),
                ..Request::default()
            },
        })
    }
}
