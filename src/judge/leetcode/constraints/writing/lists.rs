//! Writes strings, arrays, rows and graphs.

use super::{RangeEnd, Spec, Writer};
use crate::description::{GRAPH_WORDS, GUESSED_LETTERS};
use crate::leetcode::constraints::facts::{Fact, PathStep, Place, Quantity, Term};
use crate::leetcode::types::RustType;
use judgekit::kit::leetcode::value::ValueKind;
use std::collections::BTreeSet;

impl Writer<'_> {
    /// Writes a string or a character, such as `word("a-z", 1..=50)`.
    pub(super) fn word(&mut self, place: &Place) -> Option<Spec> {
        let letters = match self.stated_letters(place) {
            Some(letters) => letters,
            None => self.guess_letters(place),
        };
        let length = match self.signature.kind(place)? {
            RustType::Char => Spec::plain("1"),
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

    /// Returns the letters that every fact about `place` allows, or `None` if there is no such fact.
    fn stated_letters(&self, place: &Place) -> Option<BTreeSet<char>> {
        let mut sets = Vec::new();
        for fact in self.facts {
            if let Fact::Letters(subject, letters) = fact
                && subject.covers(place)
            {
                sets.push(BTreeSet::from_iter(letters.clone()));
            }
        }
        sets.into_iter().reduce(|common, set| &common & &set)
    }

    /// Returns the letters that the examples have at `place`, and records the guess.
    fn guess_letters(&mut self, place: &Place) -> BTreeSet<char> {
        let guess = format!("{GUESSED_LETTERS} {}", self.name(place));
        self.written.guesses.insert(guess);
        let mut letters = BTreeSet::new();
        for value in self.signature.seen(place) {
            if let ValueKind::Text(text) = &value.kind {
                letters.extend(text.chars().filter(|letter| !letter.is_control()));
            }
        }
        if letters.is_empty() {
            letters.insert('a');
        }
        letters
    }

    /// Writes a `Vec`, a linked list or a binary tree: as a graph, a tuple or an array.
    pub(super) fn list(&mut self, place: &Place) -> Option<Spec> {
        let mut properties = Vec::new();
        for fact in self.facts {
            if let Fact::Graph(edges, word) = fact
                && edges == place
            {
                properties.push(*word);
            }
        }
        if !properties.is_empty() {
            self.graph(place, properties)
        } else if self.has_columns(place) {
            self.tuple(place)
        } else {
            self.array(place)
        }
    }

    /// Writes a row such as `(li: 0..=9, ri: li..=9)`. A tuple cannot be `sorted` or `distinct`.
    fn tuple(&mut self, row: &Place) -> Option<Spec> {
        if !self.adjectives(row).is_empty() {
            return None;
        }
        let columns = self.columns(row, 0)?;
        Some(Spec::plain(format!("({})", columns.join(", "))))
    }

    /// Writes an array such as `sorted [0..=9; n]`, with the bounds on its sums.
    fn array(&mut self, place: &Place) -> Option<Spec> {
        let Spec {
            kind: length,
            mut conditions,
        } = self.length(place)?;
        let item = place.then(PathStep::Each);
        let item_field = self.field(&item)?;
        let mut kind = format!("{}[{item_field}; {length}]", self.adjectives(place));
        for (quantity, limit) in self.totals(&item) {
            // A description cannot express a sum over the items of several lists.
            if !place.path.is_empty() {
                return None;
            }
            let summed = self.quantity_name(&quantity);
            let limit = self.term(&limit, &quantity)?;
            conditions.push(format!("sum({summed}) <= {limit}"));
        }
        if self.signature.kind(place)? == RustType::Tree {
            kind = format!("binary_tree({kind})");
        }
        Some(Spec { kind, conditions })
    }

    /// Whether some fact is about a single column of `row`.
    fn has_columns(&self, row: &Place) -> bool {
        let subjects = self.facts.iter().filter_map(|fact| match fact {
            Fact::Letters(place, _) | Fact::Options(place, _) | Fact::Order(place, _) => {
                Some(place)
            }
            Fact::Total { quantity, .. } => quantity.place(),
            _ => None,
        });
        let mut places = self
            .bounds
            .all()
            .filter_map(Quantity::place)
            .chain(subjects);
        places.any(|place| {
            place.argument == row.argument
                && matches!(place.path.get(row.path.len()), Some(PathStep::At(_)))
        })
    }

    /// Writes the fields of `row`, from the column `first` on. Returns `None` if its length varies.
    fn columns(&mut self, row: &Place, first: usize) -> Option<Vec<String>> {
        let length = Quantity::Length(row.clone());
        let leader = self.bounds.leader(&length).unwrap_or(&length);
        let is_constant = self.bounds.of(leader).exact.is_some_and(Term::is_constant);
        let is_mentioned = self.bounds.all().any(|quantity| *quantity == length);
        let is_fixed = is_constant || (!is_mentioned && !row.path.is_empty());
        if !is_fixed {
            return None;
        }
        let width = self.signature.width(row)?;
        (first..width)
            .map(|column| self.field(&row.then(PathStep::At(column))))
            .collect()
    }

    /// Writes a list of edges, such as `simple graph(n, 1..=99, from = 0)`. The first two columns are
    /// the ends of an edge, and their bounds give the vertices.
    fn graph(&mut self, edges: &Place, mut properties: Vec<&str>) -> Option<Spec> {
        let row = edges.then(PathStep::Each);
        let from = Quantity::Value(row.then(PathStep::At(0)));
        let to = Quantity::Value(row.then(PathStep::At(1)));
        properties.extend(self.properties_of_ends(&from, &to)?);
        // Edges that are said to be distinct are taken for a simple graph.
        if !self.adjectives(edges).is_empty() {
            properties.push("simple");
        }

        let first_vertex = self.tightest(&from, RangeEnd::Lower)?.unwrap_or("0".into());
        let vertices = self.vertex_count(&first_vertex, &to)?;
        let mut options = String::new();
        if first_vertex == "0" {
            options += ", from = 0";
        }
        for column in self.columns(&row, 2)? {
            options += &format!(", {column}");
        }
        let length = self.length(edges)?;
        if properties.contains(&"tree") {
            let words = words_among(&["ordered"], &properties);
            return Some(Spec {
                kind: format!("{words}tree({vertices}{options})"),
                conditions: self.tree_conditions(edges, &vertices, length),
            });
        }
        let words = words_among(&GRAPH_WORDS, &properties);
        let kind = format!("{words}graph({vertices}, {}{options})", length.kind);
        Some(Spec { kind, ..length })
    }

    /// Returns the graph's words that follow from `from <= to`, `from < to` or `from != to`.
    /// Returns `None` if an end has a condition that a graph cannot express.
    fn properties_of_ends(&self, from: &Quantity, to: &Quantity) -> Option<Vec<&'static str>> {
        if !self.bounds.of(from).others.is_empty() {
            return None;
        }
        let is_from = |term: &Term| term.alone() == Some(from);
        let limits = self.bounds.of(to);
        let mut properties = Vec::new();
        for limit in limits.lower.iter().filter(|limit| is_from(limit.term)) {
            properties.push("ordered");
            if limit.is_strict {
                properties.push("simple");
            }
        }
        for comparison in limits.others {
            if comparison.relation != "!=" || !comparison.sides.iter().any(is_from) {
                return None;
            }
            properties.push("simple");
        }
        Some(properties)
    }

    /// Writes the number of vertices, from the upper bound of the edge's end `to`.
    fn vertex_count(&mut self, first_vertex: &str, to: &Quantity) -> Option<String> {
        match (first_vertex, self.tightest(to, RangeEnd::Upper)?) {
            ("1", Some(last)) => Some(last),
            ("0", Some(last)) => match last.strip_suffix(" - 1") {
                Some(count) => Some(count.into()),
                None => Some(format!("{last} + 1")),
            },
            ("0", None) => self.reference(&Quantity::Value(self.signature.named("n")?)),
            _ => None,
        }
    }

    /// Turns the `length` of a tree's list of edges into conditions, because the number of vertices
    /// already decides that length.
    fn tree_conditions(&mut self, edges: &Place, vertices: &str, length: Spec) -> Vec<String> {
        let name = self.name(edges);
        let mut conditions = length.conditions;
        if let Some((least, most)) = length.kind.split_once("..=") {
            // A range that was only guessed is dropped.
            let guess = format!("the length of {name}");
            if !self.written.guesses.remove(&guess) {
                conditions.push(format!("{least} <= len({name}) <= {most}"));
            }
        } else if length.kind != format!("{vertices} - 1") {
            conditions.push(format!("len({name}) == {}", length.kind));
        }
        conditions
    }

    /// Writes the words about the order of `place`, such as `sorted`, each followed by a space.
    fn adjectives(&self, place: &Place) -> String {
        let mut words = BTreeSet::new();
        for fact in self.facts {
            if let Fact::Order(subject, word) = fact
                && subject.covers(place)
            {
                words.insert(format!("{word} "));
            }
        }
        words.into_iter().collect()
    }
}

/// Writes the `known` words that are among the `properties`, each followed by a space.
fn words_among(known: &[&str], properties: &[&str]) -> String {
    let present = known.iter().filter(|word| properties.contains(word));
    present.map(|word| format!("{word} ")).collect()
}

/// Writes letters as a description does, with runs such as `a-z`. The simplest letters come first.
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
