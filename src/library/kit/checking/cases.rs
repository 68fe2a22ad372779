//! Pairs inputs with their answers, in the folder layouts that judges and other tools use.

use std::collections::HashSet;
use std::io::{Error, Result};
use std::path::{Path, PathBuf};

/// Where several exist, `.ans` is the jury's and `.out` is someone's attempt.
const ANSWER_EXTENSIONS: [&str; 4] = ["ans", "out", "ANS", "OUT"];
/// The words by which people name the two files of a case.
const CASE_WORDS: [&str; 11] = [
    "in", "inp", "input", "inputs", "out", "output", "outputs", "ans", "answer", "answers",
    "expected",
];
/// The words that an editor or a file manager adds to the end of a name.
const ADDED_WORDS: [&str; 5] = ["txt", "text", "rtf", "dat", "copy"];

pub struct Pair {
    pub name: String,
    pub input: PathBuf,
    /// Where the answer is, or where it should be.
    pub answer: PathBuf,
    pub has_answer: bool,
}

/// A file that looks like a part of a case, but was not read. Its folder cannot pass.
pub struct Stray {
    pub path: PathBuf,
    reason: &'static str,
}

#[derive(Default)]
pub struct Found {
    pub pairs: Vec<Pair>,
    pub strays: Vec<Stray>,
}

impl Stray {
    fn new(path: &Path, reason: &'static str) -> Self {
        Self { path: path.to_owned(), reason }
    }
}

impl std::fmt::Display for Stray {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} {}", self.path.display(), self.reason)
    }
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

    let mut others = Vec::new();
    let mut claimed = HashSet::new();
    for file in &files {
        let name = plain_name(file);
        if name != *file && name.exists() {
            let reason =
                "was not read, as the same name without .txt exists too; delete one of the two";
            found.strays.push(Stray::new(file, reason));
        } else if !is_input(&name, &root) {
            others.push(file);
        } else if file.is_file() {
            let places = answer_places(&name, &root);
            found.pairs.push(pair(file, &root, &places));
            claimed.extend(places);
        } else {
            found.strays.push(Stray::new(file, "is not a regular file"));
        }
    }
    for file in others {
        let name = plain_name(file);
        if claimed.contains(&name) {
            continue;
        } else if is_answer(&name, &root) {
            found
                .strays
                .push(Stray::new(file, "is an answer with no input; add that, or delete it"));
        } else if file.is_file() && looks_like_a_case(below(&root, file)) {
            let reason =
                "looks like a case, but was not read; name it NAME.in or NAME.out, or move it away";
            found.strays.push(Stray::new(file, reason));
        }
    }
    Ok(found)
}

/// The entries of a package's `samples` folder that belong to none of its `problems`.
pub fn unowned(samples: &Path, problems: &[&str]) -> Vec<Stray> {
    let mut strays = Vec::new();
    for entry in samples.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let path = entry.path();
        if name.starts_with('.') || problems.contains(&name.as_str()) {
            continue;
        } else if path.is_dir() {
            let reason =
                "was not tested, as there is no bin of that name; rename or delete the folder";
            strays.push(Stray::new(&path, reason));
        } else if looks_like_a_case(name.as_ref()) {
            strays.push(Stray::new(&path, "was not tested; move it into its problem's folder"));
        }
    }
    strays.sort_by(|first, second| first.path.cmp(&second.path));
    strays
}

/// Removes the `.txt` that Notepad adds, so that `2.in.txt` counts as `2.in`.
pub fn plain_name(path: &Path) -> PathBuf {
    let has_extension = |path: &Path, wanted: &str| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    };
    let shorter = path.with_extension("");
    let is_case_file = ["in", "out", "ans"].iter().any(|wanted| has_extension(&shorter, wanted));
    if has_extension(path, "txt") && is_case_file { shorter } else { path.to_owned() }
}

/// The file whose [`plain_name`] is `name`, if there is one.
pub fn saved_as(name: &Path) -> Option<PathBuf> {
    ["", ".txt", ".TXT"].iter().find_map(|ending| {
        let mut path = name.as_os_str().to_owned();
        path.push(ending);
        Some(PathBuf::from(path)).filter(|path| path.is_file())
    })
}

/// Tells names such as `input1.txt`, `2.in (copy)` and `in/01` from notes, sources and backups.
fn looks_like_a_case(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    // C compilers call their program `a.out`.
    if name == "a.out" || name.ends_with(['~', '#']) {
        return false;
    }
    let words = name.split(|letter: char| !letter.is_alphabetic());
    let mut words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let last_word = words.last().copied().unwrap_or_default();
    let is_case_word = |word: &&str| CASE_WORDS.contains(word);
    let has_extension = name.contains('.') && !last_word.is_empty();
    if has_extension && !is_case_word(&last_word) && !ADDED_WORDS.contains(&last_word) {
        return false;
    }
    words.retain(|word| !ADDED_WORDS.contains(word));
    let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
    let folder = folder.to_string_lossy().to_lowercase();
    words.first().is_some_and(is_case_word)
        || words.last().is_some_and(is_case_word)
        || is_case_word(&folder.as_str())
}

/// Adds every entry below `folder` that is not hidden. `above` tells a link that loops.
fn list(
    folder: &Path,
    above: &mut Vec<PathBuf>,
    entries: &mut Vec<PathBuf>,
    strays: &mut Vec<Stray>,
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
                strays.push(Stray::new(&path, "is a link that leads nowhere"));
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
        _ if path.ends_with("a.out") => false,
        extension => extension.is_some_and(|extension| ANSWER_EXTENSIONS.contains(&extension)),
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
    let renamed =
        stems.flat_map(|stem| ANSWER_EXTENSIONS.map(|extension| stem.with_extension(extension)));
    renamed.chain(mirrored.clone()).collect()
}

fn pair(file: &Path, root: &Path, places: &[PathBuf]) -> Pair {
    let input = &plain_name(file);
    let named = match folder_named("in", input, root) {
        Some(folder) => below(root, folder).with_file_name("").join(below(folder, input)),
        None => below(root, input).to_owned(),
    };
    let name = named.with_extension("").to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let found = places.iter().find_map(|place| saved_as(place));
    let usual = match input.extension() {
        Some(extension) if extension != "txt" => places[0].with_extension("out"),
        _ => places[places.len() - 1].clone(),
    };
    Pair {
        name,
        input: file.to_owned(),
        has_answer: found.is_some(),
        answer: found.unwrap_or(usual),
    }
}

fn below<'a>(folder: &Path, path: &'a Path) -> &'a Path {
    path.strip_prefix(folder).expect("the folder holds the path")
}

#[cfg(test)]
mod tests {
    use super::looks_like_a_case;

    #[test]
    fn a_misnamed_case_is_told_from_other_files() {
        for name in [
            "input1.txt",
            "sample_output_2.txt",
            "1.input",
            "3.INP",
            "2.in (1)",
            "2.in.txt.txt",
            "2.in.rtf",
            "in3",
            "2 - Copy.Out",
            "in/01",
            "output/large.txt",
            "1.expected",
        ] {
            assert!(looks_like_a_case(name.as_ref()), "{name}");
        }
        for name in [
            "notes.txt",
            "notes-in-english.txt",
            "README",
            "input.md",
            "gen_input.py",
            "1.in~",
            "#1.in#",
            "1.in.bak",
            "1.in.swp",
            "a.out",
            "1.interaction",
            "1.in.statement",
            "in/gen.cpp",
        ] {
            assert!(!looks_like_a_case(name.as_ref()), "{name}");
        }
    }
}
