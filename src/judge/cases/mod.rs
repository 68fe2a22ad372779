//! Test cases. Each foreign layout has a small reader, which yields our own cases and terms.

pub mod compete;
mod kattis;
mod library_checker;
mod polygon;

use crate::settings::terms::{Constants, Terms};
use anyhow::{Context, Result, bail, ensure};
use judgekit::kit::checking::cases::{self as pairs, Stray};
use judgekit::kit::checking::packages::{self, Layout};
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use walkdir::WalkDir;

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
    /// The files that look like cases, and were not read. With any, the set cannot pass.
    pub strays: Vec<Stray>,
    /// The other tool's files that the cases and the terms were read from.
    declarations: Vec<PathBuf>,
    /// Whether its package says all there is to say of how outputs are compared.
    has_own_comparison: bool,
    /// Holds cases that had to be written out.
    _scratch: Option<TempDir>,
}

/// The cases in `folder`, whichever layout it has. A missing folder has none.
pub fn read(folder: &Path) -> Result<CaseSet> {
    ensure!(folder.is_dir() || !folder.exists(), "{} is not a folder", folder.display());
    let mut set = CaseSet::default();
    let real = folder.canonicalize().unwrap_or_default();
    if let Some(layout) = Layout::of(folder) {
        set.read_package(layout, &std::path::absolute(folder)?, None)?;
    } else if let Some((layout, top)) = packages::around(&real) {
        set.read_package(layout, top, Some(&real))?;
        set.keep_within(&real);
    } else {
        let cases = set.find_pairs(folder)?;
        if let Some((_, top)) = packages::holding(cases.iter().map(|case| &*case.input)) {
            bail!("{} is a package with rules of its own; give that folder to -d", top.display());
        }
        set.add(Terms::default(), cases);
    }
    Ok(set)
}

/// The files that the cases in `folder` are made of, as far as they can be found.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let pairs = pairs::find(folder).unwrap_or_default().pairs.into_iter();
    let pairs = pairs.flat_map(|pair| [pair.input, pair.answer]);
    pairs.chain(read(folder).unwrap_or_default().files()).collect()
}

impl Case {
    pub fn new(name: String, input: PathBuf, answer: Result<PathBuf, String>) -> Self {
        Self { name, input, answer, arguments: Vec::new(), attachments: None }
    }

    /// A case whose answer should be in the file `answer`.
    fn expecting(name: String, input: PathBuf, answer: PathBuf) -> Self {
        let answer = match answer.is_file() {
            true => Ok(answer),
            false => {
                Err(format!("{} has no answer: expected {}", input.display(), answer.display()))
            }
        };
        Self::new(name, input, answer)
    }
}

impl CaseSet {
    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.groups.iter().flat_map(|group| &group.cases)
    }

    /// The cases' files, and those that declare them or judge them.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let cases = self.cases().flat_map(|case| [Ok(&case.input), case.answer.as_ref()]).flatten();
        let programs = self.groups.iter().flat_map(|group| group.terms.programs());
        let attached =
            self.cases().flat_map(|case| &case.attachments).flat_map(WalkDir::new).flatten();
        let others =
            programs.flat_map(|it| it.files_named()).chain(attached.map(|it| it.into_path()));
        cases.chain(&self.declarations).cloned().chain(others)
    }

    /// The same cases, with `lower` filling in what their own terms leave open.
    pub fn over(mut self, lower: &Terms) -> Self {
        let mut lower = lower.clone();
        if self.has_own_comparison && (lower.tolerance.is_some() || lower.any_order.is_some()) {
            (lower.tolerance, lower.any_order) = (None, None);
            let warning =
                "the package's comparison applies, not the problem's `error` or `any_order`";
            self.warnings.push(warning.into());
        }
        for group in &mut self.groups {
            group.terms = std::mem::take(&mut group.terms).over(lower.clone());
        }
        self
    }

    /// `part` is the folder within the package that was asked for, if not all of it was.
    fn read_package(&mut self, layout: Layout, top: &Path, part: Option<&Path>) -> Result<()> {
        match layout {
            Layout::Kattis => kattis::read(top, self),
            Layout::Polygon => polygon::read(top, part, self),
            Layout::LibraryChecker => library_checker::read(top, self),
        }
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
                case.name = pairs::plain_name(below)
                    .with_extension("")
                    .to_string_lossy()
                    .replace(std::path::MAIN_SEPARATOR, "/");
                true
            });
        }
        self.groups.retain(|group| !group.cases.is_empty());
        self.strays.retain(|stray| stray.path.starts_with(folder));
    }

    /// The inputs at any depth below `folder` with their answers, in natural order.
    fn find_pairs(&mut self, folder: &Path) -> Result<Vec<Case>> {
        let found = pairs::find(folder).context("cannot read the cases")?;
        self.strays.extend(found.strays);
        let case = |pair: pairs::Pair| Case::expecting(pair.name, pair.input, pair.answer);
        let mut cases: Vec<_> = found.pairs.into_iter().map(case).collect();
        cases.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
        Ok(cases)
    }
}

/// An empty file counts as one with no keys.
fn read_yaml<T: serde::de::DeserializeOwned>(path: &Path, constants: &Constants) -> Result<T> {
    let read = || {
        let text = String::from_utf8(constants.fill(&std::fs::read(path)?))?;
        let parsed: Option<T> = serde_saphyr::from_str(&text)?;
        anyhow::Ok(parsed.map_or_else(|| serde_saphyr::from_str("{}"), Ok)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// The input's path for a new case in `folder`, by the first of the endless `names` that is free.
pub fn free_input(folder: &Path, names: impl Iterator<Item = String>) -> PathBuf {
    let is_free = |path: &PathBuf| {
        let extensions = ["in", "out", "ans", "in.txt", "out.txt", "ans.txt"];
        extensions
            .iter()
            .all(|extension| path.with_extension(extension).symlink_metadata().is_err())
    };
    names.map(|name| folder.join(name + ".in")).find(is_free).expect("the names never run out")
}
