//! Finds test cases in the folder layouts that judges and other tools use.

use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: PathBuf,
}

/// The cases below `folder`, in natural order. Having none, or an input with no answer, is an error.
pub fn find(folder: &Path) -> Result<Vec<Case>> {
    let cases = find_any(folder)?;
    ensure!(
        !cases.is_empty(),
        "no cases in {}: expected NAME.in with NAME.out or NAME.ans, or in/ and out/ folders",
        folder.display()
    );
    Ok(cases)
}

/// Like [`find`], but an empty or missing folder is no error.
pub fn find_any(folder: &Path) -> Result<Vec<Case>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let root = folder.canonicalize()?;
    ensure!(root.is_dir(), "{} is not a folder", folder.display());
    let hidden = |entry: &walkdir::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let walk = WalkDir::new(&root).follow_links(true).min_depth(1);
    let mut cases = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| !hidden(entry)) {
        let input = match entry {
            Ok(entry) if entry.file_type().is_file() => entry.into_path(),
            Ok(_) => continue,
            // A stray link that loops or dangles hides no case.
            Err(error)
                if error.path().is_some_and(|path| path.is_symlink() && !is_input(path, &root)) =>
            {
                continue;
            }
            Err(error) => return Err(error).context("cannot read the cases"),
        };
        if is_input(&input, &root) {
            cases.push(pair(input, &root)?);
        }
    }
    cases.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    Ok(cases)
}

fn is_input(path: &Path, root: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("in") || extension == "txt" && in_folder(path, root).is_some()
}

/// The nearest folder named `in` that holds `path`, no higher than `root`.
fn in_folder<'a>(path: &'a Path, root: &Path) -> Option<&'a Path> {
    let mut folders = path.ancestors().skip(1).take_while(|folder| folder.starts_with(root));
    folders.find(|folder| folder.ends_with("in"))
}

fn pair(input: PathBuf, root: &Path) -> Result<Case> {
    let mut places = vec![input.clone()];
    let mut named = input.strip_prefix(root)?.to_owned();
    if let Some(folder) = in_folder(&input, root) {
        let within = input.strip_prefix(folder)?;
        places.insert(0, folder.with_file_name("out").join(within));
        named = folder.strip_prefix(root)?.with_file_name("").join(within);
    }
    // Where both exist, `.ans` is the jury's and `.out` is someone's attempt.
    let renamed = places
        .iter()
        .flat_map(|place| ["ans", "out", "ANS", "OUT"].map(|new| place.with_extension(new)));
    let mut answers = renamed.chain(places.iter().filter(|place| **place != input).cloned());
    let Some(answer) = answers.find(|answer| answer.is_file()) else {
        let wanted = if input.extension() == Some("txt".as_ref()) { "txt" } else { "out" };
        let wanted = places[0].with_extension(wanted);
        bail!("{} has no answer: expected {}", input.display(), wanted.display());
    };
    let name = named.with_extension("").to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    Ok(Case { name, input, answer })
}
