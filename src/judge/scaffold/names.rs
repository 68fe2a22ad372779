//! Which names a problem may have, and how a title becomes one.

use crate::workspace::project::Project;
use anyhow::{Result, bail, ensure};
use url::Url;

const LONGEST: usize = 64;
/// Leaves room for two parts and a number.
const LONGEST_PART: usize = 28;
/// This program, Cargo's own folders, crates that rustc supplies, and Windows' devices.
const RESERVED: &str = "judge build deps examples incremental std core alloc test proc_macro crate self super con prn aux nul";
/// Parts of a URL that say nothing of which problem it is.
const FILLERS: &str = "problem problems problemset contest contests task tasks description";

pub fn check(project: &Project, name: &str) -> Result<()> {
    let is_valid = name.len() <= LONGEST
        && name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
    ensure!(
        is_valid,
        "{name:?} is not a valid name: use up to {LONGEST} ASCII letters, digits, `-` and `_`, starting with a letter or digit"
    );

    // Cargo takes `-` for `_`, and many file systems ignore case.
    let folded = |name: &str| name.to_ascii_lowercase().replace('-', "_");
    let key = folded(name);
    let is_port =
        matches!(key.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']);
    ensure!(
        !is_port && !RESERVED.split(' ').any(|word| word == key),
        "the name {name:?} is reserved"
    );

    let targets =
        project.package()?.targets.iter().filter(|target| !target.is_test() && !target.is_bench());
    let entries = ["src/bin", "samples"]
        .into_iter()
        .flat_map(|folder| project.root().join(folder).read_dir())
        .flatten()
        .flatten();
    let mut taken = targets
        .map(|target| target.name.clone())
        .chain(entries.map(|entry| entry.file_name().to_string_lossy().into_owned()));
    match taken.find(|other| folded(other) == key) {
        Some(other) => bail!("the name {name:?} is taken: this project has {other:?}"),
        None => Ok(()),
    }
}

/// The first free name among: the title's words; those and the URL's; those and a number.
pub fn for_title(project: &Project, title: &str, url: Option<&str>) -> Result<String> {
    project.package()?;
    // Spelling out Chinese would give long names that differ less than the titles do.
    let spelled = |letter: char| match letter {
        ..'\u{2000}' => deunicode::deunicode_char(letter).unwrap_or(" "),
        _ => " ",
    };
    let from_title = slug(&title.chars().map(spelled).collect::<String>());
    let from_url =
        url.and_then(|url| Url::parse(url).ok()).map_or(String::new(), |url| url_slug(&url));
    let both = match format!("{from_title}-{from_url}").trim_matches('-') {
        "" => "problem".to_string(),
        both => both.to_string(),
    };
    let numbered = (2..).map(|number| format!("{both}-{number}"));
    let mut names = [from_title, both.clone()].into_iter().chain(numbered);
    Ok(names.find(|name| check(project, name).is_ok()).expect("the numbers never run out"))
}

fn url_slug(url: &Url) -> String {
    let segments = url.path().split('/').map(str::to_string);
    let mut parts: Vec<_> =
        segments.chain(url.query_pairs().map(|(_, value)| value.into_owned())).collect();
    parts.retain(|part| !part.is_empty() && !FILLERS.split(' ').any(|filler| filler == part));
    slug(&parts[parts.len().saturating_sub(2)..].join(" "))
}

/// As many of the ASCII words as fit, in lower case, joined by hyphens.
fn slug(text: &str) -> String {
    let words =
        text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    if slug.len() > LONGEST_PART {
        slug.truncate(slug[..=LONGEST_PART].rfind('-').unwrap_or(LONGEST_PART));
    }
    slug
}
