//! Joins crates into one: the solution, and after it one module that holds a module for each crate.
//!
//! | A crate has                        | In the bundle                            | See         |
//! |------------------------------------|------------------------------------------|-------------|
//! | a root, which `crate::` names      | a module, `crate::deps::NAME`            | `paths`     |
//! | an edition                         | spelling that the bundle's edition takes | `edition`   |
//! | exported macros at its root        | unique names, and imports of them        | `macros`    |
//! | macros that make macros or imports | their expansions                         | `generated` |
//! | proconio's `#[fastout]`            | a buffer in the function                 | `fastout`   |
//! | calls of `process::exit`           | a flush first, for Windows               | `exits`     |
//! | dependencies in every module       | an import in each module that names one  | `links`     |

mod edition;
mod exits;
mod fastout;
mod generated;
mod links;
mod macros;
mod part;
mod paths;

pub use edition::respelled;

use super::BundleJob;
use super::load::{Crate, Extern, SOLUTION};
use crate::sites::{Form, OperatingSystem};
use crate::syntax::spelled;
use crate::syntax::text::{Edit, Mark, Text};
use crate::syntax::tokens::Tokens;
use anyhow::Result;
use part::Part;
use std::collections::{BTreeMap, BTreeSet};

/// The result is a whole file, or else a module with the name `module`.
pub fn flatten(job: &BundleJob, crates: &[Crate], module: Option<&str>) -> Result<Text> {
    let text = match module {
        None => join(job, crates, "crate")?,
        Some(name) => join(job, crates, &format!("crate::{name}"))?
            .between(format!("#[allow(unused)]\nmod {name} {{\n"), "}\n"),
    };
    edition::backdated(text, job.edition)
}

/// `root` is the path where the result will stand.
fn join(job: &BundleJob, crates: &[Crate], root: &str) -> Result<Text> {
    let solution = Tokens::of(&crates[SOLUTION].text)?;
    let outer_module = unused_name("deps", |name| {
        solution.iter().any(|token| token.text == name)
    });
    let mut modules: Vec<String> = Vec::new();
    for krate in &crates[1..] {
        modules.push(unused_name(&spelled(&krate.name), |name| {
            modules.iter().any(|module| module == name)
        }));
    }
    let inlined = modules
        .iter()
        .map(|module| format!("{root}::{outer_module}::{module}"));
    let roots: Vec<_> = [root.to_string()].into_iter().chain(inlined).collect();
    let parts = crates
        .iter()
        .zip(&roots)
        .map(|(krate, path)| part(krate, path, &roots));
    let mut parts = parts.collect::<Result<Vec<_>>>()?;

    let recursion_limit = parts.iter().filter_map(recursion_limit).max();
    let has_fastout = crates.iter().any(|krate| krate.name == fastout::CRATE);
    for index in 0..parts.len() {
        let part = &parts[index];
        let mut edits = paths::crate_keywords(part, &parts[SOLUTION]);
        edits.extend(paths::crate_attributes(part, index == SOLUTION));
        edits.extend(edition::translate(
            &part.text,
            &part.tokens,
            part.edition,
            job.edition,
        ));
        edits.extend(
            has_fastout
                .then(|| fastout::replace(&part.tokens))
                .into_iter()
                .flatten(),
        );
        parts[index].apply(edits)?;
    }
    let library = crates.iter().position(|krate| krate.is_judgekit);
    if let Some(library) = library.filter(|_| job.site.system != Some(OperatingSystem::Linux)) {
        for index in (0..parts.len()).filter(|&index| index != library) {
            let edits = exits::flush_first(&parts[index].tokens, &roots[library]);
            parts[index].apply(edits)?;
        }
    }
    generated::expand_calls(&mut parts)?;
    let mut hoisted = BTreeSet::new();
    for index in 0..parts.len() {
        let mut edits = paths::extern_crates(&mut parts[index], &mut hoisted);
        edits.extend(paths::heads(
            &parts[index],
            &crates[index].name,
            &parts[SOLUTION],
        ));
        parts[index].apply(edits)?;
    }

    let exported: Vec<_> = parts.iter().map(macros::exported).collect();
    // A module shares the bundle's root with another copy of its crates.
    for index in (1..parts.len()).filter(|_| root == "crate") {
        parts[index].unshared_macros = macros::unshared(&parts, index, &exported[index]);
    }
    let linker = links::Linker::new(&parts, &exported);
    // LeetCode puts its own code first, and then no attribute for the whole file can follow.
    let is_program = job.site.form == Form::Program;
    let allows_unused = is_program && linker.calls_inlined_macro(&parts[SOLUTION]);
    let mut edits = linker.links(SOLUTION, !allows_unused);
    if is_program {
        let solution = &parts[SOLUTION];
        let limit = recursion_limit.filter(|_| !solution.has_word("recursion_limit"));
        let mut attributes: String = limit
            .iter()
            .map(|limit| format!("#![recursion_limit = \"{limit}\"]\n"))
            .collect();
        attributes.extend(allows_unused.then_some("#![allow(unused)]\n"));
        edits.push(Edit::insert(end_of_heading(&solution.text), attributes));
    }
    let solution = &parts[SOLUTION];
    if modules.is_empty() {
        return Ok(solution.text.edited(edits));
    }
    let mut libraries = Text::from(hoisted.into_iter().collect::<String>());
    // Cargo lets no lint fail a dependency, and edition 2024 denies `static_mut_refs` by default.
    libraries.push(format!(
        "\n// What the solution uses of its libraries.\n\
         #[allow(warnings, static_mut_refs)]\nmod {outer_module} {{\n"
    ));
    for (index, module) in (1..).zip(&modules) {
        let mut edits = macros::rename(&parts[index], &exported[index], solution);
        edits.extend(linker.links(index, false));
        libraries.push(format!("pub mod {module} {{"));
        libraries.mark(Mark::Crate {
            index,
            edition: crates[index].edition,
        });
        libraries.push(crates[index].notice.clone().between("\n", ""));
        libraries.push(parts[index].text.edited(edits).between("", "}\n"));
    }
    libraries.mark(Mark::Crate {
        index: SOLUTION,
        edition: solution.edition,
    });
    // A macro is in scope for all the text after it, so the libraries may have to come first.
    let offset = match macros::would_shadow(solution, &parts[1..]) {
        true => end_of_attributes(solution),
        false => solution.text.len(),
    };
    edits.push(Edit::insert(offset, libraries.between("", "}\n")));
    Ok(solution.text.edited(edits))
}

/// Where a crate's first item can go: after its heading, its documentation and its attributes.
fn end_of_attributes(part: &Part) -> usize {
    let last = part.tokens.inner_attributes(0).last();
    let start = last.map_or(0, |index| part.tokens.attribute_span(index).end);
    let gap_end = part
        .tokens
        .get(part.tokens.index_at(start))
        .map_or(start, |token| token.span.start);
    let gap = &part.text[start..gap_end];
    start
        + ["///", "/**"]
            .iter()
            .filter_map(|opener| gap.find(opener))
            .min()
            .unwrap_or(gap.len())
}

fn part(krate: &Crate, path: &str, roots: &[String]) -> Result<Part> {
    let externs = krate.externs.iter().map(|(name, found)| match found {
        Extern::Inlined(index) => (name.clone(), roots[*index].clone()),
        Extern::Supplied(real_name) => (name.clone(), format!("::{real_name}")),
    });
    Ok(Part {
        text: krate.text.clone(),
        tokens: Tokens::of(&krate.text)?,
        edition: krate.edition,
        path: path.into(),
        externs: externs.collect(),
        macro_sources: BTreeMap::new(),
        unshared_macros: BTreeSet::new(),
    })
}

fn recursion_limit(part: &Part) -> Option<u32> {
    part.tokens
        .inner_attributes(0)
        .find_map(|start| match part.tokens.ahead(start + 3) {
            ["recursion_limit", "=", limit] => limit.trim_matches('"').parse().ok(),
            _ => None,
        })
}

fn unused_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{wanted}{number}"));
    let mut names = [wanted.to_string()].into_iter().chain(numbered);
    names
        .find(|name| !is_taken(name))
        .expect("there is no end of numbers")
}

/// Where the comment lines at the top of a file end, not counting its first item's documentation.
fn end_of_heading(text: &str) -> usize {
    let is_heading = |line: &&str| line.starts_with("//") && !line.starts_with("///");
    text.split_inclusive('\n')
        .take_while(is_heading)
        .map(str::len)
        .sum()
}
