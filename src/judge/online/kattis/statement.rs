//! A Kattis problem's page, and its zip of samples.

use super::ProblemId;
use crate::online::client::{LARGEST_REPLY, Outgoing, below};
use crate::online::{Client, Example, FetchedProblem, html};
use anyhow::{Context, Result, ensure};
use scraper::Html;
use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use url::Url;

pub fn statement(client: &Client, url: &Url) -> Result<FetchedProblem> {
    let name = ProblemId::in_url(url)?.name;
    let page = client.successful(client.send(Outgoing::get(url.clone()))?);
    let page = Html::parse_document(&page.with_context(|| format!("cannot fetch {url}"))?.text());
    let limit = |label: &str| {
        let spans = html::select(&page, "span");
        let label = spans
            .iter()
            .find(|span| html::words_of(span).eq_ignore_ascii_case(label))?;
        html::words_of(&html::next_element(label)?)
            .split(' ')
            .next()?
            .parse::<f64>()
            .ok()
    };
    let (seconds, mebibytes) = (limit("CPU Time limit"), limit("Memory limit"));

    let zip_url = below(
        &url.join("/problems")?,
        &[&name, "file", "statement", "samples.zip"],
    );
    let reply = client.send(Outgoing::get(zip_url))?;
    let files = match reply.status {
        404 => Ok(BTreeMap::new()),
        _ => client
            .successful(reply)
            .and_then(|reply| unzip(&reply.body)),
    };
    let files = files.context("cannot fetch the samples")?;
    // A page that asks for a login has the status 200 too.
    let is_problem = seconds.is_some() || mebibytes.is_some() || !files.is_empty();
    ensure!(
        is_problem,
        "{url} shows no limits and no samples; if it needs a login, import it from the browser: judge new --listen"
    );
    Ok(FetchedProblem {
        title: title(&page).unwrap_or(name),
        seconds,
        mebibytes,
        is_interactive: files.keys().any(|name| name.ends_with(".interaction")),
        examples: examples(client, files),
    })
}

/// In a contest the heading has two lines, which become `Problem A - Name`.
fn title(page: &Html) -> Option<String> {
    let heading = html::select(page, "h1").first()?.inner_html();
    Some(html::words(&heading.replace("<br>", " - "))).filter(|title| !title.is_empty())
}

/// The names serve only to pair and to order the files, and never become paths.
fn unzip(zip: &[u8]) -> Result<BTreeMap<String, String>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(zip))?;
    let (mut files, mut room) = (BTreeMap::new(), LARGEST_REPLY);
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        if [".in", ".ans", ".interaction"]
            .iter()
            .any(|end| name.ends_with(end))
        {
            let mut text = String::new();
            let size = entry
                .take(room + 1)
                .read_to_string(&mut text)
                .context(name.clone())?;
            let left = room.checked_sub(size as u64);
            room =
                left.with_context(|| format!("they unpack to over {} MiB", LARGEST_REPLY >> 20))?;
            files.insert(name, text);
        }
    }
    Ok(files)
}

fn examples(client: &Client, mut files: BTreeMap<String, String>) -> Vec<Example> {
    let mut names: Vec<_> = files.keys().cloned().collect();
    names.sort_by(|a, b| alphanumeric_sort::compare_str(a, b));
    let mut examples = Vec::new();
    for stem in names.iter().filter_map(|name| name.strip_suffix(".in")) {
        if let Some(output) = files.remove(&format!("{stem}.ans")) {
            let input = files.remove(&format!("{stem}.in")).unwrap_or_default();
            examples.push(Example { input, output });
        }
    }
    if !files.is_empty() {
        let left: Vec<_> = files.into_keys().collect();
        client.warn(&format!(
            "these files were skipped, because they are not pairs of .in and .ans: {}",
            left.join(", ")
        ));
    }
    examples
}
