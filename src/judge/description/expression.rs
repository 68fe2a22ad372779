//! The arithmetic of bounds. It works on intervals, so that it also tells what a bound can be
//! while some of its names have no value yet.

/// Where a name's value is kept. Slots are numbered in the order of the text.
pub type Slot = usize;

#[derive(Clone)]
pub enum Expression {
    Number(i128),
    Name(Slot),
    Binary(Operator, Box<[Expression; 2]>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// It rounds down.
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

/// Both ends belong to it. A result that would overflow stays at the end of `i128`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub least: i128,
    pub most: i128,
}

#[derive(Clone)]
pub struct Condition {
    pub sides: [Expression; 2],
    pub relation: Relation,
    /// How an error names it.
    pub text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
}

impl Expression {
    /// What is made of numbers alone is worked out at once.
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        let result = match (&left, &right) {
            (&Self::Number(left), &Self::Number(right)) => operator.apply(left, right),
            _ => None,
        };
        result.map_or_else(
            || Self::Binary(operator, Box::new([left, right])),
            Self::Number,
        )
    }

    pub fn plus(self, number: i128) -> Self {
        Self::binary(Operator::Add, self, Self::Number(number))
    }

    /// An interval that holds every value that it can have. A division by zero has none.
    pub fn evaluate(&self, slots: &[Interval]) -> Option<Interval> {
        match self {
            Self::Number(number) => Some(Interval::point(*number)),
            Self::Name(slot) => Some(slots[*slot]),
            Self::Binary(operator, operands) => {
                operator.apply_to_all(operands[0].evaluate(slots)?, operands[1].evaluate(slots)?)
            }
        }
    }

    pub fn names(&self) -> Vec<Slot> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(slot) => vec![*slot],
            Self::Binary(_, operands) => operands.iter().flat_map(Self::names).collect(),
        }
    }

    /// The names that it subtracts or divides by, so that it falls as they grow.
    pub fn opposed_names(&self) -> Vec<Slot> {
        let Self::Binary(operator, operands) = self else {
            return Vec::new();
        };
        let on_right = match operator {
            Operator::Subtract | Operator::Divide => operands[1].names(),
            _ => operands[1].opposed_names(),
        };
        [operands[0].opposed_names(), on_right].concat()
    }
}

impl Operator {
    fn apply(self, left: i128, right: i128) -> Option<i128> {
        Some(match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => left.checked_div_euclid(right)?,
            Self::Remainder => left.checked_rem_euclid(right)?,
            Self::Power if right < 0 => return None,
            Self::Power => left.saturating_pow(right.try_into().unwrap_or(u32::MAX)),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        })
    }

    fn apply_to_all(self, left: Interval, right: Interval) -> Option<Interval> {
        if let Some((left, right)) = left.exactly().zip(right.exactly()) {
            return self.apply(left, right).map(Interval::point);
        }
        let largest = |interval: Interval| {
            interval
                .least
                .saturating_abs()
                .max(interval.most.saturating_abs())
        };
        match self {
            Self::Remainder => Interval::new(0, largest(right) - 1),
            Self::Power if left.least < 0 => {
                let most = self.apply(largest(left), right.most)?;
                Interval::new(-most, most)
            }
            // The other extremes lie at the ends, or beside the zero of a divisor or an exponent.
            _ => {
                let rights =
                    [right.least, right.most, -1, 0, 1].map(|divisor| right.nearest(divisor));
                let results = [left.least, left.most]
                    .into_iter()
                    .flat_map(|left| rights.map(|right| self.apply(left, right)));
                results
                    .flatten()
                    .map(Interval::point)
                    .reduce(Interval::join)
            }
        }
    }
}

impl Interval {
    pub const ANY: Self = Self {
        least: i128::MIN,
        most: i128::MAX,
    };

    pub fn new(least: i128, most: i128) -> Option<Self> {
        (least <= most).then_some(Self { least, most })
    }

    pub fn point(value: i128) -> Self {
        Self {
            least: value,
            most: value,
        }
    }

    pub fn exactly(self) -> Option<i128> {
        (self.least == self.most).then_some(self.least)
    }

    pub fn contains(self, value: i128) -> bool {
        (self.least..=self.most).contains(&value)
    }

    pub fn nearest(self, value: i128) -> i128 {
        value.clamp(self.least, self.most)
    }

    /// One less than how many values it has.
    pub fn span(self) -> i128 {
        self.most.saturating_sub(self.least)
    }

    pub fn join(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            most: self.most.max(other.most),
        }
    }
}

impl Condition {
    /// Once each of its names has one value, this is whether it holds.
    pub fn may_hold(&self, slots: &[Interval]) -> bool {
        let [left, right] = &self.sides;
        let Some((left, right)) = left.evaluate(slots).zip(right.evaluate(slots)) else {
            return false;
        };
        match self.relation {
            Relation::Less => left.least < right.most,
            Relation::AtMost => left.least <= right.most,
            Relation::Equal => left.least <= right.most && right.least <= left.most,
            Relation::Unequal => left.exactly().is_none() || left != right,
        }
    }

    pub fn names(&self) -> Vec<Slot> {
        self.sides.iter().flat_map(Expression::names).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Operator::*;
    use super::*;

    #[test]
    fn an_interval_holds_every_result() {
        let ends = || (-4..=4).flat_map(|least| (least..=4).map(move |most| (least, most)));
        for operator in [Add, Subtract, Multiply, Divide, Remainder, Power, Min, Max] {
            for ((a, b), (c, d)) in ends().flat_map(|left| ends().map(move |right| (left, right))) {
                let all = operator.apply_to_all(
                    Interval { least: a, most: b },
                    Interval { least: c, most: d },
                );
                let results = (a..=b).flat_map(|x| (c..=d).map(move |y| operator.apply(x, y)));
                for result in results.flatten() {
                    assert!(
                        all.is_some_and(|all| all.contains(result)),
                        "{a}..{b}, {c}..{d}"
                    );
                }
            }
        }
    }
}
