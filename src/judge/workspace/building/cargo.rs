//! Builds targets of one package through Cargo.

use super::freshness::{self, Ledger};
use super::{Build, Flavour, Profile, digest, first_lines, lock, private_copy};
use crate::process::{Limits, Program, Runner};
use crate::workspace::Problem;
use anyhow::{Context, Result, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, CompilerMessage, Message};
use std::path::{Path, PathBuf};

/// A profile of our own, so that it means the same whatever the package's `dev` profile says.
const CHECKED_PROFILE: [&str; 8] = [
    "inherits='release'",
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

#[derive(PartialEq)]
pub struct Invocation {
    /// The package's.
    pub folder: PathBuf,
    /// As `--package` takes it.
    pub package: String,
    pub workspace_root: PathBuf,
    pub target_folder: PathBuf,
    pub flavour: Flavour,
}

pub struct Executable<'a> {
    pub name: &'a str,
    pub is_example: bool,
}

/// What Cargo said in one run.
#[derive(Default)]
struct CargoOutput {
    artifacts: Vec<Artifact>,
    messages: Vec<CompilerMessage>,
    stderr: String,
}

impl<'a> Executable<'a> {
    pub fn of(problem: &Problem<'a>) -> Self {
        Self { name: problem.name(), is_example: problem.target.is_example() }
    }

    fn is(&self, other: &cargo_metadata::Target) -> bool {
        other.name == self.name && if self.is_example { other.is_example() } else { other.is_bin() }
    }
}

impl Invocation {
    /// A binary counts only if Cargo reports it in this very run, and it was made from the
    /// sources as they are now.
    pub fn build(&self, runner: &Runner, targets: &[Executable]) -> Result<Vec<Build>> {
        let own_folder = self.target_folder.join("judge");
        let _lock = lock(runner, &own_folder)?;
        let command = self.command(targets)?;
        let mut ledger =
            Ledger::new(own_folder.join("built"), &self.workspace_root, digest(&self.flavour));
        let mut output = CargoOutput::of(runner, &command)?;
        let doubted = ledger.doubted_sources(&output.artifacts)?;
        if !doubted.is_empty() {
            let _touched = freshness::touch(doubted)?;
            output = CargoOutput::of(runner, &command)?;
            ensure!(
                ledger.doubted_sources(&output.artifacts)?.is_empty(),
                "cargo keeps a build that may be out of date; is the clock right? Try `cargo clean`"
            );
        }
        let build = |target| match output.binary(target) {
            Some(binary) => private_copy(binary.as_std_path(), &own_folder).map(Build::Ready),
            None => output.errors(target).map(Build::Failed),
        };
        let builds = targets.iter().map(build).collect();
        ledger.record(&output.artifacts)?;
        if self.flavour.profile == Profile::Debug
            && let warnings @ [_, ..] = &output.rendered(DiagnosticLevel::Warning, |_| true)[..]
        {
            runner.note(first_lines(&warnings.concat()));
        }
        builds
    }

    fn command(&self, targets: &[Executable]) -> Result<Program> {
        let Flavour { profile, cfg, features } = &self.flavour;
        let mut flags = vec!["--package".to_string(), self.package.clone()];
        if *profile == Profile::Release {
            flags.push("--release".into());
        } else {
            flags.push("--profile=checked-by-judge".into());
            flags.extend(
                CHECKED_PROFILE.map(|it| format!("--config=profile.checked-by-judge.{it}")),
            );
        }
        flags.extend(features.flags());
        for target in targets {
            let kind = if target.is_example { "example" } else { "bin" };
            flags.push(format!("--{kind}={}", target.name));
        }
        let cargo = cargo_in(&self.folder)
            .with_arguments(["build", "--keep-going", "--quiet", "--message-format=json"])
            .with_arguments(["--target-dir".as_ref(), self.target_folder.as_os_str()])
            .with_arguments(flags);
        let Some(cfg) = cfg else {
            return Ok(cargo);
        };
        // A bundle is one file, so the libraries in it see the judge's `cfg` too.
        let config = cargo_config2::Config::load_with_cwd(&self.folder)?;
        let mut rustflags = config.rustflags(config.host_triple()?)?.unwrap_or_default();
        rustflags.push(format!("--cfg={cfg}"));
        Ok(cargo.with_variable("CARGO_ENCODED_RUSTFLAGS", rustflags.encode()?))
    }
}

impl CargoOutput {
    fn of(runner: &Runner, cargo: &Program) -> Result<Self> {
        let finished = runner.run(cargo, None, Limits::NONE)?;
        let mut output = Self { stderr: finished.ended.stderr_tail()?, ..Self::default() };
        for message in Message::parse_stream(finished.stdout.open()?) {
            match message? {
                Message::CompilerArtifact(artifact) => output.artifacts.push(artifact),
                Message::CompilerMessage(message) => output.messages.push(message),
                _ => {}
            }
        }
        Ok(output)
    }

    fn binary(&self, target: &Executable) -> Option<&cargo_metadata::camino::Utf8PathBuf> {
        self.artifacts.iter().find(|artifact| target.is(&artifact.target))?.executable.as_ref()
    }

    /// Its own errors, or those of a library, which fail every program.
    fn errors(&self, target: &Executable) -> Result<String> {
        let is_cause =
            |it: &cargo_metadata::Target| target.is(it) || !it.is_bin() && !it.is_example();
        let errors = self.rendered(DiagnosticLevel::Error, is_cause);
        let errors = (!errors.is_empty()).then(|| first_lines(&errors.concat()));
        errors.with_context(|| format!("cargo did not build {}\n{}", target.name, self.stderr))
    }

    fn rendered(
        &self,
        level: DiagnosticLevel,
        is_wanted: impl Fn(&cargo_metadata::Target) -> bool,
    ) -> Vec<&str> {
        let wanted =
            self.messages.iter().filter(|it| it.message.level == level && is_wanted(&it.target));
        // Each use of a judge's `cfg` would get a long warning, and push the others out of sight.
        let is_noise = |it: &&CompilerMessage| {
            level == DiagnosticLevel::Warning
                && it.message.code.as_ref().is_some_and(|it| it.code == "unexpected_cfgs")
        };
        wanted.filter(|it| !is_noise(it)).filter_map(|it| it.message.rendered.as_deref()).collect()
    }
}
