//! `judge bundle`

use crate::bundle::{Bundle, bundle, driver, proof};
use crate::judging::{Request, Status, Suite};
use crate::process::{Program, Runner};
use crate::ui::console;
use crate::workspace::building::Builder;
use crate::workspace::sites::{self, Form, Site};
use crate::workspace::{Features, Problem, Project, files};
use anyhow::{Result, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// Any bin of the package
    problem: String,
    /// Write to FILE instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The judge whose form, edition, flags and size limit apply [default: problem.toml's]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// The compiler for the proof
    #[arg(long, value_name = "PATH", default_value = "rustc")]
    rustc: PathBuf,
    /// Prove it as this edition instead of the judge's
    #[arg(long, value_parser = ["2018", "2021", "2024"])]
    edition: Option<String>,
    /// Do not compile or run it
    #[arg(long)]
    no_verify: bool,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let project = Project::find()?;
    let problem = super::problem_named(&project, &args.problem)?;
    let config = problem.settings()?;
    let own_judge = config.judge.as_deref().map(sites::named);
    let judge = match (&args.judge, &own_judge) {
        (Some(name), _) => sites::named(name)?,
        (None, Some(Ok(judge))) => judge,
        (None, Some(Err(error))) => {
            console::note(format!("warning: {error}; using no judge's flags or size limit"));
            &sites::ANY
        }
        (None, None) => &sites::ANY,
    };
    let is_own =
        args.judge.is_none() || matches!(own_judge, Some(Ok(own)) if own.name == judge.name);
    let fits = judge.form == Form::Program || is_own || own_judge.is_none();
    ensure!(fits, "{} is not a LeetCode problem", problem.name());

    let bundle = bundle(problem, judge.form)?;
    if let Some(path) = &args.output {
        files::ensure_replaceable(path, Some(&project), bundle.sources.clone())?;
    }
    let evidence = match examine(
        args,
        &mut Builder::new(runner, Some(&project), Features::default()),
        problem,
        judge,
        &bundle,
    )? {
        Ok(evidence) => evidence,
        Err(cause) => {
            console::note(format!("error: no bundle for {}: {cause}", problem.name()));
            return Ok(Status::Failed);
        }
    };
    match &args.output {
        Some(path) => files::write(path, &bundle.text)?,
        None => console::emit(&bundle.text)?,
    }
    console::note(format!(
        "{}: {} bytes for {}; {evidence}",
        problem.name(),
        bundle.text.len(),
        judge.name
    ));
    if let Some(url) = judge.submit_at(config.url.as_deref(), is_own) {
        console::note(format!("Submit at {url}"));
    }
    Ok(Status::Passed)
}

/// What the bundle was shown to do, or why it fails.
fn examine(
    args: &Args,
    builder: &mut Builder,
    problem: Problem,
    judge: &Site,
    bundle: &Bundle,
) -> Result<Result<String, String>> {
    let size = bundle.text.len();
    if let Some(limit) = judge.source_limit.filter(|&limit| size > limit) {
        return Ok(Err(format!("it has {size} bytes, and {}'s limit is {limit}", judge.name)));
    } else if args.no_verify {
        return Ok(Ok("not compiled or run".into()));
    }
    // The compiler runs in an empty folder, where a relative path would mean nothing.
    let is_path = args.rustc.components().count() > 1;
    let rustc = if is_path { std::path::absolute(&args.rustc)? } else { args.rustc.clone() };
    let edition =
        args.edition.as_deref().unwrap_or(judge.edition_for(problem.target.edition.as_str()));
    let rustc = Program::at(rustc).with_arguments(judge.flags.split(' '));

    let program = bundle.text.clone() + &driver(problem, judge.form)?;
    let can_run = !problem.terms()?.lacks_interactor();
    let suite =
        can_run.then(|| Suite::new(&Request::default(), builder, Some(problem))).transpose()?;
    if let Some(cause) = proof::disprove(builder.runner, &program, rustc, edition, suite.as_ref())?
    {
        return Ok(Err(cause));
    }
    Ok(Ok(match suite.map(|suite| suite.size()) {
        None => format!("only compiled, as edition {edition}: the problem is interactive"),
        Some(0) => format!("only compiled, as edition {edition}: there are no samples to run"),
        Some(count) => {
            format!("compiled as edition {edition}, and passed {count} of {count} samples")
        }
    }))
}
