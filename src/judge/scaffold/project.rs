//! A fresh project, with a copy of judgekit's library.

use super::manifest::{self, Manifest};
use super::{NewFiles, library};
use crate::process::Runner;
use crate::sites::{RustVersion, Site};
use anyhow::Result;
use std::path::Path;

/// The oldest compiler on any judge that we know.
const OLDEST_RUSTC: RustVersion = RustVersion(75);

/// The files that `init` writes only if the folder does not have them already.
const OPTIONAL_FILES: [(&str, &str); 5] = [
    ("tests/samples.rs", include_str!("templates/samples.rs.txt")),
    (
        ".github/workflows/samples.yml",
        include_str!("templates/workflow.yml.txt"),
    ),
    (".rustfmt.toml", include_str!("../../../.rustfmt.toml")),
    (".gitattributes", include_str!("../../../.gitattributes")),
    (".gitignore", "/target\n"),
];

pub fn create(runner: &Runner, root: &Path, site: Option<&Site>) -> Result<()> {
    let mut files = NewFiles::default();
    let mut entries = Vec::from(["Cargo.toml", "src", library::FOLDER].map(Path::new));
    files.add("Cargo.toml", manifest_text(root, site)?);
    files.add("src/lib.rs", include_str!("templates/lib.rs.txt"));

    let (home, sources) = (Path::new(library::FOLDER), library::files());
    files.add(
        home.join(library::RECORD),
        library::Digests::of(&sources).to_string(),
    );
    for (path, text) in sources {
        files.add(home.join(path), text);
    }

    let clippy_settings = clippy_settings(site);
    for (path, text) in OPTIONAL_FILES
        .into_iter()
        .chain([(".clippy.toml", &*clippy_settings)])
    {
        if !root.join(path).exists() {
            files.add(path, text);
            entries.push(Path::new(path));
        }
    }
    files.create(runner, root, &entries)
}

fn manifest_text(root: &Path, site: Option<&Site>) -> Result<String> {
    let mut text = include_str!("templates/manifest.toml.txt").to_string();
    if let Some(site) = site {
        let table = "[package.metadata.judge]\n";
        let setting = format!(
            "{table}# The judge of a new problem that has no URL.\njudge = \"{}\"\n",
            site.name
        );
        text = text.replace(table, &setting) + &site.dependencies();
    }
    let mut manifest = Manifest::new(&text)?;
    manifest.add_library()?;
    manifest.settle_workspace(manifest::lies_in_a_workspace(root)?)?;
    Ok(manifest.text())
}

fn clippy_settings(site: Option<&Site>) -> String {
    let version = site.and_then(|site| site.rustc).unwrap_or(OLDEST_RUSTC);
    format!(
        "# Your judge's compiler. Clippy flags calls that are newer than this.\nmsrv = \"{version}\"\n"
    )
}
