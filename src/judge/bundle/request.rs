//! All that `judge bundle` does for one problem: it bundles, checks, tests and saves.

use super::destination::Destination;
use super::testing::{self, BundleTest};
use super::{Bundle, BundleJob, Loss, SavedBundle, bundle};
use crate::build::dependencies::Cargo;
use crate::build::{Builder, first_lines};
use crate::cases;
use crate::judging::{Request, Suite};
use crate::process::{Program, Runner};
use crate::project::protection::ensure_replaceable;
use crate::project::written_bundles::write_bundle;
use crate::project::{Features, Problem, Project};
use crate::sites::Site;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

pub struct BundleRequest<'a> {
    pub project: &'a Project,
    pub problem: Problem<'a>,
    pub destination: Destination,
    pub features: Features,
    pub testing: Testing,
    /// The compiler for the test, in place of the usual one.
    pub rustc: Option<PathBuf>,
    /// The cases and the terms for the test.
    pub cases: Request,
    /// The bundle of a scored run, to take in place of a new one.
    pub saved: Option<SavedBundle>,
}

/// How far the bundle is tested.
#[derive(Clone, Copy, PartialEq)]
pub enum Testing {
    Skip,
    Compile,
    RunSamples,
}

/// What a bundle was shown to do.
pub enum Evidence {
    Untested,
    /// With the reason why no sample was run.
    OnlyCompiled(&'static str),
    /// The `unjudged` samples were run, but have no answer.
    Ran {
        passed: usize,
        unjudged: Vec<String>,
    },
}

pub enum Bundled {
    Ready {
        text: String,
        evidence: Evidence,
    },
    /// Why the bundle must not be submitted.
    Refused(String),
}

impl BundleRequest<'_> {
    /// Makes and tests the bundle. A bundle that is ready is also written to `output`.
    pub fn make(&self, runner: &Runner, output: Option<&Path>) -> Result<Bundled> {
        let job = self.job(runner)?;
        let bundle = match &self.saved {
            Some(saved) => saved.restore(&job)?,
            None => bundle(&job)?,
        };
        report_notes(runner, &bundle, job.site);
        let mut builder = Builder::new(runner, Some(self.project), self.features.clone());
        let bundled = self.examine(&job, &bundle, &mut builder)?;
        let Some(path) = output else {
            return Ok(bundled);
        };

        let in_use = || {
            let cases = self
                .cases
                .folder
                .iter()
                .flat_map(|folder| cases::files_in(folder));
            let read = builder.into_files_read().into_values().flatten();
            let programs = self.cases.terms.programs().flat_map(Program::files_named);
            cases
                .chain(programs)
                .chain(read)
                .chain(bundle.sources.clone())
        };
        ensure_replaceable(path, "rs", Some(self.project), in_use)
            .context("a bundle never replaces its own sources, or the project's files")?;
        if let Bundled::Ready { text, .. } = &bundled {
            write_bundle(self.project, path, text)?;
        }
        Ok(bundled)
    }

    fn job<'a>(&'a self, runner: &'a Runner) -> Result<BundleJob<'a>> {
        let problem = self.problem;
        let features = problem
            .features(&self.features)?
            .without_local(problem.package);
        let mut job = BundleJob {
            runner,
            problem,
            cargo: Cargo::new(runner, self.project, problem, features),
            site: &self.destination.site,
            edition: self.destination.edition,
            test_rustc: None,
            links_registry_crates: false,
        };
        job.test_rustc = match &self.rustc {
            _ if self.testing == Testing::Skip => None,
            // The compiler runs in the package's folder, where a relative path would mean something
            // else.
            Some(path) if path.components().count() > 1 => Some(std::path::absolute(path)?),
            Some(name) => Some(name.clone()),
            None => Some(testing::usual_rustc(&job)),
        };
        Ok(job)
    }

    fn examine(&self, job: &BundleJob, bundle: &Bundle, builder: &mut Builder) -> Result<Bundled> {
        let text = bundle.text.clone();
        if let Some(excess) = job.site.excess(&text) {
            return Ok(Bundled::Refused(format!(
                "{excess}\n{}",
                advice_on_size(bundle)
            )));
        } else if !bundle.faults.is_empty() {
            let faults = first_lines(&bundle.faults.join("\n"));
            return Ok(Bundled::Refused(format!(
                "it would fail on {}\n{faults}",
                job.site.name
            )));
        } else if self.testing == Testing::Skip {
            return Ok(Bundled::Ready {
                text,
                evidence: Evidence::Untested,
            });
        }
        let reason_not_to_run = self.reason_not_to_run()?;
        let suite = match reason_not_to_run {
            None => Some(self.suite(builder)?),
            Some(_) => None,
        };
        let unjudged = match testing::test(job, bundle, suite.as_ref())? {
            BundleTest::Passes { unjudged } => unjudged,
            BundleTest::Fails(cause) => return Ok(Bundled::Refused(cause)),
        };
        let evidence = match (reason_not_to_run, suite.map_or(0, |suite| suite.size())) {
            (Some(reason), _) => Evidence::OnlyCompiled(reason),
            (None, 0) => Evidence::OnlyCompiled("there are no samples to run"),
            (None, count) => Evidence::Ran {
                passed: count - unjudged.len(),
                unjudged,
            },
        };
        Ok(Bundled::Ready { text, evidence })
    }

    fn reason_not_to_run(&self) -> Result<Option<&'static str>> {
        if self.testing == Testing::Compile {
            return Ok(Some("--no-run skips the samples"));
        }
        let terms = self.cases.terms.clone().over(self.problem.terms()?);
        Ok(terms
            .lacks_interactor()
            .then_some("the problem is interactive"))
    }

    fn suite(&self, builder: &mut Builder) -> Result<Suite> {
        let suite = Suite::new(&self.cases, builder, Some(self.problem))?;
        let unread_files = suite.unread_files();
        ensure!(unread_files.is_empty(), unread_files.join("\n"));
        if let Some(folder) = &self.cases.folder {
            ensure!(
                suite.size() > 0,
                "there are no cases in {}",
                folder.display()
            );
        }
        Ok(suite)
    }
}

/// Reports what the user cannot easily see in the bundle.
fn report_notes(runner: &Runner, bundle: &Bundle, site: &Site) {
    for package in bundle.supplied.iter().map(|dependency| &dependency.package) {
        if let Some(supply) = site
            .supply_of(package)
            .filter(|supply| !supply.suits(package))
        {
            runner.warn(format!(
                "{} has {} {}, which is not compatible with this project's {}. Use that version in Cargo.toml",
                site.name, package.name, supply.version, package.version
            ));
        }
    }
    for name in &bundle.deciding_features {
        runner.note(format!(
            "the feature `{name}` is on, and changes the bundle; choose features with --features and --no-default-features"
        ));
    }
    if let Some(edition) = bundle.unchecked_edition {
        runner.note(format!(
            "some code is of edition {edition}, and --no-verify does not check that it means the same in the bundle"
        ));
    }
    let removed = match bundle.loss {
        Loss::Nothing => return,
        Loss::Comments => "comments",
        Loss::Indentation => "comments and indentation",
    };
    runner.note(format!(
        "removed {removed} to fit the size limit of {}",
        site.name
    ));
}

fn advice_on_size(bundle: &Bundle) -> String {
    let mut sizes = bundle.sizes.clone();
    sizes.sort_by_key(|(_, bytes)| std::cmp::Reverse(*bytes));
    let lines: String = sizes
        .iter()
        .map(|(name, bytes)| format!("{bytes:>9} bytes  {name}\n"))
        .collect();
    format!(
        "{lines}Comments and indentation are already removed. Make the largest part smaller. If it is a \
         crate, write the functions that you need yourself. If it is a table, compute it when the \
         program starts"
    )
}
