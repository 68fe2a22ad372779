//! Finds out which of a project's code compiles.

use crate::build::{Builder, Messages, cargo_in, first_lines, with_flags_for_all};
use crate::judging::Rules;
use crate::process::Runner;
use crate::project::{Features, Problem, Project};
use crate::sites::Site;
use crate::stress::KitProgram;
use anyhow::{Result, ensure};
use cargo_metadata::Artifact;
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Default)]
pub struct BuildResults {
    built: BTreeSet<Unit>,
    errors: String,
}

#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Unit {
    name: String,
    root: PathBuf,
    is_test: bool,
    variant: Variant,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Variant {
    feature_flags: Vec<String>,
    rustc_flags: Vec<String>,
    /// With the tests, the library has its feature `kit`, which a solution alone lacks.
    has_tests: bool,
}

impl BuildResults {
    /// Every target is checked as it is, and the problems with each problem's features and its judge's flags.
    pub fn of(runner: &Runner, project: &Project, with_helpers: bool) -> Result<Self> {
        let variant_of = |problem: &Problem| {
            let feature_flags = problem
                .features(&Features::default())?
                .without_local(problem.package)
                .flags();
            let rustc_flags = problem
                .site()?
                .map(Site::flags_for_cargo)
                .unwrap_or_default();
            anyhow::Ok(Variant {
                feature_flags,
                rustc_flags,
                has_tests: false,
            })
        };
        let mut variants = BTreeSet::from([Variant::default()]);
        variants.insert(Variant {
            has_tests: true,
            ..Variant::default()
        });
        variants.extend(project.problems().iter().flat_map(variant_of));
        let has_examples = project
            .problems()
            .iter()
            .any(|problem| problem.target.is_example());
        let mut checked = Self::default();
        for variant in variants {
            let mut targets = vec!["--lib", "--bins"];
            if variant.has_tests {
                targets = vec!["--workspace", "--all-targets"];
            } else if variant != Variant::default() {
                targets.extend(has_examples.then_some("--examples"));
            }
            let cargo = cargo_in(project.root())
                .with_arguments(["check", "--keep-going", "--message-format=json"])
                .with_arguments(targets)
                .with_arguments(&variant.feature_flags);
            let messages = Messages::of(
                runner,
                &with_flags_for_all(cargo, project.root(), &variant.rustc_flags)?,
                None,
            )?;
            checked.errors += &messages.all_errors();
            let is_users = |artifact: &Artifact| {
                project
                    .members()
                    .any(|member| member.id == artifact.package_id)
            };
            checked.built.extend(
                messages
                    .artifacts
                    .into_iter()
                    .filter(is_users)
                    .map(|artifact| Unit {
                        name: artifact.target.name,
                        root: artifact.target.src_path.into(),
                        is_test: artifact.profile.test,
                        variant: variant.clone(),
                    }),
            );
        }
        let helpers = if with_helpers {
            build_helpers(runner)
        } else {
            Vec::new()
        };
        for (name, built) in helpers {
            match built {
                Ok(()) => drop(checked.built.insert(Unit {
                    name,
                    ..Unit::default()
                })),
                Err(error) => checked.errors += &format!("{error:#}\n"),
            }
        }
        runner.cancel.check().map(|()| checked)
    }

    pub fn ensure_as_good_as(&self, before: &Self) -> Result<()> {
        let broken = before
            .built
            .difference(&self.built)
            .map(|unit| unit.name.as_str());
        let broken = Vec::from_iter(BTreeSet::from_iter(broken));
        ensure!(
            broken.is_empty(),
            "your own code would no longer build ({}):\n{}",
            broken.join(", "),
            first_lines(&self.errors)
        );
        Ok(())
    }
}

/// Builds the kits and the checkers, and gives the name of each with its result. The project is read
/// again each time, as the upgrade changes its manifest.
fn build_helpers(runner: &Runner) -> Vec<(String, Result<()>)> {
    let Ok(project) = &Project::find() else {
        return Vec::new();
    };
    let mut builder = Builder::new(runner, Some(project), Features::default());
    let mut results = Vec::new();
    for problem in project.problems() {
        let label = problem.label();
        if problem.file("kit.rs").is_some() {
            results.push((
                format!("the kit of {label}"),
                KitProgram::compile(&builder, problem).map(drop),
            ));
        }
        if let Some(terms) = problem
            .own_terms()
            .ok()
            .filter(|terms| !terms.lacks_interactor())
        {
            let built = Rules::new(&terms, &mut builder, Some(problem)).map(drop);
            results.push((format!("the checker or interactor of {label}"), built));
        }
    }
    results
}
