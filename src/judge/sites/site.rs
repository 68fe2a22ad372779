//! One online judge: how it compiles, and what it accepts.

use super::crates::Supply;
use super::{RustVersion, crates};
use anyhow::{Result, ensure};
use cargo_metadata::{Edition, Package};
use judgekit::kit::checking::building::{flags_for_cargo, joined_flags};
use judgekit::kit::checking::compare::Dialect;
use serde::Deserialize;
use serde::de::IntoDeserializer;

/// Each edition, with its year and the first compiler that has it.
const EDITIONS: [(Edition, u16, RustVersion); 4] = [
    (Edition::E2015, 2015, RustVersion(0)),
    (Edition::E2018, 2018, RustVersion(31)),
    (Edition::E2021, 2021, RustVersion(56)),
    (Edition::E2024, 2024, RustVersion(85)),
];

/// The default is for a problem that names no judge.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Site {
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub service: Option<Service>,
    /// The domains of its problem pages.
    pub(super) hosts: Vec<String>,
    pub rustc: Option<RustVersion>,
    editions: Vec<u16>,
    /// For rustc.
    flags: Vec<String>,
    /// The judge's operating system. `None` only for a problem that names no judge.
    pub system: Option<OperatingSystem>,
    crates: Vec<Supply>,
    /// In bytes.
    size_limit: Option<usize>,
    character_limit: Option<usize>,
    /// Whether each line end reaches it as CRLF, as it does from a browser's form.
    crlf: bool,
    pub form: Form,
    /// The checkbox on the judge's submit form that turns on optimisation.
    tick: Option<String>,
    comparison: ComparisonName,
}

/// A site whose addresses or whose protocol we know.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Service {
    Aizu,
    AtCoder,
    Codeforces,
    Cses,
    Kattis,
    Luogu,
    Yukicoder,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// A whole program, which reads standard input.
    Program,
    /// Items that the judge's own `main` calls.
    LeetCode,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OperatingSystem {
    Linux,
    Windows,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum ComparisonName {
    Usual,
    Kattis,
}

impl Default for Site {
    fn default() -> Self {
        Self {
            name: "any judge".into(),
            service: None,
            hosts: Vec::new(),
            rustc: None,
            editions: vec![2018, 2021, 2024],
            flags: vec!["-O".into()],
            system: None,
            crates: Vec::new(),
            size_limit: None,
            character_limit: None,
            crlf: true,
            form: Form::Program,
            tick: None,
            comparison: ComparisonName::Usual,
        }
    }
}

impl Site {
    pub(super) fn new(name: &str, table: toml::Table) -> Result<Self> {
        let site: Self = table.try_into()?;
        for year in &site.editions {
            let is_known = EDITIONS.iter().any(|(_, known, _)| known == year);
            ensure!(
                is_known,
                "`editions` has {year}; the editions are 2015, 2018, 2021 and 2024"
            );
        }
        ensure!(
            site.editions().next().is_some(),
            "`rustc` is too old for every edition in `editions`; raise `rustc`, or add an older edition"
        );
        let has_edition = site
            .flags()
            .iter()
            .any(|flag| flag.starts_with("--edition"));
        ensure!(
            !has_edition,
            "`flags` has --edition; use the key `editions` for that"
        );
        let service: Result<_, serde::de::value::Error> =
            Service::deserialize(name.into_deserializer());
        let system = site.system.or(Some(OperatingSystem::Linux));
        Ok(Self {
            name: name.into(),
            service: service.ok(),
            system,
            ..site
        })
    }

    /// The flags that it gives to rustc, a word each.
    pub fn flags(&self) -> Vec<String> {
        joined_flags(&self.flags)
    }

    pub fn without_lto(mut self) -> Self {
        self.flags = self.flags();
        self.flags.retain(|flag| !flag.starts_with("-Clto"));
        self
    }

    /// Returns the judge's rustc flags that Cargo's release build lacks.
    pub fn flags_for_cargo(&self) -> Vec<String> {
        flags_for_cargo(&self.flags)
    }

    /// How it applies a tolerance.
    pub fn dialect(&self) -> Dialect {
        match self.comparison {
            ComparisonName::Usual => Dialect::Usual,
            ComparisonName::Kattis => Dialect::Kattis,
        }
    }

    /// What to choose on its form, for a program of this edition.
    pub fn choices(&self, edition: Edition) -> String {
        let tick = self
            .tick
            .as_ref()
            .map(|name| format!(" with {name:?} ticked"));
        format!("Rust {edition}{}", tick.unwrap_or_default())
    }

    /// Oldest first.
    fn editions(&self) -> impl DoubleEndedIterator<Item = Edition> {
        let offered = EDITIONS.into_iter().filter(|(_, year, first)| {
            self.editions.contains(year) && self.rustc.is_none_or(|rustc| rustc >= *first)
        });
        offered.map(|(edition, ..)| edition)
    }

    /// The package's own edition if this judge offers it, and otherwise its newest.
    pub fn edition_for(&self, own: Edition) -> Edition {
        let offered = self.editions().find(|&edition| edition == own);
        offered
            .or(self.editions().next_back())
            .expect("a judge has an edition")
    }

    pub fn ensure_offers(&self, edition: Edition) -> Result<()> {
        let offers = self.editions().any(|offered| offered == edition);
        ensure!(
            offers,
            "{} does not offer Rust {edition}; choose another with --edition",
            self.name
        );
        Ok(())
    }

    /// Returns the judge's crates as lines for a manifest, or an empty text if it supplies none.
    pub fn dependencies(&self) -> String {
        crates::dependencies(&self.crates)
    }

    pub fn supply_named(&self, name: &str) -> Option<&Supply> {
        self.crates.iter().find(|supply| supply.name == name)
    }

    /// Returns the judge's copy of `package`. A package from a path or from git never matches, as
    /// that is the user's own choice of code.
    pub fn supply_of(&self, package: &Package) -> Option<&Supply> {
        package
            .source
            .as_ref()
            .filter(|source| source.is_crates_io())?;
        self.supply_named(&package.name)
    }

    /// The limit on a source's bytes or that on its characters, whichever is lower.
    pub fn lowest_limit(&self) -> Option<usize> {
        self.size_limit
            .into_iter()
            .chain(self.character_limit)
            .min()
    }

    /// Returns a message if `source` is over the judge's size limit.
    pub fn excess(&self, source: &str) -> Option<String> {
        let carriage_returns = if self.crlf {
            source.matches('\n').count()
        } else {
            0
        };
        let how = if self.crlf {
            " (a browser sends each line end as two)"
        } else {
            ""
        };
        let measures = [
            (source.len(), self.size_limit, "bytes"),
            (source.chars().count(), self.character_limit, "characters"),
        ];
        measures.into_iter().find_map(|(size, limit, unit)| {
            let size = size + carriage_returns;
            let limit = limit.filter(|&limit| size > limit)?;
            Some(format!(
                "it has {size} {unit}{how}, and {}'s limit is {limit}",
                self.name
            ))
        })
    }

    pub fn home_page(&self) -> Option<String> {
        Some(format!("https://{}/", self.hosts.first()?))
    }
}

#[cfg(test)]
mod tests {
    use super::{Edition, Site};
    use judgekit::kit::checking::sites::KEYS;

    fn site(text: &str) -> Result<Site, String> {
        Site::new("mine", text.parse().unwrap()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_line_end_counts_twice_only_where_a_browser_sends_it() {
        assert_eq!(site("size_limit = 6").unwrap().excess("a\nb\n"), None);
        assert!(
            site("size_limit = 5")
                .unwrap()
                .excess("a\nb\n")
                .unwrap()
                .contains("has 6 bytes")
        );
        assert_eq!(
            site("size_limit = 4\ncrlf = false")
                .unwrap()
                .excess("a\nb\n"),
            None
        );
        assert_eq!(site("character_limit = 2").unwrap().excess("żż"), None);
        assert!(site("character_limit = 2").unwrap().excess("żżż").is_some());
    }

    #[test]
    fn a_compiler_offers_only_the_editions_that_it_knows() {
        assert_eq!(
            site("rustc = '1.80'").unwrap().edition_for(Edition::E2024),
            Edition::E2021
        );
        assert!(site("rustc = '1.80'\neditions = [2024]").is_err());
    }

    #[test]
    fn a_fault_is_named_and_cargo_test_knows_the_same_keys() {
        let listed: Vec<String> = KEYS.iter().map(|key| format!("`{key}`")).collect();
        for (text, cause) in [
            (
                "sizelimit = 5",
                format!("expected one of {}\n", listed.join(", ")),
            ),
            ("rustc = 'new'", "a version such as".into()),
            ("editions = [2020]", "has 2020".into()),
            ("crates = ['rand']", "a crate such as".into()),
            ("flags = ['--edition 2021']", "the key `editions`".into()),
        ] {
            let error = site(text).err().expect(text);
            assert!(error.contains(&cause), "{error}");
        }
    }
}
