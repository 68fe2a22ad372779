//! `judge list`

use crate::commands::naming::problems_named;
use crate::judging::Status;
use crate::project::Project;
use crate::ui::console;
use crate::ui::list::{Entry, table};
use anyhow::Result;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge list\n  judge list abc348 --json")]
pub struct Args {
    /// A problem's name, path or letter, the start of its name, or a contest [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let (mut entries, mut status) = (Vec::new(), Status::Passed);
    let project = Project::find()?;
    let mut problems = if args.problems.is_empty() {
        project.problems()
    } else {
        Vec::new()
    };
    for sentence in project.unreadable_among(&args.problems) {
        console::error(sentence);
        status = Status::Broken;
    }
    for word in &args.problems {
        problems.extend(problems_named(&project, word)?.problems);
    }
    for problem in problems {
        match Entry::read(problem) {
            Ok(entry) => entries.push(entry),
            Err(error) => {
                console::error(format!("{}: {error:#}", problem.label()));
                status = Status::Broken;
            }
        }
    }
    if args.json {
        console::emit(format!(
            "{:#}\n",
            serde_json::json!({ "problems": entries })
        ))?;
    } else {
        console::show(&table(&entries))?;
    }
    Ok(status)
}
