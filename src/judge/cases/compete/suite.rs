//! One problem's YAML file. A key that is not listed here is an error.

use crate::cases::{Case, CaseSet, read_yaml};
use crate::files;
use crate::process::temporary_folder;
use crate::settings::terms::{Constants, Mode, Terms};
use anyhow::{Context, Result, bail, ensure};
use judgekit::kit::checking::compare::Tolerance;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SuiteFile {
    #[serde(rename = "type")]
    kind: String,
    timelimit: Option<String>,
    #[serde(rename = "match")]
    matching: Option<Value>,
    cases: Option<Vec<InlineCase>>,
    extend: Option<Vec<Extension>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct InlineCase {
    name: Option<String>,
    #[serde(rename = "in")]
    input: String,
    /// With none, the case only has to run to its end.
    #[serde(rename = "out")]
    answer: Option<String>,
    timelimit: Option<String>,
    #[serde(rename = "match")]
    matching: Option<Value>,
}

/// More cases, as files below `path` that match two patterns.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Extension {
    #[serde(rename = "type")]
    kind: String,
    path: Option<PathBuf>,
    #[serde(rename = "in")]
    inputs: Option<String>,
    #[serde(rename = "out")]
    answers: Option<String>,
    timelimit: Option<String>,
    #[serde(rename = "match")]
    matching: Option<Value>,
    /// Where the judge's full tests would be downloaded from.
    #[serde(rename = "problem")]
    _problem: Option<IgnoredAny>,
}

impl SuiteFile {
    pub fn read(path: &Path) -> Result<Self> {
        read_yaml(path, &Constants::default())
    }

    /// The problem's `own` settings, over the suite's.
    pub fn terms(&self, own: &Terms) -> Result<Terms> {
        self.terms_with(&None, &None, own)
    }

    pub fn add_cases(&self, path: &Path, own: &Terms, set: &mut CaseSet) -> Result<()> {
        let folder = temporary_folder()?;
        for (number, inline) in (1..).zip(self.cases.iter().flatten()) {
            let name = inline.name.clone().unwrap_or(number.to_string());
            let file = |extension| folder.path().join(format!("{number}.{extension}"));
            files::write(&file("in"), &inline.input)?;
            files::write(&file("out"), inline.answer.as_deref().unwrap_or_default())?;
            let terms = self.terms_with(&inline.timelimit, &inline.matching, own);
            let terms = terms.with_context(|| format!("case {name}"))?;
            let terms = Terms {
                accepts_any_output: inline.answer.is_none(),
                ..terms
            };
            set.add(terms, vec![Case::new(name, file("in"), Ok(file("out")))]);
        }
        for extension in self.extend.iter().flatten() {
            match extension.kind.as_str() {
                "Text" => {
                    let terms = self.terms_with(&extension.timelimit, &extension.matching, own)?;
                    set.add(terms, extension.cases(path)?);
                }
                // cargo-compete itself runs these only when it is asked to download them.
                kind @ "SystemTestCases" => {
                    set.warnings
                        .push(format!("the cases of type {kind} are left out"));
                }
                kind => bail!("`extend` has the type {kind}, which judge does not support"),
            }
        }
        set.declarations.push(path.to_owned());
        set.hold(folder);
        Ok(())
    }

    /// A case's own `timelimit` and `match` each replace the suite's whole.
    fn terms_with(
        &self,
        timelimit: &Option<String>,
        matching: &Option<Value>,
        own: &Terms,
    ) -> Result<Terms> {
        ensure!(
            matches!(&*self.kind, "Batch" | "Interactive"),
            "its type is {}, but judge supports only Batch and Interactive",
            self.kind
        );
        let time = timelimit.as_deref().or(self.timelimit.as_deref());
        let time = time
            .map(humantime::parse_duration)
            .transpose()
            .context("`timelimit`")?;
        let mut terms = Terms {
            time: time.map(|time| time.as_secs_f64().try_into()).transpose()?,
            is_interactive: self.kind == "Interactive",
            ..Terms::default()
        };
        let matching = matching
            .as_ref()
            .or(self.matching.as_ref())
            .unwrap_or(&Value::Null);
        let float = &matching["Float"];
        let error = |key: &str| match &float[key] {
            Value::Null => Ok(0.0),
            value => value.as_f64().filter(|error| *error >= 0.0).context(
                "`absolute_error` and `relative_error` must be numbers of at least 0, such as 1e-6",
            ),
        };
        match matching.as_str() {
            Some("Lines") => {}
            Some("SplitWhitespace") => terms.mode = Some(Mode::Tokens),
            Some("Exact") => terms.mode = Some(Mode::Exact),
            None if float.is_object() => {
                let (absolute, relative) = (error("absolute_error")?, error("relative_error")?);
                terms.tolerance = Some(Tolerance { absolute, relative });
            }
            _ if matching.is_null() || !own.checkers.is_empty() => {}
            _ => bail!(
                "`match` is {matching}, which judge does not support; name a `checker` in the problem's settings"
            ),
        }
        Ok(own.clone().over(terms))
    }
}

impl Extension {
    /// An input's answer has the same name. Where the two patterns have different folders, so that
    /// there is none, a file name that only one input and one answer have pairs them.
    fn cases(&self, suite_file: &Path) -> Result<Vec<Case>> {
        let folder = suite_file.with_file_name(self.path.clone().unwrap_or_default());
        let inputs = matches(
            &folder,
            self.inputs.as_deref().context("`extend` has no `in`")?,
        )?;
        let answers = matches(&folder, self.answers.as_deref().unwrap_or_default())?;
        let stem = |name: &str| name.rsplit('/').next().unwrap_or_default().to_string();
        let by_stem = |files: &[(String, PathBuf)]| {
            let mut by_stem = HashMap::<String, Vec<PathBuf>>::new();
            for (name, file) in files {
                by_stem.entry(stem(name)).or_default().push(file.clone());
            }
            by_stem
        };
        let (inputs_by_stem, answers_by_stem) = (by_stem(&inputs), by_stem(&answers));
        let answers: HashMap<String, PathBuf> = answers.into_iter().collect();
        let case = |(name, input): (String, PathBuf)| {
            let is_alone = inputs_by_stem[&stem(&name)].len() == 1;
            let namesake = answers_by_stem
                .get(&stem(&name))
                .filter(|namesakes| is_alone && namesakes.len() == 1);
            let answer = answers
                .get(&name)
                .or(namesake.map(|files| &files[0]))
                .cloned();
            let answer = answer.ok_or(format!("{} has no answer", input.display()));
            Case::new(name, input, answer)
        };
        Ok(inputs.into_iter().map(case).collect())
    }
}

/// The files below `folder` that match `pattern`, each with its case's name.
fn matches(folder: &Path, pattern: &str) -> Result<Vec<(String, PathBuf)>> {
    let pattern = pattern.trim_start_matches('/');
    let folder: PathBuf = folder.components().collect();
    let start = glob::Pattern::escape(&folder.to_string_lossy());
    let mut found = Vec::new();
    for file in glob::glob(&format!("{start}/{pattern}"))? {
        let file = file?;
        if file.is_file() {
            found.push((
                case_name(file.strip_prefix(&folder).unwrap_or(&file), pattern),
                file,
            ));
        }
    }
    // Files that differ only in their extensions keep those.
    let mut counts = HashMap::<String, usize>::new();
    found
        .iter()
        .for_each(|(name, _)| *counts.entry(name.clone()).or_default() += 1);
    for (name, file) in found.iter_mut().filter(|(name, _)| counts[name] > 1) {
        *name += &format!(".{}", file.extension().unwrap_or_default().display());
    }
    Ok(found)
}

/// The path without its extension, and without the folders that the pattern spells out.
fn case_name(path: &Path, pattern: &str) -> String {
    let stem = path.with_extension("");
    let mut steps: Vec<_> = stem.iter().map(|step| step.to_string_lossy()).collect();
    for spelled in pattern.rsplit('/').skip(1) {
        let folders = &steps[..steps.len() - 1];
        if let Some(index) = folders.iter().position(|step| step == spelled) {
            steps.remove(index);
        }
    }
    steps.join("/")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_case_is_named_by_what_its_pattern_leaves_open() {
        for (path, pattern, name) in [
            ("in/x.txt", "in/*.txt", "x"),
            ("in/p/x.txt", "in/**/*.txt", "p/x"),
            ("p/in/x.txt", "*/in/*.txt", "p/x"),
            ("in/in/in.txt", "in/*/*.txt", "in/in"),
            ("x.1.in", "*.in", "x.1"),
        ] {
            assert_eq!(super::case_name(path.as_ref(), pattern), name);
        }
    }
}
