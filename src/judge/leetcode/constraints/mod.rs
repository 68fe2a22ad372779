//! Turns a page's `Constraints` into an input description.
//!
//! `text` finds the lines. `formulas`, `sentences` and `alphabets` read each into `facts` about the
//! function's `arguments`. `bounds` orders those, and `writing` makes the description of them.
//!
//! The page's examples are the test of that reading. A line is kept only if they satisfy the
//! description with it, and any other is left as a comment.

mod alphabets;
mod arguments;
mod bounds;
mod facts;
mod formulas;
mod sentences;
#[cfg(test)]
mod tests;
mod text;
mod writing;

use super::examples::PageExample;
use super::interface::Parameter;
use super::types::RustType;
use crate::description::{DOUBTS, Description, Notation};
use crate::process::escape::printable;
use arguments::Signature;
use facts::{Fact, PathStep, Place, Quantity, Term, TermPart};
use writing::Written;

/// A longer list is no list of constraints, and each of its lines costs a trial.
const MOST_LINES: usize = 60;
const LONGEST_LINE: usize = 500;

pub struct Described {
    pub text: String,
    /// The comments in it, which say what it lacks.
    pub doubts: Vec<String>,
}

/// Nothing if the page has no constraints, or no description fits its examples.
pub fn describe(
    statement: &str,
    parameters: &[Parameter],
    examples: &[PageExample],
) -> Option<Described> {
    let lines = text::lines(statement);
    (1..=MOST_LINES).contains(&lines.len()).then_some(())?;
    let arguments = Signature::new(parameters, examples, statement, &lines);
    let has_superscripts = lines.iter().any(|line| line.contains('^'));
    let read = |line: &String| {
        (line.len() <= LONGEST_LINE)
            .then(|| sentences::read_line(line, has_superscripts, &arguments))?
    };
    let readings: Vec<_> = lines.iter().map(read).collect();
    let facts_of = |kept: &[bool]| -> Vec<Fact> {
        readings
            .iter()
            .zip(kept)
            .filter(|(_, is_kept)| **is_kept)
            .flat_map(|(reading, _)| reading.clone())
            .flatten()
            .collect()
    };

    let mut kept: Vec<_> = readings.iter().map(Option::is_some).collect();
    if attempt(&arguments, &facts_of(&kept)).is_none() {
        kept.fill(false);
        // A line may need a later one, as `1 <= n <= 9` needs `n == nums.length`, so each gets two turns.
        for line in (0..lines.len())
            .chain(0..lines.len())
            .filter(|&number| readings[number].is_some())
        {
            if !std::mem::replace(&mut kept[line], true) {
                kept[line] = attempt(&arguments, &facts_of(&kept)).is_some();
            }
        }
    }
    let mut facts = facts_of(&kept);
    let rectangles = unsaid_rectangles(&lines, &facts, &arguments);
    for likely in [
        unsaid_trees(&facts),
        unsaid_orders(statement, &arguments),
        rectangles,
    ]
    .concat()
    {
        let more = [&facts[..], &[likely]].concat();
        facts = attempt(&arguments, &more).map_or(facts, |_| more);
    }

    let Written {
        lines: fields,
        guesses,
    } = attempt(&arguments, &facts)?;
    let [not_understood, guessed] = DOUBTS;
    let left_out = lines
        .iter()
        .zip(kept)
        .filter(|(_, is_kept)| !is_kept)
        .map(|(line, _)| format!("{not_understood} {}", printable(line)));
    let doubts: Vec<_> = left_out
        .chain(
            guesses
                .iter()
                .map(|what| format!("{guessed} {what}, from the examples")),
        )
        .collect();
    Some(Described {
        text: [fields, doubts.clone()].concat().join("\n") + "\n",
        doubts,
    })
}

/// The description of the `facts`, if there is one that the examples satisfy.
fn attempt(arguments: &Signature, facts: &[Fact]) -> Option<Written> {
    let written = writing::write(arguments, facts)?;
    let description = Description::new(&written.lines.join("\n"), "", Notation::LeetCode).ok()?;
    arguments
        .examples
        .iter()
        .all(|example| description.check(&example.input).is_ok())
        .then_some(written)
}

/// Often only the prose says that `n - 1` edges form a tree. If the examples' do, ours should too.
fn unsaid_trees(facts: &[Fact]) -> Vec<Fact> {
    let minus_one = ["-", "1"].map(|text| TermPart::Text(text.into()));
    let tree = |fact: &Fact| match fact {
        Fact::Comparison(it)
            if it.relation == "==" && it.sides.iter().any(|term| term.0.ends_with(&minus_one)) =>
        {
            match it.sides.iter().find_map(|side| side.alone())? {
                Quantity::Length(edges) if edges.path.is_empty() => {
                    Some(Fact::Graph(edges.clone(), "tree"))
                }
                _ => None,
            }
        }
        _ => None,
    };
    facts.iter().filter_map(tree).collect()
}

/// The same holds for a binary search tree, and for a sorted array.
fn unsaid_orders(statement: &str, arguments: &Signature) -> Vec<Fact> {
    let has_search_tree = text::pattern!(r"(?i)binary search tree|\bBST\b").is_match(statement);
    let has_sorted = text::pattern!(r"(?i)\bgiven\b[^.]*\bsorted\b").is_match(statement);
    let order = |place: Place| match arguments.kind(&place)? {
        RustType::Tree if has_search_tree => Some(Fact::Order(place, "increasing")),
        RustType::List if has_sorted => Some(Fact::Order(place, "sorted")),
        RustType::Vec(item)
            if has_sorted && matches!(*item, RustType::Integer(_)) && place.path.is_empty() =>
        {
            Some(Fact::Order(place, "sorted"))
        }
        _ => None,
    };
    arguments
        .places(|_| true)
        .into_iter()
        .filter_map(order)
        .collect()
}

/// And for a matrix, whose rows all have one length. Strings count as rows only after `s[0].length`.
fn unsaid_rectangles(lines: &[String], facts: &[Fact], arguments: &Signature) -> Vec<Fact> {
    let has_first_row = lines.iter().any(|line| line.contains("[0].length"));
    let is_row = |kind: &RustType| {
        matches!(kind, RustType::Vec(_)) || *kind == RustType::String && has_first_row
    };
    let mut rectangles = Vec::new();
    for rows in arguments
        .places(is_row)
        .into_iter()
        .filter(|rows| rows.path == [PathStep::Each])
    {
        let width = Quantity::Free(format!(
            "{}_width",
            arguments.parameters[rows.argument].name
        ));
        let length = Quantity::Length(rows);
        let is_tied = facts.iter().any(|fact| match fact {
            Fact::Comparison(tie) => {
                tie.relation == "==" && tie.quantities().any(|own| *own == length)
            }
            _ => false,
        });
        if !is_tied {
            rectangles.push(Fact::comparison(Term::of(length), "==", Term::of(width)));
        }
    }
    rectangles
}
