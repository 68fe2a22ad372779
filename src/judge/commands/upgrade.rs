//! `judge upgrade`

use crate::build::Builder;
use crate::files;
use crate::judging::{Rules, Status};
use crate::process::Runner;
use crate::process::escape::printable;
use crate::project::{Features, Project};
use crate::scaffold::upgrade::upgrade;
use crate::stress::Kit;
use crate::ui::console;
use anyhow::Result;

#[derive(clap::Args)]
#[command(
    after_help = "Your own modules stay as they are.\n\nExample:\n  judge upgrade && cargo test"
)]
pub struct Args {
    /// Also replace the library's files that you have edited, and keep your versions in a new folder
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let upgrade = upgrade(runner, args.force, &|| build_helpers(runner))?;
    console::show(&match upgrade.changed_files {
        0 => "the library is up to date\n".to_string(),
        count => format!("upgraded the library, which is in judgekit/; {count} files changed\n"),
    })?;
    for backup in upgrade.backups {
        console::show(&format!("your version is in {}\n", printable(files::shown(&backup))))?;
    }
    Ok(Status::Passed)
}

/// The project is read anew each time, as the upgrade changes its manifest.
fn build_helpers(runner: &Runner) -> Vec<(String, Result<()>)> {
    let Ok(project) = &Project::find() else { return Vec::new() };
    let mut builder = Builder::new(runner, Some(project), Features::default());
    let mut results = Vec::new();
    for problem in project.problems() {
        let label = problem.label();
        if problem.file("kit.rs").is_some() {
            results
                .push((format!("the kit of {label}"), Kit::compile(&builder, problem).map(drop)));
        }
        if let Some(terms) = problem.own_terms().ok().filter(|terms| !terms.lacks_interactor()) {
            let built = Rules::new(&terms, &mut builder, Some(problem)).map(drop);
            results.push((format!("the checker or interactor of {label}"), built));
        }
    }
    results
}
