//! As much of a problem's settings as `cargo test` can follow by itself. For the rest, such as a
//! checker, it needs `judge`.

use super::compare::{AnyOrder, Comparison, Spacing, Tolerance};
use super::data::Data;
use super::sites;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

/// The values that a limit and a tolerance may have. A relative error of 1 accepts 0 for any
/// answer, so it can only be a slip.
pub const SECONDS: RangeInclusive<f64> = 0.001..=86_400.0;
pub const MEBIBYTES: RangeInclusive<f64> = 1.0..=1_048_576.0;
pub const ERRORS: Range<f64> = 0.0..1.0;

#[derive(Default)]
pub struct PlainSettings {
    /// The problem's `main.rs`, or its only file.
    pub(super) source: PathBuf,
    pub(super) has_file: bool,
    pub comparison: Comparison,
    /// What only `judge` can follow, if anything.
    pub needs_judge: Option<String>,
    /// Never set in a file that has a fault, as `judge` would report that.
    pub is_unsolved: bool,
    /// What its judge gives rustc, beyond a release build's flags.
    pub(super) flags: Vec<String>,
    pub(super) is_leetcode: bool,
    /// The folder with its cases beyond the samples.
    pub(super) cases: Option<PathBuf>,
    pub(super) features: Option<Vec<String>>,
    pub(super) no_default_features: Option<bool>,
}

impl PlainSettings {
    pub(super) fn of(source: &Path) -> Self {
        let file = match source.ends_with("main.rs") {
            true => source.with_file_name("problem.toml"),
            false => source.with_extension("toml"),
        };
        let mut settings =
            Self { source: source.into(), has_file: file.exists(), ..Self::default() };
        let text =
            if settings.has_file { std::fs::read_to_string(&file) } else { Ok(String::new()) };
        let followed =
            text.map_err(|error| error.to_string()).and_then(|text| settings.follow(&text));
        let code = std::fs::read_to_string(source).unwrap_or_default();
        let is_rule = |line: &str| {
            let has_tool = line.contains("-helper:") || line.contains("competitive-verifier:");
            has_tool && (line.contains(" ERROR ") || line.contains(" LOCALCASE "))
        };
        if let Some(line) = code.lines().find(|line| is_rule(line)) {
            settings.needs_judge = Some(format!("the comment {:?}", line.trim()));
            settings.has_file |= line.contains(" LOCALCASE ");
        }
        if let Err(fault) = followed {
            settings.needs_judge = Some(format!("{fault}, in {}", file.display()));
            settings.is_unsolved = false;
        }
        settings
    }

    /// The settings of the problem that a source file belongs to, as `file!()` names it.
    pub fn around(file: &str) -> Self {
        // That name starts at the workspace's root, and tests run in their package's folder.
        let here = std::env::current_dir().unwrap_or_default();
        let file = here.ancestors().map(|folder| folder.join(file)).find(|file| file.is_file());
        let file = file.unwrap_or_default();
        let is_problem = |folder: &&Path| folder.join("problem.toml").is_file();
        let main_file = file.ancestors().skip(1).find(is_problem).map(|path| path.join("main.rs"));
        Self::of(&main_file.unwrap_or(file))
    }

    fn follow(&mut self, text: &str) -> Result<(), String> {
        let entries = Data::of_toml(text).map_err(|line| format!("the line {line:?}"))?;
        for (key, value) in &entries {
            self.set(key, value)
                .ok_or(format!("the setting `{key}`, which seems to be invalid"))?;
        }
        let table = Data::Table(entries);
        let site = sites::effects(&self.source, table["judge"].text(), table["url"].text())?;
        self.comparison.dialect = site.dialect;
        self.flags = site.flags;
        self.is_leetcode = site.is_leetcode;
        Ok(())
    }

    /// Nothing for a key or a value that `judge` would refuse.
    fn set(&mut self, key: &str, value: &Data) -> Option<()> {
        let Self { comparison, .. } = self;
        match (key, value) {
            (
                "title" | "judge" | "url" | "contest" | "index" | "submit" | "input" | "brute",
                Data::Text(_),
            ) => {}
            ("time_limit", Data::Number(limit)) if SECONDS.contains(limit) => {}
            ("memory_limit", Data::Number(limit)) if MEBIBYTES.contains(limit) => {}
            ("our_limits", _)
                if value.texts()?.iter().all(|limit| limit == "time" || limit == "memory") => {}
            ("compare", Data::Text(mode)) => match mode.as_str() {
                "lines" => comparison.spacing = Spacing::Lines,
                "tokens" => comparison.spacing = Spacing::Tokens,
                "exact" => comparison.spacing = Spacing::Exact,
                "values" => {
                    comparison.as_values = comparison.as_values.or(Some(AnyOrder::default()))
                }
                _ => return None,
            },
            ("any_order", Data::Text(which)) if ["outer", "inner", "both"].contains(&&**which) => {
                comparison.as_values =
                    Some(AnyOrder { outer: which != "inner", inner: which != "outer" });
            }
            ("ignore_case", Data::Truth(truth)) => comparison.ignores_case = *truth,
            ("error", Data::Number(error)) if ERRORS.contains(error) => {
                comparison.tolerance = Some(Tolerance::either(*error));
            }
            ("cases", Data::Text(folder)) => self.cases = Some(self.source.parent()?.join(folder)),
            ("unsolved", Data::Truth(truth)) => self.is_unsolved = *truth,
            ("features", _) => self.features = Some(value.texts()?),
            ("no_default_features", Data::Truth(truth)) => self.no_default_features = Some(*truth),
            ("protocol", Data::Text(name)) if name == "testlib" || name == "kattis" => {}
            ("interactive", Data::Truth(false)) => {}
            ("interactive", Data::Truth(true))
            | ("checker" | "interactor" | "input_file" | "output_file", Data::Text(_))
            | ("objective" | "scorer" | "tester" | "score_pattern", Data::Text(_)) => {
                self.needs_judge = Some(format!("the setting `{key}`"));
            }
            _ => return None,
        }
        Some(())
    }
}
