//! Runs rustc on a single file, with the judge's flags and the crates that the judge supplies.

use super::BundleJob;
use super::load::crate_name;
use super::prune::CompilerReply;
use crate::build::dependencies::Dependency;
use crate::files;
use crate::process::{Ended, Program, Runner, Tool, temporary_folder};
use crate::sites::RustVersion;
use crate::syntax::text::Span;
use anyhow::{Context, Result, ensure};
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// What rustc's messages call the file.
pub const SOURCE_FILE: &str = "bundle.rs";

/// The flags for a question to rustc. Every judge optimises, which turns debug assertions off.
/// Lints that deny stay on: one of them is what stops an endless constant.
const QUIET: [&str; 4] = [
    "--error-format=json",
    "--json=diagnostic-short",
    "-Awarnings",
    "-Cdebug-assertions=off",
];

/// One rustc, with the flags that the judge would give it.
#[derive(Clone)]
pub struct Compiler<'a> {
    runner: &'a Runner,
    pub rustc: PathBuf,
    /// The package's folder, where rustup finds the project's toolchain.
    folder: &'a Path,
    /// The flags for the judge's crates and its `cfg`, which every run needs.
    shared_flags: Vec<String>,
    /// The judge's other flags, such as its level of optimisation.
    code_flags: Vec<String>,
}

pub struct Compiled {
    /// Holds the source and whatever was made of it, and nothing else.
    pub folder: TempDir,
    pub ended: Ended,
}

/// The `rustc` on the path. Compilers run in the package's folder, so rustup picks the toolchain
/// that a `rust-toolchain.toml` there names.
pub fn projects_rustc() -> PathBuf {
    "rustc".into()
}

/// The judge's own version of rustc, if rustup has it installed.
pub fn judges_rustc(job: &BundleJob) -> Option<PathBuf> {
    installed_rustc(job.runner, job.problem.package_folder(), job.site.rustc?)
}

/// The version of the compiler that builds the package in `folder`.
pub fn projects_version(runner: &Runner, folder: &Path) -> Result<Option<RustVersion>> {
    version_of(runner, folder, &projects_rustc())
}

fn version_of(runner: &Runner, folder: &Path, rustc: &Path) -> Result<Option<RustVersion>> {
    let line = output_of(runner, folder, rustc, &["--version"])?;
    Ok(line
        .split(' ')
        .nth(1)
        .and_then(|version| version.parse().ok()))
}

/// The rustc of this `version`, if rustup has it installed.
pub fn installed_rustc(runner: &Runner, folder: &Path, version: RustVersion) -> Option<PathBuf> {
    let rustup = |arguments: &[&str]| output_of(runner, folder, "rustup".as_ref(), arguments).ok();
    let installed = rustup(&["toolchain", "list"])?;
    let is_judges = |name: &&str| {
        let rest = name.strip_prefix(&version.to_string());
        rest.is_some_and(|rest| !rest.starts_with(|letter: char| letter.is_ascii_digit()))
    };
    let name = installed
        .lines()
        .filter_map(|line| line.split(' ').next())
        .rfind(is_judges)?;
    Some(
        rustup(&["which", "--toolchain", name, "rustc"])?
            .trim_end()
            .into(),
    )
}

fn output_of(runner: &Runner, folder: &Path, program: &Path, arguments: &[&str]) -> Result<String> {
    let command = Program::at(program)
        .with_arguments(arguments)
        .in_folder(folder);
    let finished = runner.run_tool(&command, Tool::Compiler)?;
    ensure!(finished.ended.succeeded(), "{} failed", program.display());
    finished.stdout.text()
}

/// Where a diagnostic's span is in the source, then the macro call that made it, and so on
/// outwards.
pub fn origins(span: &DiagnosticSpan) -> impl Iterator<Item = Span> {
    let chain = std::iter::successors(Some(span), |span| Some(&span.expansion.as_ref()?.span));
    let ours = chain.filter(|span| span.file_name == SOURCE_FILE);
    ours.map(|span| span.byte_start as usize..span.byte_end as usize)
}

impl<'a> Compiler<'a> {
    pub fn new(job: &'a BundleJob, rustc: PathBuf, supplied: &[Dependency]) -> Result<Self> {
        let (mut shared_flags, mut code_flags): (Vec<String>, Vec<String>) = job
            .site
            .flags()
            .into_iter()
            .partition(|flag| flag.starts_with("--cfg"));
        shared_flags.extend(supplied_flags(job, &rustc, supplied)?);
        // Cargo's build of the supplied crates has no bitcode, without which there is no LTO.
        code_flags.retain(|flag| supplied.is_empty() || !flag.starts_with("-Clto"));
        let folder = job.problem.package_folder();
        Ok(Self {
            runner: job.runner,
            rustc,
            folder,
            shared_flags,
            code_flags,
        })
    }

    /// The compiler's version, if `--version` prints one.
    pub fn version(&self) -> Result<Option<RustVersion>> {
        version_of(self.runner, self.folder, &self.rustc)
    }

    /// Runs `program` on `source`. The program is rustc, or another that takes its arguments.
    fn run(&self, program: Program, source: &str, edition: Edition) -> Result<Compiled> {
        let folder = temporary_folder()?;
        let file = folder.path().join(SOURCE_FILE);
        files::write(&file, source)?;
        let command = program
            .in_folder(self.folder)
            .with_arguments(&self.shared_flags)
            .with_arguments(["--edition", edition.as_str()])
            .with_arguments([format!("--remap-path-prefix={}=", folder.path().display())])
            .with_arguments([Path::new("--out-dir"), folder.path(), &file]);
        Ok(Compiled {
            ended: self.runner.run_tool(&command, Tool::Compiler)?.ended,
            folder,
        })
    }

    /// Builds a program as the judge would.
    pub fn compile(&self, source: &str, edition: Edition) -> Result<Compiled> {
        self.run(
            Program::at(&self.rustc).with_arguments(&self.code_flags),
            source,
            edition,
        )
    }

    /// Type-checks `source`, and gives its errors and what these `lints` find.
    pub fn check(&self, source: &str, edition: Edition, lints: &[&str]) -> Result<Vec<Diagnostic>> {
        self.run(linting(Program::at(&self.rustc), lints), source, edition)?
            .diagnostics()
    }

    /// Like [`Compiler::check`], for a `lint` of clippy's that goes by the `oldest` version.
    pub fn clippy(
        &self,
        source: &str,
        edition: Edition,
        oldest: RustVersion,
        lint: &str,
    ) -> Result<Vec<Diagnostic>> {
        let settings = temporary_folder()?;
        files::write(
            &settings.path().join("clippy.toml"),
            format!("msrv = \"{oldest}\"\n"),
        )?;
        let clippy = Program::at("clippy-driver")
            .with_arguments(["-Aclippy::all"])
            .with_variable("CLIPPY_CONF_DIR", settings.path());
        let checked = self.run(linting(clippy, &[lint]), source, edition);
        checked
            .and_then(|checked| checked.diagnostics())
            .with_context(|| {
                format!(
                    "cannot check that Rust {oldest} has all that the solution uses; \
                 run `rustup component add clippy`, or `rustup toolchain install {oldest}`"
                )
            })
    }

    /// The names of the macros that `source` never calls. Returns `None` if it does not compile.
    pub fn unused_macros(&self, source: &str, edition: Edition) -> Result<Option<Vec<String>>> {
        let diagnostics = self.check(source, edition, &["unused_macros"])?;
        let spans = diagnostics
            .iter()
            .flat_map(|lint| lint.spans.iter().flat_map(origins));
        let names = spans.filter_map(|span| source.get(span)).map(String::from);
        Ok((!diagnostics.iter().any(is_error)).then(|| names.collect()))
    }

    /// Compiles `source` to LLVM IR, which has an instance of each function that is used.
    pub fn instantiate(&self, source: &str, edition: Edition) -> Result<CompilerReply> {
        // Only this kind of symbol tells the instances of a generic function apart.
        let flags = [
            "--emit=llvm-ir",
            "-Cno-prepopulate-passes",
            "-Csymbol-mangling-version=v0",
        ];
        let rustc = Program::at(&self.rustc)
            .with_arguments(QUIET)
            .with_arguments(flags);
        let compiled = self.run(
            rustc.with_arguments(["-Cdebuginfo=line-tables-only"]),
            source,
            edition,
        )?;
        if compiled.ended.succeeded() {
            let file = compiled
                .folder
                .path()
                .join(SOURCE_FILE)
                .with_extension("ll");
            let code = std::fs::read(file).context("rustc made no code")?;
            return Ok(CompilerReply::Code(String::from_utf8_lossy(&code).into()));
        }
        let diagnostics = compiled.diagnostics()?;
        let errors = diagnostics.iter().filter(|diagnostic| is_error(diagnostic));
        Ok(CompilerReply::Errors(errors.map(full_text).collect()))
    }
}

/// An error's message, its labels and its notes, each on a line of its own.
fn full_text(error: &Diagnostic) -> String {
    let mut lines = vec![error.message.as_str()];
    lines.extend(error.spans.iter().filter_map(|span| span.label.as_deref()));
    lines.extend(error.children.iter().map(|note| note.message.as_str()));
    lines.join("\n")
}

fn linting(program: Program, lints: &[&str]) -> Program {
    let forced = lints.iter().flat_map(|lint| ["--force-warn", lint]);
    program
        .with_arguments(QUIET)
        .with_arguments(["--emit=metadata"])
        .with_arguments(forced)
}

pub fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.level == DiagnosticLevel::Error
}

impl Compiled {
    fn diagnostics(&self) -> Result<Vec<Diagnostic>> {
        let messages = self.ended.stderr.text()?;
        let found: Vec<Diagnostic> = messages
            .lines()
            .filter_map(|line| serde_json::from_str(line).ok())
            .collect();
        let is_explained = self.ended.succeeded() || found.iter().any(is_error);
        ensure!(is_explained, "rustc failed\n{}", self.ended.stderr_tail()?);
        Ok(found)
    }
}

/// rustc's flags for using the project's own build of the supplied crates.
fn supplied_flags(job: &BundleJob, rustc: &Path, supplied: &[Dependency]) -> Result<Vec<String>> {
    if supplied.is_empty() {
        return Ok(Vec::new());
    }
    let built = job
        .cargo
        .build((rustc != projects_rustc()).then_some(rustc))?;
    let mut flags = Vec::new();
    for Dependency {
        package, target, ..
    } in supplied
    {
        // A library that a procedural macro uses is built once more for it, without optimisation.
        let builds = built.artifacts.iter().filter(|artifact| {
            artifact.package_id == package.id && artifact.target.kind == target.kind
        });
        let build = builds.max_by_key(|artifact| artifact.profile.opt_level != "0");
        let build =
            build.with_context(|| format!("cannot build {}\n{}", package.name, built.stderr))?;
        // A library's metadata may be in a file of its own.
        let endings = ["rlib", "rmeta", std::env::consts::DLL_EXTENSION];
        let files = build
            .filenames
            .iter()
            .filter(|file| endings.contains(&file.extension().unwrap_or("")));
        flags.extend(files.map(|file| format!("--extern={}={file}", crate_name(target))));
    }
    // Only Cargo's messages tell where its files are.
    let from_elsewhere = built
        .artifacts
        .iter()
        .filter(|artifact| artifact.executable.is_none());
    let files = from_elsewhere.flat_map(|artifact| &artifact.filenames);
    let folders: BTreeSet<_> = files.filter_map(|file| file.parent()).collect();
    flags.extend(
        folders
            .iter()
            .map(|folder| format!("-Ldependency={folder}")),
    );
    Ok(flags)
}
