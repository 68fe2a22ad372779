//! A new problem's folder and samples.

use super::{NewFiles, names};
use crate::workspace::project::{Project, library_of};
use crate::workspace::quantities::{Mebibytes, Seconds};
use crate::workspace::settings::{self, Settings};
use crate::workspace::sites::{self, Form};
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(serde::Deserialize)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

pub struct Created {
    pub source_folder: PathBuf,
    pub samples_folder: PathBuf,
    /// False in a project without the support library, which gets a plain program.
    pub has_kit: bool,
}

impl Sample {
    /// The one that the templates solve.
    pub fn sum() -> Self {
        Self { input: "1 2\n".into(), output: "3\n".into() }
    }
}

pub fn create(
    project: &Project,
    name: &str,
    config: &Settings,
    samples: &[Sample],
) -> Result<Created> {
    names::check(project, name)?;
    let (source_folder, samples_folder) =
        (Path::new("src/bin").join(name), Path::new("samples").join(name));
    let mut files = NewFiles::default();
    for (number, sample) in (1..).zip(samples) {
        files.add(samples_folder.join(format!("sample-{number}.in")), &sample.input);
        files.add(samples_folder.join(format!("sample-{number}.out")), &sample.output);
    }
    files.add(source_folder.join(settings::FILE_NAME), settings(config)?);

    let library = library_of(project.package()?).filter(|library| {
        ["kit", "library/kit"]
            .iter()
            .any(|kit| library.src_path.with_file_name(kit).join("serve.rs").is_file())
    });
    match library {
        Some(library) => {
            for (file, text) in templates(config) {
                files.add(source_folder.join(file), text.replace("judgekit", &library.name));
            }
        }
        None => {
            files.add(source_folder.join("main.rs"), include_str!("templates/plain_main.rs.txt"))
        }
    }
    let entries = [&*source_folder, &*samples_folder];
    files.create(project.root(), &entries[..if samples.is_empty() { 1 } else { 2 }])?;
    Ok(Created {
        source_folder: project.root().join(source_folder),
        samples_folder: project.root().join(samples_folder),
        has_kit: library.is_some(),
    })
}

fn templates(config: &Settings) -> Vec<(&'static str, &'static str)> {
    let judge = config.judge.as_deref().and_then(|name| sites::named(name).ok());
    let kit = ("kit.rs", include_str!("templates/kit.rs.txt"));
    match judge.map_or(Form::Program, |judge| judge.form) {
        Form::Program => vec![kit, ("main.rs", include_str!("templates/main.rs.txt"))],
        Form::LeetCode => vec![
            kit,
            ("main.rs", include_str!("templates/leetcode_main.rs.txt")),
            ("solution.rs", include_str!("templates/leetcode_solution.rs.txt")),
        ],
    }
}

/// A limit that is not known is a comment, to be filled in.
fn settings(config: &Settings) -> Result<String> {
    let mut text = toml::to_string(config)?;
    if config.time_limit.is_none() {
        text += &format!("# time_limit = {} # seconds\n", Seconds::DEFAULT);
    }
    if config.memory_limit.is_none() {
        text += &format!("# memory_limit = {} # MiB\n", Mebibytes::DEFAULT);
    }
    Ok(text)
}
