//! Turns a judge's page into a problem, unless the project has it already.

use super::problem::{Draft, NewSample};
use super::{names, starters};
use crate::online::{Example, FetchedProblem};
use crate::process::Runner;
use crate::project::contests::{ContestSlot, letter_in_title, page_identity};
use crate::project::{Problem, Project};
use crate::settings::Settings;
use crate::settings::quantities::{Mebibytes, Seconds};
use anyhow::Result;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

/// A Rust program needs a few MiB before it does anything.
const TIGHT_MEMORY_BYTES: u64 = 16 << 20;
const PLAUSIBLE_SECONDS: RangeInclusive<f64> = 0.01..=600.0;
const PLAUSIBLE_MEBIBYTES: RangeInclusive<f64> = 1.0..=65_536.0;

/// What the browser sent of a problem, or what we fetched.
pub struct Page {
    settings: Settings,
    examples: Vec<Example>,
    pub warnings: Vec<String>,
}

pub enum Imported {
    New {
        name: String,
        title: String,
        folder: PathBuf,
        samples: usize,
        warnings: Vec<String>,
    },
    /// The project already has the problem, under this name.
    Known {
        name: String,
        title: String,
        /// Where it is submitted, if that is not the page that was imported now.
        other_url: Option<String>,
    },
}

impl Page {
    /// `settings` say where it is from.
    pub fn new(statement: FetchedProblem, settings: Settings) -> Self {
        let FetchedProblem {
            title,
            seconds,
            mebibytes,
            is_interactive,
            examples,
        } = statement;
        let time_limit = seconds.filter(|limit| PLAUSIBLE_SECONDS.contains(limit));
        let memory_limit = mebibytes.filter(|limit| PLAUSIBLE_MEBIBYTES.contains(limit));
        // Only the title has the letter of some problems.
        let slot = settings
            .url
            .as_deref()
            .and_then(|url| ContestSlot::from_page(url, &title));
        let (contest, index) = slot.map(|slot| (slot.contest, slot.index)).unzip();
        let settings = Settings {
            contest: contest.or(settings.contest),
            index: index.or(settings.index),
            title: Some(title),
            time_limit: time_limit.and_then(|limit| limit.try_into().ok()),
            memory_limit: memory_limit.and_then(|limit| limit.try_into().ok()),
            interactive: is_interactive || settings.interactive,
            ..settings
        };
        Self {
            warnings: doubts_about_limits(&settings),
            settings,
            examples,
        }
    }
}

/// Creates a problem from `page`, unless the project has it already. If the user gave a `place`,
/// the problem is always created, under that name.
pub fn import(
    runner: &Runner,
    project: &Project,
    page: Page,
    place: Option<&str>,
    template: Option<&str>,
) -> Result<Imported> {
    let title = page.settings.title.clone().unwrap_or_default();
    if place.is_none()
        && let Some(twin) = project.problems().iter().find(|old| holds(old, &page))
    {
        let is_other = |old: &String| {
            page.settings
                .url
                .as_ref()
                .is_some_and(|new| page_identity(old) != page_identity(new))
        };
        let other_url = twin.settings()?.url.filter(is_other);
        return Ok(Imported::Known {
            name: twin.label(),
            title,
            other_url,
        });
    }

    let Page {
        settings,
        examples,
        mut warnings,
    } = page;
    let place = place.map_or_else(
        || names::for_import(project, &settings),
        |place| Ok(place.into()),
    )?;
    let name = names::of_bin(&place);
    let mut draft = Draft::empty(project, settings, starters::template(project, template)?)?;
    if draft.settings.interactive {
        warnings.push(format!(
            "it is interactive: rewrite its interactor.rs, and type an input for the interactor with `judge add {name}`"
        ));
        // A different dialogue may also be correct, so save the examples as text, not as cases.
        for (number, Example { input, output }) in (1..).zip(examples) {
            let text = format!("The judge says:\n{input}\nThe solution says:\n{output}");
            draft
                .sources
                .insert(format!("transcript-{number}.txt").into(), text.into());
        }
    } else if examples.is_empty() {
        warnings.push(format!(
            "it came with no samples; add some to samples/{name}"
        ));
    } else {
        let sample = |example: Example| NewSample {
            input: example.input,
            answer: Some(example.output),
        };
        draft.samples = examples.into_iter().map(sample).collect();
    }
    let samples = draft.samples.len();
    let folder = draft.create(runner, project, &place)?.source_folder;
    Ok(Imported::New {
        name,
        title,
        folder,
        samples,
        warnings,
    })
}

fn doubts_about_limits(settings: &Settings) -> Vec<String> {
    let time = settings.time_limit.is_none().then(|| {
        format!(
            "the time limit is missing or looks wrong; using {} s. Set `time_limit` in problem.toml",
            Seconds::DEFAULT
        )
    });
    let memory = match settings.memory_limit {
        None => Some(format!(
            "the memory limit is missing or looks wrong; using {} MiB. Set `memory_limit` in problem.toml",
            Mebibytes::DEFAULT
        )),
        Some(limit) => (limit.bytes() < TIGHT_MEMORY_BYTES)
            .then(|| format!("the memory limit is only {limit} MiB; check that in the statement")),
    };
    time.into_iter().chain(memory).collect()
}

/// Tells whether `page` shows the existing problem `old`. The URL is not enough, as one page may
/// list a whole contest. The title changes with the site's language. An easy and a hard version
/// often share a sample. So all three are compared.
fn holds(old: &Problem, page: &Page) -> bool {
    let Ok(settings) = old.settings() else {
        return false;
    };
    let (new, old_title) = (&page.settings, settings.title.unwrap_or_default());
    let title = new.title.as_deref().unwrap_or_default();
    let (Some(old_url), Some(url)) = (&settings.url, &new.url) else {
        return settings.url == new.url && old_title == title;
    };
    let places =
        ContestSlot::from_page(old_url, &old_title).zip(ContestSlot::from_page(url, title));
    let is_same_place = places.as_ref().map(|(old, new)| old == new);
    if !is_same_place.unwrap_or_else(|| page_identity(old_url) == page_identity(url)) {
        return false;
    } else if let Some((old_letter, letter)) =
        letter_in_title(&old_title).zip(letter_in_title(title))
    {
        return old_letter.eq_ignore_ascii_case(letter);
    } else if old_title == title {
        return true;
    }

    let has = |path: &Path, text: &str| {
        std::fs::read(path).is_ok_and(|contents| contents == text.as_bytes())
    };
    let samples = old.samples().unwrap_or_default();
    let shared = page.examples.iter().filter(|test| {
        samples.cases().any(|case| {
            has(&case.input, &test.input)
                && case
                    .answer
                    .as_ref()
                    .is_ok_and(|path| has(path, &test.output))
        })
    });
    let version = |title: &str| {
        ["easy", "hard"]
            .iter()
            .position(|level| title.to_lowercase().contains(level))
    };
    let are_two_versions = version(&old_title)
        .zip(version(title))
        .is_some_and(|(a, b)| a != b);
    let needed = if places.is_some() {
        1
    } else {
        page.examples.len().max(1)
    };
    !are_two_versions && shared.count() >= needed
}
