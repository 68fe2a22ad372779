//! An input of either form, as one list of tokens.

use crate::description::value::Notation;
use judgekit::kit::leetcode::value::{Value, ValueKind, ValueReader};
use std::borrow::Cow;

#[derive(Clone, PartialEq)]
pub enum InputToken<'a> {
    Word(Cow<'a, str>),
    /// A string of JSON's.
    Quoted(String),
    /// Only LeetCode's form has lists, and only the plain form has the ends of lines.
    Open,
    Close,
    LineEnd,
}

/// Each token with the number of its line.
pub type InputTokens<'a> = Vec<(InputToken<'a>, u64)>;

pub fn of(text: &str, form: Notation) -> judgekit::Result<InputTokens<'_>> {
    let (text, mut tokens) = (text.trim_start_matches('\u{feff}'), Vec::new());
    if form == Notation::LeetCode {
        let mut reader = ValueReader::of_text(text);
        while !reader.ahead()?.is_empty() {
            flatten(reader.labelled_value("an argument")?, &mut tokens);
        }
        return Ok(tokens);
    }
    for (number, line) in (1..).zip(text.lines()) {
        tokens.extend(
            line.split_whitespace()
                .map(|word| (InputToken::Word(word.into()), number)),
        );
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
            items.into_iter().for_each(|item| flatten(item, tokens));
            InputToken::Close
        }
    };
    tokens.push((token, line));
}

/// A binary tree's nodes from left to right, given its level order. Nothing if that is no tree.
pub fn left_to_right<'a>(written: &[(InputToken<'a>, u64)]) -> Option<InputTokens<'a>> {
    let is_node = |index: &usize| written[*index].0 != InputToken::Word("null".into());
    let nodes: Vec<_> = (0..written.len()).filter(is_node).collect();
    // The node that comes `rank`th has its children at `2 * rank + 1` and the place after.
    let child = |rank: usize, side: usize| nodes.binary_search(&(2 * rank + side)).ok();
    if nodes
        .iter()
        .enumerate()
        .any(|(rank, &index)| index > 2 * rank)
    {
        return None;
    }
    let (mut ordered, mut above, mut next) = (Vec::new(), Vec::new(), nodes.first().map(|_| 0));
    loop {
        above.extend(std::iter::successors(next, |&rank| child(rank, 1)));
        let Some(rank) = above.pop() else {
            return Some(ordered);
        };
        ordered.push(written[nodes[rank]].clone());
        next = child(rank, 2);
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
