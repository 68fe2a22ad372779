//! Which problems a word on the command line means.

use super::contests::ContestSlot;
use super::{Problem, Project};
use crate::files;
use anyhow::{Context, Result, bail};
use cargo_metadata::Package;
use std::path::Path;
use std::time::SystemTime;

const MOST_SUGGESTIONS: usize = 5;
/// The scratch file that holds the path of the problem that was tested last.
const TESTED_LAST: &str = "tested-last";

pub struct Selection<'a> {
    pub problems: Vec<Problem<'a>>,
    /// What was chosen, where the word left that to us.
    pub note: Option<String>,
    /// False if the word was only the start of a name.
    pub is_certain: bool,
}

impl Project {
    /// Takes `word` for a name, a path, a contest, a letter, a short name or the start of a name, in that order.
    pub fn select(&self, word: &str) -> Result<Selection<'_>> {
        let candidates = self.candidates();
        let problems = self.problems();
        let found = |problems| {
            Ok(Selection {
                problems,
                note: None,
                is_certain: true,
            })
        };

        let qualified = |problem: &Problem| format!("{}/{}", problem.package.name, problem.name());
        let mut named = keeping(&candidates, |problem| problem.label() == word);
        if named.is_empty() {
            named = keeping(&candidates, |problem| {
                problem.name() == word || qualified(problem) == word
            });
        }
        if named.is_empty() {
            // A problem in its contest's folder has a hyphen for the slash.
            named = keeping(&candidates, |problem| {
                problem.name() == word.replace('/', "-") && !Path::new(word).exists()
            });
        }
        if named.is_empty() {
            named = keeping(&self.all_candidates(), |problem| qualified(problem) == word);
        }
        if let [_] = named[..] {
            return found(named);
        }
        if let at_path @ [_, ..] = &self.at_path(word.as_ref())[..] {
            return found(at_path.to_vec());
        }

        let placed: Vec<_> = problems
            .iter()
            .map(|problem| (*problem, ContestSlot::of(problem)))
            .collect();
        let with = |wanted: &dyn Fn(&ContestSlot) -> bool| -> Vec<_> {
            let is_wanted = |place: &Option<ContestSlot>| place.as_ref().is_some_and(wanted);
            placed
                .iter()
                .filter(|(_, place)| is_wanted(place))
                .map(|(problem, _)| *problem)
                .collect()
        };
        let in_contest = with(&|place| {
            place.contest.eq_ignore_ascii_case(word)
                || place.contest.strip_prefix("cf") == Some(word)
        });
        if !in_contest.is_empty() {
            return found(in_contest);
        } else if !named.is_empty() {
            bail!(
                "several packages have a problem {word:?}; name one: {}",
                some_labels(&named)
            );
        }
        let has_letter = |place: &ContestSlot| place.index.eq_ignore_ascii_case(word);
        let dated = placed
            .iter()
            .filter_map(|(problem, place)| Some((last_change(problem), place.as_ref()?)));
        if !with(&has_letter).is_empty()
            && let Some((_, latest)) = dated.max_by_key(|(time, _)| *time)
        {
            let contest = &latest.contest;
            let in_latest = with(&|place| has_letter(place) && place.contest == *contest);
            let (problem, why) = match (&in_latest[..], &with(&has_letter)[..]) {
                (&[problem], _) => (problem, "from the contest that you worked on last"),
                (_, &[problem]) => (problem, "the only problem with that letter"),
                (_, others) => bail!(
                    "{word:?} does not name one problem of {contest}, the contest that you worked on last; did you mean {}?",
                    some_labels(others)
                ),
            };
            let note = format!("{word} is {}, {why}", problem.label());
            return Ok(Selection {
                problems: vec![problem],
                note: Some(note),
                is_certain: true,
            });
        }

        let shortened = with(&|place| place.is_shortened_to(word));
        if let [problem] = shortened[..] {
            return Ok(Selection {
                problems: shortened,
                note: Some(format!("{word} is {}", problem.label())),
                is_certain: false,
            });
        } else if !shortened.is_empty() {
            bail!(
                "{word:?} means several problems; name one: {}",
                some_labels(&shortened)
            );
        }

        let begun = keeping(&problems, |problem| {
            !word.is_empty() && problem.label().starts_with(word)
        });
        match begun[..] {
            [_] => Ok(Selection {
                problems: begun,
                note: None,
                is_certain: false,
            }),
            [] => bail!(
                "there is no problem {word:?}; {}",
                suggestion(word, problems)
            ),
            _ => bail!(
                "{word:?} is the start of several problems; name one: {}",
                some_labels(&begun)
            ),
        }
    }

    /// Whether `word` stands for a problem that exists. A letter that several problems have counts, so
    /// that it is never taken for a new name.
    pub fn has_problem(&self, word: &str) -> bool {
        let problems = self.problems();
        let mut slots = problems.iter().filter_map(ContestSlot::of);
        self.select(word)
            .is_ok_and(|selection| selection.is_certain)
            || slots.any(|slot| slot.index.eq_ignore_ascii_case(word))
    }

    /// For a command that names no problem: the one whose folder we are in, or else the one that was
    /// saved last, among those below this folder if there are any.
    pub fn select_current(&self) -> Result<Selection<'_>> {
        let below = self.at_path(Path::new("."));
        let (problem, why) = match below[..] {
            [problem] if is_current_folder_in(&problem) => {
                (Some(problem), "because you are in its folder")
            }
            [] => (
                self.problems().into_iter().max_by_key(last_change),
                "which you saved last",
            ),
            _ => (
                below.into_iter().max_by_key(last_change),
                "which you saved last",
            ),
        };
        let problem = problem.context("there is no problem here; add one with `judge new NAME`")?;
        let note = Some(format!("using {}, {why}", problem.label()));
        Ok(Selection {
            problems: vec![problem],
            note,
            is_certain: true,
        })
    }

    /// Notes which problem the person is working on: of those being tested, the one saved last.
    pub fn remember_tested(&self, tested: &[Problem]) -> Result<()> {
        let Some(problem) = saved_last(tested) else {
            return Ok(());
        };
        let record = Self::scratch_folder(Some(self), TESTED_LAST);
        files::write_if_changed(&record, problem.main_file().as_os_str().as_encoded_bytes())
    }

    /// Returns the problem that was tested last, if the user may mean it instead of `current`, the
    /// one saved last. A formatter can save files that nobody is working on.
    pub fn rival_of(&self, current: &Problem) -> Option<Problem<'_>> {
        let record = std::fs::read(Self::scratch_folder(Some(self), TESTED_LAST)).ok()?;
        let is_recorded =
            |problem: &Problem| problem.main_file().as_os_str().as_encoded_bytes() == record;
        if is_recorded(current) || is_current_folder_in(current) {
            return None;
        }
        self.all_candidates().into_iter().find(is_recorded)
    }

    /// The problems below a folder, or else the one that a file or a folder belongs to.
    fn at_path(&self, path: &Path) -> Vec<Problem<'_>> {
        let Ok(path) = path.canonicalize() else {
            return Vec::new();
        };
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        // Only a path that leads out of the nearest package needs the other members' problems.
        let is_other_below = |package: &Package| {
            package.manifest_path != self.manifest
                && real(package.manifest_path.as_ref()).starts_with(&path)
        };
        let nearest = (!self.members().any(is_other_below)).then(|| self.candidates());
        for candidates in nearest.into_iter().chain([self.all_candidates()]) {
            let below = keeping(&candidates, |problem| {
                let main_file = real(problem.main_file());
                let is_own =
                    main_file == path || real(problem.folder()) == path && problem.has_own_folder();
                is_own
                    || main_file.starts_with(&path)
                        && (problem.target.is_bin() || problem.has_samples())
            });
            if !below.is_empty() {
                return below;
            }
            let holding = |problem: &Problem| {
                problem
                    .homes()
                    .iter()
                    .map(|home| real(home))
                    .filter(|home| path.starts_with(home))
                    .max()
            };
            let owners = candidates
                .iter()
                .filter_map(|problem| Some((holding(problem)?, problem)));
            if let Some((_, problem)) = owners.max_by(|a, b| a.0.cmp(&b.0)) {
                return vec![*problem];
            }
        }
        Vec::new()
    }
}

impl<'a> Selection<'a> {
    /// For a command that takes only one problem.
    pub fn single(&self, word: &str) -> Result<Problem<'a>> {
        match self.problems[..] {
            [problem] => Ok(problem),
            _ => {
                bail!(
                    "{word:?} means several problems; name one: {}",
                    some_labels(&self.problems)
                )
            }
        }
    }
}

/// Returns the one of `problems` whose source was saved last.
pub fn saved_last<'a>(problems: &[Problem<'a>]) -> Option<Problem<'a>> {
    problems.iter().copied().max_by_key(last_change)
}

fn is_current_folder_in(problem: &Problem) -> bool {
    let Ok(here) = Path::new(".").canonicalize() else {
        return false;
    };
    problem
        .homes()
        .iter()
        .flat_map(|home| home.canonicalize())
        .any(|home| here.starts_with(home))
}

fn keeping<'a>(problems: &[Problem<'a>], wanted: impl Fn(&Problem) -> bool) -> Vec<Problem<'a>> {
    problems.iter().copied().filter(wanted).collect()
}

/// When one of the problem's sources or its settings was last saved. An editor's swap files, and
/// whatever the solution itself writes, do not count.
fn last_change(problem: &Problem) -> Option<SystemTime> {
    let is_source = |entry: &walkdir::DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        !is_hidden
            && (entry.file_type().is_dir() || super::protection::has_source_extension(entry.path()))
    };
    let walk = walkdir::WalkDir::new(&problem.homes()[0]).into_iter();
    let sources = walk
        .filter_entry(is_source)
        .flatten()
        .filter(|entry| !entry.file_type().is_dir());
    sources
        .filter_map(|entry| entry.path().metadata().ok()?.modified().ok())
        .max()
}

fn suggestion(word: &str, mut problems: Vec<Problem>) -> String {
    if problems.is_empty() {
        return "add one with `judge new NAME`".to_string();
    } else if problems.len() <= MOST_SUGGESTIONS {
        return format!("the problems are: {}", some_labels(&problems));
    }
    let word = word.to_lowercase();
    problems.sort_by_cached_key(|problem| {
        let label = problem.label().to_lowercase();
        (
            !label.contains(&word),
            strsim::damerau_levenshtein(&word, &label),
        )
    });
    format!(
        "the nearest names are: {}",
        some_labels(&problems[..MOST_SUGGESTIONS])
    )
}

fn some_labels(problems: &[Problem]) -> String {
    let labels: Vec<_> = problems
        .iter()
        .take(MOST_SUGGESTIONS)
        .map(Problem::label)
        .collect();
    match problems.len() - labels.len() {
        0 => labels.join(", "),
        rest => format!("{} and {rest} more", labels.join(", ")),
    }
}
