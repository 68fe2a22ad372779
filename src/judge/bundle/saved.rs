//! A bundle that is kept with a scored run, so that the very same text can be submitted later.

use super::destination::Destination;
use super::toolchain::Compiler;
use super::{Bundle, BundleJob, Loss, bundle, testing};
use crate::build::dependencies::Cargo;
use crate::files;
use crate::files::digest;
use crate::process::{Program, Runner};
use crate::project::{Features, Problem, Project};
use anyhow::{Context, Result, ensure};
use cargo_metadata::Edition;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct SavedBundle {
    pub text: String,
    #[serde(flatten)]
    pub facts: BundleFacts,
}

/// What must be known of a saved bundle to test and submit it.
#[derive(Clone, Serialize, Deserialize)]
pub struct BundleFacts {
    /// The name of the judge that it was made for.
    pub judge: String,
    pub edition: Edition,
    /// The packages that it expects that judge to supply.
    pub supplied: Vec<String>,
    /// A sentence for each place that would fail on the judge.
    pub faults: Vec<String>,
}

/// Gives a fault for each `option_env!` in `text` whose variable is set here, as it is not on the judge.
fn variables_built_in(text: &str) -> Vec<String> {
    let names = text
        .split("option_env!(\"")
        .skip(1)
        .filter_map(|rest| Some(rest.split_once('"')?.0));
    names
        .filter(|name| std::env::var_os(name).is_some())
        .map(|name| format!("the run was built with the variable {name}, which the judge lacks; write its value into the source"))
        .collect()
}

impl SavedBundle {
    /// Bundles and checks the sources that `program` was built from. The same sources are bundled
    /// only once.
    pub fn of(
        runner: &Runner,
        project: &Project,
        problem: Problem,
        features: &Features,
        program: &Program,
    ) -> Result<Self> {
        // The bundle is not run here, and LTO would only add seconds.
        let site = problem
            .settings()?
            .site(problem.sites)?
            .cloned()
            .unwrap_or_default()
            .without_lto();
        let features = problem.features(features)?.without_local(problem.package);
        let texts: Vec<Option<Vec<u8>>> = program
            .sources()
            .iter()
            .map(|file| std::fs::read(file).ok())
            .collect();
        let own_version = std::env::current_exe()?.metadata()?.modified()?;
        let version = digest((
            texts,
            std::fs::read(program.file())?,
            &site.name,
            &features,
            own_version,
        ));
        let record =
            Project::scratch_folder(Some(project), "bundled").join(digest(problem.main_file()));
        if let Ok((saved_version, saved)) =
            serde_json::from_slice::<(String, Self)>(&std::fs::read(&record).unwrap_or_default())
            && saved_version == version
        {
            return Ok(saved);
        }

        let mut job = BundleJob {
            runner,
            problem,
            cargo: Cargo::new(runner, project, problem, features),
            site: &site,
            edition: site.edition_for(problem.target.edition),
            test_rustc: None,
            links_registry_crates: false,
        };
        job.test_rustc = Some(testing::usual_rustc(&job));
        let Bundle {
            text,
            supplied,
            mut faults,
            ..
        } = bundle(&job)?;
        faults.extend(variables_built_in(&text));
        let supplied = supplied
            .iter()
            .map(|dependency| dependency.package.name.to_string())
            .collect();
        let saved = Self {
            text,
            facts: BundleFacts {
                judge: site.name.clone(),
                edition: job.edition,
                supplied,
                faults,
            },
        };
        files::write(&record, serde_json::to_vec(&(version, &saved))?)?;
        Ok(saved)
    }

    /// Returns `destination` with this bundle's edition. Fails if that is another judge.
    pub fn aim_at(&self, destination: Destination) -> Result<Destination> {
        ensure!(
            self.facts.judge == destination.site.name,
            "that run was bundled for another judge ({}); score the solution again for this one",
            self.facts.judge
        );
        Ok(Destination {
            edition: self.facts.edition,
            ..destination
        })
    }

    /// Makes it a bundle again, compiled for its test if the `job` has one.
    pub(super) fn restore(&self, job: &BundleJob) -> Result<Bundle> {
        let BundleFacts {
            supplied: names,
            faults,
            ..
        } = &self.facts;
        let mut supplied = Vec::new();
        for name in names {
            let found = job.cargo.graph()?.named(name, job.problem.package);
            supplied.push(
                found
                    .with_context(|| {
                        format!("that run uses the crate {name}; add it to Cargo.toml again")
                    })?
                    .clone(),
            );
        }
        let compiled = match &job.test_rustc {
            Some(rustc) => Some(
                Compiler::new(job, rustc.clone(), &supplied)?.compile(&self.text, job.edition)?,
            ),
            None => None,
        };
        Ok(Bundle {
            text: self.text.clone(),
            compiled,
            sources: Vec::new(),
            supplied,
            deciding_features: Default::default(),
            faults: faults.clone(),
            sizes: Vec::new(),
            unchecked_edition: None,
            loss: Loss::Nothing,
        })
    }
}
