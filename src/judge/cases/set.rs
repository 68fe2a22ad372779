//! Our own form of test cases, whichever layout they were read from.

use crate::settings::terms::Terms;
use anyhow::{Context, Result, bail, ensure};
use judgekit::kit::checking::cases as pairs;
use judgekit::kit::checking::cases::Stray;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use walkdir::WalkDir;

/// How many names an error lists.
const MOST_LISTED: usize = 20;

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    /// The answer's file, or a message that says why there is none.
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
    /// Warnings about the cases and rules that were left out.
    pub warnings: Vec<String>,
    /// The files that look like cases, and were not read. With any, the set cannot pass.
    pub strays: Vec<Stray>,
    /// The other tool's files that the cases and the terms were read from.
    pub(super) declarations: Vec<PathBuf>,
    /// Whether its package says all there is to say of how outputs are compared.
    pub(super) has_own_comparison: bool,
    /// Holds cases that had to be written out.
    _scratch: Vec<TempDir>,
}

impl Case {
    pub fn new(name: String, input: PathBuf, answer: Result<PathBuf, String>) -> Self {
        Self {
            name,
            input,
            answer,
            arguments: Vec::new(),
            attachments: None,
        }
    }

    /// A case of the user's choice, with the answer that lies beside it, if there is one.
    pub fn of_file(file: &Path) -> Result<Self> {
        ensure!(file.is_file(), "cannot read {}", file.display());
        let input = std::path::absolute(file)?;
        let name = pairs::plain_name(&input);
        let answer = ["ans", "out"]
            .iter()
            .find_map(|extension| pairs::saved_as(&name.with_extension(extension)));
        Ok(Self::new(String::new(), input, answer.ok_or(String::new())))
    }

    /// A case whose answer should be in the file `answer`.
    pub(super) fn expecting(name: String, input: PathBuf, answer: PathBuf) -> Self {
        let answer = if answer.is_file() {
            Ok(answer)
        } else {
            Err(format!(
                "{} has no answer: expected {}",
                input.display(),
                answer.display()
            ))
        };
        Self::new(name, input, answer)
    }
}

impl CaseSet {
    /// Returns the name of the case that `word` means. That is its name, or the last part of it, as
    /// `1` is of `sample-1`. If several names end so, a sample of the statement comes first.
    pub fn name_meant_by(&self, word: &str) -> Result<&str> {
        let names: Vec<&str> = self.cases().map(|case| case.name.as_str()).collect();
        for wanted in [word.to_string(), format!("sample-{word}")] {
            if let Some(name) = names.iter().find(|name| **name == wanted) {
                return Ok(name);
            }
        }
        let ends_in_word = |name: &&str| {
            name.strip_suffix(word)
                .is_some_and(|start| start.ends_with(['-', '_', '/']))
        };
        let matching: Vec<&str> = names.iter().copied().filter(ends_in_word).collect();
        match matching[..] {
            [name] => Ok(name),
            [] => bail!(
                "there is no case {word:?}; the cases are: {}",
                some_of(&names)
            ),
            _ => bail!(
                "{word:?} means several cases; name one: {}",
                some_of(&matching)
            ),
        }
    }

    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.groups.iter().flat_map(|group| &group.cases)
    }

    /// The cases' files, and those that declare them or judge them.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let cases = self
            .cases()
            .flat_map(|case| [Ok(&case.input), case.answer.as_ref()])
            .flatten();
        let programs = self.groups.iter().flat_map(|group| group.terms.programs());
        let attached = self
            .cases()
            .flat_map(|case| &case.attachments)
            .flat_map(WalkDir::new)
            .flatten();
        let others = programs
            .flat_map(|program| program.files_named())
            .chain(attached.map(|entry| entry.into_path()));
        cases.chain(&self.declarations).cloned().chain(others)
    }

    /// The same cases, with `lower` filling in what their own terms leave open.
    pub fn over(mut self, lower: &Terms) -> Self {
        let mut lower = lower.clone();
        if self.has_own_comparison && (lower.tolerance.is_some() || lower.any_order.is_some()) {
            (lower.tolerance, lower.any_order) = (None, None);
            let warning = "the problem's `error` and `any_order` are ignored, because the package says how to compare";
            self.warnings.push(warning.into());
        }
        for group in &mut self.groups {
            group.terms = std::mem::take(&mut group.terms).over(lower.clone());
        }
        self
    }

    /// Keeps only the first `count` cases.
    pub fn truncate(&mut self, mut count: usize) {
        for group in &mut self.groups {
            group.cases.truncate(count);
            count -= group.cases.len();
        }
        self.groups.retain(|group| !group.cases.is_empty());
    }

    /// Adds the cases of `other`. If any has the name of one of ours, they all get `prefix`.
    pub fn append(&mut self, mut other: Self, prefix: &str) {
        let names: HashSet<&str> = self.cases().map(|case| case.name.as_str()).collect();
        if other.cases().any(|case| names.contains(case.name.as_str())) {
            for case in other.groups.iter_mut().flat_map(|group| &mut group.cases) {
                case.name = format!("{prefix}/{}", case.name);
            }
        }
        self.groups.append(&mut other.groups);
        self.warnings.append(&mut other.warnings);
        self.strays.append(&mut other.strays);
        self.declarations.append(&mut other.declarations);
        self._scratch.append(&mut other._scratch);
    }

    pub(super) fn add(&mut self, terms: Terms, cases: Vec<Case>) {
        self.groups
            .extend((!cases.is_empty()).then_some(Group { terms, cases }));
    }

    pub(super) fn hold(&mut self, scratch: TempDir) {
        self._scratch.push(scratch);
    }

    /// Keeps the cases below `folder`, and names them from there.
    pub(super) fn keep_within(&mut self, folder: &Path) {
        for group in &mut self.groups {
            group.cases.retain_mut(|case| {
                let Ok(below) = case.input.strip_prefix(folder) else {
                    return false;
                };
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
    pub(super) fn find_pairs(&mut self, folder: &Path) -> Result<Vec<Case>> {
        let found = pairs::find(folder).context("cannot read the cases")?;
        self.strays.extend(found.strays);
        let case = |pair: pairs::Pair| Case::expecting(pair.name, pair.input, pair.answer);
        let mut cases: Vec<_> = found.pairs.into_iter().map(case).collect();
        cases.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
        Ok(cases)
    }
}

fn some_of(names: &[&str]) -> String {
    match names.len() {
        0 => "none".into(),
        1..=MOST_LISTED => names.join(", "),
        count => format!(
            "{} and {} more",
            names[..MOST_LISTED].join(", "),
            count - MOST_LISTED
        ),
    }
}
