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
    /// The texts in double quotes. These are whole values if the subject is one of many strings.
    texts: Vec<String>,
    numbers: Vec<String>,
}

impl Listed {
    /// Returns the characters of the listed texts and numbers.
    fn other_characters(&self) -> impl Iterator<Item = char> {
        self.texts
            .iter()
            .chain(&self.numbers)
            .flat_map(|text| text.chars())
    }
}

pub fn read(tokens: &[&str], signature: &Signature) -> Option<Vec<Fact>> {
    let verb = tokens.iter().position(|token| VERBS.contains(token))?;
    let listed = listed(&tokens[verb + 1..])?;
    let mut facts = Vec::new();
    for subject in subjects(&tokens[..verb], signature)? {
        facts.push(fact_about(subject, tokens[verb], &listed, signature)?);
    }
    Some(facts)
}

/// Returns what the sentence says about `place`. For an array, the fact is about its items.
fn fact_about(
    mut place: Place,
    verb: &str,
    listed: &Listed,
    signature: &Signature,
) -> Option<Fact> {
    while let Some(RustType::Vec(_)) = signature.kind(&place) {
        place = place.then(PathStep::Each);
    }
    let has_only_numbers = listed.letters.is_empty() && listed.texts.is_empty();
    let has_whole_texts = listed.letters.is_empty() && !listed.texts.is_empty();
    match signature.kind(&place)? {
        RustType::Integer(_) if has_only_numbers => {
            Some(Fact::Options(place, listed.numbers.clone()))
        }
        RustType::String if has_whole_texts && (!place.path.is_empty() || verb == "is") => {
            let quoted = listed.texts.iter().map(|text| format!("{text:?}"));
            Some(Fact::Options(place, quoted.collect()))
        }
        RustType::String | RustType::Char => {
            // A fact about `s[i]` is about all of `s`. A description cannot say one about `s[0]`.
            if let Some(parent) = place.parent()
                && signature.kind(&parent) == Some(RustType::String)
            {
                if place.is_column() {
                    return None;
                }
                place = parent;
            }
            let mut letters = listed.letters.clone();
            letters.extend(listed.other_characters());
            Some(Fact::Letters(place, letters))
        }
        _ => None,
    }
}

/// Returns the places that are named before the verb. "All strings" means every string.
fn subjects(mut tokens: &[&str], signature: &Signature) -> Option<Vec<Place>> {
    let is_general = tokens.last().is_some_and(|word| word.starts_with("string"));
    let mut subjects = Vec::new();
    while let [first, after_first @ ..] = tokens {
        tokens = match signature.place(tokens) {
            Some((place, after)) => {
                subjects.push(place);
                after
            }
            None if is_among(first, BEFORE_VERB) => after_first,
            None => return None,
        };
    }
    if subjects.is_empty() && is_general {
        subjects = signature.places(|kind| *kind == RustType::String);
    }
    (!subjects.is_empty()).then_some(subjects)
}

/// Reads the words after the verb.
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
            word if is_among(word, AFTER_VERB) => {}
            _ => return None,
        }
        tokens = rest;
    }
    // In "digits 1-9" or "letters from the set {'a', 'b'}", only what is spelled out counts.
    let mut spelled_out = listed.letters.clone();
    spelled_out.extend(listed.other_characters());
    classes.retain(|class| !class.iter().any(|letter| spelled_out.contains(letter)));
    listed.letters.extend(classes.concat());
    let is_empty =
        listed.letters.is_empty() && listed.texts.is_empty() && listed.numbers.is_empty();
    (!is_empty).then_some(listed)
}

/// Reads one end of a range such as `'a' to 'f'` or `1-9`.
fn letter(token: &str) -> Option<char> {
    let found = pattern!(r"^(?:'(\w)'|(\d))$").captures(token)?;
    found.get(1).or(found.get(2))?.as_str().chars().next()
}
