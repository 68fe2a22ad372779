//! Reads a cargo-compete package: the problems in its manifest, and `testcases/ALIAS.yml`.

use super::{Case, CaseSet, read_yaml};
use crate::process::temporary_folder;
use crate::workspace::settings::Settings;
use crate::workspace::settings::terms::{Mode, Terms};
use crate::workspace::{Problem, files, sites};
use anyhow::{Context, Result, bail, ensure};
use judgekit::kit::checking::compare::Tolerance;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(Deserialize)]
struct SuiteFile {
    #[serde(rename = "type")]
    kind: String,
    timelimit: Option<String>,
    #[serde(rename = "match", default)]
    matching: Value,
    cases: Option<Vec<InlineCase>>,
    extend: Option<Vec<Extension>>,
}

#[derive(Deserialize)]
struct InlineCase {
    name: Option<String>,
    #[serde(rename = "in")]
    input: String,
    #[serde(rename = "out")]
    answer: Option<String>,
}

/// More cases, as files below `path` that match two patterns.
#[derive(Deserialize)]
struct Extension {
    #[serde(rename = "type")]
    kind: String,
    path: Option<PathBuf>,
    #[serde(rename = "in")]
    inputs: Option<String>,
    #[serde(rename = "out")]
    answers: Option<String>,
}

/// A problem's row in the manifest.
struct Entry<'a> {
    alias: &'a str,
    url: Option<&'a str>,
}

fn entry<'a>(problem: &Problem<'a>) -> Option<Entry<'a>> {
    let kind = if problem.target.is_example() { "example" } else { "bin" };
    let rows = problem.package.metadata["cargo-compete"][kind].as_object()?;
    // Early versions have the alias as the key, and the bin's name in the row.
    let (key, row) = rows
        .iter()
        .find(|(key, row)| row["name"].as_str().unwrap_or(key.as_str()) == problem.name())?;
    let url = row["problem"].as_str().or(row["problem"]["url"].as_str());
    Some(Entry { alias: row["alias"].as_str().unwrap_or(key), url })
}

/// Adds what the manifest knows to a problem's own settings.
pub fn fill_in(problem: &Problem, own: Settings) -> Settings {
    let Some(Entry { alias, url }) = entry(problem) else {
        return own;
    };
    Settings {
        judge: own.judge.or(url.and_then(sites::hosting).map(|site| site.name.to_string())),
        url: own.url.or(url.map(str::to_string)),
        contest: own.contest.or(Some(problem.package.name.to_string())),
        index: own.index.or(Some(alias.to_string())),
        ..own
    }
}

pub fn suite_file(problem: &Problem) -> Option<PathBuf> {
    let file = format!("testcases/{}.yml", entry(problem)?.alias);
    Some(problem.package_folder().join(file)).filter(|path| path.is_file())
}

pub fn terms(problem: &Problem) -> Result<Terms> {
    let Some(path) = suite_file(problem) else {
        return Ok(Terms::default());
    };
    let has_checker = problem.settings()?.checker.is_some();
    let terms = read_yaml::<SuiteFile>(&path)?.terms(has_checker);
    terms.with_context(|| format!("cannot follow {}", files::shown(&path)))
}

pub fn add_cases(problem: &Problem, set: &mut CaseSet) -> Result<()> {
    let Some(path) = suite_file(problem) else {
        return Ok(());
    };
    let suite: SuiteFile = read_yaml(&path)?;
    let (folder, mut cases) = (temporary_folder()?, Vec::new());
    for (number, inline) in (1..).zip(suite.cases.unwrap_or_default()) {
        let file = |extension| folder.path().join(format!("{number}.{extension}"));
        files::write(&file("in"), inline.input)?;
        let name = inline.name.unwrap_or(number.to_string());
        let answer = match inline.answer {
            Some(text) => files::write(&file("out"), text).map(|()| Ok(file("out")))?,
            None => Err(format!("the case {name} of {} has no `out`", files::shown(&path))),
        };
        cases.push(Case::new(name, file("in"), answer));
    }
    for extension in suite.extend.unwrap_or_default() {
        match extension.kind.as_str() {
            "Text" => cases.extend(extension.cases(&path)?),
            kind => set.warnings.push(format!("the cases of type {kind} are left out")),
        }
    }
    set.add(Terms::default(), cases);
    set.hold(folder);
    Ok(())
}

impl SuiteFile {
    fn terms(&self, has_checker: bool) -> Result<Terms> {
        ensure!(matches!(&*self.kind, "Batch" | "Interactive"), "its type is {}", self.kind);
        let time = self.timelimit.as_deref().map(humantime::parse_duration).transpose()?;
        let mut terms = Terms {
            time: time.map(|time| time.as_secs_f64().try_into()).transpose()?,
            is_interactive: self.kind == "Interactive",
            ..Terms::default()
        };
        let float = &self.matching["Float"];
        let error = |key: &str| match &float[key] {
            Value::Null => Ok(0.0),
            value => value.as_f64().filter(|error| *error >= 0.0).context("an error is no number"),
        };
        match self.matching.as_str() {
            Some("Lines") => {}
            Some("SplitWhitespace") => terms.mode = Some(Mode::Tokens),
            Some("Exact") => terms.mode = Some(Mode::Exact),
            None if float.is_object() => {
                let (absolute, relative) = (error("absolute_error")?, error("relative_error")?);
                terms.tolerance = Some(Tolerance { absolute, relative });
            }
            _ if self.matching.is_null() || has_checker => {}
            _ => bail!("`match` is {}; name a `checker` in the problem's settings", self.matching),
        }
        Ok(terms)
    }
}

impl Extension {
    fn cases(&self, suite_file: &Path) -> Result<Vec<Case>> {
        let folder = suite_file.with_file_name(self.path.clone().unwrap_or_default());
        let by_name = |pattern: &Option<String>| {
            let pattern = pattern.as_deref().unwrap_or_default().trim_start_matches('/');
            let start = glob::Pattern::escape(&folder.to_string_lossy());
            let mut files = BTreeMap::new();
            for file in glob::glob(&format!("{start}/{pattern}"))? {
                let file = file?;
                let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                files.extend(file.is_file().then_some((name, file)));
            }
            anyhow::Ok(files)
        };
        let mut answers = by_name(&self.answers)?;
        let case = |(name, input): (String, PathBuf)| {
            let answer = answers.remove(&name).ok_or(format!("{} has no answer", input.display()));
            Case::new(name, input, answer)
        };
        Ok(by_name(&self.inputs)?.into_iter().map(case).collect())
    }
}
