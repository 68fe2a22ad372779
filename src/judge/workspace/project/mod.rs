//! The Cargo project around the current folder.

pub mod contests;
mod problem;
pub mod selection;

pub use problem::{Features, Problem};

use anyhow::{Context, Result};
use cargo_metadata::{CrateType, MetadataCommand, Package, Target, TargetKind};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub struct Project {
    /// The nearest one.
    pub manifest: PathBuf,
    pub workspace_root: PathBuf,
    pub target_folder: PathBuf,
    /// Every member of the workspace.
    pub members: Vec<Package>,
}

impl Project {
    pub fn find() -> Result<Self> {
        Self::find_any()?
            .context("there is no Cargo project here or above; start one with `judge init DIR`")
    }

    /// Like [`Project::find`], but having none is no error.
    pub fn find_any() -> Result<Option<Self>> {
        let here = std::env::current_dir()?;
        let mut manifests = here.ancestors().map(|folder| folder.join("Cargo.toml"));
        let Some(manifest) = manifests.find(|manifest| manifest.is_file()) else {
            return Ok(None);
        };
        let metadata = MetadataCommand::new().no_deps().manifest_path(&manifest).exec();
        let metadata = metadata.context("cannot read the Cargo project")?;
        Ok(Some(Self {
            manifest,
            workspace_root: metadata.workspace_root.into(),
            target_folder: metadata.target_directory.into(),
            members: metadata.packages,
        }))
    }

    pub fn root(&self) -> &Path {
        self.manifest.parent().expect("a manifest is in a folder")
    }

    /// The package that new problems go into.
    pub fn package(&self) -> Result<&Package> {
        let own = self.members.iter().find(|package| package.manifest_path == self.manifest);
        own.context("this is a workspace; run judge in the folder of one of its packages")
    }

    /// The problems of the nearest package, or of every member if the manifest is a bare workspace.
    /// An example is among them only if it has samples.
    pub fn problems(&self) -> Vec<Problem<'_>> {
        let mut problems = self.candidates();
        problems.retain(|problem| problem.target.is_bin() || problem.has_samples());
        problems
    }

    /// Like [`Project::problems`], with every example.
    pub(super) fn candidates(&self) -> Vec<Problem<'_>> {
        problems_of(self.package().map_or(&self.members[..], std::slice::from_ref))
    }

    /// Those of all the members, whichever is nearest.
    pub(super) fn all_candidates(&self) -> Vec<Problem<'_>> {
        problems_of(&self.members)
    }

    /// Where `judge` keeps the files of one `purpose`, so that `cargo clean` removes them.
    pub fn scratch_folder(project: Option<&Self>, purpose: &str) -> PathBuf {
        let usual = || std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()).into();
        let target_folder = project.map_or_else(usual, |project| project.target_folder.clone());
        target_folder.join("judge").join(purpose)
    }
}

fn problems_of(packages: &[Package]) -> Vec<Problem<'_>> {
    let is_program = |target: &&Target| {
        (target.is_bin() || target.is_example())
            && target.crate_types.contains(&CrateType::Bin)
            && target.name != "judge"
    };
    let mut problems = Vec::new();
    for package in packages {
        let programs = package.targets.iter().filter(is_program);
        problems.extend(programs.map(|target| Problem { package, target, shares_name: false }));
    }
    let mut first_owners = HashMap::new();
    let mut shared = std::collections::HashSet::new();
    for problem in &problems {
        if *first_owners.entry(problem.name()).or_insert(&problem.package.id) != &problem.package.id
        {
            shared.insert(problem.name());
        }
    }
    for problem in &mut problems {
        problem.shares_name = shared.contains(problem.name());
    }
    problems.sort_by(|a, b| alphanumeric_sort::compare_str(a.label(), b.label()));
    problems
}

pub fn library_of(package: &Package) -> Option<&Target> {
    let is_library = |kind: &TargetKind| matches!(kind, TargetKind::Lib | TargetKind::RLib);
    package.targets.iter().find(|target| target.kind.iter().any(is_library))
}
