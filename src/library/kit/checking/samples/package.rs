//! Asks Cargo which problems a package has, and how their features are chosen.

use super::building::cargo_in;
use super::freshness::forget_stale_build;
use super::{FailedSample, say};
use crate::kit::checking::PlainSettings;
use crate::kit::checking::building::{defaults_without_local, plain_profile};
use crate::kit::checking::cases::{self, Found, Pair, Stray};
use crate::kit::checking::data::Data;
use crate::kit::checking::packages::{self, Layout};
use std::path::{Path, PathBuf};

pub struct TestedProblem {
    pub name: String,
    pub is_example: bool,
    pub settings: PlainSettings,
    /// For its features and its profile.
    pub cargo_flags: Vec<String>,
    pub cases: Vec<Pair>,
    pub strays: Vec<Stray>,
}

/// The problems to judge, and the faults that need no judging to be seen. It says what it skips.
pub fn survey(root: &Path) -> (Vec<TestedProblem>, Vec<FailedSample>) {
    let package = match prepare(root) {
        Ok(package) => package,
        Err(error) => return (Vec::new(), vec![FailedSample::of_all("Cargo.toml", error)]),
    };
    let programs = |kind: &'static str| {
        let has =
            |list: &Data, word: &str| list.items().iter().any(|entry| entry.text() == Some(word));
        let targets = package["targets"].items().iter();
        targets.filter(move |entry| has(&entry["kind"], kind) && has(&entry["crate_types"], "bin"))
    };
    let (mut problems, mut names) = (Vec::new(), vec!["judge"]);
    for target in programs("bin").chain(programs("example")) {
        let name = target["name"].text().unwrap_or_default();
        // An example may have the name of a bin, and then the name means the bin.
        if !names.contains(&name) {
            names.push(name);
            problems.extend(TestedProblem::of(root, &package, target));
        }
    }
    let mut faults = Vec::new();
    for stray in cases::unowned(&root.join("samples"), &names) {
        let name = stray.path.file_name().unwrap_or_default().to_string_lossy();
        faults.push(FailedSample::of_all(&name, stray.to_string()));
    }
    (problems, faults)
}

/// What Cargo knows of the package, which is then ready to be built.
fn prepare(root: &Path) -> Result<Data, String> {
    let output = cargo_in(root).args(["metadata", "--no-deps", "--format-version=1"]).output();
    let output = output.map_err(|error| format!("cannot run cargo: {error}"))?;
    let all = Data::of_json(&String::from_utf8_lossy(&output.stdout)).unwrap_or(Data::Null);
    let real = |manifest: &Path| manifest.canonicalize().ok();
    let own = real(&root.join("Cargo.toml"));
    let is_own =
        |entry: &&Data| entry["manifest_path"].text().and_then(|path| real(path.as_ref())) == own;
    let package = all["packages"].items().iter().find(is_own);
    let package = package
        .ok_or(format!("cargo cannot read it\n{}", String::from_utf8_lossy(&output.stderr)))?;
    let text = |data: &Data| data.text().unwrap_or_default().to_string();
    // Cargo would take a `[` in the package's full id for a pattern.
    let name = format!("{}@{}", text(&package["name"]), text(&package["version"]));
    forget_stale_build(root, &name, text(&all["target_directory"]).as_ref())?;
    Ok(package.clone())
}

impl TestedProblem {
    /// Nothing for a program that `judge test` would not count, or that is marked as unsolved.
    fn of(root: &Path, package: &Data, target: &Data) -> Option<Self> {
        let name = target["name"].text()?.to_string();
        let is_example = target["kind"].items().first()?.text() == Some("example");
        let mut settings = PlainSettings::of(target["src_path"].text()?.as_ref());
        let folder = root.join("samples").join(&name);
        let listed =
            &package["metadata"]["cargo-compete"][if is_example { "example" } else { "bin" }];
        let has_suite = listed[&name] != Data::Null;
        let has_samples = folder.exists() || has_suite || settings.cases.is_some();
        if is_example && !has_samples {
            return None;
        } else if !settings.has_file && !has_samples {
            say(&format!("warning: skipping {name}: it has neither samples nor a problem.toml"));
            return None;
        } else if settings.is_unsolved {
            say(&format!("warning: skipping {name}: it is marked as unsolved"));
            return None;
        }

        let features = features(&settings, package, target);
        let found = plain_cases(&folder, &format!("samples/{name}")).and_then(|mut found| {
            let is_other = |more: &&PathBuf| more.canonicalize().ok() != folder.canonicalize().ok();
            if let Some(more) = settings.cases.as_ref().filter(is_other) {
                add_cases(&mut found, more)?;
            }
            Ok(found)
        });
        let obstacles = [
            has_suite.then(|| "its cargo-compete suite".into()),
            features
                .is_none()
                .then(|| "[package.metadata.judge], which seems to be invalid".into()),
            found.as_ref().err().cloned(),
        ];
        settings.needs_judge = settings.needs_judge.or(obstacles.into_iter().flatten().next());
        let found = found.unwrap_or_default();
        let mut cargo_flags = features.unwrap_or_default();
        cargo_flags.extend(plain_profile(package["name"].text()?));
        Some(Self {
            name,
            is_example,
            settings,
            cargo_flags,
            cases: found.pairs,
            strays: found.strays,
        })
    }
}

/// The cases in `folder`. The error names what only `judge` can follow there.
fn plain_cases(folder: &Path, name: &str) -> Result<Found, String> {
    let found = cases::find(folder).map_err(|error| format!("{name} ({error})"))?;
    let inputs = found.pairs.iter().map(|case| &*case.input);
    let real = folder.canonicalize().unwrap_or_default();
    let around = packages::around(&real).or(packages::holding(inputs));
    match Layout::of(folder).or(around.map(|(layout, _)| layout)) {
        Some(layout) => Err(format!("the {} package in {name}", layout.name())),
        None => Ok(found),
    }
}

/// Adds the cases in the `folder` of the setting `cases`, with the names that `judge` gives them.
fn add_cases(found: &mut Found, folder: &Path) -> Result<(), String> {
    let mut more = plain_cases(folder, "the setting `cases`")?;
    if more.pairs.is_empty() {
        return Err("the setting `cases`, whose folder has no cases".into());
    }
    let is_taken = |case: &Pair| found.pairs.iter().any(|own| own.name == case.name);
    if more.pairs.iter().any(is_taken) {
        more.pairs.iter_mut().for_each(|case| case.name.insert_str(0, "cases/"));
    }
    found.pairs.append(&mut more.pairs);
    found.strays.append(&mut more.strays);
    Ok(())
}

/// The problem's `settings` override those of the `package`. Nothing if those have a fault.
fn features(settings: &PlainSettings, package: &Data, target: &Data) -> Option<Vec<String>> {
    let (mut listed, mut no_default) = (Vec::new(), false);
    let entries = match &package["metadata"]["judge"] {
        Data::Null => &[][..],
        Data::Table(entries) => entries,
        _ => return None,
    };
    for (key, value) in entries {
        match (key.as_str(), value) {
            ("names" | "judge" | "submit", Data::Text(_)) => {}
            ("features", _) => listed = value.texts()?,
            ("no_default_features", Data::Truth(truth)) => no_default = *truth,
            _ => return None,
        }
    }
    let mut listed = settings.features.clone().unwrap_or(listed);
    listed.extend(target["required-features"].texts().unwrap_or_default());
    let mut no_default = settings.no_default_features.unwrap_or(no_default);
    let implied = |name: &str| package["features"][name].texts().unwrap_or_default();
    if let Some(defaults) = defaults_without_local(implied).filter(|_| !no_default) {
        listed.extend(defaults);
        no_default = true;
    }
    let mut flags: Vec<String> = listed.iter().map(|name| format!("--features={name}")).collect();
    if no_default {
        flags.push("--no-default-features".into());
    }
    Some(flags)
}
