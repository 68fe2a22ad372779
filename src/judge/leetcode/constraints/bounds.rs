//! Turns comparisons into the range of each quantity.
//!
//! A description's bound may use only earlier names, and a page's lines are in no such order. So the
//! quantities get an order here, in which `n` comes before the `k` of `k <= n`, and each comparison
//! goes to the last quantity that it names. Quantities that are equal become one.

use super::facts::{Fact, PathStep, Quantity, Relation, Term, TermPart};
use std::collections::BTreeMap;

pub struct Bounds {
    /// For each quantity that equals another, the one that stands for both.
    equals: BTreeMap<Quantity, Quantity>,
    comparisons: Vec<Relation>,
    /// Of the quantities that an input has once. All others come after them.
    order: Vec<Quantity>,
}

/// What the comparisons say of one quantity.
#[derive(Default)]
pub struct QuantityLimits<'a> {
    pub exact: Option<&'a Term>,
    pub lower: Vec<Endpoint<'a>>,
    pub upper: Vec<Endpoint<'a>>,
    pub others: Vec<&'a Relation>,
}

pub struct Endpoint<'a> {
    pub term: &'a Term,
    pub is_strict: bool,
    is_implied: bool,
}

impl Bounds {
    /// Nothing if a description cannot say all that the `facts` do.
    pub fn new(facts: &[Fact]) -> Option<Self> {
        let all = facts.iter().filter_map(|fact| {
            if let Fact::Comparison(fact) = fact {
                Some(fact)
            } else {
                None
            }
        });
        let mut bounds = Self {
            equals: BTreeMap::new(),
            comparisons: Vec::new(),
            order: Vec::new(),
        };
        for comparison in all {
            let [left, right] = comparison.sides.each_ref().map(Term::alone);
            let is_shared = |quantity: &Quantity| {
                !quantity.is_of_item() || matches!(quantity, Quantity::Length(_))
            };
            match left.zip(right) {
                // It must be about two different items, as `graph[i][j] == graph[j][i]` is.
                Some((left, right)) if left == right => return None,
                Some((left, right))
                    if comparison.relation == "==" && is_shared(left) && is_shared(right) =>
                {
                    bounds.join(left, right)?;
                }
                _ => bounds.comparisons.push(comparison.clone()),
            }
        }
        let terms = bounds
            .comparisons
            .iter_mut()
            .flat_map(|relation| &mut relation.sides);
        for piece in terms.flat_map(|term| &mut term.0) {
            if let TermPart::Quantity(quantity) = piece {
                *quantity = bounds.equals.get(quantity).unwrap_or(quantity).clone();
            }
        }
        let mut single: Vec<_> = bounds
            .comparisons
            .iter()
            .flat_map(Relation::quantities)
            .cloned()
            .collect();
        single.retain(|quantity| !quantity.is_of_item());
        single.sort();
        single
            .iter()
            .for_each(|quantity| bounds.put_in_order(quantity, &mut Vec::new()));
        let is_sound = single.iter().all(|quantity| bounds.is_in_input(quantity))
            && bounds
                .comparisons
                .iter()
                .all(|relation| bounds.is_in_scope(relation));
        is_sound.then_some(bounds)
    }

    /// The one that stands for `quantity`, if that equals another.
    pub fn equal(&self, quantity: &Quantity) -> Option<&Quantity> {
        self.equals
            .iter()
            .find(|(own, _)| own.covers(quantity))
            .map(|(_, leader)| leader)
    }

    pub fn members<'a>(&'a self, leader: &'a Quantity) -> impl Iterator<Item = &'a Quantity> {
        self.equals
            .iter()
            .filter(move |(_, own_leader)| *own_leader == leader)
            .map(|(member, _)| member)
            .chain([leader])
    }

    pub fn all(&self) -> impl Iterator<Item = &Quantity> {
        self.comparisons
            .iter()
            .flat_map(Relation::quantities)
            .chain(self.equals.keys())
    }

    /// Whether the limits of another quantity need its name.
    pub fn is_named_by_another(&self, quantity: &Quantity) -> bool {
        let names_it = |relation: &&Relation| relation.quantities().any(|named| named == quantity);
        self.comparisons
            .iter()
            .filter(names_it)
            .any(|relation| self.owner(relation) != Some(quantity))
    }

    /// Whether a sum, a product or an equation that belongs to another quantity holds it down too.
    pub fn is_held_by_another(&self, quantity: &Quantity) -> bool {
        self.comparisons.iter().any(
            |Relation {
                 sides, relation, ..
             }| {
                let mut held = sides.iter().take(if *relation == "==" { 2 } else { 1 });
                *relation != "!="
                    && held.any(|side| side.quantities().any(|named| named == quantity))
            },
        )
    }

    pub fn of(&self, quantity: &Quantity) -> QuantityLimits<'_> {
        let mut limits = QuantityLimits::default();
        for comparison in &self.comparisons {
            let Some(owner) = self.owner(comparison).filter(|last| last.covers(quantity)) else {
                continue;
            };
            let Relation {
                sides: [left, right],
                relation,
                is_implied,
            } = comparison;
            let is_bounded = |own: &Term, other: &Term| {
                own.alone() == Some(owner) && other.quantities().all(|quantity| quantity != owner)
            };
            let limit = |term| Endpoint {
                term,
                is_strict: *relation == "<",
                is_implied: *is_implied,
            };
            match (is_bounded(left, right), is_bounded(right, left), *relation) {
                (true, _, "<" | "<=") => limits.upper.push(limit(right)),
                (_, true, "<" | "<=") => limits.lower.push(limit(left)),
                (true, _, "==") if limits.exact.is_none() => limits.exact = Some(right),
                (_, true, "==") if limits.exact.is_none() => limits.exact = Some(left),
                _ => limits.others.push(comparison),
            }
        }
        for side in [&mut limits.lower, &mut limits.upper] {
            if limits.exact.is_some() || side.iter().any(|limit| !limit.is_implied) {
                side.retain(|limit| !limit.is_implied);
            }
        }
        limits
    }

    /// An argument stands for the others, or else the page's own name does.
    fn join(&mut self, left: &Quantity, right: &Quantity) -> Option<()> {
        let mut leaders =
            [left, right].map(|quantity| self.equals.get(quantity).unwrap_or(quantity).clone());
        leaders.sort_by_key(|quantity| {
            (
                !matches!(quantity, Quantity::Value(_)),
                matches!(quantity, Quantity::Length(_)),
                quantity.is_of_item(),
            )
        });
        let [mut leader, other] = leaders;
        if matches!(other, Quantity::Value(_)) {
            return None;
        } else if leader.is_of_item() {
            let width = Quantity::Free(format!("width{}", self.equals.len()));
            self.equals
                .insert(std::mem::replace(&mut leader, width.clone()), width);
        }
        self.equals
            .values_mut()
            .filter(|quantity| **quantity == other)
            .for_each(|quantity| *quantity = leader.clone());
        self.equals
            .extend([other, leader.clone()].map(|member| (member, leader.clone())));
        Some(())
    }

    fn put_in_order(&mut self, quantity: &Quantity, waiting: &mut Vec<Quantity>) {
        if quantity.is_of_item() || self.order.contains(quantity) || waiting.contains(quantity) {
            return;
        }
        waiting.push(quantity.clone());
        let bounding = self.comparisons.iter().filter_map(|relation| {
            match relation.sides.each_ref().map(Term::alone) {
                [Some(own), _] if own == quantity => Some(&relation.sides[1]),
                [None, Some(own)] if own == quantity => Some(&relation.sides[0]),
                _ => None,
            }
        });
        for earlier in bounding
            .flat_map(Term::quantities)
            .cloned()
            .collect::<Vec<_>>()
        {
            self.put_in_order(&earlier, waiting);
        }
        self.order.push(quantity.clone());
    }

    fn owner<'a>(&self, comparison: &'a Relation) -> Option<&'a Quantity> {
        let rank = |quantity: &&'a Quantity| {
            (
                self.order
                    .iter()
                    .position(|ordered| ordered == *quantity)
                    .unwrap_or(usize::MAX),
                quantity.place(),
            )
        };
        comparison.quantities().max_by_key(rank)
    }

    /// A name of the statement's means something only if a length is tied to it.
    fn is_in_input(&self, quantity: &Quantity) -> bool {
        let is_tie = |relation: &Relation| {
            let is_length = |side: &Term| {
                side.alone().is_some_and(|quantity| {
                    self.members(quantity)
                        .any(|quantity| quantity.place().is_some())
                })
            };
            relation.relation == "=="
                && relation.quantities().any(|named| named == quantity)
                && relation.sides.iter().any(is_length)
        };
        self.members(quantity)
            .any(|quantity| quantity.place().is_some())
            || self.comparisons.iter().any(is_tie)
    }

    /// An item can be compared only with the other columns of its row.
    fn is_in_scope(&self, comparison: &Relation) -> bool {
        let of_items: Vec<_> = comparison
            .quantities()
            .filter(|quantity| quantity.is_of_item())
            .collect();
        let row = |quantity: &Quantity| {
            quantity
                .place()
                .filter(|place| matches!(place.path.last(), Some(PathStep::At(_))))?
                .parent()
        };
        self.owner(comparison).is_some()
            && of_items.iter().all(|quantity| {
                *quantity == of_items[0]
                    || row(quantity).is_some() && row(quantity) == row(of_items[0])
            })
    }
}
