//! An exported macro lands at the root of the whole bundle, where its name could clash. So it gets
//! a unique name, and the module of its crate imports it under the old one. A macro that is plainly
//! private to its crate keeps its name.

use super::Part;
use super::part::Exported;
use crate::syntax::spelled;
use crate::syntax::text::Edit;
use std::collections::BTreeSet;
use std::ops::Range;

/// A bare call of one of these means std's macro, unless another is in scope.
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
    scope: Range<usize>,
}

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
    let others = || {
        parts
            .iter()
            .enumerate()
            .filter(|(other, _)| *other != index)
    };
    let is_unshared =
        |name: &&String| name.starts_with("__") && !others().any(|(_, part)| part.has_word(name));
    exported.iter().filter(is_unshared).cloned().collect()
}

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

pub fn rename(part: &Part, exported: &Exported, solution: &Part) -> Vec<Edit> {
    let (tokens, mut edits) = (&part.tokens, Vec::new());
    // An exported macro that calls one of these gets the solution's, where the solution calls it.
    let overridden: BTreeSet<_> = definitions(solution)
        .map(|definition| definition.name)
        .collect();
    let definitions: Vec<_> = definitions(part).collect();
    let mut imports = BTreeSet::new();
    for &Definition { name, keyword, .. } in definitions
        .iter()
        .filter(|definition| definition.is_exported)
    {
        let unique = unique_name(part, name);
        let conditions = conditions(part, keyword);
        imports.insert(format!(
            "{conditions}pub use crate::{unique} as {};\n",
            spelled(name)
        ));
        edits.push(Edit::replace(tokens[keyword + 2].span.clone(), unique));
        if overridden.contains(name) {
            // The crate's own calls still need it under its old name.
            let whole = tokens.span(keyword, tokens[keyword + 3].partner);
            let end = if tokens.at(keyword + 3) == "{" {
                ""
            } else {
                ";"
            };
            let start = tokens
                .attributes(keyword)
                .last()
                .map_or(whole.start, |&index| tokens[index].span.start);
            edits.push(Edit::insert(
                start,
                format!("{conditions}{}{end}\n", &part.text[whole]),
            ));
        }
        // `local_inner_macros` would look for the inner calls at the bundle's root.
        let attribute = tokens.attribute(keyword, "macro_export");
        let arguments = attribute
            .map(|start| start + 3)
            .filter(|&index| tokens.at(index) == "(");
        edits
            .extend(arguments.map(|argument| {
                Edit::replace(tokens.span(argument, tokens[argument].partner), "")
            }));
    }
    edits.push(Edit::insert(
        part.text.len(),
        imports.into_iter().collect::<String>(),
    ));

    for (index, token) in tokens
        .iter()
        .enumerate()
        .filter(|(_, token)| exported.contains(&token.text))
    {
        let name = &*token.text;
        // The path `crate::deps::NAME::__macro` can do without its middle.
        let middle = format!("{}::", part.path.trim_start_matches("crate"));
        if part.unshared_macros.contains(name) && part.text[..token.span.start].ends_with(&middle) {
            edits.push(Edit::replace(
                token.span.start - middle.len()..token.span.start,
                "::",
            ));
        }
        let is_import =
            token.within.import && tokens.is_path_head(index) && tokens.at(index + 1) != "::";
        let is_call = tokens.is_macro_call(index) && !matches!(tokens.before(index, 1), "::" | "$");
        let in_scope = definitions
            .iter()
            .rfind(|definition| definition.name == name && definition.scope.contains(&index));
        // The body of a macro may call one that is defined only after it.
        let is_later = token.within.macro_rules && !is_std_macro(name);
        let is_left_open = is_call
            && token.within.exported_macro
            && overridden.contains(name)
            && !part.has_word("local_inner_macros");
        if (is_import || is_call)
            && !is_left_open
            && in_scope.map_or(is_later, |definition| definition.is_exported)
        {
            let needs_alias = is_import && tokens.at(index + 1) != "as";
            let alias = if needs_alias {
                format!(" as {}", spelled(name))
            } else {
                String::new()
            };
            let path = format!("crate::{}{alias}", unique_name(part, name));
            edits.push(Edit::replace(token.span.clone(), path));
        }
    }
    edits
}

/// The `cfg` attributes on the item at `keyword` and on the modules around it, as source text.
fn conditions(part: &Part, keyword: usize) -> String {
    let tokens = &part.tokens;
    let mut starts = tokens.attributes(keyword);
    for opening in tokens.groups_around(keyword) {
        starts.extend(
            tokens
                .module_keyword(opening)
                .into_iter()
                .flat_map(|index| tokens.attributes(index)),
        );
        starts.extend(tokens.inner_attributes(opening + 1));
    }
    let attributes = starts.into_iter().map(|start| tokens.attribute_end(start));
    let conditions = attributes.filter(|&end| tokens.at(tokens[end].partner + 1) == "cfg");
    conditions
        .map(|end| format!("#{}\n", &part.text[tokens.span(tokens[end].partner, end)]))
        .collect()
}

/// Whether a macro that the solution defines, itself or by calling one, has the name of one that a
/// library calls or imports by its bare name.
pub fn would_shadow(solution: &Part, libraries: &[Part]) -> bool {
    let mut defined = BTreeSet::new();
    for (part, is_solution) in libraries
        .iter()
        .map(|part| (part, false))
        .chain([(solution, true)])
    {
        let tokens = &part.tokens;
        for index in
            (0..tokens.len()).filter(|&position| tokens.ahead(position) == ["macro_rules", "!"])
        {
            if is_solution || tokens[index].within.exported_macro {
                defined.insert(tokens.at(index + 2));
            }
        }
    }
    // A name that a macro fills in can be any word of the solution.
    if defined.contains("$") {
        let arguments = solution
            .tokens
            .iter()
            .enumerate()
            .filter(|(_, token)| token.within.macro_call);
        defined.extend(
            arguments
                .filter(|(at, _)| !solution.tokens.is_macro_call(*at))
                .map(|(_, token)| &*token.text),
        );
    }
    libraries.iter().any(|Part { tokens, .. }| {
        let is_bare = |index: usize| {
            tokens.is_macro_call(index) && tokens.before(index, 1) != "::"
                || tokens.before(index, 1) == "use"
        };
        (0..tokens.len()).any(|index| defined.contains(tokens.at(index)) && is_bare(index))
    })
}
