//! `judge init`

use crate::judging::Status;
use crate::process::Runner;
use crate::process::escape::shell_command;
use crate::scaffold;
use crate::ui::console;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge init contests && cd contests && judge new --listen")]
pub struct Args {
    /// A new folder, or one with no Cargo.toml and no src
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    scaffold::project::create(runner, &args.folder)?;
    let enter = shell_command(["cd", &args.folder.to_string_lossy()]);
    console::show(&format!(
        "created a project with the support library. Next:\n  {enter}\n  judge new NAME      (or: judge new --listen)\n\
         To start each problem with files of your own, put them in templates/default/, such as a main.rs.\n"
    ))?;
    Ok(Status::Passed)
}
