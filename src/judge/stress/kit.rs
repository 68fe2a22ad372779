//! Builds a problem's `kit.rs` into a program, and sends it the requests that the library's
//! `kit/serve.rs` lists.
//!
//! The program is a small package under the target folder. It leaves out the problem's `main.rs`,
//! so a kit works while its solution is half-written.

use crate::bundle;
use crate::process::{Limits, Program, run};
use crate::workspace::cargo;
use crate::workspace::project::{Problem, Project, scratch_folder};
use anyhow::{Context, Result, anyhow, ensure};
use std::fs;
use std::path::Path;

const FILE_NAME: &str = "kit.rs";

pub struct Kit {
    program: Program,
    /// With none, the seed picks one of the small shapes.
    shape: Option<String>,
}

impl Kit {
    pub fn build(project: &Project, problem: Problem) -> Result<Self> {
        let name = problem.name();
        problem.file(FILE_NAME).with_context(|| {
            format!("{name} has no {FILE_NAME} beside a main.rs; `judge new` writes an example")
        })?;
        let folder =
            scratch_folder(&project.target_folder, "kits").join(problem.package.name.as_str());
        let manifest_path = folder.join("Cargo.toml");
        write_if_changed(&manifest_path, &manifest(problem)?)?;
        write_if_changed(&folder.join(format!("src/bin/{name}.rs")), &main(problem)?)?;
        let built = cargo::build(&manifest_path, &folder.join("target"), &[name])?.remove(0);
        built.map(|program| Self { program, shape: None }).map_err(|errors| {
            anyhow!("the kit does not compile (it can use the problem's modules, but no item of main.rs)\n{errors}")
        })
    }

    /// Told from the source, so that it needs no build.
    pub fn has_drawing(problem: Problem) -> bool {
        let source = problem.file(FILE_NAME).and_then(|path| fs::read_to_string(path).ok());
        source.is_some_and(|source| source.contains(".with_drawing("))
    }

    /// Refuses a shape that the kit does not have.
    pub fn with_shape(self, shape: Option<&str>) -> Result<Self> {
        let Some(shape) = shape else {
            return Ok(self);
        };
        let listed = run(&self.program.with_arguments(["shapes"]), None, Limits::NONE)?;
        let listed = fs::read_to_string(listed.require_success("the kit")?.stdout.path())?;
        let shapes: Vec<_> = listed.lines().collect();
        ensure!(
            shapes.contains(&shape),
            "unknown shape {shape:?}; the shapes are: {}",
            shapes.join(", ")
        );
        Ok(Self { shape: Some(shape.to_string()), ..self })
    }

    pub fn request(&self, request: &str, seed: u64) -> Program {
        let shape = self.shape.as_deref();
        self.program.with_arguments([request, shape.unwrap_or_default(), &seed.to_string()])
    }

    pub fn replay(&self, first: u64, count: u64, coloured: bool) -> Program {
        self.program.with_arguments([
            "replay".to_string(),
            first.to_string(),
            count.to_string(),
            coloured.to_string(),
        ])
    }
}

fn manifest(problem: Problem) -> Result<String> {
    let library =
        problem.library().context("a kit needs the support library, which `judge init` sets up")?;
    let (name, path) = (library.name.as_str(), library.src_path.as_str());
    let edition = problem.package.edition.as_str();
    // A brute force that overflows must crash, not give a wrong answer.
    let manifest = toml::toml! {
        [package]
        name = "kits"
        edition = edition
        [lib]
        name = name
        path = path
        [profile.release]
        opt-level = 1
        overflow-checks = true
        debug-assertions = true
        [workspace]
    };
    Ok(manifest.to_string())
}

fn main(problem: Problem) -> Result<String> {
    let modules = bundle::siblings_needed(problem, "kit")?;
    let modules: String = modules.iter().map(|name| format!("pub mod r#{name}; ")).collect();
    Ok(format!(
        "#[path = {:?}]\nmod problem_folder {{ {modules}}}\nuse problem_folder::*;\n\
         fn main() -> std::process::ExitCode {{ kit::KIT.serve() }}\n",
        problem.folder()
    ))
}

/// Cargo rebuilds whatever has a new time stamp.
fn write_if_changed(path: &Path, text: &str) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    crate::workspace::files::write(path, text)
}
