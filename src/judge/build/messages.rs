//! What Cargo said in one run.

use super::target_name::TargetName;
use super::{first_lines, freshness};
use crate::process::{Program, Runner, Tool};
use crate::project::Workspace;
use anyhow::{Result, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{Artifact, BuildScript, CompilerMessage, PackageId, Target};
use std::path::{Path, PathBuf};

/// rustc's codes for an import, and for a path, that lead nowhere.
const UNRESOLVED_CODES: [&str; 2] = ["E0432", "E0433"];

#[derive(Default)]
pub struct Messages {
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
    diagnostics: Vec<CompilerMessage>,
    /// The last lines of Cargo's stderr.
    pub stderr: String,
    pub has_succeeded: bool,
}

/// Tells which kind of message a line of Cargo's is.
#[derive(serde::Deserialize)]
struct MessageHeading<'a> {
    reason: &'a str,
}

impl Messages {
    /// Runs `cargo`, which must print JSON. With a `stand_in`, that is its program's true root.
    pub fn of(runner: &Runner, cargo: &Program, stand_in: Option<&Path>) -> Result<Self> {
        let finished = runner.run_tool(cargo, Tool::Build)?;
        let mut messages = Self {
            stderr: finished.ended.stderr_tail()?,
            has_succeeded: finished.ended.succeeded(),
            ..Self::default()
        };
        for line in finished.stdout.text()?.lines() {
            // A macro or a build script may print lines that are no messages.
            let Ok(MessageHeading { reason }) = serde_json::from_str(line) else {
                continue;
            };
            match reason {
                "compiler-artifact" => {
                    let mut artifact: Artifact = serde_json::from_str(line)?;
                    if let Some(file) = stand_in.filter(|_| artifact.executable.is_some()) {
                        artifact.target.src_path = file.to_owned().try_into()?;
                    }
                    messages.artifacts.push(artifact);
                }
                "compiler-message" => messages.diagnostics.extend(serde_json::from_str(line)),
                "build-script-executed" => messages.scripts.push(serde_json::from_str(line)?),
                _ => {}
            }
        }
        Ok(messages)
    }

    pub(super) fn binary(&self, target: &TargetName) -> Option<&Path> {
        let artifacts = self
            .artifacts
            .iter()
            .filter(|artifact| target.is(&artifact.target));
        artifacts
            .filter_map(|artifact| Some(artifact.executable.as_ref()?.as_std_path()))
            .next()
    }

    /// Returns the compiler's errors for `target`. Fails if there are none, as then Cargo itself
    /// failed.
    pub(super) fn errors(&self, target: &TargetName) -> Result<String> {
        let errors = rendered(self.errors_for(target));
        ensure!(
            !errors.is_empty(),
            "cargo did not build {}\n{}",
            target.name,
            self.stderr
        );
        Ok(first_lines(&errors))
    }

    /// The words of each path in `target` that leads nowhere.
    pub(super) fn unresolved_names(&self, target: &TargetName) -> Vec<String> {
        let mut names = Vec::new();
        for error in self.errors_for(target) {
            if !error
                .code
                .as_ref()
                .is_some_and(|code| UNRESOLVED_CODES.contains(&&*code.code))
            {
                continue;
            }
            for line in error.spans.iter().flat_map(|span| &span.text) {
                let marked = line
                    .text
                    .chars()
                    .take(line.highlight_end - 1)
                    .skip(line.highlight_start - 1);
                let marked: String = marked.collect();
                let words = marked.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
                names.extend(words.filter(|word| !word.is_empty()).map(String::from));
            }
        }
        names
    }

    pub(super) fn failed_packages(&self) -> impl Iterator<Item = &PackageId> {
        self.at_level(DiagnosticLevel::Error)
            .map(|error| &error.package_id)
    }

    pub fn all_errors(&self) -> String {
        rendered(
            self.at_level(DiagnosticLevel::Error)
                .map(|message| &message.message),
        )
    }

    pub(super) fn warnings(&self) -> String {
        // Each use of a judge's `cfg` would get a long warning, and push the others out of sight.
        let is_noise = |diagnostic: &&Diagnostic| {
            diagnostic
                .code
                .as_ref()
                .is_some_and(|code| code.code == "unexpected_cfgs")
        };
        let warnings = self
            .at_level(DiagnosticLevel::Warning)
            .map(|message| &message.message);
        rendered(warnings.filter(|diagnostic| !is_noise(diagnostic)))
    }

    /// The local files that `target` was made from. Of a crate that failed to compile, only those
    /// with errors are known.
    pub(super) fn sources(&self, target: &TargetName, workspace: &Workspace) -> Vec<PathBuf> {
        let mut sources = Vec::new();
        for artifact in self
            .artifacts
            .iter()
            .filter(|artifact| freshness::is_local(artifact))
        {
            if is_needed(&artifact.target, target) {
                sources.extend(freshness::sources_of(artifact, workspace));
                sources.push(artifact.manifest_path.clone().into());
            }
        }
        let spans = self.errors_for(target).flat_map(|error| &error.spans);
        sources.extend(spans.map(|span| workspace.root.join(&span.file_name)));
        sources
    }

    fn errors_for(&self, target: &TargetName) -> impl Iterator<Item = &Diagnostic> {
        let errors = self.at_level(DiagnosticLevel::Error);
        errors
            .filter(|error| is_needed(&error.target, target))
            .map(|error| &error.message)
    }

    fn at_level(&self, level: DiagnosticLevel) -> impl Iterator<Item = &CompilerMessage> {
        self.diagnostics
            .iter()
            .filter(move |message| message.message.level == level)
    }
}

/// A program needs itself, and every library and build script of the run.
fn is_needed(built: &Target, program: &TargetName) -> bool {
    program.is(built) || !built.is_bin() && !built.is_example()
}

fn rendered<'a>(diagnostics: impl Iterator<Item = &'a Diagnostic>) -> String {
    diagnostics
        .filter_map(|diagnostic| diagnostic.rendered.as_deref())
        .collect()
}
