//! Turns comparisons into the range of each quantity.
//!
//! A bound in a description may use only earlier names, but a page's lines come in any order. Three
//! steps solve that:
//!
//! 1. Quantities that are equal form a group. One of them, the *leader*, stands for the group.
//! 2. The quantities are put in order, so that `n` comes before the `k` of `k <= n`. Per-item
//!    quantities, such as `nums[i]`, come last.
//! 3. Each comparison goes to its *owner*: the last quantity in that order that it mentions.
//!
//! ```text
//! page      1 <= k <= n
//!           0 <= nums[i] < n
//!           n == nums.length
//!           1 <= n <= 100
//!
//! step 1    n is the leader of nums.length
//! step 2    n, then k, then nums[i]
//! step 3    n         owns  1 <= n        and  n <= 100       so it is 1..=100
//!           k         owns  1 <= k        and  k <= n         so it is 1..=n
//!           nums[i]   owns  0 <= nums[i]  and  nums[i] < n    so it is 0..=n - 1
//! ```

use super::facts::{Fact, Place, Quantity, Term, TermComparison, TermPart};
use std::collections::BTreeMap;

pub struct Bounds {
    /// The leader of each quantity that is in a group.
    leaders: BTreeMap<Quantity, Quantity>,
    comparisons: Vec<TermComparison>,
    /// The order of the quantities that an input has only once.
    order: Vec<Quantity>,
}

/// What the comparisons say of one quantity.
#[derive(Default)]
pub struct QuantityLimits<'a> {
    pub exact: Option<&'a Term>,
    pub lower: Vec<Endpoint<'a>>,
    pub upper: Vec<Endpoint<'a>>,
    /// The comparisons that are not simple bounds, such as `m * n <= 1000`.
    pub others: Vec<&'a TermComparison>,
}

/// One lower or upper bound.
pub struct Endpoint<'a> {
    pub term: &'a Term,
    pub is_strict: bool,
    is_implied: bool,
}

impl Bounds {
    /// Returns `None` if a description cannot express all the `facts`.
    pub fn new(facts: &[Fact]) -> Option<Self> {
        let mut bounds = Self {
            leaders: BTreeMap::new(),
            comparisons: Vec::new(),
            order: Vec::new(),
        };
        for comparison in facts.iter().filter_map(Fact::as_comparison) {
            bounds.add(comparison)?;
        }
        bounds.replace_members_with_leaders();

        // The quantities that an input has only once, such as `n`, but not `nums[i]`.
        let mut singles = Vec::new();
        for comparison in &bounds.comparisons {
            singles.extend(comparison.quantities().cloned());
        }
        singles.retain(|quantity| !quantity.is_per_item());
        singles.sort();
        for quantity in &singles {
            bounds.put_in_order(quantity, &mut Vec::new());
        }

        let are_in_input = singles.iter().all(|quantity| bounds.is_in_input(quantity));
        let are_expressible = bounds
            .comparisons
            .iter()
            .all(|comparison| bounds.is_expressible(comparison));
        (are_in_input && are_expressible).then_some(bounds)
    }

    /// Returns the leader of `quantity`, if `quantity` is in a group.
    pub fn leader(&self, quantity: &Quantity) -> Option<&Quantity> {
        self.leaders
            .iter()
            .find(|(member, _)| member.covers(quantity))
            .map(|(_, leader)| leader)
    }

    /// Returns the quantities that `leader` stands for, and then `leader` itself.
    pub fn members<'a>(&'a self, leader: &'a Quantity) -> impl Iterator<Item = &'a Quantity> {
        self.leaders
            .iter()
            .filter(move |(_, own_leader)| *own_leader == leader)
            .map(|(member, _)| member)
            .chain([leader])
    }

    /// Returns every quantity that is mentioned, some of them several times.
    pub fn all(&self) -> impl Iterator<Item = &Quantity> {
        self.comparisons
            .iter()
            .flat_map(TermComparison::quantities)
            .chain(self.leaders.keys())
    }

    /// Whether the limits of another quantity mention `quantity`, which then needs a name.
    pub fn is_named_by_another(&self, quantity: &Quantity) -> bool {
        self.comparisons.iter().any(|comparison| {
            comparison.mentions(quantity) && self.owner(comparison) != Some(quantity)
        })
    }

    /// Whether some comparison limits `quantity` from above, whichever quantity owns it. For
    /// example, `m * n <= 1000` caps `m`, although `n` owns it.
    pub fn is_capped_by_another(&self, quantity: &Quantity) -> bool {
        self.comparisons
            .iter()
            .any(|comparison| match comparison.relation {
                "!=" => false,
                "==" => comparison.mentions(quantity),
                _ => comparison.sides[0].mentions(quantity),
            })
    }

    /// Sorts the comparisons that `quantity` owns into its limits.
    pub fn of(&self, quantity: &Quantity) -> QuantityLimits<'_> {
        let mut limits = QuantityLimits::default();
        for comparison in &self.comparisons {
            if let Some(owner) = self.owner(comparison)
                && owner.covers(quantity)
            {
                limits.add(comparison, owner);
            }
        }
        // An implied bound counts only on a side that has no stated bound.
        for side in [&mut limits.lower, &mut limits.upper] {
            if limits.exact.is_some() || side.iter().any(|limit| !limit.is_implied) {
                side.retain(|limit| !limit.is_implied);
            }
        }
        limits
    }

    /// Stores a comparison. An equation between two quantities joins their groups instead.
    fn add(&mut self, comparison: &TermComparison) -> Option<()> {
        if let [Some(left), Some(right)] = comparison.sides.each_ref().map(Term::alone) {
            // The line must mean two different items, as in `graph[i][j] == graph[j][i]`.
            if left == right {
                return None;
            }
            if comparison.relation == "==" && can_join(left) && can_join(right) {
                return self.join(left, right);
            }
        }
        self.comparisons.push(comparison.clone());
        Some(())
    }

    /// Joins the groups of two equal quantities. Returns `None` if both have an argument's value.
    fn join(&mut self, left: &Quantity, right: &Quantity) -> Option<()> {
        let mut candidates =
            [left, right].map(|quantity| self.leaders.get(quantity).unwrap_or(quantity).clone());
        candidates.sort_by_key(leader_rank);
        let [mut leader, other] = candidates;
        if matches!(other, Quantity::Value(_)) {
            return None;
        }
        if leader.is_per_item() {
            // Both are lengths of rows, so the group needs a new name.
            let width = Quantity::Free(format!("width{}", self.leaders.len()));
            self.leaders.insert(leader, width.clone());
            leader = width;
        }
        for old_leader in self.leaders.values_mut() {
            if *old_leader == other {
                *old_leader = leader.clone();
            }
        }
        self.leaders.insert(other, leader.clone());
        self.leaders.insert(leader.clone(), leader);
        Some(())
    }

    fn replace_members_with_leaders(&mut self) {
        for comparison in &mut self.comparisons {
            for part in comparison.sides.iter_mut().flat_map(|term| &mut term.0) {
                if let TermPart::Quantity(quantity) = part
                    && let Some(leader) = self.leaders.get(quantity)
                {
                    *quantity = leader.clone();
                }
            }
        }
    }

    /// Appends `quantity` to the order, after the quantities that bound it. This is a depth-first
    /// search, and `visited` stops it from going round a cycle.
    fn put_in_order(&mut self, quantity: &Quantity, visited: &mut Vec<Quantity>) {
        if quantity.is_per_item() || self.order.contains(quantity) || visited.contains(quantity) {
            return;
        }
        visited.push(quantity.clone());
        let mut bounding = Vec::new();
        for comparison in &self.comparisons {
            let [left, right] = &comparison.sides;
            if left.alone() == Some(quantity) {
                bounding.extend(right.quantities().cloned());
            } else if left.alone().is_none() && right.alone() == Some(quantity) {
                bounding.extend(left.quantities().cloned());
            }
        }
        for earlier in bounding {
            self.put_in_order(&earlier, visited);
        }
        self.order.push(quantity.clone());
    }

    /// Returns the quantity of `comparison` that comes last in the order. Per-item quantities are
    /// not in `order`, so they come after all others, sorted by their places.
    fn owner<'a>(&self, comparison: &'a TermComparison) -> Option<&'a Quantity> {
        comparison.quantities().max_by_key(|&quantity| {
            let position = self.order.iter().position(|ordered| ordered == quantity);
            (position.unwrap_or(usize::MAX), quantity.place())
        })
    }

    /// Whether the input determines `quantity`. A free name needs an equation that ties it to an
    /// argument, such as `nums.length == 2 * n`.
    fn is_in_input(&self, quantity: &Quantity) -> bool {
        if self.stands_for_place(quantity) {
            return true;
        }
        self.comparisons.iter().any(|comparison| {
            let mut lone_sides = comparison.sides.iter().filter_map(Term::alone);
            comparison.relation == "=="
                && comparison.mentions(quantity)
                && lone_sides.any(|side| self.stands_for_place(side))
        })
    }

    /// Whether `leader`, or a member of its group, is the value or the length of a place.
    fn stands_for_place(&self, leader: &Quantity) -> bool {
        self.members(leader).any(|member| member.place().is_some())
    }

    /// Whether a description can express `comparison`. Two different per-item quantities can be
    /// compared only if they are columns of the same row.
    fn is_expressible(&self, comparison: &TermComparison) -> bool {
        if self.owner(comparison).is_none() {
            return false;
        }
        let mut per_item = comparison
            .quantities()
            .filter(|quantity| quantity.is_per_item());
        let Some(first) = per_item.next() else {
            return true;
        };
        let row = row_of(first);
        per_item.all(|other| other == first || (row.is_some() && row_of(other) == row))
    }
}

impl<'a> QuantityLimits<'a> {
    fn add(&mut self, comparison: &'a TermComparison, owner: &Quantity) {
        let [left, right] = &comparison.sides;
        let is_alone_on_left = left.alone() == Some(owner) && !right.mentions(owner);
        let is_alone_on_right = right.alone() == Some(owner) && !left.mentions(owner);
        let endpoint = |term| Endpoint {
            term,
            is_strict: comparison.relation == "<",
            is_implied: comparison.is_implied,
        };
        match comparison.relation {
            "<" | "<=" if is_alone_on_left => self.upper.push(endpoint(right)),
            "<" | "<=" if is_alone_on_right => self.lower.push(endpoint(left)),
            "==" if is_alone_on_left && self.exact.is_none() => self.exact = Some(right),
            "==" if is_alone_on_right && self.exact.is_none() => self.exact = Some(left),
            _ => self.others.push(comparison),
        }
    }
}

/// Whether `quantity` can be in a group. The length of each row can, but not the value of each item.
fn can_join(quantity: &Quantity) -> bool {
    !quantity.is_per_item() || matches!(quantity, Quantity::Length(_))
}

/// Ranks the candidates for the leader of a group. The lowest rank wins.
fn leader_rank(quantity: &Quantity) -> u8 {
    match quantity {
        Quantity::Value(_) => 0,
        Quantity::Free(_) => 1,
        Quantity::Length(_) if !quantity.is_per_item() => 2,
        Quantity::Length(_) => 3,
    }
}

/// Returns the row that `quantity` is a column of, if it is a column.
fn row_of(quantity: &Quantity) -> Option<Place> {
    quantity.place().filter(|place| place.is_column())?.parent()
}
