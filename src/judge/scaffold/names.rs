//! Which names a problem may have, and how a title becomes one.

use crate::cases::fetched::library_checker_name;
use crate::project::{Project, contests};
use crate::settings::{ProjectSettings, Settings};
use anyhow::{Result, bail, ensure};
use url::Url;

const LONGEST: usize = 64;
/// The longest part of a name. Two parts and a number still fit in `LONGEST`.
const LONGEST_PART: usize = 28;
/// Names that a problem cannot have: this program, Cargo's own folders, crates that rustc supplies,
/// and Windows' devices.
const RESERVED: &str = "judge build deps examples incremental std core alloc test proc_macro crate self super con prn aux nul";
/// Parts of a URL that say nothing of which problem it is.
const FILLERS: &str = "problem problems problemset contest contests task tasks description";

const PLACEHOLDERS: [&str; 4] = ["{contest}", "{index}", "{title}", "{judge}"];

/// The name of the bin whose folder below `src/bin` is `place`.
pub fn of_bin(place: &str) -> String {
    place.replace('/', "-")
}

/// Checks that `place` is a valid and free name. `place` may have slashes between folders.
pub fn check(project: &Project, place: &str) -> Result<()> {
    let name = &of_bin(place);
    let is_part = |part: &str| {
        part.starts_with(|letter: char| letter.is_ascii_alphanumeric())
            && part.chars().all(is_allowed)
    };
    let is_valid = name.len() <= LONGEST && place.split('/').all(is_part);
    ensure!(
        is_valid,
        "{place:?} is not a valid name: use up to {LONGEST} ASCII letters, digits, `-` and `_`, starting with a letter or digit"
    );

    ensure!(
        !place.contains('/') || pattern(project)?.is_some_and(|pattern| pattern.contains('/')),
        "{place:?} is not a valid name; to give each contest a folder, set `names = \"{{contest}}/{{index}}\"` in Cargo.toml"
    );

    // Cargo takes `-` for `_`, and many file systems ignore case.
    let folded = |name: &str| name.to_ascii_lowercase().replace('-', "_");
    let key = folded(name);
    for part in place.split('/') {
        let key = folded(part);
        let is_port = matches!(
            key.as_bytes(),
            [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
        );
        ensure!(
            !is_port && !RESERVED.split(' ').any(|word| word == key),
            "the name {part:?} is reserved; choose another name"
        );
    }
    let folder = project.root().join("src/bin").join(place);
    let is_free = |around: &std::path::Path| !around.join("main.rs").exists();
    let levels = place.matches('/').count();
    ensure!(
        levels == 0 || !folder.exists() && folder.ancestors().skip(1).take(levels).all(is_free),
        "the name {place:?} is taken: its folder exists, or is inside another problem's folder; choose another name"
    );

    let targets = project
        .package()?
        .targets
        .iter()
        .filter(|target| !target.is_test() && !target.is_bench());
    let entries = ["src/bin", "samples"]
        .into_iter()
        .flat_map(|folder| project.root().join(folder).read_dir())
        .flatten()
        .flatten();
    let mut taken = targets
        .map(|target| target.name.clone())
        .chain(entries.map(|entry| entry.file_name().to_string_lossy().into_owned()));
    match taken.find(|other| folded(other) == key) {
        Some(other) => {
            bail!("the name {name:?} is taken: this project has {other:?}; choose another name")
        }
        None => Ok(()),
    }
}

/// The project's pattern for the names of imported problems, if it has one.
pub fn pattern(project: &Project) -> Result<Option<String>> {
    let pattern = ProjectSettings::of(project.package()?)?.names;
    if let Some(pattern) = &pattern {
        let rest = PLACEHOLDERS
            .iter()
            .fold(pattern.clone(), |rest, placeholder| {
                rest.replace(placeholder, "")
            });
        ensure!(
            rest.chars()
                .all(|letter| is_allowed(letter) || letter == '/'),
            "`names` in Cargo.toml may contain only letters, digits, `-`, `_`, `/` and {}; found {pattern:?}",
            PLACEHOLDERS.join(", ")
        );
    }
    Ok(pattern)
}

/// The first free name among: the problem's own, on Library Checker; the project's pattern, if all its parts are known; the title's words;
/// those and the URL's; those and a number.
pub fn for_import(project: &Project, settings: &Settings) -> Result<String> {
    let [contest, index, title, judge] = [
        &settings.contest,
        &settings.index,
        &settings.title,
        &settings.judge,
    ]
    .map(|text| text.as_deref().map(slug).unwrap_or_default());
    let fill = |name: String, (placeholder, part): (&str, &String)| {
        (!name.contains(placeholder) || !part.is_empty()).then(|| name.replace(placeholder, part))
    };
    let mut parts = PLACEHOLDERS
        .into_iter()
        .zip([&contest, &index, &title, &judge]);
    let from_pattern = pattern(project)?.and_then(|pattern| parts.try_fold(pattern, fill));
    let url = settings.url.as_deref().and_then(|url| Url::parse(url).ok());
    let both = format!("{title}-{}", url.as_ref().map(url_slug).unwrap_or_default());
    let both = match both.trim_matches('-') {
        short if short.len() < 2 => format!("problem-{short}").trim_end_matches('-').to_string(),
        both => both.to_string(),
    };
    let numbered = (2..).map(|number| format!("{both}-{number}"));
    let own_name = settings.url.as_deref().and_then(library_checker_name);
    let mut names = own_name
        .into_iter()
        .chain(from_pattern)
        .chain([title.clone(), both.clone()])
        .chain(numbered);
    // One character would be taken for a contest's letter.
    let is_free = |name: &String| name.len() > 1 && check(project, name).is_ok();
    Ok(names.find(is_free).expect("the numbers never run out"))
}

/// A name for a LeetCode problem: the last part of its address, or as many of its words as fit.
pub fn of_slug(slug: &str) -> &str {
    whole_words(slug, LONGEST)
}

/// As many of an ASCII `slug`'s words as fit in `longest` bytes, or the start of its first.
fn whole_words(slug: &str, longest: usize) -> &str {
    match slug.get(..=longest) {
        Some(too_long) => &slug[..too_long.rfind('-').unwrap_or(longest)],
        None => slug,
    }
}

fn is_allowed(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "-_".contains(letter)
}

fn url_slug(url: &Url) -> String {
    let segments = contests::segments(url).into_iter();
    let mut parts: Vec<_> = segments
        .chain(
            contests::telling_query(url)
                .into_iter()
                .map(|(_, value)| value),
        )
        .collect();
    parts.retain(|part| !part.is_empty() && !FILLERS.split(' ').any(|filler| filler == part));
    slug(&parts[parts.len().saturating_sub(2)..].join(" "))
}

/// As many of the words as fit, in lower case, joined by hyphens.
fn slug(text: &str) -> String {
    // Spell only alphabetic scripts in ASCII. Chinese would give long names that look alike.
    let spelled = |letter: char| match letter {
        ..'\u{2000}' => deunicode::deunicode_char(letter).unwrap_or(" "),
        _ => " ",
    };
    let text: String = text.chars().map(spelled).collect();
    let words = text
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    let slug = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    whole_words(&slug, LONGEST_PART).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_becomes_as_many_whole_words_as_fit() {
        assert_eq!(slug("  Kolorowy wąż (easy)!"), "kolorowy-waz-easy");
        assert_eq!(
            slug("Longest Substring Without Repeating"),
            "longest-substring-without"
        );
        assert_eq!(slug(&"x".repeat(99)).len(), LONGEST_PART);
        assert_eq!(slug("两数之和 2"), "2");
    }

    #[test]
    fn an_address_gives_only_its_telling_parts() {
        let of = |url: &str| url_slug(&url.parse().unwrap());
        assert_eq!(of("https://judge.test/contest/12/problem/B"), "12-b");
        assert_eq!(of("https://judge.test/problems?id=77&lang=en"), "77");
    }
}
