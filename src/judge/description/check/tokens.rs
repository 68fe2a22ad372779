//! Cuts an input, in either notation, into one list of tokens.

use crate::description::value::Notation;
use judgekit::kit::leetcode::value::{Value, ValueKind, ValueReader};
use std::borrow::Cow;

#[derive(Clone, PartialEq)]
pub enum InputToken<'a> {
    Word(Cow<'a, str>),
    /// A JSON string.
    Quoted(String),
    /// The start of a list. Only LeetCode's notation has lists.
    Open,
    Close,
    /// The end of a line. Only the plain notation has these.
    LineEnd,
}

/// Each token with the number of its line.
pub type InputTokens<'a> = Vec<(InputToken<'a>, u64)>;

pub fn of(text: &str, notation: Notation) -> judgekit::Result<InputTokens<'_>> {
    let text = text.trim_start_matches('\u{feff}');
    let mut tokens = Vec::new();
    if notation == Notation::LeetCode {
        let mut reader = ValueReader::of_text(text);
        while !reader.ahead()?.is_empty() {
            flatten(reader.labelled_value("an argument")?, &mut tokens);
        }
        return Ok(tokens);
    }
    for (number, line) in (1..).zip(text.lines()) {
        for word in line.split_whitespace() {
            tokens.push((InputToken::Word(word.into()), number));
        }
        tokens.push((InputToken::LineEnd, number));
    }
    Ok(tokens)
}

fn flatten(Value { kind, line, .. }: Value, tokens: &mut InputTokens) {
    let token = match kind {
        ValueKind::Null => InputToken::Word("null".into()),
        ValueKind::Boolean(value) => InputToken::Word(value.to_string().into()),
        ValueKind::Integer(value) => InputToken::Word(value.to_string().into()),
        ValueKind::Float(value) => InputToken::Word(value.to_string().into()),
        ValueKind::Text(text) => InputToken::Quoted(text),
        ValueKind::List(items) => {
            tokens.push((InputToken::Open, line));
            for item in items {
                flatten(item, tokens);
            }
            InputToken::Close
        }
    };
    tokens.push((token, line));
}

/// Returns a binary tree's nodes from left to right, or `None` if a node has no parent.
///
/// `written` is the tree in level order. The *rank* of a node counts the nodes before it, without
/// the nulls. The children of rank `r` are written at `2 * r + 1` and `2 * r + 2`. For example,
/// `[2,1,4,null,null,3]` gives 1, 2, 3, 4.
pub fn left_to_right<'a>(written: &[(InputToken<'a>, u64)]) -> Option<InputTokens<'a>> {
    let null = InputToken::Word("null".into());
    // The index in `written` of each rank.
    let mut indices = Vec::new();
    for (index, (token, _)) in written.iter().enumerate() {
        if *token != null {
            let rank = indices.len();
            if index > 2 * rank {
                return None;
            }
            indices.push(index);
        }
    }

    // An in-order traversal with its own stack, because the tree may be very deep.
    let mut ordered = Vec::new();
    let mut ancestors = Vec::new();
    let mut next = indices.binary_search(&0).ok();
    loop {
        while let Some(rank) = next {
            ancestors.push(rank);
            next = indices.binary_search(&(2 * rank + 1)).ok();
        }
        let Some(rank) = ancestors.pop() else {
            return Some(ordered);
        };
        ordered.push(written[indices[rank]].clone());
        next = indices.binary_search(&(2 * rank + 2)).ok();
    }
}

impl std::fmt::Display for InputToken<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Word(word) => write!(formatter, "{word:.40}"),
            Self::Quoted(text) => write!(formatter, "\"{text:.40}\""),
            Self::Open => formatter.write_str("a list"),
            Self::Close => formatter.write_str("the end of a list"),
            Self::LineEnd => formatter.write_str("the end of a line"),
        }
    }
}
