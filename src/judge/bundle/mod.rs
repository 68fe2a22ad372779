//! Turns a problem and the crates that it uses into one file.
//!
//! `load` reads each crate, `flatten` joins them, `prune` removes what is dead, `migrate` keeps the
//! meaning of other editions, `shrink` removes what the judge has no room for, and `proof` compiles
//! and runs the result. `leetcode` says how a submission to LeetCode differs from a whole program.

mod flatten;
mod leetcode;
mod load;
mod migrate;
pub mod proof;
mod prune;
mod shrink;
mod toolchain;

pub use load::cargo::Cargo;
pub use shrink::Loss;

use crate::process::Runner;
use crate::syntax::text::{Mark, Text};
use crate::workspace::sites::{Form, Site};
use crate::workspace::{Problem, Project};
use anyhow::Result;
use cargo_metadata::Edition;
use load::graph::Dependency;
use migrate::Migrated;
use prune::{Parsed, Pruner, Roots};
use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use toolchain::Compiler;

/// What to bundle, and for whom.
pub struct Job<'a> {
    pub runner: &'a Runner,
    pub project: &'a Project,
    pub problem: Problem<'a>,
    pub cargo: Cargo<'a>,
    pub site: &'a Site,
    pub edition: Edition,
    /// Whether to do without rustc, unless the bundle would otherwise be refused.
    pub is_quick: bool,
}

pub struct Bundle {
    pub text: String,
    /// What the judge adds to make it a program, or a stand-in for that. A quick job may have none.
    driver: String,
    /// The files that it, or the program around it, was made from.
    pub sources: Vec<PathBuf>,
    /// The crates that it, or its driver, expects the judge to supply.
    pub supplied: Vec<Dependency>,
    /// The features of the problem's package that are on, and chose some of its code.
    pub deciding_features: BTreeSet<String>,
    /// A sentence for each place that may behave differently in the bundle's edition.
    pub doubts: BTreeSet<String>,
    /// An edition of some of its code that is not the bundle's, if rustc was not asked about that.
    pub unchecked_edition: Option<Edition>,
    /// What it gave up to fit the judge's limit.
    pub loss: Loss,
}

/// Code to be put after a bundle, to make it a program.
#[derive(Default)]
struct Driver {
    text: String,
    supplied: Vec<Dependency>,
}

pub fn bundle(job: &Job) -> Result<Bundle> {
    let _activity = job.runner.activity(format!("bundling {}", job.problem.label()));
    let main = Text::read(job.problem.main_file())?;
    match job.site.form {
        Form::Program => {
            let roots = Roots { names: vec!["main"], module: None };
            assemble(job, load::load(job, main)?, &roots, |_| Ok(Driver::default()))
        }
        Form::LeetCode => leetcode::submission(job, main),
    }
}

/// `make_driver` is given the words of the bundle, so that it can declare what they need.
fn assemble(
    job: &Job,
    loaded: load::Loaded,
    roots: &Roots,
    make_driver: impl FnOnce(&HashSet<&str>) -> Result<Driver>,
) -> Result<Bundle> {
    let parsed = Parsed::new(flatten::flatten(job, &loaded.crates, "crate")?)?;
    let mut pruner = Pruner::new(&parsed, roots);
    let fits = |text: &str| job.site.excess(text).is_none();
    let will_do =
        |text: &Text| fits(text) || shrink::shrink(text, Loss::Nothing).is_ok_and(|it| fits(&it));

    let (mut driver, mut unchecked_edition) = (Driver::default(), None);
    let Migrated { text, doubts } = match job.is_quick.then(|| pruner.text()) {
        Some(Ok(text)) if will_do(&text) => {
            let editions = text.editions().chain([job.problem.target.edition]);
            unchecked_edition = editions.filter(|&edition| edition != job.edition).min();
            Migrated { text, doubts: BTreeSet::new() }
        }
        _ => {
            driver = make_driver(&pruner.words())?;
            let supplied = named_in(&pruner.words(), &loaded.supplied, &driver.supplied);
            let compiler = Compiler::new(job, &toolchain::projects_rustc(), &supplied)?;
            refine(job, &mut pruner, roots, &driver.text, &compiler)?
        }
    };
    let features = text.marks_in(0..text.len()).filter_map(|mark| match mark {
        Mark::Feature(name) => Some(name.clone()),
        _ => None,
    });
    let (shrunk, loss) = shrink::to_fit(&text, fits)?;
    Ok(Bundle {
        text: shrunk,
        supplied: named_in(&pruner.words(), &loaded.supplied, &driver.supplied),
        driver: driver.text,
        sources: loaded.files,
        deciding_features: features.collect(),
        doubts,
        unchecked_edition,
        loss,
    })
}

/// The steps that need rustc.
fn refine(
    job: &Job,
    pruner: &mut Pruner,
    roots: &Roots,
    driver: &str,
    compiler: &Compiler,
) -> Result<Migrated> {
    let _activity = job.runner.activity("asking rustc what is dead");
    let check = |text: &str| compiler.check(&[text, driver].concat(), job.edition, &prune::LINTS);
    let compiled = pruner.ask(check)?;
    let mut migrated = migrate::migrate(job, pruner.text()?, driver, compiler)?;
    if !compiled {
        // It may have needed the fixes for its edition, and then rustc can be asked now.
        let parsed = Parsed::new(migrated.text)?;
        let mut pruner = Pruner::new(&parsed, roots);
        pruner.ask(check)?;
        migrated.text = pruner.text()?;
    }
    Ok(migrated)
}

/// Those of the `candidates` that are among the `words`, after the `others`.
fn named_in(
    words: &HashSet<&str>,
    candidates: &[Dependency],
    others: &[Dependency],
) -> Vec<Dependency> {
    let is_new = |candidate: &&Dependency| {
        words.contains(&*load::crate_name(&candidate.target))
            && others.iter().all(|other| other.package.id != candidate.package.id)
    };
    others.iter().chain(candidates.iter().filter(is_new)).cloned().collect()
}
