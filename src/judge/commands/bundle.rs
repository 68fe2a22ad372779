//! `judge bundle`

use super::flags::{FeatureFlags, TermFlags};
use crate::build::dependencies::Cargo;
use crate::build::{Builder, first_lines};
use crate::bundle::{Bundle, Job, Loss, bundle, proof};
use crate::cases;
use crate::judging::{Request, Status, Suite};
use crate::process::escape::printable;
use crate::process::{Program, Runner};
use crate::project::{Problem, Project};
use crate::sites::{Form, Site};
use crate::ui::console;
use anyhow::{Context, Result, ensure};
use cargo_metadata::Edition;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge bundle abc348-d -o submit.rs\n  \
    judge bundle abc348-d --judge codeforces --no-default-features --no-run")]
pub struct Args {
    /// Any bin or example of the package [default: the one you are in, or saved last]
    pub problem: Option<String>,
    /// Write the bundle to FILE
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The judge whose form, edition, flags, crates and size limit apply [default: problem.toml's]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Write and prove it as this edition instead of the judge's
    #[arg(long, value_name = "YEAR", value_parser = ["2018", "2021", "2024"])]
    edition: Option<String>,
    #[command(flatten)]
    features: FeatureFlags,
    #[command(flatten)]
    proof: ProofFlags,
    #[command(flatten)]
    terms: TermFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The proof (the bundle is compiled, and run on the samples)")]
struct ProofFlags {
    /// Take the cases from DIR instead
    #[arg(short, long, value_name = "DIR")]
    directory: Option<PathBuf>,
    /// The compiler [default: the judge's version if rustup has it, or else the project's]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// Compile it, but run no sample
    #[arg(long)]
    no_run: bool,
    /// Skip the proof; this is quick, and may leave some dead code in
    #[arg(long)]
    no_verify: bool,
}

enum Finding {
    /// What the bundle was shown to do.
    Holds(String),
    /// Why it must not be submitted.
    Fails(String),
}

/// The judge to bundle for, and in what edition.
pub struct Destination {
    pub site: Site,
    /// The problem's page there.
    pub url: Option<String>,
    pub edition: Edition,
}

pub struct Proven {
    pub text: String,
    /// The line that says what it is, and what it was shown to do.
    pub summary: String,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let project = &Project::find()?;
    let problem = super::problem_meant(project, args.problem.as_deref())?;
    let destination = destination(args, problem)?;
    let output = args.output.as_deref();
    let Some(proven) = make(args, runner, project, problem, &destination, output)? else {
        return Ok(Status::Failed);
    };
    if output.is_none() {
        console::emit(&proven.text)?;
    }
    console::note(proven.summary);
    if let Some(url) = destination.url.or(destination.site.home_page()) {
        console::note(format!("Submit at {url}"));
    }
    Ok(Status::Passed)
}

/// Bundles and proves the problem, and writes that to `output`. If the proof fails, this says why
/// and returns nothing.
pub fn make(
    args: &Args,
    runner: &Runner,
    project: &Project,
    problem: Problem,
    destination: &Destination,
    output: Option<&Path>,
) -> Result<Option<Proven>> {
    let (site, edition) = (&destination.site, destination.edition);
    let features = problem.features(&args.features.features())?.without_local(problem.package);
    let mut job = Job {
        runner,
        problem,
        cargo: Cargo::new(runner, project, problem, features),
        site,
        edition,
        prover: None,
        links_registry_crates: false,
    };
    job.prover = match &args.proof.rustc {
        _ if args.proof.no_verify => None,
        // The compiler runs in the package's folder, where a relative path would mean something else.
        Some(path) if path.components().count() > 1 => Some(std::path::absolute(path)?),
        name => name.clone().or_else(|| Some(proof::usual_rustc(&job))),
    };

    let bundle = bundle(&job)?;
    let mut builder = Builder::new(runner, Some(project), args.features.features());
    remarks(&bundle, site).iter().for_each(console::note);
    let finding = examine(args, &job, &bundle, &mut builder)?;
    if let Some(path) = output {
        let in_use = || {
            let cases = args.proof.directory.iter().flat_map(|folder| cases::files_in(folder));
            let read = builder.into_files_read().into_values().flatten();
            let programs = args.terms.programs().flat_map(Program::files_named);
            cases.chain(programs).chain(read).chain(bundle.sources.clone())
        };
        crate::project::protection::ensure_replaceable(path, "rs", Some(project), in_use)
            .context("a bundle never replaces its own sources, or the project's files")?;
    }
    let evidence = match finding {
        Finding::Holds(evidence) => evidence,
        Finding::Fails(cause) => {
            console::note(format!("error: no bundle for {}: {cause}", problem.label()));
            return Ok(None);
        }
    };
    output.iter().try_for_each(|path| {
        crate::project::written_bundles::write_bundle(project, path, &bundle.text)
    })?;
    let (label, size, choices) = (problem.label(), bundle.text.len(), site.choices(edition));
    let summary = format!("{label}: {size} bytes for {}; {evidence}; {choices}", site.name);
    Ok(Some(Proven { text: bundle.text, summary }))
}

pub fn destination(args: &Args, problem: Problem) -> Result<Destination> {
    let settings = problem.settings()?;
    let own = settings.site(problem.sites);
    let (site, is_own) = match &args.judge {
        Some(name) => {
            let (site, own) = (problem.sites.named(name)?, own.unwrap_or_default());
            let is_own = own.is_some_and(|own| own.name == site.name);
            let fits = site.form == Form::Program || is_own || own.is_none();
            ensure!(fits, "{} is not a LeetCode problem", problem.label());
            (site.clone(), is_own)
        }
        None => (own?.cloned().unwrap_or_default(), true),
    };
    let is_hosted =
        |url: &String| problem.sites.hosting(url).is_some_and(|host| host.name == site.name);
    let url = settings.url.filter(|url| is_own || is_hosted(url));
    let edition = match args.edition.as_deref() {
        Some(year) => serde_json::from_value::<Edition>(year.into())?,
        None => site.edition_for(problem.target.edition),
    };
    Ok(Destination { site, url, edition })
}

/// What the user could not tell from a glance at the bundle.
fn remarks(bundle: &Bundle, site: &Site) -> Vec<String> {
    let mut remarks = Vec::new();
    for package in bundle.supplied.iter().map(|dependency| &dependency.package) {
        if let Some(supply) = site.supply_of(package).filter(|supply| !supply.suits(package)) {
            remarks.push(format!(
                "warning: {} has {} {}, which is not compatible with this project's {}",
                site.name, package.name, supply.version, package.version
            ));
        }
    }
    remarks.extend(bundle.deciding_features.iter().map(|name| {
        format!(
            "note: the feature `{name}` is on, and chose what is in the bundle; \
             see --features and --no-default-features"
        )
    }));
    remarks.extend(bundle.unchecked_edition.map(|edition| {
        format!("note: some code is of edition {edition}, and --no-verify does not make sure that it keeps its meaning")
    }));
    let lost = match bundle.loss {
        Loss::Nothing => None,
        Loss::Comments => Some("comments"),
        Loss::Indentation => Some("comments and indentation"),
    };
    remarks.extend(
        lost.map(|lost| format!("note: {}'s size limit cost the bundle its {lost}", site.name)),
    );
    remarks
}

fn advice_on_size(bundle: &Bundle) -> String {
    let mut sizes = bundle.sizes.clone();
    sizes.sort_by_key(|(_, bytes)| std::cmp::Reverse(*bytes));
    let lines: String =
        sizes.iter().map(|(name, bytes)| format!("{bytes:>9} bytes  {name}\n")).collect();
    format!(
        "{lines}Comments and indentation are already gone. Try to use less of the largest part: write \
         the few functions that you need from a crate yourself, or compute a table when the program starts"
    )
}

fn examine(args: &Args, job: &Job, bundle: &Bundle, builder: &mut Builder) -> Result<Finding> {
    if let Some(excess) = job.site.excess(&bundle.text) {
        return Ok(Finding::Fails(format!("{excess}\n{}", advice_on_size(bundle))));
    } else if !bundle.faults.is_empty() {
        let faults = first_lines(&bundle.faults.join("\n"));
        return Ok(Finding::Fails(format!("it would fail on {}\n{faults}", job.site.name)));
    } else if args.proof.no_verify {
        return Ok(Finding::Holds("not compiled or run".into()));
    }
    let request = Request {
        folder: args.proof.directory.clone(),
        terms: args.terms.terms(),
        ..Request::default()
    };
    let excuse = match args.proof.no_run {
        true => Some("--no-run skips the samples"),
        false => args
            .terms
            .terms()
            .over(job.problem.terms()?)
            .lacks_interactor()
            .then_some("the problem is interactive"),
    };
    let suite =
        excuse.is_none().then(|| Suite::new(&request, builder, Some(job.problem))).transpose()?;
    let unread_files = suite.as_ref().map(Suite::unread_files).unwrap_or_default();
    ensure!(unread_files.is_empty(), unread_files.join("\n"));
    let count = suite.as_ref().map_or(0, Suite::size);
    if let Some(folder) = request.folder.filter(|_| excuse.is_none()) {
        ensure!(count > 0, "there are no cases in {}", folder.display());
    }

    let unjudged = match proof::prove(job, bundle, suite.as_ref())? {
        proof::Finding::Holds { unjudged } => unjudged,
        proof::Finding::Fails(cause) => return Ok(Finding::Fails(cause)),
    };
    let (how, judged) = (format!("as edition {}", job.edition), count - unjudged.len());
    let evidence = match excuse.or((count == 0).then_some("there are no samples to run")) {
        Some(excuse) => format!("only compiled, {how}: {excuse}"),
        None if judged == 0 => format!("compiled {how}"),
        None => format!("compiled {how}, and passed {judged} of {judged} samples"),
    };
    Ok(Finding::Holds(match &unjudged[..] {
        [] => evidence,
        names => format!(
            "{evidence}; run but not judged, for want of an answer: {}",
            printable(names.join(", "))
        ),
    }))
}
