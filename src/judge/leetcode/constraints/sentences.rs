//! The stock sentences about lengths, order, uniqueness and graphs. `alphabets` has those about
//! letters. A sentence counts as understood only if each of its words is one that we know.

use super::arguments::Signature;
use super::facts::{Fact, PathStep, Place, Quantity, Term, TermPart};
use super::text::pattern;
use super::{alphabets, formulas, text};
use crate::leetcode::types::RustType;
use regex_lite::Regex;

/// The words that may stand around what is said to be sorted or distinct.
const FILLERS: &str = "all the a an of in is are will be and both each every given values value elements \
    element integers integer numbers strings words characters points pairs pairwise contains consists \
    array order ( ) [ ] ,";

/// All that a line says, or nothing if any of it is not understood.
pub fn read_line(line: &str, has_superscripts: bool, arguments: &Signature) -> Option<Vec<Fact>> {
    let preamble = pattern!(
        r"(?i)^(the )?(input|test ?cases|it) (is|are) (generated|guaranteed) (such |in a way |so )?that,? "
    );
    let line = preamble.replace(line, "");
    let sum =
        pattern!(r"(?i)^the sum of (?:all )?(\S+) (?:does not exceed|will not exceed|is at most) ");
    if pattern!(r"\b[a-z]\w*i[+-]1\b|\wi *[<!]=? *\w+i \+ 1$").is_match(&line) {
        return next_row(&line, arguments);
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
        .find_map(|read| read(&tokens, arguments))
}

/// In `starti <= starti+1`, the `i+1` is a subscript. A description can sort by the first column only.
fn next_row(line: &str, arguments: &Signature) -> Option<Vec<Fact>> {
    let line = line.replace(' ', "");
    let (name, next) = line.strip_suffix("+1")?.split_once("<=")?;
    let column = arguments.named(name).filter(|_| name == next)?;
    let list = column.parent()?.parent()?;
    (column.path.last() == Some(&PathStep::At(0))).then(|| vec![Fact::Order(list, "sorted")])
}

fn words(tokens: &[&str]) -> String {
    tokens.join(" ").to_lowercase()
}

/// The tokens before the verb, and those after it.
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

/// For what follows "is" in "… is in the range [1, 100]", or in "… is n".
fn bounded(quantities: Vec<Quantity>, said: &[&str], arguments: &Signature) -> Option<Vec<Fact>> {
    let (["in", "the", "range", "[", ends @ .., "]"] | ["between", "[", ends @ .., "]"]) = said
    else {
        let value = formulas::term(said, arguments)?;
        return Some(
            quantities
                .into_iter()
                .map(|quantity| Fact::comparison(Term::of(quantity), "==", value.clone()))
                .collect(),
        );
    };
    let comma = ends.iter().position(|token| *token == ",")?;
    let (least, most) = (
        formulas::term(&ends[..comma], arguments)?,
        formulas::term(&ends[comma + 1..], arguments)?,
    );
    let facts = quantities.into_iter().map(Term::of).flat_map(|term| {
        [
            Fact::comparison(least.clone(), "<=", term.clone()),
            Fact::comparison(term, "<=", most.clone()),
        ]
    });
    Some(facts.collect())
}

fn node_count(tokens: &[&str], arguments: &Signature) -> Option<Vec<Fact>> {
    let [subject, said] = around_is(tokens)?;
    let subject = words(subject);
    let found = pattern!(r"^the number of (?:the )?nodes (?:in|of) (?:the |each |both )*(\w*?) ?(?:binary |linked |linked - )?(?:trees?|lists?)?$").captures(&subject)?;
    let all = arguments.linked(&subject);
    let owners = match arguments.named(&found[1]) {
        Some(owner) => vec![owner],
        None if found[1].is_empty() || all.len() == 1 => all,
        None => return None,
    };
    (!owners.is_empty()).then_some(())?;
    bounded(
        owners.into_iter().map(Quantity::Length).collect(),
        said,
        arguments,
    )
}

fn range(tokens: &[&str], arguments: &Signature) -> Option<Vec<Fact>> {
    let [subject, said] = around_is(tokens)?;
    let quantities = match words(subject).as_str() {
        "each node value" => formulas::node_values("Node", arguments)?
            .into_iter()
            .map(Quantity::Value)
            .collect(),
        _ => vec![formulas::term(subject, arguments)?.alone()?.clone()],
    };
    bounded(quantities, said, arguments).filter(|_| said.last() == Some(&"]") && said.len() > 4)
}

fn parity(tokens: &[&str], arguments: &Signature) -> Option<Vec<Fact>> {
    let [subject, said] = around_is(tokens)?;
    let said = words(said);
    let found = pattern!(r"^(?:an )?(even|odd)(?: number| integer)?$").captures(&said)?;
    let mut remainder = Term::of(formulas::term(subject, arguments)?.alone()?.clone());
    remainder
        .0
        .extend(["%", "2"].map(|text| TermPart::Text(text.into())));
    Some(vec![Fact::comparison(
        remainder,
        "==",
        Term::text(u8::from(&found[1] == "odd")),
    )])
}

fn order(tokens: &[&str], arguments: &Signature) -> Option<Vec<Fact>> {
    let trees = arguments.places(|kind| *kind == RustType::Tree);
    let of_trees = |word| (trees.len() == 1).then(|| vec![Fact::Order(trees[0].clone(), word)]);
    let all = words(tokens);
    if pattern!(r"^(root|the (given )?tree) is (guaranteed to be )?a (valid )?(binary search tree|bst)$").is_match(&all) {
        return of_trees("increasing");
    } else if pattern!(r"^(all|each) (the )?(node \. val|values (in|of) the tree|nodes have|node has a) (are |is )?unique( values?)?$").is_match(&all) {
        return of_trees("distinct");
    }

    let (mut subjects, mut said, mut rest) = (Vec::new(), Vec::new(), tokens);
    while let [first, after_first @ ..] = rest {
        let word = first.to_lowercase();
        let is_filler = text::is_among(&word, FILLERS);
        let before = tokens[..tokens.len() - rest.len()].last().copied();
        // An argument may be called `words` or `a`, and is then told by where it stands.
        let is_subject = !is_filler || matches!(before, None | Some("All" | "of" | "in" | "given"));
        rest = match arguments.place(rest).filter(|_| is_subject) {
            Some((place, after)) => {
                subjects.push(place);
                after
            }
            None => {
                said.extend((!is_filler).then_some(word));
                after_first
            }
        };
    }
    let word = match said.join(" ").trim_start_matches("sorted ") {
        "unique" | "distinct" | "different" | "no duplicates" | "no duplicate point" => "distinct",
        "sorted" | "ascending" | "non - decreasing" => "sorted",
        "strictly increasing" | "strictly ascending" | "increasing" => "increasing",
        "non - increasing" | "descending" => "descending",
        _ => return None,
    };
    let is_of_numbers = pattern!("integer|number").is_match(&all);
    Some(
        ordered_lists(subjects, is_of_numbers, arguments)?
            .into_iter()
            .map(|place| Fact::Order(place, word))
            .collect(),
    )
}

/// The lists that are meant by "nums", "nums[i]", "(xi, yi)" or "the pairs".
fn ordered_lists(
    mut subjects: Vec<Place>,
    is_of_numbers: bool,
    arguments: &Signature,
) -> Option<Vec<Place>> {
    let is_list = |place: &Place| {
        matches!(
            arguments.kind(place),
            Some(RustType::Vec(_) | RustType::List)
        )
    };
    let is_column = |place: &Place| matches!(place.path.last(), Some(PathStep::At(_)));
    subjects.dedup();
    if subjects.is_empty() {
        subjects = arguments.places(|kind| matches!(kind, RustType::Vec(_)));
        subjects.retain(|place| place.path.is_empty());
        (subjects.len() == 1).then_some(())?;
    } else if subjects.iter().any(is_column) {
        let row = subjects[0].parent()?;
        let whole_row: Vec<_> = (0..arguments.width(&row)?)
            .map(|column| row.then(PathStep::At(column)))
            .collect();
        return Some(vec![row.parent()?]).filter(|_| subjects == whole_row);
    }
    let list = |place: Place| {
        // A point is a short list too, but it is the points that are distinct.
        let is_point = |row: &Place| {
            arguments
                .width(row)
                .is_some_and(|length| (2..=3).contains(&length))
                && !is_of_numbers
        };
        match place.parent() {
            Some(parent) if !is_list(&place) || is_point(&place) => Some(parent),
            _ if is_list(&place.then(PathStep::Each)) => {
                Some(place.clone()).filter(|place| is_point(&place.then(PathStep::Each)))
            }
            _ => arguments.kind(&place.then(PathStep::Each)).map(|_| place),
        }
    };
    subjects.into_iter().map(list).collect()
}

/// Each pattern of what is said of a list of edges, and the description's words for that.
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

fn graph(tokens: &[&str], arguments: &Signature) -> Option<Vec<Fact>> {
    let named = arguments
        .place(tokens)
        .map(|(place, _)| place)
        .filter(|place| arguments.tables().contains(place));
    let said = words(&tokens[usize::from(named.is_some())..]).replace("the given ", "the ");
    let edges = named.or_else(|| arguments.tables().into_iter().next())?;
    let is_said = |sentence| {
        Regex::new(&format!("^(?:{sentence})$")).is_ok_and(|pattern| pattern.is_match(&said))
    };
    let (_, traits) = GRAPH_SENTENCES
        .into_iter()
        .find(|(sentence, _)| is_said(*sentence))?;
    Some(
        traits
            .iter()
            .map(|word| Fact::Graph(edges.clone(), word))
            .collect(),
    )
}
