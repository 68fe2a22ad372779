//! Pairs inputs with their answers, in the folder layouts that judges and other tools use.

use std::collections::HashSet;
use std::io::{Error, Result};
use std::path::{Path, PathBuf};

/// Where several exist, `.ans` is the jury's and `.out` is someone's attempt.
const ANSWER_EXTENSIONS: [&str; 4] = ["ans", "out", "ANS", "OUT"];

pub struct Pair {
    pub name: String,
    pub input: PathBuf,
    /// Where the answer is, or where it should be.
    pub answer: PathBuf,
    pub has_answer: bool,
}

#[derive(Default)]
pub struct Found {
    pub pairs: Vec<Pair>,
    /// A sentence for each file that looks like a part of a case, but cannot be one.
    pub strays: Vec<String>,
}

/// The cases at any depth below `folder`, in the order of their paths. A missing folder has none.
pub fn find(folder: &Path) -> Result<Found> {
    let mut found = Found::default();
    if !folder.exists() {
        return Ok(found);
    }
    // Not `canonicalize`: on Windows, many programs cannot open the paths that it gives.
    let root: PathBuf = std::env::current_dir()?.join(folder).components().collect();
    let mut files = Vec::new();
    list(&root, &mut Vec::new(), &mut files, &mut found.strays)?;
    files.sort();

    let (inputs, others): (Vec<_>, Vec<_>) = files.iter().partition(|file| is_input(file, &root));
    let mut claimed = HashSet::new();
    for input in inputs {
        if input.is_file() {
            let places = answer_places(input, &root);
            found.pairs.push(pair(input, &root, &places));
            claimed.extend(places.into_iter().filter(|place| place.exists()));
        } else {
            found.strays.push(format!("{} is not a regular file", input.display()));
        }
    }
    for file in others.into_iter().filter(|file| is_answer(file, &root)) {
        if !claimed.contains(file) {
            found.strays.push(format!("{} is an answer with no input", file.display()));
        }
    }
    Ok(found)
}

/// Adds every entry below `folder` that is not hidden. `above` tells a link that loops.
fn list(
    folder: &Path,
    above: &mut Vec<PathBuf>,
    entries: &mut Vec<PathBuf>,
    strays: &mut Vec<String>,
) -> Result<()> {
    let named = |error: Error| Error::other(format!("cannot read {}: {error}", folder.display()));
    let real_path = folder.canonicalize().map_err(named)?;
    if above.contains(&real_path) {
        return Ok(());
    }
    above.push(real_path);
    for entry in folder.read_dir().map_err(named)? {
        let entry = entry.map_err(named)?;
        let path = entry.path();
        if entry.file_name().to_string_lossy().starts_with('.') {
            continue;
        }
        match path.metadata() {
            Ok(target) if target.is_dir() => list(&path, above, entries, strays)?,
            Ok(_) => {}
            Err(_) if path.is_symlink() => {
                strays.push(format!("{} is a link that leads nowhere", path.display()));
                continue;
            }
            Err(error) => return Err(named(error)),
        }
        entries.push(path);
    }
    above.pop();
    Ok(())
}

fn is_input(path: &Path, root: &Path) -> bool {
    match path.extension() {
        Some(extension) if extension == "txt" => folder_named("in", path, root).is_some(),
        Some(extension) => extension.eq_ignore_ascii_case("in"),
        // Polygon has `tests/01`, with its answer in `tests/01.a`.
        None => {
            let is_number = |name: &str| name.bytes().all(|byte| byte.is_ascii_digit());
            let is_among_tests = path.parent().is_some_and(|folder| folder.ends_with("tests"));
            path.file_name().and_then(|name| name.to_str()).is_some_and(is_number)
                && !path.is_dir()
                && (is_among_tests || path.with_extension("a").exists())
        }
    }
}

fn is_answer(path: &Path, root: &Path) -> bool {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("txt") => folder_named("out", path, root).is_some(),
        Some("a") => path.parent().is_some_and(|folder| folder.ends_with("tests")),
        // That is what C compilers call their program.
        _ if path.ends_with("a.out") => false,
        extension => extension.is_some_and(|it| ANSWER_EXTENSIONS.contains(&it)),
    }
}

/// The nearest folder of that name that holds `path`, no higher than `root`.
fn folder_named<'a>(name: &str, path: &'a Path, root: &Path) -> Option<&'a Path> {
    let mut folders = path.ancestors().skip(1).take_while(|folder| folder.starts_with(root));
    folders.find(|folder| folder.ends_with(name))
}

/// Where the answer may be, from the best place to the worst.
fn answer_places(input: &Path, root: &Path) -> Vec<PathBuf> {
    if input.extension().is_none() {
        return vec![input.with_extension("a")];
    }
    let mirrored = folder_named("in", input, root)
        .map(|folder| folder.with_file_name("out").join(below(folder, input)));
    let stems = mirrored.as_deref().into_iter().chain([input]);
    let renamed = stems.flat_map(|stem| ANSWER_EXTENSIONS.map(|it| stem.with_extension(it)));
    renamed.chain(mirrored.clone()).collect()
}

fn pair(input: &Path, root: &Path, places: &[PathBuf]) -> Pair {
    let named = match folder_named("in", input, root) {
        Some(folder) => below(root, folder).with_file_name("").join(below(folder, input)),
        None => below(root, input).to_owned(),
    };
    let name = named.with_extension("").to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let found = places.iter().find(|place| place.is_file());
    let usual = match input.extension() {
        Some(extension) if extension != "txt" => places[0].with_extension("out"),
        _ => places[places.len() - 1].clone(),
    };
    let answer = found.cloned().unwrap_or(usual);
    Pair { name, input: input.to_owned(), answer, has_answer: found.is_some() }
}

fn below<'a>(folder: &Path, path: &'a Path) -> &'a Path {
    path.strip_prefix(folder).expect("the folder holds the path")
}
