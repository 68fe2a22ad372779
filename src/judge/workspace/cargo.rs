//! Builds bins through Cargo.

use crate::process::escape::printable_lines;
use crate::process::{Limits, Program, run};
use crate::ui::progress;
use anyhow::{Result, bail};
use cargo_metadata::Message;
use cargo_metadata::diagnostic::DiagnosticLevel;
use std::collections::HashMap;
use std::io::BufReader;
use std::path::Path;

const SHOWN_ERROR_LINES: usize = 40;

/// A binary, or the compiler's errors.
pub type Built = std::result::Result<Program, String>;

/// Builds each of `bins` in release. A binary counts only if Cargo reports it in this very run,
/// so a stale one is never used.
pub fn build(manifest: &Path, target_folder: &Path, bins: &[&str]) -> Result<Vec<Built>> {
    if bins.is_empty() {
        return Ok(Vec::new());
    }
    let _spinner = progress::spinner(format!("building {}", bins.join(", ")));
    let cargo = Program::at(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .with_arguments(["build", "--release", "--keep-going", "--quiet", "--message-format=json"])
        .with_arguments([
            Path::new("--manifest-path"),
            manifest,
            Path::new("--target-dir"),
            target_folder,
        ])
        .with_arguments(bins.iter().flat_map(|bin| ["--bin", bin]));
    let finished = run(&cargo, None, Limits::NONE)?;

    let mut binaries = HashMap::new();
    // By bin; the errors of a library, which fail every bin, are under `None`.
    let mut errors: HashMap<Option<String>, String> = HashMap::new();
    for message in Message::parse_stream(BufReader::new(finished.stdout.reopen()?)) {
        match message? {
            Message::CompilerArtifact(artifact) if artifact.target.is_bin() => {
                binaries.extend(artifact.executable.map(|path| (artifact.target.name, path)));
            }
            Message::CompilerMessage(note) if note.message.level == DiagnosticLevel::Error => {
                let bin = note.target.is_bin().then_some(note.target.name);
                errors.entry(bin).or_default().extend(note.message.rendered);
            }
            _ => {}
        }
    }
    let built = |bin: &&str| {
        if let Some(path) = binaries.get(*bin) {
            return Ok(Ok(Program::at(path)));
        }
        match errors.get(&Some(bin.to_string())).or(errors.get(&None)) {
            Some(errors) => Ok(Err(first_lines(errors))),
            None => bail!("cargo did not build {bin}\n{}", finished.stderr_tail()?),
        }
    };
    bins.iter().map(built).collect()
}

/// The start of a compiler's messages, escaped.
pub fn first_lines(messages: &str) -> String {
    let mut lines: Vec<_> = messages.trim_end().lines().take(SHOWN_ERROR_LINES + 1).collect();
    if let Some(extra) = lines.get_mut(SHOWN_ERROR_LINES) {
        *extra = "…";
    }
    printable_lines(&lines.join("\n"))
}
