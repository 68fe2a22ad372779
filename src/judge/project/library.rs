//! How a package reaches judgekit's library, if it does.

use super::library_of;
use anyhow::{Result, bail};
use cargo_metadata::{Artifact, DependencyKind, Package};
use std::path::Path;

/// The name of the library's package.
pub const PACKAGE: &str = env!("CARGO_PKG_NAME");
/// What a project from `judge init` calls its copy. Its own `src/lib.rs` passes all of that on.
pub const COPY: &str = "library";

pub struct Library {
    /// The crate through which the package's problems use it.
    pub name: String,
}

impl Library {
    pub fn of(package: &Package) -> Option<Self> {
        let own = || library_of(package).map(|target| target.name.clone());
        let dependency = package.dependencies.iter().find(|dependency| {
            dependency.name == PACKAGE && dependency.kind == DependencyKind::Normal
        });
        let name = match dependency.map(|dependency| dependency.rename.as_deref()) {
            Some(Some(COPY)) => own().unwrap_or(COPY.into()),
            Some(rename) => rename.unwrap_or(PACKAGE).replace('-', "_"),
            None => own().filter(|_| is_library(package))?,
        };
        Some(Self { name })
    }

    /// Like [`Library::of`], for a `user` that cannot do without it.
    pub fn required(package: &Package, user: &str) -> Result<Self> {
        ensure_upgraded(package, user)?;
        match Self::of(package) {
            Some(library) => Ok(library),
            None => bail!(
                "{user} needs judgekit's library, which this project does not have; `judge init DIR` creates a project with it"
            ),
        }
    }
}

/// Whether `package` is the library itself, or a project's copy of it.
pub fn is_library(package: &Package) -> bool {
    package.name == PACKAGE && package.features.contains_key("kit")
}

/// Whether `artifact` is a project's copy of the library.
pub fn is_copy(artifact: &Artifact) -> bool {
    artifact.target.name == COPY
        && artifact
            .manifest_path
            .ends_with(format!("{PACKAGE}/Cargo.toml"))
}

/// Whether the package has an earlier release's library among its own sources.
pub fn awaits_upgrade(package: &Package) -> bool {
    let folder: &Path = package
        .manifest_path
        .parent()
        .expect("it is in a folder")
        .as_ref();
    let homes = ["src", "src/library"].map(|home| folder.join(home));
    Library::of(package).is_none() && homes.iter().any(|home| home.join("kit/serve.rs").is_file())
}

pub fn ensure_upgraded(package: &Package, user: &str) -> Result<()> {
    if awaits_upgrade(package) {
        bail!("{user} needs a newer library than this project has; run `judge upgrade`");
    }
    Ok(())
}
