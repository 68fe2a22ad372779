//! `judge new`

use crate::judging::Status;
use crate::process::Runner;
use crate::process::escape::{printable, shell_command};
use crate::scaffold::companion;
use crate::scaffold::problem::{Sample, create};
use crate::ui::console;
use crate::workspace::files;
use crate::workspace::project::Project;
use crate::workspace::settings::Settings;
use crate::workspace::sites;
use anyhow::Result;

#[derive(clap::Args)]
pub struct Args {
    /// The name of the new bin
    #[arg(required_unless_present = "listen")]
    name: Option<String>,
    /// The problem's page
    #[arg(long)]
    url: Option<String>,
    /// The judge to bundle it for [default: the one that hosts the URL]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Take problems from the Competitive Companion browser extension, until Ctrl-C
    #[arg(long, conflicts_with_all = ["name", "url", "judge"])]
    listen: bool,
    /// The port to listen on; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 27121, conflicts_with = "name")]
    port: u16,
}

pub fn run(args: &Args, runner: &Runner) -> Result<Status> {
    let project = Project::find()?;
    let Some(name) = &args.name else {
        project.package()?;
        companion::listen(runner, args.port)?;
        return Ok(Status::Passed);
    };
    let judge = match &args.judge {
        Some(name) => Some(sites::named(name)?),
        None => args.url.as_deref().and_then(sites::hosting),
    };
    let config = Settings {
        title: Some(name.clone()),
        judge: judge.map(|judge| judge.name.to_string()),
        url: args.url.clone(),
        ..Settings::default()
    };
    let created = create(&project, name, &config, &[Sample::sum()])?;

    let [source, samples] = [created.source_folder, created.samples_folder]
        .map(|folder| printable(files::shown(&folder)));
    let judge = shell_command([super::own_name()]);
    let stress = match created.has_kit {
        true => {
            format!("rewrite the generator and brute force in kit.rs, then: {judge} stress {name}")
        }
        false => {
            "there is no kit to stress it with, as this project lacks the library of `judge init`"
                .into()
        }
    };
    console::show(&format!(
        "created {name}, a working example that adds two numbers. Next:\n  \
         1. write the solution in {source}, and the limits in its problem.toml\n  \
         2. put the statement's examples in {samples}, then: {judge} test {name}\n  \
         3. {stress}\n  \
         4. to submit: {judge} bundle {name}\n"
    ))?;
    Ok(Status::Passed)
}
