//! Finds test cases, in our own layout or in another tool's.
//!
//! A [`Case`] is an input and its answer. A [`Group`] has the cases that share one set of terms:
//! limits and comparison. [`read`] returns the groups in a folder as a [`CaseSet`]. Each foreign
//! layout has a small reader that fills in the set: `kattis`, `polygon`, `library_checker` and
//! `compete`. `fetched` knows where a judge's full tests are kept.

pub mod compete;
pub mod fetched;
mod kattis;
pub mod library_checker;
mod polygon;
mod set;
mod yaml;

use crate::settings::terms::Terms;
use anyhow::{Result, bail, ensure};
use judgekit::kit::checking::cases::{self as pairs};
use judgekit::kit::checking::packages::{self, Layout};
pub use set::{Case, CaseSet, Group};
use std::path::{Path, PathBuf};
use yaml::read_yaml;

/// The cases in `folder`, whichever layout it has. A missing folder has none.
pub fn read(folder: &Path) -> Result<CaseSet> {
    ensure!(
        folder.is_dir() || !folder.exists(),
        "{} is not a folder",
        folder.display()
    );
    let mut set = CaseSet::default();
    let real = folder.canonicalize().unwrap_or_default();
    if let Some(layout) = Layout::of(folder) {
        read_package(layout, &std::path::absolute(folder)?, None, &mut set)?;
    } else if let Some((layout, top)) = packages::around(&real) {
        read_package(layout, top, Some(&real), &mut set)?;
        set.keep_within(&real);
    } else {
        let cases = set.find_pairs(folder)?;
        if let Some((_, top)) = packages::holding(cases.iter().map(|case| &*case.input)) {
            bail!(
                "{} is a package with rules of its own; give that folder to -d",
                top.display()
            );
        }
        set.add(Terms::default(), cases);
    }
    Ok(set)
}

/// The inputs of a scored problem: the cases in `folder`, or if it has none, all its files.
pub fn read_inputs(folder: &Path) -> Result<CaseSet> {
    let set = read(folder)?;
    if set.cases().next().is_some() {
        Ok(set)
    } else {
        all_files(folder)
    }
}

/// Takes each file in `folder`, such as `0007.txt`, for an input that has no answer.
pub fn all_files(folder: &Path) -> Result<CaseSet> {
    let mut inputs = Vec::new();
    for entry in folder.read_dir().into_iter().flatten() {
        let path = entry?.path();
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        if path.is_file() && !name.starts_with('.') && !name.ends_with('~') {
            let name = name.strip_suffix(".txt").unwrap_or(&name).to_string();
            inputs.push(Case::new(name, path, Err("an input has no answer".into())));
        }
    }
    inputs.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    let mut set = CaseSet::default();
    set.add(Terms::default(), inputs);
    Ok(set)
}

/// `part` is the folder within the package that was asked for, if not all of it was.
fn read_package(layout: Layout, top: &Path, part: Option<&Path>, set: &mut CaseSet) -> Result<()> {
    match layout {
        Layout::Kattis => kattis::read(top, set),
        Layout::Polygon => polygon::read(top, part, set),
        Layout::LibraryChecker => library_checker::read(top, set),
    }
}

/// The files that the cases in `folder` are made of, as far as they can be found.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let pairs = pairs::find(folder).unwrap_or_default().pairs.into_iter();
    let pairs = pairs.flat_map(|pair| [pair.input, pair.answer]);
    pairs
        .chain(read(folder).unwrap_or_default().files())
        .collect()
}

/// The input's path for a new case in `folder`, by the first of the endless `names` that is free.
pub fn free_input(folder: &Path, names: impl Iterator<Item = String>) -> PathBuf {
    let is_free = |path: &PathBuf| {
        let extensions = ["in", "out", "ans", "in.txt", "out.txt", "ans.txt"];
        extensions
            .iter()
            .all(|extension| path.with_extension(extension).symlink_metadata().is_err())
    };
    names
        .map(|name| folder.join(name + ".in"))
        .find(is_free)
        .expect("the names never run out")
}
