//! Reads the folder of a Library Checker problem, after its `generate.py` has filled `in/` and
//! `out/`. The folder also holds the generators' own inputs, which are no cases.

use super::CaseSet;
use crate::process::Program;
use crate::settings::quantities::Seconds;
use crate::settings::terms::{Protocol, Terms, ValidatorCommand};
use anyhow::{Context, Result, ensure};
use std::path::Path;

#[derive(serde::Deserialize)]
struct Info {
    timelimit: Option<Seconds>,
}

pub fn read(folder: &Path, set: &mut CaseSet) -> Result<()> {
    let name = folder.file_name().unwrap_or_default().display();
    ensure!(
        ["in", "out"].iter().all(|part| folder.join(part).is_dir()),
        "the tests of the Library Checker problem {name} are not generated yet; \
         run `python3 generate.py -p {name}` at the top of its repository"
    );
    let (info, checker) = (folder.join("info.toml"), folder.join("checker.cpp"));
    let mut terms = Terms::default();
    if info.exists() {
        let read = || anyhow::Ok(toml::from_str::<Info>(&std::fs::read_to_string(&info)?)?);
        terms.time = read()
            .with_context(|| format!("cannot read {}", info.display()))?
            .timelimit;
        terms.memory = Some(1024.0.try_into()?);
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
