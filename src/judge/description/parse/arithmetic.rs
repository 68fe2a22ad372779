//! Expressions and ranges.

use super::lexer::{LexemeKind, MOST_DECIMALS};
use super::{DescriptionParser, Parsed, Referent};
use crate::description::expression::{Expression, Operator};
use crate::description::model::Range;

const SUMS: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: [(&str, Operator); 3] = [
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
    ("%", Operator::Remainder),
];
/// What a float has, unless its bounds have more.
pub const USUAL_DECIMALS: u32 = 6;

/// An expression that counts units of its last decimal.
#[derive(Clone)]
pub struct Scaled {
    units: Expression,
    pub decimals: u32,
}

/// A range as it was written.
pub struct ParsedRange {
    least: Scaled,
    /// Nothing for a single value.
    most: Option<Scaled>,
    excludes_most: bool,
    text: String,
}

impl Scaled {
    fn whole(units: Expression) -> Self {
        Self { units, decimals: 0 }
    }

    /// `decimals` is no less than its own.
    fn in_units_of(self, decimals: u32) -> Expression {
        match 10_i128.pow(decimals - self.decimals) {
            1 => self.units,
            factor => {
                Expression::binary(Operator::Multiply, self.units, Expression::Number(factor))
            }
        }
    }

    /// Both in the same units.
    pub fn aligned(self, other: Self) -> [Expression; 2] {
        let decimals = self.decimals.max(other.decimals);
        [self, other].map(|scaled| scaled.in_units_of(decimals))
    }
}

impl ParsedRange {
    pub fn decimals(&self) -> u32 {
        self.least
            .decimals
            .max(self.most.as_ref().map_or(0, |most| most.decimals))
    }

    pub fn is_exact(&self) -> bool {
        self.most.is_none()
    }

    pub fn in_units_of(self, decimals: u32) -> Range {
        let least = self.least.in_units_of(decimals);
        let Some(most) = self.most else {
            return Range::exactly(least, self.text);
        };
        let most = most.in_units_of(decimals);
        let most = if self.excludes_most {
            most.plus(-1)
        } else {
            most
        };
        Range {
            least,
            most,
            is_exact: false,
            text: self.text,
        }
    }
}

impl DescriptionParser<'_> {
    pub(super) fn bounds(&mut self) -> Parsed<ParsedRange> {
        let (start, least) = (self.next, self.expression()?);
        let excludes_most = self.accept("..");
        let most = (excludes_most || self.accept("..="))
            .then(|| self.expression())
            .transpose()?;
        Ok(ParsedRange {
            least,
            most,
            excludes_most,
            text: self.text_since(start),
        })
    }

    pub(super) fn length(&mut self) -> Parsed<Range> {
        let (start, bounds) = (self.next, self.bounds()?);
        self.require(bounds.decimals() == 0, start, "a length is a whole number")?;
        Ok(bounds.in_units_of(0))
    }

    pub(super) fn whole_number(&mut self) -> Parsed<Expression> {
        let (start, value) = (self.next, self.expression()?);
        self.require(value.decimals == 0, start, "this must be a whole number")?;
        Ok(value.units)
    }

    pub(super) fn expression(&mut self) -> Parsed<Scaled> {
        self.chain(&SUMS, |parser| parser.chain(&PRODUCTS, Self::power))
    }

    fn chain(
        &mut self,
        operators: &[(&str, Operator)],
        operand: fn(&mut Self) -> Parsed<Scaled>,
    ) -> Parsed<Scaled> {
        let (start, mut result) = (self.next, operand(self)?);
        while let Some(&(_, operator)) = operators.iter().find(|(symbol, _)| self.accept(symbol)) {
            let right = operand(self)?;
            result = self.combine(start, operator, result, right)?;
        }
        Ok(result)
    }

    fn power(&mut self) -> Parsed<Scaled> {
        self.nested(|parser| {
            let start = parser.next;
            let (left, operator) = match parser.accept("-") {
                true => (Scaled::whole(Expression::Number(0)), Operator::Subtract),
                false => (parser.atom()?, Operator::Power),
            };
            if operator == Operator::Power && !parser.accept("^") {
                return Ok(left);
            }
            let right = parser.power()?;
            parser.combine(start, operator, left, right)
        })
    }

    fn atom(&mut self) -> Parsed<Scaled> {
        let start = self.next;
        let value = match self.peek(0).clone() {
            LexemeKind::Number { units, decimals } => {
                self.next += 1;
                return Ok(Scaled {
                    units: Expression::Number(units),
                    decimals,
                });
            }
            LexemeKind::Symbol("(") => {
                self.next += 1;
                self.expression()?
            }
            _ if self.accept_call("min") => self.fold_arguments(start, Operator::Min)?,
            _ if self.accept_call("max") => self.fold_arguments(start, Operator::Max)?,
            _ if self.accept_call("len") => self.name(true)?,
            LexemeKind::Name("sum") if *self.peek(1) == LexemeKind::Symbol("(") => {
                return Err(
                    self.mistake(start, "a sum is bounded as in `[…; t] where sum(n) <= 2e5`")
                );
            }
            LexemeKind::Name(name)
                if *self.peek(1) == LexemeKind::Symbol("(") && self.knows(name) =>
            {
                return Err(self.mistake(start + 1, "a product needs its `*`"));
            }
            LexemeKind::Name(name) if *self.peek(1) == LexemeKind::Symbol("(") => {
                let known =
                    "min, max, len, word, float, permutation, tree, parents, graph and binary_tree";
                return Err(self.mistake(
                    start,
                    format!("`{name}` is unknown here; there are {known}"),
                ));
            }
            LexemeKind::Name(_) => return self.name(false),
            _ => return Err(self.unexpected("a number or a name")),
        };
        self.expect(")")?;
        Ok(value)
    }

    fn fold_arguments(&mut self, start: usize, operator: Operator) -> Parsed<Scaled> {
        let mut result = self.expression()?;
        while self.accept(",") {
            let next = self.expression()?;
            result = self.combine(start, operator, result, next)?;
        }
        Ok(result)
    }

    fn name(&mut self, is_for_length: bool) -> Parsed<Scaled> {
        let LexemeKind::Name(name) = *self.peek(0) else {
            return Err(self.unexpected("a name"));
        };
        let binding = self.scope.iter().rfind(|binding| binding.name == name);
        let refuse = |message: String| Err(self.mistake(self.next, message));
        let Some(binding) = binding else {
            let is_type = name
                .strip_prefix(['i', 'u', 'f'])
                .is_some_and(|bits| matches!(bits, "8" | "16" | "32" | "64" | "128" | "size"));
            let advice = if is_type {
                "write its range, such as `1..=100`"
            } else {
                "a bound may use only an earlier name"
            };
            return refuse(format!("`{name}` is unknown: {advice}"));
        };
        let decimals = match (binding.meaning, is_for_length) {
            (Referent::Number { decimals }, false) => decimals,
            (Referent::Length, true) => 0,
            (Referent::Length, false) => {
                return refuse(format!(
                    "`{name}` is no number; a bound may use only `len({name})`"
                ));
            }
            (_, true) => return refuse(format!("`{name}` has no length")),
            (_, false) => return refuse(format!("`{name}` is no number")),
        };
        self.next += 1;
        Ok(Scaled {
            units: Expression::Name(binding.slot),
            decimals,
        })
    }

    fn combine(
        &self,
        start: usize,
        operator: Operator,
        left: Scaled,
        right: Scaled,
    ) -> Parsed<Scaled> {
        let finest = left.decimals.max(right.decimals);
        let (decimals, [left, right]) = match operator {
            Operator::Multiply => (left.decimals + right.decimals, [left.units, right.units]),
            Operator::Divide | Operator::Remainder | Operator::Power => {
                self.require(
                    finest == 0,
                    start,
                    "`/`, `%` and `^` take only whole numbers",
                )?;
                (0, [left.units, right.units])
            }
            _ => (finest, left.aligned(right)),
        };
        self.require(
            decimals <= MOST_DECIMALS,
            start,
            "this has too many decimals",
        )?;
        Ok(Scaled {
            units: Expression::binary(operator, left, right),
            decimals,
        })
    }
}
