//! LeetCode's shape: only `solution.rs` and what it needs, for the judge's own `main` to call.

use super::module::Module;
use super::source::{Edit, Source};
use super::tree::{BIN_ROOT, Tree};
use super::{Bundle, Plan, write};
use crate::workspace::project::Problem;
use anyhow::{Context, Result};

/// LeetCode's driver declares these for the problems that need them.
const NODE_TYPES: [&str; 2] = ["ListNode", "TreeNode"];

/// The solution stays a module, so that its imports cannot clash with the driver's.
pub fn submission(problem: Problem, program: &Tree) -> Result<Bundle> {
    let missing =
        "a LeetCode problem keeps what it submits in `mod solution`, and this one has none";
    let solution = program.child(BIN_ROOT, "solution").context(missing)?;
    let main = &program.modules[BIN_ROOT];
    let declaration = |&id: &usize| {
        format!(
            "#[allow(unused)]\n{}\n",
            &main.source.text[program.modules[id].declaration.clone()]
        )
    };
    let others: String =
        main.children.iter().filter(|&&id| id != solution).map(declaration).collect();
    let text = format!(
        "{}{others}#[allow(unused_imports)]\npub use solution::*;\n",
        declaration(&solution)
    );

    let tree = Tree::load(problem, Source { path: problem.main_file().to_owned(), text })?;
    let solution = tree.child(BIN_ROOT, "solution").context(missing)?;
    let Module { contents, source, .. } = &tree.modules[solution];
    if let Some((name, node)) =
        NODE_TYPES.iter().find_map(|&name| contents.definitions.get_key_value(name))
    {
        let advice = format!(
            "LeetCode declares `{name}` itself; make it `pub` in main.rs, and `use crate::name;` here"
        );
        return Err(source.error(node.span.start, advice));
    }
    let own_struct = contents.definitions.get("Solution");
    let drivers_struct = own_struct
        .map(|it| Edit { span: it.span.clone(), text: "pub(crate) use super::Solution;".into() });
    let start = tree.subtree(solution).chain([BIN_ROOT]);
    let edits = drivers_struct.map(|edit| (solution, edit)).into_iter().collect();
    let text =
        write(problem, &tree, Plan { start: start.collect(), edits, ..Plan::whole_bin(&tree) })?;
    Ok(Bundle { text, sources: tree.files().chain(program.files()).collect() })
}

/// Declares what LeetCode's driver does, then runs the samples through the submitted `solution`:
/// by `solve` in the problem's `driver.rs` if there is one, and otherwise by its `main`.
pub fn stand_in(problem: Problem) -> Result<String> {
    let mut main = Source::read(problem.main_file())?;
    let call = match (problem.file("driver.rs"), problem.library()) {
        (Some(_), Some(library)) => {
            main.text += "\nmod driver;";
            format!("{}::run(driver::solve)", library.name)
        }
        _ => "main()".to_string(),
    };
    main.text += &format!("\npub fn start() -> impl std::process::Termination {{ {call} }}\n");
    let tree = Tree::load(problem, main)?;
    let plan = Plan {
        omitted: tree.child(BIN_ROOT, "solution"),
        bin_path: "crate::stand_in",
        ..Plan::whole_bin(&tree)
    };
    let program = write(problem, &tree, plan)?;
    let declared = NODE_TYPES
        .into_iter()
        .filter(|&name| tree.modules[BIN_ROOT].contents.definitions.contains_key(name));
    let nodes: String =
        declared.map(|name| format!("#[allow(unused_imports)]\nuse stand_in::{name};\n")).collect();
    Ok(format!(
        "#[allow(unused_imports)]\nuse std::io::{{self, Write, BufRead}};\n\
         #[allow(dead_code)]\nstruct Solution;\n{nodes}\
         fn main() -> impl std::process::Termination {{ stand_in::start() }}\n\
         #[allow(unused)]\nmod stand_in {{\n{program}use crate::solution;\n}}\n"
    ))
}
