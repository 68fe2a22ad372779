//! Reads the usual sentences about lengths, order, uniqueness and graphs. `alphabets` reads those
//! about letters. A sentence counts as understood only if each of its words is known.

use super::arguments::Signature;
use super::facts::{Fact, PathStep, Place, Quantity, Term, TermPart};
use super::text::pattern;
use super::{alphabets, formulas, text};
use crate::leetcode::types::RustType;
use regex_lite::Regex;

/// The words that are skipped in a sentence about order or uniqueness.
const FILLERS: &str = "all the a an of in is are will be and both each every given values value elements \
    element integers integer numbers strings words characters points pairs pairwise contains consists \
    array order ( ) [ ] ,";

/// Returns all the facts of a line, or `None` if any part of the line is not understood.
pub fn read_line(line: &str, has_superscripts: bool, signature: &Signature) -> Option<Vec<Fact>> {
    let preamble = pattern!(
        r"(?i)^(the )?(input|test ?cases|it) (is|are) (generated|guaranteed) (such |in a way |so )?that,? "
    );
    let line = preamble.replace(line, "");
    let sum =
        pattern!(r"(?i)^the sum of (?:all )?(\S+) (?:does not exceed|will not exceed|is at most) ");
    // A copied subscript `i+1`, as in `starti <= starti+1`, must not be read as an addition.
    if pattern!(r"\b[a-z]\w*i[+-]1\b|\wi *[<!]=? *\w+i \+ 1$").is_match(&line) {
        return order_of_rows(&line, signature);
    }
    let tokens = text::tokens(&sum.replace(&line, "sum($1) <= "), has_superscripts);
    let mut tokens: Vec<_> = tokens.iter().map(String::as_str).collect();
    tokens.pop_if(|last| *last == ".");
    let readers = [
        formulas::read,
        node_count,
        range,
        parity,
        order,
        graph,
        alphabets::read,
    ];
    readers
        .into_iter()
        .find_map(|read| read(&tokens, signature))
}

/// Reads `starti <= starti+1`, whose `i+1` is a subscript. A description can sort only by the first
/// column.
fn order_of_rows(line: &str, signature: &Signature) -> Option<Vec<Fact>> {
    let line = line.replace(' ', "");
    let (name, next) = line.strip_suffix("+1")?.split_once("<=")?;
    if name != next {
        return None;
    }
    let column = signature.named(name)?;
    if column.path.last() != Some(&PathStep::At(0)) {
        return None;
    }
    let list = column.parent()?.parent()?;
    Some(vec![Fact::Order(list, "sorted")])
}

fn words(tokens: &[&str]) -> String {
    tokens.join(" ").to_lowercase()
}

/// Splits a sentence at "is", "are" or "will be".
fn around_is<'t>(tokens: &'t [&'t str]) -> Option<[&'t [&'t str]; 2]> {
    let verb = tokens
        .iter()
        .position(|token| matches!(*token, "is" | "are" | "will"))?;
    let after = &tokens[verb + 1..];
    Some([
        &tokens[..verb],
        after.strip_prefix(&["be"]).unwrap_or(after),
    ])
}

/// Bounds each of the `quantities` by `said`: the words after "is" in "… is in the range [1, 100]"
/// or "… is n".
fn bounded(quantities: Vec<Quantity>, said: &[&str], signature: &Signature) -> Option<Vec<Fact>> {
    let mut facts = Vec::new();
    if let ["in", "the", "range", "[", ends @ .., "]"] | ["between", "[", ends @ .., "]"] = said {
        let comma = ends.iter().position(|token| *token == ",")?;
        let least = formulas::term(&ends[..comma], signature)?;
        let most = formulas::term(&ends[comma + 1..], signature)?;
        for term in quantities.into_iter().map(Term::of) {
            facts.push(Fact::comparison(least.clone(), "<=", term.clone()));
            facts.push(Fact::comparison(term, "<=", most.clone()));
        }
    } else {
        let value = formulas::term(said, signature)?;
        for term in quantities.into_iter().map(Term::of) {
            facts.push(Fact::comparison(term, "==", value.clone()));
        }
    }
    Some(facts)
}

/// Reads "The number of nodes in the tree is in the range [1, 100]".
fn node_count(tokens: &[&str], signature: &Signature) -> Option<Vec<Fact>> {
    let [subject, said] = around_is(tokens)?;
    let subject = words(subject);
    // Group 1 is the argument's name, as in "the number of nodes in list1". It may be empty.
    let found = pattern!(r"^the number of (?:the )?nodes (?:in|of) (?:the |each |both )*(\w*?) ?(?:binary |linked |linked - )?(?:trees?|lists?)?$").captures(&subject)?;
    let all = signature.linked(&subject);
    let owners = match signature.named(&found[1]) {
        Some(owner) => vec![owner],
        None if found[1].is_empty() || all.len() == 1 => all,
        None => return None,
    };
    if owners.is_empty() {
        return None;
    }
    let lengths = owners.into_iter().map(Quantity::Length).collect();
    bounded(lengths, said, signature)
}

/// Reads "k is in the range [1, n]".
fn range(tokens: &[&str], signature: &Signature) -> Option<Vec<Fact>> {
    let [subject, said] = around_is(tokens)?;
    if said.last() != Some(&"]") || said.len() <= 4 {
        return None;
    }
    let quantities = match words(subject).as_str() {
        "each node value" => formulas::node_values("Node", signature)?
            .into_iter()
            .map(Quantity::Value)
            .collect(),
        _ => vec![formulas::term(subject, signature)?.alone()?.clone()],
    };
    bounded(quantities, said, signature)
}

/// Reads "n is even" or "nums.length is odd".
fn parity(tokens: &[&str], signature: &Signature) -> Option<Vec<Fact>> {
    let [subject, said] = around_is(tokens)?;
    let said = words(said);
    let found = pattern!(r"^(?:an )?(even|odd)(?: number| integer)?$").captures(&said)?;
    let mut remainder = Term::of(formulas::term(subject, signature)?.alone()?.clone());
    remainder
        .0
        .extend(["%", "2"].map(|text| TermPart::Text(text.into())));
    let expected = if &found[1] == "odd" { 1 } else { 0 };
    Some(vec![Fact::comparison(
        remainder,
        "==",
        Term::text(expected),
    )])
}

/// Reads "nums is sorted in ascending order" or "All the values of nums are unique".
fn order(tokens: &[&str], signature: &Signature) -> Option<Vec<Fact>> {
    let sentence = words(tokens);
    if let Some(word) = tree_order(&sentence) {
        let [tree] = &signature.places(|kind| *kind == RustType::Tree)[..] else {
            return None;
        };
        return Some(vec![Fact::Order(tree.clone(), word)]);
    }

    let (subjects, said) = subjects_and_other_words(tokens, signature);
    let word = match said.join(" ").trim_start_matches("sorted ") {
        "unique" | "distinct" | "different" | "no duplicates" | "no duplicate point" => "distinct",
        "sorted" | "ascending" | "non - decreasing" => "sorted",
        "strictly increasing" | "strictly ascending" | "increasing" => "increasing",
        "non - increasing" | "descending" => "descending",
        _ => return None,
    };
    let is_of_numbers = pattern!("integer|number").is_match(&sentence);
    let mut facts = Vec::new();
    for list in ordered_lists(subjects, is_of_numbers, signature)? {
        facts.push(Fact::Order(list, word));
    }
    Some(facts)
}

/// Returns the description's word for a sentence about the values of a binary tree.
fn tree_order(sentence: &str) -> Option<&'static str> {
    let search_tree = pattern!(
        r"^(root|the (given )?tree) is (guaranteed to be )?a (valid )?(binary search tree|bst)$"
    );
    let unique_values = pattern!(
        r"^(all|each) (the )?(node \. val|values (in|of) the tree|nodes have|node has a) (are |is )?unique( values?)?$"
    );
    if search_tree.is_match(sentence) {
        Some("increasing")
    } else if unique_values.is_match(sentence) {
        Some("distinct")
    } else {
        None
    }
}

/// Splits a sentence into the places that it names, and its other words without the [`FILLERS`].
fn subjects_and_other_words(tokens: &[&str], signature: &Signature) -> (Vec<Place>, Vec<String>) {
    let mut subjects = Vec::new();
    let mut other_words = Vec::new();
    let mut rest = tokens;
    while let [first, after_first @ ..] = rest {
        let word = first.to_lowercase();
        let is_filler = text::is_among(&word, FILLERS);
        let previous = tokens[..tokens.len() - rest.len()].last().copied();
        // An argument may be called `words` or `a`. Then the previous word tells it from a filler.
        let may_be_subject =
            !is_filler || matches!(previous, None | Some("All" | "of" | "in" | "given"));
        if may_be_subject && let Some((place, after_place)) = signature.place(rest) {
            subjects.push(place);
            rest = after_place;
        } else {
            if !is_filler {
                other_words.push(word);
            }
            rest = after_first;
        }
    }
    (subjects, other_words)
}

/// Returns the lists that are meant by "nums", "nums[i]", "(xi, yi)" or "the pairs".
fn ordered_lists(
    mut subjects: Vec<Place>,
    is_of_numbers: bool,
    signature: &Signature,
) -> Option<Vec<Place>> {
    subjects.dedup();
    if subjects.is_empty() {
        // "The pairs" is clear only if exactly one argument is a list.
        subjects = signature.places(|kind| matches!(kind, RustType::Vec(_)));
        subjects.retain(|place| place.path.is_empty());
        if subjects.len() != 1 {
            return None;
        }
    } else if subjects.iter().any(Place::is_column) {
        // "(xi, yi)" must name every column of the row.
        let row = subjects[0].parent()?;
        let whole_row: Vec<_> = (0..signature.width(&row)?)
            .map(|column| row.then(PathStep::At(column)))
            .collect();
        if subjects != whole_row {
            return None;
        }
        return Some(vec![row.parent()?]);
    }
    subjects
        .into_iter()
        .map(|subject| ordered_list(subject, is_of_numbers, signature))
        .collect()
}

/// Returns the list that a sentence about `subject` means: the subject itself, or its parent.
fn ordered_list(subject: Place, is_of_numbers: bool, signature: &Signature) -> Option<Place> {
    // A point is a short list too. But "distinct" is about the points, not their coordinates.
    let is_point = |row: &Place| !is_of_numbers && matches!(signature.width(row), Some(2 | 3));
    if let Some(parent) = subject.parent()
        && (!signature.is_list(&subject) || is_point(&subject))
    {
        return Some(parent);
    }
    let item = subject.then(PathStep::Each);
    let has_items = signature.kind(&item).is_some();
    if !has_items || (signature.is_list(&item) && !is_point(&item)) {
        return None;
    }
    Some(subject)
}

/// Each pattern of a sentence about a list of edges, and the description's words for it.
const GRAPH_SENTENCES: [(&str, &[&str]); 7] = [
    (
        "(the graph |edges )?(represents?|forms?|is) a (valid )?tree",
        &["tree"],
    ),
    (
        "there (are|will be) no (repeated|duplicate|multiple) (edges|connections|roads)( in the graph)?",
        &["simple"],
    ),
    (
        r"there is at most one (edge|road) (between|connecting) any (two|pair of) \w+",
        &["simple"],
    ),
    (
        "(the graph does not contain|there are no) self( -)? loops( or (repeated|duplicate) edges)?",
        &["simple"],
    ),
    ("the graph is connected", &["connected"]),
    (r"you can reach any \w+ from any other \w+", &["connected"]),
    (
        "the graph is (directed and acyclic|a directed acyclic graph)",
        &["directed", "acyclic"],
    ),
];

/// Reads one of the [`GRAPH_SENTENCES`]. If the sentence names no list, the first table is meant.
fn graph(tokens: &[&str], signature: &Signature) -> Option<Vec<Fact>> {
    let named = signature
        .place(tokens)
        .map(|(place, _)| place)
        .filter(|place| signature.tables().contains(place));
    let after_name = if named.is_some() {
        &tokens[1..]
    } else {
        tokens
    };
    let said = words(after_name).replace("the given ", "the ");
    let edges = named.or_else(|| signature.tables().into_iter().next())?;
    for (sentence, traits) in GRAPH_SENTENCES {
        if Regex::new(&format!("^(?:{sentence})$")).is_ok_and(|pattern| pattern.is_match(&said)) {
            let facts = traits.iter().map(|word| Fact::Graph(edges.clone(), word));
            return Some(facts.collect());
        }
    }
    None
}
