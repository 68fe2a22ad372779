//! The sentences that list what a value is made of, such as "s consists of digits and '+'" or
//! "grid[i][j] is either 0 or 1".

use super::arguments::Signature;
use super::facts::{Fact, PathStep, Place};
use super::text::{is_among, pattern};
use crate::leetcode::types::RustType;

const VERBS: [&str; 9] = [
    "consist", "consists", "contain", "contains", "has", "have", "is", "are", "will",
];
const BEFORE_VERB: &str = "both all each every the in of and , only characters letters character letter input given string strings";
/// Any other word, such as "not" or "least", leaves the sentence not understood.
const AFTER_VERB: &str = "of only either or and a an the in , ( ) { } - : english case character characters \
    from set composed made up both consist contain be following strings inclusive i . e \
    dot parentheses one special exclamation mark";

/// What a sentence lists.
#[derive(Default)]
struct Listed {
    letters: Vec<char>,
    /// Those in double quotes, which are whole values if the subject is one of many strings.
    texts: Vec<String>,
    numbers: Vec<String>,
}

pub fn read(tokens: &[&str], arguments: &Signature) -> Option<Vec<Fact>> {
    let verb = tokens.iter().position(|token| VERBS.contains(token))?;
    let listed = listed(&tokens[verb + 1..])?;
    let fact = |mut place: Place| {
        while let Some(RustType::Vec(_)) = arguments.kind(&place) {
            place = place.then(PathStep::Each);
        }
        let (kind, is_in_string) = (
            arguments.kind(&place)?,
            place.parent().and_then(|place| arguments.kind(&place)) == Some(RustType::String),
        );
        let is_of_texts =
            kind == RustType::String && (!place.path.is_empty() || tokens[verb] == "is");
        match kind {
            RustType::Integer(_) if listed.letters.is_empty() && listed.texts.is_empty() => {
                Some(Fact::Options(place, listed.numbers.clone()))
            }
            RustType::String
                if is_of_texts && listed.letters.is_empty() && !listed.texts.is_empty() =>
            {
                Some(Fact::Options(
                    place,
                    listed
                        .texts
                        .iter()
                        .map(|text| format!("{text:?}"))
                        .collect(),
                ))
            }
            RustType::String | RustType::Char => {
                let whole = match place.path.last() {
                    Some(PathStep::At(_)) if is_in_string => return None,
                    _ if is_in_string => place.parent()?,
                    _ => place,
                };
                let others = listed
                    .texts
                    .iter()
                    .chain(&listed.numbers)
                    .flat_map(|text| text.chars());
                Some(Fact::Letters(
                    whole,
                    listed.letters.iter().copied().chain(others).collect(),
                ))
            }
            _ => None,
        }
    };
    subjects(&tokens[..verb], arguments)?
        .into_iter()
        .map(fact)
        .collect()
}

/// With none by name, as in "all strings consist of…", every string.
fn subjects(mut tokens: &[&str], arguments: &Signature) -> Option<Vec<Place>> {
    let (mut subjects, is_general) = (
        Vec::new(),
        tokens.last().is_some_and(|word| word.starts_with("string")),
    );
    while let [first, after_first @ ..] = tokens {
        tokens = match arguments.place(tokens) {
            Some((place, after)) => {
                subjects.push(place);
                after
            }
            None => is_among(first, BEFORE_VERB).then_some(after_first)?,
        };
    }
    if subjects.is_empty() && is_general {
        subjects = arguments.places(|kind| *kind == RustType::String);
    }
    (!subjects.is_empty()).then_some(subjects)
}

fn listed(mut tokens: &[&str]) -> Option<Listed> {
    let mut listed = Listed::default();
    let words = tokens.join(" ").to_lowercase();
    let mut classes: Vec<Vec<char>> = Vec::new();
    while let [first, rest @ ..] = tokens {
        if let [first, "to" | "through" | "-", last, rest @ ..] = tokens
            && let Some((first, last)) = letter(first).zip(letter(last))
        {
            listed.letters.extend(first..=last);
            tokens = rest;
            continue;
        } else if let ["-", number, rest @ ..] = tokens
            && number.parse::<u64>().is_ok()
        {
            listed.numbers.push(format!("-{number}"));
            tokens = rest;
            continue;
        }
        match first.to_lowercase().as_str() {
            "lowercase" | "lower" => classes.push(('a'..='z').collect()),
            "uppercase" | "upper" => classes.push(('A'..='Z').collect()),
            "letter" | "letters" if pattern!(r"\b(lower|upper)").is_match(&words) => {}
            "letter" | "letters" => classes.push(('a'..='z').chain('A'..='Z').collect()),
            "digit" | "digits" => classes.push(('0'..='9').collect()),
            "space" | "spaces" => listed.letters.push(' '),
            "printable" => listed.letters.extend(' '..='~'),
            "ascii" if words.contains("printable") => {}
            number if number.parse::<u64>().is_ok() => listed.numbers.push(number.into()),
            "'" | "\"" => return None,
            _ if first.contains('\\') => return None,
            _ if first.starts_with('\'') => {
                listed.letters.extend(first[1..first.len() - 1].chars())
            }
            _ if first.starts_with('"') => listed.texts.push(first[1..first.len() - 1].into()),
            word => is_among(word, AFTER_VERB).then_some(())?,
        }
        tokens = rest;
    }
    // In "digits 1-9" or "letters from the set {'a', 'b'}", only what is spelled out counts.
    let others = listed
        .texts
        .iter()
        .chain(&listed.numbers)
        .flat_map(|text| text.chars());
    let spelled_out: Vec<char> = others.chain(listed.letters.clone()).collect();
    classes.retain(|class| !class.iter().any(|letter| spelled_out.contains(letter)));
    listed.letters.extend(classes.concat());
    let is_empty =
        listed.letters.is_empty() && listed.texts.is_empty() && listed.numbers.is_empty();
    (!is_empty).then_some(listed)
}

/// A digit, or a letter or a digit in quotes.
fn letter(token: &str) -> Option<char> {
    let found = pattern!(r"^(?:'(\w)'|(\d))$").captures(token)?;
    found.get(1).or(found.get(2))?.as_str().chars().next()
}
