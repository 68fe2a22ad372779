//! Takes problems from the Competitive Companion browser extension.

use super::import::{Imported, Page, import};
use crate::online::browser::{Refusal, Server};
use crate::online::{Example, FetchedProblem};
use crate::process::Runner;
use crate::project::Project;
use crate::project::contests::ContestSlot;
use crate::settings::Settings;
use crate::settings::terms::FileName;
use crate::sites::Sites;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::sync::Mutex;

const MOST_SAMPLES: usize = 10_000;
const LONGEST_FIELD: usize = 10_000;

/// The JSON that the extension sends for one problem.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Payload {
    name: String,
    /// `Judge` or `Judge - Contest`.
    group: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    // A limit may be any JSON, so that a limit misread from the page does not fail the import.
    time_limit: Option<Box<RawValue>>,
    memory_limit: Option<Box<RawValue>>,
    input: Option<StreamSetting>,
    output: Option<StreamSetting>,
    tests: Vec<Example>,
}

/// Where a solution reads or writes.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct StreamSetting {
    #[serde(rename = "type")]
    kind: Option<String>,
    file_name: Option<String>,
}

/// Imports problems until Ctrl-C, and calls `tell` with each result. Ctrl-C never leaves a problem
/// half-imported.
pub fn listen(
    server: &Server,
    runner: &Runner,
    template: Option<&str>,
    tell: impl Fn(Result<Imported>) + Sync,
) {
    // The lock is held during an import, so that two imports cannot take the same name.
    let importing = Mutex::new(());
    let take = |body: &[u8]| {
        let payload = Payload::parse(body).map_err(|error| Refusal("400 Bad Request", error))?;
        let _importing = importing.lock();
        let imported = Project::find().and_then(|project| {
            import(
                runner,
                &project,
                payload.page(&project.sites),
                None,
                template,
            )
        });
        tell(Ok(imported.map_err(|error| {
            Refusal("500 Internal Server Error", error)
        })?));
        Ok(())
    };
    server.serve(runner, take, |error| tell(Err(error)));
}

impl Payload {
    fn parse(body: &[u8]) -> Result<Self> {
        let payload: Self = serde_json::from_slice(body)
            .context("the request is not a Competitive Companion problem")?;
        ensure!(
            payload.tests.len() <= MOST_SAMPLES,
            "it has over {MOST_SAMPLES} samples"
        );
        let lengths =
            [&payload.group, &payload.url].map(|field| field.as_ref().map_or(0, String::len));
        let longest = lengths.into_iter().fold(payload.name.len(), usize::max);
        ensure!(
            longest <= LONGEST_FIELD,
            "its title, group or URL has over {LONGEST_FIELD} bytes"
        );
        Ok(payload)
    }

    fn page(self, sites: &Sites) -> Page {
        let url = self.url.filter(|url| !url.is_empty());
        let site = self
            .group
            .as_deref()
            .and_then(|group| group.split(" - ").next());
        let site = site.filter(|site| !site.is_empty());
        let known = url
            .as_deref()
            .and_then(|url| sites.hosting(url))
            .or_else(|| sites.find(site?));
        let place = url
            .as_deref()
            .and_then(|url| ContestSlot::from_page(url, &self.name));
        let place = place.or_else(|| ContestSlot::from_group(self.group.as_deref()?, &self.name));
        let (contest, index) = place.map(|place| (place.contest, place.index)).unzip();
        let settings = Settings {
            judge: known
                .map(|site| site.name.as_str())
                .or(site)
                .map(str::to_string),
            url,
            contest,
            index,
            input_file: self.input.as_ref().and_then(StreamSetting::file),
            output_file: self.output.as_ref().and_then(StreamSetting::file),
            ..Settings::default()
        };
        let number = |limit: Option<Box<RawValue>>| limit?.get().parse::<f64>().ok();
        let statement = FetchedProblem {
            title: self.name,
            seconds: number(self.time_limit).map(|milliseconds| milliseconds / 1000.0),
            mebibytes: number(self.memory_limit),
            is_interactive: self.interactive == Some(true),
            examples: self.tests,
        };
        let mut page = Page::new(statement, settings);
        for (stream, verb, key) in [
            (self.input, "read", "input_file"),
            (self.output, "write", "output_file"),
        ] {
            let stream = stream.filter(|stream| !stream.is_standard());
            page.warnings
                .extend(stream.map(|stream| match stream.file() {
                    Some(file) => format!("the solution must {verb} the file {}", file.as_str()),
                    None => {
                        format!(
                            "the solution must {verb} a file; put its name in problem.toml, such as {key} = \"data.txt\""
                        )
                    }
                }));
        }
        page
    }
}

impl StreamSetting {
    fn is_standard(&self) -> bool {
        matches!(self.kind.as_deref(), None | Some("stdin" | "stdout"))
    }

    /// Returns the file's name, or `None` if the page gave only a pattern, or an unusable name.
    fn file(&self) -> Option<FileName> {
        self.file_name
            .clone()
            .filter(|_| !self.is_standard())?
            .try_into()
            .ok()
    }
}
