//! Reads the YAML files of Kattis packages and of cargo-compete.

use crate::settings::terms::Constants;
use anyhow::{Context, Result};
use serde_json::Value;
use std::path::Path;

/// An empty file counts as one with no keys.
pub(super) fn read_yaml<T: serde::de::DeserializeOwned>(
    path: &Path,
    constants: &Constants,
) -> Result<T> {
    let read = || {
        let text = String::from_utf8(constants.fill(&std::fs::read(path)?))?;
        let parsed: Option<T> = serde_saphyr::from_str(&text)?;
        anyhow::Ok(parsed.map_or_else(|| serde_saphyr::from_str("{}"), Ok)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub(super) fn text_of(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_string)
}
