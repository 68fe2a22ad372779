//! Test cases. Each foreign layout has a small reader, which yields our own cases and terms.

pub mod compete;
mod kattis;
mod library_checker;

use super::settings::terms::Terms;
use anyhow::{Context, Result, bail, ensure};
use judgekit::kit::checking::cases as pairs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    /// Where there is none, a sentence that says so.
    pub answer: Result<PathBuf, String>,
    /// What the solution is started with.
    pub arguments: Vec<String>,
    /// A folder whose files the solution finds in its working folder.
    pub attachments: Option<PathBuf>,
}

/// Cases that are judged on the same terms.
pub struct Group {
    pub terms: Terms,
    pub cases: Vec<Case>,
}

#[derive(Default)]
pub struct CaseSet {
    pub groups: Vec<Group>,
    /// About what was left out.
    pub warnings: Vec<String>,
    /// Holds cases that had to be written out.
    _scratch: Option<TempDir>,
}

/// The cases in `folder`, whichever layout it has. A missing folder has none.
pub fn read(folder: &Path) -> Result<CaseSet> {
    ensure!(folder.is_dir() || !folder.exists(), "{} is not a folder", folder.display());
    let mut set = CaseSet::default();
    let real = folder.canonicalize().unwrap_or_default();
    if kattis::is_package(folder) {
        kattis::read(folder, &mut set)?;
    } else if let Some(package) = kattis::package_around(&real) {
        kattis::read(package, &mut set)?;
        set.keep_within(&real);
    } else if library_checker::is_problem(folder) {
        library_checker::read(folder, &mut set)?;
    } else {
        let cases = set.find_pairs(folder)?;
        if let Some(package) = cases.iter().find_map(|case| kattis::package_around(&case.input)) {
            bail!(
                "{} is a package with rules of its own; give that folder to -d",
                package.display()
            );
        }
        set.add(Terms::default(), cases);
    }
    Ok(set)
}

/// The inputs and answers in `folder`, as far as they can be found.
pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let found = pairs::find(folder).unwrap_or_default();
    found.pairs.into_iter().flat_map(|pair| [pair.input, pair.answer])
}

impl Case {
    pub fn new(name: String, input: PathBuf, answer: Result<PathBuf, String>) -> Self {
        Self { name, input, answer, arguments: Vec::new(), attachments: None }
    }
}

impl CaseSet {
    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.groups.iter().flat_map(|group| &group.cases)
    }

    fn add(&mut self, terms: Terms, cases: Vec<Case>) {
        self.groups.extend((!cases.is_empty()).then_some(Group { terms, cases }));
    }

    fn hold(&mut self, scratch: TempDir) {
        self._scratch = Some(scratch);
    }

    /// Keeps the cases below `folder`, and names them from there.
    fn keep_within(&mut self, folder: &Path) {
        for group in &mut self.groups {
            group.cases.retain_mut(|case| {
                let Ok(below) = case.input.strip_prefix(folder) else { return false };
                case.name = below
                    .with_extension("")
                    .to_string_lossy()
                    .replace(std::path::MAIN_SEPARATOR, "/");
                true
            });
        }
        self.groups.retain(|group| !group.cases.is_empty());
    }

    /// The inputs at any depth below `folder` with their answers, in natural order.
    fn find_pairs(&mut self, folder: &Path) -> Result<Vec<Case>> {
        let found = pairs::find(folder).context("cannot read the cases")?;
        self.warnings.extend(found.strays);
        let case = |pair: pairs::Pair| {
            let missing = || {
                format!(
                    "{} has no answer: expected {}",
                    pair.input.display(),
                    pair.answer.display()
                )
            };
            let answer = if pair.has_answer { Ok(pair.answer) } else { Err(missing()) };
            Case::new(pair.name, pair.input, answer)
        };
        let mut cases: Vec<_> = found.pairs.into_iter().map(case).collect();
        cases.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
        Ok(cases)
    }
}

/// An empty file counts as one with no keys.
fn read_yaml<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T> {
    let read = || {
        let parsed: Option<T> = serde_saphyr::from_str(&std::fs::read_to_string(path)?)?;
        anyhow::Ok(parsed.map_or_else(|| serde_saphyr::from_str("{}"), Ok)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}
