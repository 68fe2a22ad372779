//! The arithmetic of bounds.
//!
//! Expressions are evaluated on intervals, so a bound has an answer even while some of its names
//! have no value yet. If `n` is somewhere in `1..=5`, then `2 * n - 1` is somewhere in `1..=9`.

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
    /// Rounds down.
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    /// The absolute value of the difference.
    Distance,
}

/// A range of integers that includes both ends. A result that would overflow saturates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub least: i128,
    pub most: i128,
}

/// One comparison after `where`.
#[derive(Clone)]
pub struct Condition {
    pub sides: [Expression; 2],
    pub relation: Relation,
    /// The condition's name in an error message.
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
    /// Joins two expressions. If both are numbers, the result is worked out at once.
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        if let (Self::Number(left), Self::Number(right)) = (&left, &right)
            && let Some(result) = operator.apply(*left, *right)
        {
            return Self::Number(result);
        }
        Self::Binary(operator, Box::new([left, right]))
    }

    pub fn plus(self, number: i128) -> Self {
        Self::binary(Operator::Add, self, Self::Number(number))
    }

    /// Returns an interval that contains every possible value, or `None` if there is no value, as
    /// after a division by zero.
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

    /// Returns the names that are subtracted or divided by. The expression falls as they grow.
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
            Self::Distance => left.saturating_sub(right).saturating_abs(),
        })
    }

    /// Returns an interval that contains the result for every pair from `left` and `right`.
    fn apply_to_all(self, left: Interval, right: Interval) -> Option<Interval> {
        if let Some((left, right)) = left.exactly().zip(right.exactly()) {
            return self.apply(left, right).map(Interval::point);
        }
        match self {
            Self::Remainder => Interval::new(0, right.largest_magnitude() - 1),
            Self::Distance => {
                let differences = Self::Subtract.apply_to_all(left, right)?;
                let least = differences.nearest(0).saturating_abs();
                Interval::new(least, differences.largest_magnitude())
            }
            Self::Power if left.least < 0 => {
                let most = self.apply(left.largest_magnitude(), right.most)?;
                Interval::new(-most, most)
            }
            _ => self.apply_to_extremes(left, right),
        }
    }

    /// Tries only the operands that can give an extreme result: the ends of both intervals, and a
    /// divisor or an exponent at or beside zero.
    fn apply_to_extremes(self, left: Interval, right: Interval) -> Option<Interval> {
        let mut results: Option<Interval> = None;
        for left_value in [left.least, left.most] {
            for wanted in [right.least, right.most, -1, 0, 1] {
                if let Some(result) = self.apply(left_value, right.nearest(wanted)) {
                    let result = Interval::point(result);
                    results = Some(results.unwrap_or(result).join(result));
                }
            }
        }
        results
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

    /// Returns the only value, if the interval has just one.
    pub fn exactly(self) -> Option<i128> {
        (self.least == self.most).then_some(self.least)
    }

    pub fn contains(self, value: i128) -> bool {
        (self.least..=self.most).contains(&value)
    }

    /// Returns the value in the interval that is nearest to `value`.
    pub fn nearest(self, value: i128) -> i128 {
        value.clamp(self.least, self.most)
    }

    /// Returns the distance between the ends, which is one less than the number of values.
    pub fn span(self) -> i128 {
        self.most.saturating_sub(self.least)
    }

    fn largest_magnitude(self) -> i128 {
        self.least.saturating_abs().max(self.most.saturating_abs())
    }

    /// Returns an interval that contains each product of a value from each interval.
    pub fn times(self, other: Self) -> Self {
        let products = Operator::Multiply.apply_to_all(self, other);
        products.expect("any two numbers have a product")
    }

    /// Returns the smallest interval that contains both.
    pub fn join(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            most: self.most.max(other.most),
        }
    }
}

impl Condition {
    /// Whether the condition may hold. The answer is exact once each of its names has one value.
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

    /// Returns the condition that holds if all the conditions of some alternative do.
    ///
    /// Each condition becomes its *margin*, a number that is at least 0 exactly when the condition
    /// holds. The margin of `a <= b` is `b - a`. Then `and` is the lowest of some margins, and `or`
    /// is the highest.
    pub fn any_of(alternatives: Vec<Vec<Self>>, text: String) -> Self {
        let margin_of_all = |conditions: Vec<Self>| {
            let margins = conditions.into_iter().map(Self::margin);
            margins.reduce(|left, right| Expression::binary(Operator::Min, left, right))
        };
        let margin = alternatives
            .into_iter()
            .filter_map(margin_of_all)
            .reduce(|left, right| Expression::binary(Operator::Max, left, right));
        Self {
            sides: [
                Expression::Number(0),
                margin.expect("there is an alternative"),
            ],
            relation: Relation::AtMost,
            text,
        }
    }

    fn margin(self) -> Expression {
        let [left, right] = self.sides;
        match self.relation {
            Relation::AtMost => Expression::binary(Operator::Subtract, right, left),
            Relation::Less => Expression::binary(Operator::Subtract, right, left).plus(-1),
            Relation::Unequal => Expression::binary(Operator::Distance, left, right).plus(-1),
            Relation::Equal => {
                let distance = Expression::binary(Operator::Distance, left, right);
                Expression::binary(Operator::Subtract, Expression::Number(0), distance)
            }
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
        for operator in [
            Add, Subtract, Multiply, Divide, Remainder, Power, Min, Max, Distance,
        ] {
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
