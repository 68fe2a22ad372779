//! The Cargo project around the current folder, and its problems.

use crate::workspace::config::{self, Config};
use anyhow::{Context, Result, bail};
use cargo_metadata::{MetadataCommand, Package, Target, TargetKind};
use std::path::{Path, PathBuf};

pub struct Project {
    pub manifest: PathBuf,
    pub target_folder: PathBuf,
    /// The package of the nearest manifest, or every member if that is a bare workspace.
    pub packages: Vec<Package>,
}

/// Any bin of the project, other than `judge`.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
}

impl Project {
    pub fn find() -> Result<Self> {
        let here = std::env::current_dir()?;
        let mut manifests = here.ancestors().map(|folder| folder.join("Cargo.toml"));
        let Some(manifest) = manifests.find(|manifest| manifest.is_file()) else {
            bail!("there is no Cargo project here or above; start one with `judge init DIR`");
        };
        let metadata = MetadataCommand::new().no_deps().manifest_path(&manifest).exec();
        let metadata = metadata.context("cannot read the Cargo project")?;
        let mut packages = metadata.packages;
        if packages.iter().any(|package| package.manifest_path == manifest) {
            packages.retain(|package| package.manifest_path == manifest);
        }
        Ok(Self { manifest, target_folder: metadata.target_directory.into(), packages })
    }

    pub fn root(&self) -> &Path {
        self.manifest.parent().expect("a manifest is in a folder")
    }

    /// The package that new problems go into.
    pub fn package(&self) -> Result<&Package> {
        let own = self.packages.iter().find(|package| package.manifest_path == self.manifest);
        own.context("this is a workspace; run judge in the folder of one of its packages")
    }

    pub fn problems(&self) -> Vec<Problem<'_>> {
        let mut problems = Vec::new();
        for package in &self.packages {
            let bins =
                package.targets.iter().filter(|target| target.is_bin() && target.name != "judge");
            problems.extend(bins.map(|target| Problem { package, target }));
        }
        problems.sort_by(|a, b| alphanumeric_sort::compare_str(a.name(), b.name()));
        problems
    }

    pub fn problem(&self, name: &str) -> Result<Problem<'_>> {
        let problems = self.problems();
        let named: Vec<_> = problems.iter().filter(|problem| problem.name() == name).collect();
        match named[..] {
            [problem] => Ok(*problem),
            [] => {
                let names: Vec<_> = problems.iter().map(|problem| problem.name()).collect();
                let known =
                    if names.is_empty() { "none yet".to_string() } else { names.join(", ") };
                bail!("there is no problem {name:?}; the problems are: {known}")
            }
            _ => bail!("several packages have a bin {name:?}; run judge in the folder of one"),
        }
    }
}

/// Where `judge` keeps the files of one `purpose`, so that `cargo clean` removes them.
pub fn scratch_folder(target_folder: &Path, purpose: &str) -> PathBuf {
    target_folder.join("judge").join(purpose)
}

impl<'a> Problem<'a> {
    pub fn name(&self) -> &'a str {
        &self.target.name
    }

    pub fn main_file(&self) -> &'a Path {
        self.target.src_path.as_std_path()
    }

    pub fn folder(&self) -> &'a Path {
        self.main_file().parent().expect("a source file is in a folder")
    }

    /// A file of the problem's own folder. A bin of one file, such as `src/bin/a.rs`, has none.
    pub fn file(&self, name: &str) -> Option<PathBuf> {
        let path = self.folder().join(name);
        (self.main_file().ends_with("main.rs") && path.is_file()).then_some(path)
    }

    pub fn config(&self) -> Result<Config> {
        match self.file(config::FILE_NAME) {
            Some(_) => Config::load(self.folder()),
            None => Ok(Config::default()),
        }
    }

    pub fn samples_folder(&self) -> PathBuf {
        self.package.manifest_path.as_std_path().with_file_name("samples").join(self.name())
    }

    pub fn library(&self) -> Option<&'a Target> {
        library_of(self.package)
    }
}

pub fn library_of(package: &Package) -> Option<&Target> {
    let is_library = |kind: &TargetKind| matches!(kind, TargetKind::Lib | TargetKind::RLib);
    package.targets.iter().find(|target| target.kind.iter().any(is_library))
}
