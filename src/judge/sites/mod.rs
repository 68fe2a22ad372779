//! The online judges. The code calls one a site, as `judge` is this program.
//!
//! A [`Site`] is one TOML file, with a judge's compiler, limits and addresses. [`Sites`] has all of
//! them: the built-in files, merged with a project's `judges/NAME.toml`. The built-in files are in
//! the library, so that `cargo test` knows them too. A name or a URL is looked up once in
//! [`Sites`], and all other code uses the [`Site`].

mod crates;
mod site;
mod version;

pub use site::{Form, OperatingSystem, Service, Site};
pub use version::RustVersion;

use crate::files;
use anyhow::{Context, Result, anyhow};
use judgekit::kit::checking::sites::{BUILT_IN, files_above, is_same, is_within};
use std::path::Path;
use std::sync::LazyLock;

#[derive(Clone)]
pub struct Sites(Vec<Site>);

impl Sites {
    pub fn built_in() -> &'static Self {
        static SITES: LazyLock<Sites> = LazyLock::new(|| {
            let site = |(name, text): &(&str, &str)| Site::new(name, text.parse()?);
            Sites(
                BUILT_IN
                    .iter()
                    .map(site)
                    .collect::<Result<_>>()
                    .expect("our own files"),
            )
        });
        &SITES
    }

    /// Ours, with those of the project that `folder` lies in.
    pub fn around(folder: &Path) -> Result<Self> {
        let mut sites = Self::built_in().clone();
        for (name, path) in files_above(folder) {
            let site = read(&name, &path);
            let site = site.with_context(|| format!("cannot read {}", files::shown(&path)))?;
            sites.0.retain(|known| known.name != site.name);
            sites.0.push(site);
        }
        Ok(sites)
    }

    pub fn find(&self, name: &str) -> Option<&Site> {
        self.0.iter().find(|site| is_same(&site.name, name))
    }

    pub fn named(&self, name: &str) -> Result<&Site> {
        self.find(name).ok_or_else(|| self.undefined(name, None))
    }

    /// The site with the longest domain that the page at `url` lies in.
    pub fn hosting(&self, url: &str) -> Option<&Site> {
        let host = host_of(url)?;
        let domains = self
            .0
            .iter()
            .flat_map(|site| site.hosts.iter().map(move |domain| (site, domain)));
        let matches = domains.filter(|(_, domain)| is_within(&host, domain));
        matches
            .max_by_key(|(_, domain)| domain.len())
            .map(|(site, _)| site)
    }

    /// The site of a problem with these settings. It is an error if they point to one that no file
    /// defines.
    pub fn of(&self, name: Option<&str>, url: Option<&str>) -> Result<Option<&Site>> {
        let host = url.and_then(host_of);
        let (site, name) = match (name, &host) {
            (Some(name), _) => (self.find(name), name),
            (None, Some(host)) => (url.and_then(|url| self.hosting(url)), host.as_str()),
            (None, None) => return Ok(None),
        };
        site.map(Some)
            .ok_or_else(|| self.undefined(name, host.as_deref()))
    }

    /// The error for a judge that no file defines. It shows the file to write.
    fn undefined(&self, name: &str, host: Option<&str>) -> anyhow::Error {
        let words = name
            .trim_start_matches("www.")
            .split(|letter: char| !letter.is_alphanumeric());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let file = words.join("-").to_lowercase();
        let hosts = host
            .map(|host| format!("\n    hosts = [{host:?}]"))
            .unwrap_or_default();
        let known: Vec<&str> = self.0.iter().map(|site| site.name.as_str()).collect();
        anyhow!(
            "unknown judge {name:?}; the judges are: {}\n\
             To add it, write judges/{file}.toml in your project, with that judge's own values:\n    \
             rustc = \"1.90\"\n    editions = [2021]\n    size_limit = 64000  # bytes{hosts}",
            known.join(", ")
        )
    }
}

/// A project's file. If it has the name of one of ours, it overrides only the keys that it has.
fn read(name: &str, path: &Path) -> Result<Site> {
    let text = std::fs::read_to_string(path)?;
    // Read alone, an error shows its line.
    toml::from_str::<Site>(&text)?;
    let ours = BUILT_IN.iter().find(|(known, _)| is_same(known, name));
    let (name, our_text) = ours.copied().unwrap_or((name, ""));
    let mut table: toml::Table = our_text.parse()?;
    table.extend(text.parse::<toml::Table>()?);
    Site::new(name, table)
}

fn host_of(url: &str) -> Option<String> {
    Some(url::Url::parse(url).ok()?.host_str()?.to_string())
}
