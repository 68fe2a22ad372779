//! `judge init`

use crate::judging::Status;
use crate::process::Runner;
use crate::process::escape::shell_command;
use crate::scaffold;
use crate::sites::Sites;
use crate::ui::console;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  judge init contests --for atcoder && cd contests && judge prepare && judge new --listen"
)]
pub struct Args {
    /// A new folder, or a folder that has no Cargo.toml and no src
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Add the crates that this online judge provides, in the same versions
    #[arg(long = "for", value_name = "JUDGE")]
    site: Option<String>,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let site = args
        .site
        .as_deref()
        .map(|name| Sites::built_in().named(name))
        .transpose()?;
    scaffold::project::create(runner, &args.folder, site)?;
    let (crates, build) = match site {
        None => (String::new(), ""),
        Some(site) if site.dependencies().is_empty() => {
            (format!("; {} supplies no crates", site.name), "")
        }
        Some(site) => (
            format!(
                " and {}'s usual crates; Cargo.toml lists the others",
                site.name
            ),
            "  judge prepare      (do this once before the contest, to build those crates)\n",
        ),
    };
    let enter = shell_command(["cd", &args.folder.to_string_lossy()]);
    console::show(&format!(
        "created a project with the support library{crates}. Next:\n  {enter}\n{build}  judge new NAME      (or: judge new --listen)\n\
         To start each problem with your own main.rs or other files, put them in templates/default/.\n"
    ))?;
    Ok(Status::Passed)
}
