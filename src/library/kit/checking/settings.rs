//! As much of a problem's settings as `cargo test` can follow by itself. For the rest, such as a
//! checker, it asks `judge`.

use super::compare::{AnyOrder, Comparison, Spacing, Tolerance};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Keys that have no bearing on whether an output is right.
const OTHER_KEYS: [&str; 8] =
    ["title", "judge", "url", "contest", "index", "time_limit", "memory_limit", "our_limits"];

pub struct Settings {
    /// The problem's folder, or its only file.
    source: PathBuf,
    /// Nothing if only `judge` can tell a right output from a wrong one.
    pub comparison: Option<Comparison>,
    pub is_interactive: bool,
}

impl Settings {
    pub fn of(source: &Path) -> Self {
        let file = if source.is_dir() {
            source.join("problem.toml")
        } else {
            source.with_extension("toml")
        };
        let text = std::fs::read_to_string(file).unwrap_or_default();
        let lines = text.trim_start_matches('\u{feff}').lines();
        let lines = lines.map(|line| line.split('#').next().unwrap_or_default().trim());
        let entries: Vec<_> = (lines.filter(|line| !line.is_empty()))
            .map(|line| line.split_once('=').unwrap_or((line, "")))
            .map(|(key, value)| (key.trim(), value.trim().trim_matches(['"', '\''])))
            .collect();
        let is_interactive = entries
            .iter()
            .any(|&entry| matches!(entry, ("interactor", _) | ("interactive", "true")));
        let comparison = entries.into_iter().try_fold(Comparison::default(), with_entry);
        Self { source: source.to_owned(), comparison, is_interactive }
    }

    /// The settings of the problem that a source file belongs to, as `file!()` names it.
    pub fn around(file: &str) -> Self {
        // That name starts at the workspace's root, and tests run in their package's folder.
        let here = std::env::current_dir().unwrap_or_default();
        let file = here.ancestors().map(|folder| folder.join(file)).find(|file| file.is_file());
        let file = file.unwrap_or_default();
        let is_problem = |folder: &&Path| folder.join("problem.toml").is_file();
        Self::of(file.ancestors().skip(1).find(is_problem).unwrap_or(&file))
    }

    /// Has `judge` test the problem on one case.
    pub fn ask_judge_about(&self, input: &str, answer: &str) -> Result<(), String> {
        let name = format!("judgekit-{}-{:?}", std::process::id(), std::thread::current().id());
        let folder = std::env::temp_dir().join(name);
        let write = |file, text| std::fs::write(folder.join(file), text);
        let written = std::fs::create_dir(&folder)
            .and_then(|()| write("generated.in", input))
            .and_then(|()| write("generated.out", answer));
        written.map_err(|error| format!("cannot write in {}: {error}", folder.display()))?;
        let verdict = self.ask_judge(None, &["-d".as_ref(), folder.as_ref()]);
        let _ = std::fs::remove_dir_all(folder);
        verdict
    }

    /// Runs `judge test` on this problem, with further `arguments`. The error is its report.
    pub fn ask_judge(&self, judge: Option<&Path>, arguments: &[&OsStr]) -> Result<(), String> {
        let judge = judge.map(OsString::from).or(std::env::var_os("JUDGE"));
        let mut command = Command::new(judge.unwrap_or("judge".into()));
        let output = command.arg("test").arg(&self.source).args(arguments).output();
        let output = output.map_err(|error| {
            format!(
                "only `judge` can follow this problem's settings, and it did not start: {error}"
            )
        })?;
        let report = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        if output.status.success() { Ok(()) } else { Err(report) }
    }
}

/// Gives up on any line that it does not fully understand, rather than pass a wrong output.
fn with_entry(mut comparison: Comparison, entry: (&str, &str)) -> Option<Comparison> {
    match entry {
        ("compare", "lines") => comparison.spacing = Spacing::Lines,
        ("compare", "tokens") => comparison.spacing = Spacing::Tokens,
        ("compare", "exact") => comparison.spacing = Spacing::Exact,
        ("compare", "values") => {
            comparison.as_values = comparison.as_values.or(Some(AnyOrder::default()))
        }
        ("any_order", which @ ("outer" | "inner" | "both")) => {
            comparison.as_values =
                Some(AnyOrder { outer: which != "inner", inner: which != "outer" });
        }
        ("ignore_case", value) => comparison.ignores_case = value.parse().ok()?,
        ("error", value) => {
            let error = value.replace('_', "").parse().ok().filter(|it| (0.0..1.0).contains(it))?;
            comparison.tolerance = Some(Tolerance::either(error));
        }
        ("interactive", "false") => {}
        (key, _) if OTHER_KEYS.contains(&key) => {}
        _ => return None,
    }
    Some(comparison)
}
