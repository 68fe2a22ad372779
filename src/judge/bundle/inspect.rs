//! Refuses a solution that mixes std's printing or reading with judgekit's, before it is run.
//!
//! Only rustc can tell what is reachable, and it needs a bundle for that. Bundling takes a moment,
//! so the program's symbols and its words first rule out nearly every solution.

use super::load::Loader;
use super::prune::Roots;
use super::refine::Refiner;
use super::{BundleJob, reach};
use crate::build::Builder;
use crate::build::dependencies::Cargo;
use crate::files;
use crate::files::digest;
use crate::process::Program;
use crate::project::library::Library;
use crate::project::{Features, Problem, Project};
use crate::sites::{Form, Site};
use crate::syntax::text::Text;
use crate::syntax::tokens::Tokens;
use anyhow::{Context, Result};
use judgekit::kit::checking::symbols::Symbols;
use std::path::{Path, PathBuf};

/// Each program that can write through the library has this message in it, stripped or not.
const SIGN_OF_LIBRARY: &[u8] = b"cannot write the output";

/// The faults of the `program`, which was built for `problem` from the root `file`.
pub fn inspect(
    builder: &Builder,
    problem: Problem,
    features: &Features,
    file: &Path,
    program: &Program,
) -> Result<Vec<String>> {
    let any_site = Site::default();
    let site = problem.site()?.unwrap_or(&any_site);
    let project = builder
        .project
        .filter(|_| Library::of(problem.package).is_some());
    let Some(project) = project.filter(|_| site.form == Form::Program) else {
        return Ok(Vec::new());
    };
    let binary = std::fs::read(program.file())?;
    let key = digest((&binary, problem.settings()?.output_file.is_some()));
    let record = Project::scratch_folder(Some(project), "inspected").join(key);
    if record.exists() || !may_mix(&binary, program.sources()) {
        return Ok(Vec::new());
    }

    let _activity = builder.runner.activity("checking how it prints");
    let mut target = problem.target.clone();
    target.src_path = file.to_owned().try_into()?;
    let job = BundleJob {
        runner: builder.runner,
        problem: problem.with_target(&target),
        cargo: Cargo::new(builder.runner, project, problem, features.clone()),
        site,
        edition: target.edition,
        test_rustc: None,
        links_registry_crates: true,
    };
    let faults = ask_rustc(&job).context("cannot check how the solution prints")?;
    if faults.is_empty() {
        files::write(&record, "")?;
    }
    Ok(faults)
}

fn may_mix(binary: &[u8], sources: &[PathBuf]) -> bool {
    let symbols = Symbols::of(binary);
    let has_our_buffer = match &symbols {
        Some(symbols) => symbols.has_our_buffer(),
        None => memchr::memmem::find(binary, SIGN_OF_LIBRARY).is_some(),
    };
    if !has_our_buffer {
        return false;
    }
    let may_print_through_std = match symbols {
        Some(symbols) => symbols.has_std_print(),
        None => user_code_has(sources, &["print"]),
    };
    may_print_through_std || user_code_has(sources, &["stdout", "fastout", "stdin"])
}

/// Whether a Rust file among `sources`, outside judgekit's library, contains one of the `words`.
fn user_code_has(sources: &[PathBuf], words: &[&str]) -> bool {
    sources
        .iter()
        .filter(|file| file.extension().is_some_and(|extension| extension == "rs"))
        .filter(|file| !file.ancestors().any(is_library_folder))
        .flat_map(std::fs::read_to_string)
        .any(|text| words.iter().any(|word| text.contains(word)))
}

fn is_library_folder(folder: &Path) -> bool {
    folder.join("kit/serve.rs").is_file()
}

fn ask_rustc(job: &BundleJob) -> Result<Vec<String>> {
    let load = || {
        let mut loader = Loader::new(job, Text::read(job.problem.main_file())?)?;
        anyhow::Ok((reach(job, &mut loader, &Roots::Main, None)?, loader))
    };
    // What cannot be bundled cannot be submitted either, and may still be tested.
    let Ok((pruned, loader)) = load() else {
        return job.runner.cancel.check().map(|()| Vec::new());
    };
    let supplied = loader.supplied_to(&Tokens::of(&pruned.text)?);
    Refiner::new(job, &Roots::Main, "", loader.library(), &supplied)?.mixed_streams(pruned)
}
