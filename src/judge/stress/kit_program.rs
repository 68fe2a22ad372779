//! Builds a problem's `kit.rs` into a program.
//!
//! The program leaves out the problem's `main.rs`, and every module that the kit does not use, so a
//! kit works while its solution is half-written. rustc tells which modules it does use: we start
//! with none, and add those that the errors miss. The next build first tries the same ones.

use crate::build::{Build, Builder, Profile, digest};
use crate::files;
use crate::process::Program;
use crate::project::{Problem, Project};
use anyhow::{Result, bail};
use std::collections::BTreeSet;

/// How rustc starts the errors for an import, and for a path, that lead nowhere.
const UNRESOLVED: [&str; 2] = ["error[E0432]", "error[E0433]"];

pub fn build(builder: &Builder, problem: Problem) -> Result<Program> {
    let home = digest(problem.folder());
    let root = Project::scratch_folder(builder.project, "kits").join(format!("{home}.rs"));
    let compile = || builder.rust_file(&root, Some(problem), Profile::Checked);
    if root.exists()
        && let Build::Ready(program) = compile()?
    {
        return Ok(program);
    }

    let has_file = |name: &&str| {
        let files = [format!("{name}.rs"), format!("{name}/mod.rs")];
        *name != "main" && files.iter().any(|file| problem.file(file).is_some())
    };
    let mut modules = BTreeSet::from(["kit".to_string()]);
    loop {
        files::write_if_changed(&root, root_text(problem, &modules))?;
        let errors = match compile()? {
            Build::Ready(program) => return Ok(program),
            Build::Failed(errors) => errors,
        };
        let count = modules.len();
        modules.extend(unresolved_names(&errors).filter(has_file).map(str::to_string));
        if modules.len() == count {
            bail!(
                "the kit does not compile (it can use the problem's modules, but no item of main.rs)\n{errors}"
            );
        }
    }
}

fn root_text(problem: Problem, modules: &BTreeSet<String>) -> String {
    let modules: String = modules.iter().map(|name| format!("pub mod r#{name}; ")).collect();
    format!(
        "#[path = {:?}]\nmod problem_folder {{ {modules}}}\nuse problem_folder::*;\n\
         fn main() -> std::process::ExitCode {{ kit::KIT.serve() }}\n",
        problem.folder()
    )
}

/// Each part of each path that the `errors` could not resolve.
fn unresolved_names(errors: &str) -> impl Iterator<Item = &str> {
    let headings = errors.lines().filter(|line| UNRESOLVED.iter().any(|it| line.starts_with(it)));
    let quoted = headings.flat_map(|line| line.split('`').skip(1).step_by(2));
    quoted.flat_map(|path| path.split("::")).map(|name| name.trim_start_matches("r#"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_headings_of_unresolved_paths_count() {
        let errors = "error[E0432]: unresolved imports `crate::a`, `super::r#b::X`\n\
            1 | use `quoted`;\nerror[E0308]: expected `other`\nerror[E0433]: cannot find `c`";
        let names: Vec<_> = super::unresolved_names(errors).collect();
        assert_eq!(names, ["crate", "a", "super", "b", "X", "c"]);
    }
}
