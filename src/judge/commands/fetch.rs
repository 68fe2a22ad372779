//! `judge fetch`

use crate::cases::fetched::{FullTests, library_checker_name};
use crate::commands::naming::problem_meant;
use crate::files;
use crate::judging::Status;
use crate::online::aizu::{FetchCounts, Tests};
use crate::online::{Client, LibraryChecker, web_address};
use crate::process::Runner;
use crate::process::escape::printable;
use crate::project::Project;
use crate::ui::{console, progress};
use anyhow::{Context, Result, ensure};

#[derive(clap::Args)]
#[command(
    after_help = "Aizu's tests go to samples/PROBLEM/aizu, and Library Checker's to your cache folder. `judge test` then runs them.\nIf the download stops, run the command again to continue."
)]
pub struct Args {
    /// A problem whose `url` is on Aizu or Library Checker [default: the problem in this folder, or the one saved
    /// last]
    problem: Option<String>,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let project = Project::find()?;
    let problem = problem_meant(&project, args.problem.as_deref())?;
    let (label, url) = (problem.label(), problem.settings()?.url);
    let url = url.with_context(|| {
        format!("{label} has no `url` in its settings; add the address of its page on Aizu or Library Checker")
    })?;
    if let Some(name) = library_checker_name(&url) {
        let tests = LibraryChecker::new(runner).newest_tests(&name)?;
        let count = crate::cases::read(&tests.folder)?.cases().count();
        console::show(&format!(
            "{count} tests are in {}\n",
            printable(files::shown(&tests.folder))
        ))?;
        return Ok(Status::Passed);
    }
    ensure!(
        problem.is_on_aizu()?,
        "only Aizu's and Library Checker's full tests can be fetched, and {label} is from {url}"
    );

    let client = Client::new(runner, None);
    let tests = Tests::list(&client, &web_address(&url)?)?;
    let folder = problem.aizu_folder();
    let total = tests.cases.len();
    let bar = progress::cases(total as u64);
    let FetchCounts { new, old } = tests.fetch_all(&client, &folder, || bar.inc(1));
    drop(bar);
    let is_whole = new + old == total;
    if is_whole {
        // Without this mark, `judge verify` only has to ask Aizu again.
        let _ = FullTests {
            folder: folder.clone(),
        }
        .mark_complete();
    }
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
