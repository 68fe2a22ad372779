//! A new problem's folder and samples.

use super::manifest::{Feature, Manifest};
use super::placeholders::Placeholders;
use super::starters::{self, Sources, Starter};
use super::{NewFiles, names};
use crate::cases::Case;
use crate::process::Runner;
use crate::project::library::Library;
use crate::project::{Problem, Project, library};
use crate::settings::Settings;
use crate::settings::quantities::{Mebibytes, Seconds};
use crate::settings::terms::Protocol;
use crate::{cases, files, settings};
use anyhow::{Context, Result, bail, ensure};
use judgekit::kit::checking::cases::plain_name;
use std::fs;
use std::path::{Path, PathBuf};

pub struct Sample {
    pub input: String,
    pub answer: Option<String>,
}

/// All that a new problem is made of.
pub struct Draft {
    pub settings: Settings,
    pub sources: Sources,
    /// The user's files, which replace any of `sources`.
    pub template: Sources,
    pub samples: Vec<Sample>,
    /// The part of the library that its solution needs, beyond the usual.
    pub feature: Option<Feature>,
}

pub struct Created {
    pub source_folder: PathBuf,
    pub samples_folder: PathBuf,
    pub has_kit: bool,
}

impl Draft {
    /// A working example, with the one case that it solves.
    pub fn example(project: &Project, settings: Settings) -> Result<Self> {
        let sample = match settings.interactive {
            true => Sample { input: "100 37\n".into(), answer: None },
            false => Sample { input: "1 2\n".into(), answer: Some("3\n".into()) },
        };
        Ok(Self {
            samples: vec![sample],
            ..Self::starting_with(Starter::Example, project, settings)?
        })
    }

    /// The `template`'s files, over an empty solution.
    pub fn empty(project: &Project, settings: Settings, template: Option<Sources>) -> Result<Self> {
        let template = template.unwrap_or_default();
        Ok(Self { template, ..Self::starting_with(Starter::Empty, project, settings)? })
    }

    fn starting_with(starter: Starter, project: &Project, mut settings: Settings) -> Result<Self> {
        settings.interactor = settings.interactive.then(|| starters::INTERACTOR.to_string());
        let site = settings.site(&project.sites).unwrap_or_default();
        let sources = starters::ours(starter, &settings, site, project.package()?);
        let settings = settings.with_comparison_of(site);
        let has_driver = sources.contains_key(Path::new("solution.rs"));
        let feature = has_driver.then_some(Feature::LeetCode);
        Ok(Self { settings, sources, template: Sources::new(), samples: Vec::new(), feature })
    }

    /// `place` is its folder below `src/bin`, such as `abc348-a` or `abc348/a`.
    pub fn create(mut self, runner: &Runner, project: &Project, place: &str) -> Result<Created> {
        names::check(project, place)?;
        let name = &names::of_bin(place);
        let (source_folder, samples_folder) =
            (Path::new("src/bin").join(place), Path::new("samples").join(name));
        let package = project.package()?;
        if library::is_library(package) {
            self.settings.features = self.feature.map(|feature| vec![feature.name().into()]);
        } else if library::awaits_upgrade(package) {
            runner.note("note: this project's library is old; run `judge upgrade` to start new problems with it");
        }
        let placeholders = Placeholders::new(name, &self.settings);
        for (path, contents) in self.template {
            self.sources.insert(path.clone(), placeholders.fill(&path, contents));
        }
        let has_kit = self.sources.contains_key(Path::new("kit.rs"));
        let template_settings = self.sources.remove(Path::new(settings::FILE_NAME));
        let mut files = NewFiles::default();
        files.add(
            source_folder.join(settings::FILE_NAME),
            settings_text(&self.settings, template_settings)?,
        );
        for (path, contents) in self.sources {
            files.add(source_folder.join(path), contents);
        }
        let mut entries = vec![&*source_folder];
        entries.extend((!self.samples.is_empty()).then_some(&*samples_folder));
        for (number, Sample { input, answer }) in (1..).zip(self.samples) {
            files.add(samples_folder.join(format!("sample-{number}.in")), input);
            if let Some(answer) = answer {
                files.add(samples_folder.join(format!("sample-{number}.out")), answer);
            }
        }
        files.create(runner, project.root(), &entries)?;
        if let Err(error) = update_manifest(project, name, place, self.feature) {
            entries.iter().for_each(|entry| drop(fs::remove_dir_all(project.root().join(entry))));
            return Err(error);
        }
        // With no samples yet, the user still needs a place to put them.
        fs::create_dir_all(project.root().join(&samples_folder))?;
        Ok(Created {
            source_folder: project.root().join(source_folder),
            samples_folder: project.root().join(samples_folder),
            has_kit,
        })
    }
}

/// Whether the solution is still what `judge new` wrote, from an example or the default template.
pub fn is_untouched(project: &Project, problem: Problem) -> Result<bool> {
    let (settings, site) = (problem.settings()?, problem.site()?);
    let placeholders = Placeholders::new(problem.name(), &settings);
    let template = starters::template(project, None)?.unwrap_or_default().into_iter();
    let template = template.map(|(path, text)| (path.clone(), placeholders.fill(&path, text)));
    let ours = [Starter::Example, Starter::Empty]
        .map(|starter| starters::ours(starter, &settings, site, problem.package));
    let holds = |sources: Sources| {
        ["main.rs", "solution.rs"].into_iter().all(|name| {
            fs::read(problem.folder().join(name)).ok().as_ref() == sources.get(Path::new(name))
        })
    };
    Ok(problem.has_own_folder() && ours.into_iter().chain([template.collect()]).any(holds))
}

/// Whether the problem has a kit, other than an example that was left as it came.
pub fn has_own_kit(problem: Problem) -> bool {
    let Some(file) = problem.file("kit.rs") else { return false };
    let library = Library::of(problem.package).map(|library| library.name);
    !fs::read_to_string(file).is_ok_and(|kit| starters::is_example_kit(&kit, library.as_deref()))
}

/// Gives a problem that has no kit an example of one, and returns its path.
pub fn add_kit(problem: Problem) -> Result<PathBuf> {
    let (name, path) = (problem.label(), problem.folder().join("kit.rs"));
    ensure!(
        problem.has_own_folder(),
        "a kit lies beside a main.rs: first move {} into a folder of its own, under that name",
        files::shown(problem.main_file())
    );
    ensure!(path.symlink_metadata().is_err(), "{name} has a kit already");
    let library = Library::required(problem.package, "a kit")?;
    files::write(&path, starters::later_kit(problem.terms()?.interactor.is_some(), &library))?;
    Ok(path)
}

pub enum AddedChecker {
    Created(PathBuf),
    /// The file was there already, and only the setting is new.
    Kept(PathBuf),
}

/// Gives a problem that has no checker one to start from.
pub fn add_checker(problem: Problem) -> Result<AddedChecker> {
    let (name, terms, settings_file) = (problem.label(), problem.terms()?, problem.settings_file());
    ensure!(terms.checkers.is_empty(), "{name} has a checker already");
    ensure!(
        terms.protocol != Some(Protocol::Kattis),
        "{name} has `protocol = \"kattis\"`, and our checker follows testlib's"
    );
    // Beside a bin of one file, Cargo would take it for another bin.
    let file = match problem.has_own_folder() {
        true => "checker.rs".to_string(),
        false => format!("{}/checker.rs", problem.name()),
    };
    let path = problem.folder().join(&file);
    let mut text =
        if settings_file.exists() { fs::read_to_string(&settings_file)? } else { String::new() };
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    text += if text.is_empty() || text.ends_with('\n') { "" } else { ending };
    // One that the template has brought only lacks its setting.
    let is_new = path.symlink_metadata().is_err();
    if is_new {
        files::write(&path, include_str!("templates/checker.rs.txt"))?;
    }
    files::write(&settings_file, format!("{text}checker = \"{file}\"{ending}"))?;
    Ok(if is_new { AddedChecker::Created(path) } else { AddedChecker::Kept(path) })
}

/// Adds a case to the problem's samples, and returns its input's path. One that lacks only this
/// answer gets it.
pub fn add_case(problem: Problem, input: Vec<u8>, answer: Option<Vec<u8>>) -> Result<PathBuf> {
    let (samples, folder) = (problem.samples().unwrap_or_default(), problem.samples_folder());
    let is_twin = |case: &&Case| {
        fs::read(&case.input).is_ok_and(|it| it.trim_ascii_end() == input.trim_ascii_end())
    };
    let path = match samples.cases().find(is_twin) {
        None => cases::free_input(&folder, (1..).map(|it| format!("own-{it}"))),
        Some(twin)
            if twin.answer.is_err() && answer.is_some() && twin.input.parent() == Some(&folder) =>
        {
            twin.input.clone()
        }
        Some(twin) => {
            bail!("{} has this input already, so no case was added", files::shown(&twin.input))
        }
    };
    // The answer goes first, as an input without one would keep the whole folder from passing.
    for (extension, text) in [("out", answer), ("in", Some(input).filter(|_| !path.exists()))] {
        let Some(mut text) = text else { continue };
        text.extend((!text.ends_with(b"\n")).then_some(b'\n'));
        files::write(&plain_name(&path).with_extension(extension), text)?;
    }
    Ok(path)
}

/// Turns on the `feature` that the problem needs, and adds a `[[bin]]` if Cargo would miss it. Cargo
/// finds no bin in a folder within a folder, nor any with `autobins = false`.
fn update_manifest(
    project: &Project,
    name: &str,
    place: &str,
    feature: Option<Feature>,
) -> Result<()> {
    let mut manifest = Manifest::read(&project.manifest)?;
    let old_text = manifest.text();
    if let Some(feature) = feature {
        manifest.enable(feature);
    }
    if !Project::find()?.problems().iter().any(|problem| problem.name() == name) {
        let added = manifest.add_bin(name, &format!("src/bin/{place}/main.rs"));
        added.context("Cargo does not find new bins here, and none can be added to Cargo.toml")?;
    }
    if manifest.text() != old_text {
        files::write(&project.manifest, manifest.text())?;
    }
    Ok(())
}

/// The template's keys fill in what is not known. A limit that is still unknown is a comment.
fn settings_text(settings: &Settings, template: Option<Vec<u8>>) -> Result<String> {
    let mut text = toml::to_string(settings)?;
    if let Some(template) = template {
        let add = || {
            let template = String::from_utf8(template)?;
            toml::from_str::<Settings>(&template)?;
            let (own, mut others): (toml::Table, toml::Table) = (text.parse()?, template.parse()?);
            others.retain(|key, _| !own.contains_key(key));
            anyhow::Ok(others.to_string())
        };
        text += &add().context("cannot read the template's problem.toml")?;
    }
    let all: Settings = toml::from_str(&text)?;
    if all.time_limit.is_none() {
        text += &format!("# time_limit = {} # seconds\n", Seconds::DEFAULT);
    }
    if all.memory_limit.is_none() {
        text += &format!("# memory_limit = {} # MiB\n", Mebibytes::DEFAULT);
    }
    Ok(text)
}
