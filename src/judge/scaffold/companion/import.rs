//! Turns the extension's JSON into a problem.

use crate::process::escape::printable;
use crate::scaffold::names;
use crate::scaffold::problem::{Sample, create};
use crate::ui::console;
use crate::workspace::files;
use crate::workspace::project::{Problem, Project};
use crate::workspace::quantities::{Mebibytes, Seconds};
use crate::workspace::settings::Settings;
use crate::workspace::sites;
use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;
use std::ops::RangeInclusive;
use std::path::Path;

const PLAUSIBLE_MILLISECONDS: RangeInclusive<f64> = 10.0..=600_000.0;
const PLAUSIBLE_MEBIBYTES: RangeInclusive<f64> = 1.0..=65_536.0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Payload {
    name: String,
    /// `Judge` or `Judge - Contest`.
    group: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    // Any JSON, as a limit that was misread from the page must not cost the problem.
    #[serde(default)]
    time_limit: Value,
    #[serde(default)]
    memory_limit: Value,
    tests: Vec<Sample>,
}

pub fn import(payload: Payload) -> Result<()> {
    let (project, title) = (Project::find()?, printable(&payload.name));
    let config = payload.config();
    if let Some(twin) = project.problems().into_iter().find(|old| payload.is_held_by(old, &config))
    {
        return console::show(&format!(
            "kept {} as it is: it already holds {title}\n",
            twin.name()
        ));
    }

    let name = names::for_title(&project, &payload.name, config.url.as_deref())?;
    let created = create(&project, &name, &config, &payload.tests)?;
    let warn = |message: String| console::note(format!("warning: {name}: {message}"));
    if config.time_limit.is_none() {
        warn(format!("the time limit is missing or absurd; using {} s", Seconds::DEFAULT));
    }
    if config.memory_limit.is_none() {
        warn(format!("the memory limit is missing or absurd; using {} MiB", Mebibytes::DEFAULT));
    }
    if config.interactive {
        warn("it is interactive, so `judge test` cannot run it".into());
    } else if payload.tests.is_empty() {
        warn(format!(
            "it came with no samples; add some to {}",
            files::shown(&created.samples_folder)
        ));
    }
    let (folder, samples) = (printable(files::shown(&created.source_folder)), payload.tests.len());
    console::show(&format!("imported {folder}: {title} (samples: {samples})\n"))
}

impl Payload {
    /// The URL alone cannot tell, as one page may list a whole contest. Nor can the title, which
    /// changes with the site's language.
    fn is_held_by(&self, problem: &Problem, config: &Settings) -> bool {
        let shares_a_sample = || {
            let has =
                |path: &Path, text: &str| std::fs::read(path).is_ok_and(|it| it == text.as_bytes());
            let samples = problem.samples().unwrap_or_default();
            samples.cases().any(|old| {
                self.tests.iter().any(|new| {
                    has(&old.input, &new.input)
                        && old.answer.as_ref().is_ok_and(|it| has(it, &new.output))
                })
            })
        };
        problem.settings().is_ok_and(|old| {
            old.url == config.url
                && (old.title == config.title || old.url.is_some() && shares_a_sample())
        })
    }

    fn config(&self) -> Settings {
        let url = self.url.clone().filter(|url| !url.is_empty());
        let site = self
            .group
            .as_deref()
            .and_then(|group| group.split(" - ").next())
            .filter(|site| !site.is_empty());
        let known = url.as_deref().and_then(sites::hosting).or_else(|| sites::named(site?).ok());
        let within = |limit: &Value, range: RangeInclusive<f64>| {
            limit.as_f64().filter(|limit| range.contains(limit))
        };
        Settings {
            title: Some(self.name.clone()),
            judge: known.map(|judge| judge.name).or(site).map(str::to_string),
            url,
            time_limit: within(&self.time_limit, PLAUSIBLE_MILLISECONDS)
                .and_then(|limit| (limit / 1000.0).try_into().ok()),
            memory_limit: within(&self.memory_limit, PLAUSIBLE_MEBIBYTES)
                .and_then(|limit| limit.try_into().ok()),
            interactive: self.interactive == Some(true),
            ..Settings::default()
        }
    }
}
