//! Turns problems and source files into programs that can be run.
//!
//! `cargo` runs Cargo, `messages` reads what it says, and `freshness` makes sure that what it hands
//! back was made from today's sources. `variants` gives a build its flags or its checks. `sources`
//! decides what a source file that stands for a command needs: `rust_files` builds one in Rust, and
//! `native` one in C or C++.

mod cargo;
pub mod dependencies;
mod freshness;
mod messages;
mod native;
mod rust_files;
mod sources;
mod variants;
pub mod watching;

pub use cargo::{TargetName, cargo_in, specification};
pub use messages::Messages;
pub use rust_files::run_as_rustc;
pub use sources::is_rust_file;
pub use variants::with_flags_for_all;

use crate::process::escape::printable_lines;
use crate::process::{Program, Runner};
use crate::project::{Features, Problem, Project};
use crate::settings::terms::Recipe;
use crate::sites::Site;
use anyhow::{Context, Result, anyhow};
use cargo::Invocation;
use cargo_metadata::Package;
use judgekit::kit::checking::sites::files_above;
use sources::Options;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

const SHOWN_ERROR_LINES: usize = 40;

#[derive(Clone)]
pub enum Build {
    Ready(Program),
    /// The compiler's errors.
    Failed(String),
}

/// A build, with the files that it was made from.
#[derive(Clone)]
struct Built {
    build: Build,
    sources: Vec<PathBuf>,
}

/// The files that a run has read, by the label of the problem that they were read for.
pub type FilesRead = BTreeMap<Option<String>, BTreeSet<PathBuf>>;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Profile {
    /// As on the judge: in release, and with the judge's flags.
    #[default]
    Release,
    /// With overflow checks and debug assertions, for a program that must not be silently wrong.
    Checked,
    /// Like `Checked`, and the compiler's warnings are shown.
    Debug,
}

/// All that decides what a build makes of the same sources.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Flavour {
    profile: Profile,
    /// For rustc.
    flags: Vec<String>,
    features: Features,
}

pub struct Builder<'a> {
    pub runner: &'a Runner,
    pub project: Option<&'a Project>,
    /// As the flags give them.
    features: Features,
    /// The source files that have been built as helpers, each with its problem's label, as many
    /// cases may share one.
    helpers: HashMap<(PathBuf, Option<String>), Option<Build>>,
    files_read: RefCell<FilesRead>,
    inspector: Option<Inspector>,
}

/// Gives the faults of a program that was built for a problem, with these features, from a root file.
pub type Inspector = fn(&Builder, Problem, &Features, &Path, &Program) -> Result<Vec<String>>;

impl Build {
    /// For a program that must compile. If it did not, the error names it as `role`.
    pub fn require(self, role: &str) -> Result<Program> {
        match self {
            Self::Ready(program) => Ok(program),
            Self::Failed(errors) => Err(anyhow!("{role} does not compile\n{errors}")),
        }
    }
}

impl<'a> Builder<'a> {
    pub fn new(runner: &'a Runner, project: Option<&'a Project>, features: Features) -> Self {
        let (helpers, files_read) = Default::default();
        Self { runner, project, features, helpers, files_read, inspector: None }
    }

    /// A Rust program in which the `inspector` finds a fault will count as one that does not compile.
    pub fn with_inspector(self, inspector: Inspector) -> Self {
        Self { inspector: Some(inspector), ..self }
    }

    fn inspected(
        &self,
        build: Build,
        problem: Option<Problem>,
        file: &Path,
        profile: Profile,
    ) -> Result<Build> {
        let (Build::Ready(program), Some(problem), Some(inspector)) =
            (&build, problem, self.inspector)
        else {
            return Ok(build);
        };
        let features = self.flavour(Some(problem), profile)?.features;
        let faults = inspector(self, problem, &features, file, program)?;
        Ok(if faults.is_empty() { build } else { Build::Failed(first_lines(&faults.join("\n"))) })
    }

    /// A report must never replace these files, and a save of one calls for a new test.
    pub fn note_read(&self, problem: Option<Problem>, files: impl IntoIterator<Item = PathBuf>) {
        let label = problem.map(|problem| problem.label());
        self.files_read.borrow_mut().entry(label).or_default().extend(files);
    }

    pub fn into_files_read(self) -> FilesRead {
        self.files_read.into_inner()
    }

    /// Builds each problem's own binary. A fault in one does not stop the others.
    pub fn problems(&self, problems: &[Problem], profile: Profile) -> Vec<Result<Build>> {
        let mut builds: Vec<Option<Result<Build>>> = problems.iter().map(|_| None).collect();
        // Members may have bins of one name, which Cargo puts in one place. So each is built apart.
        let mut batches: Vec<(Invocation, Vec<usize>)> = Vec::new();
        for (index, problem) in problems.iter().enumerate() {
            match self.invocation(problem.package, Some(*problem), profile) {
                Err(error) => builds[index] = Some(Err(error)),
                Ok(invocation) => match batches.iter_mut().find(|(it, _)| *it == invocation) {
                    Some((_, members)) => members.push(index),
                    None => batches.push((invocation, vec![index])),
                },
            }
        }
        for (invocation, members) in batches {
            let targets: Vec<_> =
                members.iter().map(|&it| TargetName::of(problems[it].target)).collect();
            let names: Vec<_> = targets.iter().map(|target| target.name).collect();
            let _activity = self.runner.activity(format!("building {}", names.join(", ")));
            let built = invocation.build(self.runner, &targets);
            for (place, &index) in members.iter().enumerate() {
                builds[index] = Some(match &built {
                    Ok(built) => {
                        let problem = problems[index];
                        let build = self.noting_sources(Some(problem), built[place].clone());
                        self.inspected(build, Some(problem), problem.main_file(), profile)
                    }
                    Err(error) => Err(anyhow!("{error:#}")),
                });
            }
        }
        builds.into_iter().map(|build| build.expect("each is in a batch")).collect()
    }

    /// Builds a problem for the sake of its dependencies, which bare `rustc` can then link. Only
    /// another compiler, or a profile with `lto`, makes Cargo build them anew.
    pub fn dependencies(&self, problem: Problem, rustc: Option<&Path>) -> Result<Messages> {
        let _activity =
            self.runner.activity(format!("building the dependencies of {}", problem.label()));
        let invocation = self.invocation(problem.package, Some(problem), Profile::Release)?;
        let _lock = invocation.lock(self.runner)?;
        let cargo = invocation.command(self.runner, "build", false)?;
        let cargo = cargo.with_arguments(["--config=profile.release.lto=false"]);
        let cargo =
            rustc.into_iter().fold(cargo, |cargo, rustc| cargo.with_variable("RUSTC", rustc));
        invocation.run(
            self.runner,
            &cargo.with_arguments([TargetName::of(problem.target).flag()]),
            None,
        )
    }

    /// The program to judge: `command` if there is one, and otherwise the problem's own.
    pub fn solution(
        &self,
        problem: Option<Problem>,
        command: Option<&Program>,
        profile: Profile,
    ) -> Result<Build> {
        match (command, problem) {
            (Some(command), _) => {
                self.note_read(problem, command.files_named());
                let options = Options { problem, profile, recipe: &Recipe::default() };
                Ok(in_place_of(command, self.source(&command.file(), options)?))
            }
            (None, Some(problem)) => self.problems(&[problem], profile).remove(0),
            (None, None) => Err(anyhow!("name a problem, or give -c")),
        }
    }

    /// A checker, an interactor, a generator or a brute force, built first if it is a source file.
    pub fn helper(
        &mut self,
        role: &str,
        command: &Program,
        recipe: &Recipe,
        problem: Option<Problem>,
    ) -> Result<Program> {
        self.note_read(problem, command.files_named());
        let key = (command.file(), problem.map(|problem| problem.label()));
        if !self.helpers.contains_key(&key) {
            let build =
                self.source(&key.0, Options { problem, profile: Profile::Checked, recipe })?;
            self.helpers.insert(key.clone(), build);
        }
        in_place_of(command, self.helpers[&key].clone()).require(role)
    }

    fn noting_sources(&self, problem: Option<Problem>, built: Built) -> Build {
        self.note_read(problem, built.sources);
        built.build
    }

    fn flavour(&self, problem: Option<Problem>, profile: Profile) -> Result<Flavour> {
        let Some(problem) = problem else {
            return Ok(Flavour { profile, flags: Vec::new(), features: self.features.clone() });
        };
        let site = problem.site()?.filter(|_| profile == Profile::Release);
        let mut features = problem.features(&self.features)?;
        if profile != Profile::Debug {
            features = features.without_local(problem.package);
        }
        let judges_files = files_above(problem.package_folder()).into_iter();
        self.note_read(Some(problem), judges_files.map(|(_, path)| path));
        Ok(Flavour {
            profile,
            flags: site.map(Site::flags_for_cargo).unwrap_or_default(),
            features,
        })
    }

    fn invocation<'b>(
        &'b self,
        package: &'b Package,
        problem: Option<Problem>,
        profile: Profile,
    ) -> Result<Invocation<'b>> {
        Ok(Invocation {
            folder: package.manifest_path.parent().expect("it is in a folder").as_std_path(),
            package: specification(package),
            package_name: &package.name,
            workspace: self.project.expect("a package is in a project").workspace_of(package),
            flavour: self.flavour(problem, profile)?,
        })
    }
}

/// `command`, started by what was built from its first word, if anything was.
fn in_place_of(command: &Program, build: Option<Build>) -> Build {
    match build {
        Some(Build::Ready(start)) => Build::Ready(command.started_by(&start)),
        Some(failed) => failed,
        None => Build::Ready(command.clone()),
    }
}

/// The start of a compiler's messages, escaped.
pub fn first_lines(messages: &str) -> String {
    let mut lines: Vec<_> = messages.trim_end().lines().take(SHOWN_ERROR_LINES + 1).collect();
    if let Some(extra) = lines.get_mut(SHOWN_ERROR_LINES) {
        *extra = "…";
    }
    printable_lines(&lines.join("\n"))
}

/// A short name that stands for `value` in every run.
pub fn digest(value: impl std::hash::Hash) -> String {
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.digest())
}

/// Waits until no other `judge` is building in `folder`. The lock goes with the returned file.
pub fn lock(runner: &Runner, folder: &Path) -> Result<std::fs::File> {
    let path = folder.join("lock");
    let file = std::fs::create_dir_all(folder).and_then(|()| std::fs::File::create(&path));
    let file = file.with_context(|| format!("cannot write {}", path.display()))?;
    while let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
        runner.cancel.check()?;
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Ok(file)
}

/// A copy of `binary` for this run alone, which no later build can swap.
fn private_copy(binary: &Path, folder: &Path) -> Result<Program> {
    let copy = || {
        let name = binary.file_name().context("it has no name")?;
        let home = tempfile::TempDir::with_prefix_in("run-", std::path::absolute(folder)?)?;
        std::fs::copy(binary, home.path().join(name))?;
        anyhow::Ok(Program::owning(home, name))
    };
    copy().with_context(|| format!("cannot copy {} into {}", binary.display(), folder.display()))
}
