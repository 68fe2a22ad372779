//! Builds solutions and helpers, and notes which files they were made from.

use super::cargo::{Invocation, specification};
use super::flavour::{Flavour, Options, Profile};
use super::messages::Messages;
use super::outcome::{Build, Built, first_lines};
use super::target_name::TargetName;
use crate::process::{Program, Runner};
use crate::project::{Features, Problem, Project};
use crate::settings::terms::Recipe;
use crate::sites::Site;
use anyhow::{Result, anyhow};
use cargo_metadata::Package;
use judgekit::kit::checking::sites::files_above;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

/// The files that a run has read, by the label of the problem that they were read for.
pub type FilesRead = BTreeMap<Option<String>, BTreeSet<PathBuf>>;

pub struct Builder<'a> {
    pub runner: &'a Runner,
    pub project: Option<&'a Project>,
    /// The features that the command line asks for.
    features: Features,
    /// The source files that have been built as helpers, each with its problem's label, as many
    /// cases may share one.
    helpers: HashMap<(PathBuf, Option<String>), Option<Build>>,
    files_read: RefCell<FilesRead>,
    inspector: Option<Inspector>,
}

/// Gives the faults of a program that was built for a problem, with these features, from a root file.
pub type Inspector = fn(&Builder, Problem, &Features, &Path, &Program) -> Result<Vec<String>>;

impl<'a> Builder<'a> {
    pub fn new(runner: &'a Runner, project: Option<&'a Project>, features: Features) -> Self {
        let (helpers, files_read) = Default::default();
        Self {
            runner,
            project,
            features,
            helpers,
            files_read,
            inspector: None,
        }
    }

    /// A Rust program in which the `inspector` finds a fault will count as one that does not compile.
    pub fn with_inspector(self, inspector: Inspector) -> Self {
        Self {
            inspector: Some(inspector),
            ..self
        }
    }

    pub(super) fn inspected(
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
        Ok(if faults.is_empty() {
            build
        } else {
            Build::Failed(first_lines(&faults.join("\n")))
        })
    }

    /// Records that `files` were read. A report must never replace them, and saving one starts a
    /// new test under `--watch`.
    pub fn note_read(&self, problem: Option<Problem>, files: impl IntoIterator<Item = PathBuf>) {
        let label = problem.map(|problem| problem.label());
        self.files_read
            .borrow_mut()
            .entry(label)
            .or_default()
            .extend(files);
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
                Ok(invocation) => {
                    match batches.iter_mut().find(|(known, _)| *known == invocation) {
                        Some((_, members)) => members.push(index),
                        None => batches.push((invocation, vec![index])),
                    }
                }
            }
        }
        for (invocation, members) in batches {
            let targets: Vec<_> = members
                .iter()
                .map(|&member| TargetName::of(problems[member].target))
                .collect();
            let names: Vec<_> = targets.iter().map(|target| target.name).collect();
            let _activity = self
                .runner
                .activity(format!("building {}", names.join(", ")));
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
        builds
            .into_iter()
            .map(|build| build.expect("each is in a batch"))
            .collect()
    }

    /// Builds a problem for the sake of its dependencies, which bare `rustc` can then link. Only
    /// another compiler, or a profile with `lto`, makes Cargo build them anew.
    pub fn dependencies(&self, problem: Problem, rustc: Option<&Path>) -> Result<Messages> {
        let _activity = self
            .runner
            .activity(format!("building the dependencies of {}", problem.label()));
        let invocation = self.invocation(problem.package, Some(problem), Profile::Release)?;
        let _lock = invocation.lock(self.runner)?;
        let cargo = invocation.command(self.runner, "build", false)?;
        let cargo = cargo.with_arguments(["--config=profile.release.lto=false"]);
        let cargo = rustc
            .into_iter()
            .fold(cargo, |cargo, rustc| cargo.with_variable("RUSTC", rustc));
        invocation.run(
            self.runner,
            &cargo.with_arguments([TargetName::of(problem.target).flag()]),
            None,
        )
    }

    /// Builds the target of `stand_in` and all its dependencies, as a solution for `site` would.
    pub fn warm_up(
        &self,
        stand_in: Problem,
        site: Option<&Site>,
        profile: Profile,
    ) -> Result<Messages> {
        let mut invocation = self.invocation(stand_in.package, Some(stand_in), profile)?;
        invocation.flavour.flags = site.map(Site::flags_for_cargo).unwrap_or_default();
        let _lock = invocation.lock(self.runner)?;
        let cargo = invocation.command(self.runner, "build", false)?;
        invocation.run(
            self.runner,
            &cargo.with_arguments([TargetName::of(stand_in.target).flag()]),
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
                let command = &near_problem(command, problem);
                self.note_read(problem, command.files_named());
                let options = Options {
                    problem,
                    profile,
                    recipe: &Recipe::default(),
                };
                Ok(in_place_of(command, self.source(&command.file(), options)?))
            }
            (None, Some(problem)) => self.problems(&[problem], profile).remove(0),
            (None, None) => Err(anyhow!(
                "there is no solution to run; name a problem, or give -c, such as -c sol.cpp"
            )),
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
        let command = &near_problem(command, problem);
        self.note_read(problem, command.files_named());
        let key = (command.file(), problem.map(|problem| problem.label()));
        if !self.helpers.contains_key(&key) {
            let build = self.source(
                &key.0,
                Options {
                    problem,
                    profile: Profile::Checked,
                    recipe,
                },
            )?;
            self.helpers.insert(key.clone(), build);
        }
        in_place_of(command, self.helpers[&key].clone()).require(role)
    }

    pub(super) fn noting_sources(&self, problem: Option<Problem>, built: Built) -> Build {
        self.note_read(problem, built.sources);
        built.build
    }

    pub(super) fn flavour(&self, problem: Option<Problem>, profile: Profile) -> Result<Flavour> {
        let Some(problem) = problem else {
            return Ok(Flavour {
                profile,
                flags: Vec::new(),
                features: self.features.clone(),
            });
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

    pub(super) fn invocation<'b>(
        &'b self,
        package: &'b Package,
        problem: Option<Problem>,
        profile: Profile,
    ) -> Result<Invocation<'b>> {
        Ok(Invocation {
            folder: package
                .manifest_path
                .parent()
                .expect("it is in a folder")
                .as_std_path(),
            package: specification(package),
            package_name: &package.name,
            workspace: self
                .project
                .expect("a package is in a project")
                .workspace_of(package),
            flavour: self.flavour(problem, profile)?,
        })
    }
}

/// `command`, with the files that it names also looked for among the helpers of `problem`.
fn near_problem(command: &Program, problem: Option<Problem>) -> Program {
    match problem {
        Some(problem) => command.or_files_in(&problem.helpers_folder()),
        None => command.clone(),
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
