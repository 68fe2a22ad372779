//! `judge prepare`

use crate::judging::Status;
use crate::preparing::{Prepared, prepare};
use crate::process::Runner;
use crate::process::escape::printable_lines;
use crate::project::Project;
use crate::scaffold::linking;
use crate::ui::console;
use anyhow::Result;

#[derive(clap::Args)]
#[command(
    after_help = "Run it again after you add a crate, or update Rust or judgekit.\n\n\
    Example:\n  judge prepare --judge codeforces"
)]
pub struct Args {
    /// Also prepare for this online judge; those of the project and its problems are always included
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    judge: Vec<String>,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let project = Project::find()?;
    linking::link_helpers_if_ours(runner, &project, project.problems());
    let Prepared {
        judges,
        missing_compilers,
    } = prepare(runner, &project, &args.judge)?;
    for (version, names) in missing_compilers {
        console::note(format!(
            "rustup lacks Rust {version}, the compiler of {}. To test bundles with it: rustup toolchain install {version}",
            names.join(", ")
        ));
    }
    if judges.is_empty() {
        console::note("the project has no judge yet; to prepare for one, add --judge NAME");
    }
    let mut uses: Vec<&str> = judges.into_keys().collect();
    uses.extend(["--debug", "--max", "stress tests"]);
    console::show(
        &(printable_lines(&format!("ready for {} and bundles", uses.join(", "))) + "\n"),
    )?;
    Ok(Status::Passed)
}
