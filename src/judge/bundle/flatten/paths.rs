//! Rewrites what means something else once a crate's root is a module.

use super::Part;
use crate::syntax::spelled;
use crate::syntax::text::Edit;
use cargo_metadata::Edition;
use std::collections::BTreeSet;

/// The crates that come with the compiler.
const SYSROOT: [&str; 3] = ["std", "core", "alloc"];

/// Turns each `extern crate` into an import, and records the names and macros that it brings.
/// Lines that work only at the bundle's root are added to `hoisted`.
pub fn extern_crates(part: &mut Part, hoisted: &mut BTreeSet<String>) -> Vec<Edit> {
    let (tokens, mut edits) = (&part.tokens, Vec::new());
    let is_root = part.path == "crate";
    for index in 0..tokens.len() {
        let (name, alias, last) = match tokens.ahead(index) {
            ["extern", "crate", name, "as", alias] => (name, alias, index + 4),
            ["extern", "crate", name, ";", _] => (name, name, index + 2),
            _ => continue,
        };
        let path = match part.externs.get(name) {
            Some(path) => path.clone(),
            None if is_root => continue,
            None if name == "self" => part.path.clone(),
            None => format!("{}::{}", part.path, spelled(alias)),
        };
        let supplied = path.strip_prefix("::");
        let is_inlined = supplied.is_none() && (name == "self" || part.externs.contains_key(name));
        if let Some(start) = tokens
            .attribute(index, "macro_use")
            .filter(|_| is_inlined || !is_root)
        {
            edits.push(part.text.deletion(tokens.attribute_span(start)));
            hoisted
                .extend(supplied.map(|name| format!("#[macro_use]\nextern crate {name} as _;\n")));
            let listed = tokens[start + 3..tokens.attribute_end(start)]
                .iter()
                .filter(|token| token.is_word);
            part.macro_sources.extend(is_inlined.then(|| {
                (
                    path.clone(),
                    listed.map(|token| token.text.clone()).collect(),
                )
            }));
        }
        let statement = match supplied {
            Some(real_name) => Some(format!("extern crate {real_name} as {}", spelled(alias))),
            None => is_inlined.then(|| format!("use {path} as {}", spelled(alias))),
        };
        edits.extend(statement.map(|text| Edit::replace(tokens.span(index, last), text)));
        // At a crate's root, it gives the name to every module.
        if !matches!(alias, "_" | "std" | "core") && tokens.enclosing(index).is_none() {
            part.externs.insert(alias.into(), path);
        }
    }
    edits
}

/// Rewrites each `crate` and `$crate`.
pub fn crate_keywords(part: &Part, solution: &Part) -> Vec<Edit> {
    let (tokens, mut edits) = (&part.tokens, Vec::new());
    let mut current_macro = "";
    for (index, token) in tokens.iter().enumerate() {
        if token.text == "macro_rules" && !token.within.macro_rules {
            current_macro = tokens.at(index + 2);
        } else if token.text == "crate" {
            // In an exported macro, `crate` without its `$` is the crate that calls it.
            let is_variable = tokens.before(index, 1) == "$";
            let means_caller = token.within.exported_macro
                && !is_variable
                && (solution.has_word(current_macro) || !calls(part, current_macro));
            let meant = if means_caller { solution } else { part };
            let replacement = crate_keyword(part, index, meant, solution);
            edits.extend(replacement.map(|text| Edit::replace(token.span.clone(), text)));
        }
    }
    edits
}

/// Rewrites each path that starts with the name of a crate. `name` is that of `part`'s own.
pub fn heads(part: &Part, name: &str, solution: &Part) -> Vec<Edit> {
    let tokens = &part.tokens;
    let heads = (0..tokens.len())
        .filter(|&index| tokens.is_path_head(index) && tokens.at(index) != "crate");
    let edit = |index: usize| {
        let first = index - usize::from(tokens.is_absolute(index));
        Some(Edit::replace(
            tokens.span(first, index),
            path_head(part, index, name, solution)?,
        ))
    };
    heads.filter_map(edit).collect()
}

fn calls(part: &Part, name: &str) -> bool {
    (0..part.tokens.len())
        .any(|index| part.tokens.at(index) == name && part.tokens.is_macro_call(index))
}

/// What the word `crate` at `index` becomes, where it means the crate `meant`.
fn crate_keyword(part: &Part, index: usize, meant: &Part, solution: &Part) -> Option<String> {
    let (tokens, within) = (&part.tokens, part.tokens[index].within);
    match [
        tokens.before(index, 2),
        tokens.before(index, 1),
        tokens.at(index + 1),
    ] {
        _ if meant.path == "crate" => None,
        // `pub(crate)` must go on hiding an item from other crates, or their names change meaning.
        ["pub", "(", ")"] => (!within.exported_macro && part.path != solution.path)
            .then(|| format!("in {}", part.path)),
        [_, "$" | "in", _] | [.., "::"] => Some(meant.path.clone()),
        _ => within.import.then(|| meant.path.clone()),
    }
}

/// What the first word of a path becomes, where a link cannot give it its meaning.
fn path_head(part: &Part, index: usize, own_name: &str, solution: &Part) -> Option<String> {
    let (tokens, token) = (&part.tokens, &part.tokens[index]);
    let (name, is_absolute) = (&*token.text, tokens.is_absolute(index));
    let in_exported_macro = || match token.within.exported_macro {
        true if name == own_name => Some(&part.path),
        true => solution.externs.get(name),
        false => None,
    };
    if let Some(path) = part.externs.get(name).or_else(in_exported_macro) {
        let is_bare_import = token.within.import && !matches!(tokens.at(index + 1), "::" | "as");
        let alias = if is_bare_import {
            format!(" as {}", spelled(name))
        } else {
            String::new()
        };
        let needs_path =
            is_absolute || binds_own_head(part, index) || exports_own_head(part, index);
        let changes = needs_path && *path != format!("::{name}");
        return changes.then(|| format!("{path}{alias}"));
    }
    // Edition 2015 starts an import, and a path with a leading `::`, at the crate's root.
    let starts_at_root = part.edition == Edition::E2015
        && (is_absolute || token.within.import)
        && !SYSROOT.contains(&name)
        && !matches!(name, "self" | "super");
    starts_at_root.then(|| format!("{}::{}", part.path, spelled(name)))
}

/// The places in the import that starts at `index` that would bind its first word if they ended a
/// path: that word, wherever it stands, and a `self` in the braces right after it.
fn namesakes(part: &Part, index: usize) -> impl Iterator<Item = usize> {
    let tokens = &part.tokens;
    let statement =
        (index..tokens.len()).take_while(move |&position| tokens[position].within.import);
    statement.filter(move |&statement| {
        let is_self =
            tokens.at(statement) == "self" && tokens.enclosing(statement) == Some(index + 2);
        is_self || tokens.at(statement) == tokens.at(index)
    })
}

/// Whether the import that starts at `index` also binds its first word, as `use dsu::dsu;` does.
/// It would clash with a link of that name.
fn binds_own_head(part: &Part, index: usize) -> bool {
    namesakes(part, index).any(|position| matches!(part.tokens.at(position + 1), ";" | "," | "}"))
}

/// Whether the import that starts at `index` passes its first word on under another name, as
/// `pub use dsu as sets;` does. A link is private, so it cannot be passed on.
fn exports_own_head(part: &Part, index: usize) -> bool {
    let tokens = &part.tokens;
    let is_renamed = namesakes(part, index).any(|position| {
        (position == index || tokens.at(position) == "self") && tokens.at(position + 1) == "as"
    });
    let keyword = || (0..index).rfind(|&position| tokens.at(position) == "use");
    is_renamed
        && keyword().is_some_and(|position| matches!(tokens.before(position, 1), "pub" | ")"))
}

/// Drops the attributes that only a crate's root may have, and turns lints that fail a build into
/// warnings, as bundling leaves unused code behind and puts other crates under the solution's lints.
pub fn crate_attributes(part: &Part, is_solution: bool) -> Vec<Edit> {
    let (tokens, mut edits) = (&part.tokens, Vec::new());
    for start in tokens.inner_attributes(0).filter(|_| !is_solution) {
        if !matches!(tokens.at(start + 3), "allow" | "cfg") {
            edits.push(part.text.deletion(tokens.attribute_span(start)));
        }
    }
    for (index, token) in tokens
        .iter()
        .enumerate()
        .filter(|(_, token)| token.within.attribute)
    {
        if matches!(tokens.ahead(index), ["forbid" | "deny", "("]) {
            edits.push(Edit::replace(
                token.span.clone(),
                if is_solution { "warn" } else { "allow" },
            ));
        }
    }
    edits
}
