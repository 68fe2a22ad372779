//! Finds out which of a project's code compiles.

use super::Helpers;
use crate::process::Runner;
use crate::workspace::building::{Messages, cargo_in, first_lines, with_cfg_for_all};
use crate::workspace::{Features, Problem, Project};
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Default)]
pub struct Checked {
    built: BTreeSet<Unit>,
    errors: String,
}

#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Unit {
    name: String,
    root: PathBuf,
    is_test: bool,
    variant: Variant,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Variant {
    feature_flags: Vec<String>,
    cfg: Option<&'static str>,
}

impl Checked {
    /// Every target is checked as it is, and with each problem's features and its judge's `cfg`.
    pub fn of(runner: &Runner, project: &Project, helpers: Option<Helpers>) -> Result<Self> {
        let variant_of = |problem: &Problem| {
            let feature_flags = problem.features(&Features::default())?.flags();
            anyhow::Ok(Variant { feature_flags, cfg: problem.site()?.and_then(|site| site.cfg()) })
        };
        let mut variants = BTreeSet::from([Variant::default()]);
        variants.extend(project.problems().iter().flat_map(variant_of));
        let mut checked = Self::default();
        for variant in variants {
            let cargo = cargo_in(project.root())
                .with_arguments(["check", "--all-targets", "--keep-going", "--message-format=json"])
                .with_arguments((variant == Variant::default()).then_some("--workspace"))
                .with_arguments(&variant.feature_flags);
            let messages =
                Messages::of(runner, &with_cfg_for_all(cargo, project.root(), variant.cfg)?, None)?;
            checked.errors += &messages.all_errors();
            checked.built.extend(messages.artifacts.into_iter().map(|artifact| Unit {
                name: artifact.target.name,
                root: artifact.target.src_path.into(),
                is_test: artifact.profile.test,
                variant: variant.clone(),
            }));
        }
        for (name, built) in helpers.into_iter().flat_map(|build_all| build_all()) {
            match built {
                Ok(()) => drop(checked.built.insert(Unit { name, ..Unit::default() })),
                Err(error) => checked.errors += &format!("{error:#}\n"),
            }
        }
        runner.cancel.check().map(|()| checked)
    }

    pub fn ensure_as_good_as(&self, before: &Self) -> Result<()> {
        let broken = before.built.difference(&self.built).map(|unit| unit.name.as_str());
        let broken = Vec::from_iter(BTreeSet::from_iter(broken));
        ensure!(
            broken.is_empty(),
            "your own code would no longer build ({}):\n{}",
            broken.join(", "),
            first_lines(&self.errors)
        );
        Ok(())
    }
}
