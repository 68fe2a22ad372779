//! Makes helpers known to Cargo, so that an editor and `cargo check --all-targets` see their errors.
//!
//! Each helper in Rust gets a `[[bench]]` in the manifest. Neither `cargo build` nor `cargo test`
//! builds that kind of target, so a half-written helper stops no solution.

use super::manifest::Manifest;
use crate::files;
use crate::process::Runner;
use crate::project::library::{Library, is_library};
use crate::project::{Problem, Project};
use crate::stress::examples;
use crate::syntax::text::Text;
use crate::syntax::tokens::Tokens;
use anyhow::Result;
use std::path::Path;

/// The names of our targets start with this.
const PREFIX: &str = "helper-";

/// Adds a target for each helper of the `problems`. Removes those of ours whose files are gone.
pub fn link_helpers(project: &Project, problems: &[Problem]) -> Result<()> {
    let Ok(package) = project.package() else {
        return Ok(());
    };
    let root = project.root().canonicalize()?;
    let manifest_path = |file: &Path| {
        let path = file
            .canonicalize()
            .ok()?
            .strip_prefix(&root)
            .ok()?
            .to_str()?
            .to_string();
        Some(path.replace(std::path::MAIN_SEPARATOR, "/"))
    };
    let mut helpers = Vec::new();
    let mut unfit_kits = Vec::new();
    for problem in problems
        .iter()
        .filter(|problem| problem.package.id == package.id)
    {
        // A problem whose settings are broken says so when it is tested.
        helpers.extend(problem.rust_helpers().unwrap_or_default());
        match problem.file("kit.rs") {
            Some(kit) if can_be_a_root(&kit, problem) => helpers.push(kit),
            kit => unfit_kits.extend(kit.as_deref().and_then(manifest_path)),
        }
    }

    let mut manifest = Manifest::read(&project.manifest)?;
    let old_text = manifest.text();
    manifest.remove_benches(|name, path| {
        name.starts_with(PREFIX)
            && (!root.join(path).exists() || unfit_kits.iter().any(|kit| kit == path))
    });
    for path in helpers.iter().filter_map(|file| manifest_path(file)) {
        let is_target = package
            .targets
            .iter()
            .any(|target| target.src_path == project.root().join(&path));
        if !is_target {
            manifest.add_bench(target_name(&path), &path)?;
        }
    }
    if manifest.text() != old_text {
        files::write(&project.manifest, manifest.text())?;
    }
    Ok(())
}

/// Like [`link_helpers`], for a command that has another job. That edits only a project which uses
/// our library, passes over a kit that is still our example, and goes on after an error.
pub fn link_helpers_if_ours(runner: &Runner, project: &Project, mut problems: Vec<Problem>) {
    let is_ours = project
        .package()
        .is_ok_and(|package| Library::of(package).is_some() && !is_library(package));
    problems.retain(|problem| {
        let kit = problem
            .file("kit.rs")
            .and_then(|kit| std::fs::read(kit).ok());
        let has_other_helpers = problem
            .rust_helpers()
            .is_ok_and(|helpers| !helpers.is_empty());
        has_other_helpers || kit.is_some_and(|kit| !examples::is_copy(&kit))
    });
    if is_ours && let Err(error) = link_helpers(project, &problems) {
        runner.warn(format!(
            "the helpers were not added to Cargo.toml: {error:#}"
        ));
    }
}

/// `src/bin/abc1-a/slow.rs` becomes `helper-abc1-a-slow`.
fn target_name(path: &str) -> String {
    let stem = path.trim_start_matches("src/bin/").trim_end_matches(".rs");
    PREFIX.to_string()
        + &stem.replace(
            |letter: char| !letter.is_alphanumeric() && letter != '_',
            "-",
        )
}

/// Whether `kit` is no module of the solution, and needs none of the solution's modules.
fn can_be_a_root(kit: &Path, problem: &Problem) -> bool {
    !has_tokens(kit, &[["crate", "::"], ["super", "::"]])
        && !has_tokens(problem.main_file(), &[["mod", "kit"]])
}

fn has_tokens(file: &Path, pairs: &[[&str; 2]]) -> bool {
    let tokens = Text::read(file).and_then(|text| Tokens::of(&text));
    tokens.is_ok_and(|tokens| (0..tokens.len()).any(|index| pairs.contains(&tokens.ahead(index))))
}
