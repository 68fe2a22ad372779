//! Finds the crates that a solution names, and reads each into one text.
//!
//! A [`Loader`] holds the list of [`Crate`]s, with the solution first. Each crate that a crate
//! names is an [`Extern`]: either another entry of that list, or a crate that the judge supplies.
//! `modules` joins a crate's files, `included` adds its data, `conditions` settles its `cfg`s, and `words` finds the names
//! that may be those of other crates.
//!
//! Other people's crates can be huge, and a build script must be compiled before it can run. So
//! such a crate starts empty, is read once the solution is found to reach it, and has its script
//! run last. Take a solution that calls `maths::gcd`, where `maths` depends on `bigint`:
//!
//! ```text
//! Loader::new    reads the solution and `maths`, and adds `bigint` as an empty crate
//! read_more      reads `bigint`, if pruning finds that `gcd` may use it
//! run_scripts    runs its build script and reads it again, if its needed code has a `cfg`
//! ```

mod attributes;
mod conditions;
mod included;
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
use included::DataFolders;
use modules::ModuleReader;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use words::Words;

/// The index of the solution's own crate.
pub const SOLUTION: usize = 0;

/// The most bytes of code in someone else's crate. A crate such as `libc` would take minutes to
/// prune, and still not fit.
const LARGEST_CRATE: usize = 2_000_000;

/// One crate that goes into the bundle.
pub struct Crate {
    pub name: String,
    pub edition: Edition,
    /// Whether the crate is judgekit's library.
    pub is_judgekit: bool,
    /// The crate's source, with all its modules inline.
    pub text: Text,
    /// The crates that this crate names, by the names that it has for them.
    pub externs: BTreeMap<String, Extern>,
    /// A comment that credits its authors, unless it is the user's own.
    pub notice: Text,
}

/// Where a dependency comes from.
#[derive(Clone)]
pub enum Extern {
    /// The crate is in the bundle, at this index of the loader's list.
    Inlined(usize),
    /// The judge has the crate, under this name.
    Supplied(String),
}

/// What is known of a crate while its dependencies are being found.
struct Origin {
    package: Package,
    /// `None` for the crates of the problem's own package.
    dependency: Option<Dependency>,
    stage: Readiness,
    words: Words,
}

/// How far a crate has been loaded.
#[derive(Clone, Copy, PartialEq)]
enum Readiness {
    Unread,
    /// The crate is read, but the conditions that its build script sets are still open.
    Unscripted,
    Ready,
}

/// The crates of one bundle, which are read as they turn out to be needed.
pub struct Loader<'a> {
    job: &'a BundleJob<'a>,
    solution: Configuration,
    pub crates: Vec<Crate>,
    /// The origin of each of the `crates`, at the same index.
    origins: Vec<Origin>,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
    /// The dependencies that are left to the judge.
    supplied: Vec<Dependency>,
}

/// Reads only the solution's own crate, with `main` for its main file.
pub fn load_solution(job: &BundleJob, main: Text) -> Result<Gathered> {
    let configuration = &solution_configuration(job)?;
    let reader = ModuleReader {
        configuration,
        caller: configuration,
        is_solution: true,
        edition: job.problem.target.edition,
        data: Some(data_folders(job, job.problem.package)),
    };
    reader.gather(job.problem.main_file(), main)
}

fn data_folders<'a>(job: &'a BundleJob, package: &'a Package) -> DataFolders<'a> {
    let folder = package
        .manifest_path
        .parent()
        .expect("a manifest is in a folder");
    DataFolders {
        package: folder.as_std_path(),
        workspace: &job.cargo.project.workspace_of(job.problem.package).root,
    }
}

fn solution_configuration(job: &BundleJob) -> Result<Configuration> {
    let package = job.problem.package;
    let features = enabled_features(package, &job.cargo.features)?;
    let mut script_cfgs = BTreeSet::new();
    if has_build_script(package) {
        script_cfgs = job.cargo.script_cfgs(package, &features)?;
    }
    Ok(Configuration {
        script_cfgs,
        features,
        is_users: true,
    })
}

/// The name by which code refers to the crate of `target`.
pub fn crate_name(target: &Target) -> String {
    target.name.replace('-', "_")
}

impl<'a> Loader<'a> {
    /// Reads the solution, and the crates that it names. `main` takes the place of the problem's
    /// main file.
    pub fn new(job: &'a BundleJob, main: Text) -> Result<Self> {
        let mut loader = Self {
            job,
            solution: solution_configuration(job)?,
            crates: Vec::new(),
            origins: Vec::new(),
            files: Vec::new(),
            supplied: Vec::new(),
        };
        loader.add_users(job.problem.target, main)?;
        if let Some(library) = library_of(job.problem.package)
            && loader.names(SOLUTION, &crate_name(library))
        {
            let index = loader.add_users(library, Text::read(library.src_path.as_std_path())?)?;
            loader.crates[SOLUTION]
                .externs
                .insert(crate_name(library), Extern::Inlined(index));
        }
        if loader.may_name_a_dependency() {
            loader.add_named_dependencies()?;
        }
        Ok(loader)
    }

    /// Reads the unread crates among `indices`. Returns whether there were any.
    pub fn read_more(&mut self, indices: &BTreeSet<usize>) -> Result<bool> {
        self.advance(indices, Readiness::Unread, Readiness::Unscripted)
    }

    /// Runs the build scripts that have not run among the crates at `indices`, and reads those
    /// crates again. Returns whether there were any.
    pub fn run_scripts(&mut self, indices: &BTreeSet<usize>) -> Result<bool> {
        self.advance(indices, Readiness::Unscripted, Readiness::Ready)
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

    /// Brings the crates among `indices` that are at the stage `from` to the stage `to`. Returns
    /// whether there were any.
    fn advance(
        &mut self,
        indices: &BTreeSet<usize>,
        from: Readiness,
        to: Readiness,
    ) -> Result<bool> {
        let mut chosen = indices.clone();
        chosen.retain(|&index| self.origins[index].stage == from);
        for &index in &chosen {
            self.read(index, to)?;
            self.add_named_dependencies()?;
        }
        Ok(!chosen.is_empty())
    }

    /// Whether the crate at `index` may use a crate called `name`.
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

    /// Whether the code that is loaded may name a dependency.
    ///
    /// Asking for Cargo's graph is slow and may need the network, so it is done only in doubt.
    /// The manifest does not settle it, as a package may call its library by another name.
    fn may_name_a_dependency(&self) -> bool {
        let mut heads = self
            .origins
            .iter()
            .flat_map(|origin| origin.words.possible_crates());
        let has_unknown_head = heads.any(|head| !self.is_local_name(head));
        let has_features =
            !self.solution.features.is_empty() || !self.job.cargo.features.listed.is_empty();
        for dependency in &self.job.problem.package.dependencies {
            let is_for_program =
                dependency.kind == DependencyKind::Normal || self.job.problem.target.is_example();
            let may_be_on = has_features || !dependency.optional;
            if !is_for_program || !may_be_on {
                continue;
            }
            let name = dependency.rename.as_ref().unwrap_or(&dependency.name);
            let name = name.replace('-', "_");
            let is_named = (0..self.origins.len()).any(|index| self.names(index, &name));
            if has_unknown_head || dependency.path.is_some() || is_named {
                return true;
            }
        }
        false
    }

    /// Whether `name` is that of a module, an import or a library that is loaded.
    fn is_local_name(&self, name: &str) -> bool {
        self.origins
            .iter()
            .any(|origin| origin.words.bindings.contains(name))
            || self.crates[1..].iter().any(|library| library.name == name)
    }

    /// Adds every dependency that a loaded crate names, until there are no more.
    fn add_named_dependencies(&mut self) -> Result<()> {
        let graph = self.job.cargo.graph()?;
        while let Some((user, dependency)) = self.next_dependency(graph) {
            let found = self.provide(dependency, graph);
            self.crates[user]
                .externs
                .insert(dependency.name.clone(), found.clone());
            if let Extern::Inlined(index) = found
                && self.origins[index].stage == Readiness::Unread
                && self.must_read_now(user, dependency)
            {
                self.read(index, Readiness::Unscripted)?;
            }
        }
        Ok(())
    }

    /// The first dependency that a crate names and does not have yet, after that crate's index.
    fn next_dependency<'graph>(
        &self,
        graph: &'graph DependencyGraph,
    ) -> Option<(usize, &'graph Dependency)> {
        for (index, origin) in self.origins.iter().enumerate() {
            for dependency in graph.dependencies(&origin.package) {
                let is_added = self.crates[index].externs.contains_key(&dependency.name);
                if !is_added && self.names(index, &dependency.name) {
                    return Some((index, dependency));
                }
            }
        }
        None
    }

    /// Whether a dependency of the crate `user` must be read before pruning asks for it. Code that
    /// acts without being named, as an allocator does, is seen only in a crate that is read.
    fn must_read_now(&self, user: usize, dependency: &Dependency) -> bool {
        let words = &self.origins[user].words;
        let is_near = user == SOLUTION || dependency.package.source.is_none();
        (is_near && words.heads.contains(&dependency.name))
            || words.linked.contains(&dependency.name)
            || dependency.target.is_proc_macro()
    }

    /// Leaves a dependency to the judge, or else finds or adds its entry in the list of crates.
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
        let supply = self.job.site.supply_of(package);
        let is_supplied = supply.is_some_and(|supply| is_direct || supply.suits(package));
        if is_linked || is_supplied {
            let is_known = self
                .supplied
                .iter()
                .any(|known| known.package.id == package.id);
            if !is_known {
                self.supplied.push(dependency.clone());
            }
            return Extern::Supplied(crate_name(target));
        }
        let known =
            (1..self.origins.len()).find(|&index| self.origins[index].package.id == package.id);
        match known {
            Some(index) => Extern::Inlined(index),
            None => Extern::Inlined(self.add(target, Some(dependency))),
        }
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
        let text = if target.is_proc_macro() {
            third_party::procedural_macros(package, target)
        } else {
            self.text_of(&dependency, has_script && stage == Readiness::Ready)
        };
        self.crates[index].notice = third_party::notice(package, target);
        // A crate that cannot be read matters only if the solution turns out to reach it.
        let text = text.unwrap_or_else(|error| third_party::unreadable(package, &error));
        self.fill(index, text, stage)
    }

    /// Reads the files of a dependency into one text.
    fn text_of(&mut self, dependency: &Dependency, runs_script: bool) -> Result<Text> {
        let Dependency {
            package,
            target,
            features,
            ..
        } = dependency;
        let mut script_cfgs = BTreeSet::new();
        if runs_script {
            script_cfgs = self.job.cargo.script_cfgs(package, features)?;
        }
        let configuration = &Configuration {
            features: features.clone(),
            script_cfgs,
            is_users: false,
        };
        let reader = ModuleReader {
            configuration,
            caller: &self.solution,
            is_solution: false,
            edition: target.edition,
            data: package
                .source
                .is_none()
                .then(|| data_folders(self.job, package)),
        };
        let path = target.src_path.as_std_path();
        let gathered = reader.gather(path, Text::read(path)?)?;
        let is_too_large = package.source.is_some() && gathered.text.len() > LARGEST_CRATE;
        ensure!(
            !is_too_large,
            "it has more than {LARGEST_CRATE} bytes of code. Write the functions that you need \
             yourself, or choose a judge that supplies the crate"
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
            data: Some(data_folders(self.job, self.job.problem.package)),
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

        let is_judgekit = is_library(&package) && !self.crates.is_empty();
        self.origins.push(Origin {
            package,
            dependency: dependency.cloned(),
            stage: Readiness::Unread,
            words: Words::default(),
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
            text: Text::default(),
            externs: BTreeMap::new(),
            notice: Text::default(),
        });
        self.crates.len() - 1
    }

    /// Gives the crate at `index` its text.
    fn fill(&mut self, index: usize, text: Text, stage: Readiness) -> Result<()> {
        let origin = &mut self.origins[index];
        origin.words = Words::of(&Tokens::of(&text)?);
        origin.stage = stage;
        self.crates[index].text = text;
        Ok(())
    }
}

fn has_build_script(package: &Package) -> bool {
    package.targets.iter().any(Target::is_custom_build)
}
