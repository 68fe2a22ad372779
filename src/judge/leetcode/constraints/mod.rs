//! Turns the `Constraints` of a LeetCode page into an input description: the text from which random
//! inputs are made, in the language of `crate::description`.
//!
//! A [`Signature`] knows the function's arguments and their values in the examples. With its help,
//! each line of the page becomes some [`Fact`]s. A fact is about a [`Place`](facts::Place),
//! such as `nums[i]`, or about a [`Quantity`], which is the value or the length of a place.
//!
//! 1. `text` finds the lines, and cuts them into tokens.
//! 2. `formulas`, `sentences` and `alphabets` read the tokens into facts.
//! 3. `bounds` works out the range of each quantity.
//! 4. `writing` writes the description.
//!
//! ```text
//! signature     fn f(max_gap: i32, nums: Vec<i32>) -> i32
//!
//! page          1 <= maxGap <= nums.length <= 2 * 104       copying has turned 10^4 into 104
//!               -231 <= nums[i] <= 231 - 1
//!
//! description   let nums_length: 1..=2 * 10^4
//!               max_gap: 1..=nums_length
//!               nums: [-2^31..=2^31 - 1; nums_length]
//! ```
//!
//! The page's examples test the result. A line is kept only if the examples satisfy the description
//! that includes it. Every other line is left as a `# not understood:` comment.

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
use facts::{Fact, PathStep, Quantity, Term, TermPart};
use writing::Written;

/// A longer list is not a list of constraints, and would be slow: each line is tested separately.
const MOST_LINES: usize = 60;
const LONGEST_LINE: usize = 500;

/// The description of a problem's input.
pub struct Described {
    pub text: String,
    /// The comments in `text` that say what is missing or guessed.
    pub doubts: Vec<String>,
}

/// The facts of one line, or `None` if the line was not understood.
type LineFacts = Option<Vec<Fact>>;

/// Describes the input. Returns `None` if the page has no constraints, or if no description fits
/// its examples.
pub fn describe(
    statement: &str,
    parameters: &[Parameter],
    examples: &[PageExample],
) -> Option<Described> {
    let lines = text::lines(statement);
    if lines.is_empty() || lines.len() > MOST_LINES {
        return None;
    }
    let signature = Signature::new(parameters, examples, statement, &lines);
    let readings = read_lines(&lines, &signature);
    let kept = choose_lines(&signature, &readings);
    let mut facts = kept_facts(&readings, &kept);

    // Some facts are only in the prose. Each of them is kept if the examples agree with it.
    let likely_facts = [
        likely_trees(&facts),
        likely_orders(statement, &signature),
        likely_rectangles(&lines, &facts, &signature),
    ];
    for fact in likely_facts.concat() {
        facts.push(fact);
        if write_and_check(&signature, &facts).is_none() {
            facts.pop();
        }
    }
    let written = write_and_check(&signature, &facts)?;

    let [not_understood, guessed] = DOUBTS;
    let mut doubts = Vec::new();
    for (line, is_kept) in lines.iter().zip(kept) {
        if !is_kept {
            doubts.push(format!("{not_understood} {}", printable(line)));
        }
    }
    for guess in &written.guesses {
        doubts.push(format!("{guessed} {guess}, from the examples"));
    }
    let text = [written.lines, doubts.clone()].concat().join("\n") + "\n";
    Some(Described { text, doubts })
}

fn read_lines(lines: &[String], signature: &Signature) -> Vec<LineFacts> {
    let has_superscripts = lines.iter().any(|line| line.contains('^'));
    let mut readings = Vec::new();
    for line in lines {
        if line.len() <= LONGEST_LINE {
            readings.push(sentences::read_line(line, has_superscripts, signature));
        } else {
            readings.push(None);
        }
    }
    readings
}

/// Decides for each line whether to keep it. If the lines fail together, adds them one at a time.
fn choose_lines(signature: &Signature, readings: &[LineFacts]) -> Vec<bool> {
    let mut kept: Vec<_> = readings.iter().map(Option::is_some).collect();
    if write_and_check(signature, &kept_facts(readings, &kept)).is_some() {
        return kept;
    }
    kept.fill(false);
    // A line may need a later one, as `1 <= n <= 9` needs `n == nums.length`. So go round twice.
    for _ in 0..2 {
        for (line, reading) in readings.iter().enumerate() {
            if reading.is_some() && !kept[line] {
                kept[line] = true;
                if write_and_check(signature, &kept_facts(readings, &kept)).is_none() {
                    kept[line] = false;
                }
            }
        }
    }
    kept
}

fn kept_facts(readings: &[LineFacts], kept: &[bool]) -> Vec<Fact> {
    let mut facts = Vec::new();
    for (reading, &is_kept) in readings.iter().zip(kept) {
        if is_kept && let Some(line_facts) = reading {
            facts.extend_from_slice(line_facts);
        }
    }
    facts
}

/// Writes the description of the `facts`. Returns `None` if that fails, or an example breaks it.
fn write_and_check(signature: &Signature, facts: &[Fact]) -> Option<Written> {
    let written = writing::write(signature, facts)?;
    let description = Description::new(&written.lines.join("\n"), "", Notation::LeetCode).ok()?;
    for example in signature.examples {
        description.check(&example.input).ok()?;
    }
    Some(written)
}

/// Guesses that a list of `n - 1` edges is a tree.
fn likely_trees(facts: &[Fact]) -> Vec<Fact> {
    let minus_one = ["-", "1"].map(|text| TermPart::Text(text.into()));
    let mut trees = Vec::new();
    for comparison in facts.iter().filter_map(Fact::as_comparison) {
        let sides = &comparison.sides;
        if comparison.relation == "=="
            && sides.iter().any(|side| side.0.ends_with(&minus_one))
            && let Some(Quantity::Length(edges)) = sides.iter().find_map(Term::alone)
            && edges.path.is_empty()
        {
            trees.push(Fact::Graph(edges.clone(), "tree"));
        }
    }
    trees
}

/// Guesses that values are in order, if the prose has "binary search tree" or "given ... sorted".
fn likely_orders(statement: &str, signature: &Signature) -> Vec<Fact> {
    let has_search_tree = text::pattern!(r"(?i)binary search tree|\bBST\b").is_match(statement);
    let has_sorted = text::pattern!(r"(?i)\bgiven\b[^.]*\bsorted\b").is_match(statement);
    let mut orders = Vec::new();
    for place in signature.places(|_| true) {
        let word = match signature.kind(&place) {
            Some(RustType::Tree) if has_search_tree => "increasing",
            Some(RustType::List) if has_sorted => "sorted",
            Some(RustType::Vec(item))
                if has_sorted && matches!(*item, RustType::Integer(_)) && place.path.is_empty() =>
            {
                "sorted"
            }
            _ => continue,
        };
        orders.push(Fact::Order(place, word));
    }
    orders
}

/// Guesses that all rows of a matrix have one length. Strings count as rows only if the page has
/// something like `s[0].length`.
fn likely_rectangles(lines: &[String], facts: &[Fact], signature: &Signature) -> Vec<Fact> {
    let has_first_row = lines.iter().any(|line| line.contains("[0].length"));
    let all_rows = signature.places(|kind| match kind {
        RustType::Vec(_) => true,
        RustType::String => has_first_row,
        _ => false,
    });
    let mut rectangles = Vec::new();
    for rows in all_rows {
        if rows.path != [PathStep::Each] {
            continue;
        }
        let matrix_name = &signature.parameters[rows.argument].name;
        let width = Quantity::Free(format!("{matrix_name}_width"));
        let length = Quantity::Length(rows);
        let has_equation = facts
            .iter()
            .filter_map(Fact::as_comparison)
            .any(|comparison| comparison.relation == "==" && comparison.mentions(&length));
        if !has_equation {
            rectangles.push(Fact::comparison(Term::of(length), "==", Term::of(width)));
        }
    }
    rectangles
}
