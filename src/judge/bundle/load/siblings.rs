//! Which of a bin's modules one of them needs, outside its tests.

use super::conditions::Configuration;
use super::graph::enabled_features;
use super::modules::Reader;
use crate::syntax::text::Text;
use crate::syntax::tokens::Tokens;
use crate::workspace::{Features, Problem};
use anyhow::Result;
use std::collections::BTreeSet;

/// `start`, and every module beside it that it reaches through `crate::` or `super::`.
pub fn siblings_needed(problem: Problem, start: &str) -> Result<BTreeSet<String>> {
    let features = enabled_features(problem.package, &problem.features(&Features::default())?)?;
    let configuration = &Configuration { features, ..Configuration::default() };
    let reader = Reader {
        configuration,
        caller: configuration,
        keeps_documentation: true,
        edition: problem.target.edition,
    };
    let has_file = |name: &&str| {
        let files = [format!("{name}.rs"), format!("{name}/mod.rs")];
        *name != "main" && files.iter().any(|file| problem.file(file).is_some())
    };
    let (mut needed, mut pending) = (BTreeSet::new(), vec![start.to_string()]);
    while let Some(name) = pending.pop() {
        if needed.insert(name.clone()) {
            let module =
                reader.gather(problem.main_file(), Text::from(format!("mod r#{name};")))?;
            let tokens = Tokens::of(&module.text)?;
            pending.extend(names_from_above(&tokens).filter(has_file).map(str::to_string));
        }
    }
    Ok(needed)
}

/// The `a` and the `b` of `crate::a::x` and of `super::{a, b::x}`.
fn names_from_above(tokens: &Tokens) -> impl Iterator<Item = &str> {
    let starts =
        (0..tokens.len()).filter(|&it| matches!(tokens.ahead(it), ["crate" | "super", "::"]));
    let names = starts.flat_map(|index| match tokens.at(index + 2) {
        "{" => tokens.siblings(index + 3).filter(|&it| tokens.before(it, 1) != "::").collect(),
        _ => vec![index + 2],
    });
    names.map(|index| tokens.at(index))
}
