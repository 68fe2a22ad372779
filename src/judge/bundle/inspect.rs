//! Refuses a solution that mixes std's printing or reading with judgekit's, before it is run.
//!
//! Only rustc can tell what is reachable, and it tells that of a bundle. That takes a moment, so the
//! program's symbols and its words first rule out nearly every solution.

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
    let is_users = |file: &&PathBuf| {
        let is_library = |folder: &Path| folder.join("kit/serve.rs").is_file();
        file.extension().is_some_and(|extension| extension == "rs")
            && !file.ancestors().any(is_library)
    };
    let has_word = |words: &[&str]| {
        let mut texts = sources
            .iter()
            .filter(is_users)
            .flat_map(std::fs::read_to_string);
        texts.any(|text| words.iter().any(|word| text.contains(word)))
    };
    has_our_buffer
        && (symbols.map_or_else(|| has_word(&["print"]), |symbols| symbols.has_std_print())
            || has_word(&["stdout", "fastout", "stdin"]))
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
