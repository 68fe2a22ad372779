//! A new problem's folder and samples.

use super::manifest::{Feature, Manifest};
use super::placeholders::Placeholders;
use super::starters::{self, Sources, Starter};
use super::{NewFiles, linking, names};
use crate::process::{Notice, Runner};
use crate::project::contests::ContestSlot;
use crate::project::library::Library;
use crate::project::{EXAMPLE_INPUT, Problem, Project, library};
use crate::settings::quantities::{Mebibytes, Seconds};
use crate::settings::{ProjectSettings, Settings};
use crate::{files, leetcode, settings};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

pub struct NewSample {
    pub input: String,
    pub answer: Option<String>,
}

/// All that a new problem is made of.
pub struct Draft {
    pub settings: Settings,
    pub sources: Sources,
    /// The user's files, which replace any of `sources`.
    pub template: Sources,
    pub samples: Vec<NewSample>,
    /// The part of the library that its solution needs, beyond the usual.
    feature: Option<Feature>,
}

pub struct Created {
    pub source_folder: PathBuf,
    pub samples_folder: PathBuf,
}

impl Draft {
    /// A problem that has only a name so far: the project's template, or else our example.
    pub fn by_name(
        project: &Project,
        settings: Settings,
        template_name: Option<&str>,
    ) -> Result<Self> {
        // The default template is for the usual problem, which prints its answer and ends.
        let site = settings.site(&project.sites).unwrap_or_default();
        let is_usual = !settings.interactive && !starters::is_for_leetcode(site);
        match starters::template(project, template_name)? {
            Some(template) if is_usual || template_name.is_some() => {
                Self::empty(project, settings, Some(template))
            }
            _ => Self::example(project, settings),
        }
    }

    /// A working example, with the one case that it solves.
    fn example(project: &Project, settings: Settings) -> Result<Self> {
        let sample = if settings.interactive {
            NewSample {
                input: "100 37\n".into(),
                answer: None,
            }
        } else {
            NewSample {
                input: EXAMPLE_INPUT.into(),
                answer: Some("3\n".into()),
            }
        };
        Ok(Self {
            samples: vec![sample],
            ..Self::starting_with(Starter::Example, project, settings)?
        })
    }

    /// The `template`'s files, over an empty solution.
    pub fn empty(project: &Project, settings: Settings, template: Option<Sources>) -> Result<Self> {
        let template = template.unwrap_or_default();
        Ok(Self {
            template,
            ..Self::starting_with(Starter::Empty, project, settings)?
        })
    }

    /// A LeetCode problem, from the `text` of its page.
    pub fn pasted(
        runner: &Runner,
        project: &Project,
        text: String,
        settings: Settings,
    ) -> Result<(Self, Vec<Notice>)> {
        let library = Library::required(project.package()?, "a LeetCode problem")?;
        let pasted = leetcode::read_page(runner, text, library.name, settings)?;
        let sources = pasted
            .sources
            .map(|(name, text)| (name.into(), text.into()));
        let samples = pasted
            .samples
            .into_iter()
            .map(|(input, answer)| NewSample { input, answer });
        let draft = Self {
            settings: pasted.settings,
            sources: sources.into(),
            template: Sources::new(),
            samples: samples.collect(),
            feature: Some(Feature::LeetCode),
        };
        Ok((draft, pasted.notices))
    }

    fn starting_with(starter: Starter, project: &Project, mut settings: Settings) -> Result<Self> {
        settings.interactor = settings
            .interactive
            .then(|| starters::INTERACTOR.to_string());
        let site = settings.site(&project.sites).unwrap_or_default();
        let sources = starters::ours(starter, &settings, site, project.package()?);
        let settings = settings.with_comparison_of(site);
        let has_driver = sources.contains_key(Path::new("solution.rs"));
        let feature = has_driver.then_some(Feature::LeetCode);
        Ok(Self {
            settings,
            sources,
            template: Sources::new(),
            samples: Vec::new(),
            feature,
        })
    }

    /// `place` is its folder below `src/bin`, such as `abc348-a` or `abc348/a`.
    pub fn create(mut self, runner: &Runner, project: &Project, place: &str) -> Result<Created> {
        names::check(project, place)?;
        let name = &names::of_bin(place);
        let (source_folder, samples_folder) = (
            Path::new("src/bin").join(place),
            Path::new("samples").join(name),
        );
        let package = project.package()?;
        if library::is_library(package) {
            self.settings.features = self.feature.map(|feature| vec![feature.name().into()]);
        } else if library::awaits_upgrade(package) {
            runner.note(
                "this project's library is old; run `judge upgrade` to start new problems with it",
            );
        }
        let placeholders = Placeholders::new(name, &self.settings);
        for (path, contents) in self.template {
            self.sources
                .insert(path.clone(), placeholders.fill(&path, contents));
        }
        let has_helpers = self
            .sources
            .keys()
            .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
            .count()
            > 1;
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
        for (number, NewSample { input, answer }) in (1..).zip(self.samples) {
            files.add(samples_folder.join(format!("sample-{number}.in")), input);
            if let Some(answer) = answer {
                files.add(samples_folder.join(format!("sample-{number}.out")), answer);
            }
        }
        files.create(runner, project.root(), &entries)?;
        if let Err(error) = update_manifest(project, name, place, self.feature) {
            entries
                .iter()
                .for_each(|entry| drop(fs::remove_dir_all(project.root().join(entry))));
            return Err(error);
        }
        if has_helpers {
            let project = Project::find()?;
            linking::link_helpers(&project, &project.select(name)?.problems)?;
        }
        // With no samples yet, the user still needs a place to put them.
        fs::create_dir_all(project.root().join(&samples_folder))?;
        Ok(Created {
            source_folder: project.root().join(source_folder),
            samples_folder: project.root().join(samples_folder),
        })
    }
}

/// The settings that follow from a new problem's `place`, its `url` and the name of its `judge`.
pub fn settings_for(
    project: &Project,
    place: Option<&str>,
    url: Option<&str>,
    judge: Option<&str>,
) -> Result<Settings> {
    let site = match (judge, url) {
        (Some(name), _) => Some(project.sites.named(name)?),
        (None, Some(url)) => project.sites.hosting(url),
        (None, None) => {
            let usual = ProjectSettings::of(project.package()?)?.judge;
            usual.map(|name| project.sites.named(&name)).transpose()?
        }
    };
    let from_url = url.and_then(|url| ContestSlot::from_page(url, ""));
    let from_folder = place.and_then(|place| place.rsplit_once('/'));
    let (contest, index) = match (from_url, from_folder) {
        (Some(slot), _) => (Some(slot.contest), Some(slot.index)),
        (None, Some((folder, index))) => (Some(names::of_bin(folder)), Some(index.into())),
        (None, None) => (None, None),
    };
    Ok(Settings {
        title: place.map(names::of_bin),
        judge: site.map(|site| site.name.clone()),
        url: url.map(String::from),
        contest,
        index,
        ..Settings::default()
    })
}

/// Whether the solution is still what `judge new` wrote, from an example or the default template.
pub fn is_untouched(project: &Project, problem: Problem) -> Result<bool> {
    let (settings, site) = (problem.settings()?, problem.site()?);
    let placeholders = Placeholders::new(problem.name(), &settings);
    let template = starters::template(project, None)?
        .unwrap_or_default()
        .into_iter();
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
    if !Project::find()?
        .problems()
        .iter()
        .any(|problem| problem.name() == name)
    {
        let added = manifest.add_bin(name, &format!("src/bin/{place}/main.rs"));
        added.context("cannot add a [[bin]] for the new problem to Cargo.toml")?;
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
