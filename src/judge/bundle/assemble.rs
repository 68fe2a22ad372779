//! Takes loaded crates through flattening, pruning and the checks, to a finished bundle.

use super::job::BundleJob;
use super::load::Loader;
use super::prune::{ParsedSource, Pruned, Roots};
use super::refine::{CheckedText, Refiner};
use super::shrink::Loss;
use super::toolchain::Compiled;
use super::{flatten, load, prune, shrink};
use crate::build::dependencies::Dependency;
use crate::syntax::text::{Mark, Text};
use crate::syntax::tokens::Tokens;
use anyhow::{Result, bail};
use cargo_metadata::Edition;
use std::collections::BTreeSet;
use std::path::PathBuf;

pub struct Bundle {
    pub text: String,
    /// What the proof's rustc made of it, with the judge's driver or a stand-in for that.
    pub(super) compiled: Option<Compiled>,
    /// The files that it, or the program around it, was made from.
    pub sources: Vec<PathBuf>,
    /// The crates that it, or its driver, expects the judge to supply.
    pub supplied: Vec<Dependency>,
    /// The features of the problem's package that are on, and chose some of its code.
    pub deciding_features: BTreeSet<String>,
    /// A sentence for each place that would fail on the judge.
    pub faults: Vec<String>,
    /// The name of each crate in it, with its bytes. The solution comes first.
    pub sizes: Vec<(String, usize)>,
    /// An edition of some of its code that is not the bundle's, if rustc was not asked about that.
    pub unchecked_edition: Option<Edition>,
    /// What it gave up to fit the judge's limit.
    pub loss: Loss,
}

/// Code to be put after a bundle, to make it a program.
#[derive(Default)]
pub(super) struct Driver {
    pub(super) text: String,
    pub(super) supplied: Vec<Dependency>,
}

/// `make_driver` is given the bundle's tokens, so that it can declare what they need.
pub(super) fn assemble(
    job: &BundleJob,
    mut loader: Loader,
    roots: &Roots,
    make_driver: impl FnOnce(&Tokens) -> Result<Driver>,
) -> Result<Bundle> {
    let pruned = reach(job, &mut loader, roots, None)?;
    let tokens = Tokens::of(&pruned.text)?;
    let mut supplied = loader.supplied_to(&tokens);
    let may_do_without_rustc = job.test_rustc.is_none() && pruned.obstacles.is_empty();
    let quick = may_do_without_rustc
        .then(|| shrink::to_fit(&pruned.text, job.site))
        .transpose()?;
    let mut unchecked_edition = None;
    let ((text, loss), draft) = match quick {
        Some(shrunk @ (_, Loss::Nothing)) => {
            let editions = pruned
                .text
                .crates()
                .map(|start| start.edition)
                .chain([job.problem.target.edition]);
            unchecked_edition = editions.filter(|&edition| edition != job.edition).min();
            (shrunk, CheckedText::unchecked(pruned.text))
        }
        _ => {
            let mut driver = make_driver(&tokens)?;
            driver.supplied.retain(|dependency| {
                supplied
                    .iter()
                    .all(|known| known.package.id != dependency.package.id)
            });
            supplied.append(&mut driver.supplied);
            let _activity = job.runner.activity("asking rustc what is used");
            let refiner = Refiner::new(job, roots, &driver.text, loader.library(), &supplied)?;
            let draft = refiner.refine(pruned)?;
            (shrink::to_fit(&draft.text, job.site)?, draft)
        }
    };
    let features = draft
        .text
        .marks_in(0..draft.text.len())
        .filter_map(|mark| match mark {
            Mark::Feature(name) => Some(name.clone()),
            _ => None,
        });
    Ok(Bundle {
        sizes: sizes_of_crates(job, &text, &loader),
        text: text.to_string(),
        compiled: draft.compiled,
        sources: loader.files,
        supplied,
        deciding_features: features.collect(),
        faults: draft.faults,
        unchecked_edition,
        loss,
    })
}

/// Prunes by names, and loads more only as the solution turns out to reach it. So what cannot be
/// bundled is refused before anything is built. The result can be put in a `module` of its own.
pub(super) fn reach(
    job: &BundleJob,
    loader: &mut Loader,
    roots: &Roots,
    module: Option<&str>,
) -> Result<Pruned> {
    loop {
        let pruned = prune::by_names(
            &ParsedSource::new(flatten::flatten(job, &loader.crates, module)?)?,
            roots,
        );
        // An inspection needs only stand-ins for what cannot be bundled.
        if let Some(refusal) = pruned
            .refusal
            .as_ref()
            .filter(|_| !job.links_registry_crates)
        {
            bail!("{refusal}");
        }
        loader.refuse_unreadable(&pruned.crates_surely_needed, &pruned.crates_needed)?;
        if !loader.read_more(&pruned.crates_in_reach)?
            && !loader.run_scripts(&pruned.crates_with_conditions)?
        {
            return Ok(pruned);
        }
    }
}

fn sizes_of_crates(job: &BundleJob, text: &Text, loader: &Loader) -> Vec<(String, usize)> {
    let name = |krate: &load::Crate| match krate.is_judgekit {
        true => "judgekit's library".to_string(),
        false
            if job
                .problem
                .library()
                .is_some_and(|own| load::crate_name(own) == krate.name) =>
        {
            "your library".to_string()
        }
        false => krate.name.clone(),
    };
    let mut sizes: Vec<(String, usize)> =
        loader.crates.iter().map(|krate| (name(krate), 0)).collect();
    sizes[load::SOLUTION].0 = "the solution".into();
    let (mut owner, mut done) = (load::SOLUTION, 0);
    for start in text.crates() {
        sizes[owner].1 += start.offset - done;
        (owner, done) = (start.index, start.offset);
    }
    sizes[owner].1 += text.len() - done;
    sizes.retain(|(_, bytes)| *bytes > 0);
    sizes
}
