//! Finds the programs that serve a problem, and are not submitted.

use super::Problem;
use crate::files;
use crate::process::Program;
use anyhow::{Context, Result, bail};
use std::path::PathBuf;

pub const BRUTE_FORCE: &str = "slow.rs";
/// A brute force of one of these names needs no setting.
const BRUTE_FORCE_NAMES: [&str; 6] = [
    BRUTE_FORCE,
    "brute.rs",
    "slow.py",
    "brute.py",
    "slow.cpp",
    "brute.cpp",
];

impl Problem<'_> {
    /// Returns the setting `brute`, or else the file beside the solution that has a usual name.
    pub fn brute_force(&self) -> Result<Option<Program>> {
        if let Some(command) = self.settings()?.brute {
            let program: Program = command
                .parse()
                .context("`brute` in the problem's settings")?;
            return Ok(Some(program.in_folder(self.folder())));
        }
        match &self.usual_brute_forces()[..] {
            [] => Ok(None),
            [file] => Ok(Some(Program::at(file))),
            [first, second, ..] => bail!(
                "both {} and {} could be the brute force; choose one with --brute FILE, or with `brute` in {}",
                files::shown(first),
                files::shown(second),
                files::shown(&self.settings_file())
            ),
        }
    }

    /// Returns the Rust files that are the problem's brute force, checker, interactor, scorer or tester.
    pub fn rust_helpers(&self) -> Result<Vec<PathBuf>> {
        let settings = self.settings()?;
        let mut files = self.usual_brute_forces();
        for command in [
            settings.brute,
            settings.checker,
            settings.interactor,
            settings.scorer,
            settings.tester,
        ]
        .into_iter()
        .flatten()
        {
            let program = command.parse::<Program>()?.in_folder(self.folder());
            files.push(program.or_files_in(&self.helpers_folder()).file());
        }
        files.retain(|file| {
            file.extension().is_some_and(|extension| extension == "rs") && file.is_file()
        });
        Ok(files)
    }

    /// Returns the folder of a scored contest's own tools: a Cargo package named `tools`, in the
    /// problem's folder or at the top of its package or its workspace.
    pub fn tools_folder(&self) -> Option<PathBuf> {
        let package = self.package_folder();
        let workspace = package
            .ancestors()
            .take_while(|folder| folder.join("Cargo.toml").exists())
            .last();
        let homes = [self.helpers_folder(), package.into()]
            .into_iter()
            .chain(workspace.map(PathBuf::from));
        homes
            .map(|home| home.join("tools"))
            .find(|tools| tools.join("Cargo.toml").is_file())
    }

    fn usual_brute_forces(&self) -> Vec<PathBuf> {
        // A Rust file with no `main` is a module of the solution.
        let is_program = |file: &PathBuf| {
            let is_rust = file.extension().is_some_and(|extension| extension == "rs");
            std::fs::read_to_string(file).is_ok_and(|text| !is_rust || text.contains("fn main"))
        };
        let files = BRUTE_FORCE_NAMES.map(|name| self.helpers_folder().join(name));
        files.into_iter().filter(is_program).collect()
    }
}
