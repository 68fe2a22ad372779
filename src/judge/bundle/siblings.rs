//! Which of a bin's modules one of them needs, outside its tests.

use super::source::Source;
use super::tree::Tree;
use crate::workspace::project::Problem;
use anyhow::Result;
use std::collections::BTreeSet;

/// `start`, and every module beside it that it reaches through `crate::` or `super::`.
pub fn siblings_needed(problem: Problem, start: &str) -> Result<BTreeSet<String>> {
    let has_file = |name: &&String| {
        let files = [format!("{name}.rs"), format!("{name}/mod.rs")];
        *name != "main" && files.iter().any(|file| problem.file(file).is_some())
    };
    let mut needed = BTreeSet::from([start.to_string()]);
    loop {
        let text = needed.iter().map(|name| format!("mod r#{name};")).collect();
        let tree = Tree::load_bin(problem, Source { path: problem.main_file().to_owned(), text })?;
        let paths = tree.modules.iter().flat_map(|module| &module.contents.mentions);
        let names =
            paths.filter(|path| matches!(path.first(), "crate" | "super")).filter_map(|path| {
                path.segments.iter().find(|name| !matches!(name.as_str(), "crate" | "super"))
            });
        let known = needed.len();
        needed.extend(names.filter(has_file).cloned());
        if needed.len() == known {
            return Ok(needed);
        }
    }
}
