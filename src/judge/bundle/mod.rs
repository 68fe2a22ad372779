//! Turns a bin and its package's library into one file.
//!
//! `tree` loads the modules, `reach` picks those that are needed, `render` splices their text,
//! `trim` and `tighten` make it smaller, and `proof` compiles and runs the result.

mod leetcode;
mod module;
mod paths;
pub mod proof;
mod reach;
mod refusals;
mod render;
mod resolve;
mod siblings;
mod source;
mod stripping;
mod tighten;
mod tokens;
mod tree;
mod trim;

pub use siblings::siblings_needed;

use crate::workspace::project::Problem;
use crate::workspace::sites::Form;
use anyhow::Result;
use module::ModuleId;
use render::Renderer;
use resolve::Resolver;
use source::{Edit, Source};
use std::path::PathBuf;
use tree::Tree;

pub struct Bundle {
    pub text: String,
    /// The files that it, or the program around it, was made from.
    pub sources: Vec<PathBuf>,
}

pub fn bundle(problem: Problem, form: Form) -> Result<Bundle> {
    let main = Source::read(problem.main_file())?;
    match form {
        Form::Program => {
            let tree = Tree::load(problem, main)?;
            Ok(Bundle {
                text: write(problem, &tree, Plan::whole_bin(&tree))?,
                sources: tree.files().collect(),
            })
        }
        Form::LeetCode => leetcode::submission(problem, &Tree::load_bin(problem, main)?),
    }
}

/// What the judge adds to a bundle to make a program, or a stand-in for that.
pub fn driver(problem: Problem, form: Form) -> Result<String> {
    match form {
        Form::Program => Ok(String::new()),
        Form::LeetCode => leetcode::stand_in(problem),
    }
}

/// What to write of a tree.
struct Plan {
    start: Vec<ModuleId>,
    /// Left out even though it is reached.
    omitted: Option<ModuleId>,
    bin_path: &'static str,
    edits: Vec<(ModuleId, Edit)>,
}

impl Plan {
    fn whole_bin(tree: &Tree) -> Self {
        let start = (0..tree.library_root.unwrap_or(tree.modules.len())).collect();
        Self { start, omitted: None, bin_path: "crate", edits: Vec::new() }
    }
}

fn write(problem: Problem, tree: &Tree, plan: Plan) -> Result<String> {
    let resolver = Resolver::new(tree);
    let mut kept = reach::reach(&resolver, plan.start);
    kept.retain(|&module| Some(module) != plan.omitted);
    for &module in &kept {
        refusals::check(&resolver, module, problem.package)?;
    }
    let renderer = Renderer::new(&resolver, &kept, plan.bin_path, plan.edits);
    let bin = renderer.bin();
    trim::trim(bin.clone() + &renderer.library(), bin.len())
}
