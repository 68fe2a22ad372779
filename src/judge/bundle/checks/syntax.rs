//! Finds the syntax that has come since Rust 1.75, the oldest compiler on any judge that we know.
//!
//! This reads tokens, so that it also sees into macros.

use super::versions::Novelty;
use crate::sites::RustVersion;
use crate::syntax::tokens::Tokens;
use std::ops::Range;

/// These came into the prelude with Rust 1.80.
const NEW_IN_PRELUDE: [&str; 4] = ["size_of", "size_of_val", "align_of", "align_of_val"];

pub fn novelties(tokens: &Tokens) -> Vec<Novelty> {
    let mut found = Vec::new();
    let mut add = |index: usize, (what, minor): (&str, u32)| {
        let offset = tokens[index].span.start;
        found.push(Novelty {
            offset,
            what: what.into(),
            since: RustVersion(minor),
        });
    };
    for index in 0..tokens.len() {
        if let Some(novelty) = novelty_at(tokens, index) {
            add(index, novelty);
        }
        for at in pattern_near(tokens, index).unwrap_or_default() {
            let is_open = matches!(
                tokens.at(at + 1),
                "=" | "," | ")" | "]" | "}" | "|" | "=>" | "if"
            );
            if tokens.at(at) == ".." && !is_open {
                add(at, ("a pattern such as `0..10`, unlike `0..=9`,", 80));
            }
        }
    }
    found
}

/// What starts at `index`, and the minor version that brought it.
fn novelty_at(tokens: &Tokens, index: usize) -> Option<(&str, u32)> {
    let (previous, within) = (tokens.before(index, 1), tokens[index].within);
    let is_in_call_of = |name: &str| {
        tokens
            .groups_around(index)
            .any(|at| tokens.before(at, 2) == name)
    };
    let rest_of_condition = || {
        tokens
            .siblings(index)
            .take_while(|&at| !matches!(tokens.at(at), "{" | ";"))
    };
    Some(match tokens.ahead::<4>(index) {
        [text, ..]
            if ["c\"", "cr\"", "cr#"]
                .iter()
                .any(|start| text.starts_with(start)) =>
        {
            ("a literal such as `c\"text\"`", 77)
        }
        ["offset_of", "!", ..] if !is_declared(tokens, index) => ("`offset_of!`", 77),
        ["const", "{", ..] if !is_in_call_of("thread_local") => ("a block `const { }`", 79),
        [_, "<", name, ":"] if is_bound_on_argument(tokens, index, name) => {
            ("a bound such as `Iterator<Item: Copy>`", 79)
        }
        ["=", "if" | "match", ..] if borrows_in_a_branch(tokens, index) => {
            ("a `let` that borrows a new value in a branch", 79)
        }
        [name, "(" | "::", ..]
            if NEW_IN_PRELUDE.contains(&name) && !matches!(previous, "::" | "." | "fn") =>
        {
            Some(("`size_of` or its like, without `use std::mem`,", 80))
                .filter(|_| !is_declared(tokens, index))?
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
        ["let", ..] if matches!(previous, "if" | "while") => {
            let is_and = |at: usize| tokens.ahead(at) == ["&", "&"] && tokens.before(at, 1) != "=";
            let mut value = rest_of_condition().skip_while(|&at| tokens.at(at) != "=");
            let is_guard = rest_of_condition().any(|at| tokens.at(at) == "=>");
            if is_guard {
                ("an `if let` guard", 95)
            } else if value.any(is_and) {
                ("`if let … &&`", 88)
            } else {
                return None;
            }
        }
        ["cfg", "(", "true" | "false", ")"] => ("`cfg(true)`", 88),
        [";", "_", "]", _] => ("`_` as an array's length", 89),
        ["cfg_select", "!", ..] if !is_declared(tokens, index) => ("`cfg_select!`", 95),
        _ => return None,
    })
}

/// Whether the module that has the name at `index` may get that name from elsewhere than the prelude.
fn is_declared(tokens: &Tokens, index: usize) -> bool {
    let name = tokens.at(index);
    (0..tokens.len()).any(
        |at| match [tokens.before(at, 2), tokens.before(at, 1), tokens.at(at)] {
            ["mem", "::", "*"] => NEW_IN_PRELUDE.contains(&name),
            ["macro_rules", "!", word] | [_, "fn", word] => word == name,
            [.., word] => word == name && tokens[at].within.import && tokens.at(index + 1) != "!",
        },
    )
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
    let is_new_value = |at: usize| match tokens.ahead(at) {
        ["&", "mut", name, next] | ["&", name, next, _] => {
            matches!(
                (name, next),
                ("vec" | "format", "!") | ("Vec" | "String", "::")
            )
        }
        _ => false,
    };
    let is_whole_branch = |&at: &usize| {
        let mut rest = tokens
            .siblings(at)
            .take_while(|&next| tokens.at(next) != ",");
        matches!(tokens.before(at, 1), "{" | "=>") && rest.all(|next| tokens.at(next) != ";")
    };
    let statement = tokens
        .siblings(index)
        .take_while(|&at| tokens.at(at) != ";");
    let blocks = statement.filter(|&at| tokens.at(at) == "{");
    let mut branches = blocks
        .flat_map(|block| tokens.siblings(block + 1))
        .filter(is_whole_branch);
    tokens.before(index, 2) == "let" && branches.any(is_new_value)
}

/// The newest thing that the `const fn` at `index` does.
fn in_const_function(tokens: &Tokens, index: usize) -> Option<(&str, u32)> {
    let keyword = tokens.siblings(index).find(|&at| tokens.at(at) == "fn")?;
    let body = tokens.function_body(keyword)?;
    if (keyword..tokens[body].partner).any(|at| tokens.ahead(at) == ["&", "mut"]) {
        return Some(("`&mut` in a `const fn`", 83));
    }
    let has_floats = (keyword..body).any(|at| matches!(tokens.at(at), "f32" | "f64"));
    let computes = (body..tokens[body].partner).any(|at| matches!(tokens.at(at), "+" | "*" | "/"));
    (has_floats && computes).then_some(("arithmetic on floats in a `const fn`", 82))
}

/// The tokens of the pattern that the token at `index` introduces or ends.
fn pattern_near(tokens: &Tokens, index: usize) -> Option<Range<usize>> {
    let until = |start: usize, ends: &[&str]| {
        let is_end = |&at: &usize| ends.contains(&tokens.at(at)) && tokens.before(at, 1) != "..";
        let group_end = || {
            tokens
                .siblings(start)
                .last()
                .map_or(start, |last| tokens[last].partner + 1)
        };
        start
            ..tokens
                .siblings(start)
                .find(is_end)
                .unwrap_or_else(group_end)
    };
    match tokens.ahead(index) {
        ["let", _] => Some(until(index + 1, &["=", ":", ";"])),
        ["matches", "!"] => {
            let comma = tokens
                .siblings(index + 3)
                .find(|&at| tokens.at(at) == ",")?;
            Some(until(comma + 1, &["if"]))
        }
        ["=>", _] if is_in_match(tokens, index) => {
            Some(until(start_of_arm(tokens, index), &["if", "=>"]))
        }
        _ => None,
    }
}

fn is_in_match(tokens: &Tokens, index: usize) -> bool {
    let Some(mut at) = tokens
        .enclosing(index)
        .filter(|&opening| tokens.at(opening) == "{")
    else {
        return false;
    };
    let is_macros_body = tokens.before(at, 1) == "!";
    while at > 0 && !matches!(tokens.before(at, 1), "match" | ";" | "{" | "}" | "(" | "[") {
        at = tokens[at - 1].partner;
    }
    !is_macros_body && tokens.before(at, 1) == "match"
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

    /// The minor version that `code` needs. `.ci/run` holds these cases against rustc 1.75 itself.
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
