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

pub use shrink::Loss;

use crate::process::Runner;
use crate::syntax::text::{Mark, Text};
use crate::syntax::tokens::Tokens;
use crate::workspace::Problem;
use crate::workspace::dependencies::{Cargo, Dependency};
use crate::workspace::sites::{Form, Site};
use anyhow::{Result, bail};
use cargo_metadata::Edition;
use load::Loader;
use prune::{Parsed, Pruned, Roots};
use std::collections::BTreeSet;
use std::path::PathBuf;
use toolchain::{Compiled, Compiler};

/// What to bundle, and for whom.
pub struct Job<'a> {
    pub runner: &'a Runner,
    pub problem: Problem<'a>,
    pub cargo: Cargo<'a>,
    pub site: &'a Site,
    pub edition: Edition,
    /// The rustc for the proof. With none, rustc is asked only if the bundle would be refused.
    pub prover: Option<PathBuf>,
}

pub struct Bundle {
    pub text: String,
    /// What the proof's rustc made of it, with the judge's driver or a stand-in for that.
    compiled: Option<Compiled>,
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

/// A bundle that is still to be shrunk.
#[derive(Default)]
struct Draft {
    text: Text,
    compiled: Option<Compiled>,
    doubts: BTreeSet<String>,
}

pub fn bundle(job: &Job) -> Result<Bundle> {
    let _activity = job.runner.activity(format!("bundling {}", job.problem.label()));
    let main = Text::read(job.problem.main_file())?;
    match job.site.form {
        Form::Program => {
            assemble(job, Loader::new(job, main)?, &Roots::Main, |_| Ok(Driver::default()))
        }
        Form::LeetCode => leetcode::submission(job, main),
    }
}

/// `make_driver` is given the bundle's tokens, so that it can declare what they need.
fn assemble(
    job: &Job,
    mut loader: Loader,
    roots: &Roots,
    make_driver: impl FnOnce(&Tokens) -> Result<Driver>,
) -> Result<Bundle> {
    let pruned = reach(job, &mut loader, roots, None)?;
    let tokens = Tokens::of(&pruned.text)?;
    let mut supplied = loader.supplied_to(&tokens);
    let may_do_without_rustc = job.prover.is_none() && pruned.obstacles.is_empty();
    let quick = may_do_without_rustc.then(|| shrink::to_fit(&pruned.text, job.site)).transpose()?;
    let mut unchecked_edition = None;
    let ((text, loss), draft) = match quick {
        Some(shrunk @ (_, Loss::Nothing)) => {
            let editions =
                pruned.text.crates().map(|it| it.edition).chain([job.problem.target.edition]);
            unchecked_edition = editions.filter(|&edition| edition != job.edition).min();
            (shrunk, Draft { text: pruned.text, ..Draft::default() })
        }
        _ => {
            let mut driver = make_driver(&tokens)?;
            driver
                .supplied
                .retain(|it| supplied.iter().all(|known| known.package.id != it.package.id));
            supplied.append(&mut driver.supplied);
            let draft = refine(job, pruned, roots, &driver.text, &supplied)?;
            (shrink::to_fit(&draft.text, job.site)?, draft)
        }
    };
    let features = draft.text.marks_in(0..draft.text.len()).filter_map(|mark| match mark {
        Mark::Feature(name) => Some(name.clone()),
        _ => None,
    });
    Ok(Bundle {
        text,
        compiled: draft.compiled,
        sources: loader.files,
        supplied,
        deciding_features: features.collect(),
        doubts: draft.doubts,
        unchecked_edition,
        loss,
    })
}

/// Prunes by names, and loads more only as the solution turns out to reach it. So what cannot be
/// bundled is refused before anything is built. The result can be put in a `module` of its own.
fn reach(job: &Job, loader: &mut Loader, roots: &Roots, module: Option<&str>) -> Result<Pruned> {
    loop {
        let pruned =
            prune::by_names(&Parsed::new(flatten::flatten(job, &loader.crates, module)?)?, roots);
        if let Some(refusal) = pruned.refusal {
            bail!(refusal);
        }
        loader.refuse_unreadable(&pruned.crates_surely_needed, &pruned.crates_needed)?;
        if !loader.read_more(&pruned.crates_in_reach)?
            && !loader.run_scripts(&pruned.crates_with_conditions)?
        {
            return Ok(pruned);
        }
    }
}

/// The steps that need rustc.
fn refine(
    job: &Job,
    pruned: Pruned,
    roots: &Roots,
    driver: &str,
    supplied: &[Dependency],
) -> Result<Draft> {
    let _activity = job.runner.activity("asking rustc what is used");
    let compiler = Compiler::new(job, toolchain::projects_rustc(), supplied)?;
    let prover = match &job.prover {
        Some(rustc) if *rustc == compiler.rustc => Some(compiler.clone()),
        Some(rustc) => Some(Compiler::new(job, rustc.clone(), supplied)?),
        None => None,
    };
    let (site, edition) = (job.site, job.edition);
    let compile = |text: &Text| -> Result<Option<Compiled>> {
        let source = shrink::to_fit(text, site)?.0 + driver;
        prover.as_ref().map(|prover| prover.compile(source, site, edition)).transpose()
    };

    let migrate::Migrated { text, doubts } = migrate::migrate(job, pruned.text, driver, &compiler)?;
    let find_unused = |source: &str| compiler.unused_macros(&[source, driver].concat(), edition);
    let text =
        prune::without_unused_rules(&Parsed::new(text.clone())?, find_unused)?.unwrap_or(text);
    // A try nearly always holds, so the proof's own compiling need not wait to hear of that.
    let mut ahead: Option<(String, Option<Compiled>)> = None;
    let shorter = prune::without_idle_code(&Parsed::new(text.clone())?, roots, |probe, result| {
        std::thread::scope(|scope| {
            let proving =
                result.map(|text| scope.spawn(|| anyhow::Ok((text.to_string(), compile(text)?))));
            let reply = compiler.instantiate(&[probe, driver].concat(), edition);
            ahead = proving.map(|it| it.join().expect("compiling does not panic")).transpose()?;
            reply
        })
    })?;
    let obstacle = match &shorter {
        Some(text) => prune::obstacle_in(text),
        None => pruned.obstacles.first().map(String::as_str),
    };
    if let Some(message) = obstacle {
        bail!("{message}");
    }
    let text = shorter.unwrap_or(text);
    let compiled = match ahead {
        Some((source, compiled)) if source == *text => compiled,
        _ => compile(&text)?,
    };
    Ok(Draft { text, compiled, doubts })
}
