//! `judge list`

use crate::Status;
use crate::process::escape::printable;
use crate::ui::console;
use crate::workspace::cases;
use crate::workspace::config::{Limit, Mebibytes, Seconds};
use crate::workspace::project::{Problem, Project};
use anyhow::Result;
use serde::Serialize;

#[derive(clap::Args)]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Entry {
    name: String,
    title: Option<String>,
    judge: Option<String>,
    url: Option<String>,
    time_limit_s: Seconds,
    memory_limit_mib: Mebibytes,
    our_limits: Vec<Limit>,
    samples: usize,
}

pub fn run(args: &Args) -> Result<Status> {
    let (mut entries, mut status) = (Vec::new(), Status::Passed);
    for problem in Project::find()?.problems() {
        match Entry::read(problem) {
            Ok(entry) => entries.push(entry),
            Err(error) => {
                console::note(format!("error: {}: {error:#}", problem.name()));
                status = Status::Broken;
            }
        }
    }
    if args.json {
        console::emit(format!("{:#}\n", serde_json::json!({ "problems": entries })))?;
    } else {
        console::show(&table(&entries))?;
    }
    Ok(status)
}

impl Entry {
    fn read(problem: Problem) -> Result<Self> {
        let config = problem.config()?;
        Ok(Self {
            name: problem.name().to_string(),
            time_limit_s: config.time(),
            memory_limit_mib: config.memory(),
            our_limits: [Limit::Time, Limit::Memory]
                .into_iter()
                .filter(|&limit| config.is_ours(limit))
                .collect(),
            samples: cases::find_any(&problem.samples_folder())?.len(),
            title: config.title,
            judge: config.judge,
            url: config.url,
        })
    }

    fn cells(&self) -> [String; 7] {
        let text = |text: &Option<String>| printable(text.as_deref().unwrap_or("-"));
        let mark = |limit| {
            if self.our_limits.contains(&limit) { "*" } else { "" }
        };
        [
            self.name.clone(),
            text(&self.judge),
            format!("{} s{}", self.time_limit_s, mark(Limit::Time)),
            format!("{} MiB{}", self.memory_limit_mib, mark(Limit::Memory)),
            self.samples.to_string(),
            text(&self.title),
            text(&self.url),
        ]
    }
}

fn table(entries: &[Entry]) -> String {
    let mut rows =
        vec![["PROBLEM", "JUDGE", "TIME", "MEMORY", "SAMPLES", "TITLE", "URL"].map(String::from)];
    rows.extend(entries.iter().map(Entry::cells));
    let widths: [usize; 7] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).fold(0, usize::max)
    });
    let mut text = String::new();
    for row in &rows {
        let cells: String =
            row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
        text = text + cells.trim_end() + "\n";
    }
    if entries.iter().any(|entry| !entry.our_limits.is_empty()) {
        text += "* our limit, not the judge's\n";
    }
    text
}
