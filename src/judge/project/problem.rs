//! One problem: a bin or an example, with its settings and samples.

use super::library_of;
use crate::cases::compete::{self, CompeteEntry};
use crate::settings::comments::VerifierComments;
use crate::settings::terms::Terms;
use crate::settings::{ProjectSettings, Settings};
use crate::sites::{Site, Sites};
use crate::{files, settings};
use anyhow::Result;
use cargo_metadata::{Package, Target};
use judgekit::kit::checking::building::defaults_without_local;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
    pub sites: &'a Sites,
    /// Whether another member of the workspace has a problem of this name.
    pub(super) shares_name: bool,
}

/// Which of a package's Cargo features are on.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Features {
    pub listed: Vec<String>,
    pub no_default: bool,
}

impl Features {
    /// The same, but the package's default features no longer turn on its feature `local`.
    pub fn without_local(mut self, package: &Package) -> Self {
        let implied = |name: &str| package.features.get(name).cloned().unwrap_or_default();
        if let Some(defaults) = defaults_without_local(implied).filter(|_| !self.no_default) {
            self.listed.extend(defaults);
            self.no_default = true;
        }
        self
    }

    /// As Cargo takes them.
    pub fn flags(&self) -> Vec<String> {
        let listed = self.listed.iter().map(|name| format!("--features={name}"));
        listed
            .chain(self.no_default.then(|| "--no-default-features".into()))
            .collect()
    }
}

impl<'a> Problem<'a> {
    /// The same problem, with another program in place of its own.
    pub fn with_target(self, target: &'a Target) -> Self {
        Self { target, ..self }
    }

    /// The name of its Cargo target.
    pub fn name(&self) -> &'a str {
        &self.target.name
    }

    /// Returns the name to show. The package's name is added if another package has the same
    /// problem name.
    pub fn label(&self) -> String {
        match (self.shares_name, self.is_hidden_by_a_bin()) {
            (_, true) => files::shown(self.main_file()),
            (true, _) => format!("{}/{}", self.package.name, self.name()),
            _ => self.name().to_string(),
        }
    }

    pub fn main_file(&self) -> &'a Path {
        self.target.src_path.as_std_path()
    }

    pub fn folder(&self) -> &'a Path {
        self.main_file()
            .parent()
            .expect("a source file is in a folder")
    }

    pub fn package_folder(&self) -> &'a Path {
        self.package
            .manifest_path
            .as_std_path()
            .parent()
            .expect("a manifest is in a folder")
    }

    /// False for a bin of one file, such as `src/bin/a.rs`.
    pub fn has_own_folder(&self) -> bool {
        self.main_file().ends_with("main.rs")
    }

    /// A file of the problem's own folder.
    pub fn file(&self, name: &str) -> Option<PathBuf> {
        let path = self.folder().join(name);
        (self.has_own_folder() && path.is_file()).then_some(path)
    }

    /// Where its helpers belong. Beside a bin of one file, Cargo would take each for another bin.
    pub fn helpers_folder(&self) -> PathBuf {
        if self.has_own_folder() {
            self.folder().to_owned()
        } else {
            self.folder().join(self.name())
        }
    }

    /// Where its settings are, if it has any: `src/bin/a/problem.toml`, or `src/bin/a.toml`.
    pub fn settings_file(&self) -> PathBuf {
        if self.has_own_folder() {
            self.folder().join(settings::FILE_NAME)
        } else {
            self.main_file().with_extension("toml")
        }
    }

    pub fn settings(&self) -> Result<Settings> {
        let path = self.settings_file();
        let mut own = if path.exists() {
            Settings::load(&path)?
        } else {
            Settings::default()
        };
        let comments = self.verifier_comments();
        own.url = own.url.or(comments.url);
        own.error = own.error.or(comments.error);
        own.time_limit = own.time_limit.or(comments.time_limit);
        own.memory_limit = own.memory_limit.or(comments.memory_limit);
        own.cases = own.cases.or(comments
            .local_cases
            .and_then(|path| self.local_cases(&path)));
        Ok(match CompeteEntry::of(self.package, self.target) {
            Some(entry) => entry.fill_in(own, self.sites),
            None => own,
        })
    }

    pub fn verifier_comments(&self) -> VerifierComments {
        VerifierComments::of(&std::fs::read_to_string(self.main_file()).unwrap_or_default())
    }

    /// Finds the folder of a `LOCALCASE` comment: beside the source, or else further up.
    fn local_cases(&self, path: &Path) -> Option<PathBuf> {
        let text = path.to_str()?;
        let mut candidates = self
            .folder()
            .ancestors()
            .map(|folder| folder.join(text.trim_start_matches("//")));
        let found = if text.starts_with('.') {
            None
        } else {
            candidates.find(|folder| folder.is_dir())
        };
        Some(found.unwrap_or(path.into()))
    }

    /// Returns the terms from the problem's own settings, without any other tool's files.
    pub fn own_terms(&self) -> Result<Terms> {
        let dialect = self.site()?.map(Site::dialect);
        Ok(Terms {
            dialect,
            ..self.settings()?.terms(self.folder())?
        })
    }

    /// Returns the terms from the problem's settings, with cargo-compete's suite filling in the
    /// rest.
    pub fn terms(&self) -> Result<Terms> {
        match self.suite_file()? {
            Some(suite) => compete::terms(&suite, &self.own_terms()?),
            None => self.own_terms(),
        }
    }

    /// Returns the site that the settings name, or else the site that hosts the `url`. Returns
    /// `None` if no file defines that site.
    pub fn site(&self) -> Result<Option<&'a Site>> {
        Ok(self.settings()?.site(self.sites).unwrap_or_default())
    }

    /// What `flags`, the problem and the project ask for together, and what the target requires.
    pub fn features(&self, flags: &Features) -> Result<Features> {
        let (own, project) = (self.settings()?, ProjectSettings::of(self.package)?);
        let from_flags = Some(flags.listed.clone()).filter(|listed| !listed.is_empty());
        let mut listed = from_flags.or(own.features).unwrap_or(project.features);
        listed.extend(self.target.required_features.iter().cloned());
        let no_default = own
            .no_default_features
            .unwrap_or(project.no_default_features);
        Ok(Features {
            listed,
            no_default: flags.no_default || no_default,
        })
    }

    pub fn samples_folder(&self) -> PathBuf {
        self.package_folder().join("samples").join(self.name())
    }

    pub fn has_samples(&self) -> bool {
        !self.is_hidden_by_a_bin()
            && (self.samples_folder().exists()
                || !matches!(self.suite_file(), Ok(None))
                || self
                    .settings()
                    .is_ok_and(|settings| settings.cases.is_some()))
    }

    pub fn library(&self) -> Option<&'a Target> {
        library_of(self.package)
    }

    /// The files and folders that are this problem's alone. Its source comes first.
    pub fn homes(&self) -> Vec<PathBuf> {
        let source = if self.has_own_folder() {
            self.folder()
        } else {
            self.main_file()
        };
        let own = [
            source.to_owned(),
            self.settings_file(),
            self.samples_folder(),
        ];
        own.into_iter()
            .chain(self.suite_file().unwrap_or_default())
            .collect()
    }

    /// The file with its cargo-compete suite, if it has one.
    pub(super) fn suite_file(&self) -> Result<Option<PathBuf>> {
        CompeteEntry::of(self.package, self.target).map_or(Ok(None), |entry| entry.suite_file())
    }

    /// An example may have the name of a bin, and then the name means the bin.
    fn is_hidden_by_a_bin(&self) -> bool {
        let is_namesake = |other: &Target| other.is_bin() && other.name == self.target.name;
        self.target.is_example() && self.package.targets.iter().any(is_namesake)
    }
}
