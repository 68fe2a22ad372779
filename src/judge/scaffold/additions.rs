//! Adds a kit, a brute force, a checker or a case to a problem that exists.

use super::{brute_force, starters};
use crate::cases::Case;
use crate::project::Problem;
use crate::project::helpers::BRUTE_FORCE;
use crate::project::library::Library;
use crate::settings::terms::Protocol;
use crate::{cases, files};
use anyhow::{Context, Result, bail, ensure};
use judgekit::kit::checking::cases::plain_name;
use std::fs;
use std::path::PathBuf;

/// Gives a problem that has no kit an example of one, and returns its path.
pub fn add_kit(problem: Problem) -> Result<PathBuf> {
    let (name, path) = (problem.label(), problem.folder().join("kit.rs"));
    ensure!(
        problem.has_own_folder(),
        "kit.rs must be next to a main.rs; first move {} to src/bin/{name}/main.rs",
        files::shown(problem.main_file())
    );
    ensure!(path.symlink_metadata().is_err(), "{name} has a kit already");
    let library = Library::required(problem.package, "a kit")?;
    files::write(
        &path,
        starters::example_kit(problem.terms()?.interactor.is_some(), &library),
    )?;
    Ok(path)
}

/// Starts a brute force from the solution's reading code, and returns its path.
pub fn add_brute_force(problem: Problem) -> Result<PathBuf> {
    let name = problem.label();
    ensure!(
        !starters::is_for_leetcode(problem.site()?),
        "the brute force of a LeetCode problem goes in its kit.rs; if {name} has none, use --kit"
    );
    if let Some(command) = problem.brute_force()? {
        bail!(
            "{name} has a brute force already: {}",
            files::shown(command.text().as_ref())
        );
    }
    let path = problem.helpers_folder().join(BRUTE_FORCE);
    ensure!(
        path.symlink_metadata().is_err(),
        "{} exists already",
        files::shown(&path)
    );
    let text = brute_force::from_solution(problem.main_file());
    files::write(
        &path,
        text.context("cannot copy the solution's reading code")?,
    )?;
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
        "{name} has `protocol = \"kattis\"`, but the example checker uses testlib's protocol; remove that setting first"
    );
    // Next to a bin of one file, Cargo would take checker.rs for another bin.
    let file = if problem.has_own_folder() {
        "checker.rs".to_string()
    } else {
        format!("{}/checker.rs", problem.name())
    };
    let path = problem.folder().join(&file);
    let mut text = if settings_file.exists() {
        fs::read_to_string(&settings_file)?
    } else {
        String::new()
    };
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    text += if text.is_empty() || text.ends_with('\n') {
        ""
    } else {
        ending
    };
    // If the template has already brought a checker.rs, only the setting is added.
    let is_new = path.symlink_metadata().is_err();
    if is_new {
        files::write(&path, include_str!("templates/checker.rs.txt"))?;
    }
    files::write(
        &settings_file,
        format!("{text}checker = \"{file}\"{ending}"),
    )?;
    Ok(if is_new {
        AddedChecker::Created(path)
    } else {
        AddedChecker::Kept(path)
    })
}

/// Adds a case to the problem's samples, and returns the path of its input. If a sample has the
/// same input and no answer, that sample gets the `answer`.
pub fn add_case(problem: Problem, input: Vec<u8>, answer: Option<Vec<u8>>) -> Result<PathBuf> {
    let (samples, folder) = (
        problem.samples().unwrap_or_default(),
        problem.samples_folder(),
    );
    let is_twin = |case: &&Case| {
        fs::read(&case.input).is_ok_and(|text| text.trim_ascii_end() == input.trim_ascii_end())
    };
    let path = match samples.cases().find(is_twin) {
        None => cases::free_input(&folder, (1..).map(|number| format!("own-{number}"))),
        Some(twin)
            if twin.answer.is_err() && answer.is_some() && twin.input.parent() == Some(&folder) =>
        {
            twin.input.clone()
        }
        Some(twin) => {
            bail!(
                "{} has this input already, so no case was added",
                files::shown(&twin.input)
            )
        }
    };
    // The answer goes first, as an input without one would keep the whole folder from passing.
    for (extension, text) in [
        ("out", answer),
        ("in", Some(input).filter(|_| !path.exists())),
    ] {
        let Some(mut text) = text else { continue };
        text.extend((!text.ends_with(b"\n")).then_some(b'\n'));
        files::write(&plain_name(&path).with_extension(extension), text)?;
    }
    Ok(path)
}
