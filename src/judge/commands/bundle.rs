//! `judge bundle`

use crate::Status;
use crate::bundle::{Bundle, bundle, driver, proof};
use crate::commands::rule_flags::RuleFlags;
use crate::process::Program;
use crate::process::interrupt;
use crate::ui::console;
use crate::workspace::cases;
use crate::workspace::config::Config;
use crate::workspace::project::{Problem, Project};
use crate::workspace::sites::{self, Form, Site};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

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

pub fn run(args: &Args) -> Result<Status> {
    interrupt::catch()?;
    let project = Project::find()?;
    let problem = project.problem(&args.problem)?;
    let config = problem.config()?;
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
    let evidence = match examine(args, problem, &config, judge, &bundle)? {
        Ok(evidence) => evidence,
        Err(cause) => {
            console::note(format!("error: no bundle for {}: {cause}", problem.name()));
            return Ok(Status::Failed);
        }
    };
    match &args.output {
        Some(path) => {
            save(&bundle, path).with_context(|| format!("cannot write {}", path.display()))?
        }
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
    problem: Problem,
    config: &Config,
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
    let cases = cases::find_any(&problem.samples_folder())?;
    let rules =
        (!config.interactive).then(|| RuleFlags::default().rules(Some(&problem))).transpose()?;
    let samples = rules.as_ref().map(|rules| (rules, &cases[..]));
    if let Some(cause) = proof::disprove(&program, rustc, edition, samples)? {
        return Ok(Err(cause));
    }
    Ok(Ok(match (rules, cases.len()) {
        (None, _) => format!("only compiled, as edition {edition}: the problem is interactive"),
        (_, 0) => format!("only compiled, as edition {edition}: there are no samples to run"),
        (_, count) => {
            format!("compiled as edition {edition}, and passed {count} of {count} samples")
        }
    }))
}

fn save(bundle: &Bundle, path: &Path) -> Result<()> {
    if let Ok(existing) = path.canonicalize() {
        let is_source = bundle
            .sources
            .iter()
            .any(|source| source.canonicalize().is_ok_and(|it| it == existing));
        ensure!(!is_source, "it is one of the bundle's own sources");
    }
    Ok(std::fs::write(path, &bundle.text)?)
}
