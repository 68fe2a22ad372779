//! Builds before a contest what its commands would otherwise build when first used.
//!
//! A solution itself is quick to compile. The time goes to its dependencies and to our library,
//! once for each way of building. So those ways are all run on the package's own library.

use crate::build::dependencies::Cargo;
use crate::build::{Builder, Messages, Profile, first_lines};
use crate::bundle::{installed_rustc, projects_version};
use crate::files;
use crate::process::Runner;
use crate::project::{Features, Problem, Project};
use crate::settings::ProjectSettings;
use crate::sites::{RustVersion, Site};
use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;
use std::collections::BTreeMap;

/// The judges of a project, by their names.
pub type Judges<'a> = BTreeMap<&'a str, &'a Site>;

pub struct Prepared<'a> {
    pub judges: Judges<'a>,
    /// The compilers that rustup lacks, each with the names of the judges that use it.
    pub missing_compilers: BTreeMap<RustVersion, Vec<&'a str>>,
}

/// Prepares the project's package for its own judges, and for the `other_judges`.
pub fn prepare<'a>(
    runner: &Runner,
    project: &'a Project,
    other_judges: &[String],
) -> Result<Prepared<'a>> {
    let package = project.package()?;
    let judges = judges_of(project, package, other_judges)?;
    let stand_in = project
        .stand_in(package)
        .context("the package has no library and no problem; add one with `judge new NAME`")?;
    let features = stand_in
        .features(&Features::default())?
        .without_local(package);
    let builder = Builder::new(runner, Some(project), Features::default());
    build_for_solutions(&builder, stand_in, &judges)?;
    build_for_helpers(runner, project, features.clone())?;

    let _activity = runner.activity("building for bundles");
    let cargo = Cargo::new(runner, project, stand_in, features);
    cargo.graph()?;
    cargo.build(None)?;
    let own_version = projects_version(runner, stand_in.package_folder())?;
    let mut missing_compilers = BTreeMap::<RustVersion, Vec<&str>>::new();
    for (name, site) in &judges {
        let Some(version) = site.rustc else { continue };
        let supplies_a_dependency = package
            .dependencies
            .iter()
            .any(|dependency| site.supply_named(&dependency.name).is_some());
        match installed_rustc(runner, stand_in.package_folder(), version) {
            Some(rustc) if supplies_a_dependency => drop(cargo.build(Some(&rustc))?),
            None if own_version != Some(version) => {
                missing_compilers.entry(version).or_default().push(name)
            }
            _ => {}
        }
    }
    Ok(Prepared {
        judges,
        missing_compilers,
    })
}

fn judges_of<'a>(project: &'a Project, package: &Package, others: &[String]) -> Result<Judges<'a>> {
    let mut sites = Vec::new();
    for name in ProjectSettings::of(package)?.judge.iter().chain(others) {
        sites.push(project.sites.named(name)?);
    }
    // A problem whose settings are broken says so when it is tested.
    sites.extend(
        project
            .problems()
            .iter()
            .filter_map(|problem| problem.site().ok()?),
    );
    Ok(sites
        .into_iter()
        .map(|site| (site.name.as_str(), site))
        .collect())
}

fn build_for_solutions(builder: &Builder, stand_in: Problem, judges: &Judges) -> Result<()> {
    let mut variants = vec![("testing", None, Profile::Release)];
    variants.extend(
        judges
            .iter()
            .map(|(&name, &site)| (name, Some(site), Profile::Release)),
    );
    variants.extend([
        ("--debug", None, Profile::Debug),
        ("--max", None, Profile::Checked),
    ]);
    for (purpose, site, profile) in variants {
        let _activity = builder.runner.activity(format!("building for {purpose}"));
        ensure_built(&builder.warm_up(stand_in, site, profile)?, stand_in)?;
    }
    Ok(())
}

/// A half-written problem may fail, as its dependencies are built all the same.
fn ensure_built(messages: &Messages, stand_in: Problem) -> Result<()> {
    let is_built = messages
        .artifacts
        .iter()
        .any(|artifact| artifact.target.src_path == stand_in.target.src_path);
    let errors = messages.all_errors();
    let is_half_written = stand_in.target.is_bin() && !errors.is_empty();
    ensure!(
        is_built || is_half_written,
        "the project does not build\n{}",
        first_lines(&(errors + &messages.stderr))
    );
    Ok(())
}

/// Builds an empty program as a brute force is built, and then as the file of `-c` is.
fn build_for_helpers(runner: &Runner, project: &Project, features: Features) -> Result<()> {
    let _activity = runner.activity("building for stress tests, checkers and interactors");
    let file = Project::scratch_folder(Some(project), "empty.rs");
    files::write_if_changed(&file, "fn main() {}\n")?;
    let builder = Builder::new(runner, Some(project), features);
    for profile in [Profile::Checked, Profile::Release] {
        builder
            .rust_file(&file, None, profile)?
            .build
            .require("an empty helper")?;
    }
    Ok(())
}
