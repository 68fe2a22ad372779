//! Gives the user's own crates a judge's flags or the debug checks, and leaves the dependencies as
//! they are, so that those are built once.
//!
//! Cargo hashes a crate's profile into the names of its files, and for a workspace's members also
//! the path of `RUSTC_WORKSPACE_WRAPPER`. So the checks are profile settings for single packages,
//! flags are added by `judge` as that wrapper, and all the variants stay cached side by side.

use super::Messages;
use super::freshness::{is_from_path, is_local, sources_of};
use crate::files;
use crate::process::{Program, Runner, Tool};
use crate::project::{Workspace, library};
use anyhow::{Context, Result};
use cargo_metadata::{Artifact, PackageId};
use judgekit::kit::checking::building::joined_words;
use std::collections::BTreeSet;
use std::path::Path;

/// Tells `judge` that Cargo has started it in rustc's place, and holds the flags to add, as JSON.
pub const FLAGS_VARIABLE: &str = "JUDGE_ADDS_FLAGS";

/// The prefixes of the `rustflags` that can change what a program does.
const PROGRAM_FLAGS: [&str; 8] = [
    "--cfg",
    "-O",
    "-Copt-level",
    "-Cdebug-assertions",
    "-Coverflow-checks",
    "-Cpanic",
    "-Ctarget-cpu",
    "-Ctarget-feature",
];

const CHECKED_SETTINGS: [&str; 6] = [
    "opt-level=2",
    "overflow-checks=true",
    "debug-assertions=true",
    "debug='line-tables-only'",
    "strip=false",
    "codegen-units=16",
];

/// Cargo's flags that turn the checks on in `profile`, for each package that comes from a path.
/// `tree` is `cargo tree` for the build, as only Cargo knows where a `[patch]` leads.
pub fn checks(runner: &Runner, tree: &Program, profile: &str) -> Result<Vec<String>> {
    let tree = tree.with_arguments([
        "--quiet",
        "--color=never",
        "--prefix=none",
        "--edges=no-build,no-proc-macro",
    ]);
    let lines = runner
        .run_tool(&tree, Tool::Build)?
        .require_success("cargo tree")?
        .text()?;
    let local = lines.lines().filter_map(|line| {
        let (name, origin) = (
            line.split_once(' ')?.0,
            line.strip_suffix(')')?.split_once(" (")?.1,
        );
        Path::new(origin).is_absolute().then_some(name)
    });
    let flags = |name| {
        CHECKED_SETTINGS
            .map(|setting| format!("--config=profile.{profile}.package.'{name}'.{setting}"))
    };
    Ok(BTreeSet::from_iter(local)
        .into_iter()
        .flat_map(flags)
        .collect())
}

/// Whether a crate of the user's that is no member, and so did not get the `flags`, may have needed
/// them. A bundle is one file, so the libraries in it all get the judge's flags.
pub fn misses_flags(messages: &Messages, workspace: &Workspace, flags: &[String]) -> bool {
    let is_outsider = |id: &PackageId| {
        is_from_path(id) && workspace.members.iter().all(|member| member.id != *id)
    };
    let is_users = |artifact: &&Artifact| {
        is_outsider(&artifact.package_id) && is_local(artifact) && !library::is_copy(artifact)
    };
    let outsiders: Vec<&Artifact> = messages.artifacts.iter().filter(is_users).collect();
    let may_test = |name: &str| {
        let sources = outsiders
            .iter()
            .flat_map(|artifact| sources_of(artifact, workspace));
        // `atcoder.jp` is only an address.
        let has_name = |text: String| {
            text.contains("cfg") && text.replace(&format!("{name}.jp"), "").contains(name)
        };
        sources.flat_map(std::fs::read_to_string).any(has_name)
    };
    let is_missed = |flag: &String| match flag.strip_prefix("--cfg=") {
        Some(cfg) => {
            messages.failed_packages().any(is_outsider)
                || may_test(cfg.split('=').next().unwrap_or(cfg))
        }
        None if flag == "-Copt-level=2" || flag.starts_with("-Ctarget-") => false,
        None => !outsiders.is_empty(),
    };
    !workspace.members.is_empty() && flags.iter().any(is_missed)
}

/// `cargo`, run in `folder`, with a judge's `flags` for every crate. Of the user's own `rustflags`,
/// only those stay that cannot change what a program does, such as the linker's.
pub fn with_flags_for_all(cargo: Program, folder: &Path, flags: &[String]) -> Result<Program> {
    let own = rustflags_in(folder)?;
    let mut wanted = joined_words(own.iter().map(String::as_str));
    let count = wanted.len();
    wanted.retain(|flag| {
        !PROGRAM_FLAGS
            .iter()
            .any(|start| flag.replace('_', "-").starts_with(start))
    });
    if wanted.len() == count && flags.is_empty() {
        // Another spelling of the same flags would have all crates built again.
        return Ok(cargo);
    }
    wanted.extend_from_slice(flags);
    Ok(cargo.with_variable("CARGO_ENCODED_RUSTFLAGS", wanted.join("\x1f")))
}

fn rustflags_in(folder: &Path) -> Result<Vec<String>> {
    // Resolving them starts the compiler, and most people have none.
    let files = cargo_config2::Walk::new(folder).flat_map(std::fs::read_to_string);
    let variables = std::env::vars_os().map(|(name, _)| name.to_string_lossy().to_lowercase());
    if !files
        .chain(variables)
        .any(|text| text.contains("rustflags") || text.contains("include"))
    {
        return Ok(Vec::new());
    }
    let config = cargo_config2::Config::load_with_cwd(folder)?;
    Ok(config
        .rustflags(config.host_triple()?)?
        .unwrap_or_default()
        .flags)
}

/// Has `cargo` compile the workspace's members through this program, which adds the `flags`. Hold
/// the lock of `own_folder`.
pub fn through_judge(cargo: Program, flags: &[String], own_folder: &Path) -> Result<Program> {
    let program = std::env::current_exe()?;
    let program = if cfg!(unix) {
        program.canonicalize()?
    } else {
        program
    };
    let (folder, name) = program
        .parent()
        .zip(program.file_name())
        .context("judge has no path")?;
    let flags = serde_json::to_string(flags)?;
    // Each set of flags needs a path of its own, so it gets so many detours: `bin/../bin/judge`.
    let mut path = folder.to_owned();
    for _ in 0..number_of(&flags, &own_folder.join("variants"))? {
        path.extend(["..".as_ref(), folder.file_name().unwrap_or_default()]);
    }
    let cargo = cargo.with_variable("RUSTC_WORKSPACE_WRAPPER", path.join(name));
    Ok(cargo.with_variable(FLAGS_VARIABLE, flags))
}

/// Which line of the `list` has these `flags`. They are added if they are new.
fn number_of(flags: &str, list: &Path) -> Result<usize> {
    let known = std::fs::read_to_string(list).unwrap_or_default();
    if let Some(number) = known.lines().position(|line| line == flags) {
        return Ok(number);
    }
    files::write(list, format!("{known}{flags}\n"))?;
    Ok(known.lines().count())
}
