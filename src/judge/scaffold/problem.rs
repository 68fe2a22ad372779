//! A new problem's folder and samples.

use super::library::Library;
use super::starters::{self, Sources, Starter};
use super::{NewFiles, names};
use crate::process::Runner;
use crate::workspace::settings::quantities::{Mebibytes, Seconds};
use crate::workspace::settings::{self, Settings};
use crate::workspace::{Problem, Project, files};
use anyhow::{Context, Result, ensure};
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
    pub samples: Vec<Sample>,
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
        let mut draft = Self::starting_with(Starter::Empty, project, settings)?;
        draft.sources.extend(template.unwrap_or_default());
        Ok(draft)
    }

    fn starting_with(starter: Starter, project: &Project, mut settings: Settings) -> Result<Self> {
        settings.interactor = settings.interactive.then(|| starters::INTERACTOR.to_string());
        let sources = starters::ours(starter, &settings, Library::of(project.package()?).as_ref());
        Ok(Self { settings: settings.with_its_judges_comparison(), sources, samples: Vec::new() })
    }

    pub fn create(mut self, runner: &Runner, project: &Project, name: &str) -> Result<Created> {
        names::check(project, name)?;
        let (source_folder, samples_folder) =
            (Path::new("src/bin").join(name), Path::new("samples").join(name));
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
        if let Err(error) = make_known(project, name) {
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

/// Gives a problem that has no kit an example of one, and returns its path.
pub fn add_kit(problem: Problem) -> Result<PathBuf> {
    let (name, path) = (problem.label(), problem.folder().join("kit.rs"));
    ensure!(
        problem.has_own_folder(),
        "a kit lies beside a main.rs: first move {} into a folder of its own, under that name",
        files::shown(problem.main_file())
    );
    ensure!(path.symlink_metadata().is_err(), "{name} has a kit already");
    let library = Library::of(problem.package);
    let library = library.context("a kit needs the support library, which `judge init` sets up")?;
    files::write(&path, starters::later_kit(problem.terms()?.interactor.is_some(), &library))?;
    Ok(path)
}

/// With `autobins = false`, Cargo sees only the bins that the manifest lists.
fn make_known(project: &Project, name: &str) -> Result<()> {
    let is_known = || anyhow::Ok(Project::find()?.problems().iter().any(|it| it.name() == name));
    if is_known()? {
        return Ok(());
    }
    let manifest = fs::read_to_string(&project.manifest)?;
    let entry = format!("\n[[bin]]\nname = \"{name}\"\npath = \"src/bin/{name}/main.rs\"\n");
    let entry = if manifest.contains("\r\n") { entry.replace('\n', "\r\n") } else { entry };
    files::write(&project.manifest, manifest.clone() + &entry)?;
    if !is_known().unwrap_or(false) {
        files::write(&project.manifest, manifest)?;
        anyhow::bail!(
            "Cargo does not find new bins here, and no [[bin]] can be added to Cargo.toml"
        );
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
