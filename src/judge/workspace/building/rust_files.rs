//! Builds a Rust file that is no target of the package, such as a kit or a checker.
//!
//! It becomes the only bin of a companion: a package under the target folder that has the real
//! package's library, features and dependencies.

use super::cargo::{Executable, Invocation};
use super::{Build, Builder, Profile, digest, lock};
use crate::workspace::{Problem, Project, files, library_of};
use anyhow::{Context, Result};
use cargo_metadata::{Dependency, DependencyKind, Package};
use serde_json::{Value, json};
use std::path::Path;

impl Builder<'_> {
    pub fn rust_file(
        &self,
        file: &Path,
        problem: Option<Problem>,
        profile: Profile,
    ) -> Result<Build> {
        let file = std::path::absolute(file)?;
        let package =
            problem.map(|it| it.package).or(self.project.and_then(|it| it.package().ok()));
        let packages = std::path::absolute(Project::scratch_folder(self.project, "companions"))?;
        let name = format!("companion-{}", digest(package.map(|package| &package.id)));
        let folder = packages.join(&name);
        let _lock = lock(self.runner, &folder)?;

        let bin = format!("program-{}", digest(&file));
        let mut manifest = json!({
            "package": { "name": name, "edition": "2021", "autolib": false },
            "bin": [{ "name": bin, "path": file }],
            "workspace": {},
        });
        if let (Some(package), Some(project)) = (package, self.project) {
            imitate(package, project, &mut manifest)?;
            copy_lock_file(project, &folder)?;
        }
        files::write_if_changed(
            &folder.join("Cargo.toml"),
            toml::to_string(&without_nulls(manifest))?,
        )?;

        let invocation = Invocation {
            folder: folder.clone(),
            package: name,
            workspace_root: folder,
            target_folder: packages.ancestors().nth(2).expect("it is in target/judge").to_owned(),
            flavour: self.flavour(problem, profile)?,
        };
        Ok(invocation
            .build(self.runner, &[Executable { name: &bin, is_example: false }])?
            .remove(0))
    }
}

fn imitate(package: &Package, project: &Project, manifest: &mut Value) -> Result<()> {
    manifest["package"]["edition"] = json!(package.edition.as_str());
    let script = package.targets.iter().find(|target| target.is_custom_build());
    manifest["package"]["build"] = json!(script.map(|script| &script.src_path));
    manifest["lib"] =
        json!(library_of(package).map(|it| json!({ "name": it.name, "path": it.src_path })));
    manifest["features"] = json!(package.features);
    manifest["lints"]["rust"]["unexpected_cfgs"] = json!("allow");
    for dependency in &package.dependencies {
        // A kit is a test's module too, so it may use what tests may. The workbench's own crates
        // for tests would only slow the first build.
        let table = match dependency.kind {
            DependencyKind::Build => "build-dependencies",
            DependencyKind::Development if package.name == env!("CARGO_PKG_NAME") => continue,
            _ => "dependencies",
        };
        let scope = match &dependency.target {
            Some(platform) => &mut manifest["target"][platform.to_string()],
            None => &mut *manifest,
        };
        let entry = &mut scope[table][dependency.rename.as_ref().unwrap_or(&dependency.name)];
        if entry.is_null() || dependency.kind == DependencyKind::Normal {
            *entry = declaration(dependency)?;
        }
    }
    manifest["patch"] = patches(&project.workspace_root)?;
    Ok(())
}

fn declaration(dependency: &Dependency) -> Result<Value> {
    let mut entry = json!({
        "package": dependency.name,
        "version": (dependency.req != cargo_metadata::semver::VersionReq::STAR || dependency.source.is_some())
            .then(|| dependency.req.to_string()),
        "path": dependency.path,
        "registry-index": dependency.registry,
        "optional": dependency.optional,
        "default-features": dependency.uses_default_features,
        "features": dependency.features,
    });
    if let Some(address) = dependency.source.as_ref().and_then(|it| it.repr.strip_prefix("git+")) {
        let mut url = url::Url::parse(address)?;
        // Its branch, tag or revision.
        for (key, value) in url.query_pairs() {
            entry[&*key] = json!(value);
        }
        url.set_query(None);
        (entry["git"], entry["version"]) = (json!(url.as_str()), Value::Null);
    }
    Ok(entry)
}

/// The workspace's `[patch]` tables, with their paths made whole.
fn patches(root: &Path) -> Result<Value> {
    let manifest = std::fs::read_to_string(root.join("Cargo.toml"))?;
    let manifest: Value =
        toml::from_str(&manifest).context("cannot read the workspace's manifest")?;
    let mut patches = manifest["patch"].clone();
    let sources = patches.as_object_mut().into_iter().flat_map(|tables| tables.values_mut());
    for patch in sources.filter_map(Value::as_object_mut).flat_map(|table| table.values_mut()) {
        if let Some(path) = patch["path"].as_str() {
            patch["path"] = json!(root.join(path));
        }
    }
    Ok(patches)
}

/// Cargo rewrites the companion's copy, so it is copied again only when the original has changed.
fn copy_lock_file(project: &Project, folder: &Path) -> Result<()> {
    let Ok(text) = std::fs::read(project.workspace_root.join("Cargo.lock")) else {
        return Ok(());
    };
    let original = folder.join("original.lock");
    if std::fs::read(&original).ok().as_ref() != Some(&text) {
        files::write(&folder.join("Cargo.lock"), &text)?;
        files::write(&original, &text)?;
    }
    Ok(())
}

/// TOML has no null: such a key is simply left out.
fn without_nulls(value: Value) -> Value {
    match value {
        Value::Object(table) => (table.into_iter().filter(|(_, value)| !value.is_null()))
            .map(|(key, value)| (key, without_nulls(value)))
            .collect(),
        other => other,
    }
}
