//! Gathers a problem's cases from all the places that can have some.

use super::Problem;
use crate::cases::fetched::{FullTests, library_checker_name};
use crate::cases::{self, Case, CaseSet, compete};
use crate::files;
use crate::sites::Service;
use anyhow::{Result, ensure};
use std::path::PathBuf;

/// The input of the sample that `judge new` writes for its example.
pub const EXAMPLE_INPUT: &str = "1 2\n";

impl Problem<'_> {
    /// The cases that `judge test` runs, with their terms: those in the samples folder, of a
    /// cargo-compete suite and of the setting `cases`, and the judge's full tests if they were fetched.
    ///
    /// A scored problem's many inputs are left to `judge score`. Only the first stands in for
    /// missing samples, or for the one of `judge new`.
    pub fn samples(&self) -> Result<CaseSet> {
        let mut samples = self.own_samples()?;
        if self.settings()?.objective.is_some() {
            let is_example = |case: &Case| {
                std::fs::read(&case.input).is_ok_and(|input| input == EXAMPLE_INPUT.as_bytes())
            };
            if samples.cases().all(is_example) {
                samples.truncate(0);
                let mut inputs = self.scored_inputs()?;
                inputs.truncate(1);
                samples.append(inputs, "inputs");
            }
        } else if let Some(folder) = self.cases_folder()? {
            let more = cases::read(&folder)?.over(&self.terms()?);
            ensure!(
                more.cases().next().is_some() || !more.strays.is_empty(),
                "the setting `cases` names {}, which has no cases",
                files::shown(&folder)
            );
            samples.append(more, "cases");
        }
        self.add_full_tests(&mut samples)?;
        Ok(samples)
    }

    /// Where its judge's full tests belong, if it is from Library Checker or Aizu. They may not be
    /// there yet. A Library Checker problem has no place until the repository is cloned.
    pub fn full_tests(&self) -> Result<Option<FullTests>> {
        let Some(url) = self.settings()?.url else {
            return Ok(None);
        };
        if let Some(name) = library_checker_name(&url) {
            return Ok(FullTests::of_library_checker(&name));
        } else if !self.is_on_aizu()? {
            return Ok(None);
        }
        let folder = self.aizu_folder();
        Ok(if folder.exists() {
            Some(FullTests { folder })
        } else {
            FullTests::of_aizu(&url).ok()
        })
    }

    /// Where `judge fetch` puts Aizu's tests.
    pub fn aizu_folder(&self) -> PathBuf {
        self.samples_folder().join("aizu")
    }

    pub fn is_on_aizu(&self) -> Result<bool> {
        let Some(url) = self.settings()?.url else {
            return Ok(false);
        };
        let site = self.sites.hosting(&url).or(self.site()?);
        Ok(site.is_some_and(|site| site.service == Some(Service::Aizu)))
    }

    /// The inputs that `judge score` runs: those of the setting `cases`, or else of the contest's
    /// tools, or else the samples.
    pub fn scored_inputs(&self) -> Result<CaseSet> {
        let inputs = match (self.cases_folder()?, self.tools_folder()) {
            (Some(folder), _) => cases::read_inputs(&folder)?,
            (None, Some(tools)) => cases::all_files(&tools.join("in"))?,
            (None, None) => return self.own_samples(),
        };
        Ok(inputs.over(&self.terms()?))
    }

    /// The folder that the setting `cases` names, unless that is the samples folder itself.
    pub fn cases_folder(&self) -> Result<Option<PathBuf>> {
        let Some(folder) = self.settings()?.cases.map(|path| self.folder().join(path)) else {
            return Ok(None);
        };
        ensure!(
            folder.is_dir(),
            "the setting `cases` names {}, which is not a folder. The path starts at the folder of {}",
            files::shown(&folder),
            files::shown(&self.settings_file())
        );
        let is_samples_folder =
            folder.canonicalize().ok() == self.samples_folder().canonicalize().ok();
        Ok((!is_samples_folder).then_some(folder))
    }

    fn add_full_tests(&self, samples: &mut CaseSet) -> Result<()> {
        let is_apart = |tests: &FullTests| !tests.folder.starts_with(self.samples_folder());
        let Some(tests) = self.full_tests()?.filter(is_apart) else {
            return Ok(());
        };
        if tests.is_complete() {
            let terms = self.terms()?;
            let mut full = cases::read(&tests.folder)?.over(&terms);
            // The problem's own limits come first. The judge's checker serves the samples too.
            for group in &mut full.groups {
                group.terms.time = terms.time.or(group.terms.time);
                group.terms.memory = terms.memory.or(group.terms.memory);
            }
            let checkers = full
                .groups
                .first()
                .map(|group| group.terms.checkers.clone())
                .unwrap_or_default();
            for group in samples
                .groups
                .iter_mut()
                .filter(|group| group.terms.checkers.is_empty())
            {
                group.terms.checkers = checkers.clone();
            }
            samples.append(full, "full");
        } else if tests.has_any_test() {
            samples.warnings.push(format!(
                "the full tests are incomplete or damaged, and are not run; `judge fetch {}` gets them again",
                self.label()
            ));
        }
        Ok(())
    }

    fn own_samples(&self) -> Result<CaseSet> {
        let mut samples = cases::read(&self.samples_folder())?.over(&self.terms()?);
        if let Some(suite) = self.suite_file()? {
            compete::add_cases(&suite, &self.own_terms()?, &mut samples)?;
        }
        Ok(samples)
    }
}
