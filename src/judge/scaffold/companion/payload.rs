//! The JSON that the extension sends for one problem.

use crate::workspace::project::contests::ContestSlot;
use crate::workspace::settings::Settings;
use crate::workspace::settings::terms::FileName;
use crate::workspace::sites;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::ops::RangeInclusive;

const PLAUSIBLE_MILLISECONDS: RangeInclusive<f64> = 10.0..=600_000.0;
const PLAUSIBLE_MEBIBYTES: RangeInclusive<f64> = 1.0..=65_536.0;
const MOST_SAMPLES: usize = 10_000;
const LONGEST_FIELD: usize = 10_000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Payload {
    pub name: String,
    /// `Judge` or `Judge - Contest`.
    group: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    // Any JSON, as a limit that was misread from the page must not cost the problem.
    time_limit: Option<Box<RawValue>>,
    memory_limit: Option<Box<RawValue>>,
    pub input: Option<Stream>,
    pub output: Option<Stream>,
    pub tests: Vec<Test>,
}

#[derive(Deserialize)]
pub struct Test {
    pub input: String,
    pub output: String,
}

/// Where a solution reads or writes.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stream {
    #[serde(rename = "type")]
    kind: Option<String>,
    file_name: Option<String>,
}

impl Payload {
    pub fn parse(body: &[u8]) -> Result<Self> {
        let payload: Self = serde_json::from_slice(body)
            .context("the request is not a Competitive Companion problem")?;
        ensure!(payload.tests.len() <= MOST_SAMPLES, "it has over {MOST_SAMPLES} samples");
        let lengths = [&payload.group, &payload.url].map(|it| it.as_ref().map_or(0, String::len));
        let longest = lengths.into_iter().fold(payload.name.len(), usize::max);
        ensure!(longest <= LONGEST_FIELD, "its title, group or URL has over {LONGEST_FIELD} bytes");
        Ok(payload)
    }

    pub fn settings(&self) -> Settings {
        let url = self.url.clone().filter(|url| !url.is_empty());
        let site = self.group.as_deref().and_then(|group| group.split(" - ").next());
        let site = site.filter(|site| !site.is_empty());
        let known = url.as_deref().and_then(sites::hosting).or_else(|| sites::named(site?).ok());
        let within = |limit: &Option<Box<RawValue>>, range: RangeInclusive<f64>| {
            limit.as_ref()?.get().parse().ok().filter(|limit| range.contains(limit))
        };
        let place = url.as_deref().and_then(|url| ContestSlot::from_page(url, &self.name));
        let place = place.or_else(|| ContestSlot::from_group(self.group.as_deref()?, &self.name));
        let (contest, index) = place.map(|place| (place.contest, place.index)).unzip();
        Settings {
            title: Some(self.name.clone()),
            judge: known.map(|site| site.name).or(site).map(str::to_string),
            url,
            contest,
            index,
            time_limit: within(&self.time_limit, PLAUSIBLE_MILLISECONDS)
                .and_then(|limit: f64| (limit / 1000.0).try_into().ok()),
            memory_limit: within(&self.memory_limit, PLAUSIBLE_MEBIBYTES)
                .and_then(|limit: f64| limit.try_into().ok()),
            interactive: self.interactive == Some(true),
            input_file: self.input.as_ref().and_then(Stream::file),
            output_file: self.output.as_ref().and_then(Stream::file),
            ..Settings::default()
        }
    }
}

impl Stream {
    pub fn is_standard(&self) -> bool {
        matches!(self.kind.as_deref(), None | Some("stdin" | "stdout"))
    }

    /// Nothing if the page gave only a pattern, or a name that we cannot use.
    pub fn file(&self) -> Option<FileName> {
        self.file_name.clone().filter(|_| !self.is_standard())?.try_into().ok()
    }
}
