//! `judge upgrade`

use crate::files;
use crate::judging::Status;
use crate::process::Runner;
use crate::process::escape::printable;
use crate::scaffold::upgrade::upgrade;
use crate::ui::console;
use anyhow::Result;

#[derive(clap::Args)]
#[command(
    after_help = "Your own modules are not changed.\n\nExample:\n  judge upgrade && cargo test"
)]
pub struct Args {
    /// Also replace library files that you have edited; your versions are saved in a new folder
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let upgrade = upgrade(runner, args.force)?;
    console::show(&match upgrade.changed_files {
        0 => "the library is up to date\n".to_string(),
        count => format!("upgraded the library, which is in judgekit/; {count} files changed\n"),
    })?;
    for backup in upgrade.backups {
        console::show(&format!(
            "your version is in {}\n",
            printable(files::shown(&backup))
        ))?;
    }
    Ok(Status::Passed)
}
