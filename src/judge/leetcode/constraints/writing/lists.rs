//! Strings, arrays, rows and graphs.

use super::{Spec, Writer};
use crate::description::{GRAPH_WORDS, GUESSED_LETTERS};
use crate::leetcode::constraints::facts::{Fact, PathStep, Place, Quantity, Term};
use crate::leetcode::types::RustType;
use judgekit::kit::leetcode::value;
use std::collections::BTreeSet;

impl Writer<'_> {
    pub(super) fn word(&mut self, place: &Place) -> Option<Spec> {
        let listed = self.facts.iter().filter_map(|fact| match fact {
            Fact::Letters(own, letters) if own.covers(place) => {
                Some(BTreeSet::from_iter(letters.clone()))
            }
            _ => None,
        });
        let letters = listed
            .reduce(|some, others| &some & &others)
            .unwrap_or_else(|| {
                self.written
                    .guesses
                    .insert(format!("{GUESSED_LETTERS} {}", self.name(place)));
                let seen =
                    self.arguments
                        .seen(place)
                        .into_iter()
                        .flat_map(|value| match &value.kind {
                            value::ValueKind::Text(text) => text.chars(),
                            _ => "".chars(),
                        });
                let seen: BTreeSet<_> = seen.filter(|letter| !letter.is_control()).collect();
                if seen.is_empty() {
                    BTreeSet::from(['a'])
                } else {
                    seen
                }
            });
        let length = match self.arguments.kind(place)? {
            RustType::Char => Spec {
                kind: "1".into(),
                conditions: Vec::new(),
            },
            _ => self.length(place)?,
        };
        let kind = format!(
            "{}word(\"{}\", {})",
            self.adjectives(place),
            alphabet(&letters),
            length.kind
        );
        Some(Spec { kind, ..length })
    }

    pub(super) fn list(&mut self, place: &Place) -> Option<Spec> {
        let traits: Vec<_> = (self.facts.iter())
            .filter_map(|fact| {
                if let Fact::Graph(own, word) = fact {
                    (own == place).then_some(*word)
                } else {
                    None
                }
            })
            .collect();
        if !traits.is_empty() {
            return self.graph(place, traits);
        } else if self.has_columns(place) {
            let kind = format!("({})", self.columns(place, 0)?.join(", "));
            return self.adjectives(place).is_empty().then_some(Spec {
                kind,
                conditions: Vec::new(),
            });
        }
        let (
            Spec {
                kind: length,
                mut conditions,
            },
            item,
        ) = (self.length(place)?, place.then(PathStep::Each));
        let array = format!(
            "{}[{}; {length}]",
            self.adjectives(place),
            self.field(&item)?
        );
        let totals: Vec<_> = self
            .totals(&item)
            .map(|(quantity, limit)| (quantity.clone(), limit.clone()))
            .collect();
        for (quantity, limit) in totals {
            // A sum over the items of several lists has no form in a description.
            place.path.is_empty().then_some(())?;
            conditions.push(format!(
                "sum({}) <= {}",
                self.own_name(&quantity),
                self.term(&limit, &quantity)?
            ));
        }
        let is_tree = self.arguments.kind(place)? == RustType::Tree;
        Some(Spec {
            kind: if is_tree {
                format!("binary_tree({array})")
            } else {
                array
            },
            conditions,
        })
    }

    fn has_columns(&self, row: &Place) -> bool {
        let said = self.facts.iter().filter_map(|fact| match fact {
            Fact::Letters(place, _) | Fact::Options(place, _) | Fact::Order(place, _) => {
                Some(place)
            }
            Fact::Total { quantity, .. } => quantity.place(),
            _ => None,
        });
        let mut places = self.bounds.all().filter_map(Quantity::place).chain(said);
        places.any(|place| {
            place.argument == row.argument
                && matches!(place.path.get(row.path.len()), Some(PathStep::At(_)))
        })
    }

    /// The fields of a row that always has the same length, from the column `first` on.
    fn columns(&mut self, row: &Place, first: usize) -> Option<Vec<String>> {
        let length = Quantity::Length(row.clone());
        let limits = self
            .bounds
            .of(self.bounds.equal(&length).unwrap_or(&length));
        let is_fixed = limits.exact.is_some_and(Term::is_constant)
            || self.bounds.all().all(|quantity| *quantity != length) && !row.path.is_empty();
        let width = self.arguments.width(row).filter(|_| is_fixed)?;
        (first..width)
            .map(|column| self.field(&row.then(PathStep::At(column))))
            .collect()
    }

    /// The two first columns are the ends of an edge, and the range of the first gives the vertices.
    fn graph(&mut self, edges: &Place, mut traits: Vec<&str>) -> Option<Spec> {
        let row = edges.then(PathStep::Each);
        let ends = [0, 1].map(|column| Quantity::Value(row.then(PathStep::At(column))));
        let (from, to) = (self.bounds.of(&ends[0]), self.bounds.of(&ends[1]));
        let is_first_end = |term: &Term| term.alone() == Some(&ends[0]);
        traits.extend(
            to.lower
                .iter()
                .any(|limit| is_first_end(limit.term))
                .then_some("ordered"),
        );
        let has_no_loops = to
            .lower
            .iter()
            .any(|limit| limit.is_strict && is_first_end(limit.term))
            || !to.others.is_empty();
        traits.extend((has_no_loops || !self.adjectives(edges).is_empty()).then_some("simple"));
        let is_plain = to
            .others
            .iter()
            .all(|relation| relation.relation == "!=" && relation.sides.iter().any(is_first_end));
        (is_plain && from.others.is_empty()).then_some(())?;

        let first = self
            .tightest(&ends[0], &from.lower, "max", "+")?
            .unwrap_or("0".into());
        let vertices = match (self.tightest(&ends[1], &to.upper, "min", "-")?, &*first) {
            (Some(last), "1") => last,
            (Some(last), "0") => last
                .strip_suffix(" - 1")
                .map_or(format!("{last} + 1"), String::from),
            (None, "0") => self.reference(&Quantity::Value(self.arguments.named("n")?))?,
            _ => return None,
        };
        let mut rest = self.columns(&row, 2)?;
        rest.splice(..0, (first == "0").then(|| "from = 0".to_string()));
        let rest: String = rest
            .iter()
            .map(|argument| format!(", {argument}"))
            .collect();
        let words = |known: &[&str]| -> String {
            known
                .iter()
                .filter(|word| traits.contains(word))
                .map(|word| format!("{word} "))
                .collect()
        };
        let length = self.length(edges)?;
        if !traits.contains(&"tree") {
            let words = words(&GRAPH_WORDS);
            return Some(Spec {
                kind: format!("{words}graph({vertices}, {}{rest})", length.kind),
                ..length
            });
        }
        // A tree's number of edges follows from its vertices, so what is said of it only has to hold.
        let (own, mut conditions) = (format!("len({})", self.name(edges)), length.conditions);
        match length.kind.split_once("..=") {
            Some(_)
                if self
                    .written
                    .guesses
                    .remove(&format!("the length of {}", self.name(edges))) => {}
            Some((least, most)) => conditions.push(format!("{least} <= {own} <= {most}")),
            None if length.kind == format!("{vertices} - 1") => {}
            None => conditions.push(format!("{own} == {}", length.kind)),
        }
        Some(Spec {
            kind: format!("{}tree({vertices}{rest})", words(&["ordered"])),
            conditions,
        })
    }

    fn adjectives(&self, place: &Place) -> String {
        let words = self.facts.iter().filter_map(|fact| match fact {
            Fact::Order(own, word) if own.covers(place) => Some(format!("{word} ")),
            _ => None,
        });
        words.collect::<BTreeSet<_>>().into_iter().collect()
    }
}

/// As a description's text for them, with runs such as `a-z`. The simplest letters come first.
fn alphabet(letters: &BTreeSet<char>) -> String {
    let mut letters = Vec::from_iter(letters.iter().copied());
    // A `-` at the very end is never taken for a range.
    letters.sort_by_key(|letter| {
        (
            *letter == '-',
            !letter.is_lowercase(),
            !letter.is_uppercase(),
            !letter.is_numeric(),
        )
    });
    let runs = letters
        .chunk_by(|a, b| a.is_alphanumeric() && b.is_alphanumeric() && *a as u32 + 1 == *b as u32);
    let text = runs.map(|run| match run {
        [first, _, _, .., last] => format!("{first}-{last}"),
        _ => String::from_iter(run),
    });
    text.collect::<String>()
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
}
