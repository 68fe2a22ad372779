//! Reads a cargo-compete repository: its packages, the problems in their manifests, and where each
//! problem's suite is. A *suite* is a YAML file with a problem's cases and terms.

mod suite;

use super::CaseSet;
use crate::files;
use crate::project::Problem;
use crate::settings::Settings;
use crate::settings::terms::Terms;
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use suite::SuiteFile;

/// The file at a repository's top.
pub const CONFIGURATION: &str = "compete.toml";
const USUAL_TEMPLATE: &str = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml";

#[derive(serde::Deserialize)]
struct Configuration {
    #[serde(rename = "test-suite")]
    template: Option<String>,
}

/// A problem's row in the manifest.
struct Entry<'a> {
    alias: &'a str,
    url: Option<&'a str>,
}

fn entry<'a>(problem: &Problem<'a>) -> Option<Entry<'a>> {
    let kind = if problem.target.is_example() { "example" } else { "bin" };
    let rows = problem.package.metadata["cargo-compete"][kind].as_object()?;
    // Early versions have the alias as the key, and the bin's name in the row.
    let (key, row) = rows
        .iter()
        .find(|(key, row)| row["name"].as_str().unwrap_or(key.as_str()) == problem.name())?;
    let url = row["problem"].as_str().or(row["problem"]["url"].as_str());
    Some(Entry { alias: row["alias"].as_str().unwrap_or(key), url })
}

/// Adds what the manifest knows to a problem's own settings.
pub fn fill_in(problem: &Problem, own: Settings) -> Settings {
    let Some(Entry { alias, url }) = entry(problem) else {
        return own;
    };
    Settings {
        judge: own.judge.or_else(|| Some(problem.sites.hosting(url?)?.name.clone())),
        url: own.url.or(url.map(str::to_string)),
        contest: own.contest.or(Some(problem.package.name.to_string())),
        index: own.index.or(Some(alias.to_string())),
        ..own
    }
}

/// The manifests of the packages that cargo-compete has made below `root`.
pub fn manifests_below(root: &Path) -> Vec<PathBuf> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') && !["target", "testcases", "src"].contains(&&*name)
    };
    let walk = walkdir::WalkDir::new(root).min_depth(1).sort_by_file_name();
    let entries = walk.into_iter().filter_entry(is_wanted).flatten();
    let manifests =
        entries.map(walkdir::DirEntry::into_path).filter(|it| it.ends_with("Cargo.toml"));
    // Its template for new packages is a manifest too, but lists no problem.
    let lists_problems = |text: String| text.contains("metadata.cargo-compete");
    manifests.filter(|path| std::fs::read_to_string(path).map_or(true, lists_problems)).collect()
}

/// Nothing if the problem is not cargo-compete's, or its suite has not been downloaded.
pub fn suite_file(problem: &Problem) -> Result<Option<PathBuf>> {
    let Some(Entry { alias, url }) = entry(problem) else {
        return Ok(None);
    };
    let home = problem.package_folder();
    let top = home.ancestors().find(|folder| folder.join(CONFIGURATION).is_file()).unwrap_or(home);
    let (file, home_text) = (top.join(CONFIGURATION), home.to_string_lossy());
    let contest = url.and_then(|url| {
        let mut steps = url.split('/').skip_while(|step| !["contests", "contest"].contains(step));
        steps.nth(1)
    });
    let variables = [
        ("manifest_dir", &*home_text),
        ("contest", contest.unwrap_or(&problem.package.name)),
        ("bin_name", problem.name()),
        ("bin_alias", alias),
        ("problem", alias),
    ];
    let path = || {
        let text = if file.is_file() { std::fs::read_to_string(&file)? } else { String::new() };
        let template = toml::from_str::<Configuration>(&text)?.template;
        filled(template.as_deref().unwrap_or(USUAL_TEMPLATE), &variables)
    };
    let path =
        path().with_context(|| format!("cannot follow `test-suite` in {}", files::shown(&file)))?;
    // A relative path starts at the workspace's root, which is the top, the package or in between.
    let starts = home.ancestors().take_while(|folder| folder.starts_with(top));
    Ok(starts
        .map(|folder| folder.join(&path).components().collect::<PathBuf>())
        .find(|it| it.is_file()))
}

/// The problem's own settings over the terms of its suite as a whole, if it has one.
pub fn terms(problem: &Problem) -> Result<Option<Terms>> {
    let Some(path) = suite_file(problem)? else {
        return Ok(None);
    };
    let terms = SuiteFile::read(&path)?.terms(&problem.own_terms()?);
    terms.map(Some).with_context(|| format!("cannot follow {}", files::shown(&path)))
}

/// Adds the suite's cases, each with the problem's own settings over what the suite says of it.
pub fn add_cases(problem: &Problem, set: &mut CaseSet) -> Result<()> {
    let Some(path) = suite_file(problem)? else {
        return Ok(());
    };
    let added = SuiteFile::read(&path)?.add_cases(&path, &problem.own_terms()?, set);
    added.with_context(|| format!("cannot follow {}", files::shown(&path)))
}

/// A Liquid template, with each `{{ variable }}` or `{{ variable | filter }}` filled in.
fn filled(template: &str, variables: &[(&str, &str)]) -> Result<String> {
    if template.contains("{%") {
        bail!("judge does not support tags such as `{{% if %}}`");
    }
    let mut pieces = template.split("{{");
    let mut text = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        let (expression, rest) = piece.split_once("}}").context("a `{{` is not closed")?;
        let mut words = expression.split('|').map(str::trim);
        let name = words.next().unwrap_or_default();
        let variable = variables.iter().find(|(known, _)| *known == name);
        let mut value =
            variable.with_context(|| format!("there is no variable `{name}`"))?.1.to_string();
        for filter in words {
            value = match filter {
                "downcase" => value.to_lowercase(),
                "upcase" => value.to_uppercase(),
                "kebabcase" => value.to_lowercase().replace(['_', ' '], "-"),
                _ => bail!("judge does not support the filter `{filter}`"),
            };
        }
        text = text + &value + rest;
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_template_is_filled_or_refused_by_name() {
        let filled =
            |template| super::filled(template, &[("a", "Ex_1")]).map_err(|it| it.to_string());
        assert_eq!(filled("./{{a}}/{{ a | kebabcase }}.yml").unwrap(), "./Ex_1/ex-1.yml");
        for (template, cause) in [
            ("{{ b }}", "`b`"),
            ("{{ a | slice: 0 }}", "`slice: 0`"),
            ("{% if a %}", "tags"),
            ("{{ a", "not closed"),
        ] {
            assert!(filled(template).unwrap_err().contains(cause), "{template}");
        }
    }
}
