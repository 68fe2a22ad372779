//! Warns during `judge test` that a solution's bundle will be too long for its judge.
//!
//! Making a bundle takes a moment, so it is done as seldom as possible:
//!
//! 1. Short sources that name no crate to inline always fit.
//! 2. The last measured size still counts, as long as the imports are the same and the sources
//!    have not changed enough to matter.
//! 3. Otherwise the bundle is measured, but only once the samples pass.

use super::{BundleJob, bundle};
use crate::build::dependencies::Cargo;
use crate::build::is_rust_file;
use crate::files;
use crate::files::digest;
use crate::process::Runner;
use crate::project::library::PACKAGE;
use crate::project::{Features, Problem, Project};
use crate::sites::Site;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// The most that our library adds to a bundle that has lost its comments and indentation.
const LIBRARY_BYTES: usize = 45_000;
/// A measure is used again while the bundle seems to be below this share of the limit, in percent.
const SAFE_PERCENT: usize = 80;

/// What is known of the user's sources without making a bundle.
#[derive(PartialEq, Serialize, Deserialize)]
struct SourceFacts {
    /// The bytes of the problem's own sources and of the package's library.
    bytes: usize,
    /// Digests of the solution's `use` lines, and of all those sources.
    imports: String,
    contents: String,
    /// Whether the sources may bring in other code or data.
    reach_further: bool,
}

/// The last measure of a problem's bundle.
#[derive(Serialize, Deserialize)]
struct SizeRecord {
    sources: SourceFacts,
    /// The data files in the bundle, each with its size.
    data_files: Vec<(PathBuf, u64)>,
    bundle_bytes: usize,
    /// Says by how much the bundle is too long.
    excess: Option<String>,
}

/// This is only advice, so it says nothing if the bundle cannot be made. `judge bundle` says why.
pub fn warn_if_too_long(
    runner: &Runner,
    project: &Project,
    problem: Problem,
    features: Features,
    has_passed: bool,
) {
    if let Ok(Some(excess)) = excess(runner, project, problem, features, has_passed) {
        let name = problem.label();
        runner.warn(format!(
            "the bundle of {name} will be too long. When it was last measured: {excess}. `judge bundle {name}` shows its parts"
        ));
    }
}

fn excess(
    runner: &Runner,
    project: &Project,
    problem: Problem,
    features: Features,
    has_passed: bool,
) -> Result<Option<String>> {
    let Some((site, limit)) = problem
        .site()?
        .and_then(|site| Some((site, site.lowest_limit()?)))
    else {
        return Ok(None);
    };
    let sources = SourceFacts::of(problem, site);
    if !sources.reach_further && sources.bytes + LIBRARY_BYTES <= limit {
        return Ok(None);
    }
    let features = problem.features(&features)?.without_local(problem.package);
    let key = digest((problem.main_file(), &site.name, limit, &features));
    let path = Project::scratch_folder(Some(project), "sizes").join(key);
    let record = std::fs::read(&path)
        .ok()
        .and_then(|bytes| serde_json::from_slice::<SizeRecord>(&bytes).ok());
    let has_same_data = |record: &SizeRecord| {
        record
            .data_files
            .iter()
            .all(|(file, size)| size_of_file(file) == *size)
    };
    if let Some(record) = record.filter(has_same_data) {
        let estimate = record.bundle_bytes + sources.bytes.saturating_sub(record.sources.bytes);
        let is_safe = estimate * 100 < limit * SAFE_PERCENT;
        let is_still_too_long = record.excess.is_some() && sources.bytes >= record.sources.bytes;
        let has_same_imports = record.sources.imports == sources.imports;
        if record.sources == sources || has_same_imports && (is_safe || is_still_too_long) {
            return Ok(record.excess);
        }
    }
    let is_long_by_itself = size_of_file(problem.main_file()) > limit as u64;
    if !has_passed && !is_long_by_itself {
        return Ok(None);
    }

    let job = BundleJob {
        runner,
        problem,
        cargo: Cargo::new(runner, project, problem, features),
        site,
        edition: site.edition_for(problem.target.edition),
        test_rustc: None,
        links_registry_crates: false,
    };
    // A failure is recorded too, so that it is not paid for again after each edit.
    let (text, files) = bundle(&job)
        .map(|bundle| (bundle.text, bundle.sources))
        .unwrap_or_default();
    runner.cancel.check()?;
    let data_files = files.into_iter().filter(|file| !is_rust_file(file));
    let record = SizeRecord {
        sources,
        data_files: data_files
            .map(|file| (file.clone(), size_of_file(&file)))
            .collect(),
        bundle_bytes: text.len(),
        excess: site.excess(&text),
    };
    files::write(&path, serde_json::to_vec(&record)?)?;
    Ok(record.excess)
}

impl SourceFacts {
    fn of(problem: Problem, site: &Site) -> Self {
        let own = texts_below(&problem.homes()[0]);
        let library_root = problem
            .library()
            .and_then(|library| library.src_path.parent());
        let library = library_root
            .map(|folder| texts_below(folder.as_std_path()))
            .unwrap_or_default();
        let texts = [&own[..], &library].concat();

        let dependencies = problem.package.dependencies.iter();
        let inlined = dependencies.filter(|dependency| {
            dependency.name != PACKAGE && site.supply_named(&dependency.name).is_none()
        });
        // A crate's name may be only the start of its package's, as with `ac-library-rs`.
        let mut signs: Vec<String> = inlined
            .map(|dependency| dependency.rename.as_ref().unwrap_or(&dependency.name))
            .map(|name| name.trim_end_matches("-rs").replace('-', "_"))
            .collect();
        signs.extend(["include_", "include!", "#[path"].map(String::from));
        let lines = own.iter().flat_map(|text| text.lines()).map(str::trim);
        let imports: Vec<&str> = lines
            .filter(|line| line.starts_with("use ") || line.contains("include_"))
            .collect();
        Self {
            bytes: texts.iter().map(String::len).sum(),
            imports: digest(imports),
            contents: digest(&texts),
            reach_further: texts
                .iter()
                .any(|text| signs.iter().any(|sign| text.contains(sign))),
        }
    }
}

fn size_of_file(file: &Path) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}

/// The Rust files below `path`. The problems in a folder `bin` are left out.
fn texts_below(path: &Path) -> Vec<String> {
    let walk = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
    let entries = walk
        .filter_entry(|entry| entry.depth() == 0 || entry.file_name() != "bin")
        .flatten();
    let files = entries.map(walkdir::DirEntry::into_path);
    let sources = files.filter(|file| is_rust_file(file));
    sources.flat_map(std::fs::read_to_string).collect()
}
