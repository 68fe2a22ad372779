//! The Cargo project around the current folder, and its problems.
//!
//! A [`Project`] has one [`Workspace`], or several in a cargo-compete repository. Each bin or
//! example of their packages is a [`Problem`], which finds its own settings and samples.
//! [`Project::select`] turns a word such as `abc348-a` or `a` into a [`selection::Selection`] of
//! problems, with the help of each problem's [`contests::ContestSlot`]. `protection` and
//! `written_bundles` keep our output from replacing the user's files.

pub mod contests;
pub mod failed_tests;
pub mod helpers;
pub mod library;
mod problem;
pub mod protection;
mod samples;
pub mod selection;
mod targets;
pub mod written_bundles;

pub use problem::{Features, Problem};
pub use samples::EXAMPLE_INPUT;

use crate::cases::compete;
use crate::files;
use crate::process::{parallel, tools};
use crate::sites::Sites;
use anyhow::{Context, Result, ensure};
use cargo_metadata::{MetadataCommand, Package, Target};
use judgekit::kit::checking::cases::{Stray, unowned};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
pub use targets::{is_program, library_of};

pub struct Project {
    /// The nearest `Cargo.toml`, or the `compete.toml` of a repository that has none at its top.
    pub manifest: PathBuf,
    /// The project's one workspace. In a cargo-compete repository, each package may be its own.
    pub workspaces: Vec<Workspace>,
    /// The manifests in such a repository that Cargo cannot read, each with a sentence about it.
    pub unreadable: BTreeMap<PathBuf, String>,
    pub sites: Sites,
}

#[derive(PartialEq)]
pub struct Workspace {
    pub root: PathBuf,
    pub target_folder: PathBuf,
    /// Where Cargo keeps what it needs only for building. That is usually the target folder.
    pub build_folder: PathBuf,
    pub members: Vec<Package>,
}

impl Workspace {
    /// Reads the workspace that `manifest` belongs to, as Cargo sees it from the folder `here`.
    fn read(manifest: &Path, here: &Path) -> Result<Self> {
        let mut cargo = MetadataCommand::new();
        let cargo = cargo
            .no_deps()
            .manifest_path(manifest)
            .current_dir(here)
            .cargo_command();
        let metadata = MetadataCommand::parse(tools::ask_without_runner("cargo metadata", cargo)?)?;
        Ok(Self {
            root: metadata.workspace_root.into(),
            build_folder: metadata
                .build_directory
                .unwrap_or(metadata.target_directory.clone())
                .into(),
            target_folder: metadata.target_directory.into(),
            members: metadata.packages,
        })
    }
}

impl Project {
    pub fn find() -> Result<Self> {
        Self::find_any()?
            .context("there is no Cargo project here or above; start one with `judge init DIR`")
    }

    /// Like [`Project::find`], but having none is no error.
    pub fn find_any() -> Result<Option<Self>> {
        let here = std::env::current_dir()?;
        for folder in here.ancestors() {
            let manifest = folder.join("Cargo.toml");
            if manifest.is_file() {
                let workspace =
                    Workspace::read(&manifest, &here).context("cannot read the Cargo project")?;
                let (workspaces, unreadable) = (vec![workspace], BTreeMap::new());
                let sites = Sites::around(folder)?;
                return Ok(Some(Self {
                    manifest,
                    workspaces,
                    unreadable,
                    sites,
                }));
            } else if folder.join(compete::CONFIGURATION).is_file() {
                return Self::of_repository(folder).map(Some);
            }
        }
        Ok(None)
    }

    /// All the packages of the cargo-compete repository whose top is `root`.
    fn of_repository(root: &Path) -> Result<Self> {
        let manifests = compete::manifests_below(root);
        let (mut workspaces, mut unreadable) = (Vec::<Workspace>::new(), BTreeMap::new());
        let read = |manifest: &PathBuf| {
            let workspace = Workspace::read(manifest, manifest.parent().unwrap_or(root));
            workspace.with_context(|| format!("cannot read {}", files::shown(manifest)))
        };
        for (manifest, workspace) in manifests.iter().zip(parallel::map(&manifests, read)) {
            match workspace {
                Ok(new) if workspaces.iter().any(|old| old.root == new.root) => {}
                Ok(new) => workspaces.push(new),
                Err(error) => drop(unreadable.insert(manifest.clone(), format!("{error:#}"))),
            }
        }
        ensure!(
            !workspaces.is_empty(),
            "there is no cargo-compete package below {}\n{}",
            root.display(),
            Vec::from_iter(unreadable.into_values()).join("\n")
        );
        let sites = Sites::around(root)?;
        Ok(Self {
            manifest: root.join(compete::CONFIGURATION),
            workspaces,
            unreadable,
            sites,
        })
    }

    pub fn root(&self) -> &Path {
        self.manifest.parent().expect("a manifest is in a folder")
    }

    pub fn members(&self) -> impl Iterator<Item = &Package> + Clone {
        self.workspaces
            .iter()
            .flat_map(|workspace| &workspace.members)
    }

    pub fn workspace_of(&self, package: &Package) -> &Workspace {
        let has_it = |workspace: &&Workspace| {
            workspace
                .members
                .iter()
                .any(|member| member.id == package.id)
        };
        self.workspaces
            .iter()
            .find(has_it)
            .expect("the package is one of this project's")
    }

    /// The package that new problems go into.
    pub fn package(&self) -> Result<&Package> {
        let own = self
            .members()
            .find(|package| package.manifest_path == self.manifest);
        own.context("this is a workspace; run judge in the folder of one of its packages")
    }

    /// The problems of the nearest package, or of every member if the manifest is a bare workspace.
    /// An example is among them only if it has samples.
    pub fn problems(&self) -> Vec<Problem<'_>> {
        let mut problems = self.candidates();
        problems.retain(|problem| problem.target.is_bin() || problem.has_samples());
        problems
    }

    /// The sentences about the unreadable packages that the `words` would select, as paths. No word
    /// selects them all.
    pub fn unreadable_among(&self, words: &[String]) -> impl Iterator<Item = &String> {
        let meant = self
            .unreadable
            .iter()
            .filter(|(manifest, _)| words.is_empty() || is_below_any(words, manifest));
        meant.map(|(_, sentence)| sentence)
    }

    /// What lies in `samples/` and belongs to no problem, in the packages that the `words` select as
    /// paths. No word selects the packages of [`Project::problems`].
    pub fn unowned_samples(&self, words: &[String]) -> Vec<Stray> {
        let mut manifests = BTreeSet::from([&*self.manifest]);
        if !words.is_empty() || self.package().is_err() {
            manifests.extend(
                self.members()
                    .map(|package| package.manifest_path.as_std_path()),
            );
        }
        manifests.retain(|manifest| words.is_empty() || is_below_any(words, manifest));
        let problems = self.all_candidates();
        let mut strays = Vec::new();
        for manifest in manifests {
            let own = problems
                .iter()
                .filter(|problem| problem.package.manifest_path == manifest);
            let names: Vec<&str> = own.map(Problem::name).collect();
            strays.extend(unowned(&manifest.with_file_name("samples"), &names));
        }
        strays
    }

    /// The other members below the nearest package that have samples.
    pub fn members_below(&self) -> BTreeSet<&str> {
        let mut nested = self.all_candidates();
        nested.retain(|problem| {
            let folder = problem.package_folder();
            self.package().is_ok()
                && folder != self.root()
                && folder.starts_with(self.root())
                && problem.has_samples()
        });
        nested
            .iter()
            .map(|problem| problem.package.name.as_str())
            .collect()
    }

    /// Like [`Project::problems`], with every example.
    pub(super) fn candidates(&self) -> Vec<Problem<'_>> {
        self.package().map_or_else(
            |_| self.all_candidates(),
            |package| problems_of([package], &self.sites),
        )
    }

    /// Returns the bins and examples of every workspace member, not only those of the nearest
    /// package.
    pub fn all_candidates(&self) -> Vec<Problem<'_>> {
        problems_of(self.members(), &self.sites)
    }

    /// Returns something of `package` to build for the sake of its dependencies. That is its
    /// library if it has one, since there may be no problem yet.
    pub fn stand_in<'a>(&'a self, package: &'a Package) -> Option<Problem<'a>> {
        let Some(target) = library_of(package) else {
            return problems_of([package], &self.sites).pop();
        };
        Some(Problem {
            package,
            target,
            sites: &self.sites,
            shares_name: false,
        })
    }

    /// Where `judge` keeps the files of one `purpose`, so that `cargo clean` removes them.
    pub fn scratch_folder(project: Option<&Self>, purpose: &str) -> PathBuf {
        let usual = || {
            std::env::var_os("CARGO_TARGET_DIR")
                .unwrap_or("target".into())
                .into()
        };
        let target_folder =
            project.map_or_else(usual, |project| project.workspaces[0].target_folder.clone());
        target_folder.join("judge").join(purpose)
    }
}

/// Whether one of the `words` is the path of a folder that holds `file`.
fn is_below_any(words: &[String], file: &Path) -> bool {
    let mut folders = words.iter().flat_map(|word| Path::new(word).canonicalize());
    folders.any(|folder| {
        file.canonicalize()
            .is_ok_and(|file| file.starts_with(folder))
    })
}

fn problems_of<'a>(
    packages: impl IntoIterator<Item = &'a Package>,
    sites: &'a Sites,
) -> Vec<Problem<'a>> {
    let is_problem = |target: &&Target| is_program(target) && target.name != "judge";
    let mut problems = Vec::new();
    for package in packages {
        let programs = package.targets.iter().filter(is_problem);
        problems.extend(programs.map(|target| Problem {
            package,
            target,
            sites,
            shares_name: false,
        }));
    }
    let mut first_owners = HashMap::new();
    let mut shared = std::collections::HashSet::new();
    for problem in &problems {
        if *first_owners
            .entry(problem.name())
            .or_insert(&problem.package.id)
            != &problem.package.id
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
