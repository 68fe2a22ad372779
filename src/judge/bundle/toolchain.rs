//! Runs rustc on a single file, with the judge's flags and the crates that the judge supplies.

use super::Job;
use super::load::crate_name;
use super::prune::Reply;
use crate::process::{Ended, Limits, Program, Runner, temporary_folder};
use crate::syntax::text::Span;
use crate::workspace::dependencies::Dependency;
use crate::workspace::files;
use crate::workspace::sites::Site;
use anyhow::{Context, Result, ensure};
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// What rustc's messages call the file.
pub const SOURCE_FILE: &str = "bundle.rs";

/// The flags for a question to rustc. Every judge optimises, which turns debug assertions off.
const QUIET: [&str; 4] = [
    "--error-format=json",
    "--json=diagnostic-short",
    "--cap-lints=allow",
    "-Cdebug-assertions=off",
];

#[derive(Clone)]
pub struct Compiler<'a> {
    runner: &'a Runner,
    pub rustc: PathBuf,
    /// With the flags for the judge's crates and its `cfg`.
    command: Program,
}

pub struct Compiled {
    /// Holds the source and whatever was made of it, and nothing else.
    pub folder: TempDir,
    pub ended: Ended,
}

/// The `rustc` on the path. It is run in the package's folder, so rustup picks the toolchain that
/// a `rust-toolchain.toml` there names.
pub fn projects_rustc() -> PathBuf {
    "rustc".into()
}

/// The judge's own version of rustc, if rustup has it installed.
pub fn judges_rustc(job: &Job) -> Option<PathBuf> {
    let (major, minor) = job.site.rustc?;
    let rustup = |arguments: &[&str]| output_of(job, Path::new("rustup"), arguments).ok();
    let installed = rustup(&["toolchain", "list"])?;
    let is_judges = |name: &&str| {
        let rest = name.strip_prefix(&format!("{major}.{minor}"));
        rest.is_some_and(|rest| !rest.starts_with(|it: char| it.is_ascii_digit()))
    };
    let name = installed.lines().filter_map(|line| line.split(' ').next()).rfind(is_judges)?;
    Some(rustup(&["which", "--toolchain", name, "rustc"])?.trim_end().into())
}

/// Its major and minor version, if it tells them.
pub fn version_of(job: &Job, rustc: &Path) -> Option<(u64, u64)> {
    let line = output_of(job, rustc, &["--version"]).ok()?;
    let mut numbers = line.split([' ', '.']).skip(1).map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}

fn output_of(job: &Job, program: &Path, arguments: &[&str]) -> Result<String> {
    let command =
        Program::at(program).with_arguments(arguments).in_folder(job.problem.package_folder());
    let finished = job.runner.run(&command, None, Limits::NONE)?;
    ensure!(finished.ended.succeeded(), "{} failed", program.display());
    finished.stdout.text()
}

/// Where a diagnostic's span is in the source, then the macro call that made it, and so on outwards.
pub fn origins(span: &DiagnosticSpan) -> impl Iterator<Item = Span> {
    let chain = std::iter::successors(Some(span), |span| Some(&span.expansion.as_ref()?.span));
    let ours = chain.filter(|span| span.file_name == SOURCE_FILE);
    ours.map(|span| span.byte_start as usize..span.byte_end as usize)
}

impl<'a> Compiler<'a> {
    pub fn new(job: &'a Job, rustc: PathBuf, supplied: &[Dependency]) -> Result<Self> {
        let command = Program::at(&rustc)
            .in_folder(job.problem.package_folder())
            .with_arguments(job.site.cfg().into_iter().flat_map(|name| ["--cfg", name]))
            .with_arguments(supplied_flags(job, &rustc, supplied)?);
        Ok(Self { runner: job.runner, rustc, command })
    }

    fn run(&self, source: &str, edition: Edition, flags: &[&str]) -> Result<Compiled> {
        let folder = temporary_folder()?;
        let file = folder.path().join(SOURCE_FILE);
        files::write(&file, source)?;
        let command = self
            .command
            .with_arguments(flags)
            .with_arguments(["--edition", edition.as_str()])
            .with_arguments([format!("--remap-path-prefix={}=", folder.path().display())])
            .with_arguments([Path::new("--out-dir"), folder.path(), &file]);
        Ok(Compiled { ended: self.runner.run(&command, None, Limits::NONE)?.ended, folder })
    }

    /// Builds a program as `site` would.
    pub fn compile(&self, source: String, site: &Site, edition: Edition) -> Result<Compiled> {
        self.run(&source, edition, &Vec::from_iter(site.optimisation()))
    }

    /// Type-checks `source`, and gives its errors and what these `lints` find.
    pub fn check(&self, source: &str, edition: Edition, lints: &[&str]) -> Result<Vec<Diagnostic>> {
        let mut flags = [&QUIET[..], &["--emit=metadata"]].concat();
        flags.extend(lints.iter().flat_map(|lint| ["--force-warn", lint]));
        self.run(source, edition, &flags)?.diagnostics()
    }

    /// The names of the macros that `source` never calls. Nothing if it does not compile.
    pub fn unused_macros(&self, source: &str, edition: Edition) -> Result<Option<Vec<String>>> {
        let diagnostics = self.check(source, edition, &["unused_macros"])?;
        let spans = diagnostics.iter().flat_map(|lint| lint.spans.iter().flat_map(origins));
        let names = spans.filter_map(|span| source.get(span)).map(String::from);
        Ok((!diagnostics.iter().any(is_error)).then(|| names.collect()))
    }

    /// Goes as far as instantiating each function that the program uses.
    pub fn instantiate(&self, source: &str, edition: Edition) -> Result<Reply> {
        // Only this kind of symbol tells the instances of a generic function apart.
        let flags = ["--emit=llvm-ir", "-Cno-prepopulate-passes", "-Csymbol-mangling-version=v0"];
        let compiled = self.run(source, edition, &[&QUIET[..], &flags].concat())?;
        if compiled.ended.succeeded() {
            let code = std::fs::read(compiled.folder.path().join(SOURCE_FILE).with_extension("ll"));
            return Ok(Reply::Code(
                String::from_utf8_lossy(&code.context("rustc made no code")?).into(),
            ));
        }
        let text_of = |error: &Diagnostic| {
            let labels = error.spans.iter().filter_map(|span| span.label.as_deref());
            let notes = error.children.iter().map(|child| &*child.message);
            labels.chain(notes).fold(error.message.clone(), |all, part| all + "\n" + part)
        };
        Ok(Reply::Errors(
            compiled.diagnostics()?.iter().filter(|it| is_error(it)).map(text_of).collect(),
        ))
    }
}

pub fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.level == DiagnosticLevel::Error
}

impl Compiled {
    fn diagnostics(&self) -> Result<Vec<Diagnostic>> {
        let messages = self.ended.stderr.text()?;
        let found: Vec<Diagnostic> =
            messages.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        let is_explained = self.ended.succeeded() || found.iter().any(is_error);
        ensure!(is_explained, "rustc failed\n{}", self.ended.stderr_tail()?);
        Ok(found)
    }
}

/// rustc's flags for using the project's own build of the supplied crates.
fn supplied_flags(job: &Job, rustc: &Path, supplied: &[Dependency]) -> Result<Vec<String>> {
    if supplied.is_empty() {
        return Ok(Vec::new());
    }
    let built = job.cargo.build((rustc != projects_rustc()).then_some(rustc))?;
    let mut flags = Vec::new();
    for Dependency { package, target, .. } in supplied {
        // A library that a procedural macro uses is built once more for it, without optimisation.
        let builds = built
            .artifacts
            .iter()
            .filter(|it| it.package_id == package.id && it.target.kind == target.kind);
        let file =
            builds.max_by_key(|it| it.profile.opt_level != "0").and_then(|it| it.filenames.first());
        let file =
            file.with_context(|| format!("cannot build {}\n{}", package.name, built.stderr))?;
        flags.push(format!("--extern={}={file}", crate_name(target)));
    }
    let folders = built.artifacts.iter().filter_map(|it| it.filenames.first()?.parent());
    let folders: BTreeSet<_> = folders.filter(|folder| folder.ends_with("deps")).collect();
    Ok(flags.into_iter().chain(folders.iter().map(|it| format!("-Ldependency={it}"))).collect())
}
