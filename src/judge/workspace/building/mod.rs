//! Turns problems and source files into programs that can be run.
//!
//! `cargo` runs Cargo, and `freshness` makes sure that what it hands back was made from today's
//! sources. `rust_files` builds a Rust file that is no target of the package, and `sources` decides
//! what a source file that stands for a command needs.

mod cargo;
mod freshness;
mod rust_files;
mod sources;

pub use cargo::cargo_in;
pub use sources::is_rust_file;

use super::{Features, Problem, Project};
use crate::process::escape::printable_lines;
use crate::process::{Program, Runner};
use anyhow::{Context, Result, anyhow};
use cargo::{Executable, Invocation};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

const SHOWN_ERROR_LINES: usize = 40;

#[derive(Clone)]
pub enum Build {
    Ready(Program),
    /// The compiler's errors.
    Failed(String),
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Profile {
    /// As on the judge: in release, and with the judge's `cfg`.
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
    cfg: Option<&'static str>,
    features: Features,
}

pub struct Builder<'a> {
    pub runner: &'a Runner,
    pub project: Option<&'a Project>,
    /// As the flags give them.
    features: Features,
    /// Source files that have been built as helpers, as many cases may share one.
    helpers: HashMap<PathBuf, Option<Build>>,
}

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
        Self { runner, project, features, helpers: HashMap::new() }
    }

    /// Builds each problem's own binary. A fault in one does not stop the others.
    pub fn problems(&self, problems: &[Problem], profile: Profile) -> Vec<Result<Build>> {
        let mut builds: Vec<Option<Result<Build>>> = problems.iter().map(|_| None).collect();
        // Members may have bins of one name, which Cargo puts in one place. So each is built apart.
        let mut batches: Vec<(Invocation, Vec<usize>)> = Vec::new();
        for (index, problem) in problems.iter().enumerate() {
            match self.invocation(problem, profile) {
                Err(error) => builds[index] = Some(Err(error)),
                Ok(invocation) => match batches.iter_mut().find(|(it, _)| *it == invocation) {
                    Some((_, members)) => members.push(index),
                    None => batches.push((invocation, vec![index])),
                },
            }
        }
        for (invocation, members) in batches {
            let targets: Vec<_> = members.iter().map(|&it| Executable::of(&problems[it])).collect();
            let names: Vec<_> = targets.iter().map(|target| target.name).collect();
            let _activity = self.runner.activity(format!("building {}", names.join(", ")));
            let built = invocation.build(self.runner, &targets);
            for (place, &index) in members.iter().enumerate() {
                builds[index] = Some(match &built {
                    Ok(built) => Ok(built[place].clone()),
                    Err(error) => Err(anyhow!("{error:#}")),
                });
            }
        }
        builds.into_iter().map(|build| build.expect("each is in a batch")).collect()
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
                Ok(in_place_of(command, self.source(&command.file(), problem, profile)?))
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
        problem: Option<Problem>,
    ) -> Result<Program> {
        let file = command.file();
        if !self.helpers.contains_key(&file) {
            let build = self.source(&file, problem, Profile::Checked)?;
            self.helpers.insert(file.clone(), build);
        }
        in_place_of(command, self.helpers[&file].clone()).require(role)
    }

    fn flavour(&self, problem: Option<Problem>, profile: Profile) -> Result<Flavour> {
        let Some(problem) = problem else {
            return Ok(Flavour { profile, cfg: None, features: self.features.clone() });
        };
        let site = problem.site()?.filter(|_| profile == Profile::Release);
        let features = problem.features(&self.features)?;
        Ok(Flavour { profile, cfg: site.and_then(|site| site.cfg()), features })
    }

    fn invocation(&self, problem: &Problem, profile: Profile) -> Result<Invocation> {
        let project = self.project.expect("a problem is in a project");
        Ok(Invocation {
            folder: problem.package_folder().to_owned(),
            package: problem.package.id.repr.clone(),
            workspace_root: project.workspace_root.clone(),
            target_folder: project.target_folder.clone(),
            flavour: self.flavour(Some(*problem), profile)?,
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
fn digest(value: impl std::hash::Hash) -> String {
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.digest())
}

/// Waits until no other `judge` is building in `folder`. The lock goes with the returned file.
fn lock(runner: &Runner, folder: &Path) -> Result<std::fs::File> {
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
