//! The online judges: ours are the files beside this one, and a project's own are in `judges/`.
//!
//! `judge` reads all of such a file. `cargo test` needs only what changes a verdict. No file was
//! checked by submitting.

use super::compare::Dialect;
use super::data::Data;
use std::path::{Path, PathBuf};

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!($name, ".toml")))),*] };
}

/// The name and the text of each of our files.
pub const BUILT_IN: &[(&str, &str)] = files!(
    "aizu" "atcoder" "codechef" "codeforces" "codingame" "cses" "dmoj" "domjudge" "kattis"
    "leetcode" "library-checker" "luogu" "yukicoder"
);

/// The keys that such a file may have.
pub const KEYS: [&str; 12] = [
    "hosts",
    "rustc",
    "editions",
    "flags",
    "system",
    "crates",
    "size_limit",
    "character_limit",
    "crlf",
    "form",
    "tick",
    "comparison",
];

/// What a problem's judge changes in its verdicts.
#[derive(Default)]
pub struct SiteEffects {
    /// For rustc, a word each.
    pub flags: Vec<String>,
    pub dialect: Dialect,
    /// Whether the judge calls a function, and does not read standard output.
    pub is_leetcode: bool,
}

/// Only letters and digits matter, and not their case: `Library Checker` is `library-checker`.
pub fn is_same(name: &str, other: &str) -> bool {
    let letters =
        |name: &str| name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    letters(name) == letters(other)
}

/// Whether `host` is `domain`, or lies below it.
pub fn is_within(host: &str, domain: &str) -> bool {
    format!(".{host}").to_lowercase().ends_with(&format!(".{domain}").to_lowercase())
}

/// The project's own files, each with its judge's name. They are in the nearest `judges/` at or
/// above `place` that lies beside a manifest.
pub fn files_above(place: &Path) -> Vec<(String, PathBuf)> {
    let is_home = |folder: &&Path| {
        let manifests = ["Cargo.toml", "compete.toml"].map(|name| folder.join(name));
        folder.join("judges").is_dir() && manifests.iter().any(|manifest| manifest.is_file())
    };
    let Some(home) = place.ancestors().find(is_home) else { return Vec::new() };
    let mut files = Vec::new();
    for entry in home.join("judges").read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if let Some(name) = name.strip_suffix(".toml").filter(|name| !name.starts_with('.')) {
            files.push((name.to_string(), entry.path()));
        }
    }
    files.sort();
    files
}

/// For the problem in `source`, with these settings. The error says what only `judge` can follow.
pub fn effects(
    source: &Path,
    name: Option<&str>,
    url: Option<&str>,
) -> Result<SiteEffects, String> {
    let sites = all_sites(source)?;
    let host = url.and_then(|url| url.split("://").nth(1)?.split(['/', ':', '?', '#']).next());
    let longest_match = |site: &Data| {
        let domains = site["hosts"].texts()?.into_iter();
        domains
            .filter(|domain| is_within(host.unwrap_or(""), domain))
            .map(|domain| domain.len())
            .max()
    };
    let found = match name {
        Some(name) => sites.iter().find(|(known, _)| is_same(known, name)),
        None => {
            let hosting = sites.iter().filter(|(_, site)| longest_match(site).is_some());
            hosting.max_by_key(|(_, site)| longest_match(site))
        }
    };
    let Some((_, site)) = found else { return Ok(SiteEffects::default()) };
    let flags = site["flags"].texts().unwrap_or(vec!["-O".into()]);
    let is_kattis = site["comparison"].text() == Some("kattis");
    Ok(SiteEffects {
        flags: super::building::flags_for_cargo(&flags),
        dialect: if is_kattis { Dialect::Kattis } else { Dialect::Usual },
        is_leetcode: site["form"].text() == Some("leetcode"),
    })
}

fn all_sites(source: &Path) -> Result<Vec<(String, Data)>, String> {
    let mut sites = Vec::new();
    for (name, text) in BUILT_IN {
        sites.push((name.to_string(), Data::of_toml(text).expect("our own file")));
    }
    for (name, path) in files_above(source) {
        let text = std::fs::read_to_string(&path).unwrap_or("?".into());
        let are_known =
            |entries: &Vec<(String, Data)>| entries.iter().all(|(key, _)| KEYS.contains(&&**key));
        let entries = Data::of_toml(&text).ok().filter(are_known);
        let mut entries =
            entries.ok_or(format!("{}, which seems to be invalid", path.display()))?;
        // The first entry for a key counts.
        if let Some(index) = sites.iter().position(|(known, _)| is_same(known, &name)) {
            entries.extend(sites.remove(index).1);
        }
        sites.push((name, entries));
    }
    Ok(sites.into_iter().map(|(name, entries)| (name, Data::Table(entries))).collect())
}
