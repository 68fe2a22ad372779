//! What to bundle, and for which judge.

use crate::build::dependencies::Cargo;
use crate::process::Runner;
use crate::project::Problem;
use crate::sites::Site;
use cargo_metadata::Edition;
use std::path::PathBuf;

/// What to bundle, and for whom.
pub struct BundleJob<'a> {
    pub runner: &'a Runner,
    pub problem: Problem<'a>,
    pub cargo: Cargo<'a>,
    pub site: &'a Site,
    pub edition: Edition,
    /// The rustc that compiles the bundle for its test. With `None`, rustc is run only if the
    /// bundle would otherwise be refused or lose its comments.
    pub test_rustc: Option<PathBuf>,
    /// Whether crates from a registry are left as they are, as if the judge supplied them all.
    pub links_registry_crates: bool,
}
