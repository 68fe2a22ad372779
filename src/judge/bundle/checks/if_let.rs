//! Rewrites `if let` as `match`, where `editions` finds that edition 2024 changes its meaning.

use crate::syntax::text::{Edit, Text};
use crate::syntax::tokens::Tokens;
use std::collections::HashSet;

/// Turns each `if let … else` that has a line among the `places` into a `match`, which keeps its
/// temporaries through both branches in every edition, as `if let` did before 2024.
pub fn with_matches(text: &Text, tokens: &Tokens, places: &HashSet<String>) -> Text {
    let mut edits = Vec::new();
    for start in (0..tokens.len()).filter(|&index| tokens.ahead(index) == ["if", "let"]) {
        let Some(Conditional {
            equals: Some(equals),
            block,
            last,
        }) = conditional_at(tokens, start)
        else {
            continue;
        };
        let is_blamed = tokens[start..=last]
            .iter()
            .any(|token| places.contains(&text.place(token.span.start)));
        let otherwise = tokens[block].partner + 1;
        if !is_blamed || otherwise > last {
            continue;
        }
        let (opening, closing) = if tokens.before(start, 1) == "else" {
            ("{ match", " } }")
        } else {
            ("match", " }")
        };
        let pattern = &text[tokens.span(start + 2, equals - 1)];
        edits.push(Edit::replace(tokens.span(start, equals), opening));
        edits.push(Edit::insert(
            tokens[block].span.start,
            format!("{{ {pattern} => "),
        ));
        edits.push(Edit::replace(tokens[otherwise].span.clone(), "_ =>"));
        edits.push(Edit::insert(tokens[last].span.end, closing));
    }
    text.edited(edits)
}

/// The indices of the parts of an `if`.
struct Conditional {
    /// The `=` of an `if let`.
    equals: Option<usize>,
    /// The `{` of its first branch.
    block: usize,
    /// The `}` of its last branch.
    last: usize,
}

/// Finds the parts of the `if` at `start`. Returns `None` if its condition has a block of its own,
/// which only a parser could tell from a branch.
fn conditional_at(tokens: &Tokens, start: usize) -> Option<Conditional> {
    let is_equals = |&index: &usize| tokens.at(index) == "=" && tokens.before(index, 1) != "..";
    let mut equals = None;
    if tokens.at(start + 1) == "let" {
        equals = tokens.siblings(start).find(is_equals);
    }
    let mut condition = tokens.siblings(equals.unwrap_or(start) + 1);
    let block =
        condition.find(|&index| matches!(tokens.at(index), "{" | "if" | "match" | "unsafe"))?;
    if tokens.at(block) != "{" {
        return None;
    }
    let end = tokens[block].partner;
    let last = match tokens.ahead(end + 1) {
        ["else", "{"] => tokens[end + 2].partner,
        ["else", _] => conditional_at(tokens, end + 2)?.last,
        _ => end,
    };
    Some(Conditional {
        equals,
        block,
        last,
    })
}

#[cfg(test)]
mod tests {
    use super::{HashSet, Text, Tokens, with_matches};

    #[test]
    fn a_chain_becomes_nested_matches_and_a_lone_branch_stays() {
        let text = Text::from(
            "if let P { a: 1..=2 } = f() { A } else if let Q = g() { B } else if c { C } else { D }; \
             if let R = h() { E } if d { F } else { G }",
        );
        let places = HashSet::from([text.place(0)]);
        assert_eq!(
            &*with_matches(&text, &Tokens::of(&text).unwrap(), &places),
            "match f() { P { a: 1..=2 } => { A } _ => { match g() { Q => { B } _ => if c { C } else { D } } } }; \
             if let R = h() { E } if d { F } else { G }"
        );
    }
}
