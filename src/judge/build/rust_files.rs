//! Builds a Rust file that is no target of the package, such as a kit or a checker.
//!
//! Cargo builds only targets. So we ask it for one of the package's own, the *host*, and have it
//! start rustc through `judge`, which puts the file in place of the host's root. The file then has
//! all that a real target has: the library, the dependencies, the build script's results and
//! Cargo's variables. A flag that names the file keeps this build apart from the host's own.

use super::cargo::Invocation;
use super::freshness::Contents;
use super::target_name::TargetName;
use super::variants::FLAGS_VARIABLE;
use super::{Builder, Built, Profile};
use crate::files;
use crate::files::digest;
use crate::project::library::is_library;
use crate::project::{Problem, Project, Workspace, is_program, library_of};
use anyhow::{Context, Result};
use cargo_metadata::{DependencyKind, Package, Target};
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};

/// The environment variable that holds the path of the host's root file.
const HOST_VARIABLE: &str = "JUDGE_HOST_ROOT";
const FILE_FLAG: &str = "--judge-compiles=";

impl Builder<'_> {
    pub fn rust_file(
        &self,
        file: &Path,
        problem: Option<Problem>,
        profile: Profile,
    ) -> Result<Built> {
        let file = std::path::absolute(file)?;
        let package = problem
            .map(|problem| problem.package)
            .or(self.project.and_then(|project| project.package().ok()));
        let built = match package {
            Some(package) => self.within(package, &file, problem, profile)?,
            None => self.alone(&file, profile)?,
        };
        self.note_read(problem, built.sources.clone());
        Ok(built)
    }

    fn within(
        &self,
        package: &Package,
        file: &Path,
        problem: Option<Problem>,
        profile: Profile,
    ) -> Result<Built> {
        let is_free_program =
            |target: &&Target| is_program(target) && target.required_features.is_empty();
        let program = problem
            .map(|problem| problem.target)
            .or(package.targets.iter().find(is_free_program));
        let host = program.or(library_of(package));
        let host = host.with_context(|| format!("{} has no bin and no library", package.name))?;
        let name = TargetName::of(host);
        let mut invocation = self.invocation(package, problem, profile)?;
        // A project's copy gets this feature as a dev-dependency.
        invocation
            .flavour
            .features
            .listed
            .extend(is_library(package).then(|| "kit".into()));
        // Cargo would put a release build where the host's own binary belongs, but never a test.
        let as_test = profile == Profile::Release || program.is_none() || has_test_crates(package);
        let cargo = |subcommand| {
            let cargo = invocation
                .command(self.runner, subcommand, as_test)?
                .with_arguments([name.flag()]);
            invocation.through_judge(cargo.with_variable(HOST_VARIABLE, &host.src_path))
        };

        let _lock = invocation.lock(self.runner)?;
        let mut flags = vec![format!("{FILE_FLAG}{}", file.display())];
        if program.is_none() {
            // A library does not depend on itself, so we pass it on, and show when it has changed.
            let built = invocation.run(self.runner, &cargo("build")?, None)?;
            let is_host =
                |artifact: &&cargo_metadata::Artifact| artifact.target.src_path == host.src_path;
            let Some(library) = built
                .artifacts
                .iter()
                .find(is_host)
                .map(|artifact| &artifact.filenames[0])
            else {
                return invocation.result(&built, &name);
            };
            let version = digest(Contents::of([library.into()]));
            flags.push(format!(
                "--extern={}={library}",
                host.name.replace('-', "_")
            ));
            flags.push(format!("-Cmetadata={version}"));
        }
        let command = cargo("rustc")?.with_arguments(["--"]).with_arguments(flags);
        invocation.result(&invocation.run(self.runner, &command, Some(file))?, &name)
    }

    /// Outside any package, it becomes the only bin of one under the target folder.
    fn alone(&self, file: &Path, profile: Profile) -> Result<Built> {
        let name = format!("program-{}", digest(file));
        let homes = std::path::absolute(Project::scratch_folder(self.project, "packages"))?;
        let target_folder = homes
            .ancestors()
            .nth(2)
            .expect("it is in target/judge")
            .to_owned();
        let (root, build_folder) = (homes.join(&name), target_folder.clone());
        let workspace = Workspace {
            root,
            target_folder,
            build_folder,
            members: Vec::new(),
        };
        let (package, path) = (&*name, file.to_string_lossy().into_owned());
        let manifest = toml::toml! {
            package = { name = package, edition = "2021" }
            bin = [{ name = package, path = path }]
            [workspace]
        };
        files::write_if_changed(&workspace.root.join("Cargo.toml"), manifest.to_string())?;
        let flavour = self.flavour(None, profile)?;
        let invocation = Invocation {
            folder: &workspace.root,
            package: name.clone(),
            package_name: &name,
            workspace: &workspace,
            flavour,
        };
        Ok(invocation
            .build(self.runner, &[TargetName::bin(&name)])?
            .remove(0))
    }
}

/// A kit is a test's module too, so it may use what tests may. The workbench's own crates for
/// tests would only slow the first build.
fn has_test_crates(package: &Package) -> bool {
    !is_library(package)
        && package
            .dependencies
            .iter()
            .any(|dependency| dependency.kind == DependencyKind::Development)
}

/// If Cargo has started this program in rustc's place, runs rustc, and says how that ended.
pub fn run_as_rustc() -> Option<Result<ExitCode>> {
    let flags: Vec<String> = serde_json::from_str(&std::env::var(FLAGS_VARIABLE).ok()?).ok()?;
    let host = std::env::var_os(HOST_VARIABLE).unwrap_or_default();
    let mut words = std::env::args_os().skip(1);
    let rustc = words.next()?;
    let is_host = |word: &OsString| {
        let [word, host] = [word, &host].map(|path| Path::new(path).canonicalize().ok());
        word.is_some() && word == host
    };
    let mut words = with_file_as_root(words.collect(), is_host);
    words.extend(flags.into_iter().map(OsString::from));
    let status = Command::new(rustc).args(words).status();
    Some(
        status
            .context("cannot run rustc")
            .map(|status| u8::from(!status.success()).into()),
    )
}

/// rustc's arguments for the file, from those for its host. Any other crate's stay as they are.
fn with_file_as_root(words: Vec<OsString>, is_host: impl Fn(&OsString) -> bool) -> Vec<OsString> {
    let Some(file) = words
        .iter()
        .find_map(|word| word.to_str()?.strip_prefix(FILE_FLAG))
    else {
        return words;
    };
    let mut kept: Vec<OsString> = Vec::new();
    for word in &words {
        // The file is no test, and the package's own lints are no reason to refuse it.
        let is_dropped = [FILE_FLAG, "--test", "--deny=", "--forbid="]
            .iter()
            .any(|flag| word.as_encoded_bytes().starts_with(flag.as_bytes()));
        if word == "test" && kept.last().is_some_and(|flag| flag == "--cfg") {
            kept.pop();
        } else if !is_dropped {
            kept.push(if is_host(word) {
                file.into()
            } else {
                word.clone()
            });
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::with_file_as_root;

    fn rewritten(line: &str) -> String {
        let words = line.split(' ').map(Into::into).collect();
        with_file_as_root(words, |word| word == "src/a.rs")
            .join(" ".as_ref())
            .into_string()
            .unwrap()
    }

    #[test]
    fn only_the_marked_call_is_changed() {
        let call = "--crate-name test src/a.rs --test --cfg test --cfg atcoder --deny=warnings";
        assert_eq!(rewritten(call), call);
        assert_eq!(
            rewritten(&format!("{call} --judge-compiles=/check.rs")),
            "--crate-name test /check.rs --cfg atcoder"
        );
    }
}
