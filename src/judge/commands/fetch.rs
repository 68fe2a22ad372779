//! `judge fetch`

use crate::commands::naming::problem_meant;
use crate::files;
use crate::judging::Status;
use crate::online::aizu::{FetchCounts, Tests};
use crate::online::{Client, web_address};
use crate::process::Runner;
use crate::process::escape::printable;
use crate::project::Project;
use crate::sites::Service;
use crate::ui::{console, progress};
use anyhow::{Context, Result, ensure};

#[derive(clap::Args)]
#[command(
    after_help = "The tests go to samples/PROBLEM/aizu. If the download stops, run the command again to continue."
)]
pub struct Args {
    /// A problem whose `url` is on Aizu [default: the problem in this folder, or the one saved
    /// last]
    problem: Option<String>,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let project = Project::find()?;
    let problem = problem_meant(&project, args.problem.as_deref())?;
    let (label, url) = (problem.label(), problem.settings()?.url);
    let url = url.with_context(|| {
        format!("{label} has no `url` in its settings; add the address of its page on Aizu")
    })?;
    let site = project.sites.hosting(&url).or(problem.site()?);
    let is_on_aizu = site.is_some_and(|site| site.service == Some(Service::Aizu));
    ensure!(
        is_on_aizu,
        "only Aizu's full tests can be fetched, and {label} is from {url}"
    );

    let client = Client::new(runner, None);
    let tests = Tests::list(&client, &web_address(&url)?)?;
    let folder = problem.samples_folder().join("aizu");
    let total = tests.cases.len();
    let bar = progress::cases(total as u64);
    let FetchCounts { new, old } = tests.fetch_all(&client, &folder, || bar.inc(1));
    drop(bar);
    let is_whole = new + old == total;
    let advice = if is_whole {
        ""
    } else {
        "; run this again to try the rest"
    };
    let (have, folder) = (new + old, printable(files::shown(&folder)));
    console::show(&format!(
        "{have} of {total} tests are in {folder} (fetched now: {new}){advice}\n"
    ))?;
    Ok(if is_whole {
        Status::Passed
    } else {
        Status::Broken
    })
}
