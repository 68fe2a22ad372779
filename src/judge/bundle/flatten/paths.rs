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
    let tokens = &part.tokens;
    let mut edits = Vec::new();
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
        if (is_inlined || !is_root)
            && let Some(start) = tokens.attribute(index, "macro_use")
        {
            edits.push(part.text.deletion(tokens.attribute_span(start)));
            if let Some(real_name) = supplied {
                hoisted.insert(format!("#[macro_use]\nextern crate {real_name} as _;\n"));
            }
            if is_inlined {
                let list = &tokens[start + 3..tokens.attribute_end(start)];
                let words = list.iter().filter(|token| token.is_word);
                let macros = words.map(|token| token.text.clone()).collect();
                part.macro_sources.insert(path.clone(), macros);
            }
        }
        let span = tokens.span(index, last);
        if let Some(real_name) = supplied {
            let statement = format!("extern crate {real_name} as {}", spelled(alias));
            edits.push(Edit::replace(span, statement));
        } else if is_inlined {
            let statement = format!("use {path} as {}", spelled(alias));
            edits.push(Edit::replace(span, statement));
        }
        // At a crate's root, the statement gives the name to every module.
        if !matches!(alias, "_" | "std" | "core") && tokens.enclosing(index).is_none() {
            part.externs.insert(alias.into(), path);
        }
    }
    edits
}

/// Rewrites each `crate` and `$crate`.
pub fn crate_keywords(part: &Part, solution: &Part) -> Vec<Edit> {
    let tokens = &part.tokens;
    let mut edits = Vec::new();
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
            if let Some(replacement) = crate_keyword(part, index, meant, solution) {
                edits.push(Edit::replace(token.span.clone(), replacement));
            }
        }
    }
    edits
}

/// Rewrites each path that starts with the name of a crate. `name` is that of `part`'s own.
pub fn heads(part: &Part, name: &str, solution: &Part) -> Vec<Edit> {
    let tokens = &part.tokens;
    let mut edits = Vec::new();
    for index in 0..tokens.len() {
        if tokens.is_path_head(index)
            && tokens.at(index) != "crate"
            && let Some(head) = path_head(part, index, name, solution)
        {
            let first = if tokens.is_absolute(index) {
                index - 1
            } else {
                index
            };
            edits.push(Edit::replace(tokens.span(first, index), head));
        }
    }
    edits
}

/// Whether `part` calls the macro `name`.
fn calls(part: &Part, name: &str) -> bool {
    (0..part.tokens.len())
        .any(|index| part.tokens.at(index) == name && part.tokens.is_macro_call(index))
}

/// What the word `crate` at `index` becomes, where it means the crate `meant`.
fn crate_keyword(part: &Part, index: usize, meant: &Part, solution: &Part) -> Option<String> {
    if meant.path == "crate" {
        return None;
    }
    let tokens = &part.tokens;
    let within = tokens[index].within;
    match [
        tokens.before(index, 2),
        tokens.before(index, 1),
        tokens.at(index + 1),
    ] {
        // `pub(crate)` must go on hiding an item from other crates, or their names change meaning.
        ["pub", "(", ")"] => (!within.exported_macro && part.path != solution.path)
            .then(|| format!("in {}", part.path)),
        [_, "$" | "in", _] | [.., "::"] => Some(meant.path.clone()),
        _ => within.import.then(|| meant.path.clone()),
    }
}

/// What the first word of a path becomes, where a link cannot give it its meaning.
fn path_head(part: &Part, index: usize, own_name: &str, solution: &Part) -> Option<String> {
    let tokens = &part.tokens;
    let token = &tokens[index];
    let name = &*token.text;
    let is_absolute = tokens.is_absolute(index);
    let mut crate_path = part.externs.get(name);
    // An exported macro can also name the crates of its caller.
    if crate_path.is_none() && token.within.exported_macro {
        crate_path = if name == own_name {
            Some(&part.path)
        } else {
            solution.externs.get(name)
        };
    }
    if let Some(path) = crate_path {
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
    statement.filter(move |&position| {
        let is_self =
            tokens.at(position) == "self" && tokens.enclosing(position) == Some(index + 2);
        is_self || tokens.at(position) == tokens.at(index)
    })
}

/// Whether the import that starts at `index` also binds its first word, as `use dsu::dsu;` does.
/// Such an import would clash with a link of that name.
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
    if !is_renamed {
        return false;
    }
    let keyword = (0..index).rfind(|&position| tokens.at(position) == "use");
    keyword.is_some_and(|position| matches!(tokens.before(position, 1), "pub" | ")"))
}

/// Drops the attributes that only a crate's root may have, and stops lints from failing the build.
/// Bundling leaves unused code behind, and puts other crates under the solution's lints.
pub fn crate_attributes(part: &Part, is_solution: bool) -> Vec<Edit> {
    let tokens = &part.tokens;
    let mut edits = Vec::new();
    for start in tokens.inner_attributes(0) {
        if !is_solution && !matches!(tokens.at(start + 3), "allow" | "cfg") {
            edits.push(part.text.deletion(tokens.attribute_span(start)));
        }
    }
    let level = if is_solution { "warn" } else { "allow" };
    for (index, token) in tokens.iter().enumerate() {
        if token.within.attribute && matches!(tokens.ahead(index), ["forbid" | "deny", "("]) {
            edits.push(Edit::replace(token.span.clone(), level));
        }
    }
    edits
}
