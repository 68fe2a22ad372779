//! Gives the user's own crates a judge's `cfg` or the debug checks, and leaves the dependencies as
//! they are, so that those are built once.
//!
//! Cargo hashes a crate's profile into the names of its files, and for a workspace's members also
//! the path of `RUSTC_WORKSPACE_WRAPPER`. So the checks are profile settings for single packages,
//! a `cfg` is added by `judge` as that wrapper, and all the variants stay cached side by side.

use super::Messages;
use super::freshness::{is_from_path, is_local, sources_of};
use crate::process::{Limits, Program, Runner};
use crate::workspace::Workspace;
use crate::workspace::sites::SITES;
use anyhow::{Context, Result};
use cargo_metadata::PackageId;
use std::collections::BTreeSet;
use std::path::Path;

/// Tells `judge` that Cargo has started it in rustc's place, and holds the `cfg` to add, if any.
pub const CFG_VARIABLE: &str = "JUDGE_ADDS_CFG";
pub const NO_CFG: &str = "-";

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
    let lines = runner.run(&tree, None, Limits::NONE)?.require_success("cargo tree")?.text()?;
    let local = lines.lines().filter_map(|line| {
        let (name, origin) = (line.split_once(' ')?.0, line.strip_suffix(')')?.split_once(" (")?.1);
        Path::new(origin).is_absolute().then_some(name)
    });
    let flags = |name| {
        CHECKED_SETTINGS.map(|it| format!("--config=profile.{profile}.package.'{name}'.{it}"))
    };
    Ok(BTreeSet::from_iter(local).into_iter().flat_map(flags).collect())
}

/// Whether a crate of the user's that is no member, and so did not get `cfg`, may have needed it.
/// A bundle is one file, so the libraries in it all see the judge's `cfg`.
pub fn misses_cfg(messages: &Messages, workspace: &Workspace, cfg: &str) -> bool {
    let is_outsider = |id: &PackageId| {
        is_from_path(id) && workspace.members.iter().all(|member| member.id != *id)
    };
    let outsiders =
        messages.artifacts.iter().filter(|it| is_outsider(&it.package_id) && is_local(it));
    let mut texts =
        outsiders.flat_map(|it| sources_of(it, workspace)).flat_map(std::fs::read_to_string);
    // `atcoder.jp` is only an address.
    let has_word =
        |text: String| text.contains("cfg") && text.replace(&format!("{cfg}.jp"), "").contains(cfg);
    !workspace.members.is_empty()
        && (messages.failed_packages().any(is_outsider) || texts.any(has_word))
}

/// `cargo`, run in `folder`, with `cfg` added to the user's own flags for every crate.
pub fn with_cfg_for_all(cargo: Program, folder: &Path, cfg: Option<&str>) -> Result<Program> {
    let Some(cfg) = cfg else {
        return Ok(cargo);
    };
    let config = cargo_config2::Config::load_with_cwd(folder)?;
    let mut rustflags = config.rustflags(config.host_triple()?)?.unwrap_or_default();
    rustflags.push(format!("--cfg={cfg}"));
    Ok(cargo.with_variable("CARGO_ENCODED_RUSTFLAGS", rustflags.encode()?))
}

/// Has `cargo` compile the workspace's members through this program.
pub fn through_judge(cargo: Program, cfg: Option<&str>) -> Result<Program> {
    let program = std::env::current_exe()?;
    let program = if cfg!(unix) { program.canonicalize()? } else { program };
    let (folder, name) = program.parent().zip(program.file_name()).context("judge has no path")?;
    // Each `cfg` needs a path of its own, so it gets so many detours: `bin/../bin/judge`.
    let detours = SITES
        .iter()
        .position(|site| cfg.is_some() && site.cfg() == cfg)
        .map_or(0, |index| index + 1);
    let mut path = folder.to_owned();
    (0..detours).for_each(|_| path.extend(["..".as_ref(), folder.file_name().unwrap_or_default()]));
    let cargo = cargo.with_variable("RUSTC_WORKSPACE_WRAPPER", path.join(name));
    Ok(cargo.with_variable(CFG_VARIABLE, cfg.unwrap_or(NO_CFG)))
}
