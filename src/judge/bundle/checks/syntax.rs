//! Finds the syntax that has come since Rust 1.75, the oldest compiler on any judge that we know.
//!
//! This reads tokens, so that it also sees into macros.

use super::versions::Novelty;
use crate::sites::RustVersion;
use crate::syntax::tokens::Tokens;
use std::ops::Range;

/// The functions that came into the prelude with Rust 1.80.
const NEW_IN_PRELUDE: [&str; 4] = ["size_of", "size_of_val", "align_of", "align_of_val"];

/// Each use of newer syntax among the `tokens`.
pub fn novelties(tokens: &Tokens) -> Vec<Novelty> {
    let novelty = |index: usize, what: &str, minor: u32| Novelty {
        offset: tokens[index].span.start,
        what: what.into(),
        since: RustVersion(minor),
    };
    let mut found = Vec::new();
    for index in 0..tokens.len() {
        if let Some((what, minor)) = novelty_at(tokens, index) {
            found.push(novelty(index, what, minor));
        }
        for position in pattern_near(tokens, index).unwrap_or_default() {
            if is_exclusive_range(tokens, position) {
                let what = "a pattern such as `0..10` (but not `0..=9`)";
                found.push(novelty(position, what, 80));
            }
        }
    }
    found
}

/// Whether the token at `index`, in a pattern, is a `..` with an end after it.
fn is_exclusive_range(tokens: &Tokens, index: usize) -> bool {
    tokens.at(index) == ".."
        && !matches!(
            tokens.at(index + 1),
            "=" | "," | ")" | "]" | "}" | "|" | "=>" | "if"
        )
}

/// The newer syntax that starts at `index`, and the minor version that brought it.
fn novelty_at(tokens: &Tokens, index: usize) -> Option<(&str, u32)> {
    let previous = tokens.before(index, 1);
    let within = tokens[index].within;
    Some(match tokens.ahead::<4>(index) {
        [text, ..] if is_c_string(text) => ("a literal such as `c\"text\"`", 77),
        ["offset_of", "!", ..] if !is_declared(tokens, index) => ("`offset_of!`", 77),
        ["const", "{", ..] if !is_in_call_of(tokens, index, "thread_local") => {
            ("a block `const { }`", 79)
        }
        [_, "<", name, ":"] if is_bound_on_argument(tokens, index, name) => {
            ("a bound such as `Iterator<Item: Copy>`", 79)
        }
        ["=", "if" | "match", ..] if borrows_in_a_branch(tokens, index) => {
            ("a `let` that borrows a new value in a branch", 79)
        }
        [name, "(" | "::", ..]
            if NEW_IN_PRELUDE.contains(&name)
                && !matches!(previous, "::" | "." | "fn")
                && !is_declared(tokens, index) =>
        {
            ("`size_of` or `align_of` without `use std::mem`", 80)
        }
        ["expect", "(", ..] if within.attribute => ("`#[expect]`", 81),
        ["reason", "=", ..] if within.attribute => ("a lint's `reason`", 81),
        ["&", "raw", "const" | "mut", _] => ("`&raw`", 82),
        ["use", "<", ..] => ("`use<..>`", 82),
        ["unsafe", "(", ..] if within.attribute => ("`#[unsafe(..)]`", 82),
        // A macro may have a rule for each edition.
        ["unsafe", "extern", "{", _] | ["unsafe", "extern", _, "{"] if !within.macro_rules => {
            ("`unsafe extern`", 82)
        }
        ["const", "fn", ..] | ["const", "unsafe", "fn", _] => in_const_function(tokens, index)?,
        ["expr_2021", ..] => ("`expr_2021`", 83),
        ["async", "|", ..] | ["async", "move", "|", _] => ("an `async` closure", 85),
        ["let", ..] if previous == "&" => ("`&& let`", 88),
        ["let", ..] if matches!(previous, "if" | "while") => in_let_condition(tokens, index)?,
        ["cfg", "(", "true" | "false", ")"] => ("`cfg(true)`", 88),
        [";", "_", "]", _] => ("`_` as an array's length", 89),
        ["cfg_select", "!", ..] if !is_declared(tokens, index) => ("`cfg_select!`", 95),
        _ => return None,
    })
}

fn is_c_string(token: &str) -> bool {
    ["c\"", "cr\"", "cr#"]
        .iter()
        .any(|start| token.starts_with(start))
}

/// Whether the token at `index` is among the arguments of the macro `name`.
fn is_in_call_of(tokens: &Tokens, index: usize, name: &str) -> bool {
    tokens
        .groups_around(index)
        .any(|opening| tokens.before(opening, 2) == name)
}

/// The newer syntax in the `if let` or `while let` whose `let` is at `index`.
fn in_let_condition(tokens: &Tokens, index: usize) -> Option<(&str, u32)> {
    let condition: Vec<usize> = tokens
        .siblings(index)
        .take_while(|&position| !matches!(tokens.at(position), "{" | ";"))
        .collect();
    if condition
        .iter()
        .any(|&position| tokens.at(position) == "=>")
    {
        return Some(("an `if let` guard", 95));
    }
    let mut value = condition
        .into_iter()
        .skip_while(|&position| tokens.at(position) != "=");
    let has_and = value
        .any(|position| tokens.ahead(position) == ["&", "&"] && tokens.before(position, 1) != "=");
    has_and.then_some(("`if let … &&`", 88))
}

/// Whether the module that has the name at `index` may get that name from elsewhere than the
/// prelude.
fn is_declared(tokens: &Tokens, index: usize) -> bool {
    let name = tokens.at(index);
    let module = module_around(tokens, index);
    let is_in_module = |position: usize| module_around(tokens, position) == module;
    let has_glob = (0..tokens.len()).any(|position| {
        tokens[position].within.import && tokens.at(position) == "*" && is_in_module(position)
    });
    // A glob or a macro can bring the name from any other module.
    let is_open = has_glob || tokens[index].within.macro_rules;
    let is_in_reach = |position: usize| is_open || is_in_module(position);
    (0..tokens.len()).any(|position| match tokens.preceding(position + 1) {
        ["mem", "::", "*"] => NEW_IN_PRELUDE.contains(&name) && is_in_reach(position),
        ["macro_rules", "!", word] => word == name,
        [_, "fn", word] => word == name && is_in_reach(position),
        [.., word] => {
            let is_imported = word == name && tokens[position].within.import;
            is_imported && tokens.at(index + 1) != "!" && is_in_reach(position)
        }
    })
}

/// The opening brace of the innermost module that has the token at `index`.
fn module_around(tokens: &Tokens, index: usize) -> Option<usize> {
    std::iter::successors(tokens.enclosing(index), |&inner| tokens.enclosing(inner))
        .find(|&opening| tokens.module_keyword(opening).is_some())
}

/// Tells `Iterator<Item: Copy>` from the parameters of an item, as in `fn f<T: Copy>`.
fn is_bound_on_argument(tokens: &Tokens, index: usize, name: &str) -> bool {
    let keyword = tokens.before(index, if tokens.is_variable(index) { 2 } else { 1 });
    tokens.at(index).starts_with(char::is_uppercase)
        && name.starts_with(char::is_uppercase)
        && !matches!(
            keyword,
            "fn" | "struct" | "enum" | "trait" | "type" | "union"
        )
        && !tokens[index].within.macro_call
}

/// Whether the `=` at `index` is that of `let name = if … { &make() } …`, or the same with `match`.
fn borrows_in_a_branch(tokens: &Tokens, index: usize) -> bool {
    let is_new_value = |position: usize| match tokens.ahead(position) {
        ["&", "mut", name, next] | ["&", name, next, _] => {
            matches!(
                (name, next),
                ("vec" | "format", "!") | ("Vec" | "String", "::")
            )
        }
        _ => false,
    };
    let is_whole_branch = |&position: &usize| {
        let mut rest = tokens
            .siblings(position)
            .take_while(|&next| tokens.at(next) != ",");
        matches!(tokens.before(position, 1), "{" | "=>") && rest.all(|next| tokens.at(next) != ";")
    };
    let statement = tokens
        .siblings(index)
        .take_while(|&position| tokens.at(position) != ";");
    let blocks = statement.filter(|&position| tokens.at(position) == "{");
    let mut branches = blocks
        .flat_map(|block| tokens.siblings(block + 1))
        .filter(is_whole_branch);
    tokens.before(index, 2) == "let" && branches.any(is_new_value)
}

/// The newest thing that the `const fn` at `index` does.
fn in_const_function(tokens: &Tokens, index: usize) -> Option<(&str, u32)> {
    let keyword = tokens
        .siblings(index)
        .find(|&position| tokens.at(position) == "fn")?;
    let body = tokens.function_body(keyword)?;
    if (keyword..tokens[body].partner).any(|position| tokens.ahead(position) == ["&", "mut"]) {
        return Some(("`&mut` in a `const fn`", 83));
    }
    let has_floats = (keyword..body).any(|position| matches!(tokens.at(position), "f32" | "f64"));
    let computes =
        (body..tokens[body].partner).any(|position| matches!(tokens.at(position), "+" | "*" | "/"));
    (has_floats && computes).then_some(("arithmetic on floats in a `const fn`", 82))
}

/// The tokens of the pattern that the token at `index` introduces or ends.
fn pattern_near(tokens: &Tokens, index: usize) -> Option<Range<usize>> {
    let until = |start: usize, ends: &[&str]| start..end_of_pattern(tokens, start, ends);
    match tokens.ahead(index) {
        ["let", _] => Some(until(index + 1, &["=", ":", ";"])),
        ["matches", "!"] => {
            let comma = tokens
                .siblings(index + 3)
                .find(|&position| tokens.at(position) == ",")?;
            Some(until(comma + 1, &["if"]))
        }
        ["=>", _] if is_in_match(tokens, index) => {
            Some(until(start_of_arm(tokens, index), &["if", "=>"]))
        }
        _ => None,
    }
}

/// The first of the `ends` from `start` on, or else the end of the group.
fn end_of_pattern(tokens: &Tokens, start: usize, ends: &[&str]) -> usize {
    let mut end = start;
    for index in tokens.siblings(start) {
        if ends.contains(&tokens.at(index)) && tokens.before(index, 1) != ".." {
            return index;
        }
        end = tokens[index].partner + 1;
    }
    end
}

/// Whether the token at `index` stands directly inside the braces of a `match`.
fn is_in_match(tokens: &Tokens, index: usize) -> bool {
    let Some(mut position) = tokens
        .enclosing(index)
        .filter(|&opening| tokens.at(opening) == "{")
    else {
        return false;
    };
    let is_macros_body = tokens.before(position, 1) == "!";
    while position > 0
        && !matches!(
            tokens.before(position, 1),
            "match" | ";" | "{" | "}" | "(" | "["
        )
    {
        position = tokens[position - 1].partner;
    }
    !is_macros_body && tokens.before(position, 1) == "match"
}

/// The first token of the arm whose `=>` is at `arrow`.
fn start_of_arm(tokens: &Tokens, arrow: usize) -> usize {
    let mut start = arrow;
    loop {
        // Braces end the arm before, unless they are those of a struct's pattern.
        let is_in_pattern = matches!(tokens.at(start), "=>" | "|" | "if");
        match tokens.before(start, 1) {
            "," | "{" => return start,
            "}" if !is_in_pattern => return start,
            _ => start = tokens[start - 1].partner,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Tokens, novelties};

    /// The minor version that `code` needs. `.ci/run` checks these cases with rustc 1.75 itself.
    fn needed(code: &str) -> u32 {
        let found = novelties(&Tokens::of(&code.into()).unwrap());
        found
            .iter()
            .map(|novelty| novelty.since.0)
            .max()
            .unwrap_or(75)
    }

    #[test]
    fn each_case_needs_the_version_that_it_is_listed_with() {
        for line in include_str!("syntax_cases.txt")
            .lines()
            .filter(|line| !line.starts_with('#'))
        {
            let (version, code) = line.split_once(' ').unwrap();
            assert_eq!(format!("1.{}", needed(code)), version, "{code}");
        }
    }
}
