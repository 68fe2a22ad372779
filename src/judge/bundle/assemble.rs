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

/// A finished bundle, and what was learned while making it.
pub struct Bundle {
    pub text: String,
    /// The bundle as compiled for its test, with the judge's driver or a stand-in for that.
    pub(super) compiled: Option<Compiled>,
    /// The files that the bundle, or the program around it, was made from.
    pub sources: Vec<PathBuf>,
    /// The crates that the bundle, or its driver, expects the judge to supply.
    pub supplied: Vec<Dependency>,
    /// The features of the problem's package that are on, and chose some of its code.
    pub deciding_features: BTreeSet<String>,
    /// A sentence for each place that would fail on the judge.
    pub faults: Vec<String>,
    /// The name of each crate, with its size in bytes. The solution comes first.
    pub sizes: Vec<(String, usize)>,
    /// The edition of some code, if it differs from the bundle's and rustc did not check that code.
    pub unchecked_edition: Option<Edition>,
    /// What was removed to fit the judge's limit.
    pub loss: Loss,
}

/// Code to be put after a bundle, to make it a program.
#[derive(Default)]
pub(super) struct Driver {
    pub(super) text: String,
    pub(super) supplied: Vec<Dependency>,
}

/// Makes a bundle of the loader's crates. `make_driver` is given the bundle's tokens, so that it
/// can declare what they need.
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
    let quick = if may_do_without_rustc {
        Some(shrink::to_fit(&pruned.text, job.site)?)
    } else {
        None
    };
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

/// Flattens and prunes by names, and reads more crates only as the solution turns out to reach
/// them. So code that cannot be bundled is refused before anything is built. With a `module`, the
/// result is wrapped in a module of that name.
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
        if !job.links_registry_crates
            && let Some(refusal) = &pruned.refusal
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

/// What a message calls a library.
fn display_name(job: &BundleJob, krate: &load::Crate) -> String {
    if krate.is_judgekit {
        "judgekit's library".to_string()
    } else if let Some(own) = job.problem.library()
        && load::crate_name(own) == krate.name
    {
        "your library".to_string()
    } else {
        krate.name.clone()
    }
}

fn sizes_of_crates(job: &BundleJob, text: &Text, loader: &Loader) -> Vec<(String, usize)> {
    let mut sizes: Vec<(String, usize)> = loader
        .crates
        .iter()
        .map(|krate| (display_name(job, krate), 0))
        .collect();
    sizes[load::SOLUTION].0 = "the solution".into();
    let mut owner = load::SOLUTION;
    let mut done = 0;
    for start in text.crates() {
        sizes[owner].1 += start.offset - done;
        owner = start.index;
        done = start.offset;
    }
    sizes[owner].1 += text.len() - done;
    sizes.retain(|(_, bytes)| *bytes > 0);
    sizes
}
