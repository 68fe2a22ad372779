//! Keeps a report or a bundle from replacing the user's work.

use crate::project::Project;
use crate::syntax::text::Text;
use crate::syntax::tokens::Tokens;
use anyhow::{Result, ensure};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

const SOURCE_EXTENSIONS: &str = "rs toml yml yaml c cc cpp cxx h hpp py sh";
/// Beside a manifest, these hold sources, settings and cases.
const PROJECT_FOLDERS: [&str; 9] = [
    "src",
    "samples",
    "testcases",
    "templates",
    "examples",
    "tests",
    "benches",
    ".cargo",
    ".github",
];
const PROJECT_FILES: [&str; 9] = [
    "Cargo.toml",
    "Cargo.lock",
    "build.rs",
    "problem.toml",
    "problem.yaml",
    "info.toml",
    "compete.toml",
    "rust-toolchain.toml",
    "rust-toolchain",
];

/// Refuses a `path` for our output if it is a project's source, manifest, settings or case, or one
/// of the other files that this run has `in_use`. A source in a language other than the output's,
/// whose usual `extension` tells that, is refused whoever uses it.
pub fn ensure_replaceable<Files: IntoIterator<Item = PathBuf>>(
    path: &Path,
    extension: &str,
    project: Option<&Project>,
    in_use: impl FnOnce() -> Files,
) -> Result<()> {
    let Some(real) = path.canonicalize().ok().filter(|real| real.is_file()) else {
        return Ok(());
    };
    let is_precious = has_source_extension(&real) && real.extension() != Some(extension.as_ref())
        || is_project_file(&real)
        || is_project_file(&std::path::absolute(path)?)
        || leads_to(
            project
                .into_iter()
                .flat_map(files_of)
                .chain(in_use())
                .collect(),
            &real,
        );
    ensure!(
        !is_precious,
        "will not write over {}: it is a source, a setting or a case. Choose another name",
        path.display()
    );
    Ok(())
}

pub fn has_source_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    SOURCE_EXTENSIONS
        .split(' ')
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// Returns the files of the project's targets, and of the checkers and interactors in its settings.
fn files_of(project: &Project) -> Vec<PathBuf> {
    let targets = project.members().flat_map(|package| &package.targets);
    let mut files: Vec<_> = targets
        .flat_map(|target| files_of_target(target.src_path.clone().into()))
        .collect();
    for terms in project
        .all_candidates()
        .iter()
        .flat_map(|problem| problem.own_terms())
    {
        files.extend(terms.programs().flat_map(|program| program.files_named()));
    }
    files
}

/// Whether the `real` file is one of the `pending` ones, or is brought in by one of those.
fn leads_to(mut pending: Vec<PathBuf>, real: &Path) -> bool {
    let mut seen = HashSet::new();
    while let Some(file) = pending.pop() {
        let Ok(own) = file.canonicalize() else {
            continue;
        };
        if own == real {
            return true;
        } else if file.extension().is_some_and(|name| name == "rs") && seen.insert(own.clone()) {
            pending.extend(named_in(&own).unwrap_or_default());
        }
    }
    false
}

/// Where a Rust file's modules and inclusions may be. Only a build would tell for sure, but this
/// run builds neither the other problems nor what a `cfg` turns off, and they must be safe too.
fn named_in(file: &Path) -> Result<Vec<PathBuf>> {
    let text = Text::read(file)?;
    // Lexing takes time, and a plain module of such a file is a project's file as well.
    if !text.contains("path") && !text.contains("include") && is_project_file(file) {
        return Ok(Vec::new());
    }
    let (tokens, mut names) = (Tokens::of(&text)?, Vec::<String>::new());
    for index in 0..tokens.len() {
        match tokens.ahead(index) {
            ["mod", name, ";", _] => names.extend([format!("{name}.rs"), format!("{name}/mod.rs")]),
            ["path", "=", literal, _]
            | ["include" | "include_str" | "include_bytes", "!", _, literal] => {
                names.extend(syn::parse_str::<syn::LitStr>(literal).map(|literal| literal.value()));
            }
            _ => {}
        }
    }
    let folders = [file.with_file_name(""), file.with_extension("")];
    Ok(folders
        .iter()
        .flat_map(|folder| names.iter().map(|name| folder.join(name)))
        .collect())
}

/// A target may be anywhere, and have its settings and its modules beside it.
fn files_of_target(root: PathBuf) -> Vec<PathBuf> {
    let has_own_folder = !root.with_file_name("Cargo.toml").exists()
        && (root.ends_with("main.rs") || root.ends_with("lib.rs"));
    let folder = root.parent().filter(|_| has_own_folder);
    let below = folder.into_iter().flat_map(walkdir::WalkDir::new).flatten();
    below
        .map(walkdir::DirEntry::into_path)
        .chain([root.with_extension("toml"), root.clone()])
        .collect()
}

fn is_project_file(path: &Path) -> bool {
    let is_in = |folder: &Path| {
        PROJECT_FOLDERS
            .iter()
            .any(|name| path.starts_with(folder.join(name)))
    };
    let is_report = path.extension().is_some_and(|extension| extension == "xml");
    PROJECT_FILES.iter().any(|name| path.ends_with(name))
        || !is_report
            && path
                .ancestors()
                .any(|path| is_in(path) && path.join("Cargo.toml").is_file())
}
