//! Reads a cargo-compete repository.
//!
//! [`manifests_below`] finds the packages. A [`CompeteEntry`] is one problem's row in a manifest,
//! and finds the problem's *suite*: a YAML file with its cases and terms, which `SuiteFile` reads.

mod suite;

use super::CaseSet;
use crate::files;
use crate::settings::Settings;
use crate::settings::terms::Terms;
use crate::sites::Sites;
use anyhow::{Context, Result, bail};
use cargo_metadata::{Package, Target};
use std::path::{Path, PathBuf};
use suite::SuiteFile;

/// The file at a repository's top.
pub const CONFIGURATION: &str = "compete.toml";
const USUAL_TEMPLATE: &str = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml";

#[derive(serde::Deserialize)]
struct CompeteSettings {
    #[serde(rename = "test-suite")]
    template: Option<String>,
}

/// A problem's row in the manifest.
pub struct CompeteEntry<'a> {
    package: &'a Package,
    bin_name: &'a str,
    alias: &'a str,
    url: Option<&'a str>,
}

/// The manifests of the packages that cargo-compete has made below `root`.
pub fn manifests_below(root: &Path) -> Vec<PathBuf> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') && !["target", "testcases", "src"].contains(&&*name)
    };
    let walk = walkdir::WalkDir::new(root).min_depth(1).sort_by_file_name();
    let entries = walk.into_iter().filter_entry(is_wanted).flatten();
    let manifests = entries
        .map(walkdir::DirEntry::into_path)
        .filter(|path| path.ends_with("Cargo.toml"));
    // cargo-compete's template for new packages is a manifest too, but lists no problem.
    let lists_problems = |text: String| text.contains("metadata.cargo-compete");
    manifests
        .filter(|path| std::fs::read_to_string(path).map_or(true, lists_problems))
        .collect()
}

impl<'a> CompeteEntry<'a> {
    /// Returns `None` if `target` is not a problem of cargo-compete's.
    pub fn of(package: &'a Package, target: &'a Target) -> Option<Self> {
        let kind = if target.is_example() {
            "example"
        } else {
            "bin"
        };
        let rows = package.metadata["cargo-compete"][kind].as_object()?;
        // Early versions have the alias as the key, and the bin's name in the row.
        let (key, row) = rows
            .iter()
            .find(|(key, row)| row["name"].as_str().unwrap_or(key.as_str()) == target.name)?;
        let url = row["problem"].as_str().or(row["problem"]["url"].as_str());
        Some(Self {
            package,
            bin_name: &target.name,
            alias: row["alias"].as_str().unwrap_or(key),
            url,
        })
    }

    /// Adds what the manifest knows to a problem's `own` settings.
    pub fn fill_in(&self, own: Settings, sites: &Sites) -> Settings {
        Settings {
            judge: own
                .judge
                .or_else(|| Some(sites.hosting(self.url?)?.name.clone())),
            url: own.url.or(self.url.map(str::to_string)),
            contest: own.contest.or(Some(self.package.name.to_string())),
            index: own.index.or(Some(self.alias.to_string())),
            ..own
        }
    }

    /// Finds the problem's suite. Returns `None` if that has not been downloaded.
    pub fn suite_file(&self) -> Result<Option<PathBuf>> {
        let home = self
            .package
            .manifest_path
            .parent()
            .expect("a manifest is in a folder")
            .as_std_path();
        let top = home
            .ancestors()
            .find(|folder| folder.join(CONFIGURATION).is_file())
            .unwrap_or(home);
        let configuration = top.join(CONFIGURATION);
        let path = self.suite_path(&configuration, home).with_context(|| {
            format!(
                "cannot use `test-suite` in {}",
                files::shown(&configuration)
            )
        })?;
        // A relative path starts at the workspace's root, which is the top, the package or in between.
        let starts = home
            .ancestors()
            .take_while(|folder| folder.starts_with(top));
        let mut places = starts.map(|folder| folder.join(&path).components().collect::<PathBuf>());
        Ok(places.find(|place| place.is_file()))
    }

    fn suite_path(&self, configuration: &Path, home: &Path) -> Result<String> {
        let contest = self.url.and_then(|url| {
            let mut steps = url
                .split('/')
                .skip_while(|step| !["contests", "contest"].contains(step));
            steps.nth(1)
        });
        let home = home.to_string_lossy();
        let variables = [
            ("manifest_dir", &*home),
            ("contest", contest.unwrap_or(&self.package.name)),
            ("bin_name", self.bin_name),
            ("bin_alias", self.alias),
            ("problem", self.alias),
        ];
        let mut template = None;
        if configuration.is_file() {
            template = toml::from_str::<CompeteSettings>(&std::fs::read_to_string(configuration)?)?
                .template;
        }
        filled(template.as_deref().unwrap_or(USUAL_TEMPLATE), &variables)
    }
}

/// Lays a problem's `own` terms over those of the suite at `path`.
pub fn terms(path: &Path, own: &Terms) -> Result<Terms> {
    let terms = SuiteFile::read(path)?.terms(own);
    terms.with_context(|| format!("cannot use {}", files::shown(path)))
}

/// Adds the cases of the suite at `path`, each with the problem's `own` terms over the suite's.
pub fn add_cases(path: &Path, own: &Terms, set: &mut CaseSet) -> Result<()> {
    let added = SuiteFile::read(path)?.add_cases(path, own, set);
    added.with_context(|| format!("cannot use {}", files::shown(path)))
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
        let mut value = variable
            .with_context(|| format!("there is no variable `{name}`"))?
            .1
            .to_string();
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
            |template| super::filled(template, &[("a", "Ex_1")]).map_err(|error| error.to_string());
        assert_eq!(
            filled("./{{a}}/{{ a | kebabcase }}.yml").unwrap(),
            "./Ex_1/ex-1.yml"
        );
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
