//! Builds a problem's `kit.rs` into a program.
//!
//! The program leaves out the problem's `main.rs`, and every module that the kit does not use, so a
//! kit works while its solution is half-written. rustc tells which modules it does use: we start
//! with none, and add those that the errors miss. The next build first tries the same ones.

use crate::build::{Build, Builder, Profile};
use crate::files;
use crate::files::digest;
use crate::process::Program;
use crate::project::{Problem, Project};
use anyhow::{Result, bail};
use std::collections::BTreeSet;

pub fn build(builder: &Builder, problem: Problem) -> Result<Program> {
    let home = digest(problem.folder());
    let root = Project::scratch_folder(builder.project, "kits").join(format!("{home}.rs"));
    let compile = || builder.rust_file(&root, Some(problem), Profile::Checked);
    if root.exists()
        && let Build::Ready(program) = compile()?.build
    {
        return Ok(program);
    }

    let has_file = |name: &String| {
        let files = [format!("{name}.rs"), format!("{name}/mod.rs")];
        name != "main" && files.iter().any(|file| problem.file(file).is_some())
    };
    let mut modules = BTreeSet::from(["kit".to_string()]);
    loop {
        files::write_if_changed(&root, root_text(problem, &modules))?;
        let built = compile()?;
        let errors = match built.build {
            Build::Ready(program) => return Ok(program),
            Build::Failed(errors) => errors,
        };
        let count = modules.len();
        modules.extend(built.unresolved_names.into_iter().filter(has_file));
        if modules.len() == count {
            bail!(
                "kit.rs does not compile (it can use the problem's modules, but nothing from main.rs)\n{errors}"
            );
        }
    }
}

fn root_text(problem: Problem, modules: &BTreeSet<String>) -> String {
    let modules: String = modules
        .iter()
        .map(|name| format!("pub mod r#{name}; "))
        .collect();
    format!(
        "#[path = {:?}]\nmod problem_folder {{ {modules}}}\nuse problem_folder::*;\n\
         fn main() -> std::process::ExitCode {{ kit::KIT.serve() }}\n",
        problem.folder()
    )
}
