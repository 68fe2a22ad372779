//! Gives the user's own crates a judge's `cfg` or the debug checks, and leaves the dependencies as
//! they are, so that those are built once.
//!
//! Cargo hashes a crate's profile into the names of its files, and for a workspace's members also
//! the path of `RUSTC_WORKSPACE_WRAPPER`. So the checks are profile settings for single packages,
//! a `cfg` is added by `judge` as that wrapper, and all the variants stay cached side by side.

use crate::process::{Limits, Program, Runner};
use crate::workspace::sites::SITES;
use crate::workspace::{Features, Workspace};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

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

/// A package of the user's that is reached by a path, and is no member of the workspace.
pub struct Outsider {
    name: String,
    version: String,
    folder: PathBuf,
}

/// `cargo` is Cargo, run in the workspace. It is asked only if some member has such a dependency.
pub fn outsiders(
    runner: &Runner,
    cargo: &Program,
    workspace: &Workspace,
    features: &Features,
) -> Result<Vec<Outsider>> {
    let is_member = |folder: &Path| {
        workspace
            .members
            .iter()
            .any(|it| it.manifest_path.parent().is_some_and(|own| own == folder))
    };
    let dependencies = workspace.members.iter().flat_map(|member| &member.dependencies);
    if dependencies.flat_map(|it| &it.path).all(|path| is_member(path.as_ref())) {
        return Ok(Vec::new());
    }
    let tree = cargo
        .with_arguments(["tree", "--quiet", "--prefix=none", "--edges=normal,dev,no-proc-macro"])
        .with_arguments(features.flags());
    let lines = runner.run(&tree, None, Limits::NONE)?.require_success("cargo tree")?.text()?;
    let outsider = |line: &str| {
        let (name, rest) = line.split_once(" v")?;
        let (version, folder) = rest.strip_suffix(')')?.split_once(" (")?;
        let (name, version, folder) = (name.into(), version.into(), PathBuf::from(folder));
        (folder.is_dir() && !is_member(&folder)).then_some(Outsider { name, version, folder })
    };
    Ok(lines.lines().filter_map(outsider).collect())
}

/// Cargo's flags that turn the checks on in `profile`, for the user's packages that the one in
/// `folder` is built from.
pub fn checks(
    profile: &str,
    folder: &Path,
    workspace: &Workspace,
    outsiders: &[Outsider],
) -> Vec<String> {
    let mut folders = vec![folder];
    let mut packages: Vec<_> =
        outsiders.iter().map(|it| format!("{}@{}", it.name, it.version)).collect();
    let mut unseen: Vec<_> = workspace.members.iter().collect();
    while let Some(index) = unseen
        .iter()
        .position(|it| folders.iter().any(|at| it.manifest_path == at.join("Cargo.toml")))
    {
        let member = unseen.swap_remove(index);
        folders
            .extend(member.dependencies.iter().flat_map(|it| &it.path).map(|it| it.as_std_path()));
        packages.push(format!("{}@{}", member.name, member.version));
    }
    let mut tables: Vec<_> =
        packages.iter().map(|it| format!("{profile}.package.'{it}'")).collect();
    // A file that is built outside any package has no dependency to spare.
    tables.extend(workspace.members.is_empty().then(|| profile.into()));
    let flags =
        |table: &String| CHECKED_SETTINGS.map(|it| format!("--config=profile.{table}.{it}"));
    tables.iter().flat_map(flags).collect()
}

/// `cargo`, run in `folder`, with a judge's `cfg` for the user's crates. A bundle is one file, so
/// the libraries in it see that `cfg` too.
pub fn with_cfg(
    cargo: Program,
    folder: &Path,
    cfg: Option<&str>,
    outsiders: &[Outsider],
) -> Result<Program> {
    let Some(cfg) = cfg else {
        return Ok(cargo);
    };
    if !outsiders.iter().any(|outsider| outsider.tests_for(cfg)) {
        return through_judge(cargo, Some(cfg));
    }
    // Only a flag for every crate can reach this one.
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

impl Outsider {
    /// Whether one of its sources may have a condition on `cfg`. `atcoder.jp` is only an address.
    fn tests_for(&self, cfg: &str) -> bool {
        let entries = walkdir::WalkDir::new(&self.folder).into_iter();
        let entries = entries.filter_entry(|it| {
            it.depth() == 0 || it.file_name() != "target" && it.file_name() != ".git"
        });
        let sources = entries.flatten().filter(|it| it.path().extension() == Some("rs".as_ref()));
        let mut texts = sources.flat_map(|source| std::fs::read_to_string(source.path()));
        texts.any(|text| {
            text.contains("cfg")
                && text.match_indices(cfg).any(|(at, _)| !text[at + cfg.len()..].starts_with(".jp"))
        })
    }
}
