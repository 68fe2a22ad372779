//! The `constants` of `problem.yaml`.

use crate::cases::read_yaml;
use crate::cases::yaml::text_of;
use crate::settings::terms::Constants;
use anyhow::{Result, ensure};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::Path;

#[derive(serde::Deserialize)]
struct File<Constant> {
    constants: Option<BTreeMap<String, Constant>>,
}

/// A constant may have several forms, as `name.form`. Its bare name means its `value`.
pub fn read(file: &Path) -> Result<Constants> {
    // Read as text, a number keeps its spelling, and may be of any size.
    let constants = match read_yaml::<File<String>>(file, &Constants::default()) {
        Ok(plain) => plain
            .constants
            .into_iter()
            .flatten()
            .map(|(name, text)| (name, text.into()))
            .collect(),
        Err(_) => read_yaml::<File<Value>>(file, &Constants::default())?
            .constants
            .unwrap_or_default(),
    };
    let mut texts = BTreeMap::new();
    for (name, constant) in &constants {
        let value = constant.get("value").unwrap_or(constant);
        let forms = constant.as_object().into_iter().flatten();
        let forms = forms.map(|(form, value)| (format!("{name}.{form}"), value));
        for (name, value) in forms.chain([(name.clone(), value), (format!("{name}.value"), value)])
        {
            ensure!(
                value.is_string() || value.is_number(),
                "in the package's `constants`, {name} is neither a number nor a text"
            );
            texts.insert(name, text_of(value));
        }
    }
    Ok(Constants(texts.into()))
}
