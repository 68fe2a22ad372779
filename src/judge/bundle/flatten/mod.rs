//! Joins crates into one: the solution, and after it one module that holds a module for each crate.
//!
//! Each crate becomes a [`Part`]. Each step in the table edits the parts, and [`flatten`] then puts
//! their texts together. For a solution that calls `maths::gcd`:
//!
//! ```text
//! fn main() { maths::gcd(4, 6); }
//! use crate::deps::maths;                                  a link
//! mod deps {
//!     pub mod maths {
//!         pub fn gcd(..) { crate::deps::maths::rem(..) }   was `crate::rem`
//!     }
//! }
//! ```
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

/// Joins the `crates` into a whole file, or into a module if `module` gives a name for one.
pub fn flatten(job: &BundleJob, crates: &[Crate], module: Option<&str>) -> Result<Text> {
    let text = match module {
        None => join(job, crates, "crate")?,
        Some(name) => join(job, crates, &format!("crate::{name}"))?
            .between(format!("#[allow(unused)]\nmod {name} {{\n"), "}\n"),
    };
    edition::backdated(text, job.edition)
}

/// Joins the `crates` into the body of the module whose path is `root`.
fn join(job: &BundleJob, crates: &[Crate], root: &str) -> Result<Text> {
    let solution = Tokens::of(&crates[SOLUTION].text)?;
    let outer_module = unused_name("deps", |name| {
        solution.iter().any(|token| token.text == name)
    });
    let mut modules: Vec<String> = Vec::new();
    let mut roots = vec![root.to_string()];
    for krate in &crates[1..] {
        let module = unused_name(&spelled(&krate.name), |name| {
            modules.iter().any(|module| module == name)
        });
        roots.push(format!("{root}::{outer_module}::{module}"));
        modules.push(module);
    }
    let mut parts = Vec::new();
    for (krate, path) in crates.iter().zip(&roots) {
        parts.push(part(krate, path, &roots)?);
    }

    let recursion_limit = parts.iter().filter_map(recursion_limit).max();
    respell(job, crates, &mut parts)?;
    flush_before_exits(job, crates, &mut parts)?;
    generated::expand_calls(&mut parts)?;
    let hoisted = redirect_crate_names(crates, &mut parts)?;

    let exported: Vec<_> = parts.iter().map(macros::exported).collect();
    // Inside a module, every macro is renamed, as the bundle's root has another copy of the crates.
    if root == "crate" {
        for index in 1..parts.len() {
            parts[index].unshared_macros = macros::unshared(&parts, index, &exported[index]);
        }
    }
    let linker = links::Linker::new(&parts, &exported);
    // LeetCode puts its own code first, and then no attribute for the whole file can follow.
    let is_program = job.site.form == Form::Program;
    let allows_unused = is_program && linker.calls_inlined_macro(&parts[SOLUTION]);
    let mut edits = linker.links(SOLUTION, !allows_unused);
    let solution = &parts[SOLUTION];
    if is_program {
        edits.push(file_attributes(solution, recursion_limit, allows_unused));
    }
    if modules.is_empty() {
        return Ok(solution.text.edited(edits));
    }
    let mut libraries = Text::from(hoisted);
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
    let offset = if macros::would_shadow(solution, &parts[1..]) {
        end_of_attributes(solution)
    } else {
        solution.text.len()
    };
    edits.push(Edit::insert(offset, libraries.between("", "}\n")));
    Ok(solution.text.edited(edits))
}

/// Rewrites what each crate can change on its own: `crate`, its attributes, the spelling of its
/// edition, and `#[fastout]`.
fn respell(job: &BundleJob, crates: &[Crate], parts: &mut [Part]) -> Result<()> {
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
        if has_fastout {
            edits.extend(fastout::replace(&part.tokens));
        }
        parts[index].apply(edits)?;
    }
    Ok(())
}

/// Makes each `exit` flush judgekit's buffers, unless the judge is known to run Linux.
fn flush_before_exits(job: &BundleJob, crates: &[Crate], parts: &mut [Part]) -> Result<()> {
    let Some(library) = crates.iter().position(|krate| krate.is_judgekit) else {
        return Ok(());
    };
    if job.site.system == Some(OperatingSystem::Linux) {
        return Ok(());
    }
    let library_path = parts[library].path.clone();
    for (index, part) in parts.iter_mut().enumerate() {
        if index != library {
            part.apply(exits::flush_first(&part.tokens, &library_path))?;
        }
    }
    Ok(())
}

/// Rewrites each `extern crate`, and each path that starts with a crate's name. Returns the lines
/// that must move to the bundle's root.
fn redirect_crate_names(crates: &[Crate], parts: &mut [Part]) -> Result<String> {
    let mut hoisted = BTreeSet::new();
    for (index, krate) in crates.iter().enumerate() {
        let mut edits = paths::extern_crates(&mut parts[index], &mut hoisted);
        edits.extend(paths::heads(&parts[index], &krate.name, &parts[SOLUTION]));
        parts[index].apply(edits)?;
    }
    Ok(hoisted.into_iter().collect())
}

/// Inserts the attributes that the whole file needs, after the solution's first comments.
fn file_attributes(solution: &Part, recursion_limit: Option<u32>, allows_unused: bool) -> Edit {
    let mut attributes = String::new();
    if let Some(limit) = recursion_limit
        && !solution.has_word("recursion_limit")
    {
        attributes += &format!("#![recursion_limit = \"{limit}\"]\n");
    }
    if allows_unused {
        attributes += "#![allow(unused)]\n";
    }
    Edit::insert(end_of_heading(&solution.text), attributes)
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
    let documentation = ["///", "/**"]
        .iter()
        .filter_map(|opener| gap.find(opener))
        .min();
    start + documentation.unwrap_or(gap.len())
}

/// Makes the part for a crate whose root will be at `path`. `roots` has the path of every crate.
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

/// The value of the crate's `#![recursion_limit]`, if it has one.
fn recursion_limit(part: &Part) -> Option<u32> {
    part.tokens
        .inner_attributes(0)
        .find_map(|start| match part.tokens.ahead(start + 3) {
            ["recursion_limit", "=", limit] => limit.trim_matches('"').parse().ok(),
            _ => None,
        })
}

/// The first name that is not taken, out of `wanted`, `wanted2`, `wanted3` and so on.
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
