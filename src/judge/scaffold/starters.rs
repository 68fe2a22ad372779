//! The files that a new problem starts with: the project's template, or one of ours.

use super::library::{Generation, Library};
use crate::workspace::settings::Settings;
use crate::workspace::settings::terms::FileName;
use crate::workspace::sites::{self, Form};
use crate::workspace::{Project, files};
use anyhow::{Context, Result, bail};
use std::collections::BTreeMap;
use std::path::PathBuf;

pub const INTERACTOR: &str = "interactor.rs";
const KIT: &str = "kit.rs";
const MAIN: &str = "main.rs";

/// The contents of each file, by its path within the problem's folder.
pub type Sources = BTreeMap<PathBuf, Vec<u8>>;

/// Which of our starting points a problem gets.
#[derive(Clone, Copy, PartialEq)]
pub enum Starter {
    /// A working example with a kit: the sum of two numbers, or else an interactive guessing game.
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
    let entries = homes.iter().flat_map(|home| home.read_dir()).flatten().flatten();
    let folders: Vec<_> = entries.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    let name_of = |folder: &PathBuf| folder.file_name().unwrap_or_default().display().to_string();
    let Some(folder) = folders.iter().find(|it| name_of(it) == name.unwrap_or("default")) else {
        let Some(name) = name else { return Ok(None) };
        let known: std::collections::BTreeSet<_> = folders.iter().map(name_of).collect();
        bail!("there is no folder templates/{name}; the templates are: {known:?}");
    };
    let mut sources = Sources::new();
    for entry in walkdir::WalkDir::new(folder).follow_links(true) {
        let path = entry?.into_path();
        let is_an_editors = [".swp", "~"].iter().any(|end| path.to_string_lossy().ends_with(end));
        if path.is_file() && !is_an_editors {
            let contents = std::fs::read(&path)
                .with_context(|| format!("cannot read {}", files::shown(&path)))?;
            sources.insert(path.strip_prefix(folder)?.to_owned(), contents);
        }
    }
    Ok(Some(sources))
}

pub fn is_for_leetcode(settings: &Settings) -> bool {
    let site = settings.judge.as_deref().and_then(|name| sites::named(name).ok());
    site.is_some_and(|site| site.form == Form::LeetCode)
}

/// What is written must build with the library that the project has, however old that is.
pub fn ours(starter: Starter, settings: &Settings, library: Option<&Library>) -> Sources {
    let mut files = match (starter, library.map(|library| library.generation)) {
        (Starter::Empty, generation) => vec![(MAIN, empty_main(settings, generation))],
        (_, None) if settings.interactive => vec![(MAIN, built_in!("plain_guess_main"))],
        (_, None) => vec![(MAIN, built_in!("plain_main"))],
        (_, Some(Generation::Short)) if settings.interactive => {
            vec![(MAIN, built_in!("short_guess_main")), (KIT, built_in!("guess_kit"))]
        }
        _ if settings.interactive => {
            vec![(MAIN, built_in!("framed_guess_main")), (KIT, built_in!("guess_kit"))]
        }
        _ if is_for_leetcode(settings) => vec![
            (MAIN, built_in!("leetcode_main")),
            ("solution.rs", built_in!("leetcode_solution")),
            (KIT, built_in!("kit")),
        ],
        (_, Some(Generation::Short)) => {
            vec![(MAIN, built_in!("short_main")), (KIT, untested_kit())]
        }
        (_, Some(Generation::Framed)) => {
            vec![(MAIN, built_in!("framed_main")), (KIT, built_in!("kit"))]
        }
        (_, Some(Generation::First)) => {
            vec![(MAIN, built_in!("released_main")), (KIT, built_in!("kit"))]
        }
    };
    files.extend(settings.interactor.is_some().then(|| (INTERACTOR, built_in!("interactor"))));
    let name = library.map_or("judgekit", |library| &library.name);
    let with_name = |text: String| text.replace("judgekit::", &format!("{name}::"));
    files.into_iter().map(|(file, text)| (file.into(), with_name(text).into())).collect()
}

/// For a problem that has a solution already.
pub fn later_kit(is_interactive: bool, library: &Library) -> String {
    let kit = if is_interactive { built_in!("guess_kit") } else { untested_kit() };
    kit.replace("judgekit::", &format!("{}::", library.name))
}

/// Whether `kit` is still one of our examples, which know nothing of its problem.
pub fn is_example_kit(kit: &str, library: &Library) -> bool {
    let kit = kit.replace("\r\n", "\n").replace(&format!("{}::", library.name), "judgekit::");
    [built_in!("kit"), untested_kit(), built_in!("guess_kit")].contains(&kit)
}

/// Without its test, which needs the `solve` of our framed example.
fn untested_kit() -> String {
    built_in!("kit").split("\n#[test]").next().unwrap_or_default().to_string()
}

fn empty_main(settings: &Settings, generation: Option<Generation>) -> String {
    let [input, output] =
        [&settings.input_file, &settings.output_file].map(|it| it.as_ref().map(FileName::as_str));
    let uses_files = input.or(output).is_some();
    match generation {
        // `input!` reads only standard input.
        Some(Generation::Framed | Generation::Short) if uses_files => {
            let [input, output] = [input, output].map(Option::unwrap_or_default);
            built_in!("framed_empty_main")
                .replace("run(solve)", &format!("run_on_files({input:?}, {output:?}, solve)"))
        }
        Some(Generation::Short) => built_in!("short_empty_main"),
        Some(Generation::Framed) => built_in!("framed_empty_main"),
        Some(Generation::First) if !uses_files => {
            built_in!("framed_empty_main").replace("prelude::*", "{Output, Result, Scanner}")
        }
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
