//! Looks for the rules of a package that we do not follow, so that none is passed over in silence.

use crate::cases::read_yaml;
use crate::settings::terms::Constants;
use anyhow::{Result, ensure};
use serde::de::IgnoredAny;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

// The keys that we follow, and those that decide no case's verdict.
const PROBLEM_KEYS: &str = "problem_format_version type validation validator_flags limits constants \
    name uuid version author credits source source_url license rights_owner embargo_until keywords \
    grading scoring";
const LIMIT_KEYS: &str = "time_limit memory output time_multiplier time_multipliers \
    time_safety_margin time_resolution compilation_time compilation_memory validation_time \
    validation_memory validation_output";
const GROUP_KEYS: &str = "output_validator_args output_validator_flags args input_validator_args \
    input_validator_flags input_visualizer_args output_visualizer_args on_reject grading \
    grader_flags accept_score reject_score range max_score score_aggregation full_feedback hint \
    description";

type Keys = BTreeMap<String, IgnoredAny>;

#[derive(serde::Deserialize)]
struct LimitKeys {
    limits: Option<Keys>,
}

/// Refuses a package whose submissions we cannot run as it asks, and returns a warning for each
/// other such rule.
pub fn check(folder: &Path, is_legacy: bool, constants: &Constants) -> Result<BTreeSet<String>> {
    let has_files = |name: &str| files_below(&folder.join(name)).next().is_some();
    for (name, effect) in [
        ("include", "adds files to each submission"),
        ("static_validator", "judges a submission's source"),
    ] {
        ensure!(
            !has_files(name),
            "the package's `{name}/` {effect}, which judge does not support"
        );
    }
    let mut warnings = BTreeSet::new();
    if has_files("graders") {
        warnings
            .insert("the package's `graders/` are not run; each case gets its own verdict".into());
    }
    let too_new = |name: &str| {
        format!(
            "`{name}` is ignored, because the package's `problem_format_version` is the legacy one"
        )
    };
    warnings
        .extend((is_legacy && has_files("output_validator")).then(|| too_new("output_validator/")));

    let problem = folder.join("problem.yaml");
    let limits: LimitKeys = read_yaml(&problem, &Constants::default())?;
    warnings.extend(unknown(
        read_yaml(&problem, &Constants::default())?,
        PROBLEM_KEYS,
        "problem.yaml",
    ));
    warnings.extend(unknown(
        limits.limits.unwrap_or_default(),
        LIMIT_KEYS,
        "`limits`",
    ));
    for file in ["sample", "secret"]
        .iter()
        .flat_map(|part| files_below(&folder.join("data").join(part)))
    {
        let is_attachment = file
            .ancestors()
            .any(|path| path.extension().is_some_and(|name| name == "files"));
        if is_legacy && file.ends_with("test_group.yaml") {
            warnings.insert(too_new("test_group.yaml"));
        } else if file.ends_with("testdata.yaml")
            || !is_legacy && !is_attachment && file.extension().is_some_and(|name| name == "yaml")
        {
            warnings.extend(unknown(
                read_yaml(&file, constants)?,
                GROUP_KEYS,
                "a group or a case",
            ));
        }
    }
    Ok(warnings)
}

fn unknown(keys: Keys, known: &str, place: &str) -> impl Iterator<Item = String> {
    let others = keys
        .into_keys()
        .filter(|key| known.split_whitespace().all(|word| word != key));
    others.map(move |key| format!("the key `{key}` of {place} is ignored"))
}

pub(super) fn files_below(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = walkdir::WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    visible
        .filter(|entry| entry.file_type().is_file())
        .map(walkdir::DirEntry::into_path)
}
