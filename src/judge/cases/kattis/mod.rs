//! Reads a Kattis problem package, in the legacy or the 2025-09 format.
//!
//! `Package` is `problem.yaml`, and gives the limits and the validators. A `GroupFile` gives the
//! arguments for one group of cases. [`read`] combines the two into terms for each case.
//! `other_rules` refuses, or warns of, every rule that we do not follow.

mod constants;
mod other_rules;

use super::yaml::text_of;
use super::{Case, CaseSet, read_yaml};
use crate::process::Program;
use crate::settings::quantities::{Mebibytes, Seconds};
use crate::settings::terms::{Constants, Mode, Protocol, Recipe, Terms, ValidatorCommand};
use anyhow::{Context, Result, bail, ensure};
use judgekit::kit::checking::cases::{plain_name, saved_as};
use judgekit::kit::checking::compare::{Dialect, Tolerance};
use serde::Deserialize;
use serde_json::Value;
use std::path::{Path, PathBuf};

/// The limits that the format suggests, for a package that states none.
const USUAL_MEMORY_MIB: f64 = 2048.0;
const USUAL_OUTPUT_MIB: f64 = 8.0;

/// `problem.yaml`.
#[derive(Deserialize, Default)]
#[serde(default)]
struct Package {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    types: WordList,
    validation: WordList,
    validator_flags: WordList,
    limits: Option<DeclaredLimits>,
}

#[derive(Deserialize, Default, Clone, Copy)]
struct DeclaredLimits {
    time_limit: Option<Seconds>,
    memory: Option<Mebibytes>,
    output: Option<Mebibytes>,
}

/// The settings of a group of cases, or of one case.
#[derive(Deserialize, Default)]
struct GroupFile {
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<WordList>,
    args: Option<WordList>,
}

/// A list, or a text of words apart by spaces.
#[derive(Deserialize, Default, Clone)]
#[serde(from = "Value")]
struct WordList(Vec<String>);

pub fn read(folder: &Path, set: &mut CaseSet) -> Result<()> {
    let file = folder.join("problem.yaml");
    let package: Package = read_yaml(&file, &Constants::default())?;
    let is_legacy = package.is_legacy()?;
    let (validators, constants) = (
        package.validators(folder, is_legacy)?,
        constants::read(&file)?,
    );
    set.warnings
        .extend(other_rules::check(folder, is_legacy, &constants)?);
    set.declarations.extend([file, folder.join(".timelimit")]);
    let is_group_file = |path: &PathBuf| path.extension() == Some("yaml".as_ref());
    let data_files = other_rules::files_below(&folder.join("data"));
    set.declarations.extend(data_files.filter(is_group_file));
    set.has_own_comparison = true;
    let limits = package.limits.unwrap_or_default();
    // Kattis's tools keep the limit that they derive from the accepted solutions in this file.
    let derived = std::fs::read_to_string(folder.join(".timelimit")).ok();
    let time = limits
        .time_limit
        .or(derived.and_then(|text| text.trim().parse().ok()));
    if time.is_none() {
        set.warnings
            .push("the package states no time limit, so the default is 2 s; set another with -t, such as -t 5".into());
    }
    let terms = Terms {
        time,
        memory: limits.memory.or(Some(USUAL_MEMORY_MIB.try_into()?)),
        output: limits.output.or(Some(USUAL_OUTPUT_MIB.try_into()?)),
        ..Terms::default()
    };

    let data = folder.join("data");
    for part in ["sample", "secret"] {
        let mut cases = set.find_pairs(&data.join(part))?;
        // Cases may not be found inside another case's attachments.
        cases.retain(|case| !case.name.contains(".files/"));
        set.strays.retain(|stray| !is_no_case(&stray.path));
        cases.sort_by(|a, b| a.name.cmp(&b.name));
        for case in cases {
            let settings = GroupFile::for_case(&case.input, &data, is_legacy, &constants)?;
            let flags = [
                &package.validator_flags,
                &settings.output_validator_args.unwrap_or_default(),
            ]
            .map(|words| words.0.clone())
            .concat();
            let validation = package.validation(&validators, flags, &constants);
            let validation = validation.with_context(|| format!("case {part}/{}", case.name))?;
            let answer = plain_name(&case.input).with_extension("ans");
            let answer = saved_as(&answer).unwrap_or(answer);
            let case = Case {
                arguments: settings.args.unwrap_or_default().0,
                attachments: Some(case.input.with_extension("files")).filter(|path| path.is_dir()),
                ..Case::expecting(format!("{part}/{}", case.name), case.input, answer)
            };
            set.add(validation.over(terms.clone()), vec![case]);
        }
    }
    Ok(())
}

/// An attachment may have any name, and a `.out` file is only an example for the statement.
fn is_no_case(file: &Path) -> bool {
    let has_extension = |path: &Path, wanted: &str| path.extension() == Some(wanted.as_ref());
    has_extension(file, "out")
        || file
            .ancestors()
            .any(|folder| has_extension(folder, "files"))
}

impl Package {
    fn has(&self, word: &str) -> bool {
        self.types
            .0
            .iter()
            .chain(&self.validation.0)
            .any(|listed| listed == word)
    }

    /// Tells whether the package has the legacy format. Fails for a type or format that we would
    /// judge wrongly.
    fn is_legacy(&self) -> Result<bool> {
        let known = [
            "pass-fail",
            "scoring",
            "interactive",
            "default",
            "custom",
            "score",
        ];
        let mut words = self.types.0.iter().chain(&self.validation.0);
        if let Some(word) = words.find(|word| !known.contains(&word.as_str())) {
            bail!("the package's type is {word:?}, which judge does not support");
        }
        match self.problem_format_version.as_deref() {
            None | Some("legacy" | "legacy-icpc") => Ok(true),
            Some("2025-09" | "2023-07-draft" | "2023-07") => Ok(false),
            Some(other) => bail!("the package's format is {other:?}, which judge does not support"),
        }
    }

    /// Returns the package's output validators, each a file or a folder. With none, the default
    /// validator applies.
    fn validators(&self, folder: &Path, is_legacy: bool) -> Result<Vec<PathBuf>> {
        let mut programs = Vec::new();
        if !is_legacy && folder.join("output_validator").exists() {
            programs.push(folder.join("output_validator"));
        } else if !is_legacy || self.has("custom") {
            let entries = folder
                .join("output_validators")
                .read_dir()
                .into_iter()
                .flatten();
            let is_hidden =
                |entry: &std::fs::DirEntry| entry.file_name().as_encoded_bytes()[0] == b'.';
            programs.extend(
                entries
                    .flatten()
                    .filter(|entry| !is_hidden(entry))
                    .map(|entry| entry.path()),
            );
            programs.sort();
        }
        ensure!(
            !self.has("interactive") || programs.len() <= 1,
            "an interactive package must have exactly one output validator"
        );
        Ok(programs)
    }

    fn validation(
        &self,
        programs: &[PathBuf],
        flags: Vec<String>,
        constants: &Constants,
    ) -> Result<Terms> {
        let needs_one = self.has("custom") || self.has("interactive");
        if programs.is_empty() && !needs_one {
            return default_validator(&flags);
        }
        let mut validators = Vec::new();
        for path in programs {
            validators.push(ValidatorCommand {
                protocol: Some(Protocol::Kattis),
                flags: flags.clone(),
                recipe: Recipe {
                    constants: constants.clone(),
                    ..Recipe::default()
                },
                ..ValidatorCommand::new(Program::at(path))
            });
        }
        if validators.is_empty() {
            validators.push(ValidatorCommand::unusable(
                "the package lacks its output validator".into(),
            ));
        }
        if self.has("interactive") {
            return Ok(Terms {
                interactor: validators.pop(),
                ..Terms::default()
            });
        }
        Ok(Terms {
            checkers: validators,
            ..Terms::default()
        })
    }
}

fn default_validator(flags: &[String]) -> Result<Terms> {
    let mut terms = Terms {
        mode: Some(Mode::Tokens),
        ignores_case: Some(true),
        dialect: Some(Dialect::Kattis),
        ..Terms::default()
    };
    let mut flags = flags.iter().map(String::as_str);
    while let Some(flag) = flags.next() {
        let mut error = || {
            let error = flags.next().and_then(|word| word.parse::<f64>().ok());
            let error = error.filter(|error| error.is_finite() && *error >= 0.0);
            error.with_context(|| format!("the validator's flag {flag} needs a number after it"))
        };
        let old = terms.tolerance.unwrap_or(Tolerance::either(0.0));
        match flag {
            "case_sensitive" => terms.ignores_case = Some(false),
            "space_change_sensitive" => terms.mode = Some(Mode::Exact),
            "float_tolerance" => terms.tolerance = Some(Tolerance::either(error()?)),
            "float_absolute_tolerance" => {
                terms.tolerance = Some(Tolerance {
                    absolute: error()?,
                    ..old
                });
            }
            "float_relative_tolerance" => {
                terms.tolerance = Some(Tolerance {
                    relative: error()?,
                    ..old
                });
            }
            _ => bail!("the default validator has no flag {flag:?}"),
        }
    }
    Ok(terms)
}

impl GroupFile {
    /// Each key comes from the nearest file that sets it.
    fn for_case(input: &Path, data: &Path, is_legacy: bool, constants: &Constants) -> Result<Self> {
        // The draft of the newer format still had the older name.
        let names = ["testdata.yaml", "test_group.yaml"];
        let names = &names[..if is_legacy { 1 } else { 2 }];
        let folders = input
            .ancestors()
            .skip(1)
            .take_while(|folder| folder.starts_with(data));
        let group_files =
            folders.flat_map(|folder| names.iter().rev().map(|name| folder.join(name)));
        let own_file = (!is_legacy).then(|| input.with_extension("yaml"));
        let mut settings = Self::default();
        for path in own_file
            .into_iter()
            .chain(group_files)
            .filter(|path| path.is_file())
        {
            let above: Self = read_yaml(&path, constants)?;
            settings = Self {
                output_validator_args: settings
                    .output_validator_args
                    .or(above.output_validator_args),
                args: settings.args.or(above.args),
            };
        }
        Ok(settings)
    }
}

impl From<Value> for WordList {
    fn from(value: Value) -> Self {
        Self(match &value {
            Value::Null => Vec::new(),
            Value::Array(items) => items.iter().map(text_of).collect(),
            _ => text_of(&value)
                .split_whitespace()
                .map(str::to_string)
                .collect(),
        })
    }
}
