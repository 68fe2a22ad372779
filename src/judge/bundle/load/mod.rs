//! Finds the crates that a solution names, and reads each into one text.
//!
//! Other people's crates can be huge, and a build script must be compiled before it can run. So
//! such a crate starts empty, is read once the solution is found to reach it, and has its script
//! run last.

mod attributes;
mod conditions;
mod modules;
mod third_party;
mod words;

pub use modules::Gathered;

use super::BundleJob;
use crate::build::dependencies::{Dependency, DependencyGraph, enabled_features};
use crate::project::library::is_library;
use crate::project::library_of;
use crate::syntax::text::{Mark, Text};
use crate::syntax::tokens::Tokens;
use anyhow::{Result, bail, ensure};
use cargo_metadata::{DependencyKind, Edition, Package, Target};
use conditions::Configuration;
use modules::ModuleReader;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use words::Words;

/// The index of the solution's own crate.
pub const SOLUTION: usize = 0;

/// For other people's crates. One such as `libc` would take minutes to prune, and still not fit.
const LARGEST_CRATE: usize = 2_000_000;

pub struct Crate {
    pub name: String,
    pub edition: Edition,
    /// Whether it is judgekit's library.
    pub is_judgekit: bool,
    /// All its modules, inline.
    pub text: Text,
    /// The crates that it names, by the names that it has for them.
    pub externs: BTreeMap<String, Extern>,
    /// A comment that credits its authors, unless it is the user's own.
    pub notice: Text,
}

#[derive(Clone)]
pub enum Extern {
    /// An index into the list of crates.
    Inlined(usize),
    /// The judge has it, under this name.
    Supplied(String),
}

/// What is known of a crate while its dependencies are being found.
struct Origin {
    package: Package,
    /// Nothing for the crates of the problem's own package.
    dependency: Option<Dependency>,
    stage: Readiness,
    words: Words,
}

#[derive(Clone, Copy, PartialEq)]
enum Readiness {
    Unread,
    /// The conditions that its build script sets are still open.
    Unscripted,
    Ready,
}

pub struct Loader<'a> {
    job: &'a BundleJob<'a>,
    solution: Configuration,
    pub crates: Vec<Crate>,
    /// One for each crate.
    origins: Vec<Origin>,
    pub files: Vec<PathBuf>,
    /// The dependencies that are left to the judge.
    supplied: Vec<Dependency>,
}

/// Only the solution's own crate, with `main` for its main file.
pub fn load_solution(job: &BundleJob, main: Text) -> Result<Gathered> {
    let configuration = &solution_configuration(job)?;
    let reader = ModuleReader {
        configuration,
        caller: configuration,
        is_solution: true,
        edition: job.problem.target.edition,
    };
    reader.gather(job.problem.main_file(), main)
}

fn solution_configuration(job: &BundleJob) -> Result<Configuration> {
    let package = job.problem.package;
    let features = enabled_features(package, &job.cargo.features)?;
    let script_cfgs = has_build_script(package).then(|| job.cargo.script_cfgs(package, &features));
    Ok(Configuration {
        script_cfgs: script_cfgs.transpose()?.unwrap_or_default(),
        features,
        is_users: true,
    })
}

pub fn crate_name(target: &Target) -> String {
    target.name.replace('-', "_")
}

impl<'a> Loader<'a> {
    /// `main` takes the place of the problem's main file.
    pub fn new(job: &'a BundleJob, main: Text) -> Result<Self> {
        let (crates, origins, files, supplied) = Default::default();
        let solution = solution_configuration(job)?;
        let mut loader = Self {
            job,
            solution,
            crates,
            origins,
            files,
            supplied,
        };
        loader.add_users(job.problem.target, main)?;
        let library = library_of(job.problem.package);
        if let Some(library) = library.filter(|target| loader.names(SOLUTION, &crate_name(target)))
        {
            let index = loader.add_users(library, Text::read(library.src_path.as_std_path())?)?;
            loader.crates[SOLUTION]
                .externs
                .insert(crate_name(library), Extern::Inlined(index));
        }
        if loader.may_name_a_dependency() {
            loader.follow()?;
        }
        Ok(loader)
    }

    /// Reads those of the crates at `indices` that are unread, and says whether there were any.
    pub fn read_more(&mut self, indices: &BTreeSet<usize>) -> Result<bool> {
        let unread = indices
            .iter()
            .copied()
            .filter(|&indice| self.origins[indice].stage == Readiness::Unread);
        self.read_all(unread.collect(), Readiness::Unscripted)
    }

    /// The same for the crates whose build scripts have not run, which are then read again.
    pub fn run_scripts(&mut self, indices: &BTreeSet<usize>) -> Result<bool> {
        let unscripted = indices
            .iter()
            .copied()
            .filter(|&indice| self.origins[indice].stage == Readiness::Unscripted);
        self.read_all(unscripted.collect(), Readiness::Ready)
    }

    /// Fails if someone else's crate that is `surely` needed leads to a `needed` one that cannot be
    /// read. rustc might still find that unused, but would take minutes over such crates.
    pub fn refuse_unreadable(
        &self,
        surely: &BTreeSet<usize>,
        needed: &BTreeSet<usize>,
    ) -> Result<()> {
        let mut pending: Vec<_> = surely
            .iter()
            .copied()
            .filter(|&krate| self.origins[krate].package.source.is_some())
            .collect();
        let mut unseen = needed.clone();
        while let Some(index) = pending.pop() {
            let Crate { text, externs, .. } = &self.crates[index];
            if let Some(Mark::Unreadable(message)) = text.marks_in(0..1).next() {
                bail!("{message}");
            }
            pending.extend(externs.values().filter_map(|dependency| match dependency {
                Extern::Inlined(index) => unseen.take(index),
                Extern::Supplied(_) => None,
            }));
        }
        Ok(())
    }

    /// The index of judgekit's library, if the solution may use it.
    pub fn library(&self) -> Option<usize> {
        self.crates.iter().position(|krate| krate.is_judgekit)
    }

    /// The judge's crates that these `tokens` name.
    pub fn supplied_to(&self, tokens: &Tokens) -> Vec<Dependency> {
        let is_named = |name: String| tokens.iter().any(|token| token.text == name);
        self.supplied
            .iter()
            .filter(|dependency| is_named(crate_name(&dependency.target)))
            .cloned()
            .collect()
    }

    fn read_all(&mut self, indices: Vec<usize>, stage: Readiness) -> Result<bool> {
        for &index in &indices {
            self.read(index, stage)?;
            self.follow()?;
        }
        Ok(!indices.is_empty())
    }

    fn names(&self, index: usize, name: &str) -> bool {
        let Words {
            heads, arguments, ..
        } = &self.origins[index].words;
        heads.contains(name)
            || arguments.contains(name)
            || self
                .origins
                .iter()
                .any(|origin| origin.words.exported_heads.contains(name))
    }

    /// Asking for Cargo's graph is slow and may need the network, so it is done only in doubt.
    /// The manifest does not settle it, as a package may call its library by another name.
    fn may_name_a_dependency(&self) -> bool {
        let is_local = |head: &str| {
            self.origins
                .iter()
                .any(|origin| origin.words.bindings.contains(head))
                || self.crates[1..].iter().any(|library| library.name == head)
        };
        let has_unknown = self
            .origins
            .iter()
            .flat_map(|origin| origin.words.possible_crates())
            .any(|crate_name| !is_local(crate_name));
        let has_features =
            !self.solution.features.is_empty() || !self.job.cargo.features.listed.is_empty();
        let may_apply = |dependency: &&cargo_metadata::Dependency| {
            let is_for_program =
                dependency.kind == DependencyKind::Normal || self.job.problem.target.is_example();
            is_for_program && (has_features || !dependency.optional)
        };
        self.job
            .problem
            .package
            .dependencies
            .iter()
            .filter(may_apply)
            .any(|dependency| {
                let name = dependency
                    .rename
                    .as_ref()
                    .unwrap_or(&dependency.name)
                    .replace('-', "_");
                has_unknown
                    || dependency.path.is_some()
                    || (0..self.origins.len()).any(|index| self.names(index, &name))
            })
    }

    /// Adds every dependency that a loaded crate names, until there are no more.
    fn follow(&mut self) -> Result<()> {
        let graph = self.job.cargo.graph()?;
        loop {
            let wanted = (0..self.origins.len()).find_map(|index| {
                let is_new = |dependency: &&Dependency| {
                    self.names(index, &dependency.name)
                        && !self.crates[index].externs.contains_key(&dependency.name)
                };
                Some((
                    index,
                    graph
                        .dependencies(&self.origins[index].package)
                        .iter()
                        .find(is_new)?,
                ))
            });
            let Some((index, dependency)) = wanted else {
                return Ok(());
            };
            let found = self.provide(dependency, graph);
            self.crates[index]
                .externs
                .insert(dependency.name.clone(), found.clone());
            // What acts unnamed, as an allocator does, is seen only in a crate that is read.
            let Words { heads, linked, .. } = &self.origins[index].words;
            let is_near = index == SOLUTION || dependency.package.source.is_none();
            let is_urgent = is_near && heads.contains(&dependency.name)
                || linked.contains(&dependency.name)
                || dependency.target.is_proc_macro();
            match found {
                Extern::Inlined(it) if is_urgent && self.origins[it].stage == Readiness::Unread => {
                    self.read(it, Readiness::Unscripted)?
                }
                _ => {}
            }
        }
    }

    fn provide(&mut self, dependency: &Dependency, graph: &DependencyGraph) -> Extern {
        let Dependency {
            package, target, ..
        } = dependency;
        // An inlined crate gets the judge's copy only if that is a version it was written for.
        let is_direct = graph
            .dependencies(self.job.problem.package)
            .iter()
            .any(|dependency| dependency.package.id == package.id);
        let is_linked = self.job.links_registry_crates && package.source.is_some();
        if is_linked
            || self
                .job
                .site
                .supply_of(package)
                .is_some_and(|supply| is_direct || supply.suits(package))
        {
            if self
                .supplied
                .iter()
                .all(|known| known.package.id != package.id)
            {
                self.supplied.push(dependency.clone());
            }
            return Extern::Supplied(crate_name(target));
        }
        let known = self
            .origins
            .iter()
            .skip(1)
            .position(|origin| origin.package.id == package.id);
        Extern::Inlined(known.map_or_else(|| self.add(target, Some(dependency)), |index| index + 1))
    }

    /// Brings a dependency to `stage`, or further if it has no build script.
    fn read(&mut self, index: usize, stage: Readiness) -> Result<()> {
        let dependency = self.origins[index]
            .dependency
            .clone()
            .expect("the user's crates are ready");
        let Dependency {
            package, target, ..
        } = &dependency;
        let has_script = has_build_script(package) && !target.is_proc_macro();
        let stage = if has_script { stage } else { Readiness::Ready };
        let text = match target.is_proc_macro() {
            true => third_party::procedural_macros(package, target),
            false => self.text_of(&dependency, has_script && stage == Readiness::Ready),
        };
        self.crates[index].notice = third_party::notice(package, target);
        // A crate that cannot be read matters only if the solution turns out to reach it.
        self.fill(
            index,
            text.unwrap_or_else(|error| third_party::unreadable(package, &error)),
            stage,
        )
    }

    fn text_of(&mut self, dependency: &Dependency, runs_script: bool) -> Result<Text> {
        let Dependency {
            package,
            target,
            features,
            ..
        } = dependency;
        let script_cfgs = runs_script.then(|| self.job.cargo.script_cfgs(package, features));
        let configuration = &Configuration {
            features: features.clone(),
            script_cfgs: script_cfgs.transpose()?.unwrap_or_default(),
            is_users: false,
        };
        let reader = ModuleReader {
            configuration,
            caller: &self.solution,
            is_solution: false,
            edition: target.edition,
        };
        let path = target.src_path.as_std_path();
        let gathered = reader.gather(path, Text::read(path)?)?;
        let is_too_large = package.source.is_some() && gathered.text.len() > LARGEST_CRATE;
        ensure!(
            !is_too_large,
            "it has more than {LARGEST_CRATE} bytes of code"
        );
        self.files.extend(gathered.files);
        Ok(gathered.text)
    }

    /// Adds a crate of the problem's own package, whose root file is `root`.
    fn add_users(&mut self, target: &Target, root: Text) -> Result<usize> {
        let is_solution = self.origins.is_empty();
        let reader = ModuleReader {
            configuration: &self.solution,
            caller: &self.solution,
            is_solution,
            edition: target.edition,
        };
        let gathered = reader.gather(target.src_path.as_std_path(), root)?;
        self.files.extend(gathered.files);
        let index = self.add(target, None);
        self.fill(index, gathered.text, Readiness::Ready)?;
        Ok(index)
    }

    /// Adds an empty crate, and returns its index.
    fn add(&mut self, target: &Target, dependency: Option<&Dependency>) -> usize {
        let package = dependency
            .map_or(self.job.problem.package, |dependency| &dependency.package)
            .clone();
        let (words, text, externs, notice) = Default::default();
        let (dependency, stage) = (dependency.cloned(), Readiness::Unread);
        let is_judgekit = is_library(&package) && !self.crates.is_empty();
        self.origins.push(Origin {
            package,
            dependency,
            stage,
            words,
        });
        self.crates.push(Crate {
            name: crate_name(target),
            // Our library is written to mean the same in edition 2021 and in 2024.
            edition: if is_judgekit {
                self.job.edition.max(Edition::E2021)
            } else {
                target.edition
            },
            is_judgekit,
            text,
            externs,
            notice,
        });
        self.crates.len() - 1
    }

    fn fill(&mut self, index: usize, text: Text, stage: Readiness) -> Result<()> {
        let origin = &mut self.origins[index];
        (origin.words, origin.stage) = (Words::of(&Tokens::of(&text)?), stage);
        self.crates[index].text = text;
        Ok(())
    }
}

fn has_build_script(package: &Package) -> bool {
    package.targets.iter().any(Target::is_custom_build)
}
