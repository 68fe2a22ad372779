//! Builds targets of one package through Cargo.

use super::freshness::Ledger;
use super::messages::Messages;
use super::target_name::TargetName;
use super::{Build, Built, Flavour, Profile, first_lines, freshness, lock, private_copy, variants};
use crate::files::digest;
use crate::process::{Program, Runner};
use crate::project::Workspace;
use anyhow::{Result, ensure};
use cargo_metadata::Package;
use judgekit::kit::checking::building::plain_profile;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Cargo, run in a package's `folder`, where it finds its configuration and its toolchain file.
pub fn cargo_in(folder: &Path) -> Program {
    Program::at(std::env::var_os("CARGO").unwrap_or("cargo".into())).in_folder(folder)
}

/// The package as `--package` takes it. Cargo reads `[`, `*` and `?` as a pattern there, and the
/// full id has the package's path in it.
pub fn specification(package: &Package) -> String {
    if package.id.repr.contains(['[', ']', '*', '?']) {
        return format!("{}@{}", package.name, package.version);
    }
    package.id.repr.clone()
}

/// One package, to be built in one flavour.
#[derive(PartialEq)]
pub struct Invocation<'a> {
    /// The package's folder.
    pub folder: &'a Path,
    /// The package, as `--package` takes it.
    pub package: String,
    pub package_name: &'a str,
    pub workspace: &'a Workspace,
    pub flavour: Flavour,
}

impl Invocation<'_> {
    pub fn build(&self, runner: &Runner, targets: &[TargetName]) -> Result<Vec<Built>> {
        let _lock = self.lock(runner)?;
        let command = self
            .command(runner, "build", false)?
            .with_arguments(targets.iter().map(|name| name.flag()));
        let messages = self.run(runner, &command, None)?;
        targets
            .iter()
            .map(|target| self.result(&messages, target))
            .collect()
    }

    /// Locks the target folder. Keep the lock from before `command` until after `result`.
    pub fn lock(&self, runner: &Runner) -> Result<std::fs::File> {
        lock(runner, &self.own_folder())
    }

    /// `stand_in` is the file that is compiled in place of the program's own root, if any is.
    pub fn run(
        &self,
        runner: &Runner,
        cargo: &Program,
        stand_in: Option<&Path>,
    ) -> Result<Messages> {
        let flags = &self.flavour.flags;
        let variant = |are_for_all: bool| digest((&self.flavour, stand_in, are_for_all));
        let messages = self.run_until_fresh(runner, cargo, stand_in, variant(false))?;
        if !variants::misses_flags(&messages, self.workspace, flags) {
            return Ok(messages);
        }
        let cargo = variants::with_flags_for_all(cargo.clone(), self.folder, flags)?;
        self.run_until_fresh(runner, &cargo, stand_in, variant(true))
    }

    /// Runs Cargo until all that it reports was made from the sources as they are now.
    fn run_until_fresh(
        &self,
        runner: &Runner,
        cargo: &Program,
        stand_in: Option<&Path>,
        variant: String,
    ) -> Result<Messages> {
        let mut ledger = Ledger::new(self.own_folder().join("built"), self.workspace, variant);
        let mut run_once = || {
            let start = SystemTime::now();
            let messages = Messages::of(runner, cargo, stand_in)?;
            ledger.record(&messages.artifacts, start)?;
            anyhow::Ok((ledger.doubted_sources(&messages.artifacts), messages))
        };
        let (mut doubted, mut messages) = run_once()?;
        if !doubted.is_empty() {
            let _touched = freshness::touch(doubted)?;
            (doubted, messages) = run_once()?;
            ensure!(
                doubted.is_empty(),
                "cargo keeps a build that may be out of date; check the computer's clock, and try `cargo clean`"
            );
        }
        let warnings = messages.warnings();
        if self.flavour.profile == Profile::Debug && !warnings.is_empty() {
            runner.info(first_lines(&warnings));
        }
        Ok(messages)
    }

    /// Returns the outcome for `target`. A binary counts only if Cargo reported it in this run.
    pub fn result(&self, messages: &Messages, target: &TargetName) -> Result<Built> {
        let sources = messages.sources(target, self.workspace);
        let build = match messages.binary(target) {
            Some(binary) => {
                Build::Ready(private_copy(binary, &self.own_folder())?.made_from(&sources))
            }
            None => Build::Failed(messages.errors(target)?),
        };
        Ok(Built {
            build,
            sources,
            unresolved_names: messages.unresolved_names(target),
        })
    }

    /// Cargo with all its flags but those that name targets. Built `as_test`, a target also gets
    /// the dev-dependencies. Only the name of the profile `bench` asks for that.
    pub fn command(&self, runner: &Runner, subcommand: &str, as_test: bool) -> Result<Program> {
        let Flavour {
            profile,
            flags,
            features,
        } = &self.flavour;
        let (workspace, mut cargo) = (self.workspace, cargo_in(self.folder));
        // Only `--debug` is the user's own variant.
        let mut settings = Vec::new();
        if *profile != Profile::Debug {
            cargo = variants::with_flags_for_all(cargo, self.folder, &[])?;
            settings = plain_profile(self.package_name);
        }
        let (name, is_checked) = (
            if as_test { "bench" } else { "release" },
            *profile != Profile::Release,
        );
        let build = |results: &Path| {
            cargo
                .with_arguments([
                    subcommand,
                    "--keep-going",
                    "--quiet",
                    "--message-format=json",
                ])
                .with_arguments(["--target-dir".as_ref(), results.as_os_str()])
                .with_arguments(["--package", &self.package, "--profile", name])
                .with_arguments(&settings)
                .with_arguments(features.flags())
        };
        if !is_checked {
            let cargo = build(&workspace.target_folder);
            return if flags.is_empty() {
                Ok(cargo)
            } else {
                self.through_judge(cargo)
            };
        }
        let tree = cargo
            .with_arguments(["tree", "--package", &self.package])
            .with_arguments(features.flags());
        // The user's own `target/release/NAME` must never become a checked build, or a helper.
        let cargo = build(&self.own_folder().join("checked"))
            .with_variable("CARGO_BUILD_BUILD_DIR", &workspace.build_folder)
            .with_arguments(variants::checks(runner, &tree, name)?);
        // A helper is built through `judge`, and so it can share the library with `--debug`.
        self.through_judge(cargo)
    }

    pub fn through_judge(&self, cargo: Program) -> Result<Program> {
        variants::through_judge(cargo, &self.flavour.flags, &self.own_folder())
    }

    fn own_folder(&self) -> PathBuf {
        self.workspace.target_folder.join("judge")
    }
}
