//! The files that a new problem starts with: the project's template, or one of ours.

use crate::files;
use crate::project::Project;
use crate::project::library::Library;
use crate::settings::Settings;
use crate::settings::terms::FileName;
use crate::sites::{Form, Site};
use crate::stress::examples::{GUESS_SOURCE, SUM_SOURCE};
use anyhow::{Context, Result, bail};
use cargo_metadata::{DependencyKind, Package};
use std::collections::BTreeMap;
use std::path::PathBuf;

pub const INTERACTOR: &str = "interactor.rs";
const MAIN: &str = "main.rs";

/// The contents of each file, by its path within the problem's folder.
pub type Sources = BTreeMap<PathBuf, Vec<u8>>;

/// Which of our starting points a problem gets.
#[derive(Clone, Copy, PartialEq)]
pub enum Starter {
    /// A working example: the sum of two numbers, or else an interactive guessing game.
    Example,
    /// A program that does nothing yet.
    Empty,
}

macro_rules! built_in {
    ($name:literal) => {
        include_str!(concat!("templates/", $name, ".rs.txt")).to_string()
    };
}

/// The files of `templates/NAME/`. With no name, those of `templates/default/` if it exists.
pub fn template(project: &Project, name: Option<&str>) -> Result<Option<Sources>> {
    let homes = [project.root(), &project.workspaces[0].root].map(|root| root.join("templates"));
    let entries = homes
        .iter()
        .flat_map(|home| home.read_dir())
        .flatten()
        .flatten();
    let folders: Vec<_> = entries
        .map(|entry| entry.path())
        .filter(|path| path.is_dir())
        .collect();
    let name_of = |folder: &PathBuf| folder.file_name().unwrap_or_default().display().to_string();
    let Some(folder) = folders
        .iter()
        .find(|path| name_of(path) == name.unwrap_or("default"))
    else {
        let Some(name) = name else { return Ok(None) };
        let known: std::collections::BTreeSet<_> = folders.iter().map(name_of).collect();
        bail!("there is no folder templates/{name}; the templates are: {known:?}");
    };
    let mut sources = Sources::new();
    for entry in walkdir::WalkDir::new(folder).follow_links(true) {
        let path = entry?.into_path();
        let is_an_editors = [".swp", "~"]
            .iter()
            .any(|end| path.to_string_lossy().ends_with(end));
        if path.is_file() && !is_an_editors {
            let contents = std::fs::read(&path)
                .with_context(|| format!("cannot read {}", files::shown(&path)))?;
            sources.insert(path.strip_prefix(folder)?.to_owned(), contents);
        }
    }
    Ok(Some(sources))
}

pub fn is_for_leetcode(site: Option<&Site>) -> bool {
    site.is_some_and(|site| site.form == Form::LeetCode)
}

/// What a new solution reads and writes with.
#[derive(Clone, Copy, PartialEq)]
enum StarterLibrary {
    Proconio,
    Judgekit,
    Std,
}

impl StarterLibrary {
    /// Where the judge supplies proconio, a submission need not carry any library.
    fn of(settings: &Settings, site: Option<&Site>, package: &Package) -> Self {
        let has_proconio = package.dependencies.iter().any(|dependency| {
            let is_plain = dependency.kind == DependencyKind::Normal && !dependency.optional;
            dependency.name == "proconio" && dependency.rename.is_none() && is_plain
        });
        let uses_files = settings.input_file.is_some() || settings.output_file.is_some();
        if has_proconio
            && !uses_files
            && site.is_some_and(|site| site.supply_named("proconio").is_some())
        {
            Self::Proconio
        } else if Library::of(package).is_some() {
            Self::Judgekit
        } else {
            Self::Std
        }
    }
}

pub fn ours(
    starter: Starter,
    settings: &Settings,
    site: Option<&Site>,
    package: &Package,
) -> Sources {
    let (style, library) = (
        StarterLibrary::of(settings, site, package),
        Library::of(package),
    );
    let mut files = Vec::new();
    if starter == Starter::Empty {
        files.push((MAIN, empty_main(settings, style)));
    } else if library.is_some() && is_for_leetcode(site) && !settings.interactive {
        files.push((MAIN, built_in!("leetcode_main")));
        files.push(("solution.rs", built_in!("leetcode_solution")));
    } else {
        files.push((MAIN, example_main(settings.interactive, style)));
    }
    files.extend(
        settings
            .interactor
            .is_some()
            .then(|| (INTERACTOR, built_in!("interactor"))),
    );
    let name = library.as_ref().map_or("judgekit", |library| &library.name);
    let with_name = |text: String| text.replace("judgekit::", &format!("{name}::"));
    files
        .into_iter()
        .map(|(file, text)| (file.into(), with_name(text).into()))
        .collect()
}

pub fn example_kit(is_interactive: bool, library: &Library) -> String {
    let source = if is_interactive {
        GUESS_SOURCE
    } else {
        SUM_SOURCE
    };
    source.replace("judgekit::", &format!("{}::", library.name))
}

fn example_main(is_interactive: bool, style: StarterLibrary) -> String {
    match (style, is_interactive) {
        (StarterLibrary::Proconio, false) => built_in!("proconio_main"),
        (StarterLibrary::Proconio, true) => built_in!("proconio_guess_main"),
        (StarterLibrary::Judgekit, false) => built_in!("short_main"),
        (StarterLibrary::Judgekit, true) => built_in!("short_guess_main"),
        (StarterLibrary::Std, false) => built_in!("plain_main"),
        (StarterLibrary::Std, true) => built_in!("plain_guess_main"),
    }
}

fn empty_main(settings: &Settings, style: StarterLibrary) -> String {
    let [input, output] = [&settings.input_file, &settings.output_file]
        .map(|file| file.as_ref().map(FileName::as_str));
    let uses_files = input.or(output).is_some();
    match style {
        // `input!` reads only standard input.
        StarterLibrary::Judgekit if uses_files => {
            let [input, output] = [input, output].map(Option::unwrap_or_default);
            built_in!("framed_empty_main").replace(
                "run(solve)",
                &format!("run_on_files({input:?}, {output:?}, solve)"),
            )
        }
        StarterLibrary::Judgekit => built_in!("short_empty_main"),
        StarterLibrary::Proconio if settings.interactive => {
            built_in!("proconio_empty_main").replace("input", "input_interactive")
        }
        StarterLibrary::Proconio => built_in!("proconio_empty_main"),
        // Reading all of the input first would wait for ever.
        _ if settings.interactive => "fn main() {}\n".to_string(),
        _ => {
            let line = |line: &str| match (input, output) {
                (Some(name), _) if line.contains("stdin()") => {
                    format!(
                        "    let input = std::fs::read_to_string({name:?}).expect(\"the input\");\n"
                    )
                }
                (_, Some(name)) if line.contains("print!") => {
                    format!(
                        "    std::fs::write({name:?}, output).expect(\"room for the output\");\n"
                    )
                }
                _ => format!("{line}\n"),
            };
            built_in!("plain_empty_main").lines().map(line).collect()
        }
    }
}
