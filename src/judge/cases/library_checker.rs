//! Reads the folder of a Library Checker problem, after its `generate.py` has filled `in/` and
//! `out/`. The folder also holds the generators' own inputs, which are no cases.

use super::CaseSet;
use crate::process::Program;
use crate::settings::quantities::Seconds;
use crate::settings::terms::{Protocol, Terms, ValidatorCommand};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The memory limit of every problem.
pub const MEBIBYTES: f64 = 1024.0;

#[derive(serde::Deserialize)]
pub struct Info {
    pub title: Option<String>,
    pub timelimit: Option<Seconds>,
}

impl Info {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join("info.toml");
        let read = || anyhow::Ok(toml::from_str(&std::fs::read_to_string(&path)?)?);
        read().with_context(|| format!("cannot read {}", path.display()))
    }
}

/// Returns each file that `hash.json` lists, with its SHA-256. Without that file, there are none.
pub fn listed_files(folder: &Path) -> Result<Vec<(PathBuf, String)>> {
    let path = folder.join("hash.json");
    let Ok(text) = std::fs::read(&path) else {
        return Ok(Vec::new());
    };
    let hashes: BTreeMap<String, String> =
        serde_json::from_slice(&text).with_context(|| format!("cannot read {}", path.display()))?;
    let part_of = |name: &str| if name.ends_with(".in") { "in" } else { "out" };
    Ok(hashes
        .into_iter()
        .map(|(name, hash)| (folder.join(part_of(&name)).join(name), hash))
        .collect())
}

pub fn read(folder: &Path, set: &mut CaseSet) -> Result<()> {
    let name = folder.file_name().unwrap_or_default().display();
    ensure!(
        ["in", "out"].iter().all(|part| folder.join(part).is_dir())
            && listed_files(folder)?.iter().all(|(file, _)| file.is_file()),
        "the tests of the Library Checker problem {name} are not generated yet; \
         run `python3 generate.py -p {name}` at the top of its repository"
    );
    let (info, checker) = (folder.join("info.toml"), folder.join("checker.cpp"));
    let mut terms = Terms::default();
    if info.exists() {
        terms.time = Info::read(folder)?.timelimit;
        terms.memory = Some(MEBIBYTES.try_into()?);
    }
    if checker.exists() {
        let checker = ValidatorCommand::new(Program::at(checker));
        terms.checkers.push(ValidatorCommand {
            protocol: Some(Protocol::Testlib),
            ..checker
        });
    }
    let cases = set.find_pairs(&folder.join("in"))?;
    set.add(terms, cases);
    Ok(())
}
