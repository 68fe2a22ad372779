//! Writes the description that some facts amount to. This file has its numbers and its names, and
//! `lists` its strings, arrays and graphs.

mod lists;

use super::arguments::Signature;
use super::bounds::{Bounds, Endpoint};
use super::facts::{Fact, PathStep, Place, Quantity, Relation, Term, TermPart};
use crate::leetcode::types::RustType;
use judgekit::kit::leetcode::value;
use std::collections::BTreeSet;

/// For a length that only a sum or a product bounds.
const LONG: &str = "10^5";
/// LeetCode gives floats with five decimals.
const FLOAT_DECIMALS: u32 = 5;

pub struct Written {
    pub lines: Vec<String>,
    /// What no fact told, and was taken from the examples.
    pub guesses: BTreeSet<String>,
}

struct Writer<'a> {
    arguments: &'a Signature<'a>,
    facts: &'a [Fact],
    bounds: &'a Bounds,
    written: Written,
    /// The quantities that a line has given a name.
    defined: Vec<Quantity>,
}

/// The part of a field after its name.
#[derive(Default)]
struct Spec {
    kind: String,
    conditions: Vec<String>,
}

/// Nothing if a description cannot say all that the `facts` do.
pub fn write(arguments: &Signature, facts: &[Fact]) -> Option<Written> {
    let (bounds, written) = (
        &Bounds::new(facts)?,
        Written {
            lines: Vec::new(),
            guesses: BTreeSet::new(),
        },
    );
    let mut writer = Writer {
        arguments,
        facts,
        bounds,
        written,
        defined: Vec::new(),
    };
    for place in (0..arguments.parameters.len()).map(Place::of) {
        let line = writer.field(&place)?;
        writer.written.lines.push(line);
        writer.defined.push(Quantity::Value(place));
    }
    Some(writer.written)
}

impl Spec {
    fn text(&self) -> String {
        match &self.conditions[..] {
            [] => self.kind.clone(),
            conditions => format!("{} where {}", self.kind, conditions.join(" and ")),
        }
    }
}

impl Writer<'_> {
    fn field(&mut self, place: &Place) -> Option<String> {
        let (spec, name) = (self.spec(place)?, self.name(place));
        let is_summed = self.totals(place).next().is_some();
        let is_column = matches!(place.path.last(), Some(PathStep::At(_)));
        let needs_name =
            place.path.is_empty() || is_column || is_summed || !spec.conditions.is_empty();
        Some(if needs_name {
            format!("{name}: {}", spec.text())
        } else {
            spec.text()
        })
    }

    fn spec(&mut self, place: &Place) -> Option<Spec> {
        let options = self.facts.iter().find_map(|fact| match fact {
            Fact::Options(own, options) if own.covers(place) => Some(options.join(" | ")),
            _ => None,
        });
        let value = Quantity::Value(place.clone());
        match (self.arguments.kind(place)?, options) {
            (RustType::Integer(_) | RustType::Float(_), _) if self.defined.contains(&value) => {
                Some(Spec {
                    kind: self.name(place),
                    conditions: Vec::new(),
                })
            }
            (RustType::Integer(_), Some(kind)) => Some(Spec {
                kind,
                conditions: self.as_conditions(&value)?,
            }),
            (_, Some(kind)) => Some(Spec {
                kind,
                conditions: Vec::new(),
            }),
            (RustType::Integer(_), None) => self.range(&value),
            (RustType::Float(_), None) => {
                let range = self.range(&value)?;
                Some(Spec {
                    kind: format!("float({}, {FLOAT_DECIMALS})", range.kind),
                    ..range
                })
            }
            (RustType::Boolean, None) => Some(Spec {
                kind: "false | true".into(),
                conditions: Vec::new(),
            }),
            (RustType::Char | RustType::String, None) => self.word(place),
            (RustType::Vec(_) | RustType::List | RustType::Tree, None) => self.list(place),
        }
    }

    /// It stands in place, unless something else needs a name for it.
    fn length(&mut self, place: &Place) -> Option<Spec> {
        let own = Quantity::Length(place.clone());
        let is_shared = !own.is_of_item() && self.bounds.is_named_by_another(&own);
        match self.bounds.equal(&own).or(is_shared.then_some(&own)) {
            Some(leader) => Some(Spec {
                kind: self.reference(leader)?,
                conditions: Vec::new(),
            }),
            None => self.range(&own),
        }
    }

    fn range(&mut self, quantity: &Quantity) -> Option<Spec> {
        let limits = self.bounds.of(quantity);
        if let Some(exact) = limits.exact {
            let kind = self.term(exact, quantity)?;
            let mut conditions = self.as_conditions(quantity)?;
            conditions
                .retain(|condition| *condition != format!("{} == {kind}", self.own_name(quantity)));
            return Some(Spec { kind, conditions });
        }
        let least = self.tightest(quantity, &limits.lower, "max", "+")?;
        let most = self.tightest(quantity, &limits.upper, "min", "-")?;
        let (least, most) = match (least, most) {
            (Some(least), Some(most)) => (least, most),
            (least, most) => {
                let [seen_least, seen_most] = self.guess_range(quantity, most.is_none());
                (least.unwrap_or(seen_least), most.unwrap_or(seen_most))
            }
        };
        let conditions = limits
            .others
            .iter()
            .map(|relation| self.comparison(relation, quantity))
            .collect::<Option<_>>()?;
        Some(Spec {
            kind: format!("{least}..={most}"),
            conditions,
        })
    }

    /// All that is said of `quantity`, for a field that has its values from elsewhere.
    fn as_conditions(&mut self, quantity: &Quantity) -> Option<Vec<String>> {
        let (limits, name) = (self.bounds.of(quantity), self.own_name(quantity));
        let mut conditions = Vec::new();
        for (side, relation) in [(&limits.lower, '>'), (&limits.upper, '<')] {
            for Endpoint {
                term, is_strict, ..
            } in side
            {
                let or_equal = if *is_strict { "" } else { "=" };
                conditions.push(format!(
                    "{name} {relation}{or_equal} {}",
                    self.term(term, quantity)?
                ));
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

    /// The inner `None` is for a side with no limit. `inward` moves a strict one into the range.
    fn tightest(
        &mut self,
        quantity: &Quantity,
        limits: &[Endpoint],
        function: &str,
        inward: &str,
    ) -> Option<Option<String>> {
        let is_float = matches!(quantity, Quantity::Value(place) if matches!(self.arguments.kind(place), Some(RustType::Float(_))));
        let step = if is_float {
            format!("1e-{FLOAT_DECIMALS}")
        } else {
            "1".into()
        };
        let mut texts = Vec::new();
        for Endpoint {
            term, is_strict, ..
        } in limits
        {
            let text = self.term(term, quantity)?;
            let text = if *is_strict {
                format!("{text} {inward} {step}")
            } else {
                text
            };
            texts.extend((!texts.contains(&text)).then_some(text));
        }
        Some(match texts.len() {
            0 | 1 => texts.pop(),
            _ => Some(format!("{function}({})", texts.join(", "))),
        })
    }

    /// The ends that the examples have. A length's lower end, or one that is bounded through another
    /// quantity, is no guess worth a mention.
    fn guess_range(&mut self, quantity: &Quantity, lacks_most: bool) -> [String; 2] {
        let members: Vec<_> = self.bounds.members(quantity).collect();
        let seen = members.iter().flat_map(|member| match member {
            Quantity::Free(_) => Vec::new(),
            Quantity::Length(place) => self
                .arguments
                .seen_lengths(place)
                .into_iter()
                .map(|length| length as i128)
                .collect(),
            Quantity::Value(place) => self
                .arguments
                .seen(place)
                .into_iter()
                .flat_map(whole_numbers_around)
                .collect(),
        });
        let seen: BTreeSet<i128> = seen.collect();
        let (least, most) = (*seen.first().unwrap_or(&1), *seen.last().unwrap_or(&1));
        let (is_length, what) = match members
            .iter()
            .find_map(|quantity| Some((quantity, quantity.place()?)))
        {
            Some((Quantity::Value(_), place)) => {
                (false, format!("the range of {}", self.name(place)))
            }
            Some((_, place)) => (true, format!("the length of {}", self.name(place))),
            None => return ["0".into(), LONG.into()],
        };
        let is_held = !self.bounds.of(quantity).others.is_empty()
            || self.bounds.is_held_by_another(quantity)
            || quantity
                .place()
                .is_some_and(|place| self.totals(place).next().is_some());
        if is_length && (is_held || !lacks_most) {
            return [least.min(1).to_string(), LONG.into()];
        }
        self.written.guesses.insert(what);
        [least.min(1), most.max(1)].map(|end| end.to_string())
    }

    fn comparison(&mut self, comparison: &Relation, own: &Quantity) -> Option<String> {
        let [left, right] = &comparison.sides;
        Some(format!(
            "{} {} {}",
            self.term(left, own)?,
            comparison.relation,
            self.term(right, own)?
        ))
    }

    /// For the field of `own`.
    fn term(&mut self, term: &Term, own: &Quantity) -> Option<String> {
        let (mut text, mut follows_operand) = (String::new(), false);
        for piece in &term.0 {
            let word = match piece {
                TermPart::Quantity(quantity) if quantity.covers(own) => self.own_name(own),
                TermPart::Quantity(quantity) => self.reference(quantity)?,
                TermPart::Text(word) => word.clone(),
            };
            let is_operator = matches!(&*word, "+" | "-" | "*" | "/" | "%");
            text += &match &*word {
                "," => ", ".into(),
                _ if is_operator && follows_operand => format!(" {word} "),
                _ => word.clone(),
            };
            follows_operand = !is_operator && !matches!(&*word, "(" | ",");
        }
        Some(text)
    }

    /// Its name. If no line has defined that yet, a `let` does.
    fn reference(&mut self, quantity: &Quantity) -> Option<String> {
        if !quantity.is_of_item() && !self.defined.contains(quantity) {
            self.defined.push(quantity.clone());
            let line = format!(
                "let {}: {}",
                self.own_name(quantity),
                self.range(quantity)?.text()
            );
            self.written.lines.push(line);
        }
        Some(self.own_name(quantity))
    }

    fn own_name(&self, quantity: &Quantity) -> String {
        match quantity {
            Quantity::Free(name) => name.clone(),
            Quantity::Value(place) => self.name(place),
            Quantity::Length(place) if self.defined.contains(quantity) => {
                format!("{}_length", self.name(place))
            }
            Quantity::Length(place) => format!("len({})", self.name(place)),
        }
    }

    fn name(&self, place: &Place) -> String {
        let column = self
            .arguments
            .columns
            .iter()
            .find(|(_, own)| *own == *place)
            .map(|(name, _)| name.clone());
        column.unwrap_or_else(|| match (place.parent(), place.path.last()) {
            (Some(row), Some(PathStep::At(column))) => format!("{}_{column}", self.name(&row)),
            (Some(list), _) => format!("{}_item", self.name(&list)),
            (None, _) => self.arguments.parameters[place.argument]
                .name
                .replace("r#", ""),
        })
    }

    /// The sums that are over `place`, each with its limit.
    fn totals<'p>(&'p self, place: &'p Place) -> impl Iterator<Item = (&'p Quantity, &'p Term)> {
        self.facts.iter().filter_map(move |fact| match fact {
            Fact::Total { quantity, limit } if quantity.place() == Some(place) => {
                Some((quantity, limit))
            }
            _ => None,
        })
    }
}

fn whole_numbers_around(value: &value::Value) -> Vec<i128> {
    match value.kind {
        value::ValueKind::Integer(number) => vec![number],
        value::ValueKind::Float(number) => vec![number.floor() as i128, number.ceil() as i128],
        _ => Vec::new(),
    }
}
