//! Builds targets of one package through Cargo.

use super::freshness::{self, Ledger};
use super::messages::Messages;
use super::{Build, Built, Flavour, Profile, digest, first_lines, lock, private_copy};
use crate::process::{Program, Runner};
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use cargo_metadata::Target;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A profile of our own, so that it means the same whatever the package's `dev` profile says.
const CHECKED_PROFILE: &str = "checked-by-judge";
const CHECKED_SETTINGS: [&str; 7] = [
    "opt-level=2",
    "overflow-checks=true",
    "debug-assertions=true",
    "debug='line-tables-only'",
    "strip=false",
    "lto=false",
    "codegen-units=16",
];

/// Cargo, run in a package's `folder`, where it finds its configuration and its toolchain file.
pub fn cargo_in(folder: &Path) -> Program {
    Program::at(std::env::var_os("CARGO").unwrap_or("cargo".into())).in_folder(folder)
}

/// `cargo`, run in `folder`, with a judge's `cfg` added to the user's own flags for rustc.
pub fn with_cfg(cargo: Program, folder: &Path, cfg: Option<&str>) -> Result<Program> {
    let Some(cfg) = cfg else {
        return Ok(cargo);
    };
    // A bundle is one file, so the libraries in it see the judge's `cfg` too.
    let config = cargo_config2::Config::load_with_cwd(folder)?;
    let mut rustflags = config.rustflags(config.host_triple()?)?.unwrap_or_default();
    rustflags.push(format!("--cfg={cfg}"));
    Ok(cargo.with_variable("CARGO_ENCODED_RUSTFLAGS", rustflags.encode()?))
}

/// One package, to be built in one flavour.
#[derive(PartialEq)]
pub struct Invocation<'a> {
    /// The package's.
    pub folder: &'a Path,
    /// As `--package` takes it.
    pub package: &'a str,
    pub workspace: &'a Workspace,
    pub flavour: Flavour,
}

/// A target of the package, as Cargo's flags and messages name it.
pub struct TargetName<'a> {
    /// `bin`, `example` or `lib`.
    kind: &'static str,
    pub name: &'a str,
}

impl<'a> TargetName<'a> {
    pub fn bin(name: &'a str) -> Self {
        Self { kind: "bin", name }
    }

    pub fn of(target: &'a Target) -> Self {
        let kind = match (target.is_bin(), target.is_example()) {
            (true, _) => "bin",
            (_, true) => "example",
            _ => "lib",
        };
        Self { kind, name: &target.name }
    }

    pub fn is(&self, target: &Target) -> bool {
        self.name == target.name && self.kind == TargetName::of(target).kind
    }

    pub fn flag(&self) -> String {
        match self.kind {
            "lib" => "--lib".into(),
            kind => format!("--{kind}={}", self.name),
        }
    }
}

impl Invocation<'_> {
    pub fn build(&self, runner: &Runner, targets: &[TargetName]) -> Result<Vec<Built>> {
        let _lock = self.lock(runner)?;
        let command =
            self.command("build", false)?.with_arguments(targets.iter().map(|it| it.flag()));
        let messages = self.run(runner, &command, None)?;
        targets.iter().map(|target| self.result(&messages, target)).collect()
    }

    /// Hold this from before `run` until after `result`.
    pub fn lock(&self, runner: &Runner) -> Result<std::fs::File> {
        lock(runner, &self.own_folder())
    }

    /// Runs Cargo until all that it reports was made from the sources as they are now.
    /// `stand_in` is the file that is compiled in place of the program's own root, if any is.
    pub fn run(
        &self,
        runner: &Runner,
        cargo: &Program,
        stand_in: Option<&Path>,
    ) -> Result<Messages> {
        let variant = digest((&self.flavour, stand_in));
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
                "cargo keeps a build that may be out of date; is the clock right? Try `cargo clean`"
            );
        }
        let warnings = messages.warnings();
        if self.flavour.profile == Profile::Debug && !warnings.is_empty() {
            runner.note(first_lines(&warnings));
        }
        Ok(messages)
    }

    /// A binary counts only if Cargo has reported it in this very run.
    pub fn result(&self, messages: &Messages, target: &TargetName) -> Result<Built> {
        let sources = messages.sources(target, self.workspace);
        let build = match messages.binary(target) {
            Some(binary) => {
                Build::Ready(private_copy(binary, &self.own_folder())?.made_from(&sources))
            }
            None => Build::Failed(messages.errors(target)?),
        };
        Ok(Built { build, sources })
    }

    /// Cargo with all its flags but those that name targets. Built `as_test`, a target also gets
    /// the dev-dependencies. Only the name of the profile `bench` asks for that.
    pub fn command(&self, subcommand: &str, as_test: bool) -> Result<Program> {
        let Flavour { profile, cfg, features } = &self.flavour;
        let is_checked = *profile != Profile::Release;
        let name = match (as_test, is_checked) {
            (true, _) => "bench",
            (false, true) => CHECKED_PROFILE,
            (false, false) => "release",
        };
        let base = (name == CHECKED_PROFILE).then_some("inherits='release'");
        let settings = CHECKED_SETTINGS.into_iter().filter(|_| is_checked).chain(base);
        let cargo = cargo_in(self.folder)
            .with_arguments([subcommand, "--keep-going", "--quiet", "--message-format=json"])
            .with_arguments(["--target-dir".as_ref(), self.workspace.target_folder.as_os_str()])
            .with_arguments(["--package", self.package, "--profile", name])
            .with_arguments(settings.map(|setting| format!("--config=profile.{name}.{setting}")))
            .with_arguments(features.flags());
        with_cfg(cargo, self.folder, *cfg)
    }

    fn own_folder(&self) -> PathBuf {
        self.workspace.target_folder.join("judge")
    }
}
