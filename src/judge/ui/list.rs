//! The view of a project's problems, as a table or as JSON.

use crate::process::escape::printable;
use crate::project::Problem;
use crate::settings::Limit;
use crate::settings::quantities::{Mebibytes, Seconds};
use anyhow::Result;
use serde::Serialize;

#[derive(Serialize)]
pub struct Entry {
    name: String,
    title: Option<String>,
    judge: Option<String>,
    url: Option<String>,
    time_limit_s: Seconds,
    memory_limit_mib: Mebibytes,
    our_limits: Vec<Limit>,
    samples: usize,
}

impl Entry {
    pub fn read(problem: Problem) -> Result<Self> {
        let (settings, terms) = (problem.settings()?, problem.terms()?);
        let stated = [
            (Limit::Time, terms.time.is_some()),
            (Limit::Memory, terms.memory.is_some()),
        ];
        let is_ours =
            |(limit, is_stated): &(Limit, bool)| !is_stated || settings.our_limits.contains(limit);
        Ok(Self {
            name: problem.label(),
            time_limit_s: terms.time.unwrap_or(Seconds::DEFAULT),
            memory_limit_mib: terms.memory.unwrap_or(Mebibytes::DEFAULT),
            our_limits: stated
                .into_iter()
                .filter(is_ours)
                .map(|(limit, _)| limit)
                .collect(),
            samples: problem.samples()?.cases().count(),
            title: settings.title,
            judge: settings.judge,
            url: settings.url,
        })
    }

    fn cells(&self) -> [String; 7] {
        let text = |text: &Option<String>| printable(text.as_deref().unwrap_or("-"));
        let mark = |limit| {
            if self.our_limits.contains(&limit) {
                "*"
            } else {
                ""
            }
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

pub fn table(entries: &[Entry]) -> String {
    let mut rows = vec![
        [
            "PROBLEM", "JUDGE", "TIME", "MEMORY", "SAMPLES", "TITLE", "URL",
        ]
        .map(String::from),
    ];
    rows.extend(entries.iter().map(Entry::cells));
    let widths: [usize; 7] = std::array::from_fn(|column| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .fold(0, usize::max)
    });
    let mut text = String::new();
    for row in &rows {
        let cells: String = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell:width$}  "))
            .collect();
        text = text + cells.trim_end() + "\n";
    }
    if entries.iter().any(|entry| !entry.our_limits.is_empty()) {
        text += "* our limit, not the judge's\n";
    }
    text
}
