//! Writes the description that some facts amount to.
//!
//! A [`Writer`] writes one line for each argument: its name, and then a [`Spec`]. Where a bound needs
//! a name that no earlier line has defined, the writer first adds a `let` line. The result is
//! [`Written`]. This file writes numbers and names, and `lists` writes strings, arrays and graphs.
//!
//! ```text
//! facts   m == grid.length     n == grid[i].length     grid[i][j] is '#' or '.'
//!         1 <= m, n <= 100     m * n <= 10^3
//!
//! lines   let m: 1..=100
//!         let n: 1..=100 where m * n <= 10^3
//!         grid: [[word("#.", 1); n]; m]
//! ```
//!
//! A method that writes returns `None` if a description cannot express the facts.

mod lists;

use super::arguments::Signature;
use super::bounds::Bounds;
use super::facts::{Fact, PathStep, Place, Quantity, Term, TermComparison, TermPart};
use crate::leetcode::types::RustType;
use judgekit::kit::leetcode::value;
use std::collections::BTreeSet;

/// The upper bound of a length that only a sum or a product limits.
const LONG: &str = "10^5";
/// LeetCode gives floats with five decimals.
const FLOAT_DECIMALS: u32 = 5;

/// The lines of a description.
pub struct Written {
    pub lines: Vec<String>,
    /// What no fact gave and was taken from the examples, such as "the range of k".
    pub guesses: BTreeSet<String>,
}

struct Writer<'a> {
    signature: &'a Signature<'a>,
    facts: &'a [Fact],
    bounds: &'a Bounds,
    written: Written,
    /// The quantities that already have a line, and so a name.
    defined: Vec<Quantity>,
}

/// The part of a field after its name: `KIND where CONDITIONS`.
struct Spec {
    kind: String,
    conditions: Vec<String>,
}

/// One end of a range.
#[derive(Clone, Copy)]
enum RangeEnd {
    Lower,
    Upper,
}

/// Writes the description. Returns `None` if a description cannot express all the `facts`.
pub fn write(signature: &Signature, facts: &[Fact]) -> Option<Written> {
    let bounds = &Bounds::new(facts)?;
    let written = Written {
        lines: Vec::new(),
        guesses: BTreeSet::new(),
    };
    let mut writer = Writer {
        signature,
        facts,
        bounds,
        written,
        defined: Vec::new(),
    };
    for place in (0..signature.parameters.len()).map(Place::of) {
        let line = writer.field(&place)?;
        writer.written.lines.push(line);
        writer.defined.push(Quantity::Value(place));
    }
    Some(writer.written)
}

impl Spec {
    /// Returns a spec with no conditions.
    fn plain(kind: impl Into<String>) -> Self {
        Self {
            kind: kind.into(),
            conditions: Vec::new(),
        }
    }

    fn text(&self) -> String {
        match &self.conditions[..] {
            [] => self.kind.clone(),
            conditions => format!("{} where {}", self.kind, conditions.join(" and ")),
        }
    }
}

impl Writer<'_> {
    /// Writes the field for `place`, with its name if the name is needed.
    fn field(&mut self, place: &Place) -> Option<String> {
        let spec = self.spec(place)?;
        let name = self.name(place);
        let is_summed = !self.totals(place).is_empty();
        let needs_name =
            place.path.is_empty() || place.is_column() || is_summed || !spec.conditions.is_empty();
        Some(if needs_name {
            format!("{name}: {}", spec.text())
        } else {
            spec.text()
        })
    }

    fn spec(&mut self, place: &Place) -> Option<Spec> {
        let options = self.facts.iter().find_map(|fact| match fact {
            Fact::Options(subject, options) if subject.covers(place) => Some(options.join(" | ")),
            _ => None,
        });
        let value = Quantity::Value(place.clone());
        match (self.signature.kind(place)?, options) {
            (RustType::Integer(_) | RustType::Float(_), _) if self.defined.contains(&value) => {
                Some(Spec::plain(self.name(place)))
            }
            (RustType::Integer(_), Some(kind)) => Some(Spec {
                kind,
                conditions: self.as_conditions(&value)?,
            }),
            (_, Some(kind)) => Some(Spec::plain(kind)),
            (RustType::Integer(_), None) => self.range(&value),
            (RustType::Float(_), None) => {
                let range = self.range(&value)?;
                Some(Spec {
                    kind: format!("float({}, {FLOAT_DECIMALS})", range.kind),
                    ..range
                })
            }
            (RustType::Boolean, None) => Some(Spec::plain("false | true")),
            (RustType::Char | RustType::String, None) => self.word(place),
            (RustType::Vec(_) | RustType::List | RustType::Tree, None) => self.list(place),
        }
    }

    /// Writes the length of `place`: as a name if another field needs it too, or else as a range.
    fn length(&mut self, place: &Place) -> Option<Spec> {
        let length = Quantity::Length(place.clone());
        if let Some(leader) = self.bounds.leader(&length) {
            self.reference(leader).map(Spec::plain)
        } else if !length.is_per_item() && self.bounds.is_named_by_another(&length) {
            self.reference(&length).map(Spec::plain)
        } else {
            self.range(&length)
        }
    }

    /// Writes the range of `quantity`, or its exact value. A missing end is guessed.
    fn range(&mut self, quantity: &Quantity) -> Option<Spec> {
        let limits = self.bounds.of(quantity);
        if let Some(exact) = limits.exact {
            let kind = self.term(exact, quantity)?;
            let mut conditions = self.as_conditions(quantity)?;
            let redundant = format!("{} == {kind}", self.quantity_name(quantity));
            conditions.retain(|condition| *condition != redundant);
            return Some(Spec { kind, conditions });
        }
        let least = self.tightest(quantity, RangeEnd::Lower)?;
        let most = self.tightest(quantity, RangeEnd::Upper)?;
        let (least, most) = match (least, most) {
            (Some(least), Some(most)) => (least, most),
            (least, most) => {
                let [seen_least, seen_most] = self.guess_range(quantity, most.is_none());
                (least.unwrap_or(seen_least), most.unwrap_or(seen_most))
            }
        };
        let mut conditions = Vec::new();
        for comparison in limits.others {
            conditions.push(self.comparison(comparison, quantity)?);
        }
        Some(Spec {
            kind: format!("{least}..={most}"),
            conditions,
        })
    }

    /// Writes all the limits of `quantity` as conditions, for a field that is not a range.
    fn as_conditions(&mut self, quantity: &Quantity) -> Option<Vec<String>> {
        let limits = self.bounds.of(quantity);
        let name = self.quantity_name(quantity);
        let mut conditions = Vec::new();
        for (endpoints, relation) in [(&limits.lower, '>'), (&limits.upper, '<')] {
            for endpoint in endpoints {
                let or_equal = if endpoint.is_strict { "" } else { "=" };
                let bound = self.term(endpoint.term, quantity)?;
                conditions.push(format!("{name} {relation}{or_equal} {bound}"));
            }
        }
        if let Some(exact) = limits.exact {
            conditions.push(format!("{name} == {}", self.term(exact, quantity)?));
        }
        for comparison in limits.others {
            conditions.push(self.comparison(comparison, quantity)?);
        }
        Some(conditions)
    }

    /// Writes one end of the range of `quantity`, such as `min(n - 1, 100)` for `< n` and `<= 100`.
    /// Returns `Some(None)` if that side has no bound.
    fn tightest(&mut self, quantity: &Quantity, side: RangeEnd) -> Option<Option<String>> {
        let limits = self.bounds.of(quantity);
        let (endpoints, function, inward) = match side {
            RangeEnd::Lower => (limits.lower, "max", "+"),
            RangeEnd::Upper => (limits.upper, "min", "-"),
        };
        let mut texts = Vec::new();
        for endpoint in endpoints {
            let mut text = self.term(endpoint.term, quantity)?;
            if endpoint.is_strict {
                text = format!("{text} {inward} {}", self.smallest_step(quantity));
            }
            if !texts.contains(&text) {
                texts.push(text);
            }
        }
        Some(match texts.len() {
            0 | 1 => texts.pop(),
            _ => Some(format!("{function}({})", texts.join(", "))),
        })
    }

    /// Writes the distance between two neighbouring values of `quantity`.
    fn smallest_step(&self, quantity: &Quantity) -> String {
        if let Quantity::Value(place) = quantity
            && let Some(RustType::Float(_)) = self.signature.kind(place)
        {
            format!("1e-{FLOAT_DECIMALS}")
        } else {
            "1".into()
        }
    }

    /// Guesses both ends of a range from the examples, and records the guess. A length that has an
    /// upper bound, or that another comparison caps, ends at [`LONG`] instead, and is not recorded.
    fn guess_range(&mut self, quantity: &Quantity, lacks_upper_bound: bool) -> [String; 2] {
        let seen = self.seen_numbers(quantity);
        let least = seen.first().copied().unwrap_or(1).min(1);
        let most = seen.last().copied().unwrap_or(1).max(1);
        let in_input = self
            .bounds
            .members(quantity)
            .find(|member| member.place().is_some());
        let guess = match in_input {
            Some(Quantity::Value(place)) => format!("the range of {}", self.name(place)),
            Some(Quantity::Length(_)) if !lacks_upper_bound || self.is_capped(quantity) => {
                return [least.to_string(), LONG.into()];
            }
            Some(Quantity::Length(place)) => format!("the length of {}", self.name(place)),
            _ => return ["0".into(), LONG.into()],
        };
        self.written.guesses.insert(guess);
        [least.to_string(), most.to_string()]
    }

    /// Returns the numbers that the examples have for `leader` and the members of its group.
    fn seen_numbers(&self, leader: &Quantity) -> BTreeSet<i128> {
        let mut seen = BTreeSet::new();
        for member in self.bounds.members(leader) {
            match member {
                Quantity::Free(_) => {}
                Quantity::Length(place) => {
                    for length in self.signature.seen_lengths(place) {
                        seen.insert(length as i128);
                    }
                }
                Quantity::Value(place) => {
                    for value in self.signature.seen(place) {
                        seen.extend(whole_numbers_around(value));
                    }
                }
            }
        }
        seen
    }

    /// Whether a condition, a sum or another quantity's comparison limits `quantity`.
    fn is_capped(&self, quantity: &Quantity) -> bool {
        let is_summed = quantity
            .place()
            .is_some_and(|place| !self.totals(place).is_empty());
        is_summed
            || !self.bounds.of(quantity).others.is_empty()
            || self.bounds.is_capped_by_another(quantity)
    }

    /// Writes `comparison` as a condition in the field of `owner`.
    fn comparison(&mut self, comparison: &TermComparison, owner: &Quantity) -> Option<String> {
        let left = self.term(&comparison.sides[0], owner)?;
        let right = self.term(&comparison.sides[1], owner)?;
        Some(format!("{left} {} {right}", comparison.relation))
    }

    /// Writes `term` for use in the field of `owner`.
    fn term(&mut self, term: &Term, owner: &Quantity) -> Option<String> {
        let mut text = String::new();
        let mut follows_operand = false;
        for part in &term.0 {
            let word = match part {
                TermPart::Quantity(quantity) if quantity.covers(owner) => self.quantity_name(owner),
                TermPart::Quantity(quantity) => self.reference(quantity)?,
                TermPart::Text(word) => word.clone(),
            };
            let is_operator = matches!(&*word, "+" | "-" | "*" | "/" | "%");
            if word == "," {
                text += ", ";
            } else if is_operator && follows_operand {
                text += &format!(" {word} ");
            } else {
                text += &word;
            }
            follows_operand = !is_operator && !matches!(&*word, "(" | ",");
        }
        Some(text)
    }

    /// Returns the name of `quantity`, after adding a `let` line if no line has defined it yet.
    fn reference(&mut self, quantity: &Quantity) -> Option<String> {
        if !quantity.is_per_item() && !self.defined.contains(quantity) {
            self.defined.push(quantity.clone());
            let name = self.quantity_name(quantity);
            let range = self.range(quantity)?.text();
            self.written.lines.push(format!("let {name}: {range}"));
        }
        Some(self.quantity_name(quantity))
    }

    fn quantity_name(&self, quantity: &Quantity) -> String {
        match quantity {
            Quantity::Free(name) => name.clone(),
            Quantity::Value(place) => self.name(place),
            Quantity::Length(place) if self.defined.contains(quantity) => {
                format!("{}_length", self.name(place))
            }
            Quantity::Length(place) => format!("len({})", self.name(place)),
        }
    }

    /// Returns the page's name for `place`, or else makes one such as `nums_item` or `point_0`.
    fn name(&self, place: &Place) -> String {
        for (name, column) in &self.signature.columns {
            if column == place {
                return name.clone();
            }
        }
        match (place.parent(), place.path.last()) {
            (Some(row), Some(PathStep::At(column))) => format!("{}_{column}", self.name(&row)),
            (Some(list), _) => format!("{}_item", self.name(&list)),
            (None, _) => self.signature.parameters[place.argument]
                .name
                .replace("r#", ""),
        }
    }

    /// Returns each quantity of `place` whose sum is bounded, with that bound.
    fn totals(&self, place: &Place) -> Vec<(Quantity, Term)> {
        let mut totals = Vec::new();
        for fact in self.facts {
            if let Fact::Total { quantity, limit } = fact
                && quantity.place() == Some(place)
            {
                totals.push((quantity.clone(), limit.clone()));
            }
        }
        totals
    }
}

fn whole_numbers_around(value: &value::Value) -> Vec<i128> {
    match value.kind {
        value::ValueKind::Integer(number) => vec![number],
        value::ValueKind::Float(number) => vec![number.floor() as i128, number.ceil() as i128],
        _ => Vec::new(),
    }
}
