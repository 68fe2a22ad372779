//! Turns what the extension sent into a problem, unless the project has it already.

use super::payload::Payload;
use crate::process::Runner;
use crate::scaffold::problem::{Draft, Sample};
use crate::scaffold::{names, starters};
use crate::workspace::project::contests::{ContestSlot, letter_in_title, page_identity};
use crate::workspace::settings::Settings;
use crate::workspace::settings::quantities::{Mebibytes, Seconds};
use crate::workspace::{Problem, Project};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// A Rust program needs a few MiB before it does anything.
const TIGHT_MEMORY_BYTES: u64 = 16 << 20;

pub enum Imported {
    New {
        name: String,
        title: String,
        folder: PathBuf,
        samples: usize,
        warnings: Vec<String>,
    },
    /// The problem of this name holds it already.
    Known {
        name: String,
        title: String,
    },
}

pub fn import(runner: &Runner, payload: Payload, template: Option<&str>) -> Result<Imported> {
    let (project, title) = (Project::find()?, payload.name.clone());
    let settings = payload.settings();
    if let Some(twin) = project.problems().iter().find(|old| holds(old, &payload, &settings)) {
        return Ok(Imported::Known { name: twin.label(), title });
    }

    let name = names::for_import(&project, &settings)?;
    let template = starters::template(&project, template)?;
    let warnings = warnings(&payload, &settings, &names::of_bin(&name));
    let mut draft = Draft::empty(&project, settings, template)?;
    if draft.settings.interactive {
        // Another dialogue may be just as right, so these can be read but not run.
        for (number, test) in (1..).zip(payload.tests) {
            let text =
                format!("The judge says:\n{}\nThe solution says:\n{}", test.input, test.output);
            draft.sources.insert(format!("transcript-{number}.txt").into(), text.into());
        }
    } else {
        let tests = payload.tests.into_iter();
        draft.samples =
            tests.map(|it| Sample { input: it.input, answer: Some(it.output) }).collect();
    }
    let samples = draft.samples.len();
    let folder = draft.create(runner, &project, &name)?.source_folder;
    Ok(Imported::New { name: names::of_bin(&name), title, folder, samples, warnings })
}

fn warnings(payload: &Payload, settings: &Settings, name: &str) -> Vec<String> {
    let mut warnings = Vec::new();
    if settings.time_limit.is_none() {
        warnings.push(format!("the time limit is missing or absurd; using {} s", Seconds::DEFAULT));
    }
    warnings.extend(match settings.memory_limit {
        None => {
            Some(format!("the memory limit is missing or absurd; using {} MiB", Mebibytes::DEFAULT))
        }
        Some(limit) => (limit.bytes() < TIGHT_MEMORY_BYTES).then(|| {
            format!("the memory limit is only {limit} MiB; check that against the statement")
        }),
    });
    for (stream, verb, key) in
        [(&payload.input, "read", "input_file"), (&payload.output, "write", "output_file")]
    {
        warnings.extend(stream.iter().filter(|it| !it.is_standard()).map(|it| match it.file() {
            Some(file) => format!("the solution must {verb} the file {}", file.as_str()),
            None => {
                format!("the solution must {verb} a file; name that as `{key}` in problem.toml")
            }
        }));
    }
    if settings.interactive {
        warnings.push(format!(
            "it is interactive: rewrite its interactor.rs, and put a case for that in samples/{name}. Until then it is skipped"
        ));
    } else if payload.tests.is_empty() {
        warnings.push(format!("it came with no samples; add some to samples/{name}"));
    }
    warnings
}

/// The URL alone cannot tell, as one page may list a whole contest. Nor can the title, which changes
/// with the site's language, nor one sample, which an easy and a hard version often share.
fn holds(old: &Problem, payload: &Payload, new: &Settings) -> bool {
    let Ok(settings) = old.settings() else {
        return false;
    };
    let (old_title, title) = (settings.title.unwrap_or_default(), &payload.name);
    let (Some(old_url), Some(url)) = (&settings.url, &new.url) else {
        return settings.url == new.url && old_title == *title;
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
    } else if old_title == *title {
        return true;
    }

    let has = |path: &Path, text: &str| std::fs::read(path).is_ok_and(|it| it == text.as_bytes());
    let samples = old.samples().unwrap_or_default();
    let shared = payload.tests.iter().filter(|test| {
        samples.cases().any(|case| {
            has(&case.input, &test.input)
                && case.answer.as_ref().is_ok_and(|it| has(it, &test.output))
        })
    });
    let version =
        |title: &str| ["easy", "hard"].iter().position(|it| title.to_lowercase().contains(it));
    let are_two_versions = version(&old_title).zip(version(title)).is_some_and(|(a, b)| a != b);
    let needed = if places.is_some() { 1 } else { payload.tests.len().max(1) };
    !are_two_versions && shared.count() >= needed
}
