//! Finds the crates that a solution names, and reads each into one text.

mod attributes;
pub mod cargo;
mod conditions;
pub mod graph;
mod modules;
mod third_party;

use super::Job;
use crate::syntax::text::Text;
use crate::syntax::tokens::Tokens;
use crate::workspace::library_of;
use anyhow::Result;
use cargo_metadata::{DependencyKind, Edition, Package, Target};
use conditions::Configuration;
use graph::{Dependency, Graph};
use modules::{Gathered, Reader};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// The index of the solution's own crate.
pub const SOLUTION: usize = 0;

pub struct Crate {
    pub name: String,
    pub edition: Edition,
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

#[derive(Default)]
pub struct Loaded {
    pub crates: Vec<Crate>,
    pub files: Vec<PathBuf>,
    /// The dependencies that are left to the judge.
    pub supplied: Vec<Dependency>,
}

/// What is known of a crate while its dependencies are being found.
struct Origin {
    package: Package,
    /// The first word of each of its paths.
    heads: BTreeSet<String>,
    /// The words that it gives to macros, which may make paths of them.
    arguments: BTreeSet<String>,
}

struct Loader<'a> {
    job: &'a Job<'a>,
    solution: Configuration,
    loaded: Loaded,
    /// One for each crate in `loaded`.
    origins: Vec<Origin>,
    /// The heads in exported macros, which name a dependency of whichever crate calls them.
    shared_heads: BTreeSet<String>,
    /// The names that the user's crates give to modules and to imports.
    local_names: BTreeSet<String>,
}

/// `main` takes the place of the problem's main file.
pub fn load(job: &Job, main: Text) -> Result<Loaded> {
    let package = job.problem.package;
    let mut loader = Loader {
        job,
        solution: solution_configuration(job)?,
        loaded: Loaded::default(),
        origins: Vec::new(),
        shared_heads: BTreeSet::new(),
        local_names: BTreeSet::new(),
    };
    loader.add_users(job.problem.target, main)?;
    if let Some(library) = library_of(package).filter(|it| loader.names(SOLUTION, &crate_name(it)))
    {
        let index = loader.add_users(library, Text::read(library.src_path.as_std_path())?)?;
        loader.loaded.crates[SOLUTION].externs.insert(crate_name(library), Extern::Inlined(index));
    }
    if loader.may_name_a_dependency() {
        loader.follow(job.cargo.graph()?)?;
    }
    Ok(loader.loaded)
}

/// Only the solution's own crate, with `main` for its main file.
pub fn load_solution(job: &Job, main: Text) -> Result<Gathered> {
    let configuration = &solution_configuration(job)?;
    let reader = Reader {
        configuration,
        caller: configuration,
        keeps_documentation: true,
        edition: job.problem.target.edition,
    };
    reader.gather(job.problem.main_file(), main)
}

fn solution_configuration(job: &Job) -> Result<Configuration> {
    let package = job.problem.package;
    Ok(Configuration {
        features: graph::enabled_features(package, &job.cargo.features)?,
        script_cfgs: job.cargo.script_cfgs(package)?,
        is_users: true,
    })
}

pub fn crate_name(target: &Target) -> String {
    target.name.replace('-', "_")
}

impl Loader<'_> {
    fn names(&self, index: usize, name: &str) -> bool {
        let Origin { heads, arguments, .. } = &self.origins[index];
        [heads, arguments, &self.shared_heads].iter().any(|words| words.contains(name))
    }

    /// Asking for Cargo's graph is slow and may need the network, so it is done only in doubt.
    /// The manifest does not settle it, as a package may call its library by another name.
    fn may_name_a_dependency(&self) -> bool {
        const BUILT_IN: &str = "crate self super std core alloc clippy rustfmt bool char str \
            f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";
        let is_unknown = |head: &String| {
            head.starts_with(char::is_lowercase)
                && !BUILT_IN.split(' ').any(|name| name == head)
                && !self.local_names.contains(head)
                && self.loaded.crates[1..].iter().all(|library| library.name != *head)
        };
        let has_unknown = self.origins.iter().flat_map(|it| &it.heads).any(is_unknown);
        let has_features =
            !self.solution.features.is_empty() || !self.job.cargo.features.listed.is_empty();
        let may_apply = |dependency: &&cargo_metadata::Dependency| {
            let is_for_program =
                dependency.kind == DependencyKind::Normal || self.job.problem.target.is_example();
            is_for_program && (has_features || !dependency.optional)
        };
        self.job.problem.package.dependencies.iter().filter(may_apply).any(|dependency| {
            let name = dependency.rename.as_ref().unwrap_or(&dependency.name).replace('-', "_");
            has_unknown
                || dependency.path.is_some()
                || (0..self.origins.len()).any(|index| self.names(index, &name))
        })
    }

    /// Adds every dependency that a loaded crate names, until there are no more.
    fn follow(&mut self, graph: &Graph) -> Result<()> {
        loop {
            let wanted = (0..self.origins.len()).find_map(|index| {
                let is_new = |it: &&Dependency| {
                    self.names(index, &it.name)
                        && !self.loaded.crates[index].externs.contains_key(&it.name)
                };
                Some((index, graph.dependencies(&self.origins[index].package).iter().find(is_new)?))
            });
            let Some((index, dependency)) = wanted else { return Ok(()) };
            let found = self.provide(dependency, graph)?;
            self.loaded.crates[index].externs.insert(dependency.name.clone(), found);
        }
    }

    fn provide(&mut self, dependency: &Dependency, graph: &Graph) -> Result<Extern> {
        let Dependency { package, target, .. } = dependency;
        // An inlined crate gets the judge's copy only if that is a version it was written for.
        let is_direct = graph
            .dependencies(self.job.problem.package)
            .iter()
            .any(|it| it.package.id == package.id);
        if self.job.site.supply_of(package).is_some_and(|it| is_direct || it.suits(package)) {
            if self.loaded.supplied.iter().all(|known| known.package.id != package.id) {
                self.loaded.supplied.push(dependency.clone());
            }
            return Ok(Extern::Supplied(crate_name(target)));
        }
        let known = self.origins.iter().skip(1).position(|it| it.package.id == package.id);
        if let Some(index) = known {
            return Ok(Extern::Inlined(index + 1));
        }
        let text = match target.is_proc_macro() {
            true => third_party::procedural_macros(package, target),
            false => self.read_dependency(dependency),
        };
        // A crate that cannot be read matters only if the solution turns out to reach it.
        let text = text.unwrap_or_else(|error| third_party::unreadable(package, &error));
        Ok(Extern::Inlined(self.add(package, target, text)?))
    }

    fn read_dependency(&mut self, dependency: &Dependency) -> Result<Text> {
        let configuration = &Configuration {
            features: dependency.features.clone(),
            script_cfgs: self.job.cargo.script_cfgs(&dependency.package)?,
            is_users: false,
        };
        let reader = Reader {
            configuration,
            caller: &self.solution,
            keeps_documentation: false,
            edition: dependency.target.edition,
        };
        let path = dependency.target.src_path.as_std_path();
        let gathered = reader.gather(path, Text::read(path)?)?;
        self.loaded.files.extend(gathered.files);
        Ok(gathered.text)
    }

    /// Adds a crate of the problem's own package, whose root file is `root`.
    fn add_users(&mut self, target: &Target, root: Text) -> Result<usize> {
        let keeps_documentation = self.origins.is_empty();
        let reader = Reader {
            configuration: &self.solution,
            caller: &self.solution,
            keeps_documentation,
            edition: target.edition,
        };
        let gathered = reader.gather(target.src_path.as_std_path(), root)?;
        self.loaded.files.extend(gathered.files);
        self.add(self.job.problem.package, target, gathered.text)
    }

    fn add(&mut self, package: &Package, target: &Target, text: Text) -> Result<usize> {
        let tokens = Tokens::of(&text)?;
        let (mut heads, mut arguments) = (BTreeSet::new(), BTreeSet::new());
        for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.is_word) {
            let before = [2, 1].map(|distance| tokens.before(index, distance));
            if tokens.is_path_head(index) || before == ["extern", "crate"] {
                heads.insert(token.text.clone());
                self.shared_heads.extend(token.within.exported_macro.then(|| token.text.clone()));
            } else if token.within.import || before[1] == "mod" {
                self.local_names.insert(token.text.clone());
            } else if token.within.macro_call && !tokens.is_macro_call(index) {
                arguments.insert(token.text.clone());
            }
        }
        self.origins.push(Origin { package: package.clone(), heads, arguments });
        self.loaded.crates.push(Crate {
            name: crate_name(target),
            edition: target.edition,
            text,
            externs: BTreeMap::new(),
            notice: third_party::notice(package, target),
        });
        Ok(self.origins.len() - 1)
    }
}
