//! Renames the exported macros of libraries.
//!
//! An exported macro lands at the root of the whole bundle, where its name could clash. So it gets
//! a unique name, and the module of its crate imports it under the old one. A macro that is plainly
//! private to its crate keeps its name. In a crate `maths`:
//!
//! ```text
//! macro_rules! max { .. }     macro_rules! deps_maths__max { .. }
//! max!(1, 2)                  crate::deps_maths__max!(1, 2)
//!                             pub use crate::deps_maths__max as max;
//! ```

use super::Part;
use super::part::Exported;
use crate::syntax::spelled;
use crate::syntax::text::Edit;
use std::collections::BTreeSet;
use std::ops::Range;

/// The macros of std. A bare call of one of these names means std's, unless another is in scope.
const STD_MACROS: &str = "assert assert_eq assert_ne cfg concat dbg debug_assert debug_assert_eq \
    debug_assert_ne eprint eprintln format format_args matches panic print println stringify todo \
    unimplemented unreachable vec write writeln";

pub fn is_std_macro(name: &str) -> bool {
    STD_MACROS.split(' ').any(|known| known == name)
}

struct Definition<'a> {
    name: &'a str,
    /// The index of the word `macro_rules`.
    keyword: usize,
    is_exported: bool,
    /// The tokens that can call the macro by its bare name.
    scope: Range<usize>,
}

/// The `macro_rules!` definitions of `part`, except for those inside other macros.
fn definitions(part: &Part) -> impl Iterator<Item = Definition<'_>> {
    let tokens = &part.tokens;
    let is_definition = |&index: &usize| {
        let within = tokens[index].within;
        tokens.ahead(index) == ["macro_rules", "!"] && !within.macro_rules && !within.macro_call
    };
    (0..tokens.len())
        .filter(is_definition)
        .map(|keyword| Definition {
            name: tokens.at(keyword + 2),
            keyword,
            is_exported: tokens.has_attribute(keyword, "macro_export"),
            scope: tokens.macro_scope(keyword),
        })
}

pub fn exported(part: &Part) -> Exported {
    definitions(part)
        .filter(|definition| definition.is_exported)
        .map(|definition| definition.name.to_string())
        .collect()
}

/// The macros of the part at `index` that keep their names: those that start with `__`, and that no
/// other crate names.
pub fn unshared(parts: &[Part], index: usize, exported: &Exported) -> Exported {
    let mut names = exported.clone();
    names.retain(|name| name.starts_with("__"));
    for (other, part) in parts.iter().enumerate() {
        if other != index {
            names.retain(|name| !part.has_word(name));
        }
    }
    names
}

/// The name that the exported macro `name` of `part` has at the bundle's root.
pub fn unique_name(part: &Part, name: &str) -> String {
    if part.unshared_macros.contains(name) {
        return name.into();
    }
    let module = part
        .path
        .trim_start_matches("crate::")
        .replace("r#", "")
        .replace("::", "_");
    format!("{module}__{name}")
}

/// The edits that give the `exported` macros of the library `part` their unique names.
pub fn rename(part: &Part, exported: &Exported, solution: &Part) -> Vec<Edit> {
    // An exported macro that calls one of these gets the solution's, where the solution calls it.
    let overridden: BTreeSet<_> = definitions(solution)
        .map(|definition| definition.name)
        .collect();
    let definitions: Vec<_> = definitions(part).collect();
    let mut edits = rename_definitions(part, &definitions, &overridden);
    for (index, token) in part.tokens.iter().enumerate() {
        if exported.contains(&token.text) {
            edits.extend(shorten_path(part, index));
            edits.extend(rename_use(part, index, &definitions, &overridden));
        }
    }
    edits
}

/// Renames the exported `definitions`, and imports them under their old names at the crate's end.
fn rename_definitions(
    part: &Part,
    definitions: &[Definition],
    overridden: &BTreeSet<&str>,
) -> Vec<Edit> {
    let tokens = &part.tokens;
    let mut edits = Vec::new();
    let mut imports = BTreeSet::new();
    for definition in definitions {
        if !definition.is_exported {
            continue;
        }
        let Definition { name, keyword, .. } = *definition;
        let unique = unique_name(part, name);
        let conditions = conditions(part, keyword);
        imports.insert(format!(
            "{conditions}pub use crate::{unique} as {};\n",
            spelled(name)
        ));
        edits.push(Edit::replace(tokens[keyword + 2].span.clone(), unique));
        if overridden.contains(name) {
            // The crate's own calls still need the macro under its old name.
            edits.push(private_copy(part, keyword, &conditions));
        }
        // `local_inner_macros` would look for the inner calls at the bundle's root.
        if let Some(attribute) = tokens.attribute(keyword, "macro_export")
            && tokens.at(attribute + 3) == "("
        {
            let arguments = tokens.span(attribute + 3, tokens[attribute + 3].partner);
            edits.push(Edit::replace(arguments, ""));
        }
    }
    let imports: String = imports.into_iter().collect();
    edits.push(Edit::insert(part.text.len(), imports));
    edits
}

/// Inserts a copy of the definition at `keyword` before it, with no attributes but `conditions`.
fn private_copy(part: &Part, keyword: usize, conditions: &str) -> Edit {
    let tokens = &part.tokens;
    let definition = &part.text[tokens.span(keyword, tokens[keyword + 3].partner)];
    let end = if tokens.at(keyword + 3) == "{" {
        ""
    } else {
        ";"
    };
    let first = tokens.attributes(keyword).pop().unwrap_or(keyword);
    Edit::insert(
        tokens[first].span.start,
        format!("{conditions}{definition}{end}\n"),
    )
}

/// Turns `crate::deps::NAME::__macro` into `crate::__macro`, if the macro at `index` keeps its
/// name.
fn shorten_path(part: &Part, index: usize) -> Option<Edit> {
    let token = &part.tokens[index];
    let end = token.span.start;
    let middle = format!("{}::", part.path.trim_start_matches("crate"));
    if !part.unshared_macros.contains(&token.text) || !part.text[..end].ends_with(&middle) {
        return None;
    }
    Some(Edit::replace(end - middle.len()..end, "::"))
}

/// Gives the word at `index` its unique path, if it is a bare call or import of an exported macro.
fn rename_use(
    part: &Part,
    index: usize,
    definitions: &[Definition],
    overridden: &BTreeSet<&str>,
) -> Option<Edit> {
    let tokens = &part.tokens;
    let token = &tokens[index];
    let name = &*token.text;
    let is_import =
        token.within.import && tokens.is_path_head(index) && tokens.at(index + 1) != "::";
    let is_call = tokens.is_macro_call(index) && !matches!(tokens.before(index, 1), "::" | "$");
    if !is_import && !is_call {
        return None;
    }
    let may_mean_solutions = is_call
        && token.within.exported_macro
        && overridden.contains(name)
        && !part.has_word("local_inner_macros");
    let in_scope = definitions
        .iter()
        .rfind(|definition| definition.name == name && definition.scope.contains(&index));
    let means_exported = match in_scope {
        Some(definition) => definition.is_exported,
        // The body of a macro may call one that is defined only after it.
        None => token.within.macro_rules && !is_std_macro(name),
    };
    if may_mean_solutions || !means_exported {
        return None;
    }
    let mut path = format!("crate::{}", unique_name(part, name));
    if is_import && tokens.at(index + 1) != "as" {
        path += &format!(" as {}", spelled(name));
    }
    Some(Edit::replace(token.span.clone(), path))
}

/// The `cfg` attributes on the item at `keyword` and on the modules around it, as source text.
fn conditions(part: &Part, keyword: usize) -> String {
    let tokens = &part.tokens;
    let mut starts = tokens.attributes(keyword);
    for opening in tokens.groups_around(keyword) {
        if let Some(module) = tokens.module_keyword(opening) {
            starts.extend(tokens.attributes(module));
        }
        starts.extend(tokens.inner_attributes(opening + 1));
    }
    let mut conditions = String::new();
    for start in starts {
        let closing = tokens.attribute_end(start);
        let opening = tokens[closing].partner;
        if tokens.at(opening + 1) == "cfg" {
            conditions += &format!("#{}\n", &part.text[tokens.span(opening, closing)]);
        }
    }
    conditions
}

/// Whether a macro that the solution defines, itself or by calling one, has the name of one that a
/// library calls or imports by its bare name.
pub fn would_shadow(solution: &Part, libraries: &[Part]) -> bool {
    let mut defined = BTreeSet::new();
    for index in 0..solution.tokens.len() {
        if let ["macro_rules", "!", name] = solution.tokens.ahead(index) {
            defined.insert(name);
        }
    }
    for Part { tokens, .. } in libraries {
        for (index, token) in tokens.iter().enumerate() {
            if token.within.exported_macro
                && let ["macro_rules", "!", name] = tokens.ahead(index)
            {
                defined.insert(name);
            }
        }
    }
    // A name that a macro fills in can be any word that the solution gives to a macro.
    if defined.contains("$") {
        for (index, token) in solution.tokens.iter().enumerate() {
            if token.within.macro_call && !solution.tokens.is_macro_call(index) {
                defined.insert(&token.text);
            }
        }
    }
    libraries.iter().any(|Part { tokens, .. }| {
        let is_bare = |index: usize| match tokens.before(index, 1) {
            "use" => true,
            "::" => false,
            _ => tokens.is_macro_call(index),
        };
        (0..tokens.len()).any(|index| defined.contains(tokens.at(index)) && is_bare(index))
    })
}
