//! A fresh project, holding the support library.

use super::{NewFiles, library};
use crate::process::Runner;
use crate::workspace::sites::Site;
use anyhow::Result;
use std::path::Path;

/// What makes `cargo test` and GitHub diff the samples.
const CHECKS: [(&str, &str); 2] = [
    ("tests/samples.rs", include_str!("templates/samples.rs.txt")),
    (".github/workflows/samples.yml", include_str!("templates/workflow.yml.txt")),
];
const SETTINGS: [(&str, &str); 4] = [
    (".clippy.toml", include_str!("../../../.clippy.toml")),
    (".rustfmt.toml", include_str!("../../../.rustfmt.toml")),
    (".gitattributes", include_str!("../../../.gitattributes")),
    (".gitignore", "/target\n"),
];

pub fn create(runner: &Runner, root: &Path, site: Option<&Site>) -> Result<()> {
    let (mut files, mut entries) =
        (NewFiles::default(), vec![Path::new("Cargo.toml"), Path::new("src")]);
    files.add("Cargo.toml", manifest(site));
    files.add("src/lib.rs", format!("{}{}", include_str!("templates/lib.rs.txt"), library::MOUNT));
    let sources = library::files(false);
    files.add(
        Path::new(library::FOLDER).join(library::RECORD),
        library::Digests::of(&sources).to_string(),
    );
    for (path, text) in sources {
        files.add(Path::new(library::FOLDER).join(path), text);
    }
    // These are left out where the folder has its own.
    for (path, text) in SETTINGS.into_iter().chain(CHECKS) {
        if !root.join(path).exists() {
            files.add(path, text);
            entries.push(Path::new(path));
        }
    }
    files.create(runner, root, &entries)
}

fn manifest(site: Option<&Site>) -> String {
    let text = include_str!("templates/manifest.toml.txt");
    let Some(site) = site else { return text.into() };
    let table = "[package.metadata.judge]\n";
    let setting = format!(
        "{table}# The judge of a new problem that has no URL.\njudge = \"{}\"\n",
        site.name
    );
    text.replace(table, &setting) + &site.dependencies()
}
